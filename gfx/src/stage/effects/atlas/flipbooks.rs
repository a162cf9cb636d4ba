//! The animated cells of the effect sheet, drawn frame by frame.
//!
//! A blow travels toward +X. Like an attack's pose, its first frame is the impact: it is already
//! large, holds, and then breaks up.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::{chance, scatter};
use downbeat_view::ease_out;
use glam::{Vec2, vec2};

use super::stills::{crotchet, quaver, star};
use super::{electronic, jazz};
use crate::distance_field::DistanceField;

pub const FRAMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flipbook {
    /// A stave that narrows to a rapier's point.
    StaveThrust,
    /// A stave swept over in a crescent.
    StaveSlash,
    /// A stave closed into a shield.
    StaveRing,
    /// Forked lightning, straight ahead.
    BoltFork,
    /// Lightning from above, which splashes on the floor.
    BoltDrop,
    /// Jagged rings, as from a speaker.
    ShockRings,
    Glissando,
    KeySweep,
    SmokeRing,
    SquareWave,
    LevelMeter,
    StepRing,
    Burst,
    Puff,
}

impl Flipbook {
    pub const ALL: [Self; 14] = {
        use Flipbook::*;
        [
            StaveThrust,
            StaveSlash,
            StaveRing,
            BoltFork,
            BoltDrop,
            ShockRings,
            Glissando,
            KeySweep,
            SmokeRing,
            SquareWave,
            LevelMeter,
            StepRing,
            Burst,
            Puff,
        ]
    };

    pub fn draw(self, field: &mut DistanceField, frame: usize) {
        let time = frame as f32 / FRAMES as f32;
        let grown = ease_out(time * 1.3);
        match self {
            Self::StaveThrust => stave(field, time, 3, |along, line| {
                let open = (1.0 - along).powf(0.7) * (0.6 + 0.4 * (along * 5.0).min(1.0));
                let wave = (along * 7.0 - time * 5.0).sin() * (0.04 + 0.12 * time) * (1.0 - along);
                vec2(along * 1.7 - 0.85, wave + line * open * (0.2 + 0.08 * grown))
            }),
            Self::StaveSlash => stave(field, time, 4, |along, line| {
                let open = (along.powf(1.3) * PI).sin().max(0.0).powf(0.6);
                Vec2::from_angle(3.0 - along * 3.9) * (0.62 + 0.06 * grown + line * open * 0.17)
            }),
            Self::StaveRing => stave(field, time, 6, |along, line| {
                let radius = 0.6 + 0.1 * grown + line * 0.125;
                Vec2::from_angle(PI + time - along * TAU * 1.02) * radius
            }),
            Self::BoltFork => {
                lightning(field, [vec2(-0.85, 0.0), vec2(0.85, 0.0)], 0.056, frame, 0);
                for (fork, side) in [(1, -1.0), (2, 1.0)] {
                    let ends =
                        [vec2(-0.3 + 0.2 * side, 0.0), vec2(0.7, side * (0.36 + 0.2 * grown))];
                    lightning(field, ends, 0.028, frame, fork);
                }
            }
            Self::BoltDrop => {
                lightning(field, [vec2(-0.25, 0.88), vec2(0.0, -0.8)], 0.075, frame, 3);
                for (splash, angle) in [0.25, 0.85, 2.25, 2.9].into_iter().enumerate() {
                    let ray = |reach: f32| vec2(0.0, -0.78) + Vec2::from_angle(angle) * reach;
                    lightning(
                        field,
                        [ray(0.1 + 0.3 * grown), ray(0.65 + 0.2 * grown)],
                        0.028,
                        frame,
                        4 + splash,
                    );
                }
            }
            Self::ShockRings => shock_rings(field, frame, grown),
            Self::Glissando => jazz::glissando(field, time, grown),
            Self::KeySweep => jazz::key_sweep(field, time, grown),
            Self::SmokeRing => jazz::smoke_ring(field, time, grown),
            Self::SquareWave => electronic::square_wave(field, frame),
            Self::LevelMeter => electronic::level_meter(field, frame),
            Self::StepRing => electronic::step_ring(field, frame),
            Self::Burst => burst(field, frame, grown),
            Self::Puff => puff(field, time, grown),
        }
    }
}

/// Five lines along a path, from -1 to 1 across it. They are rubbed out from the tail as time
/// passes, and the notes on them float off.
fn stave(field: &mut DistanceField, time: f32, notes: usize, path: impl Fn(f32, f32) -> Vec2) {
    for line in 0..5 {
        let tail = (time - 0.2).max(0.0) * (1.1 + 0.35 * chance(line, 1));
        field.trace(36, |along| {
            let swell = ((along - tail) * 5.0).min((1.02 - along) * 9.0).min(1.0);
            let weight = if line == 4 { 0.017 } else { 0.0105 };
            path(along, line as f32 / 2.0 - 1.0).extend(swell * weight * (1.0 - 0.3 * time))
        });
    }
    for note in 0..notes {
        let along = (note as f32 + 0.6) / (notes as f32 + 0.7);
        let head = path(along, scatter(note, notes) * 0.7) * (1.0 - 0.1 * time) - Vec2::Y * 0.04;
        let size = 0.23 * ((1.0 - time) * 2.5).min(1.0);
        if note % 2 == 0 { quaver(field, head, size) } else { crotchet(field, head, size) }
    }
}

/// A zigzag that strikes anew every second frame, and then thins and falls to pieces.
fn lightning(
    field: &mut DistanceField,
    [from, to]: [Vec2; 2],
    width: f32,
    frame: usize,
    seed: usize,
) {
    const KINKS: usize = 7;
    let across = (to - from).perp();
    let width = width * [1.2, 1.15, 1.1, 0.95, 0.75, 0.7, 0.55, 0.35][frame];
    let edge = |kink: usize, side: f32| {
        let draw = seed * 16 + frame / 2;
        let zig = if (kink + frame / 2).is_multiple_of(2) { 1.0 } else { -1.0 };
        let along = kink as f32 / KINKS as f32;
        let swell = (along * PI).sin().max(0.0).sqrt();
        let middle = from.lerp(to, along + (zig * 0.045 + scatter(kink, draw) * 0.02) * swell);
        middle
            + (across * zig * (0.03 + 0.06 * chance(kink + 9, draw))
                + across.normalize() * side * width)
                * swell
    };
    if frame < 5 {
        let sides =
            (0..KINKS).map(|it| edge(it, 1.0)).chain((1..=KINKS).rev().map(|it| edge(it, -1.0)));
        field.polygon(&sides.collect::<Vec<_>>());
    } else {
        for kink in (1..KINKS).filter(|kink| (kink + seed).is_multiple_of(frame - 3)) {
            field.polygon(&[
                edge(kink - 1, 0.0),
                edge(kink, 1.0),
                edge(kink + 1, 0.0),
                edge(kink, -1.0),
            ]);
        }
    }
}

fn shock_rings(field: &mut DistanceField, frame: usize, grown: f32) {
    let left = 1.0 - frame as f32 / FRAMES as f32;
    field.trace(36, |along| {
        let tooth = (along * 36.0).round() as usize % 36;
        let radius =
            0.62 + 0.12 * grown + (tooth % 2) as f32 * (0.05 + 0.07 * chance(tooth, frame / 2));
        let gap = if chance(tooth / 3, 3) > left + 0.3 { -0.03 } else { 0.0 };
        (Vec2::from_angle(along * TAU) * radius).extend(0.032 * left.sqrt() + gap)
    });
    for (ring, radius) in [0.46 + 0.18 * grown, 0.26 + 0.28 * grown].into_iter().enumerate() {
        field.trace(40, |along| {
            let width = (0.022 + 0.02 * (along * TAU).cos()) * left
                - 0.008 * (ring + 1) as f32 * (1.0 - left);
            (Vec2::from_angle(along * TAU) * radius).extend(width)
        });
    }
}

/// A star that flies apart into its points.
fn burst(field: &mut DistanceField, frame: usize, grown: f32) {
    const POINTS: usize = 10;
    let reach =
        |point| (0.42 + 0.3 * (point % 2) as f32 + 0.13 * chance(point, 7)) * (0.88 + 0.14 * grown);
    let corners = star(POINTS, 0.3, reach, [0.27, 0.22, 0.13].get(frame).copied().unwrap_or(0.0));
    if frame < 3 {
        return field.polygon(&corners);
    }
    let left = (FRAMES - frame) as f32 / FRAMES as f32;
    for &tip in corners.iter().step_by(2) {
        let (belly, width) = (tip * (1.0 - left * 0.7), tip.normalize().perp() * 0.07 * left);
        field.polygon(&[tip * (1.0 - left * 1.2), belly + width, tip, belly - width]);
    }
}

/// A limp little cloud, which sags and comes apart.
fn puff(field: &mut DistanceField, time: f32, grown: f32) {
    for lobe in 0..6 {
        let out = Vec2::from_angle(lobe as f32 + 0.3) * vec2(1.0, 0.65) * (0.3 + 0.28 * grown);
        let radius = (0.22 + 0.1 * chance(lobe, 2)) * (1.0 - time * time * 1.1);
        field.disc(out - Vec2::Y * 0.15 * time, radius);
    }
    if time < 0.45 {
        field.disc(Vec2::ZERO, 0.34);
    }
}
