//! What a replay is of: the song, the mods and the players. None of it affects the simulation.

use alloc::format;
use alloc::string::String;

use super::mods::Mods;
use crate::Rate;
use crate::bots::BotLevel;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayInfo {
    /// The song's id, by which its music is found again.
    pub song: String,
    pub title: String,
    pub artist: String,
    /// The chart's own name. Empty for a duel.
    pub chart: String,
    pub mods: Mods,
    /// Zero unless the lanes were shuffled.
    pub shuffle_seed: u64,
    pub players: [PlayerInfo; 2],
    /// The setup and inputs are in real time, already scaled by this.
    pub rate: Rate,
    pub staging: Staging,
}

/// Where a duel was fought and in which costumes, by their ids. An empty one stands for the usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Staging {
    pub stage: String,
    pub costumes: [String; 2],
}

impl Default for ReplayInfo {
    fn default() -> Self {
        let ([song, title, artist, chart], mods, players, staging) = Default::default();
        Self {
            song,
            title,
            artist,
            chart,
            mods,
            shuffle_seed: 0,
            players,
            rate: Rate::NORMAL,
            staging,
        }
    }
}

impl ReplayInfo {
    /// Such as "Hard · mirror". It is for showing, and is never read back.
    pub fn chart_with_mods(&self) -> String {
        self.mods.names().fold(self.chart.clone(), |text, name| format!("{text} · {name}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerInfo {
    pub kind: PlayerKind,
    /// Empty for one who goes by their kind.
    pub name: String,
}

impl From<PlayerKind> for PlayerInfo {
    fn from(kind: PlayerKind) -> Self {
        Self { kind, name: String::new() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayerKind {
    /// The second side of a lane level, or a test's script.
    #[default]
    Nobody,
    Human,
    /// A person whose scores are not this player's: on another machine, or sharing this one.
    Guest,
    /// Autoplay of a lane level.
    Auto,
    /// Plays Jab, Smash, Guard in turn, and brings the beat guide and timing read-out with it.
    Trainer,
    Bot(BotLevel),
}

impl PlayerKind {
    /// Those who can take a side in a duel.
    pub const DUELLISTS: [Self; 6] = [
        Self::Human,
        Self::Trainer,
        Self::Bot(BotLevel::Easy),
        Self::Bot(BotLevel::Normal),
        Self::Bot(BotLevel::Hard),
        Self::Bot(BotLevel::Master),
    ];

    /// Replays store these names.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nobody => "",
            Self::Human => "human",
            Self::Guest => "guest",
            Self::Auto => "auto",
            Self::Trainer => "trainer",
            Self::Bot(level) => level.name(),
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let mut all = Self::DUELLISTS.into_iter().chain([Self::Nobody, Self::Guest, Self::Auto]);
        all.find(|kind| kind.name() == name)
    }
}
