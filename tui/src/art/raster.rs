//! A scanline rasteriser: turns shapes into runs of dots, with hard edges.

use std::f32::consts::FRAC_PI_4;

use downbeat_content::art::{Outline, Shape};
use glam::{Affine2, Vec2, vec2};

/// Part of one row: its `y`, its first dot, and the dot after its last.
pub type Run = (i32, i32, i32);

/// From art units to pixels. `facing` is 1 for right and -1 for left.
pub fn place(origin: Vec2, scale: f32, facing: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(vec2(scale * facing, -scale), 0.0, origin)
}

/// The parts of `runs` that lie on `host`.
pub fn clipped(runs: &[Run], host: &[Run]) -> Vec<Run> {
    let shared = |&(y, from, to): &Run| {
        let level = host.iter().filter(move |run| run.0 == y);
        level.map(move |run| (y, from.max(run.1), to.min(run.2))).filter(|run| run.1 < run.2)
    };
    runs.iter().flat_map(shared).collect()
}

/// Covers a shape and its copies.
pub fn shape(shape: &Shape, place: Affine2, paint: &mut impl FnMut(Run)) {
    for copy in shape.copies() {
        outline(&shape.outline, place * Affine2::from_cols_array_2d(&copy), paint);
    }
}

fn outline(outline: &Outline, place: Affine2, paint: &mut impl FnMut(Run)) {
    let placed = |points: &[[f32; 2]]| -> Vec<Vec2> {
        points.iter().map(|&point| place.transform_point2(point.into())).collect()
    };
    match outline {
        Outline::Area(points) | Outline::Round(points) => polygon(&placed(points), paint),
        Outline::Lines { radius, strokes } => {
            let radius = radius * place.matrix2.x_axis.length();
            for points in strokes {
                for pair in placed(points).windows(2) {
                    stroke((pair[0], radius), (pair[1], radius), paint);
                }
            }
        }
        // These have no place of their own: their puppet draws them.
        Outline::Limb(_) | Outline::Guest(_) => {}
    }
}

/// A line with round ends, each with its own radius. It is never too thin to be seen unbroken.
pub fn stroke(from: (Vec2, f32), to: (Vec2, f32), paint: &mut impl FnMut(Run)) {
    let side = (to.0 - from.0).try_normalize().unwrap_or(Vec2::X).perp();
    let eighth = Vec2::from_angle(FRAC_PI_4);
    let mut points = [Vec2::ZERO; 10];
    for (cap, ((centre, radius), mut outward)) in
        points.chunks_mut(5).zip([(from, side), (to, -side)])
    {
        for point in cap {
            *point = centre + outward * vec2(radius.max(0.25), radius.max(0.5));
            outward = eighth.rotate(outward);
        }
    }
    polygon(&points, paint);
}

/// However small it is, it covers at least one dot.
pub fn polygon(points: &[Vec2], paint: &mut impl FnMut(Run)) {
    let top = points.iter().fold(f32::MAX, |top, point| top.min(point.y));
    let bottom = points.iter().fold(f32::MIN, |bottom, point| bottom.max(point.y));
    let (first, after) = (nearest(top), nearest(bottom));
    if first == after {
        let middle = top.midpoint(bottom);
        cross(points, middle, middle.floor() as i32, paint);
    }
    for y in first.max(0)..after {
        cross(points, y as f32 + 0.5, y, paint);
    }
}

fn cross(points: &[Vec2], level: f32, y: i32, paint: &mut impl FnMut(Run)) {
    let mut crossings = [0.0; 32];
    let mut count = 0;
    let Some(&(mut a)) = points.last() else { return };
    for &b in points {
        if (a.y < level) != (b.y < level) && count < crossings.len() {
            crossings[count] = a.x + (level - a.y) / (b.y - a.y) * (b.x - a.x);
            count += 1;
        }
        a = b;
    }
    crossings[..count].sort_unstable_by(f32::total_cmp);
    for &[left, right] in crossings[..count].as_chunks().0 {
        let from = nearest(left * 2.0);
        paint((y, from, nearest(right * 2.0).max(from + 1)));
    }
}

/// Rounds halves up on both sides of zero, so that a shape moved by whole pixels keeps its form.
pub fn nearest(value: f32) -> i32 {
    (value + 0.501).floor() as i32
}
