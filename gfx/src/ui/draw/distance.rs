//! The signed distance field of a glyph or an icon, from its Bézier outline.

use glam::{Vec2, vec2};
use zeno::{Command, PathData};

use crate::distance_field::DistanceField;

/// How far from the outline a field reaches, in texels.
pub const SPREAD: f32 = 12.0;

pub struct Field {
    /// Where the top left corner of the first texel lies, in the outline's own space.
    pub corner: Vec2,
    pub size: [usize; 2],
    /// 255 at `SPREAD` inside the outline, and 0 as far outside.
    pub texels: Vec<u8>,
}

impl Field {
    /// `None` for an empty outline. `scale` turns its units into texels.
    pub fn of(outline: impl PathData, scale: Vec2) -> Option<Self> {
        let contours = flatten(outline, scale);
        let points = || contours.iter().filter(|contour| contour.len() > 1).flatten().copied();
        let corner = (points().reduce(Vec2::min)? - SPREAD).floor();
        let extent = (points().reduce(Vec2::max)? + SPREAD).ceil() - corner;
        let size = [extent.x as usize, extent.y as usize];
        let mut field = DistanceField::new(size, -corner, Vec2::ONE, SPREAD);
        field.fill(&contours);
        Some(Self { corner, size, texels: field.texels() })
    }
}

fn flatten(outline: impl PathData, scale: Vec2) -> Vec<Vec<Vec2>> {
    const CURVE_PARTS: u8 = 6;
    let mut contours: Vec<Vec<Vec2>> = Vec::new();
    for command in outline.commands() {
        let controls = match command {
            Command::MoveTo(to) => {
                contours.push(Vec::new());
                vec![to]
            }
            Command::LineTo(to) => vec![to],
            Command::QuadTo(control, to) => vec![control, to],
            Command::CurveTo(first, second, to) => vec![first, second, to],
            Command::Close => continue,
        };
        let Some(contour) = contours.last_mut() else { continue };
        let controls = controls.iter().map(|point| vec2(point.x, point.y) * scale);
        let curve: Vec<Vec2> = contour.last().copied().into_iter().chain(controls).collect();
        let parts = if curve.len() > 2 { CURVE_PARTS } else { 1 };
        contour.extend((1..=parts).map(|part| bezier(&curve, f32::from(part) / f32::from(parts))));
    }
    contours
}

fn bezier(controls: &[Vec2], along: f32) -> Vec2 {
    match controls.len() {
        1 => controls[0],
        count => bezier(&controls[..count - 1], along).lerp(bezier(&controls[1..], along), along),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depth(outline: &str, at: Vec2) -> f32 {
        let field = Field::of(outline, Vec2::ONE).unwrap();
        let texel = (at - field.corner).floor();
        let value = field.texels[texel.y as usize * field.size[0] + texel.x as usize];
        (f32::from(value) - 127.5) / 127.5 * SPREAD
    }

    #[test]
    fn texels_hold_the_signed_distance_to_the_outline() {
        let frame = "M0 0H60V60H0Z M20 20V40H40V20Z";
        for (x, expected) in [(-5.5, -5.5), (3.5, 3.5), (17.5, 2.5), (24.5, -4.5)] {
            assert!((depth(frame, vec2(x, 30.5)) - expected).abs() < 0.1, "at {x}");
        }
    }

    #[test]
    fn overlapping_contours_leave_no_seam() {
        assert!(depth("M0 0H40V60H0Z M30 0H70V60H30Z", vec2(39.5, 30.5)) > 11.0);
    }
}
