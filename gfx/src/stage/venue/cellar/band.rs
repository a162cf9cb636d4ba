//! What the cellar's house band has left on the stand: an upright piano and a double bass.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3, vec3};

use super::lounge::ROOM;
use crate::mesh::props::{Finish, PropMesh};

const WALNUT: Finish = Finish { roughness: 0.3, ..Finish::matt([150, 86, 54]) };
const EBONY: Finish = Finish { roughness: 0.3, ..Finish::matt([28, 24, 42]) };
const BRASS: Finish = Finish::metal([220, 170, 90]);
const PAPER: Finish = Finish { glow: 0.25, ..Finish::matt([236, 226, 206]) };

pub fn bandstand(model: &mut PropMesh) {
    let boards = Finish::matt([70, 58, 76]);
    model.lathe(&[[5.55, -0.1], [5.55, -0.01], [4.98, -0.01]], 27, boards);
    model.lathe(&[[5.5, -0.15], [5.5, -0.1]], 27, Finish::neon(0.55));
    model.lathe(&[[5.45, ROOM.floor], [5.45, -0.15]], 27, EBONY);
}

pub fn instruments(model: &mut PropMesh, sides: u32) {
    model.openness = |point| (0.55 + point.y * 0.5).min(1.0);
    model.standing(vec3(-3.85, 0.0, -1.35), 0.62, |model| piano(model, sides));
    let leaning = Quat::from_rotation_y(-0.45) * Quat::from_rotation_z(-0.12);
    model.within(Affine3A::from_rotation_translation(leaning, vec3(3.55, 0.0, -1.2)), |model| {
        double_bass(model, sides);
    });
    model.openness = |_| 1.0;
}

fn piano(model: &mut PropMesh, sides: u32) {
    let dark = WALNUT.dimmed(0.62);
    model.block(vec3(0.0, 0.68, 0.0), vec3(0.8, 0.68, 0.2), 0.02, dark, WALNUT);
    model.cuboid(vec3(0.0, 1.38, 0.02), vec3(0.85, 0.025, 0.25), WALNUT);
    model.cuboid(vec3(0.0, 0.64, 0.36), vec3(0.8, 0.04, 0.17), WALNUT);
    // The keys slope toward the house, or the low camera would see them edge on.
    let keyboard =
        Affine3A::from_translation(vec3(0.0, 0.76, 0.4)) * Affine3A::from_rotation_x(-0.85);
    model.within(keyboard, |model| {
        model.panel(Vec3::ZERO, [0.72, 0.12], PAPER);
        for key in (0..20).filter(|key| !matches!(key % 7, 2 | 6)) {
            model.panel(vec3(key as f32 * 0.069 - 0.655, 0.05, 0.01), [0.021, 0.07], EBONY);
        }
    });
    model.on_both_sides(|model| {
        model.cuboid(vec3(0.77, 0.77, 0.35), vec3(0.04, 0.1, 0.17), WALNUT);
        model.standing(vec3(0.73, 0.0, 0.45), 0.0, |model| {
            model.lathe(&[[0.06, 0.0], [0.03, 0.1], [0.06, 0.48], [0.04, 0.6]], sides, WALNUT);
        });
        model.panel(vec3(0.52, 1.1, 0.205), [0.18, 0.16], WALNUT);
        model.panel(vec3(0.125, 1.08, 0.23), [0.115, 0.15], PAPER);
        for stave in [1.0, 1.08, 1.16] {
            model.panel(vec3(0.125, stave, 0.235), [0.09, 0.008], EBONY);
        }
        model.cuboid(vec3(0.09, 0.07, 0.27), vec3(0.03, 0.015, 0.08), BRASS);
    });
    model.standing(vec3(-0.45, 1.4, 0.03), 0.0, |model| {
        model.lathe(&[[0.08, 0.0], [0.02, 0.04], [0.02, 0.2]], sides, BRASS);
        model.lathe(&[[0.17, 0.18], [0.08, 0.38]], sides, Finish::lamp([255, 180, 100], 0.7));
    });
    model.standing(vec3(0.1, 0.0, 0.95), 0.0, |model| {
        model.lathe(&[[0.2, 0.0], [0.035, 0.08], [0.035, 0.4]], sides, EBONY);
        model.lathe(
            &[[0.1, 0.38], [0.22, 0.42], [0.22, 0.49], [0.0, 0.52]],
            sides,
            Finish::matt([170, 50, 70]),
        );
    });
}

fn double_bass(model: &mut PropMesh, sides: u32) {
    let varnish = Finish { roughness: 0.25, ..Finish::matt([214, 116, 52]) };
    // Half its width at each height: the lower bout, the waist, and the sloping shoulders.
    let outline = [
        (0.0, 0.14),
        (0.24, 0.17),
        (0.37, 0.3),
        (0.41, 0.48),
        (0.37, 0.66),
        (0.33, 0.73),
        (0.24, 0.78),
        (0.22, 0.88),
        (0.25, 0.97),
        (0.31, 1.01),
        (0.31, 1.14),
        (0.22, 1.3),
        (0.05, 1.44),
    ];
    let last = outline.len() as u32 - 1;
    let edge = |v: f32| {
        let (row, share) = ((v * last as f32) as usize, (v * last as f32).fract());
        let [from, to] =
            [row, (row + 1).min(last as usize)].map(|it| vec3(outline[it].0, outline[it].1, 0.0));
        from.lerp(to, share)
    };
    model.sheet([6, last], |u, v| {
        let belly = (u * PI).sin();
        let point = edge(v) * vec3(2.0 * u - 1.0, 1.0, 0.0) + Vec3::Z * (0.1 + 0.06 * belly);
        (point, varnish.dimmed(0.6 + 0.4 * belly))
    });
    model.on_both_sides(|model| {
        model.sheet([1, last], |u, v| (edge(v).with_z(0.1 - 0.26 * u), varnish.dimmed(0.55)));
        let hole = [(0.2, 0.62), (0.15, 0.64), (0.125, 0.9), (0.09, 0.94)];
        model.ribbon(&hole.map(|(x, y)| vec3(x, y, 0.17)), 0.014, EBONY);
        for y in [2.0, 2.09] {
            model.rod(vec3(0.0, y, 0.08), vec3(0.11, y, 0.08), 0.016, 4, BRASS);
        }
        model.rod(vec3(0.025, 0.45, 0.22), vec3(0.012, 1.95, 0.19), 0.005, 3, PAPER);
    });
    model.rod(Vec3::ZERO, Vec3::Y * 0.2, 0.015, 4, BRASS);
    model.cuboid(vec3(0.0, 1.46, 0.14), vec3(0.042, 0.5, 0.04), EBONY);
    model.cuboid(vec3(0.0, 0.36, 0.18), vec3(0.05, 0.15, 0.02), EBONY);
    model.cuboid(vec3(0.0, 0.74, 0.2), vec3(0.08, 0.012, 0.04), PAPER.dimmed(0.7));
    model.standing(vec3(0.0, 1.95, 0.08), 0.0, |model| {
        model.lathe(
            &[[0.04, 0.0], [0.04, 0.2], [0.075, 0.25], [0.06, 0.33], [0.0, 0.35]],
            sides,
            varnish,
        );
    });
}
