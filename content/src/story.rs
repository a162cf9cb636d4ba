//! The campaign: its script, its plan, and the names that they and the art share.

pub mod art;

use serde::Deserialize;

/// In [ink](https://www.inklestudios.com/ink/).
pub const SCRIPT: &str = concat!(
    include_str!("../story/variables.ink"),
    include_str!("../story/1-subway.ink"),
    include_str!("../story/2-rooftops.ink"),
    include_str!("../story/3-harbour.ink"),
    include_str!("../story/4-market.ink"),
    include_str!("../story/5-stadium.ink"),
    include_str!("../story/memories.ink"),
);

/// The chapters, their scenes and their battles, in TOML.
pub const PLAN: &str = include_str!("../story/campaign.toml");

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

/// Each chapter's ordinary enemy, and then its boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foe {
    Muffler,
    TicketInspector,
    StaticPigeon,
    DeadAir,
    FogBuoy,
    Harbourmaster,
    PriceTag,
    Auctioneer,
    Usher,
    TheHush,
}

impl Foe {
    pub const ALL: [Self; 10] = [
        Self::Muffler,
        Self::TicketInspector,
        Self::StaticPigeon,
        Self::DeadAir,
        Self::FogBuoy,
        Self::Harbourmaster,
        Self::PriceTag,
        Self::Auctioneer,
        Self::Usher,
        Self::TheHush,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Muffler => "Muffler",
            Self::TicketInspector => "Ticket Inspector",
            Self::StaticPigeon => "Static Pigeon",
            Self::DeadAir => "Dead Air",
            Self::FogBuoy => "Fog Buoy",
            Self::Harbourmaster => "Harbourmaster",
            Self::PriceTag => "Price Tag",
            Self::Auctioneer => "Auctioneer",
            Self::Usher => "Usher",
            Self::TheHush => "The Hush",
        }
    }
}
