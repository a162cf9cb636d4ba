//! Which onsets each difficulty asks for.

use downbeat_sim::Position;

use super::onsets::Onset;
use super::repeats::Bar;
use super::{BEAT, quantile};

pub struct Level {
    pub name: &'static str,
    /// The rows a second in a loud passage that has onsets enough.
    pub pace: f64,
    /// The least time from one row to the next.
    pub gap_seconds: f64,
    /// One finger is not asked to repeat faster than this.
    pub jack_seconds: f64,
    /// How much a strong place in the bar counts beside a strong sound.
    pub metre: f32,
    /// The finest division of the beat that it uses: see `depth`.
    pub depth: usize,
    /// The share of rows that may be chords.
    pub chords: f32,
}

#[rustfmt::skip]
pub const LEVELS: [Level; 4] = [
    Level { name: "Easy", pace: 1.3, gap_seconds: 0.42, jack_seconds: 0.42, metre: 1.0, depth: 3, chords: 0.0 },
    Level { name: "Medium", pace: 2.5, gap_seconds: 0.21, jack_seconds: 0.3, metre: 0.8, depth: 3, chords: 0.0 },
    Level { name: "Hard", pace: 4.0, gap_seconds: 0.125, jack_seconds: 0.22, metre: 0.6, depth: 4, chords: 0.07 },
    Level { name: "Challenge", pace: 6.2, gap_seconds: 0.072, jack_seconds: 0.18, metre: 0.4, depth: 4, chords: 0.14 },
];

/// What a place at each depth adds to an onset's weight.
const METRE: [f32; 5] = [0.75, 0.6, 0.5, 0.25, 0.0];
/// An onset that weighs less is too faint to play along with.
const WEIGHT_MIN: f32 = 0.3;

/// 0 on the bar line, 1 half way through four beats, 2 on other beats, 3 on straight or swung
/// eighths, and 4 elsewhere.
fn depth(into_bar: Position) -> usize {
    match (into_bar.beat(), into_bar.pulse()) {
        (0, 0) => 0,
        (2, 0) => 1,
        (_, 0) => 2,
        (_, pulse) if (BEAT / 2..=BEAT * 2 / 3).contains(&pulse) => 3,
        _ => 4,
    }
}

/// Adds to the onsets that are `chosen` for the level below, the weightiest first.
pub fn choose(onsets: &[Onset], bars: &[Bar], level: &Level, chosen: &mut [bool]) {
    let mut ranked = Vec::new();
    let mut room = Vec::new();
    for (number, bar) in bars.iter().enumerate() {
        for index in bar.onsets.clone() {
            let (onset, depth) = (&onsets[index], depth(onsets[index].at - bar.start));
            if !chosen[index] && depth <= level.depth && onset.weight >= WEIGHT_MIN {
                ranked.push((onset.weight + level.metre * METRE[depth], index, number));
            }
        }
        let taken = chosen[bar.onsets.clone()].iter().filter(|chosen| **chosen).count();
        room.push(rows_max(&bars[bar.model], onsets, level).saturating_sub(taken));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, index, bar) in ranked {
        let is_near = |other: &usize| {
            (onsets[*other].seconds - onsets[index].seconds).abs() < level.gap_seconds
        };
        let before = (0..index).rev().take_while(is_near);
        let mut near = before.chain((index + 1..onsets.len()).take_while(is_near));
        if room[bar] > 0 && !near.any(|other| chosen[other]) {
            chosen[index] = true;
            room[bar] -= 1;
        }
    }
}

/// A quiet bar is a rest for the hands.
fn rows_max(bar: &Bar, onsets: &[Onset], level: &Level) -> usize {
    let loudness = quantile(onsets[bar.onsets.clone()].iter().map(|onset| onset.loudness), 0.75);
    let drive = f64::from(1.1 + loudness / 22.0).clamp(0.4, 1.1);
    ((level.pace * drive * bar.seconds).round() as usize).max(1)
}
