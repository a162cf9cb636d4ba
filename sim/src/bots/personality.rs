//! How a duel bot plays.

use crate::{Move, Time};

/// What a bot falls back on, and so what an opponent can learn of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// At random, with these weights in the order of `Move::ALL`.
    Mix([i64; 3]),
    /// So many of these, round and round.
    Cycle([Move; 8], usize),
    /// The move that the opponent has just played.
    Copies,
    /// The move that would have beaten the opponent's last.
    Chases,
    /// The same move again, until it loses.
    Sticks,
}

impl Habit {
    /// No move gains against this mix at the default powers, while nothing is open.
    pub const BALANCED: Self = Self::Mix([8, 6, 5]);

    /// # Panics
    /// With no moves, or more than eight.
    pub const fn cycle(moves: &[Move]) -> Self {
        let mut all = [moves[0]; 8];
        all.split_at_mut(moves.len()).0.copy_from_slice(moves);
        Self::Cycle(all, moves.len())
    }
}

/// Chances are in percent. For each exchange it tries `reads`, `strings`, `grabs` and `heeds` in
/// turn, and then its `habit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Personality {
    /// The standard deviation of its timing error.
    pub spread: Time,
    pub habit: Habit,
    /// The chance of acting on what it has learnt of the opponent, tells included.
    pub reads: i64,
    /// The chance of going on with one of its own strings.
    pub strings: i64,
    /// The chance of playing the obvious move when it holds an opening.
    pub grabs: i64,
    /// The chance of playing the mix that cannot be exploited, given all that is on screen.
    pub heeds: i64,
    /// The chance of giving its move away by pressing early.
    pub tells: i64,
    /// The chance of a feint on each exchange that leaves room and hype for one.
    pub feints: i64,
    /// How many notes it calls in a solo. With none it never buys one.
    pub call_notes: i64,
    /// The chance of remembering each note of a call.
    pub memory: i64,
}

impl Personality {
    /// Plays its habit with this timing error, and does nothing cleverer.
    pub const fn plain(habit: Habit, spread: Time) -> Self {
        let [reads, strings, grabs, heeds, tells, feints, call_notes, memory] = [0; 8];
        Self { spread, habit, reads, strings, grabs, heeds, tells, feints, call_notes, memory }
    }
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
        let (spread, habit, [reads, strings, grabs, heeds], [feints, call_notes, memory]) =
            match self {
                Self::Easy => (85, Habit::Mix([50, 30, 20]), [0, 10, 0, 0], [0, 2, 55]),
                Self::Normal => (50, Habit::Sticks, [10, 12, 70, 0], [0, 4, 72]),
                Self::Hard => (38, Habit::Sticks, [50, 10, 50, 60], [3, 5, 80]),
                Self::Master => (22, Habit::BALANCED, [100, 0, 0, 100], [3, 6, 97]),
            };
        let plain = Personality::plain(habit, Time::from_millis(spread));
        Personality { reads, strings, grabs, heeds, feints, call_notes, memory, ..plain }
    }
}
