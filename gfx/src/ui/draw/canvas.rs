//! An immediate-mode draw list: a frame's flat shapes, in units that fit any window.

use downbeat_view::{Target, Targets};
use glam::{Affine2, Vec2, vec2};

use super::atlas::{self, Atlas, AtlasKey};
use super::colour::{Colour, INK};
use super::distance::SPREAD;
use super::icon::Icon;
use super::pass::{Brush, Quads, Vertex};

/// A canvas is at least this many units wide and high. One side is longer at other aspects.
const SMALLEST: Vec2 = vec2(960.0, 540.0);
pub(super) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

pub struct Canvas<'a> {
    pub size: Vec2,
    /// What the mouse can reach in all that has been drawn, in pixels.
    pub targets: Targets,
    pub hovered: Option<Target>,
    pub anchor: Option<usize>,
    pub(super) atlas: &'a mut Atlas,
    pub(super) quads: &'a mut Quads,
    pub(super) pixels: Vec2,
    pub(super) to_pixels: Affine2,
    alpha: f32,
}

/// Moves, turns, scales and fades all that is drawn under it.
#[derive(Clone, Copy)]
pub struct Transform {
    origin: Vec2,
    degrees: f32,
    scale: f32,
    alpha: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(0.0, 0.0)
    }
}

impl Transform {
    pub fn at(x: f32, y: f32) -> Self {
        Self { origin: vec2(x, y), degrees: 0.0, scale: 1.0, alpha: 1.0 }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// Turning and scaling about `centre`, and not about the origin.
    pub fn about(self, centre: Vec2) -> Self {
        self.moved(centre - Vec2::from_angle(self.degrees.to_radians()).rotate(centre) * self.scale)
    }

    /// Clockwise.
    pub fn turned(self, degrees: f32) -> Self {
        Self { degrees, ..self }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub fn faded(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(atlas: &'a mut Atlas, quads: &'a mut Quads, pixels: [u32; 2]) -> Self {
        let pixels = Vec2::from(pixels.map(|side| side as f32));
        let scale = (pixels / SMALLEST).min_element();
        quads.corners.clear();
        quads.brushes.clear();
        quads.pictures.clear();
        quads.ground = None;
        let to_pixels = Affine2::from_scale(Vec2::splat(scale));
        let (size, targets) = (pixels / scale, Targets::default());
        Self {
            size,
            targets,
            hovered: None,
            anchor: None,
            atlas,
            quads,
            pixels,
            to_pixels,
            alpha: 1.0,
        }
    }

    /// Starts the frame from `colour` and what `still` paints on it, which is kept between frames
    /// while it stays the same. It must hold no text or icon, since the atlas may move those.
    pub fn background(&mut self, colour: Colour, still: impl FnOnce(&mut Self)) {
        still(self);
        self.quads.ground = Some((colour, self.quads.corners.len()));
    }

    /// Where a pixel of the target is.
    pub fn point(&self, pixel: [f32; 2]) -> Vec2 {
        self.to_pixels.inverse().transform_point2(pixel.into())
    }

    pub fn posed(&mut self, pose: Transform, draw: impl FnOnce(&mut Self)) {
        if pose.alpha <= 0.0 || pose.scale <= 0.0 {
            return;
        }
        let outer = (self.to_pixels, self.alpha);
        let (scale, angle) = (Vec2::splat(pose.scale), pose.degrees.to_radians());
        self.to_pixels *= Affine2::from_scale_angle_translation(scale, angle, pose.origin);
        self.alpha *= pose.alpha.min(1.0);
        draw(self);
        (self.to_pixels, self.alpha) = outer;
    }

    /// A row stays lit while the mouse is on its arrows or its slider.
    pub fn is_hovered(&self, target: Target) -> bool {
        match self.hovered {
            Some(Target::Step(row, _) | Target::Slider(row)) if target == Target::Row(row) => true,
            hovered => hovered == Some(target),
        }
    }

    pub fn icon(&mut self, icon: Icon, centre: Vec2, size: f32, colour: Colour) {
        let origin = centre - size / 2.0;
        self.shape(AtlasKey::Icon(icon), origin, size / Icon::SIDE, 0.0, |_| colour);
    }

    /// An icon with an ink edge, to stand directly on the stage.
    pub fn inked_icon(&mut self, icon: Icon, centre: Vec2, size: f32, colour: Colour) {
        let (origin, edge) = (centre - size / 2.0, (size * 0.1).min(4.0));
        self.shape(AtlasKey::Icon(icon), origin + edge * 0.3, size / Icon::SIDE, edge, |_| INK);
        self.icon(icon, centre, size, colour);
    }

    /// A triangle or chevron turned clockwise from pointing right.
    pub fn pointer(&mut self, icon: Icon, centre: Vec2, size: f32, degrees: f32, colour: Colour) {
        let pose = Transform::at(centre.x, centre.y).turned(degrees);
        self.posed(pose, |canvas| canvas.inked_icon(icon, Vec2::ZERO, size, colour));
    }

    /// Draws a shape of the atlas at `scale` units a texel, made fatter by `grow` units. `colour`
    /// is given a height in texels from the shape's origin.
    pub(super) fn shape(
        &mut self,
        shape: AtlasKey,
        origin: Vec2,
        scale: f32,
        grow: f32,
        colour: impl Fn(f32) -> Colour,
    ) {
        let Some(tile) = self.atlas.tile(shape) else { return };
        let texel_pixels = scale * self.unit_pixels();
        let pixel = 1.0 / texel_pixels;
        let grow = (grow / scale).min(SPREAD - 0.5 - pixel / 2.0);
        // Most of a field's margin would be drawn as nothing, at full cost.
        let trim = (SPREAD - grow - pixel).max(0.5);
        let corners = CORNERS.map(|corner| {
            let texel = trim + corner * (tile.size - 2.0 * trim);
            let at = tile.corner + texel;
            let uv = (tile.in_atlas + texel) / atlas::SIDE as f32;
            let gain = 2.0 * SPREAD * texel_pixels;
            let place = [uv.x, uv.y, gain, grow * texel_pixels - gain / 2.0];
            let pixel = self.to_pixels.transform_point2(origin + at * scale);
            self.vertex(pixel, place, [colour(at.y); 2], [0.0; 2])
        });
        self.push(Brush::Field, corners);
    }

    pub(super) fn unit_pixels(&self) -> f32 {
        self.to_pixels.x_axis.length()
    }

    pub(super) fn push(&mut self, brush: Brush, corners: [Vertex; 4]) {
        self.quads.brushes.push(brush);
        self.quads.corners.push(corners);
    }

    pub(super) fn vertex(
        &self,
        at: Vec2,
        place: [f32; 4],
        paint: [Colour; 2],
        trim: [f32; 2],
    ) -> Vertex {
        let clip = ((at / self.pixels * 2.0 - 1.0) * vec2(1.0, -1.0)).into();
        let [fill, edge] = paint.map(|colour| colour.faded(self.alpha).0);
        Vertex { clip, place, fill, edge, trim }
    }
}
