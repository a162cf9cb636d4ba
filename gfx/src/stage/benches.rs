//! The seats, in benches. An instance is a bench, and the shader does all the rest.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::{BufferUsages, Device};

use super::camera::Lens;
use super::gpu;
use super::venue::{Sight, Venue, around};

/// Instances of a single card would leave most of each batch of vertices idle.
pub const BENCH_SEATS: u32 = 8;
/// More than any row has in one wedge, so that no two spectators share a number.
const WEDGE_SEATS_MAX: u32 = 256;
/// With a jump and a glow stick.
const STRETCH: f32 = 2.2;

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
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Uint32x2],
    };

    fn middle(&self) -> Vec3 {
        let angle = self.first_angle + (self.people - 1) as f32 / 2.0 * self.step_angle;
        around(angle, self.radius, self.height + 1.0)
    }

    /// From its middle to the furthest that anyone on it can reach.
    fn bound(&self) -> f32 {
        self.people as f32 / 2.0 * self.step_angle * self.radius + STRETCH
    }
}

/// One row's benches in one wedge.
fn in_row(venue: &Venue, index: usize, wedge: u32) -> impl Iterator<Item = Bench> {
    let row = venue.rows[index];
    let (seats, angle, step_angle) = venue.seats(&row, wedge);
    let first = (index as u32 * venue.plan.aisles + wedge) * WEDGE_SEATS_MAX;
    (0..seats).step_by(BENCH_SEATS as usize).map(move |seat| Bench {
        radius: row.radius,
        height: row.height,
        first_angle: angle + seat as f32 * step_angle,
        step_angle,
        first: first + seat,
        people: (seats - seat).min(BENCH_SEATS),
    })
}

/// The benches in view within the first reach of the eye, and the others within the second. Rows
/// and wedges out of reach are passed over whole, so the size of the crowd hardly matters.
pub fn near(venue: &Venue, lens: &Lens, [full, reduced]: [f32; 2]) -> [Vec<Bench>; 2] {
    // The shader drops the impostors within reach. It rounds differently, so the two overlap.
    let reach = reduced + 0.01;
    let (eye, sides, mut near) = (lens.eye, lens.sides(), [Vec::new(), Vec::new()]);
    let eye_radius = eye.x.hypot(eye.z);
    for (index, row) in venue.rows.iter().enumerate() {
        if (row.radius - eye_radius).hypot(row.height + 1.0 - eye.y) > reach {
            continue;
        }
        let half = venue.wedge_angle() / 2.0;
        let wedges = (0..venue.plan.aisles).filter(|wedge| {
            let middle = around((2 * wedge + 1) as f32 * half, row.radius, row.height + 1.0);
            middle.distance(eye) < reach + half * row.radius
        });
        for bench in wedges.flat_map(|wedge| in_row(venue, index, wedge)) {
            let away = bench.middle() - eye;
            if away.length() < reach && sides.iter().all(|it| it.dot(away) > -bench.bound()) {
                near[usize::from(away.length() > full)].push(bench);
            }
        }
    }
    near
}

pub struct Benches {
    /// Wedge by wedge, and from the front row back, so that those who are hidden are not shaded.
    pub buffer: wgpu::Buffer,
    /// Each wedge's first bench, then the number of benches.
    wedge_starts: Vec<u32>,
}

impl Benches {
    pub fn new(device: &Device, venue: &Venue) -> Self {
        let (mut benches, mut wedge_starts) = (Vec::new(), vec![0]);
        for wedge in 0..venue.plan.aisles {
            benches.extend((0..venue.rows.len()).flat_map(|row| in_row(venue, row, wedge)));
            wedge_starts.push(benches.len() as u32);
        }
        Self { buffer: gpu::filled(device, BufferUsages::VERTEX, &benches), wedge_starts }
    }

    pub fn all(&self) -> Range<u32> {
        0..self.wedge_starts[self.wedge_starts.len() - 1]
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
