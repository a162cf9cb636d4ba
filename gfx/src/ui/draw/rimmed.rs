//! Shapes in three bands, which are ink, a rim and a fill, each drawn as one quad.

use glam::{Vec2, vec2};

use super::atlas::AtlasKey;
use super::canvas::{CORNERS, Canvas};
use super::colour::Colour;
use super::icon::Icon;
use super::pass::Brush;
use super::slab::Slab;

impl Canvas<'_> {
    /// An upright box whose corners are rounded by `radius`, at most into a capsule or a disc.
    /// `paint` is the fill, then the rim.
    pub fn pill(&mut self, area: Slab, radius: f32, paint: [Colour; 2], rim: f32) {
        let (centre, unit) = (self.to_pixels.transform_point2(area.centre()), self.unit_pixels());
        let half = vec2(area.width, area.height) * unit / 2.0;
        let radius = (radius * unit).min(half.min_element());
        let corners = CORNERS.map(|corner| {
            let local = (corner * 2.0 - 1.0) * (half + 0.5);
            let place = [local.x, local.y, half.x - radius, half.y - radius];
            self.vertex(centre + local, place, paint, [rim * unit, radius])
        });
        self.push(Brush::Pill, corners);
    }

    /// Centred on the origin.
    pub fn rimmed_icon(&mut self, icon: Icon, size: f32, [fill, edge]: [Colour; 2], rim: f32) {
        let first = self.quads.corners.len();
        self.shape(AtlasKey::Icon(icon), Vec2::splat(-size / 2.0), size / Icon::SIDE, 0.0, |_| {
            fill
        });
        let banded =
            self.vertex(Vec2::ZERO, [0.0; 4], [fill, edge], [rim * self.unit_pixels(), 0.0]);
        self.quads.brushes[first..].fill(Brush::RimmedField);
        for corner in self.quads.corners[first..].as_flattened_mut() {
            (corner.edge, corner.trim) = (banded.edge, banded.trim);
        }
    }
}
