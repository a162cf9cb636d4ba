//! The three moves, and one as it is struck.

use crate::Time;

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
    /// It was a fresh move or a drop, which gain power for the fighters who have those.
    pub is_boosted: bool,
}
