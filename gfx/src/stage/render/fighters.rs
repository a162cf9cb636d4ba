//! Draws the fighters, skinned on the GPU: shadow map, cel-shaded body and inverted-hull outline.

use std::collections::HashMap;
use std::sync::Arc;

use downbeat_view::facing;
use downbeat_view::{Fighter, Side};
use glam::Mat4;
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

use crate::fighters::winding::Winding;
use crate::fighters::{JOINTS_MAX, Rig, SURFACES_WGSL, SkinVertex};
use crate::gpu::{self, PipelineBuilder, PipelineOptions};
use crate::stage::direction::{Posed, Show};

/// Both fighters' skinning matrices, the left one's first.
pub const JOINTS_BYTES: usize = 2 * JOINTS_MAX * size_of::<Mat4>();

#[derive(Clone, Copy)]
pub enum FighterPass {
    Shadow,
    Body,
    Ink,
}

struct FighterBuffers {
    rig: Arc<Rig>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    winding: Winding,
}

impl FighterBuffers {
    fn new(device: &wgpu::Device, rig: Arc<Rig>, rich: bool) -> Self {
        let mesh = if rich { &rig.full } else { &rig.reduced };
        let (winding, indices) = Winding::of(mesh);
        Self {
            vertices: gpu::filled(device, BufferUsages::VERTEX, &mesh.vertices),
            indices: gpu::filled(device, BufferUsages::INDEX, &indices),
            winding,
            rig,
        }
    }
}

pub struct FighterRenderer {
    /// By id.
    fighters: HashMap<&'static str, FighterBuffers>,
    pipelines: [RenderPipeline; 3],
}

impl FighterRenderer {
    pub fn new(builder: &PipelineBuilder, rigs: [(Fighter, Rig); 2]) -> Self {
        let upload =
            |rig: Rig| FighterBuffers::new(builder.device, rig.into(), builder.budget.rich);
        let fighters = rigs.map(|(fighter, rig)| (fighter.id(), upload(rig))).into();
        let shader =
            builder.shader("cast", &[SURFACES_WGSL, include_str!("fighters.wgsl")].concat());
        let buffers = [Some(SkinVertex::LAYOUT)];
        let options = |vertex, fragment| PipelineOptions {
            buffers: &buffers,
            ..builder.options(vertex, fragment)
        };
        let cull = Some(wgpu::Face::Front);
        let pipelines = [
            PipelineOptions { fragment: None, samples: 1, cull, ..options("place_shadow", "") },
            options("place_body", "light_body"),
            PipelineOptions { cull, ..options("place_ink", "paint_ink") },
        ];
        Self { fighters, pipelines: pipelines.map(|options| builder.pipeline(&shader, options)) }
    }

    /// Sculpts whoever appears for the first time, so that a larger roster does not slow start-up.
    pub fn prepare(&mut self, device: &wgpu::Device, show: &Show, rich: bool) {
        for fighter in show.cast.iter().flatten().map(|performer| performer.fighter) {
            let sculpt = || FighterBuffers::new(device, Rig::of(fighter).into(), rich);
            self.fighters.entry(fighter.id()).or_insert_with(sculpt);
        }
    }

    pub fn pose(&self, show: &Show) -> Option<[Posed; 2]> {
        let cast = show.cast?;
        Some(Side::BOTH.map(|side| {
            let rig = &self.fighters[cast[side].fighter.id()].rig;
            Posed::new(rig, cast[side], show.stand(side), facing(side))
        }))
    }

    pub fn recast(&mut self, device: &wgpu::Device, fighter: Fighter, rig: Arc<Rig>, rich: bool) {
        self.fighters.insert(fighter.id(), FighterBuffers::new(device, rig, rich));
    }

    pub fn draw(&self, pass: &mut RenderPass, which: FighterPass, posed: Option<&[Posed; 2]>) {
        pass.set_pipeline(&self.pipelines[which as usize]);
        for (side, posed) in (0..).zip(posed.into_iter().flatten()) {
            let buffers = &self.fighters[posed.fighter.id()];
            pass.set_vertex_buffer(0, buffers.vertices.slice(..));
            pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
            for indices in buffers.winding.outward(&posed.joints) {
                pass.draw_indexed(indices, 0, side..side + 1);
            }
        }
    }
}

pub fn write_joints(queue: &wgpu::Queue, buffer: &wgpu::Buffer, posed: Option<&[Posed; 2]>) {
    for (side, posed) in (0..).zip(posed.into_iter().flatten()) {
        let columns: Vec<_> = posed.joints.iter().map(Mat4::to_cols_array).collect();
        queue.write_buffer(buffer, side * JOINTS_BYTES as u64 / 2, bytemuck::cast_slice(&columns));
    }
}
