//! The opera's stalls, its four tiers of boxes and its dome.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};

use super::chandelier;
use super::finishes::{FLAME, GILT, VELVET, WINE};
use crate::crowd::SeatRow;
use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::GROUND;
use crate::stage::venue::room::{Room, RoomPlan, facing_in};

pub const ROOM: RoomPlan = RoomPlan {
    usual_crowd: 760,
    radius: FRONT + DEPTH,
    floor: GROUND,
    aisles: 24,
    gap: 6,
    rows: 4,
    front: 8.0,
    row_depth: 1.05,
    seat_width: 0.66,
    seated_rows: 0,
    galleries: box_seats,
};

/// The radius of the boxes' fronts, and their size.
const FRONT: f32 = 12.8;
const DEPTH: f32 = 2.1;
const HALF_WIDTH: f32 = 1.69;
const STOREY: f32 = 2.6;
const PARAPET: f32 = 0.8;
const FLOORS: [f32; 4] = [-0.35, 2.25, 4.85, 7.45];
/// The lamp on the column at a box's right.
const SCONCE: Vec3 = vec3(HALF_WIDTH, 1.55, 0.3);
/// The right-hand one, over the stalls.
pub const GRAND_CHANDELIER: Vec3 = vec3(9.0, 5.4, -3.6);

fn box_seats(scale: f32) -> Vec<SeatRow> {
    let row = |floor: f32, back: f32| {
        // However large the parapet grows, they look over it.
        let height = (floor + PARAPET) * scale - PARAPET - 0.1 + 0.22 * back;
        ROOM.row(FRONT * scale + 0.35 + 0.8 * back, height, 0.035, ROOM.gap)
    };
    let rows = (2.0 * scale) as u32;
    FLOORS.iter().flat_map(|&floor| (0..rows).map(move |it| row(floor, it as f32))).collect()
}

/// The middle of each box's front edge, on its floor.
fn boxes() -> impl Iterator<Item = Affine3A> {
    let half = (ROOM.aisles - ROOM.gap) as i32 / 2;
    let angles = (-half..half).map(|wedge| (wedge as f32 + 0.5) / ROOM.aisles as f32 * TAU);
    angles.flat_map(|angle| FLOORS.map(|floor| facing_in(angle, FRONT, floor)))
}

pub fn sconces() -> impl Iterator<Item = Vec3> {
    boxes().map(|place| place.transform_point3(SCONCE + Vec3::Z * 0.15))
}

pub fn build(model: &mut PropMesh, room: &Room) {
    model.lathe(&[[5.3, -0.15], [0.0, -0.15]], 24, WINE);
    model.within(room.enlarged(), |model| {
        let hung =
            Affine3A::from_translation(GRAND_CHANDELIER) * Affine3A::from_scale(Vec3::splat(1.5));
        model.on_both_sides(|model| model.within(hung, |model| chandelier::build(model, 5.0)));
        let warm = vec3(0.75, 0.6, 0.4);
        let lamps =
            [-1.0, 1.0].map(|side| BakedLamp::new(SCONCE * vec3(side, 1.0, 2.5), warm, 1.2));
        for place in boxes() {
            model.within(place, |model| model.lit_by(vec3(0.74, 0.66, 0.54), &lamps, opera_box));
        }
        let (sides, top) = (ROOM.aisles, FLOORS[3] + STOREY);
        model.lathe(&[[FRONT, FLOORS[0]], [FRONT, GROUND]], sides, WINE.dimmed(0.6));
        model.lathe(&[[FRONT - 0.6, top + 0.7], [FRONT, top]], sides, GILT.dimmed(0.7));
        let dome = [[0.0, top + 4.5], [8.0, top + 3.4], [FRONT - 0.6, top + 0.7]];
        model.lathe(&dome, sides, Finish::matt([96, 44, 60]).striped(-0.5));
        model.lathe(&[[ROOM.radius, top], [ROOM.radius, GROUND]], sides, WINE.dimmed(0.55));
    });
    ROOM.lay_floor(model, room, WINE.dimmed(0.4));
}

/// A parapet that swells out, a column, and a swag of velvet.
fn opera_box(model: &mut PropMesh) {
    let front =
        |u: f32, y: f32, swell: f32| vec3((2.0 * u - 1.0) * HALF_WIDTH, y, (u * PI).sin() * swell);
    let bands = [
        ([-0.1, 0.14], [0.1, 0.4], GILT.dimmed(0.9)),
        ([0.14, 0.58], [0.4, 0.5], GILT.dimmed(0.5)),
        ([0.58, 0.7], [0.5, 0.55], GILT),
        ([0.7, PARAPET], [0.55, 0.4], VELVET),
    ];
    for ([low, high], [from, to], finish) in bands {
        model.sheet([4, 1], |u, v| {
            (front(u, low + (high - low) * v, from + (to - from) * v), finish)
        });
    }
    model.lozenge(vec3(0.0, 0.36, 0.56), [0.42, 0.26], GILT.dimmed(1.12));
    // A jewel in the colour of that side of the house.
    model.lozenge(vec3(0.0, 0.36, 0.6), [0.17, 0.13], Finish::neon(0.6));
    for side in [-1.0, 1.0] {
        model.lozenge(vec3(side * 0.95, 0.36, 0.42), [0.28, 0.12], GILT.dimmed(1.12));
    }
    model.sheet([8, 1], |u, v| {
        let hem = 0.26 + 0.6 * (2.0 * u - 1.0).powi(4) + 0.16 * (u * TAU).sin().abs();
        (front(u, STOREY - 0.1 - hem * (1.0 - v), 0.05), VELVET.dimmed(0.95 - 0.45 * v))
    });
    model.standing(Vec3::X * HALF_WIDTH, 0.0, |model| {
        model.lathe(&[[0.17, -0.1], [0.11, 2.1], [0.3, STOREY - 0.1]], 4, GILT.dimmed(0.9));
    });
    model.lozenge(SCONCE, [0.12, 0.17], FLAME);
    // The floor, from below and from above.
    let corners = [(-1.0, 0.0), (1.0, 0.0), (1.17, -DEPTH), (-1.17, -DEPTH)];
    let [a, b, c, d] = corners.map(|(x, z)| vec3(x * HALF_WIDTH, -0.1, z));
    model.quad([a, b, c, d], WINE.dimmed(0.6));
    model.quad([d, c, b, a], WINE.dimmed(0.6));
}
