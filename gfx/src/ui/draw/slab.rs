//! Slanted panels, bars and lines.

use downbeat_view::{Area, Target};
use glam::{Vec2, vec2};

use super::canvas::{CORNERS, Canvas};
use super::colour::{Colour, INK};
use super::pass::Brush;

/// The slant of the display type, which every panel shares.
pub const LEAN: f32 = 0.2126;
/// The distance between halftone dots.
const DOT_PITCH: f32 = 7.0;

/// A parallelogram. `x` and `width` hold at half its height.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub lean: f32,
    pub edge: Option<(Colour, f32)>,
    pub shadow: Option<(Colour, f32)>,
}

pub const fn slab(x: f32, y: f32, width: f32, height: f32) -> Slab {
    Slab { x, y, width, height, lean: LEAN, edge: None, shadow: None }
}

impl Slab {
    /// How far the top moves right for each unit of height.
    pub const fn leaning(self, lean: f32) -> Self {
        Self { lean, ..self }
    }

    pub const fn upright(self) -> Self {
        self.leaning(0.0)
    }

    /// Leaning no further than this over its whole height, so that what is on it can stand upright.
    pub fn sheared(self, distance: f32) -> Self {
        self.leaning(self.lean.signum() * (distance / self.height).min(self.lean.abs()))
    }

    /// Larger by this much on each side.
    pub fn grown(self, across: f32, down: f32) -> Self {
        let (width, height) = (self.width + 2.0 * across, self.height + 2.0 * down);
        Self { x: self.x - across, y: self.y - down, width, height, ..self }
    }

    /// So high, about the same middle.
    pub fn thinned(self, height: f32) -> Self {
        self.grown(0.0, (height - self.height) / 2.0)
    }

    pub const fn edged(self, colour: Colour, width: f32) -> Self {
        Self { edge: Some((colour, width)), ..self }
    }

    pub const fn inked(self) -> Self {
        self.edged(INK, 2.5)
    }

    /// With a hard shadow, down and to the right. Only for opaque slabs.
    pub const fn casting(self, colour: Colour, offset: f32) -> Self {
        Self { shadow: Some((colour, offset)), ..self }
    }

    /// As seen in a mirror that stands at `axis`.
    pub fn mirrored(self, axis: f32) -> Self {
        Self { x: 2.0 * axis - self.right(), lean: -self.lean, ..self }
    }

    /// The stretch between two fractions of the width.
    pub fn part(self, from: f32, to: f32) -> Self {
        Self { x: self.x + self.width * from, width: self.width * (to - from), ..self }
    }

    /// The same between two fractions of the height.
    pub fn layer(self, from: f32, to: f32) -> Self {
        let x = self.at(0.0, from.midpoint(to)).x;
        Self { x, y: self.y + self.height * from, height: self.height * (to - from), ..self }
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point at these fractions of the width and height.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        let x = self.x + self.width * across + (0.5 - down) * self.height * self.lean;
        vec2(x, self.y + self.height * down)
    }

    pub(super) fn sides(self) -> [Vec2; 3] {
        [self.at(0.0, 0.0), vec2(self.width, 0.0), vec2(-self.lean, 1.0) * self.height]
    }
}

impl Canvas<'_> {
    /// Lets the mouse reach `area`. It stays upright there, however it is turned here.
    pub fn target(&mut self, target: Target, area: Slab) {
        let size = vec2(area.width, area.height) * self.unit_pixels();
        let corner = self.to_pixels.transform_point2(area.centre()) - size / 2.0;
        self.targets.add(target, Area { corner: corner.into(), size: size.into() });
    }

    /// Nothing that `draw` paints shows outside the upright `area`. Clips do not nest.
    pub fn clipped(&mut self, area: Slab, draw: impl FnOnce(&mut Self)) {
        let pixel = |at| self.to_pixels.transform_point2(at).round().clamp(Vec2::ZERO, self.pixels);
        let [from, to] = [0.0, 1.0].map(|end| pixel(area.upright().at(end, end)).as_uvec2());
        let (size, whole) = (to.saturating_sub(from), self.pixels.as_uvec2());
        self.push(Brush::Clip([from.x, from.y, size.x, size.y]), bytemuck::Zeroable::zeroed());
        draw(self);
        self.push(Brush::Clip([0, 0, whole.x, whole.y]), bytemuck::Zeroable::zeroed());
    }

    pub fn fill(&mut self, slab: Slab, colour: Colour) {
        self.gradient(slab, colour, colour);
    }

    pub fn gradient(&mut self, slab: Slab, left: Colour, right: Colour) {
        if let Some((colour, offset)) = slab.shadow {
            // Only the two strips that show, since a software renderer pays for every pixel.
            let [corner, across, down] = slab.sides();
            let (corner, depth) = (corner + offset, offset + 2.0);
            let wide = vec2(depth + offset * slab.lean, 0.0).min(across);
            let deep = down * (depth / slab.height).min(1.0);
            self.quad([corner + across - wide, wide, down], [colour; 2], None, [0.0; 2]);
            self.quad([corner + down - deep, across, deep], [colour; 2], None, [0.0; 2]);
        }
        self.quad(slab.sides(), [left, right], slab.edge, [0.0; 2]);
    }

    /// Printer's dots, whose size runs between two shares of the pitch from left to right.
    pub fn halftone(&mut self, slab: Slab, colour: Colour, left: f32, right: f32) {
        self.quad(slab.sides(), [colour; 2], None, [left, right].map(|size| size.max(0.01)));
    }

    /// Dots that die away from the right of a slab, or from the left of one that leans back.
    pub fn trail(&mut self, from: Slab, length: f32, colour: Colour) {
        let area = Slab { x: from.right() - 4.0, width: length, ..from };
        match from.lean < 0.0 {
            true => self.halftone(Slab { x: from.x + 4.0 - length, ..area }, colour, 0.0, 0.65),
            false => self.halftone(area, colour, 0.65, 0.0),
        }
    }

    /// A line from the top of `area` to its bottom, this fraction of the way across.
    pub fn rule(&mut self, area: Slab, across: f32, width: f32, colour: Colour) {
        self.line(area.at(across, 0.0), area.at(across, 1.0), width, colour);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let along = (to - from).normalize_or_zero() * width / 2.0;
        let corner = from - along / 2.0 - along.perp();
        self.quad([corner, to - from + along, along.perp() * 2.0], [colour; 2], None, [0.0; 2]);
    }

    pub(super) fn quad(
        &mut self,
        [origin, across, down]: [Vec2; 3],
        fills: [Colour; 2],
        edge: Option<(Colour, f32)>,
        dots: [f32; 2],
    ) {
        let origin = self.to_pixels.transform_point2(origin);
        let [across, down] = [across, down].map(|side| self.to_pixels.transform_vector2(side));
        let area = across.perp_dot(down);
        if area < 0.01 {
            return;
        }
        // The distances between opposite sides, in pixels.
        let span = vec2(area / down.length(), area / across.length());
        let pitch = DOT_PITCH * self.unit_pixels();
        let brush = if dots[0] > 0.0 { Brush::Halftone } else { Brush::Slab };
        let corners = CORNERS.map(|corner| {
            let end = corner.x as usize;
            // Half a pixel more all round leaves room for a smooth edge.
            let share = corner + (corner - 0.5) / span;
            let local = (share - 0.5) * span;
            let (edge, edge_width) = edge.unwrap_or((fills[end], 0.0));
            let trim = match brush {
                Brush::Halftone => [pitch, dots[end]],
                _ => [edge_width * self.unit_pixels(), 0.0],
            };
            let place = [local.x, local.y, span.x / 2.0, span.y / 2.0];
            let at = origin + across * share.x + down * share.y;
            self.vertex(at, place, [fills[end], edge], trim)
        });
        self.push(brush, corners);
    }
}
