//! The still cells of the effect sheet: musical signs, sparks, and shapes of light.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{electronic, jazz};
use crate::distance_field::DistanceField;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StillCell {
    Clef,
    Quaver,
    Beamed,
    Fermata,
    Bolt,
    Flat,
    Saxophone,
    Record,
    Pads,
    Sparkle,
    /// A streak with its head at the top.
    Spark,
    Disc,
    Ring,
    /// Fills the middle half of the cell's width, and all its height.
    Bar,
    Solid,
    Frame,
    Chevron,
    Pennant,
    Glow,
    /// Light from a lamp at the top, with soft edges.
    Beam,
    /// The same with crisp edges and streaks.
    Cone,
    /// Brightest along the bottom.
    Wash,
}

impl StillCell {
    pub const ALL: [Self; 22] = {
        use StillCell::*;
        [
            Clef, Quaver, Beamed, Fermata, Bolt, Flat, Saxophone, Record, Pads, Sparkle, Spark,
            Disc, Ring, Bar, Solid, Frame, Chevron, Pennant, Glow, Beam, Cone, Wash,
        ]
    };

    pub fn draw(self, field: &mut DistanceField) {
        let corners =
            |points: &[[f32; 2]]| points.iter().map(|&it| Vec2::from(it)).collect::<Vec<_>>();
        let feather = |value: f32, width: f32| (value / width).clamp(0.0, 1.0);
        match self {
            Self::Clef => clef(field),
            Self::Quaver => quaver(field, vec2(-0.2, -0.5), 1.0),
            Self::Beamed => {
                for head in [vec2(-0.48, -0.52), vec2(0.3, -0.36)] {
                    crotchet(field, head, 0.9);
                }
                field.polygon(&corners(&[[-0.3, 0.32], [0.56, 0.5], [0.56, 0.76], [-0.3, 0.58]]));
            }
            Self::Fermata => {
                field.trace(20, |t| {
                    (Vec2::from_angle(t * PI) * 0.74 - Vec2::Y * 0.35)
                        .extend(0.025 + 0.09 * (t * PI).sin())
                });
                field.disc(vec2(0.0, -0.22), 0.15);
            }
            Self::Bolt => field.polygon(&corners(&[
                [-0.08, 0.84],
                [0.46, 0.84],
                [0.12, 0.22],
                [0.5, 0.22],
                [-0.36, -0.86],
                [-0.08, -0.12],
                [-0.46, -0.12],
            ])),
            Self::Flat => jazz::flat(field, Vec2::ZERO, 1.0),
            Self::Saxophone => jazz::saxophone(field),
            Self::Record => electronic::record(field),
            Self::Pads => electronic::pads(field),
            Self::Sparkle => field.polygon(&star(4, 0.0, |_| 0.85, 0.17)),
            Self::Spark => {
                field.polygon(&corners(&[[0.0, 0.85], [0.5, 0.5], [0.0, -0.85], [-0.5, 0.5]]))
            }
            Self::Disc => field.disc(Vec2::ZERO, 0.8),
            Self::Ring => field.field(|point| 0.012 - (point.length() - 0.82).abs()),
            Self::Bar => field.field(|point| (0.5 - point.x.abs()) * 0.25),
            Self::Solid => field.field(|_| 1.0),
            Self::Frame => field.field(|point| {
                let outside = (point.abs() - vec2(0.5, 0.4)).max(Vec2::ZERO).length();
                0.045 - (outside - 0.3).abs()
            }),
            Self::Chevron => field.polygon(&corners(&[
                [0.0, 0.6],
                [-0.8, -0.15],
                [-0.8, -0.6],
                [0.0, 0.1],
                [0.8, -0.6],
                [0.8, -0.15],
            ])),
            Self::Pennant => field.polygon(&corners(&[
                [-0.8, 0.88],
                [0.8, 0.88],
                [0.8, -0.88],
                [0.0, -0.62],
                [-0.8, -0.88],
            ])),
            Self::Glow => field.haze(|point| feather(1.0 - point.length(), 1.0).powi(3)),
            Self::Beam => field.haze(|point| {
                feather(1.0 - point.x * point.x, 1.0).powi(2)
                    * feather(point.y + 1.0, 2.0).powf(1.4)
            }),
            Self::Cone => field.haze(|Vec2 { x, y }| {
                let streaks = 0.06 * (x * 9.0 + 1.0).sin() + 0.04 * (x * 23.0).sin();
                let body = 0.6 + streaks + 0.3 * feather(x.abs() - 0.84, 0.02);
                body * feather(0.98 - x.abs(), 0.05)
                    * (0.6 + 0.34 * y + 0.06 * y * y)
                    * feather(y + 1.02, 0.1)
            }),
            Self::Wash => field.haze(|point| feather(1.0 - point.y, 2.0).powi(2)),
        }
    }
}

/// The corners of a star whose points are `reach` long.
pub fn star(points: usize, turn: f32, reach: impl Fn(usize) -> f32, waist: f32) -> Vec<Vec2> {
    let corner = |index: usize| {
        let radius = if index.is_multiple_of(2) { reach(index / 2) } else { waist };
        Vec2::from_angle(turn + index as f32 / (2 * points) as f32 * TAU) * radius
    };
    (0..2 * points).map(corner).collect()
}

pub fn placed(points: &[[f32; 3]], at: Vec2, size: f32) -> Vec<Vec3> {
    points.iter().map(|&point| Vec3::from(point) * size + at.extend(0.0)).collect()
}

pub fn crotchet(field: &mut DistanceField, head: Vec2, size: f32) {
    field.stroke(&placed(&[[-0.08, -0.045, 0.19], [0.08, 0.045, 0.19]], head, size));
    field.stroke(&placed(&[[0.22, 0.08, 0.05], [0.22, 1.17, 0.05]], head, size));
}

pub fn quaver(field: &mut DistanceField, head: Vec2, size: f32) {
    crotchet(field, head, size);
    let flag = [[0.22, 1.24, 0.05], [0.36, 0.98, 0.1], [0.62, 0.7, 0.07], [0.56, 0.34, 0.02]];
    field.flourish(&placed(&flag, head, size));
}

fn clef(field: &mut DistanceField) {
    #[rustfmt::skip]
    let path = [
        [-0.02, -0.39, 0.02], [-0.1, -0.27, 0.035], [-0.05, -0.1, 0.055], [0.13, -0.06, 0.065],
        [0.3, -0.2, 0.06], [0.27, -0.45, 0.04], [0.0, -0.56, 0.028], [-0.29, -0.44, 0.042],
        [-0.38, -0.14, 0.068], [-0.21, 0.14, 0.082], [0.06, 0.38, 0.072], [0.19, 0.64, 0.042],
        [0.1, 0.88, 0.052], [-0.05, 0.71, 0.042], [-0.05, 0.4, 0.03], [0.04, -0.15, 0.028],
        [0.13, -0.7, 0.028], [0.05, -0.89, 0.028], [-0.13, -0.88, 0.035],
    ];
    field.flourish(&placed(&path, Vec2::ZERO, 0.92));
    field.stroke(&[vec3(-0.13, -0.73, 0.095); 2]);
}
