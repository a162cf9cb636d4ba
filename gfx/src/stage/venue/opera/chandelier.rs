//! A chandelier: two rings of candles over a basket of crystal.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::finishes::{FLAME, GILT};
use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};

/// Its widest ring has a radius of 1, about the origin, and its chain is `drop` long.
pub fn build(model: &mut PropMesh, drop: f32) {
    let stem = [
        [0.0, -0.9],
        [0.14, -0.7],
        [0.05, -0.3],
        [0.16, 0.2],
        [0.05, 0.7],
        [0.2, 1.3],
        [0.03, 1.4],
    ];
    model.lathe(&stem, 5, GILT.dimmed(0.8));
    model.rod(Vec3::Y * 1.4, Vec3::Y * drop, 0.03, 3, GILT.dimmed(0.5));
    for (radius, height, candles) in [(1.0, 0.0, 12), (0.58, 0.55, 7)] {
        let hoop = [[radius, height - 0.05], [radius, height + 0.05]];
        model.lathe(&[hoop[0], hoop[1], hoop[0]], candles, GILT);
        for angle in (0..candles).map(|it| (it as f32 + 0.3) / candles as f32 * TAU) {
            let foot = around(angle, radius, height);
            model.panel(foot + Vec3::Y * 0.13, [0.025, 0.1], Finish::lamp([255, 230, 200], 0.55));
            model.lozenge(foot + Vec3::Y * 0.32, [0.055, 0.11], FLAME);
            for bead in 1..5 {
                let along = bead as f32 / 5.0;
                let at =
                    around(angle, radius * (1.0 - along * along), height - along * radius * 0.85);
                let sparkle = 0.4 + 0.35 * (angle * 5.0 + along * 9.0).sin().abs();
                model.lozenge(
                    at + vec3(0.0, -0.03, 0.02),
                    [0.04, 0.08],
                    Finish::lamp([255, 225, 215], sparkle),
                );
            }
        }
    }
}
