//! Thunder Bowl's set: two walls of speakers under neon bolts, leaning trusses and flame pots.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use crate::mesh::props::{Finish, PropMesh};
use crate::mesh::shapes::BakedLamp;
use crate::stage::venue::{GROUND, set_mesh};

const VINYL: Finish = Finish::matt([52, 40, 72]);
const GRILLE: Finish = Finish::matt([104, 92, 128]);
const CHROME: Finish = Finish { roughness: 0.3, glow: 0.06, ..Finish::matt([150, 140, 196]) };
const BLACK: Finish = Finish { roughness: 0.3, ..Finish::matt([24, 16, 36]) };
const MAGENTA: [u8; 3] = [255, 61, 129];
const CABINET: f32 = 0.84;
/// The right-hand wall's inner column, and how many cabinets each column has.
const WALL: Vec3 = vec3(3.75, 0.0, -2.75);
const WALL_TURN: f32 = -0.62;
const COLUMNS: [usize; 4] = [2, 2, 4, 5];
/// On the right. The left has their mirror images.
pub const FLAME_POTS: [Vec3; 2] = [vec3(3.45, 0.22, -1.7), vec3(3.8, 0.22, -0.3)];
pub const BOLT: Vec3 = vec3(4.2, 2.65, -2.2);

/// A point on the right-hand truss, from 0 at its foot to 1.
fn tower(along: f32) -> Vec3 {
    vec3(3.75, 0.0, -4.0).lerp(vec3(2.6, 5.8, -2.9), along)
}

/// The faces of the lamps on the right-hand truss.
pub fn lamps() -> impl Iterator<Item = Vec3> {
    (0..4).map(|it| tower(0.44 + 0.15 * it as f32) + vec3(0.2, 0.0, 0.35))
}

/// A steel edge over a ring of bass bins.
pub fn riser(model: &mut PropMesh) {
    model.lathe(&[[5.6, -0.2], [5.6, -0.02], [4.98, -0.02]], 24, VINYL);
    model.lathe(&[[5.6, -0.3], [5.6, -0.2]], 24, Finish::neon(0.9));
    model.lathe(&[[5.5, GROUND], [5.5, -0.3]], 24, BLACK);
    for angle in (-5..5).map(|it| it as f32 / 24.0 * TAU + TAU / 48.0) {
        let out = vec3(angle.sin(), 0.0, angle.cos());
        model.pointing(out * 5.5 + Vec3::Y * -0.9, out, |model| {
            model.lathe(&[[0.5, 0.0], [0.44, 0.06]], 10, Finish::neon(0.4));
            model.lathe(&[[0.44, 0.06], [0.0, 0.0]], 10, VINYL);
        });
    }
}

pub fn rigging(model: &mut PropMesh, sides: u32) {
    set_mesh::rail(model, CHROME);
    model.on_both_sides(|model| {
        model.truss([&tower, &|along| tower(along) + Vec3::X * 0.42], 10, 0.05, sides / 2, CHROME);
        for lamp in lamps() {
            model.pointing(lamp, vec3(-0.3, -0.1, 1.0), |model| {
                model.lathe(&[[0.1, -0.35], [0.17, 0.02]], sides, BLACK);
                model.lathe(&[[0.17, 0.02], [0.1, 0.03]], sides, Finish::neon(0.9));
                model.lathe(&[[0.1, 0.03], [0.0, 0.03]], sides, Finish::lamp([255, 244, 220], 0.9));
            });
        }
        for pot in FLAME_POTS {
            model.standing(pot, 0.0, |model| {
                model.lathe(&[[0.2, -0.22], [0.11, -0.12], [0.15, 0.0]], sides, CHROME);
                model.lathe(&[[0.15, 0.0], [0.0, 0.01]], sides, Finish::lamp([255, 130, 40], 0.8));
            });
        }
    });
}

pub fn speaker_walls(model: &mut PropMesh, sides: u32) {
    let lamps = [
        BakedLamp::new(vec3(1.0, 1.5, 0.0), vec3(1.1, 1.0, 1.1), 4.0),
        BakedLamp::new(BOLT + Vec3::Z, vec3(1.6, 0.3, 0.8), 1.6),
    ];
    model.on_both_sides(|model| {
        model.lit_by(vec3(0.5, 0.46, 0.64), &lamps, |model| {
            model.standing(WALL, WALL_TURN, |model| wall(model, sides));
        });
        let bolt = [
            (-0.08, 0.84),
            (0.46, 0.84),
            (0.12, 0.22),
            (0.5, 0.22),
            (-0.36, -0.86),
            (-0.08, -0.12),
            (-0.46, -0.12),
            (-0.08, 0.84),
        ];
        let bolt = bolt.map(|(x, y)| BOLT + vec3(x, y, 0.0) * 0.8);
        model.ribbon(&bolt, 0.04, Finish::lamp([255, 190, 215], 1.0));
        for face in [[6, 2, 1, 0], [5, 4, 3, 2], [6, 5, 2, 2]] {
            model.quad(face.map(|it| bolt[it] - Vec3::Z * 0.02), Finish::lamp(MAGENTA, 0.85));
        }
    });
}

/// The walls' shape, a little smaller. In the house's layer it spares drawing those behind them.
pub fn wall_masks(model: &mut PropMesh) {
    model.on_both_sides(|model| {
        model.standing(WALL, WALL_TURN, |model| {
            for (column, cabinets) in COLUMNS.into_iter().enumerate() {
                let half = [CABINET / 2.0 - 0.02, cabinets as f32 * CABINET / 2.0 - 0.05];
                model.panel(vec3(column as f32 * CABINET, half[1], 0.0), half, VINYL);
            }
        });
    });
}

/// Columns of cabinets that step up toward the wings, each under its amplifier.
fn wall(model: &mut PropMesh, sides: u32) {
    let half = CABINET / 2.0;
    model.cuboid(
        vec3(CABINET * 1.5, GROUND / 2.0, 0.0),
        vec3(CABINET * 2.0, -GROUND / 2.0 - 0.03, 0.5),
        VINYL,
    );
    for (column, cabinets) in COLUMNS.into_iter().enumerate() {
        let (x, top) = (column as f32 * CABINET, cabinets as f32 * CABINET);
        for row in 0..cabinets {
            let middle = vec3(x, (row as f32 + 0.5) * CABINET, 0.4);
            model.standing(middle, 0.0, |model| cabinet(model, (row + column) % 2 == 0, sides));
        }
        model.cuboid(vec3(x, top + 0.14, 0.0), vec3(half - 0.04, 0.14, 0.36), VINYL);
        model.panel(vec3(x, top + 0.08, 0.37), [half - 0.1, 0.04], Finish::matt([200, 170, 120]));
        for valve in [-0.24, -0.08, 0.08, 0.24] {
            model.panel(
                vec3(x + valve, top + 0.19, 0.37),
                [0.03, 0.04],
                Finish::lamp([255, 150, 50], 0.9),
            );
        }
        model.cuboid(vec3(x, top / 2.0, 0.0), vec3(half, top / 2.0, 0.36), VINYL);
    }
}

/// The face of one, with a large cone or four small ones.
fn cabinet(model: &mut PropMesh, is_bass: bool, sides: u32) {
    let small = [(-0.18, -0.18), (0.18, -0.18), (-0.18, 0.18), (0.18, 0.18)];
    let (cones, radius, sides) =
        if is_bass { (&[(0.0, 0.0)][..], 0.32, sides + 4) } else { (&small[..], 0.16, sides) };
    for &(x, y) in cones {
        model.pointing(vec3(x, y, 0.02), Vec3::Z, |model| {
            if is_bass {
                model.lathe(&[[radius + 0.04, 0.05], [radius, 0.06]], sides, Finish::neon(0.8));
            }
            model.lathe(&[[radius, 0.06], [0.0, 0.0]], sides, BLACK);
            model.lathe(&[[radius * 0.3, 0.03], [0.0, 0.09]], sides / 2, GRILLE.dimmed(1.4));
        });
    }
    let reach = CABINET / 2.0 - 0.035;
    model.sheet([1, 1], |u, v| {
        (vec3(2.0 * u - 1.0, 2.0 * v - 1.0, 0.0) * reach, GRILLE.dimmed(0.6 + 0.4 * v))
    });
}
