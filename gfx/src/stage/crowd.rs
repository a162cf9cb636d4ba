//! Draws the crowd. An instance is a bench of spectators, and the shader does all the rest.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::gpu::{self, Recipe, Workshop};
use super::venue::{Sight, Venue};

/// Instances of a single card would leave most of each batch of vertices idle.
const BENCH_SEATS: u32 = 8;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Bench {
    radius: f32,
    height: f32,
    first_angle: f32,
    step_angle: f32,
    /// The first spectator's number, which seeds all that is random about them.
    first: u32,
    people: u32,
}

pub struct Crowd {
    pipeline: wgpu::RenderPipeline,
    corners: wgpu::Buffer,
    /// Wedge by wedge, and from the front row back, so that those who are hidden are not shaded.
    benches: wgpu::Buffer,
    /// Each wedge's first bench, then the number of benches.
    wedge_starts: Vec<u32>,
}

impl Crowd {
    pub fn new(shop: &Workshop, venue: &Venue) -> Self {
        let (mut benches, mut wedge_starts, mut first) = (Vec::new(), vec![0], 0);
        for wedge in 0..venue.plan.aisles {
            for row in &venue.rows {
                let (seats, angle, step_angle) = venue.seats(row, wedge);
                for seat in (0..seats).step_by(BENCH_SEATS as usize) {
                    let people = (seats - seat).min(BENCH_SEATS);
                    let first_angle = angle + seat as f32 * step_angle;
                    let (radius, height) = (row.radius, row.height);
                    benches.push(Bench { radius, height, first_angle, step_angle, first, people });
                    first += people;
                }
            }
            wedge_starts.push(benches.len() as u32);
        }
        let cards =
            (0..BENCH_SEATS as u16).flat_map(|seat| [0, 1, 2, 2, 1, 3].map(|it| seat * 4 + it));
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Bench>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x2],
        };
        let recipe = Recipe {
            buffers: &[Some(layout)],
            cull: None,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..shop.recipe("place_spectator", "paint_spectator")
        };
        Self {
            pipeline: shop.pipeline(&shop.shader("crowd", include_str!("crowd.wgsl")), recipe),
            corners: gpu::filled(shop.device, BufferUsages::INDEX, &cards.collect::<Vec<_>>()),
            benches: gpu::filled(shop.device, BufferUsages::VERTEX, &benches),
            wedge_starts,
        }
    }

    /// Returns the number of draws, which is at most two.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, sight: &Sight) -> u32 {
        let count = self.wedge_starts.len() as u32 - 1;
        let (from, to) = (sight.wedges.start, sight.wedges.end);
        let runs = [[from, to.min(count)], [0, to.saturating_sub(count)]]
            .map(|run| run.map(|wedge| self.wedge_starts[wedge as usize]));
        let mut draws = 0;
        for [from, to] in runs.into_iter().filter(|[from, to]| from < to) {
            pass.set_pipeline(&self.pipeline);
            pass.set_index_buffer(self.corners.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(0, self.benches.slice(..));
            pass.draw_indexed(0..BENCH_SEATS * 6, 0, from..to);
            draws += 1;
        }
        draws
    }
}
