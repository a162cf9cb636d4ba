//! The story's pixel art, embedded from `content/story/art`. Each file is parsed when first drawn.

mod figure;

use std::sync::LazyLock;

use super::{Foe, Mood, Speaker};
use figure::CastFigure;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// In sRGB, row by row from the top left. `None` is clear.
    pub pixels: Vec<Option<[u8; 3]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    Small,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    Idle,
    /// Alternates with `Idle` on the beat.
    Idle2,
    Attack,
    Hurt,
}

impl Pose {
    pub const ALL: [Self; 4] = [Self::Idle, Self::Idle2, Self::Attack, Self::Hurt];
}

macro_rules! embedded {
    ($folder:literal: $($name:literal),+) => {
        [$(LazyLock::new(|| {
            toml::from_str(include_str!(concat!("../../../story/art/", $folder, "/", $name, ".toml")))
                .unwrap_or_else(|error| panic!("story/art/{}/{}.toml: {error}", $folder, $name))
        })),+]
    };
}

static PORTRAITS: [LazyLock<CastFigure>; Speaker::ALL.len()] =
    embedded!("portraits": "pip", "wren", "odette", "riff", "maestra", "warden");
static FOES: [LazyLock<CastFigure>; Foe::ALL.len()] = embedded!("foes":
    "muffler", "ticket-inspector", "static-pigeon", "dead-air", "fog-buoy",
    "harbourmaster", "price-tag", "auctioneer", "usher", "the-hush"
);
static MAP: [LazyLock<CastFigure>; 1] = embedded!("map": "landmarks");

/// In the order of the landmarks' frames.
const PLACES: [&str; 5] = ["subway", "rooftops", "harbour", "market", "stadium"];

/// Head and shoulders, facing right: 28×30 when small and 44×52 when large.
pub fn portrait(speaker: Speaker, mood: Mood, is_mouth_open: bool, size: Size) -> &'static Image {
    let frame = mood as usize + usize::from(is_mouth_open) * Mood::ALL.len();
    PORTRAITS[speaker as usize].image(size, frame)
}

/// Facing left: at most 22×14 when small and 40×28 when large. A foe's poses share one size.
pub fn foe(foe: Foe, pose: Pose, size: Size) -> &'static Image {
    FOES[foe as usize].image(size, pose as usize)
}

/// For the world map: at most 14×12. An unknown name gets the first place.
pub fn landmark(scenery: &str) -> &'static Image {
    let place = PLACES.iter().position(|place| place.eq_ignore_ascii_case(scenery));
    MAP[0].image(Size::Small, place.unwrap_or(0))
}

#[cfg(test)]
mod tests;
