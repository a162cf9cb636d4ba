//! The opera's set: a gilt frame with its curtains, footlights, a harp and kettledrums.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, FloatExt, Vec3, vec3};

use super::chandelier;
use super::finishes::{FLAME, GILT, IVORY, VELVET, WINE};
use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::{GROUND, set_mesh};

const FRAME_Z: f32 = -3.3;
const HALF_WIDTH: f32 = 5.9;
const LINTEL: f32 = 6.0;
/// Where a curtain is tied back.
const TIE: Vec3 = vec3(4.85, 1.45, FRAME_Z);
/// The right-hand one.
pub const CHANDELIER: Vec3 = vec3(3.8, 2.8, -2.6);
const BRASS: Finish = Finish { roughness: 0.35, metal: 0.5, ..Finish::matt([240, 170, 66]) };

pub fn footlights() -> impl Iterator<Item = Vec3> {
    (0..32).map(|it| around((it as f32 + 0.5) / 32.0 * TAU, 5.12, 0.1))
}

/// A gilt moulding round the deck, over a velvet skirt.
pub fn apron(model: &mut PropMesh) {
    model.lathe(&[[5.5, -0.3], [5.55, -0.1], [5.4, 0.0], [4.98, -0.01]], 40, BRASS);
    model.lathe(&[[5.5, -0.42], [5.5, -0.3]], 40, Finish::neon(0.5));
    model.sheet([96, 1], |u, v| {
        let pleat = (u * 48.0 * TAU).cos();
        (
            around(-u * TAU, 5.42 + 0.06 * pleat, GROUND.lerp(-0.4, v)),
            VELVET.dimmed(0.6 + 0.2 * pleat),
        )
    });
}

pub fn build(model: &mut PropMesh, sides: u32) {
    for light in footlights() {
        model.standing(light, 0.0, |model| {
            model.lathe(&[[0.05, -0.1], [0.15, -0.02]], 5, GILT.dimmed(0.8));
            model.lathe(&[[0.09, -0.04], [0.08, 0.06], [0.0, 0.11]], 5, FLAME);
        });
    }
    set_mesh::rail(model, GILT.dimmed(0.6));
    let lamps = [
        BakedLamp::new(vec3(4.0, 0.2, -1.6), vec3(0.95, 0.8, 0.6), 2.4),
        BakedLamp::new(vec3(2.6, 5.6, -0.6), vec3(0.95, 0.8, 0.6), 3.6),
    ];
    model.on_both_sides(|model| {
        model.lit_by(vec3(0.36, 0.3, 0.32), &lamps, |model| {
            curtain(model, sides);
            half_frame(model, sides);
        });
        let hung = Affine3A::from_translation(CHANDELIER) * Affine3A::from_scale(Vec3::splat(0.5));
        model.within(hung, |model| chandelier::build(model, 7.0));
    });
}

/// The right-hand curtain, which hangs in folds, sweeps out to its tie and falls to the deck.
fn curtain(model: &mut PropMesh, sides: u32) {
    const FOLDS: u32 = 7;
    let cloth = |u: f32, v: f32| {
        // The rows crowd together round the tie, where the edge turns fastest.
        let from_tie = (v - 0.25) / if v > 0.25 { 0.75 } else { 0.25 };
        let (reach, rise) = if v > 0.25 { (2.0, LINTEL - TIE.y) } else { (-0.4, -TIE.y) };
        let (edge, y) = (TIE.x - reach * from_tie, TIE.y + rise * from_tie * from_tie);
        let fold = (u * FOLDS as f32 * TAU).cos();
        (vec3(edge.lerp(HALF_WIDTH, u), y, FRAME_Z + 0.1 * fold), fold)
    };
    model.sheet([FOLDS * if sides > 8 { 6 } else { 4 }, 12], |u, v| {
        let (point, fold) = cloth(u, v);
        (point, VELVET.dimmed(0.72 + 0.36 * fold))
    });
    model.sheet([1, 12], |u, v| (cloth(0.0, v).0 + vec3(0.11 * u - 0.08, 0.0, 0.03), GILT));
    let rope =
        [TIE + vec3(-0.08, -0.04, 0.16), TIE + vec3(0.5, 0.0, 0.2), TIE + vec3(1.05, 0.3, 0.2)];
    model.ribbon(&rope, 0.05, GILT);
    model.standing(rope[1], 0.0, |model| {
        model.lathe(
            &[[0.12, -0.7], [0.05, -0.42], [0.08, -0.34], [0.015, -0.28], [0.015, 0.0]],
            6,
            GILT,
        );
    });
}

/// A column, half of the lintel with its swags, and half of the lyre that crowns it.
fn half_frame(model: &mut PropMesh, sides: u32) {
    let foot = vec3(HALF_WIDTH + 0.1, 0.0, FRAME_Z + 0.1);
    model.cuboid(vec3(5.4, GROUND / 2.0, FRAME_Z), vec3(1.25, -GROUND / 2.0 - 0.02, 0.6), WINE);
    model.standing(foot, 0.0, |model| {
        model.lathe(&[[0.52, 0.0], [0.52, 0.5], [0.36, 0.7]], sides, GILT);
        model.lathe(&[[0.36, 0.7], [0.35, 3.0], [0.3, LINTEL - 0.7]], sides, IVORY);
        model.lathe(
            &[[0.3, LINTEL - 0.7], [0.4, LINTEL - 0.6], [0.35, LINTEL - 0.4], [0.6, LINTEL]],
            sides,
            GILT,
        );
    });
    let arched = |x: f32, up: f32, out: f32| {
        vec3(x, LINTEL + up + 0.5 * (1.0 - (x / 6.6).powi(2)), FRAME_Z + out)
    };
    for ([low, high], finish) in [([0.0, 0.16], GILT), ([0.16, 0.52], WINE), ([0.52, 0.74], GILT)] {
        model.sheet([6, 1], |u, v| (arched(u * 6.6, low.lerp(high, v), 0.4), finish.dimmed(1.12)));
    }
    for boss in 0..7 {
        model.lozenge(arched(0.5 + boss as f32 * 0.92, 0.34, 0.45), [0.3, 0.13], GILT.dimmed(1.12));
    }
    model.sheet([18, 4], |u, v| {
        let sag = 0.55 + 0.6 * (u * 3.0 * PI).sin().abs();
        let finish =
            if v == 0.0 { GILT } else { VELVET.dimmed(0.85 + 0.25 * (v * 2.0 * TAU).cos()) };
        (arched(u * HALF_WIDTH, -sag * (1.0 - v * v), 0.25), finish)
    });
    let arm = [(0.0, 0.7), (0.4, 0.82), (0.58, 1.15), (0.36, 1.55), (0.4, 1.8), (0.58, 1.82)];
    model.ribbon(&arm.map(|(x, up)| arched(x, up, 0.45)), 0.08, GILT.dimmed(1.12));
    model.ribbon(&[arched(0.0, 1.6, 0.45), arched(0.36, 1.6, 0.45)], 0.05, GILT);
    model.ribbon(&[arched(0.12, 0.75, 0.42), arched(0.12, 1.6, 0.42)], 0.025, Finish::neon(0.7));
}

pub fn instruments(model: &mut PropMesh, sides: u32) {
    model.standing(vec3(-3.85, 0.0, -1.3), 0.3, |model| harp(model, sides));
    for (at, size) in [(vec3(3.55, 0.0, -1.7), 0.44), (vec3(4.1, 0.0, -0.8), 0.5)] {
        model.standing(at, 0.0, |model| kettledrum(model, size, sides));
    }
}

fn harp(model: &mut PropMesh, sides: u32) {
    let wood = Finish { roughness: 0.3, ..Finish::matt([170, 84, 40]) };
    let neck = |along: f32| {
        vec3(along * 1.05 - 0.35, 1.82 - 0.3 * along + 0.15 * (along * TAU).sin(), 0.0)
    };
    let heel = vec3(-0.22, 0.12, 0.0);
    model.standing(vec3(-0.35, 0.0, 0.0), 0.0, |model| {
        let column =
            [[0.26, 0.0], [0.22, 0.12], [0.07, 0.22], [0.05, 1.65], [0.12, 1.95], [0.0, 2.05]];
        model.lathe(&column, sides, BRASS);
    });
    model.pointing(heel, neck(1.0) - heel, |model| {
        model.lathe(&[[0.15, 0.0], [0.055, heel.distance(neck(1.0))]], sides, wood);
    });
    for piece in (0..10).map(|it| it as f32 / 10.0) {
        model.rod(neck(piece - 0.01), neck(piece + 0.11), 0.06, 5, BRASS);
        let top = neck(0.17 + piece * 0.8);
        let foot = heel.lerp(neck(1.0), (top.x - heel.x) / (neck(1.0).x - heel.x));
        model.ribbon(&[foot, top], 0.007, Finish::neon(0.5));
    }
}

fn kettledrum(model: &mut PropMesh, radius: f32, sides: u32) {
    let copper = Finish { metal: 0.6, ..Finish::metal([235, 120, 64]) };
    let bowl = [[0.5, 0.0], [0.12, 0.1], [0.15, 0.28], [0.68, 0.42], [0.95, 0.62], [1.0, 0.84]];
    model.lathe(&bowl.map(|[out, up]| [out * radius, up]), sides * 3 / 2, copper);
    model.lathe(
        &[[radius + 0.03, 0.82], [radius + 0.03, 0.9], [radius, 0.9]],
        sides * 3 / 2,
        BRASS,
    );
    model.lathe(&[[radius, 0.9], [0.0, 0.92]], sides * 3 / 2, Finish { rhythm: 0.02, ..IVORY });
    for angle in (0..6).map(|it| (it as f32 + 0.3) / 6.0 * TAU) {
        model.rod(
            around(angle, radius * 0.6, 0.1),
            around(angle, radius + 0.06, 0.96),
            0.016,
            3,
            BRASS,
        );
    }
}
