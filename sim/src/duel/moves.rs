//! The three moves, and what comes of an exchange.

use crate::{Side, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Jab = 0,
    Smash = 1,
    Guard = 2,
}

impl Move {
    /// Also the order of their lanes in a solo.
    pub const ALL: [Self; 3] = [Self::Jab, Self::Smash, Self::Guard];

    /// The move that beats this one.
    pub const fn counter(self) -> Self {
        match self {
            Self::Smash => Self::Jab,
            Self::Guard => Self::Smash,
            Self::Jab => Self::Guard,
        }
    }

    pub const fn name(self) -> &'static str {
        ["Jab", "Smash", "Guard"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrikeTiming {
    Tight = 0,
    OnBeat = 1,
    OffBeat = 2,
}

/// One fighter's half of an exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    pub played: Move,
    pub timing: StrikeTiming,
    /// Late is positive.
    pub error: Time,
    /// In points: hundredths of the limelight.
    pub power: i64,
    /// Which of the fighter's strings this completes.
    pub finisher: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub beat: Time,
    /// `None` for a fighter who did not press.
    pub strikes: [Option<Strike>; 2],
    pub winner: Option<Side>,
    /// How far the limelight moves toward the winner, in points.
    pub pull: i64,
}

impl Exchange {
    pub(super) fn between(beat: Time, strikes: [Option<Strike>; 2]) -> Self {
        let toward_one = match strikes {
            [None, None] => 0,
            [Some(one), None] => one.power,
            [None, Some(two)] => -two.power,
            [Some(one), Some(two)] if one.played == two.played => one.power - two.power,
            [Some(one), Some(two)] if one.played == two.played.counter() => one.power,
            [Some(_), Some(two)] => -two.power,
        };
        Self { beat, strikes, winner: Side::leading(toward_one), pull: toward_one.abs() }
    }

    /// Both fighters chose the same move.
    pub fn is_clash(&self) -> bool {
        matches!(self.strikes, [Some(one), Some(two)] if one.played == two.played)
    }
}
