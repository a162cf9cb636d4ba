//! Drawing images from the player's files.

use downbeat_view::Picture;
use glam::{Vec2, vec2};

use super::canvas::Canvas;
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
        let (brush, pixels) = (self.brush_of(picture), self.pixels);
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

    fn brush_of(&mut self, picture: &Picture) -> Brush {
        let pictures = &mut self.quads.pictures;
        Brush::Picture(pictures.iter().position(|it| it == picture).unwrap_or_else(|| {
            pictures.push(picture.clone());
            pictures.len() - 1
        }))
    }
}
