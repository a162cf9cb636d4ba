//! Lofts, lathes and bevelled slabs, each a closed skin stitched over a stack of rings.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use downbeat_content::fighters::Part;
use glam::{Quat, Vec2, Vec3};

use super::curve::{Grain, Knot};

#[derive(Clone, Default)]
pub struct Shell {
    pub points: Vec<Vec3>,
    /// Where each point is for `Part::fade`. A slab's back is negative.
    pub stations: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

/// Some points and their station. A single point closes an end.
type Ring = (Vec<Vec3>, f32);

impl Shell {
    pub fn stitch(rings: &[Ring], looped: bool) -> Self {
        let mut shell = Self::default();
        let mut spans = Vec::new();
        for (points, station) in rings {
            spans.push((shell.points.len() as u32, points.len() as u32));
            shell.points.extend(points);
            shell.stations.resize(shell.points.len(), *station);
        }
        spans.extend(looped.then_some(spans[0]));
        for pair in spans.windows(2) {
            for side in 0..pair[0].1.max(pair[1].1) {
                let corner = |ring: usize, on: u32| pair[ring].0 + (side + on) % pair[ring].1;
                let [a, b, c, d] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
                shell.triangles.extend((a != b).then_some([a, b, c]));
                shell.triangles.extend((c != d).then_some([a, c, d]));
            }
        }
        shell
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

/// A cross-section of unit size, with enough sides for one of this radius.
pub fn section(part: Option<&Part>, radius: f32, grain: Grain) -> Vec<Vec2> {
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

/// How far along the path each knot is, from 0 to 1.
fn stations(path: &[Knot]) -> Vec<f32> {
    let mut run = vec![0.0];
    for pair in path.windows(2) {
        run.push(run[run.len() - 1] + pair[0].at.distance(pair[1].at));
    }
    run.iter().map(|length| length / run[run.len() - 1]).collect()
}

pub enum Sweep {
    /// With rounded ends, and the width along this direction at the start.
    Open(Vec3),
    Level,
    /// Round a loop that faces Z.
    Loop,
}

pub fn loft(path: &[Knot], section: &[Vec2], sweep: &Sweep) -> Shell {
    let last = path.len() - 1;
    let looped = matches!(sweep, Sweep::Loop);
    let heading = |index: usize| {
        let (before, after) = match sweep {
            Sweep::Level => return Vec3::Y * (path[last].at.y - path[0].at.y).signum(),
            Sweep::Loop => ((index + last) % path.len(), (index + 1) % path.len()),
            Sweep::Open(_) => (index.saturating_sub(1), (index + 1).min(last)),
        };
        let leg = |from: usize, to: usize| (path[to].at - path[from].at).normalize_or_zero();
        (leg(before, index) + leg(index, after)).normalize_or(Vec3::Y)
    };
    let mut across = match sweep {
        Sweep::Open(across) => *across,
        Sweep::Level => Vec3::X,
        Sweep::Loop => Vec3::Z,
    };
    let mut rings = Vec::new();
    for (index, station) in stations(path).into_iter().enumerate() {
        let (Knot { at, girth }, along) = (path[index], heading(index));
        across = across.reject_from(along).normalize_or(along.any_orthonormal_vector());
        let (wide, deep) = (across * girth.x, across.cross(along) * girth.y);
        rings.push((section.iter().map(|on| at + wide * on.x + deep * on.y).collect(), station));
    }
    if !looped {
        let cap = |index: usize, way: f32| {
            vec![path[index].at + heading(index) * way * path[index].girth.min_element() * 0.5]
        };
        rings.insert(0, (cap(0, -1.0), 0.0));
        rings.push((cap(last, 1.0), 1.0));
    }
    Shell::stitch(&rings, looped)
}

pub fn lathe(profile: &[Knot], section: &[Vec2], hollow: bool) -> Shell {
    let ring = |(knot, station): (&Knot, f32)| {
        let sides = if knot.at.x > 0.0 { section } else { &section[..1] };
        let point = |on: &Vec2| Vec3::new(on.x * knot.at.x, knot.at.y, on.y * knot.at.x);
        (sides.iter().map(point).collect(), station)
    };
    let rings: Vec<Ring> = profile.iter().zip(stations(profile)).map(ring).collect();
    Shell::stitch(&rings, hollow)
}

/// `depth` is half the thickness, the bevel's width and the faces' swell. A back that will lie
/// against another part needs no shape.
pub fn slab(edge: &[Knot], middle: Vec3, depth: [f32; 3], back: bool, grain: Grain) -> Shell {
    let [half, bevel, swell] = depth;
    let reach = edge.iter().map(|knot| knot.at.distance(middle)).fold(0.0, f32::max);
    let waist = edge.iter().map(|knot| knot.at.distance(middle)).fold(reach, f32::min);
    let bevels = ((bevel / grain.error).sqrt() * 0.6).round().clamp(1.0, 4.0);
    let swells = (swell.abs() / grain.error).sqrt().max(reach * 0.7 / grain.piece).ceil().max(1.0);
    let ring = |inset: f32, inward: f32, height: f32| -> Ring {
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
    let behind = |(points, station): &Ring| -> Ring {
        (points.iter().map(|point| point.with_z(-point.z)).collect(), -station)
    };
    let mut rings: Vec<Ring> = front.iter().rev().map(behind).collect();
    if !back {
        rings = vec![(vec![middle.with_z(-half - reach * 0.3)], -1.0)];
    }
    rings.extend(front);
    Shell::stitch(&rings, false)
}
