//! Which onsets each difficulty asks for.

use downbeat_sim::Position;

use super::repeats::Bar;
use super::weight::Onset;
use super::{BEAT, quantile};

pub struct Level {
    pub name: &'static str,
    /// The rows a second in a loud passage that has onsets enough.
    pace: f64,
    /// The least time from one row to the next.
    pub gap_seconds: f64,
    /// One finger is not asked to repeat faster than this.
    pub jack_seconds: f64,
    /// How much a strong place in the bar counts beside a strong sound.
    metre: f32,
    /// The share of a bar's onsets that it takes, where they are too few for its pace.
    share: f64,
    /// The share of rows that may be chords.
    pub chords: f32,
}

const EASY: Level = Level {
    name: "Easy",
    pace: 1.4,
    gap_seconds: 0.33,
    jack_seconds: 0.42,
    metre: 1.0,
    share: 0.3,
    chords: 0.0,
};
const MEDIUM: Level = Level {
    name: "Medium",
    pace: 2.5,
    gap_seconds: 0.19,
    jack_seconds: 0.3,
    metre: 0.85,
    share: 0.55,
    chords: 0.0,
};
const HARD: Level = Level {
    name: "Hard",
    pace: 3.9,
    gap_seconds: 0.12,
    jack_seconds: 0.22,
    metre: 0.6,
    share: 0.78,
    chords: 0.07,
};
const CHALLENGE: Level = Level {
    name: "Challenge",
    pace: 5.8,
    gap_seconds: 0.072,
    jack_seconds: 0.18,
    metre: 0.4,
    share: 1.0,
    chords: 0.14,
};
pub const LEVELS: [Level; 4] = [EASY, MEDIUM, HARD, CHALLENGE];

/// Whether an onset can be played along with. A stray sixteenth has to be plain to hear.
fn is_playable(onset: &Onset, bar: &Bar) -> bool {
    onset.weight >= (0.48 - 0.45 * stress(onset.at, bar) - 0.7 * onset.purity).max(0.17)
}

/// How strong a place is in its bar, from 1 down to 0 for a sixteenth.
fn stress(at: Position, bar: &Bar) -> f32 {
    let into_bar = at - bar.span.start;
    match into_bar.pulse() {
        0 if at == bar.span.start => 1.0,
        0 if at + into_bar == bar.span.end => 0.9,
        0 => 0.72,
        // An eighth, straight or swung.
        pulse if (BEAT / 2..=BEAT * 2 / 3).contains(&pulse) => 0.33,
        _ => 0.0,
    }
}

/// Adds to the onsets that are `chosen` for the level below, the weightiest first.
pub fn choose(onsets: &[Onset], bars: &[Bar], level: &Level, chosen: &mut [bool]) {
    let mut ranked = Vec::new();
    let mut room = Vec::new();
    let usual_bustle = quantile(bars.iter().map(|bar| bustle(bar, onsets)), 0.6);
    for (number, bar) in bars.iter().enumerate() {
        // Even a lone sixteenth has to be counted out, which takes nearly the speed to play them.
        let sixteenths = (bar.span.end - bar.span.start).0 as f64 / (BEAT / 4) as f64;
        let has_sixteenths = bar.duration() / sixteenths >= 0.75 * level.gap_seconds;
        for index in bar.onsets.clone() {
            let (onset, stress) = (&onsets[index], stress(onsets[index].at, bar));
            if !chosen[index] && (has_sixteenths || stress > 0.0) && is_playable(onset, bar) {
                ranked.push((onset.weight + level.metre * stress, index, number));
            }
        }
        let taken = chosen[bar.onsets.clone()].iter().filter(|chosen| **chosen).count();
        room.push(rows_max(&bars[bar.model], onsets, usual_bustle, level).saturating_sub(taken));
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

/// How much is struck in a second.
fn bustle(bar: &Bar, onsets: &[Onset]) -> f32 {
    let weight: f32 = onsets[bar.onsets.clone()].iter().map(|onset| onset.weight).sum();
    weight / (bar.duration() as f32).max(1e-3)
}

/// A quiet bar is a rest for the hands, a fill is a burst, and a sparse bar leaves something for
/// the harder levels.
fn rows_max(bar: &Bar, onsets: &[Onset], usual_bustle: f32, level: &Level) -> usize {
    let drive = f64::from(1.1 + bar.loudness / 22.0).clamp(0.4, 1.1);
    let burst = f64::from(bustle(bar, onsets) / usual_bustle.max(1e-3) - 1.05).clamp(0.0, 0.4);
    let full = level.pace * drive * (1.0 + 1.5 * level.share * burst) * bar.duration();
    let heard = onsets[bar.onsets.clone()].iter().filter(|it| is_playable(it, bar)).count();
    ((level.share * heard as f64).clamp(0.6 * full, full).round() as usize).max(1)
}
