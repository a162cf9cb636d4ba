//! Outlines as distance fields, which stay sharp at any size or angle and can take an ink edge.

use glam::{Vec2, vec2};
use zeno::{Command, PathData};

/// How far from the outline a field reaches, in texels.
pub const SPREAD: f32 = 12.0;

pub struct Field {
    /// Where the top left corner of the first texel lies, in the outline's own space.
    pub corner: Vec2,
    pub size: [usize; 2],
    /// 255 at `SPREAD` inside the outline, and 0 as far outside.
    pub texels: Vec<u8>,
}

type Edge = [Vec2; 2];

impl Field {
    /// `None` for an empty outline. `scale` turns its units into texels.
    pub fn of(outline: impl PathData, scale: Vec2) -> Option<Self> {
        let edges = flatten(outline, scale);
        let points = || edges.iter().flatten().copied();
        let corner = (points().reduce(Vec2::min)? - SPREAD).floor();
        let extent = (points().reduce(Vec2::max)? + SPREAD).ceil() - corner;
        let (width, height) = (extent.x as usize, extent.y as usize);
        let edges: Vec<Edge> = edges.iter().map(|edge| edge.map(|at| at - corner - 0.5)).collect();

        let inside = fill(&edges, width, height);
        let is_inside = |at: Vec2| inside[at.y.round() as usize * width + at.x.round() as usize];
        let mut squares = vec![SPREAD * SPREAD; width * height];
        for &[from, to] in &edges {
            // Where two contours overlap, the buried edges would show as seams.
            let (middle, aside) = (from.midpoint(to), (to - from).perp().normalize());
            if !(is_inside(middle + aside) && is_inside(middle - aside)) {
                bring_nearer(&mut squares, width, [from, to]);
            }
        }
        let texel = |(square, inside): (&f32, &bool)| {
            let depth = if *inside { square.sqrt() } else { -square.sqrt() };
            (128.0 + depth / SPREAD * 127.5) as u8
        };
        let texels = squares.iter().zip(&inside).map(texel).collect();
        Some(Self { corner, size: [width, height], texels })
    }
}

/// Straight edges, short enough that each is either buried or not.
fn flatten(outline: impl PathData, scale: Vec2) -> Vec<Edge> {
    const CURVE_PARTS: u8 = 6;
    const LENGTH_MAX: f32 = 12.0;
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
    let cut = |(&from, &to): (&Vec2, &Vec2)| {
        let parts = (from.distance(to) / LENGTH_MAX).ceil();
        let at = move |part: u32| from.lerp(to, part as f32 / parts);
        (0..parts as u32).map(move |part| [at(part), at(part + 1)])
    };
    let sides = contours.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    sides.flat_map(cut).collect()
}

fn bezier(controls: &[Vec2], along: f32) -> Vec2 {
    match controls.len() {
        1 => controls[0],
        count => bezier(&controls[..count - 1], along).lerp(bezier(&controls[1..], along), along),
    }
}

/// Which texels the outline winds round.
fn fill(edges: &[Edge], width: usize, height: usize) -> Vec<bool> {
    let mut turns = vec![0; width * height];
    for &[from, to] in edges {
        for row in from.y.min(to.y).ceil() as usize..from.y.max(to.y).ceil() as usize {
            let crossing = from.lerp(to, (row as f32 - from.y) / (to.y - from.y)).x;
            turns[row * width + crossing.ceil() as usize] += if to.y > from.y { 1 } else { -1 };
        }
    }
    let wind = |winding: &mut i32, turn: i32| {
        *winding += turn;
        Some(*winding != 0)
    };
    turns.into_iter().scan(0, wind).collect()
}

/// Lowers each squared distance that this edge is nearer than.
fn bring_nearer(squares: &mut [f32], width: usize, [from, to]: Edge) {
    let (low, high) = ((from.min(to) - SPREAD).ceil(), (from.max(to) + SPREAD).ceil());
    let along = to - from;
    let per_length = along / along.length_squared();
    let rows = squares.chunks_mut(width).enumerate().take(high.y as usize).skip(low.y as usize);
    for (y, row) in rows {
        for (x, square) in row.iter_mut().enumerate().take(high.x as usize).skip(low.x as usize) {
            let offset = vec2(x as f32, y as f32) - from;
            let nearest = along * offset.dot(per_length).clamp(0.0, 1.0);
            *square = square.min(offset.distance_squared(nearest));
        }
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
