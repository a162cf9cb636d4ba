//! The warehouse itself: tin walls with high windows, roof trusses, containers and the LED wall.

use std::f32::consts::TAU;

use downbeat_content::noise::chance;
use glam::{Vec3, vec3};

use super::container::{self, PAINTS};
use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::room::{Room, RoomPlan, facing_in};

pub const ROOM: RoomPlan = RoomPlan {
    usual_crowd: 640,
    radius: 17.0,
    floor: -1.0,
    aisles: 24,
    gap: 6,
    rows: 7,
    front: 7.4,
    row_depth: 0.8,
    seat_width: 0.5,
    seated_rows: 0,
    galleries: |_| Vec::new(),
};

const EAVES: f32 = 9.0;
const BAYS: u32 = 12;
const HALF_BAY: f32 = 4.56;
const IRON: Finish = Finish::matt([52, 84, 92]);
/// The LED wall is a drum machine: a pad for each step of a bar, on each of its tracks.
pub const STEPS: usize = 16;
pub const TRACKS: usize = 5;
pub const PAD_HALF: [f32; 2] = [0.34, 0.3];
const PITCH: [f32; 2] = [0.8, 0.72];
const WALL: Vec3 = vec3(0.0, 3.5, -13.2);

/// The right-hand pair, at the LED wall's corners.
pub const LASERS: [Vec3; 2] = [vec3(6.0, 1.4, -12.8), vec3(6.6, 5.3, -12.8)];

/// The middle of a pad. Track 0 is the lowest.
pub fn pad(step: usize, track: usize) -> Vec3 {
    let from_middle = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    WALL + vec3(from_middle(step, STEPS) * PITCH[0], from_middle(track, TRACKS) * PITCH[1], 0.1)
}

pub fn build(model: &mut PropMesh, room: &Room) {
    model.lathe(&[[5.2, -0.15], [0.0, -0.15]], 16, IRON);
    model.within(room.enlarged(), |model| {
        led_wall(model);
        model.on_both_sides(containers);
        roof(model);
        for bay in 0..BAYS {
            model.within(facing_in(bay as f32 / BAYS as f32 * TAU, ROOM.radius, 0.0), |model| {
                wall(model, bay)
            });
        }
    });
    ROOM.lay_floor(model, room, Finish::matt([10, 22, 24]));
}

fn led_wall(model: &mut PropMesh) {
    for (step, track) in (0..STEPS).flat_map(|step| (0..TRACKS).map(move |it| (step, it))) {
        // Each beat's four steps are a shade apart from the next's.
        let glow = if step / 4 % 2 == 0 { 0.12 } else { 0.05 };
        model.panel(
            pad(step, track) - Vec3::Z * 0.05,
            PAD_HALF,
            Finish::lamp([90, 220, 140], glow),
        );
    }
    let half = [PITCH[0] * STEPS as f32 / 2.0 + 0.1, PITCH[1] * TRACKS as f32 / 2.0 + 0.1];
    model.panel(WALL, half, Finish::lamp([4, 8, 10], 0.5));
    model.panel(
        WALL - Vec3::Z * 0.05,
        half.map(|it| it + 0.09),
        Finish::lamp([141, 255, 74], 0.45),
    );
    model.on_both_sides(|model| {
        let leg = |x: f32| {
            move |up: f32| vec3(half[0] + x, ROOM.floor + up * (EAVES - ROOM.floor), WALL.z)
        };
        model.truss([&leg(0.2), &leg(0.7)], 10, 0.06, 3, IRON);
    });
}

/// Stacks along the right-hand wall.
fn containers(model: &mut PropMesh) {
    let lamps = [BakedLamp::new(vec3(-2.0, 1.5, 4.0), vec3(0.5, 0.9, 0.6), 4.0)];
    let is_left = model.place.matrix3.determinant() < 0.0;
    for (stack, high) in [3, 2, 3, 1, 2].into_iter().enumerate() {
        model.within(facing_in(0.68 + 0.4 * stack as f32, 15.0, ROOM.floor), |model| {
            model.lit_by(vec3(0.45, 0.5, 0.55), &lamps, |model| {
                for level in 0..high {
                    let seed = stack * 3 + level + usize::from(is_left);
                    let at = vec3(chance(seed, 0) * 0.7 - 0.35, level as f32 * 2.3, 0.0);
                    model.standing(at, 0.0, |model| {
                        container::build(model, vec3(2.5, 1.15, 1.1), PAINTS[seed % 4], 2.2);
                    });
                }
            });
        });
    }
}

fn wall(model: &mut PropMesh, bay: u32) {
    for pane in 0..16 {
        let at = vec3((pane % 8) as f32 * 0.85 - 2.975, 6.7 + (pane / 8) as f32 * 0.9, 0.1);
        model.panel(
            at,
            [0.36, 0.38],
            Finish::lamp([110, 190, 220], 0.14 + 0.3 * chance(bay, pane)),
        );
    }
    let half = (EAVES + 2.0 - ROOM.floor) / 2.0;
    model.cuboid(vec3(HALF_BAY, ROOM.floor + half, 0.2), vec3(0.25, half, 0.3), IRON);
    let tin = Finish::matt([34, 60, 70]).striped(1.6);
    model.cuboid(vec3(0.0, ROOM.floor + half, -0.1), vec3(HALF_BAY, half, 0.1), tin);
}

fn roof(model: &mut PropMesh) {
    for z in [-12.0, -7.0, -2.0] {
        let across = |along: f32| (2.0 * along - 1.0) * ROOM.radius;
        let tie = |along: f32| vec3(across(along), EAVES - 1.0, z);
        let rafter = |along: f32| vec3(across(along), EAVES + 1.6 - across(along).abs() * 0.1, z);
        model.truss([&tie, &rafter], 10, 0.12, 3, IRON);
        for x in [-11.0, -6.5, 6.5, 11.0] {
            model.panel(vec3(x, EAVES - 1.25, z + 0.2), [0.9, 0.06], Finish::neon(0.55));
        }
    }
    model.lathe(
        &[[0.0, EAVES + 3.0], [ROOM.radius * 1.1, EAVES + 1.5]],
        BAYS,
        Finish::matt([10, 18, 24]),
    );
}
