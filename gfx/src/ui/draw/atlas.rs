//! A texture atlas of signed distance fields, filled as glyphs and icons are first drawn.

use std::collections::HashMap;

use cosmic_text::CacheKey;
use glam::{Vec2, vec2};

use super::distance::Field;
use super::icon::Icon;
use super::typeset::Typesetter;
use crate::cutout::Cutouts;

pub const SIDE: u32 = 2048;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AtlasKey {
    Glyph(CacheKey),
    Icon(Icon),
}

/// A field's place, in texels.
#[derive(Clone, Copy)]
pub struct Tile {
    pub in_atlas: Vec2,
    /// From the shape's own origin.
    pub corner: Vec2,
    pub size: Vec2,
}

pub struct Atlas {
    pub(super) typesetter: Typesetter,
    pub(super) cutouts: Cutouts,
    /// Fields that the texture does not have yet, and where they go.
    pub(super) fresh: Vec<(Vec2, Field)>,
    tiles: HashMap<AtlasKey, Option<Tile>>,
    space: etagere::AtlasAllocator,
    overflowed: bool,
}

impl Atlas {
    pub fn new() -> Self {
        Self {
            typesetter: Typesetter::new(),
            cutouts: Cutouts::default(),
            fresh: Vec::new(),
            tiles: HashMap::new(),
            space: etagere::AtlasAllocator::new(etagere::size2(SIDE as i32, SIDE as i32)),
            overflowed: false,
        }
    }

    /// `None` for a blank, or when there is no space left.
    pub(super) fn tile(&mut self, shape: AtlasKey) -> Option<Tile> {
        if let Some(tile) = self.tiles.get(&shape) {
            return *tile;
        }
        let tile = self.add(shape);
        self.tiles.insert(shape, tile);
        tile
    }

    /// Starts afresh if some shape found no space, and says so: that frame must be drawn again.
    pub fn clear_if_full(&mut self) -> bool {
        if self.overflowed {
            self.tiles.clear();
            self.fresh.clear();
            self.space.clear();
        }
        std::mem::take(&mut self.overflowed)
    }

    fn add(&mut self, shape: AtlasKey) -> Option<Tile> {
        let field = match shape {
            AtlasKey::Glyph(key) => Field::of(&*self.typesetter.outline(key)?, vec2(1.0, -1.0)),
            AtlasKey::Icon(icon) => Field::of(icon.outline(), Vec2::ONE),
        }?;
        let [width, height] = field.size;
        let place = self.space.allocate(etagere::size2(width as i32, height as i32));
        self.overflowed |= place.is_none();
        let in_atlas = Vec2::from(place?.rectangle.min.to_f32().to_array());
        let tile = Tile { in_atlas, corner: field.corner, size: vec2(width as f32, height as f32) };
        self.fresh.push((in_atlas, field));
        Some(tile)
    }
}

#[cfg(test)]
mod tests {
    use super::super::typeset::Face;
    use super::*;

    #[test]
    fn a_full_atlas_starts_afresh() {
        let mut atlas = Atlas::new();
        let letter = atlas.typesetter.lines("W", Face::Display, None)[0].glyphs[0].0;
        let sized = |step: u16| {
            let font_size_bits = (300.0 + f32::from(step)).to_bits();
            AtlasKey::Glyph(CacheKey { font_size_bits, ..letter })
        };
        assert!(atlas.tile(sized(0)).is_some() && !atlas.clear_if_full());
        let refused = (1..200).find(|step| atlas.tile(sized(*step)).is_none()).unwrap();
        assert!(atlas.clear_if_full());
        assert!(atlas.tile(sized(refused)).is_some() && !atlas.clear_if_full());
    }
}
