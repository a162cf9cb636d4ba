//! Drawing images from the player's files.

use downbeat_view::Picture;
use glam::{Vec2, vec2};

use super::canvas::{CORNERS, Canvas};
use super::colour::Colour;
use super::pass::Brush;
use super::slab::Slab;

impl Canvas<'_> {
    /// Fills `area` with the middle of a picture, which keeps its shape and stands upright however
    /// the slab leans. `tint` multiplies it, so white leaves it as it is.
    #[allow(dead_code)]
    pub fn picture(&mut self, picture: &Picture, area: Slab, tint: Colour) {
        let size = Vec2::from(picture.size().map(|side| side as f32));
        let room = vec2(area.width + area.lean.abs() * area.height, area.height);
        let drawn = size * (room / size).max_element();
        let (first, from_pixels) = (self.quads.corners.len(), self.to_pixels.inverse());
        self.quad(area.sides(), [tint; 2], None, [0.0; 2]);
        let (brush, pixels) = (Brush::Picture(self.index_of(picture)), self.pixels);
        for (corners, own) in
            self.quads.corners[first..].iter_mut().zip(&mut self.quads.brushes[first..])
        {
            *own = brush;
            for corner in corners {
                let pixel = (Vec2::from(corner.clip) * vec2(0.5, -0.5) + 0.5) * pixels;
                let at = from_pixels.transform_point2(pixel);
                corner.trim = ((at - area.centre()) / drawn + 0.5).into();
            }
        }
    }

    /// Stretches what lies between two `spots` of a picture, each from 0 to 1, over an upright `area`.
    pub fn picture_part(&mut self, picture: &Picture, area: Slab, spots: [Vec2; 2], tint: Colour) {
        let brush = Brush::Picture(self.index_of(picture));
        self.hard_quad(brush, area, spots, [tint; 2]);
    }

    /// The same, but it replaces what is there, which costs a software renderer far less.
    pub fn backdrop(&mut self, picture: &Picture, area: Slab, spots: [Vec2; 2], tint: Colour) {
        let brush = Brush::Backdrop(self.index_of(picture));
        self.hard_quad(brush, area, spots, [tint; 2]);
    }

    /// An upright `area`, from one colour at its top to another.
    pub fn wash(&mut self, area: Slab, colours: [Colour; 2]) {
        self.hard_quad(Brush::Wash, area, [Vec2::ZERO; 2], colours);
    }

    /// Its edges are not smoothed, so that no seam shows between two.
    fn hard_quad(&mut self, brush: Brush, area: Slab, [from, to]: [Vec2; 2], colours: [Colour; 2]) {
        let corners = CORNERS.map(|corner| {
            let at = self.to_pixels.transform_point2(area.upright().at(corner.x, corner.y));
            let (paint, spot) = ([colours[corner.y as usize]; 2], from + (to - from) * corner);
            self.vertex(at, [0.0, 0.0, 1.0, 1.0], paint, spot.into())
        });
        self.push(brush, corners);
    }

    pub(super) fn index_of(&mut self, picture: &Picture) -> usize {
        let pictures = &mut self.quads.pictures;
        pictures.iter().position(|it| it == picture).unwrap_or_else(|| {
            pictures.push(picture.clone());
            pictures.len() - 1
        })
    }
}
