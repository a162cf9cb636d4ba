//! What the simulation reports. Sounds, effects and the replay hash all follow from these.

use crate::{Exchange, Grade, Move, Musician, Side, Strike, Tier, Time, TrickEnd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub time: Time,
    pub what: EventKind,
    /// Health in a lane level, or the limelight in a duel, just afterwards.
    pub meter: i64,
}

/// A `note` is an index into the chart's notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// A late `error` is positive.
    Hit {
        note: usize,
        grade: Grade,
        error: Time,
        points: i64,
    },
    Missed {
        note: usize,
    },
    /// A judgement by another game's rules, which may be of a whole hold, of its tail alone, or of
    /// a row. `Hit` and `Missed` tell of each head under every judge, and are our own's judgements.
    Judged {
        note: usize,
        tier: Tier,
        is_tail: bool,
        /// `None` unless one press or release earned it.
        error: Option<Time>,
    },
    /// A hold or roll was kept to its end.
    Sustained {
        note: usize,
    },
    Dropped {
        note: usize,
    },
    /// One tap of a roll.
    Rolled {
        note: usize,
    },
    /// By a mine or an obstacle.
    Hurt {
        note: usize,
    },
    Collected {
        note: usize,
    },
    Strayed {
        lane: u8,
    },
    Stumbled {
        lane: u8,
    },
    /// A press that struck nothing, and is no stray either.
    Touched {
        lane: u8,
    },
    Switched {
        musician: Musician,
    },
    SkillFired {
        musician: Musician,
    },
    /// An enemy, or one phase of a boss.
    FoeFell,
    TrickBegan {
        lane: u8,
    },
    TrickEnded {
        end: TrickEnd,
    },
    Cleared,
    Failed,

    /// Rounds count from 1.
    RoundBegan {
        round: u8,
    },
    /// The move stays secret unless the press was early enough to be a tell.
    Committed {
        side: Side,
        tell: Option<Move>,
    },
    Feinted {
        side: Side,
    },
    PressedLate {
        side: Side,
    },
    Fired(Exchange),
    SoloBooked {
        side: Side,
    },
    SolosCancelled,
    SoloBegan {
        side: Side,
    },
    Called {
        side: Side,
        played: Move,
    },
    /// `side` answered a note of the call, or failed to.
    Echoed {
        side: Side,
        played: Move,
        matched: bool,
    },
    RoundWon {
        side: Side,
    },
    MatchWon {
        side: Side,
    },
}

/// A running hash of every event so far.
///
/// Stored replays depend on this encoding: give a new event a new tag, and change no old one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hash(pub u64);

impl Hash {
    pub fn after(self, event: &Event) -> Self {
        let mut words = Words { bytes: [0; 8 * 16], length: 0 };
        words.push(&[event.time.micros(), event.meter]);
        words.push_what(&event.what);
        Self(xxhash_rust::xxh3::xxh3_64_with_seed(&words.bytes[..words.length], self.0))
    }
}

impl core::fmt::Display for Hash {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

struct Words {
    bytes: [u8; 8 * 16],
    length: usize,
}

impl Words {
    fn push(&mut self, words: &[i64]) {
        for word in words {
            self.bytes[self.length..self.length + 8].copy_from_slice(&word.to_le_bytes());
            self.length += 8;
        }
    }

    fn push_what(&mut self, what: &EventKind) {
        match *what {
            EventKind::Hit { note, grade, error, points } => {
                self.push(&[1, note as i64, grade as i64, error.micros(), points]);
            }
            EventKind::Missed { note } => self.push(&[2, note as i64]),
            EventKind::Sustained { note } => self.push(&[3, note as i64]),
            EventKind::Dropped { note } => self.push(&[4, note as i64]),
            EventKind::Rolled { note } => self.push(&[5, note as i64]),
            EventKind::Hurt { note } => self.push(&[6, note as i64]),
            EventKind::Collected { note } => self.push(&[7, note as i64]),
            EventKind::Strayed { lane } => self.push(&[8, lane.into()]),
            EventKind::Stumbled { lane } => self.push(&[9, lane.into()]),
            EventKind::Touched { lane } => self.push(&[12, lane.into()]),
            EventKind::Switched { musician } => self.push(&[13, musician as i64]),
            EventKind::SkillFired { musician } => self.push(&[14, musician as i64]),
            EventKind::FoeFell => self.push(&[15]),
            EventKind::Judged { note, tier, is_tail, error } => {
                let error = error.map_or(i64::MIN, Time::micros);
                self.push(&[16, note as i64, tier as i64, is_tail.into(), error]);
            }
            EventKind::TrickBegan { lane } => self.push(&[17, lane.into()]),
            EventKind::TrickEnded { end } => self.push(&[18, end as i64]),
            EventKind::Cleared => self.push(&[10]),
            EventKind::Failed => self.push(&[11]),
            EventKind::RoundBegan { round } => self.push(&[32, round.into()]),
            EventKind::Committed { side, tell } => {
                self.push(&[33, side as i64, tell.map_or(-1, |played| played as i64)]);
            }
            EventKind::Feinted { side } => self.push(&[34, side as i64]),
            EventKind::PressedLate { side } => self.push(&[35, side as i64]),
            // The rest of an exchange, and of a strike, only says how these came about.
            EventKind::Fired(Exchange { beat, strikes, winner, pull, .. }) => {
                self.push(&[36, beat.micros(), winner.map_or(-1, |side| side as i64), pull]);
                strikes.into_iter().for_each(|strike| self.push_strike(strike));
            }
            EventKind::SoloBooked { side } => self.push(&[37, side as i64]),
            EventKind::SolosCancelled => self.push(&[38]),
            EventKind::SoloBegan { side } => self.push(&[39, side as i64]),
            EventKind::Called { side, played } => self.push(&[40, side as i64, played as i64]),
            EventKind::Echoed { side, played, matched } => {
                self.push(&[41, side as i64, played as i64, matched.into()]);
            }
            EventKind::RoundWon { side } => self.push(&[42, side as i64]),
            EventKind::MatchWon { side } => self.push(&[43, side as i64]),
        }
    }

    fn push_strike(&mut self, strike: Option<Strike>) {
        let Some(Strike { played, timing, error, power, finisher, .. }) = strike else {
            return self.push(&[-1]);
        };
        let finisher = finisher.map_or(-1, i64::from);
        self.push(&[played as i64, timing as i64, error.micros(), power, finisher]);
    }
}
