//! The cross-sections that parts are swept from: superellipses, with a keel and flutes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use downbeat_content::fighters::ModelPart;
use glam::Vec2;

use crate::mesh::curve::Grain;

/// A cross-section of unit size, with enough sides for one of this radius.
pub fn section(part: Option<&ModelPart>, radius: f32, grain: Grain) -> Vec<Vec2> {
    let square = part.and_then(|part| part.square).unwrap_or(2.0);
    let keel = part.map_or(0.0, |part| part.keel);
    let needed = (PI / (1.0 - (grain.error / radius).min(1.0)).acos()).ceil() as u16;
    let flutes = part.and_then(|part| part.flutes).filter(|(count, _)| needed > *count);
    let sides = match flutes {
        Some((count, _)) => needed.max(count * 3).next_multiple_of(count),
        None if needed < 4 => 3,
        None => needed.next_multiple_of(2),
    };
    let point = |side: u16| {
        let angle = f32::from(side) / f32::from(sides) * TAU;
        let round = Vec2::from_angle(angle + FRAC_PI_2);
        let point = round.signum() * round.abs().powf(2.0 / square);
        let groove = flutes.map_or(0.0, |(count, depth)| {
            depth * (1.0 - (angle * f32::from(count) / 2.0).sin().abs())
        });
        point * Vec2::new(1.0 - keel * point.y, 1.0) * (1.0 - groove)
    };
    (0..sides).map(point).collect()
}
