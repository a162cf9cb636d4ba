//! The story's pictures: its cast of puppets, and the terminal's pixel portraits and landmarks.

mod cast;
mod figure;

use super::{Mood, Speaker};
use crate::files::named_files;
pub use cast::{foes, guest, puppet, puppets, still, stills};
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

// In the order of `Speaker::ALL`.
named_files!(PORTRAITS: CastFigure = "story/art/portraits":
    "pip", "wren", "odette", "riff", "maestra", "warden",
);
named_files!(MAP: CastFigure = "story/art/map": "landmarks",);

/// In the order of the landmarks' frames.
const PLACES: [&str; 5] = ["subway", "rooftops", "harbour", "market", "stadium"];

/// Head and shoulders, facing right: 28×30 when small and 44×52 when large.
pub fn portrait(speaker: Speaker, mood: Mood, is_mouth_open: bool, size: Size) -> &'static Image {
    let frame = mood as usize + usize::from(is_mouth_open) * Mood::ALL.len();
    PORTRAITS[speaker as usize].1.image(size, frame)
}

/// For the world map: at most 14×12. An unknown name gets the first place.
pub fn landmark(scenery: &str) -> &'static Image {
    let place = PLACES.iter().position(|place| place.eq_ignore_ascii_case(scenery));
    MAP[0].1.image(Size::Small, place.unwrap_or(0))
}

#[cfg(test)]
mod tests;
