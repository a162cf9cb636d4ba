//! Which onsets of a recording each level asks for.

use std::ops::Range;

use downbeat_sim::Position;

use super::{RecordedBar, quantile};
use crate::generate::level::Pacing;
use crate::generate::{BEAT, Onset};

/// The weight that an onset needs, from the plainest to a stray sixteenth with no pitch.
const PLAYABLE_WEIGHT: Range<f32> = 0.17..0.48;
/// How much less it needs in the strongest place, and with a pure pitch.
const STRESS_RELIEF: f32 = 0.45;
const PURITY_RELIEF: f32 = 0.7;
/// The strength of places in a bar, where its first beat has 1 and a sixteenth 0.
const HALF_BAR_STRESS: f32 = 0.9;
const BEAT_STRESS: f32 = 0.72;
const EIGHTH_STRESS: f32 = 0.33;
/// A level has sixteenths if they last this share of its gap.
const SIXTEENTH_GAP_MIN: f64 = 0.75;
/// The share of bars that are calmer than a usual one.
const USUAL_BUSTLE: f32 = 0.6;
/// The share of its pace that a level keeps, from a quiet bar to a loud one.
const DRIVE_MIN: f64 = 0.4;
const DRIVE_MAX: f64 = 1.1;
/// The drop in loudness that would take the whole pace away.
const DRIVE_DECIBELS: f32 = 22.0;
/// A bar with this many times the usual bustle is a fill.
const FILL_BUSTLE: f32 = 1.05;
/// How much further bustle counts, and how much pace it adds.
const BURST_MAX: f64 = 0.4;
const BURST_GAIN: f64 = 1.5;
/// A sparse bar keeps at least this share of its pace.
const SPARSE_PACE: f64 = 0.6;

/// Whether an onset can be played along with. A stray sixteenth has to be plain to hear.
fn is_playable(onset: &Onset, bar: &RecordedBar) -> bool {
    let needed =
        PLAYABLE_WEIGHT.end - STRESS_RELIEF * stress(onset, bar) - PURITY_RELIEF * onset.purity;
    onset.weight >= needed.max(PLAYABLE_WEIGHT.start)
}

fn stress(onset: &Onset, bar: &RecordedBar) -> f32 {
    let at = Position(onset.at);
    let into_bar = at - bar.span.start;
    match into_bar.pulse() {
        0 if at == bar.span.start => 1.0,
        0 if at + into_bar == bar.span.end => HALF_BAR_STRESS,
        0 => BEAT_STRESS,
        // An eighth, straight or swung.
        pulse if (BEAT / 2..=BEAT * 2 / 3).contains(&pulse) => EIGHTH_STRESS,
        _ => 0.0,
    }
}

/// Adds to the onsets that are `chosen` for the level below, the weightiest first.
pub fn choose(
    onsets: &[Onset],
    seconds: &[f64],
    bars: &[RecordedBar],
    level: &Pacing,
    chosen: &mut [bool],
) {
    let mut ranked = Vec::new();
    let mut room = Vec::new();
    let usual_bustle = quantile(bars.iter().map(|bar| bustle(bar, onsets)), USUAL_BUSTLE);
    for (number, bar) in bars.iter().enumerate() {
        // Even a lone sixteenth has to be counted out, which takes nearly the speed to play them.
        let sixteenths = (bar.span.end - bar.span.start).0 as f64 / (BEAT / 4) as f64;
        let has_sixteenths = bar.duration() / sixteenths >= SIXTEENTH_GAP_MIN * level.gap;
        for index in bar.onsets.clone() {
            let (onset, stress) = (&onsets[index], stress(&onsets[index], bar));
            if !chosen[index] && (has_sixteenths || stress > 0.0) && is_playable(onset, bar) {
                ranked.push((onset.weight + level.metre * stress, index, number));
            }
        }
        let taken = chosen[bar.onsets.clone()].iter().filter(|chosen| **chosen).count();
        room.push(rows_max(&bars[bar.model], onsets, usual_bustle, level).saturating_sub(taken));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, index, bar) in ranked {
        let is_near = |other: &usize| (seconds[*other] - seconds[index]).abs() < level.gap;
        let before = (0..index).rev().take_while(is_near);
        let mut near = before.chain((index + 1..onsets.len()).take_while(is_near));
        if room[bar] > 0 && !near.any(|other| chosen[other]) {
            chosen[index] = true;
            room[bar] -= 1;
        }
    }
}

/// How much is struck in a second.
fn bustle(bar: &RecordedBar, onsets: &[Onset]) -> f32 {
    let weight: f32 = onsets[bar.onsets.clone()].iter().map(|onset| onset.weight).sum();
    weight / (bar.duration() as f32).max(1e-3)
}

/// A quiet bar is a rest for the hands, a fill is a burst, and a sparse bar leaves something for
/// the harder levels.
fn rows_max(bar: &RecordedBar, onsets: &[Onset], usual_bustle: f32, level: &Pacing) -> usize {
    let drive =
        f64::from(DRIVE_MAX as f32 + bar.loudness / DRIVE_DECIBELS).clamp(DRIVE_MIN, DRIVE_MAX);
    let burst =
        f64::from(bustle(bar, onsets) / usual_bustle.max(1e-3) - FILL_BUSTLE).clamp(0.0, BURST_MAX);
    let full = level.pace * drive * (1.0 + BURST_GAIN * level.share * burst) * bar.duration();
    let heard = onsets[bar.onsets.clone()].iter().filter(|it| is_playable(it, bar)).count();
    ((level.share * heard as f64).clamp(SPARSE_PACE * full, full).round() as usize).max(1)
}
