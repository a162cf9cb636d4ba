//! The warehouse's set: a frame of girders, two containers and some oil drums.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, vec3};

use super::container::{self, PAINTS};
use super::shed::ROOM;
use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::set_mesh;

const RADIUS: f32 = 5.45;
const STEEL: Finish = Finish::matt([120, 140, 150]);
const BLACK: Finish = Finish::matt([16, 22, 26]);
const YELLOW: Finish = Finish::matt([240, 200, 40]);
const GREEN: [u8; 3] = [141, 255, 74];
/// The foot of the right-hand column.
const COLUMN: Vec3 = vec3(3.6, 0.0, -3.4);

/// An octagon with a flat side to the camera.
fn octagon(model: &mut PropMesh, profile: &[[f32; 2]], finish: Finish) {
    model.standing(Vec3::ZERO, PI / 8.0, |model| model.lathe(profile, 8, finish));
}

pub fn deck(model: &mut PropMesh) {
    model.standing(Vec3::ZERO, PI / 8.0, |model| {
        // More corners than the shape needs, as a blow's light is worked out at each.
        model.sheet([32, 4], |u, v| {
            let (side, along) = ((u * 8.0).floor(), (u * 8.0).fract());
            let [from, to] =
                [side, side + 1.0].map(|it| it * PI / 4.0).map(|it| vec3(it.sin(), 0.0, it.cos()));
            (from.lerp(to, along) * RADIUS * (1.0 - v * 0.999), BLACK)
        });
    });
}

pub fn kerb(model: &mut PropMesh) {
    let edge = RADIUS + 0.3;
    octagon(model, &[[edge, -0.16], [edge, -0.01], [RADIUS - 0.02, -0.01]], STEEL);
    octagon(model, &[[edge, -0.26], [edge, -0.16]], Finish::neon(0.8));
    octagon(model, &[[edge - 0.1, ROOM.floor], [edge - 0.1, -0.26]], BLACK);
}

pub fn build(model: &mut PropMesh, _sides: u32) {
    set_mesh::rail(model, STEEL);
    let lamps = [-1.0, 1.0]
        .map(|side| BakedLamp::new(vec3(side * 2.6, 0.3, -0.8), vec3(0.8, 1.0, 0.6), 2.4));
    model.lit_by(vec3(0.5, 0.5, 0.58), &lamps, |model| {
        model.on_both_sides(frame);
        for (side, text, paint) in [(-1.0, "UNIT", PAINTS[1]), (1.0, "808", PAINTS[0])] {
            model.standing(vec3(side * 5.15, 0.0, -2.7), side * -0.5, |model| {
                let (half, width) = (vec3(1.2, 1.15, 0.7), 0.18 * text.len() as f32 + 0.04);
                model.lettering(
                    text,
                    vec3(side * (width - 1.08), 1.6, half.z + 0.05),
                    0.38,
                    0.0,
                    Finish::lamp(GREEN, 1.0),
                );
                model.panel(vec3(side * (width - 1.08), 1.6, half.z + 0.03), [width, 0.3], BLACK);
                container::build(model, half, paint, 5.0);
                model.cuboid(
                    Vec3::Y * (ROOM.floor / 2.0),
                    half.with_y(-ROOM.floor / 2.0 - 0.02),
                    BLACK,
                );
            });
        }
    });
}

/// An I-beam that runs up Y from the origin, with its web toward +Z.
fn girder(model: &mut PropMesh, length: f32, half_width: f32) {
    let half = length / 2.0;
    for side in [-1.0, 1.0] {
        model.cuboid(vec3(side * half_width, half, 0.0), vec3(0.025, half, 0.14), STEEL);
    }
    for rivet in 1..(length / 0.45) as u32 {
        model.lozenge(vec3(0.0, rivet as f32 * 0.45, 0.01), [0.035; 2], STEEL);
    }
    model.sheet([1, 4], |u, v| {
        (vec3((2.0 * u - 1.0) * half_width, v * length, 0.0), STEEL.dimmed(0.5))
    });
}

/// A column with its brace, and half of the beam across.
fn frame(model: &mut PropMesh) {
    let leaning =
        |from: Vec3, turn: f32| Affine3A::from_translation(from) * Affine3A::from_rotation_z(turn);
    for stripe in 0..6 {
        let corners = [(-0.22, 0.0), (0.22, 0.2), (0.22, 0.4), (-0.22, 0.2)];
        let corners = corners
            .map(|(x, y)| COLUMN + vec3(x, (y + 0.2 * stripe as f32 - 0.2).clamp(0.0, 1.0), 0.18));
        model.quad(corners, if stripe % 2 == 0 { YELLOW } else { BLACK });
    }
    model.cuboid(COLUMN + Vec3::Y * 0.5, vec3(0.22, 0.5, 0.17), BLACK);
    model.panel(COLUMN + vec3(0.0, 2.1, 0.1), [0.025, 0.85], Finish::neon(0.9));
    model.standing(COLUMN, 0.0, |model| girder(model, 6.6, 0.17));
    model.within(leaning(COLUMN + vec3(-0.1, 3.7, -0.02), 0.62), |model| girder(model, 2.9, 0.1));
    model.within(leaning(COLUMN + vec3(1.6, 6.2, 0.02), PI / 2.0), |model| {
        girder(model, COLUMN.x + 1.6, 0.25)
    });
}

pub fn oil_drums(model: &mut PropMesh, sides: u32) {
    for (at, paint) in [(vec3(-3.9, 0.0, -0.5), PAINTS[2]), (vec3(3.95, 0.0, -0.4), PAINTS[1])] {
        let paint = Finish { roughness: 0.35, ..Finish::matt(paint) };
        model.standing(at, 0.0, |model| {
            model.lathe(&[[0.29, 0.0], [0.29, 0.84], [0.27, 0.84], [0.0, 0.82]], sides + 4, paint);
            for y in [0.26, 0.56] {
                model.lathe(&[[0.305, y], [0.305, y + 0.035]], sides + 4, Finish::neon(0.55));
            }
        });
    }
}
