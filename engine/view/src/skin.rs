//! The pictures that dress the playfield.

use std::sync::Arc;

use super::Picture;

/// What the player's files give a lane level. Where there is none, ours is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayfieldArt {
    pub background: Option<Picture>,
    pub skin: Option<Arc<Skin>>,
}

/// An osu!mania skin, for one number of lanes. Lengths are shares of the playfield's height.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    pub lanes: Vec<LaneSkin>,
    /// From the edge that notes leave by to where a note's leading edge is when it is due.
    pub hit_line: f32,
    /// A note is as high as it would be if it kept its shape at this width.
    pub note_width: f32,
    /// Drawn across the lanes at the hit line.
    pub hint: Option<SkinImage>,
    /// From the best to a miss, as osu!'s 300g, 300, 200, 100, 50 and 0.
    pub judgements: [Option<SkinImage>; 6],
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneSkin {
    pub width: f32,
    pub note: SkinImage,
    /// A hold's start, its length and its end.
    pub head: SkinImage,
    pub body: Option<(SkinImage, BodyFill)>,
    pub tail: SkinImage,
    /// Up, then pressed.
    pub keys: Option<[SkinImage; 2]>,
}

/// As it is drawn when notes travel down.
#[derive(Clone, Debug, PartialEq)]
pub struct SkinImage {
    pub picture: Picture,
    /// As its maker meant it, whatever its pixels have been scaled to.
    pub size: [f32; 2],
    /// Whether it turns over when notes travel up.
    pub flips: bool,
}

/// How an image fills a hold. Its top is at the hold's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyFill {
    Stretched,
    Repeated,
    /// It is the top of a far taller one, so its last row goes on.
    Extended,
}

impl SkinImage {
    /// If it keeps its shape at this width.
    pub fn height_at(&self, width: f32) -> f32 {
        self.size[1] * width / self.size[0]
    }
}
