//! Any polygon, by trapezoidal decomposition: level strips, with smooth left and right edges.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::colour::Colour;
use super::pass::Brush;

impl Canvas<'_> {
    /// Fills by the even-odd rule. Edges must not cross. `colour` is given a point.
    pub fn polygon(&mut self, corners: &[Vec2], colour: impl Fn(Vec2) -> Colour) {
        let corners: Vec<_> =
            corners.iter().map(|it| self.to_pixels.transform_point2(*it)).collect();
        let mut levels: Vec<_> = corners.iter().map(|corner| corner.y).collect();
        levels.sort_by(f32::total_cmp);
        levels.dedup_by(|a, b| *a - *b < 0.01);
        let from_pixels = self.to_pixels.inverse();
        for pair in levels.windows(2) {
            let (ends, middle) = ([pair[0], pair[1]], pair[0].midpoint(pair[1]));
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let mut crossing: Vec<_> = sides
                .filter(|(a, b)| (a.y < middle) != (b.y < middle))
                .map(|(a, b)| ends.map(|y| vec2(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), y)))
                .collect();
            crossing.sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
            for &sides in crossing.as_chunks().0 {
                self.trapezoid(sides, |pixel| colour(from_pixels.transform_point2(pixel)));
            }
        }
    }

    /// Between a left and a right edge, each from top to bottom, in pixels.
    fn trapezoid(&mut self, [left, right]: [[Vec2; 2]; 2], colour: impl Fn(Vec2) -> Colour) {
        let inward =
            [-(left[1] - left[0]).perp(), (right[1] - right[0]).perp()].map(Vec2::normalize);
        // Half a pixel beyond each edge leaves room to smooth it.
        let [before, after] = inward.map(|normal| vec2((0.5 / normal.x).clamp(-12.0, 12.0), 0.0));
        let corners = [left[0] - before, right[0] - after, left[1] - before, right[1] - after];
        let corners = corners.map(|at| {
            let depths = [0.0, 0.0, inward[0].dot(at - left[0]), inward[1].dot(at - right[0])];
            self.vertex(at, depths, [colour(at); 2], [0.0; 2])
        });
        self.push(Brush::Slab, corners);
    }
}
