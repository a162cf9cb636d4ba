//! Makes four-lane charts from onsets, which the synth reads in a score and the analysis hears in
//! a recording.
//!
//! `score` and `recording` each choose the onsets that a `level` asks for, and say which are held
//! or heavy. Their rows then go through the same `fingering` and `chords`.
//!
//! Players' scores are kept by a chart's notes, so any change to a note starts a new table.

mod chords;
mod fingering;
mod level;
mod recording;
mod score;

use downbeat_sim::{Note, NoteKind, Position, Time};

pub use level::{ChartLevel, ScoreLimits};
pub use recording::{RecordedBar, from_recording, quantile};
pub use score::{SectionTiming, from_section};

pub const LANES: u8 = 4;
const BEAT: i64 = Position::PULSES_PER_BEAT;
/// A chord needs this much room beside it.
const CHORD_ROOM_MILLIS: i64 = 135;

/// A moment at which something is struck. Places and lengths are in pulses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Onset {
    pub at: i64,
    /// How long it sustains.
    pub length: i64,
    /// In semitones. A score's keys are whole, from 0 to 127.
    pub key: f32,
    /// How much a listener would miss it, beside the others of its song.
    pub weight: f32,
    /// How big a blow it is. In a score, any above zero is big enough for two keys.
    pub accent: f32,
    /// The strength of its own pitch beside that of the whole sound, about 1 for a solo.
    pub purity: f32,
    /// A written drum keeps to one lane.
    pub lane: Option<u8>,
    /// The lane of a second drum struck with it.
    pub second_lane: Option<u8>,
    pub is_roll: bool,
    /// Whether it only fills in around the tune.
    pub is_filler: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacedKind {
    Tap,
    Hold,
    Roll,
    Obstacle,
    Collectible,
}

/// A note that has its lane and its place in pulses, and as yet no time.
#[derive(Clone, Copy, Debug)]
pub struct PlacedNote {
    pub at: i64,
    pub end: i64,
    pub lane: u8,
    pub kind: PlacedKind,
}

impl PlacedNote {
    pub fn timed(&self, time_at: impl Fn(Position) -> Time) -> Note {
        let kind = match self.kind {
            PlacedKind::Tap => NoteKind::Tap,
            PlacedKind::Hold => NoteKind::Hold { end: time_at(Position(self.end)) },
            PlacedKind::Roll => NoteKind::Roll { end: time_at(Position(self.end)) },
            PlacedKind::Obstacle => NoteKind::Obstacle,
            PlacedKind::Collectible => NoteKind::Collectible,
        };
        Note { time: time_at(Position(self.at)), lane: self.lane, kind }
    }
}

/// What is pressed at one moment.
#[derive(Clone, Copy, Debug)]
struct NoteRow {
    onset: Onset,
    kind: PlacedKind,
    end: i64,
    bar: usize,
    /// The first bar that sounds like its own, and its pulses into the bar.
    place: (usize, i64),
    /// When its finger goes down, on the clock by which gaps are judged. A recording's counts
    /// seconds. A score's counts pulses, so that a section is the same wherever it is played.
    pressed: f64,
    /// When that finger counts as free again.
    freed: f64,
    lane: u8,
    /// A chord's second lane, which is only tapped.
    partner: Option<u8>,
}

impl NoteRow {
    fn notes(&self) -> impl Iterator<Item = PlacedNote> {
        let at = self.onset.at;
        let partner =
            self.partner.map(|lane| PlacedNote { at, end: at, lane, kind: PlacedKind::Tap });
        [PlacedNote { at, end: self.end, lane: self.lane, kind: self.kind }]
            .into_iter()
            .chain(partner)
    }

    fn uses(&self, lane: u8) -> bool {
        self.lane == lane || self.partner == Some(lane)
    }
}
