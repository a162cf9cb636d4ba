//! Impostors: the spectators' meshes drawn once, in every clip and from every side, into a sheet.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec2};
use wgpu::{BindGroup, BindGroupLayout, Queue, RenderPipeline, ShaderModule};
use wgpu::{TextureFormat, TextureView};

use super::seat_groups::GROUP_SEATS;
use super::{Baked, Build, CrowdClip, CrowdVertex, Uploaded};
use crate::gpu::{self, PipelineBuilder, PipelineOptions};

const SIDES: u32 = 8;
const FRAMES: u32 = 6;
const CELL: [u32; 2] = [32, 44];
/// How far above the level they are seen from, in radians.
const PITCH: f32 = 0.2;
/// Most of a crowd's cost is cards covering one another, so they are cut close, and at this height.
const KNEES: f32 = 0.62;
const CLIPS: u32 = CrowdClip::ALL.len() as u32;
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// What the shaders know of the sheet and the seat groups.
pub fn constants() -> String {
    format!(
        "const SIDES = {SIDES}u; const FRAMES = {FRAMES}u; const GROUP_SEATS = {GROUP_SEATS}u;
        const PITCH = {PITCH:?}; const KNEES = {KNEES:?};"
    )
}

/// A seat group has room for one of each.
pub fn builds(baked: &Baked) -> &[Build] {
    &baked.builds[..baked.builds.len().min(GROUP_SEATS as usize)]
}

/// The same as `ImpostorBounds` in `spectator.wgsl`, where each field is described.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ImpostorBounds {
    builds: u32,
    tinted: f32,
    padding: [u32; 2],
    boxes: [[[[f32; 4]; SIDES as usize]; CLIPS as usize]; GROUP_SEATS as usize],
}

impl ImpostorBounds {
    pub fn of(baked: &Baked) -> Self {
        let is_own = |vertex: &CrowdVertex| vertex.part == super::TintedPart::Own as u32;
        let tinted = f32::from(!baked.vertices.iter().all(is_own));
        let mut bounds = Self { builds: builds(baked).len() as u32, tinted, ..Self::zeroed() };
        for (build, boxes) in builds(baked).iter().zip(&mut bounds.boxes) {
            let mut columns =
                baked.indices[build.full.start as usize..build.full.end as usize].to_vec();
            columns.sort_unstable();
            columns.dedup();
            for (clip, boxes) in (0..).zip(boxes) {
                let rows = (0..FRAMES).map(|it| {
                    clip * baked.frames + (it * baked.frames + FRAMES / 2) / FRAMES % baked.frames
                });
                let point = |row: u32, column: usize| {
                    let offset = &baked.offsets[row as usize * baked.vertices.len() + column];
                    Vec3::from(baked.vertices[column].position) + Vec3::from_slice(offset)
                };
                let points: Vec<_> = rows
                    .flat_map(|row| columns.iter().map(move |&it| point(row, it as usize)))
                    .collect();
                *boxes =
                    std::array::from_fn(|side| outline(&points, side as f32 / SIDES as f32 * TAU));
            }
        }
        bounds
    }
}

/// The box round points seen from an angle, with room for no cell to bleed into the next.
fn outline(points: &[Vec3], angle: f32) -> [f32; 4] {
    let ((sin, cos), (dip, level)) = (angle.sin_cos(), PITCH.sin_cos());
    let (mut low, mut high) = (vec2(0.0, KNEES), vec2(0.0, KNEES));
    for point in points {
        let (across, near) = (point.x * cos - point.z * sin, point.x * sin + point.z * cos);
        let seen = vec2(across, (point.y * level - near * dip).max(KNEES));
        (low, high) = (low.min(seen), high.max(seen));
    }
    let margin = (high - low) / Vec2::from(CELL.map(|it| it as f32)) * 0.6 + 0.02;
    let (low, high) = (low - margin, high + margin);
    [low.x, low.y, high.x, high.y]
}

/// What draws a sheet. `layout` is the crowd's.
pub fn sheet_pipeline(
    builder: &PipelineBuilder,
    shader: &ShaderModule,
    layout: &BindGroupLayout,
) -> RenderPipeline {
    let options = PipelineOptions {
        buffers: &[Some(CrowdVertex::LAYOUT)],
        layouts: &[layout],
        format: FORMAT,
        samples: 1,
        ..builder.options("place_on_sheet", "paint_mesh")
    };
    builder.pipeline(shader, options)
}

/// `groups` are the frame's and the crowd's.
pub fn sheet(
    builder: &PipelineBuilder,
    queue: &Queue,
    pipeline: &RenderPipeline,
    groups: [&BindGroup; 2],
    baked: &Baked,
    uploaded: &Uploaded,
) -> TextureView {
    let size = [CELL[0] * SIDES * FRAMES, CELL[1] * CLIPS * builds(baked).len() as u32];
    let [sheet, depth] =
        [FORMAT, gpu::DEPTH].map(|it| gpu::attachment(builder.device, size, it, 1));
    let mut encoder = builder.device.create_command_encoder(&Default::default());
    let colour = gpu::colour(&sheet, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
    let mut pass =
        gpu::pass(&mut encoder, "impostors", Some(colour), Some((&depth, wgpu::StoreOp::Discard)));
    pass.set_pipeline(pipeline);
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
    pass.set_vertex_buffer(0, uploaded.vertices.slice(..));
    pass.set_index_buffer(uploaded.indices.slice(..), wgpu::IndexFormat::Uint32);
    let cells = CLIPS * SIDES * FRAMES;
    for (index, build) in (0..).zip(builds(baked)) {
        pass.draw_indexed(build.full.clone(), 0, index * cells..(index + 1) * cells);
    }
    drop(pass);
    queue.submit([encoder.finish()]);
    sheet
}
