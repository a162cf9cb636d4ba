//! What is pressed at each chosen onset: a tap, a hold or a chord.

use downbeat_sim::{Note, NoteKind, Position, TempoMap};
use downbeat_text::{seconds, time_of_seconds};

use super::repeats::Bar;
use super::rhythm::Level;
use super::weight::Onset;
use super::{BEAT, quantile};

const HOLD_SECONDS_MIN: f64 = 0.35;
/// A chord needs this much room on each side.
const CHORD_ROOM_SECONDS: f64 = 0.135;
/// A chord's accent is at least this many times the usual one.
const ACCENT_MIN: f32 = 1.3;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub at: Position,
    pub seconds: f64,
    /// When its key is let go.
    pub end_seconds: f64,
    pub bar: usize,
    pub key: f32,
    pub hold_end: Option<Position>,
    pub is_chord: bool,
    pub lane: usize,
    /// A chord's second lane, which is only tapped.
    pub partner: Option<usize>,
}

impl Row {
    pub fn notes(&self, tempo: &TempoMap) -> impl Iterator<Item = Note> {
        let time = tempo.time_at(self.at);
        let hold = self.hold_end.map(|end| NoteKind::Hold { end: tempo.time_at(end) });
        let main = Note { time, lane: self.lane as u8, kind: hold.unwrap_or(NoteKind::Tap) };
        let partner = self.partner.map(|lane| Note { time, lane: lane as u8, kind: NoteKind::Tap });
        [main].into_iter().chain(partner)
    }
}

/// The rows of a chart, still without lanes.
pub fn rows(
    onsets: &[Onset],
    bars: &[Bar],
    chosen: &[bool],
    level: &Level,
    tempo: &TempoMap,
) -> Vec<Row> {
    let mut played = Vec::new();
    for (number, bar) in bars.iter().enumerate() {
        let indices = bar.onsets.clone().filter(|&index| chosen[index]);
        played.extend(indices.map(|index| (number, &onsets[index])));
    }
    let accent = |share| quantile(played.iter().map(|(_, onset)| onset.accent), share);
    let (usual, huge) = (accent(0.5), accent(0.98));
    let big = accent(1.0 - level.chords).max(ACCENT_MIN * usual).max(0.5 * (usual + huge));
    let row = |(index, &(bar, onset)): (usize, &(usize, &Onset))| {
        let seconds_of = |index: usize| played.get(index).map(|(_, other)| other.seconds);
        let before = index.checked_sub(1).and_then(seconds_of).unwrap_or(f64::MIN);
        let next = seconds_of(index + 1).unwrap_or(f64::MAX);
        let room = (onset.seconds - before).min(next - onset.seconds);
        let hold_end = hold_end(onset, next - level.gap_seconds.clamp(0.12, 0.3), tempo);
        Row {
            at: onset.at,
            seconds: onset.seconds,
            end_seconds: hold_end.map_or(onset.seconds, |end| seconds(tempo.time_at(end))),
            bar,
            key: onset.key,
            hold_end,
            is_chord: onset.accent > big && room >= CHORD_ROOM_SECONDS,
            lane: 0,
            partner: None,
        }
    };
    played.iter().enumerate().map(row).collect()
}

/// A hold lasts for whole sixteenths, until its sound fades or the hand is needed at `free_by`.
fn hold_end(onset: &Onset, free_by: f64, tempo: &TempoMap) -> Option<Position> {
    let reached =
        tempo.position_at(time_of_seconds((onset.seconds + onset.sustain_seconds).min(free_by)));
    let end = Position(reached.0 - reached.0.rem_euclid(BEAT / 4));
    (seconds(tempo.time_at(end)) - onset.seconds >= HOLD_SECONDS_MIN).then_some(end)
}
