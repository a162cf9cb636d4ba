//! How a lane level or a duel is to be played, and by whom.

use anyhow::{Result, ensure};
use downbeat_sim::bots::{Habit, Level, Personality};
use downbeat_sim::{Fighter, Move, Party, Rate, Side, Time};

use super::TRAINER;
use downbeat_library::{HUMAN, duel_conditions, lane_conditions};
use downbeat_text::time_of_seconds;
use downbeat_view::LaneStyle;

#[derive(Clone, Copy, Debug)]
pub struct LaneOptions {
    /// An index into the song's charts.
    pub chart: usize,
    /// By default, the scene for a written song and the highway for an imported one.
    pub style: Option<LaneStyle>,
    pub rate: Rate,
    pub no_fail: bool,
    pub auto: bool,
    /// Flips the lanes from left to right.
    pub mirror: bool,
    /// Races the best replay of these notes under these conditions, if there is one.
    pub ghost: bool,
    /// Explains each kind of note as it first comes.
    pub tips: bool,
    /// Loops a section. It never fails, and is never ranked.
    pub practice: bool,
    /// What to practise, in the song's own time. It grows to whole bars. By default, the player is asked.
    pub stretch: Option<[Time; 2]>,
    /// Who fights, if the song is a section of the story.
    pub party: Party,
}

#[derive(Clone, Copy, Debug)]
pub struct DuelOptions {
    pub players: [Player; 2],
    pub fighters: [Fighter; 2],
    /// By default, only against the easy bot or the trainer.
    pub relaxed: Option<bool>,
    /// By default, a new one for each match.
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Bot(Level),
    /// Plays Jab, Smash, Guard in turn, and brings the beat guide and timing read-out with it.
    Trainer,
}

impl Default for LaneOptions {
    fn default() -> Self {
        Self {
            chart: 0,
            style: None,
            rate: Rate::NORMAL,
            no_fail: false,
            auto: false,
            mirror: false,
            ghost: true,
            tips: false,
            practice: false,
            stretch: None,
            party: Party::default(),
        }
    }
}

impl Default for DuelOptions {
    fn default() -> Self {
        let players = [Player::Human, Player::Bot(Level::Normal)];
        Self { players, fighters: Fighter::BOTH, relaxed: None, seed: None }
    }
}

impl LaneOptions {
    /// Practice from one second of the song to another, if either is given.
    pub fn between(self, from: Option<f64>, to: Option<f64>) -> Result<Self> {
        if from.or(to).is_none() {
            return Ok(self);
        }
        let time = |seconds| time_of_seconds(seconds).clamp(-Time::LIMIT, Time::LIMIT);
        let (from, to) = (from.map_or(-Time::LIMIT, time), to.map_or(Time::LIMIT, time));
        ensure!(from < to, "the loop must end after it starts");
        Ok(Self { practice: true, stretch: Some([from, to]), ..self })
    }

    /// What, beside the notes, keeps scores apart.
    pub(crate) fn conditions(&self, tap_only: bool) -> String {
        lane_conditions(self.rate, tap_only, self.no_fail)
    }
}

impl DuelOptions {
    /// What keeps scores apart, and whose they are. Only a person against a bot is ranked.
    pub(crate) fn conditions(&self) -> Option<(String, Side)> {
        let (level, side) = match self.players {
            [Player::Human, Player::Bot(level)] => (level, Side::One),
            [Player::Bot(level), Player::Human] => (level, Side::Two),
            _ => return None,
        };
        Some((duel_conditions(level, self.is_relaxed()), side))
    }

    pub(crate) fn is_relaxed(&self) -> bool {
        let gentle = |player| matches!(player, Player::Bot(Level::Easy) | Player::Trainer);
        self.relaxed.unwrap_or_else(|| self.players.into_iter().any(gentle))
    }
}

impl Player {
    pub const ALL: [Self; 6] = [
        Self::Human,
        Self::Trainer,
        Self::Bot(Level::Easy),
        Self::Bot(Level::Normal),
        Self::Bot(Level::Hard),
        Self::Bot(Level::Master),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => HUMAN,
            Self::Bot(level) => level.name(),
            Self::Trainer => TRAINER,
        }
    }

    pub(super) fn personality(self) -> Option<Personality> {
        match self {
            Self::Human => None,
            Self::Bot(level) => Some(level.personality()),
            Self::Trainer => {
                let habit = Habit::Cycle(&Move::ALL);
                Some(Personality { habit, strings: 0, ..Level::Easy.personality() })
            }
        }
    }
}
