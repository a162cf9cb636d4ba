//! The shapes of light that every stage's show is made of.

use glam::{Affine3A, Vec3};

use crate::gpu::Lens;
use crate::stage::effects::atlas::stills::StillCell;
use crate::stage::effects::sprite::{Sprite, SpritePaint};

#[derive(Default)]
pub struct Lights {
    /// In the house's layer, which is small and so cheap to cover with haze.
    pub house: Vec<Sprite>,
    /// In the stage's, where they are sharp and the set hides them.
    pub set: Vec<Sprite>,
}

/// Something on the right, and its mirror image on the left. Each comes with its side: 1 or -1.
pub fn both_sides(point: Vec3) -> [(f32, Vec3); 2] {
    [-1.0, 1.0].map(|side| (side, point.with_x(point.x * side)))
}

/// A halo that faces the eye.
pub fn glow(middle: Vec3, half: f32, lens: &Lens, colour: Vec3) -> Sprite {
    let sprite = Sprite::new(StillCell::Glow, middle, half, SpritePaint::light(colour));
    Sprite { right: lens.right * half, up: lens.up * half, ..sprite }
}

/// From its wide end to its lamp.
pub fn beam(ends: [Vec3; 2], half_width: f32, lens: &Lens, colour: Vec3) -> Sprite {
    let beam =
        Sprite::between(StillCell::Beam, ends, half_width, lens.eye, SpritePaint::light(colour));
    Sprite { taper: 0.12, ..beam }
}

pub fn fitted(place: Affine3A, sprite: Sprite) -> Sprite {
    Sprite {
        middle: place.transform_point3(sprite.middle),
        right: place.transform_vector3(sprite.right),
        up: place.transform_vector3(sprite.up),
        ..sprite
    }
}
