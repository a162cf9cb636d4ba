//! Places each beat by dynamic programming, given roughly how long beats are.

use super::cues::Cues;
use super::pulse::PulseRun;
use crate::curve::{STEPS_PER_SECOND, at, best, mean, peak};

/// The price of a beat that is 10% too long or short, in units of accent.
const STIFFNESS: f32 = 3.0;
/// What a beat earns for lying on its passage's steady grid, so that a few bars of syncopation do
/// not draw the beats away.
const LOYALTY: f32 = 0.8;
/// A change of tempo may lie this far from where its passage starts.
const OVERLAP: usize = 3 * STEPS_PER_SECOND;
/// One steady grid is fitted to at most this many steps.
const STEADY_MAX: usize = 400 * STEPS_PER_SECOND;

/// The steps on which the beats of some consecutive passages fall.
pub(super) fn track(cues: &Cues, passages: &[PulseRun]) -> Vec<usize> {
    let start = passages[0].steps.start;
    let mut rewards = Vec::new();
    for passage in passages {
        let swing = swing(cues, passage);
        let reward = |step: usize| {
            let period = passage.period(step);
            let onset = |beats: f64| at(&cues.onset, step as f64 + beats * period).max(0.0);
            // Off-beats hold the place through bars that leave the beats out.
            let between = onset(-0.5) + onset(0.5);
            // Swung notes go long and then short, however much the short one is stressed.
            let lilt = onset(-1.0 / 3.0) - onset(1.0 / 3.0);
            // What a snare or a guitar chop hits every time, with no bass, is the "pah" of "oom-pah".
            let chop = cues.snare[step].min(at(&cues.snare, step as f64 + period));
            let pah = (chop - cues.kick[step].max(0.0)).max(0.0);
            cues.accent[step] + 0.1 * between + swing * lilt - 0.33 * pah
        };
        let from = rewards.len();
        rewards.extend(passage.steps.clone().map(reward));
        let parts = passage.steps.len().div_ceil(STEADY_MAX);
        for part in rewards[from..].chunks_mut(passage.steps.len().div_ceil(parts)) {
            favour_steady(part, passage.usual_period());
        }
    }
    let period = |step: usize| {
        let index = passages.partition_point(|passage| passage.steps.start <= step);
        passages[index.max(1) - 1].period(step) as f32
    };
    let periods = |step: usize| {
        let step = start + step;
        [period(step.saturating_sub(OVERLAP)), period(step), period(step + OVERLAP)]
    };
    best_chain(&rewards, periods).into_iter().map(|step| start + step).collect()
}

/// How much to trust a lilt: not at all, unless onsets lie thirds of a beat apart and not halves.
fn swing(cues: &Cues, passage: &PulseRun) -> f32 {
    let likeness = |beats: f64| {
        let later = |step: usize| at(&cues.onset, step as f64 + beats * passage.period(step));
        mean(passage.steps.clone().map(|step| cues.onset[step] * later(step)))
    };
    (3.0 * (likeness(1.0 / 3.0) - likeness(0.5).max(0.0))).clamp(0.0, 0.6)
}

/// Raises the rewards along the one steady grid that collects the most, if one stands out.
fn favour_steady(rewards: &mut [f32], period: f64) {
    let peaks: Vec<_> = (1..rewards.len().saturating_sub(1))
        .filter(|&step| rewards[step] > rewards[step - 1].max(rewards[step + 1]).max(0.3))
        .map(|step| (peak(rewards, step, 0), rewards[step]))
        .collect();
    let beats = rewards.len() as f64 / period;
    // Each trial moves the last beat by two steps, over 1% either way.
    let reach = (0.005 * rewards.len() as f64) as i32;
    let trials = (-reach..=reach).map(|trial| period + 2.0 * f64::from(trial) / beats);
    let folded = trials.map(|period| (period, fold(&peaks, period)));
    let Some(((period, (phase, _)), sum)) = best(folded, |(_, (_, sum))| *sum) else { return };
    let highest = |beat: &[f32]| beat.iter().copied().fold(0.0, f32::max);
    let share = sum / beats as f32 / mean(rewards.chunks(period as usize).map(highest)).max(0.1);
    // Some grid catches a good share of a short passage by luck, however freely it is played.
    let luck = 0.12 + 3.5 / (beats as f32).sqrt();
    let loyalty = LOYALTY * ((share - luck) / 0.2).clamp(0.0, 1.0);
    for (step, reward) in rewards.iter_mut().enumerate() {
        let turns = (step as f64 - phase) / period + 1.5;
        let away = ((turns - f64::from(turns as u32) - 0.5).abs() * period) as f32;
        *reward += loyalty * (2.0 - away / 2.0).clamp(0.0, 1.0);
    }
}

/// Lays all beats of one length over each other, and finds where the peaks pile up and how high.
fn fold(peaks: &[(f64, f32)], period: f64) -> (f64, f32) {
    let bins = period as usize;
    let mut piles = vec![0.0; bins];
    let rate = 1.0 / period;
    for &(place, height) in peaks {
        let turns = place * rate;
        piles[((turns - f64::from(turns as u32)) * bins as f64) as usize] += height;
    }
    piles.extend_from_within(..3);
    let pile = |&bin: &usize| piles[bin..bin + 4].iter().sum();
    let (bin, sum) = best(0..bins, pile).unwrap_or_default();
    ((bin + 2) as f64 * period / bins as f64, sum)
}

/// The chain of steps with the most reward, less the price of gaps unlike all of `periods`.
fn best_chain(rewards: &[f32], periods: impl Fn(usize) -> [f32; 3]) -> Vec<usize> {
    let mut scores = vec![0.0; rewards.len()];
    let mut gaps = vec![0; rewards.len()];
    let mut prices = Vec::new();
    let mut shortest = 0;
    for (step, &reward) in rewards.iter().enumerate() {
        if step % STEPS_PER_SECOND == 0 {
            let periods = periods(step);
            shortest = (0.75 * periods.into_iter().fold(f32::MAX, f32::min)) as usize;
            let longest = (1.5 * periods.into_iter().fold(0.0, f32::max)) as usize;
            let price = |gap: usize| periods.map(|period| price(gap as f32 / period));
            prices.clear();
            prices.extend(
                (shortest..=longest).map(|gap| price(gap).into_iter().fold(f32::MAX, f32::min)),
            );
        }
        let (mut gap, mut score) = (0, if step < shortest * 3 / 2 { 0.0 } else { f64::MIN });
        let earlier = scores[..(step + 1).saturating_sub(shortest)].iter().rev();
        for (index, (before, &price)) in earlier.zip(&prices).enumerate() {
            if before - f64::from(price) > score {
                (gap, score) = (shortest + index, before - f64::from(price));
            }
        }
        (gaps[step], scores[step]) = (gap as u16, score + f64::from(reward));
    }
    let ends = rewards.len().saturating_sub(shortest * 3 / 2)..rewards.len();
    let last = ends.max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let earlier = |&step: &usize| (gaps[step] > 0).then(|| step - usize::from(gaps[step]));
    let mut chain: Vec<_> = std::iter::successors(last, earlier).collect();
    chain.reverse();
    chain
}

/// Grows with the square of a small error, and then more slowly, so that a ritardando can be paid for.
fn price(ratio: f32) -> f32 {
    let tenths = 10.0 * ratio.ln();
    STIFFNESS * (tenths * tenths).ln_1p() / 2f32.ln()
}
