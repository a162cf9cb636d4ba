//! Rings of seats cut into wedges, and frustum culling of them by whole arcs.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec3, vec3};

use crate::gpu::Lens;

#[derive(Clone, Copy, Debug)]
pub struct SeatRow {
    pub radius: f32,
    pub height: f32,
    /// The angle left free at each end of a wedge.
    pub margin: f32,
    pub people: u32,
    /// How many wedges on the camera's side are left empty.
    pub gap: u32,
}

#[derive(Clone, Debug)]
pub struct Seating {
    /// From the front of the pit to the back of the last tier.
    pub rows: Vec<SeatRow>,
    /// The rows are cut into this many wedges.
    pub aisles: u32,
}

/// The part of the crowd that a lens takes in.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub spectators: u32,
    /// The wedges to draw. It may run past the last one and on from the first.
    pub wedges: Range<u32>,
}

/// Angle zero is straight behind the stage, and angles grow toward the right.
pub fn around(angle: f32, radius: f32, height: f32) -> Vec3 {
    vec3(angle.sin() * radius, height, -angle.cos() * radius)
}

impl Seating {
    /// The height on a spectator that must be in the picture for them to count as visible.
    pub const CHEST: f32 = 1.3;

    pub fn spectators(&self) -> u32 {
        self.rows.iter().map(|row| row.people).sum()
    }

    /// Empties seats evenly from every row, until so many are left.
    pub fn thin_to(&mut self, spectators: u32) {
        let (mut waiting, mut seats) = (u64::from(spectators), u64::from(self.spectators()));
        for row in &mut self.rows {
            let people = (waiting * u64::from(row.people)).div_ceil(seats);
            (waiting, seats) = (waiting - people, seats - u64::from(row.people));
            row.people = people as u32;
        }
    }

    pub fn wedge_angle(&self) -> f32 {
        TAU / self.aisles as f32
    }

    /// How many of a row sit in the wedges before this one.
    fn before_wedge(&self, row: &SeatRow, wedge: u32) -> u32 {
        let skipped = wedge.saturating_sub((self.aisles - row.gap) / 2).min(row.gap);
        row.people * (wedge - skipped) / (self.aisles - row.gap)
    }

    /// A row's people in one wedge: how many, the first one's angle, and the angle between them.
    pub fn seats(&self, row: &SeatRow, wedge: u32) -> (u32, f32, f32) {
        let people = self.before_wedge(row, wedge + 1) - self.before_wedge(row, wedge);
        let step = (self.wedge_angle() - 2.0 * row.margin) / people.max(1) as f32;
        (people, wedge as f32 * self.wedge_angle() + row.margin + step / 2.0, step)
    }

    fn wedge_at(&self, angle: f32) -> u32 {
        ((angle / self.wedge_angle()) as u32).min(self.aisles - 1)
    }

    fn before_angle(&self, row: &SeatRow, angle: f32) -> u32 {
        let wedge = self.wedge_at(angle);
        let (people, first, step) = self.seats(row, wedge);
        self.before_wedge(row, wedge) + (((angle - first) / step).ceil() as u32).min(people)
    }

    /// Exact, and its cost grows with the rows, not with the people.
    pub fn sight(&self, lens: &Lens) -> Sight {
        let sides = lens.sides();
        let mut spectators = 0;
        let mut wanted = vec![false; self.aisles as usize];
        for row in self.rows.iter().filter(|row| row.people > 0) {
            for [from, to] in arcs_within(row, lens.eye, sides, 0.0) {
                spectators += self.before_angle(row, to) - self.before_angle(row, from);
            }
            // Someone just outside may still reach an arm into the picture.
            for [from, to] in arcs_within(row, lens.eye, sides, 1.5) {
                wanted[self.wedge_at(from) as usize..=self.wedge_at(to) as usize].fill(true);
            }
        }
        Sight { spectators, wedges: shortest_span(&wanted) }
    }
}

/// The arcs of a row that lie inside all four planes, each moved out by `slack` metres.
fn arcs_within(row: &SeatRow, eye: Vec3, sides: [Vec3; 4], slack: f32) -> Vec<[f32; 2]> {
    let middle = Vec3::Y * (row.height + Seating::CHEST) - eye;
    let mut cuts = vec![0.0, TAU];
    for side in sides {
        let cosine = -(side.dot(middle) + slack) / (row.radius * side.x.hypot(side.z));
        if cosine.abs() < 1.0 {
            let (facing, half) = (side.x.atan2(-side.z), cosine.acos());
            cuts.extend([facing - half, facing + half].map(|cut| cut.rem_euclid(TAU)));
        }
    }
    cuts.sort_by(f32::total_cmp);
    let is_inside = |[from, to]: &[f32; 2]| {
        let point = middle + around((from + to) / 2.0, row.radius, 0.0);
        sides.iter().all(|side| side.dot(point) + slack >= 0.0)
    };
    cuts.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_inside).collect()
}

/// The shortest run round a circle that covers all that are wanted.
fn shortest_span(wanted: &[bool]) -> Range<u32> {
    let count = wanted.len();
    let spans = (0..count).filter(|&first| wanted[first]).map(|first| {
        let last = (first..first + count).rfind(|it| wanted[it % count]).unwrap_or(first);
        first as u32..last as u32 + 1
    });
    spans.min_by_key(ExactSizeIterator::len).unwrap_or(0..0)
}
