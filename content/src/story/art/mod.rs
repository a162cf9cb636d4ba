//! The story's pictures: its cast of puppets, and the terminal's pixel portraits and landmarks.

mod cast;
mod figure;

use super::{Mood, Speaker};
use crate::art::Puppet;
use crate::files::named_files;
pub use cast::{bust, foes, guest, puppet, puppets, still, stills};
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
    PORTRAITS[speaker as usize].1.image(size, face(mood, is_mouth_open))
}

/// The same, without a hat.
pub fn bareheaded_portrait(
    speaker: Speaker,
    mood: Mood,
    is_mouth_open: bool,
    size: Size,
) -> &'static Image {
    PORTRAITS[speaker as usize].1.bareheaded(size, face(mood, is_mouth_open))
}

fn face(mood: Mood, is_mouth_open: bool) -> usize {
    mood as usize + usize::from(is_mouth_open) * Mood::ALL.len()
}

/// An unknown name gets the first place.
fn on_the_road(scenery: &str) -> usize {
    PLACES.iter().position(|place| place.eq_ignore_ascii_case(scenery)).unwrap_or(0)
}

/// For the terminal's map: at most 14×12.
pub fn landmark(scenery: &str) -> &'static Image {
    MAP[0].1.image(Size::Small, on_the_road(scenery))
}

/// For the window's map: the foe that a place is known for.
pub fn emblem(scenery: &str) -> &'static Puppet {
    let name = ["muffler", "static-pigeon", "fog-buoy", "price-tag", "usher"][on_the_road(scenery)];
    puppet(name).expect("it is in the cast").1
}

#[cfg(test)]
mod tests;
