//! Swept surfaces: lofts, lathes, tubes and bevelled slabs, each stitched over a stack of rings.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use glam::{Quat, Vec2, Vec3};

use super::curve::{Grain, Knot};

#[derive(Clone, Default)]
pub struct Hull {
    pub points: Vec<Vec3>,
    /// Where each point is for `Part::fade`. A slab's back is negative.
    pub stations: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

/// Some points and their station. A single point closes an end.
type HullRing = (Vec<Vec3>, f32);

/// A cross-section's points, about a middle and along two half axes.
pub fn ring(section: &[Vec2], middle: Vec3, wide: Vec3, deep: Vec3) -> Vec<Vec3> {
    section.iter().map(|on| middle + wide * on.x + deep * on.y).collect()
}

/// A unit circle's corners, from `start` sides past +Y toward +X.
pub fn circle(sides: u32, start: f32) -> Vec<Vec2> {
    (0..sides).map(|side| ((side as f32 + start) / sides as f32 * TAU).sin_cos().into()).collect()
}

/// The triangles of so many sides between two rings of indices, which wrap round.
pub fn band(rings: [Range<u32>; 2], sides: u32) -> impl Iterator<Item = [u32; 3]> {
    (0..sides).flat_map(move |side| {
        let corner =
            |ring: usize, on: u32| rings[ring].start + (side + on) % rings[ring].len() as u32;
        let [a, b, c, d] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
        [(a != b).then_some([a, b, c]), (c != d).then_some([a, c, d])].into_iter().flatten()
    })
}

impl Hull {
    fn stitch(rings: &[HullRing], looped: bool) -> Self {
        let mut hull = Self::default();
        let mut spans = Vec::new();
        for (points, station) in rings {
            let first = hull.points.len() as u32;
            spans.push(first..first + points.len() as u32);
            hull.points.extend(points);
            hull.stations.resize(hull.points.len(), *station);
        }
        spans.extend(looped.then(|| spans[0].clone()));
        for pair in spans.windows(2) {
            let sides = pair[0].len().max(pair[1].len()) as u32;
            hull.triangles.extend(band([pair[0].clone(), pair[1].clone()], sides));
        }
        hull
    }

    pub fn normals(&self) -> Vec<Vec3> {
        super::smooth_normals(&self.points, &self.triangles)
    }

    /// Winds the triangles to face outward, whichever way the shell was drawn or mirrored.
    pub fn face_out(&mut self) {
        let volume = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| self.points[corner as usize] - self.points[0]);
            a.cross(b).dot(c)
        };
        if self.triangles.iter().map(volume).sum::<f32>() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }
}

/// How far along the path each knot is, from 0 to 1.
fn stations(path: &[Knot]) -> Vec<f32> {
    let mut run = vec![0.0];
    for pair in path.windows(2) {
        run.push(run[run.len() - 1] + pair[0].at.distance(pair[1].at));
    }
    run.iter().map(|length| length / run[run.len() - 1]).collect()
}

pub enum LoftKind {
    /// With rounded ends, and the width along this direction at the start.
    Open(Vec3),
    Level,
    /// Round a loop that faces Z.
    Loop,
}

pub fn loft(path: &[Knot], section: &[Vec2], sweep: &LoftKind) -> Hull {
    let last = path.len() - 1;
    let looped = matches!(sweep, LoftKind::Loop);
    let heading = |index: usize| {
        let (before, after) = match sweep {
            LoftKind::Level => return Vec3::Y * (path[last].at.y - path[0].at.y).signum(),
            LoftKind::Loop => ((index + last) % path.len(), (index + 1) % path.len()),
            LoftKind::Open(_) => (index.saturating_sub(1), (index + 1).min(last)),
        };
        let leg = |from: usize, to: usize| (path[to].at - path[from].at).normalize_or_zero();
        (leg(before, index) + leg(index, after)).normalize_or(Vec3::Y)
    };
    let mut across = match sweep {
        LoftKind::Open(across) => *across,
        LoftKind::Level => Vec3::X,
        LoftKind::Loop => Vec3::Z,
    };
    let mut rings = Vec::new();
    for (index, station) in stations(path).into_iter().enumerate() {
        let (Knot { at, girth }, along) = (path[index], heading(index));
        across = across.reject_from(along).normalize_or(along.any_orthonormal_vector());
        let (wide, deep) = (across * girth.x, across.cross(along) * girth.y);
        rings.push((ring(section, at, wide, deep), station));
    }
    if !looped {
        let cap = |index: usize, way: f32| {
            vec![path[index].at + heading(index) * way * path[index].girth.min_element() * 0.5]
        };
        rings.insert(0, (cap(0, -1.0), 0.0));
        rings.push((cap(last, 1.0), 1.0));
    }
    Hull::stitch(&rings, looped)
}

/// A ring about an upright axis, or with no width the point that closes an end.
fn level_ring(section: &[Vec2], middle: Vec3, wide: f32, deep: Vec3) -> Vec<Vec3> {
    if wide > 0.0 { ring(section, middle, Vec3::X * wide, deep) } else { vec![middle] }
}

/// A surface of revolution about Y.
pub fn lathe(profile: &[Knot], section: &[Vec2], hollow: bool) -> Hull {
    let rings = profile
        .iter()
        .map(|Knot { at, .. }| level_ring(section, Vec3::Y * at.y, at.x, Vec3::Z * at.x));
    Hull::stitch(&rings.zip(stations(profile)).collect::<Vec<_>>(), hollow)
}

/// An upright tube with a flat side to the front, which looks as wide however few its sides. Each
/// ring is its middle, its half width and half depth, and the slope up to its front.
pub fn tube(rings: &[[f32; 6]], sides: u16) -> Hull {
    let (section, half) = (circle(sides.into(), 0.5), PI / f32::from(sides));
    let swell = half / half.sin();
    let rings = rings.iter().map(|&[x, y, z, wide, deep, rise]| {
        let deep = Vec3::new(0.0, rise, 1.0) * deep * swell;
        (level_ring(&section, Vec3::new(x, y, z), wide * swell, deep), 0.0)
    });
    let mut hull = Hull::stitch(&rings.collect::<Vec<_>>(), false);
    hull.face_out();
    hull
}

/// `depth` is half the thickness, the bevel's width and the faces' swell. A back that will lie
/// against another part needs no shape.
pub fn slab(edge: &[Knot], middle: Vec3, depth: [f32; 3], back: bool, grain: Grain) -> Hull {
    let [half, bevel, swell] = depth;
    let reach = edge.iter().map(|knot| knot.at.distance(middle)).fold(0.0, f32::max);
    let waist = edge.iter().map(|knot| knot.at.distance(middle)).fold(reach, f32::min);
    let bevels = ((bevel / grain.error).sqrt() * 0.6).round().clamp(1.0, 4.0);
    let swells = (swell.abs() / grain.error).sqrt().max(reach * 0.7 / grain.piece).ceil().max(1.0);
    let ring = |inset: f32, inward: f32, height: f32| -> HullRing {
        let point = |knot: &Knot| {
            let spoke = knot.at - middle;
            // A swell grows rounder toward its top, or each corner would leave a crease.
            let rounding = if swell > 0.01 { inward * inward } else { 0.0 };
            let share = (1.0 - inset / spoke.length()).max(0.3)
                * (1.0 - inward)
                * (1.0 - rounding * (1.0 - waist / spoke.length()));
            middle + spoke * share + Vec3::Z * height
        };
        let sides = if inward < 1.0 { edge } else { &edge[..1] };
        (sides.iter().map(point).collect(), inward.max(1e-4))
    };
    let mut front = Vec::new();
    for step in 0..=bevels as u32 {
        let round = Quat::from_rotation_z(step as f32 / bevels * FRAC_PI_2) * Vec3::X;
        front.push(ring(
            bevel * (1.0 - round.x),
            0.0,
            half - bevel.min(half * 0.8) * (1.0 - round.y),
        ));
    }
    for step in 1..=swells as u32 {
        let inward = step as f32 / swells;
        front.push(ring(bevel, inward, half + swell * inward * (2.0 - inward)));
    }
    let behind = |(points, station): &HullRing| -> HullRing {
        (points.iter().map(|point| point.with_z(-point.z)).collect(), -station)
    };
    let mut rings: Vec<HullRing> = front.iter().rev().map(behind).collect();
    if !back {
        rings = vec![(vec![middle.with_z(-half - reach * 0.3)], -1.0)];
    }
    rings.extend(front);
    Hull::stitch(&rings, false)
}
