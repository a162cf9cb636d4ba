//! A chart: what comes down which lane, and when.

use alloc::vec::Vec;

use crate::{Musician, Rate, ScrollError, ScrollMap, TempoError, TempoMap, Time};

pub const LANES_MAX: u8 = 18;
/// A two-hour marathon has about 40,000.
pub const NOTES_MAX: usize = 1_000_000;
/// Bounds the work of one press. Gimmick charts with walls of mines reach a few hundred.
pub const NOTES_PER_SECOND_MAX: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    Tap,
    /// Keep the key down.
    Hold {
        end: Time,
    },
    /// Keep tapping.
    Roll {
        end: Time,
    },
    /// Release on time.
    Lift,
    /// Do not be pressing.
    Mine,
    /// Do not stay in its lane.
    Obstacle,
    /// Be in its lane.
    Collectible,
    /// Another musician takes over. Its lane means nothing.
    Switch(Musician),
    /// A boss whose trick has reached this level plays it. At zero, the trick ends.
    Cue(u8),
}

impl NoteKind {
    /// Whether the note's head is graded Perfect, Good or Miss.
    pub const fn is_graded(self) -> bool {
        matches!(self, Self::Tap | Self::Hold { .. } | Self::Roll { .. } | Self::Lift)
    }

    /// Where a hold or roll ends.
    pub const fn end(self) -> Option<Time> {
        match self {
            Self::Hold { end } | Self::Roll { end } => Some(end),
            _ => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Tap => "tap",
            Self::Hold { .. } => "hold",
            Self::Roll { .. } => "roll",
            Self::Lift => "lift",
            Self::Mine => "mine",
            Self::Obstacle => "obstacle",
            Self::Collectible => "collectible",
            Self::Switch(_) => "switch",
            Self::Cue(_) => "cue",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub time: Time,
    /// From zero.
    pub lane: u8,
    pub kind: NoteKind,
}

impl Note {
    /// The end of a hold or roll, or else the note's own time.
    pub fn end(&self) -> Time {
        self.kind.end().unwrap_or(self.time)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChartError {
    #[error("the chart has {0} lanes, and 1 to {LANES_MAX} can be played")]
    Lanes(u8),
    #[error("the chart has more than {NOTES_MAX} notes")]
    TooManyNotes,
    #[error("the chart has more than {NOTES_PER_SECOND_MAX} notes in the second from {0}")]
    TooDense(Time),
    #[error("the note at {0} is in a lane that the chart does not have")]
    NoSuchLane(Time),
    #[error("a note lies more than 24 hours from the start")]
    TooFar,
    #[error("the hold at {0} ends before it starts")]
    Backwards(Time),
    #[error(transparent)]
    Tempo(#[from] TempoError),
    #[error(transparent)]
    Scroll(#[from] ScrollError),
}

/// Notes in order of time, then lane. Only a playable chart can be built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    lanes: u8,
    notes: Vec<Note>,
    tempo: TempoMap,
    scroll: ScrollMap,
}

impl Chart {
    /// `notes` may come in any order. They scroll at a constant speed.
    pub fn new(lanes: u8, mut notes: Vec<Note>, tempo: TempoMap) -> Result<Self, ChartError> {
        if !(1..=LANES_MAX).contains(&lanes) {
            return Err(ChartError::Lanes(lanes));
        } else if notes.len() > NOTES_MAX {
            return Err(ChartError::TooManyNotes);
        }
        for note in &notes {
            if !note.time.is_within_limit() || !note.end().is_within_limit() {
                return Err(ChartError::TooFar);
            } else if note.lane >= lanes {
                return Err(ChartError::NoSuchLane(note.time));
            } else if note.end() < note.time {
                return Err(ChartError::Backwards(note.time));
            }
        }
        notes.sort();
        let mut spans = notes.iter().zip(notes.iter().skip(NOTES_PER_SECOND_MAX));
        if let Some((first, _)) = spans.find(|(a, b)| b.time - a.time < Time::from_seconds(1)) {
            return Err(ChartError::TooDense(first.time));
        }
        Ok(Self { lanes, notes, tempo, scroll: ScrollMap::default() })
    }

    pub fn with_scroll(self, scroll: ScrollMap) -> Self {
        Self { scroll, ..self }
    }

    /// Other notes, on the same lanes, tempo and scroll.
    pub fn with_notes(&self, notes: Vec<Note>) -> Result<Self, ChartError> {
        Ok(Self::new(self.lanes, notes, self.tempo.clone())?.with_scroll(self.scroll.clone()))
    }

    pub fn lanes(&self) -> u8 {
        self.lanes
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn tempo(&self) -> &TempoMap {
        &self.tempo
    }

    pub fn scroll(&self) -> &ScrollMap {
        &self.scroll
    }

    /// When the last note is over.
    pub fn end(&self) -> Time {
        self.notes.iter().map(Note::end).max().unwrap_or(Time::ZERO)
    }

    /// With the lanes flipped from left to right.
    pub fn mirrored(&self) -> Self {
        let flip = |note: &Note| Note { lane: self.lanes - 1 - note.lane, ..*note };
        self.with_notes(self.notes.iter().map(flip).collect())
            .expect("the same notes in other lanes")
    }

    /// The chart in real time when the song is played at `rate`.
    pub fn at_rate(&self, rate: Rate) -> Result<Self, ChartError> {
        let scale = |note: &Note| {
            let kind = match note.kind {
                NoteKind::Hold { end } => NoteKind::Hold { end: rate.real_time(end) },
                NoteKind::Roll { end } => NoteKind::Roll { end: rate.real_time(end) },
                kind => kind,
            };
            Note { time: rate.real_time(note.time), lane: note.lane, kind }
        };
        let (notes, tempo) = (self.notes.iter().map(scale).collect(), self.tempo.at_rate(rate)?);
        Ok(Self::new(self.lanes, notes, tempo)?.with_scroll(self.scroll.at_rate(rate)))
    }
}
