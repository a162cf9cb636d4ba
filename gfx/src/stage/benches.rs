//! The seats, in benches. An instance is a bench, and the shader does all the rest.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::{BufferUsages, Device};

use super::gpu;
use super::venue::{Sight, Venue};

/// Instances of a single card would leave most of each batch of vertices idle.
pub const BENCH_SEATS: u32 = 8;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Bench {
    radius: f32,
    height: f32,
    first_angle: f32,
    step_angle: f32,
    /// The first spectator's number, which seeds all that is random about them.
    first: u32,
    people: u32,
}

impl Bench {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x2],
    };
}

pub struct Benches {
    /// Wedge by wedge, and from the front row back, so that those who are hidden are not shaded.
    pub buffer: wgpu::Buffer,
    /// Each wedge's first bench, then the number of benches.
    wedge_starts: Vec<u32>,
}

impl Benches {
    pub fn new(device: &Device, venue: &Venue) -> Self {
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
        Self { buffer: gpu::filled(device, BufferUsages::VERTEX, &benches), wedge_starts }
    }

    /// The benches of the wedges in view, in at most two runs.
    pub fn within(&self, sight: &Sight) -> impl Iterator<Item = Range<u32>> {
        let count = self.wedge_starts.len() as u32 - 1;
        let (from, to) = (sight.wedges.start, sight.wedges.end);
        [[from, to.min(count)], [0, to.saturating_sub(count)]]
            .map(|[from, to]| self.wedge_starts[from as usize]..self.wedge_starts[to as usize])
            .into_iter()
            .filter(|run| !run.is_empty())
    }
}
