//! Drawings in smoke and piano keys, which swing and never run straight.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::{chance, scatter};
use glam::{Vec2, vec2};

use super::stills::placed;
use crate::distance_field::DistanceField;

/// Three ribbons that scoop up to one note, and curl away behind it.
pub fn glissando(field: &mut DistanceField, time: f32, grown: f32) {
    for (ribbon, side) in [0.0, 1.0, -1.0_f32].into_iter().enumerate() {
        let tail = (time - 0.15).max(0.0) * (1.1 + 0.3 * chance(ribbon, 1));
        let height = |along: f32| {
            let swing = (along * 8.0 - 1.0 - time * 4.0).sin() * 0.1;
            (swing + side * (0.17 + 0.1 * grown)) * (1.0 - along * along)
        };
        field.trace(28, |along| {
            let swell = ((along - tail) * 2.2).min((1.01 - along) * 4.0).min(1.0);
            let weight = if side == 0.0 { 0.055 } else { 0.022 };
            vec2(along * 1.6 - 0.75, height(along)).extend(swell * weight)
        });
        if side != 0.0 {
            let middle = vec2(-0.5 + 0.2 * side, side * (0.4 + 0.12 * grown));
            curl(field, middle, 0.13, side, 0.02 * (1.0 - time));
        }
    }
    flat(field, vec2(0.25, 0.36 + 0.15 * grown), 0.2 * ((1.0 - time) * 2.5).min(1.0));
}

/// A keyboard swept over in a crescent. Its keys fly off from the tail.
pub fn key_sweep(field: &mut DistanceField, time: f32, grown: f32) {
    const KEYS: usize = 17;
    let mut keys = Vec::new();
    for key in (0..KEYS).filter(|key| *key as f32 / KEYS as f32 > time * 1.5 - 0.45) {
        let along = (key as f32 + 0.5) / KEYS as f32;
        let length = 0.07 + 0.3 * (along.powf(1.4) * PI).sin().powf(0.7);
        let outer = 0.78 + 0.05 * grown + 0.06 * time * scatter(key, 2);
        let corner = |across: f32, inward: f32| {
            let angle = 2.9 - (along + across / KEYS as f32) * 3.75;
            Vec2::from_angle(angle) * (outer - length * inward)
        };
        // The black keys are the notches, in twos and threes.
        let [before, after] =
            [key + 6, key].map(|gap| if matches!(gap % 7, 2 | 6) { 0.42 } else { 0.16 });
        keys.push(vec![
            corner(-0.42, 0.0),
            corner(0.42, 0.0),
            corner(0.42, 0.42),
            corner(after, 0.42),
            corner(after, 1.0),
            corner(-before, 1.0),
            corner(-before, 0.42),
            corner(-0.42, 0.42),
        ]);
    }
    field.fill(&keys);
}

/// Wisps that chase each other round a ring, each ending in a curl.
pub fn smoke_ring(field: &mut DistanceField, time: f32, grown: f32) {
    const WISPS: usize = 4;
    let left = 1.0 - time;
    for wisp in 0..WISPS {
        let start = wisp as f32 / WISPS as f32 * TAU - time * 1.2;
        let place = |along: f32| {
            Vec2::from_angle(start - along * 2.1) * (0.5 + 0.07 * grown + 0.24 * along)
        };
        field.trace(14, |along| {
            place(along).extend((along * PI).sin() * 0.07 * left - 0.012 * time + 0.006)
        });
        curl(field, place(0.1) * 0.72, 0.1, 1.0, 0.02 * left);
    }
}

/// A spiral that thins as it winds in, clockwise if `way` is -1.
fn curl(field: &mut DistanceField, middle: Vec2, radius: f32, way: f32, weight: f32) {
    field.trace(14, |along| {
        let out = Vec2::from_angle(way * (along * 8.5 - 1.5)) * radius * (1.0 - 0.8 * along);
        (middle + out).extend(weight * (0.4 + (along * PI).sin()))
    });
}

pub fn flat(field: &mut DistanceField, middle: Vec2, size: f32) {
    field.stroke(&placed(&[[-0.28, 0.8, 0.06], [-0.28, -0.76, 0.06]], middle, size));
    #[rustfmt::skip]
    let bowl = [
        [-0.28, -0.12, 0.04], [0.04, 0.06, 0.08], [0.3, -0.1, 0.12], [0.14, -0.46, 0.09],
        [-0.28, -0.78, 0.04],
    ];
    field.flourish(&placed(&bowl, middle, size));
}

pub fn saxophone(field: &mut DistanceField) {
    #[rustfmt::skip]
    let tube = [
        [-0.68, 0.7, 0.03], [-0.46, 0.78, 0.045], [-0.27, 0.68, 0.06], [-0.22, 0.2, 0.1],
        [-0.22, -0.4, 0.15], [0.0, -0.66, 0.17], [0.24, -0.44, 0.17], [0.32, -0.14, 0.18],
    ];
    field.flourish(&placed(&tube, Vec2::ZERO, 1.0));
    field.polygon(&[vec2(0.15, -0.16), vec2(0.12, 0.32), vec2(0.78, -0.08), vec2(0.47, -0.28)]);
    for key in [0.0, 1.0, 2.0] {
        field.disc(vec2(-0.42 - 0.025 * key, 0.3 - 0.25 * key), 0.08);
    }
}
