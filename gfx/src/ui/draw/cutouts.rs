//! Drawing puppets, places and soft light.

use downbeat_content::art::{Posture, Puppet, Scenery};
use glam::{Affine2, Vec2, vec2};

use super::canvas::{CORNERS, Canvas};
use super::colour::{Colour, INK, WHITE};
use super::pass::Brush;
use crate::cutout::{Patch, Vista};

/// Where a puppet stands, and how it is lit.
#[derive(Clone, Copy)]
pub struct Stand {
    pub feet: Vec2,
    /// In the canvas's units to one of its own.
    pub scale: f32,
    pub facing: f32,
    /// Laid over it, by its own opacity.
    pub wash: Colour,
    /// For the clips of its guests.
    pub seconds: f32,
}

pub fn stand(feet: Vec2, scale: f32) -> Stand {
    Stand { feet, scale, facing: 1.0, wash: INK.faded(0.0), seconds: 0.0 }
}

impl Canvas<'_> {
    fn upright(&self, origin: Vec2, scale: f32, facing: f32) -> Affine2 {
        self.to_pixels
            * Affine2::from_scale_angle_translation(vec2(facing, -1.0) * scale, 0.0, origin)
    }

    pub fn puppet(&mut self, posture: &Posture, at: Stand) {
        let (place, mut patches) = (self.upright(at.feet, at.scale, at.facing), Vec::new());
        self.atlas.cutouts.puppet(posture, place, at.seconds, &mut patches);
        self.patches(patches, at.wash);
    }

    /// So that no frame of a play waits for it to be painted.
    pub fn prepare_puppet(&mut self, puppet: &'static Puppet, scale: f32) {
        let place = self.upright(Vec2::ZERO, scale, 1.0);
        self.atlas.cutouts.prepare(puppet, place);
    }

    /// Its layers, right across the canvas, standing on `horizon`. `vista` says only when.
    pub fn place(
        &mut self,
        scenery: &'static Scenery,
        horizon: f32,
        scale: f32,
        vista: Vista,
        wash: Colour,
    ) {
        let (place, mut patches) = (self.upright(vec2(0.0, horizon), scale, 1.0), Vec::new());
        let vista = Vista { place, width: self.size.x / scale, ..vista };
        self.atlas.cutouts.place(scenery, &vista, &mut patches);
        self.patches(patches, wash);
    }

    fn patches(&mut self, patches: Vec<Patch>, wash: Colour) {
        for Patch { picture, corners, spots: [from, to], alpha } in patches {
            let [low, high] =
                [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
            if high.min_element() < 0.0 || low.cmpgt(self.pixels).any() {
                continue;
            }
            let corners = std::array::from_fn(|index| {
                let spot = from + (to - from) * CORNERS[index];
                let mut corner =
                    self.vertex(corners[index], [0.0; 4], [WHITE.faded(alpha); 2], spot.into());
                corner.edge = wash.0;
                corner
            });
            let brush = Brush::Cutout(self.index_of(&picture));
            self.push(brush, corners);
        }
    }

    /// An oval of light that thins out to its edge.
    pub fn glow(&mut self, centre: Vec2, radii: Vec2, colour: Colour) {
        self.soft(centre, radii, colour, 0.35);
    }

    /// The same, but it hides what is behind it, as shade and fog do.
    pub fn smudge(&mut self, centre: Vec2, radii: Vec2, colour: Colour) {
        self.soft(centre, radii, colour, 1.0);
    }

    fn soft(&mut self, centre: Vec2, radii: Vec2, colour: Colour, hides: f32) {
        let corners = CORNERS.map(|corner| {
            let out = corner * 2.0 - 1.0;
            let at = self.to_pixels.transform_point2(centre + out * radii);
            self.vertex(at, [out.x, out.y, 0.0, 0.0], [colour; 2], [hides, 0.0])
        });
        self.push(Brush::Soft, corners);
    }
}
