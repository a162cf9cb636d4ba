//! How a duel bot plays.

use crate::{Move, Time};

/// What a bot plays when it has no read on its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// At random, with these weights in the order of `Move::ALL`.
    Mix([i64; 3]),
    /// These, round and round.
    Cycle(&'static [Move]),
}

impl Habit {
    /// No move gains against this mix at the default powers.
    pub const BALANCED: Self = Self::Mix([10, 8, 6]);
}

/// Chances are in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Personality {
    /// The standard deviation of its timing error.
    pub spread: Time,
    pub habit: Habit,
    /// The chance of acting on what it has learnt of the opponent, tells included.
    pub reads: i64,
    /// The chance of going on with one of its own strings.
    pub strings: i64,
    /// The chance of a feint on each exchange that leaves room and hype for one.
    pub feints: i64,
    /// How many notes it calls in a solo. With none it never buys one.
    pub call_notes: i64,
    /// The chance of remembering each note of a call.
    pub memory: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotLevel {
    Easy,
    Normal,
    Hard,
    Master,
}

impl BotLevel {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Master];

    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard", "master"][self as usize]
    }

    pub const fn personality(self) -> Personality {
        let (spread, habit, [reads, strings, feints, call_notes, memory]) = match self {
            Self::Easy => (85, Habit::Mix([50, 30, 20]), [0, 10, 0, 2, 55]),
            Self::Normal => (50, Habit::Mix([30, 45, 25]), [35, 35, 0, 4, 72]),
            Self::Hard => (36, Habit::Mix([9, 8, 7]), [60, 25, 3, 5, 80]),
            Self::Master => (17, Habit::BALANCED, [100, 35, 3, 6, 97]),
        };
        let spread = Time::from_millis(spread);
        Personality { spread, habit, reads, strings, feints, call_notes, memory }
    }
}
