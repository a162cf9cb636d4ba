//! The judges: whose rules a lane level is scored by, and each one's words.

mod letters;

pub use letters::{Letter, Rank};

/// Whose rules a lane level is scored by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Judge {
    #[default]
    Downbeat,
    /// osu!mania stable.
    Osu,
    OsuLazer,
    /// Etterna.
    Wife3(WifeLevel),
    /// In the Groove, as ITGmania plays it with Simply Love.
    Itg,
    Quaver,
}

/// Etterna's "judge" setting. A higher one is stricter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WifeLevel {
    #[default]
    J4,
    J5,
    J6,
    J7,
    J8,
    J9,
}

/// A judgement, by its place among its judge's own. Ours has only `Best`, `Third` and `Miss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Best = 0,
    Second = 1,
    Third = 2,
    Fourth = 3,
    Fifth = 4,
    Miss = 5,
}

/// The three judgements that every judge's own come down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Perfect = 0,
    Good = 1,
    Miss = 2,
}

impl Judge {
    /// One of each game's.
    pub const ALL: [Self; 6] = [
        Self::Downbeat,
        Self::Osu,
        Self::OsuLazer,
        Self::Wife3(WifeLevel::J4),
        Self::Itg,
        Self::Quaver,
    ];

    /// With each of Wife3's levels. Replays store a judge by its place here, so add to the end.
    pub const VARIANTS: [Self; 11] = [
        Self::Downbeat,
        Self::Osu,
        Self::OsuLazer,
        Self::Itg,
        Self::Quaver,
        Self::Wife3(WifeLevel::J4),
        Self::Wife3(WifeLevel::J5),
        Self::Wife3(WifeLevel::J6),
        Self::Wife3(WifeLevel::J7),
        Self::Wife3(WifeLevel::J8),
        Self::Wife3(WifeLevel::J9),
    ];

    /// For the command line, settings and stored scores.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Downbeat => "downbeat",
            Self::Osu => "osu",
            Self::OsuLazer => "osu-lazer",
            Self::Wife3(level) => {
                ["wife3", "wife3-j5", "wife3-j6", "wife3-j7", "wife3-j8", "wife3-j9"]
                    [level as usize]
            }
            Self::Itg => "itg",
            Self::Quaver => "quaver",
        }
    }

    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("wife3-j4") { "wife3" } else { name };
        Self::VARIANTS.into_iter().find(|judge| judge.name().eq_ignore_ascii_case(name))
    }

    /// For the screen.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Downbeat => "Downbeat",
            Self::Osu => "osu!",
            Self::OsuLazer => "osu!lazer",
            Self::Wife3(level) => {
                ["Wife3 J4", "Wife3 J5", "Wife3 J6", "Wife3 J7", "Wife3 J8", "Wife3 J9"]
                    [level as usize]
            }
            Self::Itg => "ITG",
            Self::Quaver => "Quaver",
        }
    }

    /// The next of `ALL`, round and round, with Wife3 at `level`.
    pub fn next(self, level: WifeLevel) -> Self {
        match self {
            Self::Downbeat => Self::Osu,
            Self::Osu => Self::OsuLazer,
            Self::OsuLazer => Self::Wife3(level),
            Self::Wife3(_) => Self::Itg,
            Self::Itg => Self::Quaver,
            Self::Quaver => Self::Downbeat,
        }
    }

    /// Its judgements, best first.
    pub const fn tiers(self) -> &'static [Tier] {
        match self {
            Self::Downbeat => &[Tier::Best, Tier::Third, Tier::Miss],
            _ => &Tier::ALL,
        }
    }

    /// What its game calls a judgement, such as "Way Off".
    pub const fn word(self, tier: Tier) -> &'static str {
        let words = match self {
            Self::Downbeat => ["Perfect", "Perfect", "Good", "Good", "Good", "Miss"],
            Self::Osu => ["MAX", "300", "200", "100", "50", "Miss"],
            Self::OsuLazer => ["Perfect", "Great", "Good", "Ok", "Meh", "Miss"],
            Self::Wife3(_) => ["Marvelous", "Perfect", "Great", "Good", "Bad", "Miss"],
            Self::Itg => ["Fantastic", "Excellent", "Great", "Decent", "Way Off", "Miss"],
            Self::Quaver => ["Marvelous", "Perfect", "Great", "Good", "Okay", "Miss"],
        };
        words[tier as usize]
    }
}

impl WifeLevel {
    pub const ALL: [Self; 6] = [Self::J4, Self::J5, Self::J6, Self::J7, Self::J8, Self::J9];

    /// From 4 to 9.
    pub const fn number(self) -> u8 {
        self as u8 + 4
    }
}

impl Tier {
    pub const ALL: [Self; 6] =
        [Self::Best, Self::Second, Self::Third, Self::Fourth, Self::Fifth, Self::Miss];

    pub const fn grade(self) -> Grade {
        match self {
            Self::Best | Self::Second => Grade::Perfect,
            Self::Third | Self::Fourth | Self::Fifth => Grade::Good,
            Self::Miss => Grade::Miss,
        }
    }
}

impl Grade {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Perfect => "perfect",
            Self::Good => "good",
            Self::Miss => "miss",
        }
    }

    /// Under our own judge.
    pub const fn tier(self) -> Tier {
        match self {
            Self::Perfect => Tier::Best,
            Self::Good => Tier::Third,
            Self::Miss => Tier::Miss,
        }
    }
}

/// osu!'s setting for how narrow a chart's windows are, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverallDifficulty(i64);

impl OverallDifficulty {
    /// For a chart from another game. Most ranked osu!mania charts are near it.
    pub const USUAL: Self = Self(8_000);
    pub const HIGHEST: Self = Self(10_000);

    /// Held between 0 and 10, as osu! holds it.
    pub fn from_thousandths(thousandths: i64) -> Self {
        Self(thousandths.clamp(0, Self::HIGHEST.0))
    }

    pub const fn thousandths(self) -> i64 {
        self.0
    }
}

impl Default for OverallDifficulty {
    fn default() -> Self {
        Self::USUAL
    }
}
