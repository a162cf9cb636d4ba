//! Draws the fighters, skinned on the GPU: shadow map, cel-shaded body and inverted-hull outline.

use std::collections::BTreeMap;
use std::sync::Arc;

use downbeat_view::{Fighter, Side};
use glam::Mat4;
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

use crate::fighters::winding::Winding;
use crate::fighters::{Costume, JOINTS_MAX, Rig, SURFACES_WGSL, SkinVertex};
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
    /// By id and costume. A player's own model has no costume, and is drawn for all of them.
    fighters: BTreeMap<(&'static str, Option<Costume>), FighterBuffers>,
    pipelines: [RenderPipeline; 3],
}

impl FighterRenderer {
    pub fn new(builder: &PipelineBuilder) -> Self {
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
        let pipelines = pipelines.map(|options| builder.pipeline(&shader, options));
        Self { fighters: BTreeMap::new(), pipelines }
    }

    fn buffers(&self, fighter: Fighter, costume: Costume) -> Option<&FighterBuffers> {
        [None, Some(costume)].into_iter().find_map(|it| self.fighters.get(&(fighter.id(), it)))
    }

    /// Sculpts whoever appears for the first time, so that a larger roster does not slow start-up.
    pub fn prepare(&mut self, device: &wgpu::Device, show: &Show, rich: bool) {
        let cast = show.cast.iter().flatten().map(|it| (it.fighter, it.costume));
        let mut newcomers: Vec<_> = cast.filter(|it| self.buffers(it.0, it.1).is_none()).collect();
        newcomers.dedup();
        std::thread::scope(|scope| {
            let sculpt = |&(fighter, costume): &_| scope.spawn(move || Rig::of(fighter, costume));
            let sculptors: Vec<_> = newcomers.iter().map(sculpt).collect();
            for (&(fighter, costume), sculptor) in newcomers.iter().zip(sculptors) {
                let rig = sculptor.join().expect("our own models are sound").into();
                let buffers = FighterBuffers::new(device, rig, rich);
                self.fighters.insert((fighter.id(), Some(costume)), buffers);
            }
        });
    }

    pub fn pose(&self, show: &Show) -> Option<[Posed; 2]> {
        let cast = show.cast?;
        let [left, right] = Side::BOTH.map(|side| {
            let rig = &self.buffers(cast[side].fighter, cast[side].costume)?.rig;
            Some(Posed::new(rig, cast[side], show.stand(side), show.facing(side)))
        });
        Some([left?, right?])
    }

    pub fn recast(&mut self, device: &wgpu::Device, fighter: Fighter, rig: Arc<Rig>, rich: bool) {
        self.fighters.insert((fighter.id(), None), FighterBuffers::new(device, rig, rich));
    }

    pub fn draw(&self, pass: &mut RenderPass, which: FighterPass, posed: Option<&[Posed; 2]>) {
        pass.set_pipeline(&self.pipelines[which as usize]);
        for (side, posed) in (0..).zip(posed.into_iter().flatten()) {
            let Some(buffers) = self.buffers(posed.fighter, posed.costume) else { continue };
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
