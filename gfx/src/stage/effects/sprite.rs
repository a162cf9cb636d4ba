//! Billboards: effects, beams of light and markings placed in the scene, all from one atlas.

use glam::{Vec2, Vec3};

use super::atlas::Cell;
use super::atlas::flipbooks::{FRAMES, Flipbook};
use super::atlas::stills::StillCell;

impl Flipbook {
    /// The frame for `progress` from 0 to 1, or none once it is over.
    pub fn play(
        self,
        progress: f32,
        middle: Vec3,
        half: f32,
        paint: SpritePaint,
    ) -> Option<Sprite> {
        let cell = Cell::Frame(self, (progress * FRAMES as f32) as usize);
        (0.0..1.0).contains(&progress).then(|| Sprite::new(cell, middle, half, paint))
    }
}

/// How a cell's distances become colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpritePaint {
    pub colour: Vec3,
    /// The colour deep inside the shape.
    pub core: Vec3,
    /// How much the shape hides what is behind it. At 0 it only adds light.
    pub cover: f32,
    /// How bright the halo round it is, or if negative how dark.
    pub halo: f32,
    /// The width of its ink line, as a share of the sheet's reach.
    pub ink: f32,
    /// How far inside the edge the core begins, on the same scale.
    pub border: f32,
}

impl SpritePaint {
    /// A halo of darkness.
    pub const SHADE: Self = Self {
        colour: Vec3::ZERO,
        core: Vec3::ZERO,
        cover: 0.0,
        halo: -1.6,
        ink: 0.0,
        border: 0.0,
    };

    pub fn flat(colour: Vec3) -> Self {
        Self { colour, core: colour, cover: 1.0, halo: 0.0, ink: 0.0, border: 0.2 }
    }

    pub fn light(colour: Vec3) -> Self {
        Self { cover: 0.0, halo: 1.0, ..Self::flat(colour) }
    }

    pub fn inked(self, ink: f32, border: f32) -> Self {
        Self { ink, border, ..self }
    }

    /// White-hot inside, with a halo.
    pub fn blazing(colour: Vec3) -> Self {
        let core = colour * 0.5 + 0.9;
        Self { core, halo: 0.2, ink: 0.0, border: 0.2, ..Self::flat(colour * 1.4) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub cell: Cell,
    pub middle: Vec3,
    /// From the middle to the cell's right and top edges.
    pub right: Vec3,
    pub up: Vec3,
    /// The top's width as a share of the bottom's.
    pub taper: f32,
    pub paint: SpritePaint,
    /// At the bottom, and at the top.
    pub opacity: [f32; 2],
}

impl Sprite {
    /// Upright, and facing the stalls.
    pub fn new(cell: impl Into<Cell>, middle: Vec3, half: f32, paint: SpritePaint) -> Self {
        let (right, up) = (Vec3::X * half, Vec3::Y * half);
        Self { cell: cell.into(), middle, right, up, taper: 1.0, paint, opacity: [1.0; 2] }
    }

    /// From a bottom to a top, and turned about that line to face the eye.
    pub fn between(
        cell: StillCell,
        [bottom, top]: [Vec3; 2],
        half_width: f32,
        eye: Vec3,
        paint: SpritePaint,
    ) -> Self {
        let (middle, up) = (bottom.midpoint(top), (top - bottom) / 2.0);
        let right = up.cross(eye - middle).normalize_or_zero() * half_width;
        Self { right, up, ..Self::new(cell, middle, 0.0, paint) }
    }

    pub fn stretched(self, across: f32, along: f32) -> Self {
        Self { right: self.right * across, up: self.up * along, ..self }
    }

    /// Counter-clockwise in its own plane. Stretch it afterwards.
    pub fn turned(self, angle: f32) -> Self {
        let Vec2 { x, y } = Vec2::from_angle(angle);
        Self { right: self.right * x + self.up * y, up: self.up * x - self.right * y, ..self }
    }

    pub fn lying_flat(self) -> Self {
        Self { up: Vec3::NEG_Z * self.up.length(), ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity.map(|it| it * opacity.clamp(0.0, 1.0)), ..self }
    }
}
