//! How a duel is put on: where, and in what clothes. Neither has any bearing on the rules.

use serde::Deserialize;

/// A fighter's home ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Opera,
    Stadium,
    Cellar,
    Warehouse,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Opera, Self::Stadium, Self::Cellar, Self::Warehouse];

    /// Replays store it.
    pub const fn id(self) -> &'static str {
        ["opera", "stadium", "cellar", "warehouse"][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["The Gilded House", "Thunder Bowl", "The Blue Cellar", "Unit 808"][self as usize]
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| stage.id() == id)
    }
}

/// Every fighter has each of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Costume {
    #[default]
    Classic,
    /// Bright, for taking a bow in.
    Encore,
    /// Dark, for the small hours.
    Midnight,
    /// Drained of colour, as the arcade's last rival wears it.
    Understudy,
}

impl Costume {
    pub const ALL: [Self; 4] = [Self::Classic, Self::Encore, Self::Midnight, Self::Understudy];

    /// Replays store it.
    pub const fn id(self) -> &'static str {
        ["classic", "encore", "midnight", "understudy"][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["Classic", "Encore", "Midnight", "Understudy"][self as usize]
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|costume| costume.id() == id)
    }
}
