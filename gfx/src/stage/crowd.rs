//! Draws the crowd. An instance is a bench of spectators, and the shader does all the rest.

use wgpu::BufferUsages;

use super::benches::{BENCH_SEATS, Bench, Benches};
use super::gpu::{self, Recipe, Workshop};
use super::venue::Sight;

pub struct Crowd {
    pipeline: wgpu::RenderPipeline,
    corners: wgpu::Buffer,
}

impl Crowd {
    pub fn new(shop: &Workshop) -> Self {
        let cards =
            (0..BENCH_SEATS as u16).flat_map(|seat| [0, 1, 2, 2, 1, 3].map(|it| seat * 4 + it));
        let recipe = Recipe {
            buffers: &[Some(Bench::LAYOUT)],
            cull: None,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..shop.recipe("place_spectator", "paint_spectator")
        };
        Self {
            pipeline: shop.pipeline(&shop.shader("crowd", include_str!("crowd.wgsl")), recipe),
            corners: gpu::filled(shop.device, BufferUsages::INDEX, &cards.collect::<Vec<_>>()),
        }
    }

    /// Returns the number of draws, which is at most two.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, benches: &Benches, sight: &Sight) -> u32 {
        let mut draws = 0;
        for run in benches.within(sight) {
            pass.set_pipeline(&self.pipeline);
            pass.set_index_buffer(self.corners.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(0, benches.buffer.slice(..));
            pass.draw_indexed(0..BENCH_SEATS * 6, 0, run);
            draws += 1;
        }
        draws
    }
}
