//! The sky over Thunder Bowl: banks of cloud against a burning horizon.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::chance;
use glam::{FloatExt, Vec3, vec3};

use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};

fn glowing(colour: Vec3) -> Finish {
    Finish::lamp(colour.as_u8vec3().into(), 0.36)
}

pub fn sky(model: &mut PropMesh, radius: f32) {
    const CLOUDS: usize = 34;
    for cloud in 0..CLOUDS {
        let angle = (cloud as f32 + chance(cloud, 0)) / CLOUDS as f32 * TAU;
        let (span, base) = (0.14 + 0.16 * chance(cloud, 1), 0.33 + 0.4 * chance(cloud, 2));
        // Each is flat underneath, where the bowl lights it, and billows on top.
        model.sheet([9, 1], |u, v| {
            let billow = (u * PI).sin().max(0.0).sqrt() * (0.7 + 0.3 * (u * 3.0 * PI).sin().abs());
            let at = around(
                angle + (2.0 * u - 1.0) * span,
                1.5 + base * 0.3,
                base + v * billow * span * 0.6,
            );
            (at * radius, glowing(vec3(150.0, 30.0, 90.0).lerp(vec3(8.0, 0.0, 26.0), v)))
        });
    }
    let rings = [
        (2.0, -0.6, vec3(255.0, 110.0, 70.0)),
        (2.0, 0.3, vec3(235.0, 84.0, 70.0)),
        (2.0, 0.44, vec3(190.0, 26.0, 96.0)),
        (2.0, 0.72, vec3(40.0, 6.0, 64.0)),
        (0.0, 2.0, Vec3::ZERO),
    ];
    for pair in rings.windows(2) {
        let (low, high) = (pair[0], pair[1]);
        model.sheet([16, 1], |u, v| {
            let at = around(u * TAU, low.0.lerp(high.0, v), low.1.lerp(high.1, v));
            (at * radius, glowing(low.2.lerp(high.2, v)))
        });
    }
}
