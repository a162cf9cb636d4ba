//! Flat drawings placed in the scene: effects, beams of light and markings, all from one sheet.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::canvas::{Canvas, Sheet};
use super::drawings::Still;
use super::flipbooks::{FRAMES, Flipbook};
use super::workshop::{Recipe, Workshop};
use crate::gpu;

/// The same as in `sprites.wgsl`.
const CELL: usize = 192;
const COLUMNS: usize = FRAMES;
const REACH: f32 = 0.125;
const ANIMATED_CELLS: usize = Flipbook::ALL.len() * FRAMES;

/// Also gives each cell's extent.
pub fn sheet() -> (Sheet, Vec<[f32; 4]>) {
    let mut extents = Vec::new();
    let cells = ANIMATED_CELLS + Still::ALL.len();
    let mut sheet = Sheet::new([CELL; 2], [COLUMNS, cells.div_ceil(COLUMNS)], 1);
    for cell in 0..cells {
        let mut canvas = Canvas::new([CELL; 2], REACH);
        match cell.checked_sub(ANIMATED_CELLS) {
            Some(still) => Still::ALL[still].draw(&mut canvas),
            None => Flipbook::ALL[cell / FRAMES].draw(&mut canvas, cell % FRAMES),
        }
        canvas.print(&mut sheet, cell, 0);
        extents.push(canvas.extent());
    }
    (sheet, extents)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Still(Still),
    Frame(Flipbook, usize),
}

impl From<Still> for Cell {
    fn from(still: Still) -> Self {
        Self::Still(still)
    }
}

impl Flipbook {
    /// The frame for `progress` from 0 to 1, or none once it is over.
    pub fn play(self, progress: f32, middle: Vec3, half: f32, paint: Paint) -> Option<Sprite> {
        let cell = Cell::Frame(self, (progress * FRAMES as f32) as usize);
        (0.0..1.0).contains(&progress).then(|| Sprite::new(cell, middle, half, paint))
    }
}

/// How a cell's distances become colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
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

impl Paint {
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
    pub paint: Paint,
    /// At the bottom, and at the top.
    pub opacity: [f32; 2],
}

impl Sprite {
    /// Upright, and facing the stalls.
    pub fn new(cell: impl Into<Cell>, middle: Vec3, half: f32, paint: Paint) -> Self {
        let (right, up) = (Vec3::X * half, Vec3::Y * half);
        Self { cell: cell.into(), middle, right, up, taper: 1.0, paint, opacity: [1.0; 2] }
    }

    /// From a bottom to a top, and turned about that line to face the eye.
    pub fn between(
        cell: Still,
        [bottom, top]: [Vec3; 2],
        half_width: f32,
        eye: Vec3,
        paint: Paint,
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

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance([[f32; 4]; 7]);

impl Instance {
    fn new(sprite: &Sprite, extents: &[[f32; 4]]) -> Self {
        let cell = match sprite.cell {
            Cell::Still(still) => ANIMATED_CELLS + still as usize,
            Cell::Frame(book, frame) => book as usize * FRAMES + frame,
        };
        let Paint { colour, core, cover, halo, ink, border } = sprite.paint;
        Self([
            sprite.middle.extend(sprite.taper).into(),
            sprite.right.extend(sprite.opacity[0]).into(),
            sprite.up.extend(sprite.opacity[1]).into(),
            colour.extend(cover).into(),
            core.extend(halo).into(),
            [(cell % COLUMNS) as f32, (cell / COLUMNS) as f32, ink, border],
            extents[cell],
        ])
    }
}

pub struct Sprites {
    pipeline: wgpu::RenderPipeline,
    instances: wgpu::Buffer,
    extents: Vec<[f32; 4]>,
}

impl Sprites {
    pub fn new(shop: &Workshop, extents: Vec<[f32; 4]>) -> Self {
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4,
                3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            ],
        };
        let recipe = Recipe {
            buffers: &[Some(layout)],
            cull: None,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            depth: Some(false),
            ..shop.recipe("place_sprite", "paint_sprite")
        };
        Self {
            extents,
            pipeline: shop.pipeline(&shop.shader("sprites", include_str!("sprites.wgsl")), recipe),
            instances: gpu::writable(
                shop.device,
                wgpu::BufferUsages::VERTEX,
                size_of::<Instance>(),
            ),
        }
    }

    /// Returns what to draw for each list. A list is painted in its own order.
    pub fn load<const N: usize>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        lists: [&[Sprite]; N],
    ) -> [Range<u32>; N] {
        let mut instances = Vec::new();
        let ranges = lists.map(|list| {
            let first = instances.len() as u32;
            let seen = list.iter().filter(|it| it.opacity != [0.0; 2]);
            instances.extend(seen.map(|sprite| Instance::new(sprite, &self.extents)));
            first..instances.len() as u32
        });
        gpu::refill(device, queue, &mut self.instances, &instances);
        ranges
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, list: Range<u32>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..6, list);
    }
}
