//! The rows of a recording, at every level.

mod extreme;
mod rhythm;

use std::ops::Range;

use downbeat_sim::{Chart, ChartError, Position, TempoMap};
use downbeat_text::{seconds, time_of_seconds};

use super::chords::{self, ChordRule, MIRRORED, SAME_SIDE_OF_OTHER_HAND};
use super::fingering::{self, FOR_RECORDING, Gaps};
use super::level::{ChartLevel, LEVELS, Pacing};
use super::{BEAT, CHORD_ROOM_MILLIS, LANES, NoteRow, Onset, PlacedKind};

const HOLD_SECONDS_MIN: f64 = 0.35;
/// A hold ends the level's gap before the next row, within these bounds.
const RELEASE_SECONDS: Range<f64> = 0.12..0.3;
/// A chord's accent is at least this many times the usual one.
const ACCENT_MIN: f32 = 1.3;
/// The share of accents that lie below a huge one. A chord's is at least half way there.
const HUGE_ACCENT: f32 = 0.98;

/// A bar in which something is struck.
#[derive(Clone, Debug)]
pub struct RecordedBar {
    pub span: Range<Position>,
    pub seconds: Range<f64>,
    pub onsets: Range<usize>,
    /// Decibels above the song's loud passages.
    pub loudness: f32,
    /// The first bar that sounds like this one, which may be itself.
    pub model: usize,
}

impl RecordedBar {
    pub fn duration(&self) -> f64 {
        (self.seconds.end - self.seconds.start).max(0.0)
    }
}

/// Easy, Medium, Hard and Challenge for onsets in order, or no charts if none can be played, and
/// then Extreme if there are enough. Each has a note wherever an easier one has.
pub fn from_recording(
    onsets: &[Onset],
    bars: &[RecordedBar],
    tempo: &TempoMap,
) -> Result<Vec<(String, Chart)>, ChartError> {
    let times: Vec<_> = onsets.iter().map(|onset| seconds_at(onset.at, tempo)).collect();
    let mut chosen = vec![false; onsets.len()];
    let mut charts = Vec::new();
    let ladder = LEVELS.map(|ChartLevel { names: [_, name], recording, .. }| (name, recording));
    for (name, level) in ladder.into_iter().chain([(extreme::NAME, extreme::PACING)]) {
        rhythm::choose(onsets, &times, bars, &level, &mut chosen);
        if !chosen.contains(&true) {
            break;
        }
        let mut rows = rows(onsets, bars, &chosen, &level, tempo);
        let gaps = Gaps { repeat_min: 0.0, jack: level.jack, rest: f64::INFINITY };
        fingering::assign(&mut rows, &FOR_RECORDING, &gaps);
        let partners = &[MIRRORED, SAME_SIDE_OF_OTHER_HAND];
        let rule = ChordRule { partners, busy: level.jack, in_four_bars_max: usize::MAX };
        let heavy =
            if name == extreme::NAME { extreme::heavy(&rows) } else { heavy(&rows, &level) };
        chords::add(&mut rows, heavy, &rule);
        let notes =
            rows.iter().flat_map(NoteRow::notes).map(|note| note.timed(|at| tempo.time_at(at)));
        charts.push((name.to_owned(), Chart::new(LANES, notes.collect(), tempo.clone())?));
    }
    if matches!(&charts[..], [.., (_, below), (_, top)] if !extreme::is_a_step_up(top, below)) {
        charts.pop();
    }
    Ok(charts)
}

fn seconds_at(at: i64, tempo: &TempoMap) -> f64 {
    seconds(tempo.time_at(Position(at)))
}

/// A hold lasts for whole sixteenths, until its sound fades or the hand is needed.
fn rows(
    onsets: &[Onset],
    bars: &[RecordedBar],
    chosen: &[bool],
    level: &Pacing,
    tempo: &TempoMap,
) -> Vec<NoteRow> {
    let mut played = Vec::new();
    for (number, bar) in bars.iter().enumerate() {
        let indices = bar.onsets.clone().filter(|&index| chosen[index]);
        played.extend(indices.map(|index| (number, onsets[index])));
    }
    let release = level.gap.clamp(RELEASE_SECONDS.start, RELEASE_SECONDS.end);
    let row = |(index, &(bar, onset)): (usize, &(usize, Onset))| {
        let needed = played.get(index + 1).map_or(i64::MAX, |(_, next)| {
            tempo.position_at(time_of_seconds(seconds_at(next.at, tempo) - release)).0
        });
        let reached = (onset.at + onset.length).min(needed);
        let end = reached - reached.rem_euclid(BEAT / 4);
        let (pressed, freed) = (seconds_at(onset.at, tempo), seconds_at(end, tempo));
        let (kind, end, freed) = match freed - pressed >= HOLD_SECONDS_MIN {
            true => (PlacedKind::Hold, end, freed),
            false => (PlacedKind::Tap, onset.at, pressed),
        };
        let place = (bars[bar].model, onset.at - bars[bar].span.start.0);
        NoteRow { onset, kind, end, bar, place, pressed, freed, lane: 0, partner: None }
    };
    played.iter().enumerate().map(row).collect()
}

/// The rows with the biggest accents that have room on both sides.
fn heavy(rows: &[NoteRow], level: &Pacing) -> Vec<usize> {
    let accent = |share| quantile(rows.iter().map(|row| row.onset.accent), share);
    let (usual, huge) = (accent(0.5), accent(HUGE_ACCENT));
    let big = accent(1.0 - level.chords).max(ACCENT_MIN * usual).max(0.5 * (usual + huge));
    let is_heavy = |&index: &usize| {
        let near = &rows[index.saturating_sub(1)..(index + 2).min(rows.len())];
        let has_room =
            |pair: &[NoteRow]| pair[1].pressed - pair[0].pressed >= CHORD_ROOM_MILLIS as f64 / 1e3;
        rows[index].onset.accent > big && near.windows(2).all(has_room)
    };
    (0..rows.len()).filter(is_heavy).collect()
}

/// The value that `share` of `values` lie below, or zero if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}
