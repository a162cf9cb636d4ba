//! The campaign: its script, its plan, and the names that they and the art share.

pub mod art;

use serde::Deserialize;

use crate::art::Puppet;
use crate::files::embedded;

/// In [ink](https://www.inklestudios.com/ink/).
pub fn script() -> String {
    [
        embedded!("story/variables.ink"),
        embedded!("story/1-subway.ink"),
        embedded!("story/2-rooftops.ink"),
        embedded!("story/3-harbour.ink"),
        embedded!("story/4-market.ink"),
        embedded!("story/5-stadium.ink"),
        embedded!("story/streets.ink"),
        embedded!("story/memories.ink"),
    ]
    .concat()
}

/// The chapters, their scenes, streets and battles, in TOML.
pub fn plan() -> &'static str {
    embedded!("story/campaign.toml")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Speaker {
    /// The drummer.
    Pip,
    /// The guitarist.
    Wren,
    /// The pianist.
    Odette,
    Riff,
    Maestra,
    /// Who silenced the city.
    Warden,
}

impl Speaker {
    pub const ALL: [Self; 6] =
        [Self::Pip, Self::Wren, Self::Odette, Self::Riff, Self::Maestra, Self::Warden];

    pub const fn name(self) -> &'static str {
        ["Pip", "Wren", "Odette", "Riff", "Maestra", "Warden"][self as usize]
    }

    /// The name of their puppet.
    pub const fn id(self) -> &'static str {
        ["pip", "wren", "odette", "riff", "maestra", "warden"][self as usize]
    }

    /// Of the name plate, in sRGB.
    pub const fn colour(self) -> [u8; 3] {
        match self {
            Self::Pip => [0xff, 0x8a, 0x3d],
            Self::Wren => [0x3d, 0xe0, 0xff],
            Self::Odette => [0x6f, 0xe3, 0xb4],
            Self::Riff => [0xff, 0x3d, 0x81],
            Self::Maestra => [0xf2, 0xb8, 0x4b],
            Self::Warden => [0xb9, 0xb4, 0xd6],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mood {
    Calm,
    Happy,
    Sad,
    Angry,
    Shocked,
    Sly,
}

impl Mood {
    pub const ALL: [Self; 6] =
        [Self::Calm, Self::Happy, Self::Sad, Self::Angry, Self::Shocked, Self::Sly];

    pub const fn name(self) -> &'static str {
        ["calm", "happy", "sad", "angry", "shocked", "sly"][self as usize]
    }
}

/// An enemy, by the name of its puppet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Foe(&'static str);

impl Foe {
    /// The last boss, which is as large as the sky.
    pub const THE_HUSH: Self = Self("the-hush");

    pub fn with_id(id: &str) -> Option<Self> {
        art::foes().find(|known| *known == id).map(Self)
    }

    pub fn id(self) -> &'static str {
        self.0
    }

    pub fn name(self) -> String {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        self.0.split('-').map(capitalised).collect::<Vec<_>>().join(" ")
    }

    pub fn puppet(self) -> &'static Puppet {
        art::puppet(self.0).expect("a foe is in the cast").1
    }
}

impl<'de> Deserialize<'de> for Foe {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let id = String::deserialize(from)?;
        Self::with_id(&id)
            .ok_or_else(|| serde::de::Error::custom(format!("there is no foe `{id}`")))
    }
}
