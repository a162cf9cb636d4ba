//! What is on either side of the lanes. Nothing is drawn behind them, which would only be covered.

use downbeat_view::Picture;

use super::floor::FLOOR;
use crate::ui::prelude::*;

/// The glow of our own backdrop, at its top and at its foot.
const GLOW: [Colour; 2] = [rgb([0x2c, 0x20, 0x6c]), rgb([0x86, 0x22, 0x74])];
/// Stripes across it, each with its place from the left, its width and its colour.
const STREAKS: [(f32, f32, Colour); 4] =
    [(0.07, 30.0, CYAN), (0.112, 6.0, CYAN), (0.882, 6.0, MAGENTA), (0.9, 30.0, MAGENTA)];

pub fn draw(canvas: &mut Canvas, lanes: Slab, background: Option<&Picture>, dim: f32) {
    if dim >= 1.0 {
        return;
    }
    let size = canvas.size;
    for (from, to) in [(0.0, lanes.x), (lanes.right(), size.x)] {
        let wing = slab(from, 0.0, to - from, size.y).upright();
        match background {
            Some(picture) => {
                let drawn = Vec2::from(picture.size().map(|side| side as f32));
                let drawn = drawn * (size / drawn).max_element();
                let spots = [vec2(from, 0.0), vec2(to, size.y)];
                let spots = spots.map(|at| (at - size / 2.0) / drawn + 0.5);
                canvas.backdrop(picture, wing, spots, WHITE.mix(FLOOR, dim));
            }
            None => canvas.clipped(wing, |canvas| {
                canvas.wash(wing, GLOW.map(|colour| colour.mix(FLOOR, dim)));
                for (across, width, colour) in STREAKS {
                    let streak = slab(size.x * across, 0.0, width, size.y);
                    canvas.fill(streak, colour.faded(0.3 * (1.0 - dim)));
                }
            }),
        }
    }
}
