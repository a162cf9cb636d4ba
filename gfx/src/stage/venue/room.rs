//! An indoor house: rings of spectators on a flat floor, inside walls that move out to hold them.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use crate::crowd::{SeatRow, Seating, around};
use crate::mesh::props::{Finish, PropMesh};

/// Rows nearer than this would stand between the sweeping camera and the deck, which is drawn over
/// them, so they leave that side empty.
const CRANE_REACH: f32 = 13.5;

/// Lengths are in metres, in the room as it is with its usual crowd.
pub struct RoomPlan {
    pub usual_crowd: u32,
    pub radius: f32,
    /// The deck is at zero.
    pub floor: f32,
    pub aisles: u32,
    /// How many of the wedges between them are empty, on the camera's side.
    pub gap: u32,
    pub rows: u32,
    pub front: f32,
    pub row_depth: f32,
    pub seat_width: f32,
    /// How many of the front rows sit down.
    pub seated_rows: u32,
    /// Any seats in the walls, for a room so many times its usual size.
    pub galleries: fn(f32) -> Vec<SeatRow>,
}

pub struct Room {
    pub seating: Seating,
    pub radius: f32,
    /// How many times its usual size it is. It never shrinks.
    pub scale: f32,
}

impl RoomPlan {
    pub fn row_radius(&self, row: u32) -> f32 {
        self.front + row as f32 * self.row_depth
    }

    /// A full row. `margin` is the angle left free at each end of a wedge.
    pub fn row(&self, radius: f32, height: f32, margin: f32, gap: u32) -> SeatRow {
        let angle = (TAU / self.aisles as f32 - 2.0 * margin) * (self.aisles - gap) as f32;
        SeatRow { radius, height, margin, gap, people: (angle * radius / self.seat_width) as u32 }
    }

    /// A floor that reaches the walls at any size.
    pub fn lay_floor(&self, model: &mut PropMesh, room: &Room, finish: Finish) {
        let rings = [room.radius * 1.3, self.front, 0.0].map(|radius| [radius, self.floor]);
        model.lathe(&rings, self.aisles, finish);
    }
}

impl Room {
    pub fn holding(plan: &RoomPlan, spectators: u32) -> Self {
        let mut room = (plan.rows..)
            .map(|rows| Self::with_rows(plan, rows))
            .find(|room| room.seating.spectators() >= spectators)
            .expect("some number of rows holds any crowd");
        room.seating.thin_to(spectators);
        room
    }

    fn with_rows(plan: &RoomPlan, rows: u32) -> Self {
        // The walls keep their share of the radius behind the last row.
        let scale = plan.row_radius(rows) / plan.row_radius(plan.rows);
        let on_floor = (0..rows).map(|row| {
            let (radius, sunk) = (plan.row_radius(row), f32::from(row < plan.seated_rows) * 0.3);
            plan.row(radius, plan.floor - sunk, 0.0, u32::from(radius < CRANE_REACH) * plan.gap)
        });
        let rows = on_floor.chain((plan.galleries)(scale)).collect();
        Self { seating: Seating { rows, aisles: plan.aisles }, radius: plan.radius * scale, scale }
    }

    /// Takes what is modelled for the usual room to this one.
    pub fn enlarged(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::splat(self.scale))
    }
}

/// A place on a ring round the stage, with +Z toward its middle.
pub fn facing_in(angle: f32, radius: f32, height: f32) -> Affine3A {
    Affine3A::from_translation(around(angle, radius, height)) * Affine3A::from_rotation_y(-angle)
}
