//! Pixel art, kept crisp at any size.

use downbeat_content::story::art::Image;
use glam::{Affine2, Vec2, vec2};

use super::canvas::Canvas;
use super::colour::{Colour, INK, rgb};
use super::slab::slab;

/// How an image is printed.
#[derive(Clone, Copy)]
pub struct Print {
    /// The side of one of its pixels, in units.
    cell: f32,
    is_mirrored: bool,
    tint: (Colour, f32),
}

pub const fn cells(cell: f32) -> Print {
    Print { cell, is_mirrored: false, tint: (INK, 0.0) }
}

impl Print {
    pub const fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    pub const fn tinted(self, colour: Colour, amount: f32) -> Self {
        Self { tint: (colour, amount), ..self }
    }
}

impl Canvas<'_> {
    /// Stands an image upright on `foot`. Its pixels cover whole pixels of the target, so that no
    /// seam shows between them.
    pub fn sprite(&mut self, image: &Image, foot: Vec2, print: Print) {
        let exact = print.cell * self.unit_pixels();
        // Even pixels look best, while they keep the image near its size.
        let cell = if (exact.round() / exact - 1.0).abs() < 0.08 { exact.round() } else { exact };
        let size = vec2(image.width as f32, image.height as f32);
        let corner = (self.to_pixels.transform_point2(foot) - size * vec2(0.5, 1.0) * cell).round();
        let outer = std::mem::replace(&mut self.to_pixels, Affine2::IDENTITY);
        for (y, row) in image.pixels.chunks(image.width).enumerate() {
            let mut x = 0.0;
            for run in row.chunk_by(PartialEq::eq) {
                let length = run.len() as f32;
                let start = vec2(if print.is_mirrored { size.x - x - length } else { x }, y as f32);
                x += length;
                let Some(colour) = run[0] else { continue };
                let [from, to] =
                    [start, start + vec2(length, 1.0)].map(|at| corner + (at * cell).round());
                let area = slab(from.x, from.y, to.x - from.x, to.y - from.y).upright();
                self.fill(area, rgb(colour).mix(print.tint.0, print.tint.1));
            }
        }
        self.to_pixels = outer;
    }
}
