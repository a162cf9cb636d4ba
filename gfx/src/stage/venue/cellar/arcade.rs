//! The brick arches and vault round the cellar's bandstand, with their lanterns and neon signs.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::chance;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::room::facing_in;
use crate::stage::venue::set_mesh;

const RADIUS: f32 = 5.15;
const BAY_ANGLE: f32 = TAU / 9.0;
const HALF_BAY: f32 = 1.875;
/// An arch's half span and rise, and the height that it springs from.
const ARCH: Vec2 = vec2(1.5, 0.95);
const SPRING: f32 = 1.45;
const RING: f32 = 0.3;
const BRICK: Vec2 = vec2(0.375, 0.161);
const COURSES: u32 = 25;
const EAVES: f32 = COURSES as f32 * BRICK.y;
const MORTAR: Finish = Finish::matt([40, 34, 52]);
const GLOOM: Vec3 = vec3(0.3, 0.33, 0.58);
const LAMPLIGHT: Vec3 = vec3(1.5, 0.9, 0.3);
const BLUE: [u8; 3] = [106, 168, 255];
/// The right-hand one, which hangs clear of the fighters' heads.
pub const SIGN: Vec3 = vec3(3.85, 2.62, -2.0);
pub const LANTERN: Vec3 = vec3(HALF_BAY - 0.08, 1.75, 0.3);

/// The foot of a bay's middle. Bay 0 is straight behind the fighters.
pub fn bay(index: i32) -> Affine3A {
    facing_in(index as f32 * BAY_ANGLE, RADIUS, 0.0)
}

fn brick(seed: i32, draw: u32) -> Finish {
    let colour = vec3(150.0, 84.0, 78.0).lerp(vec3(112.0, 96.0, 112.0), chance(seed, draw + 500));
    Finish::matt((colour * (0.7 + 0.45 * chance(seed, draw))).as_u8vec3().into())
}

pub fn build(model: &mut PropMesh, _sides: u32) {
    for index in -2..=2_i32 {
        let neon = |side: f32| {
            BakedLamp::new(
                bay(index).inverse().transform_point3(SIGN * vec3(side, 1.0, 1.0)),
                vec3(0.2, 0.8, 2.4),
                1.3,
            )
        };

        // The two piers behind the fighters are left dark.
        let lantern = |side: i32| {
            let colour = if (2 * index + side).abs() > 1 { LAMPLIGHT } else { Vec3::ZERO };
            BakedLamp::new(LANTERN * vec3(side as f32, 1.0, 1.5), colour, 0.8)
        };
        let lamps = [neon(-1.0), neon(1.0), lantern(-1), lantern(1)];
        model.within(bay(index), |model| {
            model.lit_by(GLOOM, &lamps, |model| {
                arch(model, index);
                wall(model, index);
            });
        });
    }
    model.on_both_sides(|model| {
        // The last pier is a massive one, since the camera sees where the arches end.
        let lamps = [BakedLamp::new(LANTERN + vec3(0.2, 0.0, 0.5), LAMPLIGHT, 1.3)];
        model.within(bay(2), |model| model.lit_by(GLOOM, &lamps, end_pier));
        for index in [1, 2] {
            model.within(bay(index), |model| model.standing(LANTERN, 0.0, lantern));
        }
    });
    signboard(model, -1.0, |model| {
        let [blue, pink] = [[96, 170, 255], [255, 84, 150]].map(|it| Finish::lamp(it, 1.0));
        model.lettering("BLUE", vec3(0.0, 0.14, 0.0), 0.36, 0.2, blue);
        model.lettering("CELLAR", vec3(0.0, -0.24, 0.0), 0.22, 0.2, pink);
    });
    signboard(model, 1.0, |model| {
        model.within(Affine3A::from_scale(Vec3::splat(0.8)), moon_and_notes)
    });
    vault(model);
    set_mesh::rail(model, MORTAR);
}

/// A point on the arch's edge, from 0 at its right foot to 1, moved `out` from it.
fn on_arch(along: f32, out: f32) -> Vec3 {
    (Vec2::from_angle(along * PI) * (ARCH + out) + Vec2::Y * SPRING).extend(0.0)
}

/// The ring of wedged bricks, and the inside of the opening.
fn arch(model: &mut PropMesh, index: i32) {
    const STONES: u32 = 23;
    let (proud, through) = (Vec3::Z * 0.04, Vec3::Z * -0.55);
    for stone in 0..STONES {
        let [from, to] = [0.05, 0.95].map(|it| (stone as f32 + it) / STONES as f32);
        let face = [on_arch(from, 0.0), on_arch(from, RING), on_arch(to, RING), on_arch(to, 0.0)];
        model.quad(face.map(|it| it + proud), brick(index + 20, stone).dimmed(1.3));
        let [from, to] = [0.0, 1.0].map(|it| on_arch((stone as f32 + it) / STONES as f32, 0.0));
        model.quad(
            [from + through, from + proud, to + proud, to + through],
            brick(index, stone).dimmed(0.8),
        );
    }
    // A tube under the arch, in the colour of that side of the house.
    let tube: Vec<_> =
        (0..=14).map(|it| on_arch(it as f32 / 14.0, -0.03) + through * 0.5).collect();
    model.ribbon(&tube, 0.02, Finish::neon(0.62));
    model.on_both_sides(|model| {
        let [foot, head] = [-0.5, SPRING].map(|y| vec3(ARCH.x, y, 0.0));
        model.quad(
            [foot + through, foot, head, head + through],
            brick(index, 0).striped(1.0 / BRICK.y),
        );
        let impost = vec3(ARCH.x.midpoint(HALF_BAY) - 0.02, SPRING - 0.04, -0.2);
        model.cuboid(impost, vec3(0.23, 0.05, 0.3), Finish::matt([150, 144, 160]));
    });
}

fn wall(model: &mut PropMesh, index: i32) {
    for course in 0..COURSES {
        let y = (course as f32 + 0.5) * BRICK.y;
        // Bricks stop under the arch's ring, which hides their ends.
        let reach = ARCH + RING * 0.5;
        let risen = ((y - SPRING) / reach.y).clamp(0.0, 1.0);
        let open = if y < SPRING { ARCH.x } else { reach.x * (1.0 - risen * risen).sqrt() };
        for place in -6..6_i32 {
            let left = (place as f32 + 0.5 * (course % 2) as f32) * BRICK.x;
            let span =
                if left + BRICK.x / 2.0 < 0.0 { [-HALF_BAY, -open] } else { [open, HALF_BAY] };
            let limits = if open > 0.0 { span } else { [-HALF_BAY, HALF_BAY] };
            let [from, to] =
                [left + 0.014, left + BRICK.x - 0.014].map(|it| it.clamp(limits[0], limits[1]));
            if to - from > 0.02 {
                let finish = brick(index * 16 + place + 64, course);
                model.panel(
                    vec3(from.midpoint(to), y, 0.015),
                    [(to - from) / 2.0, BRICK.y / 2.0 - 0.014],
                    finish,
                );
            }
        }
    }
    model.sheet([12, 1], |u, v| {
        let edge = on_arch(1.0 - u, 0.0);
        (edge.lerp(edge.with_y(EAVES), v), MORTAR)
    });
    model.on_both_sides(|model| {
        let half = [(HALF_BAY - ARCH.x) / 2.0, EAVES / 2.0 + 0.25];
        model.panel(vec3(ARCH.x + half[0], half[1] - 0.5, 0.0), half, MORTAR);
    });
}

/// A shallow dome in courses, on ribs. It shows only from inside.
fn vault(model: &mut PropMesh) {
    let corner = RADIUS.hypot(HALF_BAY);
    let dome = |angle: f32, up: f32| {
        let (rise, reach) = (up * PI / 2.0).sin_cos();
        around(angle, corner * reach, EAVES + 2.7 * rise)
    };
    let lamps = [BakedLamp::new(vec3(0.0, 3.5, -2.5), vec3(0.1, 0.3, 0.8), 3.0)];
    model.lit_by(vec3(0.24, 0.27, 0.5), &lamps, |model| {
        for pier in (-3..3).map(|it| (it as f32 + 0.5) * BAY_ANGLE) {
            model.sheet([1, 6], |u, v| {
                (
                    dome(pier + (u - 0.5) * 0.07, v) * vec3(0.96, 0.99, 0.96),
                    Finish::matt([170, 120, 120]).striped(5.0),
                )
            });
        }
        model.sheet([9, 6], |u, v| {
            (dome((u - 0.5) * TAU, v), Finish::matt([132, 90, 96]).striped(6.0))
        });
    });
}

fn end_pier(model: &mut PropMesh) {
    model.cuboid(vec3(HALF_BAY + 0.3, EAVES / 2.0, -0.15), vec3(0.29, EAVES / 2.0, 0.41), MORTAR);
    for course in 0..COURSES + 3 {
        let jut = 0.03 * course.saturating_sub(COURSES - 4) as f32;
        let middle = vec3(HALF_BAY + 0.3, (course as f32 - 1.5) * BRICK.y, -0.15);
        model.cuboid(middle, vec3(0.3 + jut, BRICK.y / 2.0 - 0.012, 0.42 + jut), brick(40, course));
    }
}

fn signboard(model: &mut PropMesh, side: f32, neon: impl FnOnce(&mut PropMesh)) {
    model.standing(SIGN * vec3(side, 1.0, 1.0), side * -0.3, |model| {
        neon(model);
        model.cuboid(Vec3::Z * -0.06, vec3(0.8, 0.45, 0.03), Finish::matt([10, 12, 34]));
        for x in [-0.6, 0.6] {
            model.rod(vec3(x, 0.45, -0.06), vec3(x, 2.8, -0.06), 0.015, 3, MORTAR);
        }
    });
}

fn lantern(model: &mut PropMesh) {
    model.lathe(&[[0.05, -0.14], [0.1, 0.08]], 4, Finish::lamp([255, 196, 110], 1.0));
    model.lathe(&[[0.14, 0.08], [0.0, 0.2]], 4, MORTAR);
}

fn moon_and_notes(model: &mut PropMesh) {
    let arc = |middle: Vec2, radius: Vec2, [from, to]: [f32; 2]| -> Vec<Vec3> {
        let point = |it: u8| Vec2::from_angle(from + (to - from) * f32::from(it) / 10.0);
        (0..=10).map(|it| (middle + point(it) * radius).extend(0.0)).collect()
    };
    let (moon, blue) = (Finish::lamp([255, 200, 90], 0.95), Finish::lamp(BLUE, 0.9));
    model.ribbon(&arc(vec2(-0.48, 0.0), Vec2::splat(0.38), [1.2, TAU - 0.9]), 0.026, moon);
    model.ribbon(&arc(vec2(-0.28, 0.04), Vec2::splat(0.33), [1.75, TAU - 1.45]), 0.026, moon);
    let heads = [vec2(0.18, -0.27), vec2(0.62, -0.19)];
    for head in heads {
        model.ribbon(&arc(head, vec2(0.12, 0.085), [0.0, TAU]), 0.028, blue);
    }
    let [left, right] = heads.map(|it| (it + Vec2::X * 0.12).extend(0.0));
    model.ribbon(&[left, left + Vec3::Y * 0.56, right + Vec3::Y * 0.56, right], 0.028, blue);
    model.ribbon(&[left + Vec3::Y * 0.44, right + Vec3::Y * 0.44], 0.028, blue);
}
