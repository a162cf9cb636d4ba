//! Follows how fast the music repeats, by autocorrelation, without yet asking which of its pulses
//! is the beat.

use std::ops::Range;

use super::viterbi::likeliest_path;
use crate::curve::{STEPS_PER_SECOND, at, mean, moving_mean};

/// The tempo is judged once in this many steps.
const BLOCK: usize = STEPS_PER_SECOND;
/// Tempos an octave apart share a class. Neighbouring classes are 0.7% apart.
const CLASSES: usize = 96;
/// Class zero repeats at this many steps, and at its doubles.
const SHORTEST: f64 = 12.5;
/// How many of those are compared. The first and last fade, so that the classes form a circle.
const OCTAVES: usize = 5;
const LAGS: usize = (SHORTEST as usize + 1) << OCTAVES;
/// The price of drifting by one class, and of changing to any other, in seconds of perfect
/// repetition.
const DRIFT: f32 = 0.07;
const CHANGE: f32 = 1.6;

/// The best path through noise or speech fits less well than this on average, and drums far better.
const CHANCE: f32 = 0.13;
/// Neither noise nor speech holds its pitches, so in sound that does a fainter pulse is believed.
const CHANCE_IF_PITCHED: f32 = 0.045;

/// A tempo within this many classes of one that was tapped, about 10%, is the same one drifting.
const NEAR: usize = 14;
const THREE_FOR_TWO: usize = 40;
/// What a second costs at the square of its distance from the tapped class, and at another tempo.
const PULL: f32 = 0.0006;
const OTHER_TEMPO: f32 = 0.15;
const NEVER: f32 = 100.0;

/// Steps in which the tempo does not jump.
#[derive(Clone)]
pub(super) struct PulseRun {
    pub steps: Range<usize>,
    /// The length of a pulse in each block, in steps.
    periods: Vec<f32>,
}

impl PulseRun {
    /// The period at a step of the song, or at the nearer end of the passage.
    pub fn period(&self, step: usize) -> f64 {
        let block = step.saturating_sub(self.steps.start) / BLOCK;
        self.periods[block.min(self.periods.len() - 1)].into()
    }

    pub fn usual_period(&self) -> f64 {
        let mut periods = self.periods.clone();
        (*periods.select_nth_unstable_by(self.periods.len() / 2, f32::total_cmp).1).into()
    }

    /// Stays within 30 to 400 beats a minute, even if the music speeds up for ever.
    pub fn scaled(&self, by: f32) -> Self {
        let scale = |period: &f32| (period * by).clamp(15.0, 200.0);
        Self { steps: self.steps.clone(), periods: self.periods.iter().map(scale).collect() }
    }

    pub fn append(&mut self, next: Self) {
        self.steps.end = next.steps.end;
        self.periods.extend(next.periods);
    }
}

/// `None` if nothing repeats more than it would by chance.
pub(super) fn follow(onset: &[f32], pitched: bool) -> Option<Vec<PulseRun>> {
    let fits = all_fits(onset);
    let path = likeliest_classes(&fits);
    let chance = if pitched { CHANCE_IF_PITCHED } else { CHANCE };
    let margins = path.iter().zip(&fits).map(|(&class, fits)| fits[class] - chance);
    is_clear(margins).then(|| passages(&path, onset.len()))
}

/// The pulse that is about `period` steps long, however faint, at the step where it was `tapped`.
/// Elsewhere it may change to another that is plain, at the multiple that is nearest to it.
pub(super) fn follow_near(onset: &[f32], period: f64, tapped: Option<f64>) -> Vec<PulseRun> {
    let (fits, class) = (all_fits(onset), (period / SHORTEST).log2() * CLASSES as f64);
    let away = |other| turn(class.round() as usize % CLASSES, other).unsigned_abs();
    let path_with = |other_tempo: f32| {
        let price = |class| match away(class) {
            away @ ..=NEAR => PULL * (away * away) as f32,
            // It is what the finder would have said, and what the player is putting right.
            away if away.abs_diff(THREE_FOR_TWO) <= NEAR / 2 => NEVER,
            _ => other_tempo,
        };
        let priced = |fits: &[f32; CLASSES]| std::array::from_fn(|it| fits[it] - price(it));
        likeliest_classes(&fits.iter().map(priced).collect::<Vec<_>>())
    };
    let free = path_with(OTHER_TEMPO);
    let there = tapped.and_then(|step| free.get(step as usize / BLOCK..=step as usize / BLOCK));
    let is_kept_to = there.unwrap_or(&free).iter().any(|class| away(*class) <= NEAR);
    let path = if is_kept_to { free } else { path_with(NEVER) };
    let scaled =
        |run: &PulseRun| run.scaled((period / run.usual_period()).log2().round().exp2() as f32);
    passages(&path, onset.len()).iter().map(scaled).collect()
}

fn all_fits(onset: &[f32]) -> Vec<[f32; CLASSES]> {
    (0..onset.len().div_ceil(BLOCK)).map(|block| fits(onset, block * BLOCK)).collect()
}

fn likeliest_classes(fits: &[[f32; CLASSES]]) -> Vec<usize> {
    let moves = |class| {
        [((class + CLASSES - 1) % CLASSES, DRIFT), ((class + 1) % CLASSES, DRIFT), (class, 0.0)]
    };
    likeliest_path(fits, CHANGE, moves)
}

/// Cuts a song of so many `steps` wherever its class jumps.
fn passages(path: &[usize], steps: usize) -> Vec<PulseRun> {
    let mut passages = Vec::new();
    let mut start = 0;
    for run in path.chunk_by(|&a, &b| turn(a, b).abs() <= 1) {
        let mut class = run[0] as isize;
        let unwound = |&next: &usize| {
            class += turn(class.rem_euclid(CLASSES as isize) as usize, next);
            lag(class + CLASSES as isize) as f32
        };
        let periods = moving_mean(&run.iter().map(unwound).collect::<Vec<_>>(), 1);
        let end = start + run.len();
        passages.push(PulseRun { steps: start * BLOCK..(end * BLOCK).min(steps), periods });
        start = end;
    }
    passages
}

/// Whether some run of blocks beats chance by enough, in seconds of perfect repetition. The longer
/// the sound, the luckier its best run.
fn is_clear(fits: impl ExactSizeIterator<Item = f32>) -> bool {
    let needed = (0.5 + 0.005 * fits.len() as f32).min(1.5);
    let run = |run: &mut f32, fit: f32| {
        *run = (*run + fit).max(0.0);
        Some(*run)
    };
    fits.scan(0.0, run).any(|run| run > needed)
}

fn lag(class: isize) -> f64 {
    SHORTEST * (class as f64 / CLASSES as f64).exp2()
}

/// The shorter way round the circle from one class to another.
fn turn(from: usize, to: usize) -> isize {
    ((to + CLASSES * 3 / 2 - from) % CLASSES) as isize - CLASSES as isize / 2
}

/// How well each class fits the block that starts at step `start`.
fn fits(onset: &[f32], start: usize) -> [f32; CLASSES] {
    let mut likeness = [0.0; LAGS];
    for (lag, likeness) in likeness.iter_mut().enumerate() {
        let early = &onset[start.saturating_sub(lag / 2)..];
        let late = early.get(lag..).unwrap_or_default();
        let mut sums = [0.0; 4];
        for (a, b) in early.chunks_exact(4).zip(late.chunks_exact(4)).take(BLOCK / 4) {
            sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
        }
        *likeness = sums.iter().sum::<f32>() / BLOCK as f32;
    }
    let fits: [f32; CLASSES] = std::array::from_fn(|class| {
        let (shortest, rising) = (lag(class as isize), class as f32 / CLASSES as f32);
        let weights: [f32; OCTAVES] = [rising, 1.0, 1.0, 1.0, 1.0 - rising];
        let octave = |octave: usize| at(&likeness, shortest * f64::from(1 << octave));
        (0..OCTAVES).map(|index| weights[index] * octave(index)).sum::<f32>() / 4.0
    });
    // Slow notes with nothing between them lower the fit of every class alike.
    let usual = mean(fits);
    fits.map(|fit| fit - usual)
}
