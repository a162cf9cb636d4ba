//! The room beyond the cellar's arches: small tables with lamps, and a bar under a low ceiling.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::chance;
use glam::{Vec2, Vec3, vec2, vec3};

use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::room::{Room, RoomPlan, facing_in};

pub const ROOM: RoomPlan = RoomPlan {
    usual_crowd: 90,
    radius: 11.2,
    floor: -0.3,
    aisles: 18,
    gap: 8,
    rows: 3,
    front: 7.3,
    row_depth: 1.3,
    seat_width: 0.95,
    seated_rows: 2,
    galleries: |_| Vec::new(),
};

const CEILING: f32 = 3.7;
const BAYS: u32 = 15;
const HALF_BAY: f32 = 2.39;
const TABLE_TOP: f32 = ROOM.floor + 0.72;

/// Where each table's lamp is. They stand in front of the seated rows.
pub fn table_lamps() -> impl Iterator<Item = Vec3> {
    (0..ROOM.seated_rows).flat_map(|row| {
        let radius = ROOM.row_radius(row) - 0.68;
        (-7..7).map(move |it| {
            around((it as f32 + 0.5 + 0.5 * row as f32) * 0.235, radius, TABLE_TOP + 0.3)
        })
    })
}

pub fn build(model: &mut PropMesh, room: &Room) {
    for lamp in table_lamps() {
        model.standing(lamp.with_y(TABLE_TOP), 0.0, table);
    }
    model.within(room.enlarged(), |model| {
        let lamps = [BakedLamp::new(vec3(0.0, 2.2, 0.8), vec3(0.2, 0.5, 1.3), 1.6)];
        for bay in 0..BAYS {
            model.within(facing_in(bay as f32 / BAYS as f32 * TAU, ROOM.radius, 0.0), |model| {
                model.lit_by(vec3(0.36, 0.36, 0.56), &lamps, |model| alcove(model, bay));
            });
        }
        let ceiling = [[0.0, CEILING + 3.2], [5.6, CEILING + 0.4], [ROOM.radius * 1.05, CEILING]];
        model.lathe(&ceiling, BAYS, Finish::matt([20, 20, 46]));
    });
    ROOM.lay_floor(model, room, Finish::matt([18, 20, 44]));
}

fn table(model: &mut PropMesh) {
    model.lathe(&[[0.0, -0.7], [0.05, -0.18]], 3, Finish::matt([14, 14, 30]));
    model.lathe(&[[0.4, -0.18], [0.38, 0.0]], 8, Finish::matt([120, 40, 66]));
    model.lathe(&[[0.38, 0.0], [0.0, 0.0]], 8, Finish::lamp([255, 190, 130], 0.34));
    model.lathe(&[[0.03, 0.0], [0.02, 0.2]], 3, Finish::matt([60, 40, 30]));
    model.lathe(&[[0.15, 0.2], [0.07, 0.39], [0.0, 0.39]], 6, Finish::lamp([255, 160, 64], 0.85));
}

/// An arched recess in the back wall. Every other one has shelves of bottles, lit from behind.
fn alcove(model: &mut PropMesh, bay: u32) {
    let edge =
        |u: f32| (Vec2::from_angle((1.0 - u) * PI) * vec2(1.75, 1.0) + Vec2::Y * 1.9).extend(0.0);
    if bay.is_multiple_of(2) {
        for (shelf, y) in [1.3, 1.95].into_iter().enumerate() {
            model.panel(vec3(0.0, y, 0.1), [1.6, 0.025], Finish::lamp([106, 168, 255], 0.6));
            for bottle in 0..11 {
                let roll = |draw| chance(bay * 40 + bottle, draw + 4 * shelf);
                let glass =
                    [[240, 170, 80], [90, 220, 170], [150, 190, 255]][(roll(0) * 3.0) as usize];
                let (foot, body) =
                    (vec3(bottle as f32 * 0.28 - 1.4, y, 0.08), 0.11 + 0.06 * roll(1));
                model.panel(foot + Vec3::Y * body, [0.06, body], Finish::lamp(glass, 0.3));
                model.panel(
                    foot + Vec3::Y * (2.0 * body + 0.06),
                    [0.022, 0.06],
                    Finish::lamp(glass, 0.3),
                );
            }
        }
    }
    let bricks = Finish::matt([140, 92, 96]).striped(4.0);
    model.sheet([8, 1], |u, v| (edge(u).lerp(edge(u).with_y(CEILING), v), bricks));
    model.sheet([8, 1], |u, v| {
        (edge(u).with_y(ROOM.floor).lerp(edge(u), v), Finish::lamp([30, 70, 190], 0.1 + 0.22 * v))
    });
    model.on_both_sides(|model| {
        model.sheet([1, 2], |u, v| {
            (
                vec3(1.75 + u * (HALF_BAY - 1.75), ROOM.floor + v * (CEILING - ROOM.floor), 0.0),
                bricks,
            )
        });
    });
}
