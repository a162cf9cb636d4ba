//! The chart above Challenge, which only music with notes to spare is given.

use downbeat_sim::Chart;

use super::quantile;
use crate::difficulty;
use crate::generate::NoteRow;
use crate::generate::level::Pacing;

pub const NAME: &str = "Extreme";
pub const PACING: Pacing =
    Pacing { pace: 10.0, gap: 0.058, jack: 0.13, metre: 0.25, share: 1.0, chords: 0.55 };
/// From one chord to the next, in seconds. In a fast stream that leaves a single note between.
const CHORD_GAP: f64 = 0.125;
/// It needs this many times the rows of the chart below, and this many more stars.
const MORE_ROWS: f32 = 1.1;
const MORE_STARS: f32 = 0.5;

/// The rows to make chords of, the biggest accent first. Unlike lower charts', they lie in streams.
pub fn heavy(rows: &[NoteRow]) -> Vec<usize> {
    let accent = |index: &usize| rows[*index].onset.accent;
    let least = quantile(rows.iter().map(|row| row.onset.accent), 1.0 - PACING.chords);
    let mut wanted: Vec<_> = (0..rows.len()).filter(|index| accent(index) > least).collect();
    wanted.sort_by(|a, b| accent(b).total_cmp(&accent(a)));
    let mut is_chord = vec![false; rows.len()];
    wanted.retain(|&index| {
        let mut near = index.saturating_sub(2)..(index + 3).min(rows.len());
        let is_close = |other: usize| (rows[other].pressed - rows[index].pressed).abs() < CHORD_GAP;
        is_chord[index] = !near.any(|other| is_chord[other] && is_close(other));
        is_chord[index]
    });
    wanted
}

/// Chords alone can make any chart harder, and say nothing new about the music.
pub fn is_a_step_up(chart: &Chart, below: &Chart) -> bool {
    let rows = |chart: &Chart| chart.notes().chunk_by(|a, b| a.time == b.time).count() as f32;
    rows(chart) >= MORE_ROWS * rows(below) && difficulty(chart) >= difficulty(below) + MORE_STARS
}
