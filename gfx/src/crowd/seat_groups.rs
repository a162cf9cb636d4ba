//! Instancing: an instance is a group of neighbouring seats, and the shader does all the rest.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::{BufferUsages, Device};

use super::seating::{Seating, Sight, around};
use crate::gpu::{self, Lens};

/// Instances of a single card would leave most of each batch of vertices idle.
pub const GROUP_SEATS: u32 = 8;
/// More than any row has in one wedge, so that no two spectators share a number.
const WEDGE_SEATS_MAX: u32 = 256;
/// How far a glow stick can get from the middle of a seat, and how high in a jump.
const STRETCH: f32 = 1.4;
const TALLEST: f32 = 3.5;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SeatGroup {
    radius: f32,
    height: f32,
    first_angle: f32,
    step_angle: f32,
    /// The first spectator's number, which seeds all that is random about them.
    first: u32,
    people: u32,
}

impl SeatGroup {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Uint32x2],
    };

    fn middle(&self) -> Vec3 {
        let angle = self.first_angle + (self.people - 1) as f32 / 2.0 * self.step_angle;
        around(angle, self.radius, self.height + 1.0)
    }

    /// Whether anyone on it can reach into the picture.
    fn shows_in(&self, lens: &Lens, sides: [Vec3; 4]) -> bool {
        let ends =
            [0, self.people - 1].map(|seat| self.first_angle + seat as f32 * self.step_angle);
        let corners = ends.map(|angle| {
            let feet = around(angle, self.radius, self.height) - lens.eye;
            [feet + Vec3::Y, feet + Vec3::Y * (TALLEST - STRETCH)]
        });
        let reaches = |inward: Vec3, from: f32| {
            corners.as_flattened().iter().any(|corner| inward.dot(*corner) + STRETCH > from)
        };
        reaches(lens.forward, lens.near) && sides.into_iter().all(|side| reaches(side, 0.0))
    }
}

/// One row's groups in one wedge.
fn in_row(seating: &Seating, index: usize, wedge: u32) -> impl Iterator<Item = SeatGroup> {
    let row = seating.rows[index];
    let (seats, angle, step_angle) = seating.seats(&row, wedge);
    let first = (index as u32 * seating.aisles + wedge) * WEDGE_SEATS_MAX;
    (0..seats).step_by(GROUP_SEATS as usize).map(move |seat| SeatGroup {
        radius: row.radius,
        height: row.height,
        first_angle: angle + seat as f32 * step_angle,
        step_angle,
        first: first + seat,
        people: (seats - seat).min(GROUP_SEATS),
    })
}

/// The groups in view within the first reach of the eye, and the others within the second. Rows
/// and wedges out of reach are passed over whole, so the size of the crowd hardly matters.
pub fn near(seating: &Seating, lens: &Lens, [full, reduced]: [f32; 2]) -> [Vec<SeatGroup>; 2] {
    // The shader drops the impostors within reach. It rounds differently, so the two overlap.
    let reach = reduced + 0.01;
    let (eye, sides, mut near) = (lens.eye, lens.sides(), [Vec::new(), Vec::new()]);
    let eye_radius = eye.x.hypot(eye.z);
    for (index, row) in seating.rows.iter().enumerate() {
        if (row.radius - eye_radius).hypot(row.height + 1.0 - eye.y) > reach {
            continue;
        }
        let half = seating.wedge_angle() / 2.0;
        let wedges = (0..seating.aisles).filter(|wedge| {
            let middle = around((2 * wedge + 1) as f32 * half, row.radius, row.height + 1.0);
            middle.distance(eye) < reach + half * row.radius
        });
        for group in wedges.flat_map(|wedge| in_row(seating, index, wedge)) {
            let away = group.middle().distance(eye);
            if away < reach && group.shows_in(lens, sides) {
                near[usize::from(away > full)].push(group);
            }
        }
    }
    near
}

pub struct SeatGroups {
    /// Wedge by wedge, and from the front row back, so that those who are hidden are not shaded.
    pub buffer: wgpu::Buffer,
    pub spectators: u32,
    /// Each wedge's first seat group, then the number of seat groups.
    wedge_starts: Vec<u32>,
}

impl SeatGroups {
    pub fn new(device: &Device, seating: &Seating) -> Self {
        let (mut seat_groups, mut wedge_starts) = (Vec::new(), vec![0]);
        for wedge in 0..seating.aisles {
            seat_groups.extend((0..seating.rows.len()).flat_map(|row| in_row(seating, row, wedge)));
            wedge_starts.push(seat_groups.len() as u32);
        }
        let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
        let buffer = gpu::filled(device, usage, &seat_groups);
        Self { buffer, spectators: seating.spectators(), wedge_starts }
    }

    pub fn all(&self) -> Range<u32> {
        0..self.wedge_starts[self.wedge_starts.len() - 1]
    }

    /// The seat groups of the wedges in view, in at most two runs.
    pub fn within(&self, sight: &Sight) -> impl Iterator<Item = Range<u32>> {
        let count = self.wedge_starts.len() as u32 - 1;
        let (from, to) = (sight.wedges.start, sight.wedges.end);
        [[from, to.min(count)], [0, to.saturating_sub(count)]]
            .map(|[from, to]| self.wedge_starts[from as usize]..self.wedge_starts[to as usize])
            .into_iter()
            .filter(|run| !run.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::direction::{self, Show};
    use crate::stage::venue::{SPECTATORS_MAX, Venue};

    #[test]
    fn every_group_in_reach_and_in_view_has_one_mesh() {
        let view = downbeat_samples::named("duel-break");
        for spectators in [200, 5_000, SPECTATORS_MAX] {
            let venue = Venue::holding(spectators);
            let lens = direction::lens(&view, &Show::of(&view), None, venue.radius, 16.0 / 9.0);
            let near = near(&venue.seating, &lens, [14.0, 30.0]);
            assert!(near.iter().all(|seat_groups| (1..400).contains(&seat_groups.len())));
            let cells = (0..venue.seating.rows.len())
                .flat_map(|row| (0..venue.plan.aisles).map(move |it| (row, it)));
            for group in cells.flat_map(|(row, wedge)| in_row(&venue.seating, row, wedge)) {
                assert!(group.first % WEDGE_SEATS_MAX + GROUP_SEATS < WEDGE_SEATS_MAX);
                let clip = lens.view_projection * group.middle().extend(1.0);
                let away = group.middle().distance(lens.eye);
                if away < 30.0 && clip.x.abs().max(clip.y.abs()) < clip.w {
                    let copies = near
                        .each_ref()
                        .map(|it| it.iter().filter(|it| it.first == group.first).count());
                    assert_eq!(copies, if away > 14.0 { [0, 1] } else { [1, 0] });
                }
            }
        }
    }
}
