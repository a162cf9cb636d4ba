//! What a set is made of, and the plain stadium's: a giant record ringed with piano keys, under an
//! arch of lamps, between two wings that are half pipe organ and half speaker stack.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3, vec3};

use super::GROUND;
use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};
use crate::stage::direction::GANTRY;

/// Builders that take a number take how many sides round things have.
pub struct SetPlan {
    /// The deck's entry point in `decks.wgsl`.
    pub surface: &'static str,
    pub deck: fn(&mut PropMesh),
    /// Lit, and not reflected in the deck.
    pub plinth: fn(&mut PropMesh),
    /// Lit.
    pub scenery: fn(&mut PropMesh, u32),
    /// With its light baked, which is cheap enough to fill much of the picture.
    pub flats: fn(&mut PropMesh, u32),
}

pub const RECORD: SetPlan =
    SetPlan { surface: "light_record", deck, plinth, scenery, flats: |_, _| {} };

const DECK_RADIUS: f32 = 5.0;
pub const RIM_RADIUS: f32 = 5.75;
const ARCH_RADIUS: f32 = 4.15;
const ARCH_Z: f32 = -3.5;
pub const LAMPS: usize = 11;

const CABINET: Finish = Finish::matt([44, 34, 78]);
const BLACK: Finish = Finish { roughness: 0.3, ..Finish::matt([20, 15, 38]) };
const BULB: Finish = Finish { glow: 1.0, ..Finish::matt([255, 244, 220]) };
const STEEL: Finish = Finish::metal([112, 106, 168]);
const PEWTER: Finish = Finish { team: 0.3, ..Finish::metal([168, 150, 235]) };
const BRASS: Finish = Finish::metal([205, 140, 72]);

/// A point on the arch, from 0 at its left foot to 1.
fn arch(along: f32, radius: f32) -> Vec3 {
    vec3(-(along * PI).cos() * radius, (along * PI).sin() * radius - 0.1, ARCH_Z)
}

/// Where the face of a lamp on the arch is.
pub fn lamp(index: usize) -> Vec3 {
    arch(0.14 + 0.72 * index as f32 / (LAMPS - 1) as f32, ARCH_RADIUS + 0.2) + Vec3::Z * 0.32
}

/// The playing surface alone, which has a shader of its own.
pub fn deck(model: &mut PropMesh) {
    model.lathe(&[[DECK_RADIUS, 0.0], [3.2, 0.0], [1.6, 0.0], [0.0, 0.0]], 40, BLACK);
}

/// What lies round and under the deck.
fn plinth(model: &mut PropMesh) {
    let keys = 84;
    let ivory = Finish { roughness: 0.35, ..Finish::matt([190, 176, 215]) };
    for key in 0..keys {
        let mut lay = |from: f32, to: f32, radii: [f32; 2], height: f32, finish| {
            let [from, to] = [from, to].map(|it| (key as f32 + it) / keys as f32 * TAU);
            let corners = [(from, radii[0]), (to, radii[0]), (to, radii[1]), (from, radii[1])];
            model.quad(corners.map(|(angle, radius)| around(angle, radius, height)), finish);
        };
        lay(0.04, 0.96, [DECK_RADIUS + 0.04, RIM_RADIUS], -0.02, ivory);
        if !matches!(key % 7, 2 | 6) {
            lay(0.7, 1.3, [DECK_RADIUS + 0.04, RIM_RADIUS - 0.3], 0.0, BLACK);
        }
    }
    let edge = RIM_RADIUS + 0.08;
    model.lathe(&[[edge, -0.2], [edge, -0.05], [DECK_RADIUS - 0.1, -0.05]], 48, BLACK);
    model.lathe(&[[edge, -0.3], [edge, -0.2]], 48, Finish::neon(0.9));
    model.lathe(&[[edge + 0.3, GROUND], [edge - 0.2, -0.3]], 48, CABINET);
}

/// The least that the limelight's lamp can ride on, for a set that has something to hang it from.
pub fn rail(model: &mut PropMesh, finish: Finish) {
    let middle = GANTRY + Vec3::Y * 0.28;
    model.panel(middle + Vec3::Z * 0.09, [2.5, 0.025], Finish::neon(0.6));
    model.cuboid(middle, vec3(2.6, 0.08, 0.08), finish);
    for x in [-2.3, 2.3] {
        model.rod(middle + Vec3::X * x, middle + vec3(x, 0.4, -0.6), 0.05, 4, finish);
    }
}

/// The limelight's rail, on two posts behind the organs.
fn gantry(model: &mut PropMesh) {
    let rails = [0.25, 0.6].map(|up| move |along: f32| GANTRY + vec3(9.6 * (along - 0.5), up, 0.0));
    model.truss([&rails[0], &rails[1]], 12, 0.045, 3, STEEL);
    model.rod(
        rails[0](0.0) + Vec3::Z * 0.06,
        rails[0](1.0) + Vec3::Z * 0.06,
        0.03,
        3,
        Finish::neon(0.6),
    );
    for end in [0.0, 1.0].map(rails[1]) {
        model.rod(end.with_y(0.0), end, 0.06, 4, STEEL);
    }
}

/// What stands on the deck, and shows in it. `sides` is how round the round things are.
fn scenery(model: &mut PropMesh, sides: u32) {
    model.openness = |point| (0.5 + point.y * 0.4).min(1.0);
    let chords = [ARCH_RADIUS, ARCH_RADIUS + 0.42].map(|radius| move |along| arch(along, radius));
    model.truss([&chords[0], &chords[1]], 22, 0.04, sides / 2, STEEL);
    for index in 0..LAMPS {
        model.pointing(lamp(index), Vec3::Z, |model| {
            model.lathe(&[[0.0, -0.4], [0.19, 0.02], [0.14, 0.0]], sides, BLACK);
            model.lathe(&[[0.14, 0.0], [0.08, 0.02]], sides, Finish::neon(1.0));
            model.lathe(&[[0.08, 0.02], [0.0, 0.03]], sides, BULB);
        });
    }

    gantry(model);
    for side in [-1.0, 1.0] {
        model.within(Affine3A::from_scale(vec3(side, 1.0, 1.0)), |model| {
            let stand =
                |turn, at| Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), at);
            model.within(stand(-0.5, vec3(4.1, 0.0, -1.5)), |model| stack(model, sides));
            model.within(stand(-0.35, vec3(3.35, 0.0, -2.9)), |model| organ(model, sides));
        });
    }
    model.openness = |_| 1.0;
}

fn speaker(model: &mut PropMesh, middle: Vec3, radius: f32, sides: u32) {
    let paper = Finish { roughness: 0.2, rhythm: radius * 0.1, ..Finish::matt([34, 28, 70]) };
    let rings: [(&[[f32; 2]], Finish); 4] = [
        (&[[1.0, 0.0], [0.94, 0.3], [0.86, 0.3]], BLACK),
        (&[[0.86, 0.3], [0.79, 0.27]], Finish::neon(0.62)),
        (&[[0.79, 0.27], [0.3, 0.02]], paper),
        (
            &[[0.3, 0.02], [0.2, 0.15], [0.0, 0.2]],
            Finish { rhythm: radius * 0.2, roughness: 0.1, ..Finish::matt([70, 60, 124]) },
        ),
    ];
    model.pointing(middle, Vec3::Z, |model| {
        for (profile, finish) in rings {
            let profile: Vec<_> = profile.iter().map(|point| point.map(|it| it * radius)).collect();
            model.lathe(&profile, sides * 2, finish);
        }
    });
}

fn stack(model: &mut PropMesh, sides: u32) {
    model.block(vec3(0.0, 0.56, 0.0), vec3(0.62, 0.56, 0.42), 0.045, CABINET, STEEL);
    speaker(model, vec3(0.0, 0.56, 0.42), 0.46, sides);
    model.block(vec3(0.03, 1.41, -0.03), vec3(0.56, 0.31, 0.39), 0.04, CABINET, STEEL);
    for x in [-0.23, 0.29] {
        speaker(model, vec3(x, 1.42, 0.36), 0.225, sides);
    }
    model.block(vec3(0.05, 1.88, 0.0), vec3(0.48, 0.16, 0.28), 0.03, BLACK, BRASS);
    for knob in 0..5 {
        model.pointing(vec3(-0.25 + 0.15 * knob as f32, 1.88, 0.28), Vec3::Z, |model| {
            let finish = if knob == 0 { Finish::neon(1.0) } else { BRASS };
            model.lathe(&[[0.045, 0.0], [0.035, 0.04], [0.0, 0.04]], 6, finish);
        });
    }
}

/// A rank of pipes that climbs away from the middle of the stage.
fn organ(model: &mut PropMesh, sides: u32) {
    model.block(vec3(0.85, 0.25, 0.0), vec3(1.1, 0.25, 0.22), 0.04, CABINET, BRASS);
    let mut x = -0.1;
    for pipe in (0..10).map(|pipe| pipe as f32) {
        let (radius, mouth) = (0.06 + 0.007 * pipe, 0.78 + 0.075 * pipe);
        let top = 1.35 + 0.17 * pipe + 0.017 * pipe * pipe;
        model.within(Affine3A::from_translation(Vec3::X * x), |model| {
            let collar = top - radius * 1.6;
            model.lathe(&[[radius * 0.35, 0.5], [radius, mouth], [radius, collar]], sides, PEWTER);
            model.lathe(&[[radius, collar], [radius * 1.25, top], [0.0, top]], sides, BRASS);
            let lips = [(-0.7, 0.0), (0.7, 0.0), (0.7, 1.3), (0.0, 3.2), (-0.7, 1.3)];
            let [a, b, c, d, e] = lips.map(|(x, y)| vec3(x, y, 1.02) * radius + Vec3::Y * mouth);
            model.quad([a, b, c, e], Finish::neon(0.8));
            model.quad([e, c, d, d], BLACK);
        });
        x += radius * 2.0 + 0.03;
    }
}
