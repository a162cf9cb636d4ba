//! Cubic splines and fillets, cut into as few straight pieces as an error allows.

use std::ops::{Add, Mul, Sub};

use downbeat_view::ease_in_out;
use glam::{Vec2, Vec3};

/// A point on a curve, with the half width and half depth of whatever is swept along it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knot {
    pub at: Vec3,
    pub girth: Vec2,
}

/// How finely to cut, in metres.
#[derive(Clone, Copy)]
pub struct Grain {
    pub error: f32,
    /// The longest piece, for parts that bend or are laid on others.
    pub piece: f32,
}

const STEPS: usize = 8;

impl Knot {
    pub fn flat(point: [f32; 2]) -> Self {
        Self { at: Vec2::from(point).extend(0.0), girth: Vec2::ZERO }
    }

    fn dot(self, other: Self) -> f32 {
        self.at.dot(other.at) + self.girth.dot(other.girth) / 2.0
    }

    fn length(self) -> f32 {
        self.dot(self).sqrt()
    }
}

impl Add for Knot {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { at: self.at + other.at, girth: self.girth + other.girth }
    }
}

impl Sub for Knot {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Knot {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        Self { at: self.at * scale, girth: self.girth * scale }
    }
}

/// The curve through `knots`: smooth, or straight with corners of radius `round`.
/// A closed curve does not repeat its first point.
pub fn trace(knots: &[Knot], round: Option<f32>, closed: bool, grain: Grain) -> Vec<Knot> {
    let count = knots.len() as isize;
    let knot = |index: isize| {
        knots[if closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize]
    };
    let mut dense = Vec::new();
    for index in 0..count {
        let [before, from, to, after] = [-1, 0, 1, 2].map(|offset| knot(index + offset));
        match round {
            Some(radius) => dense.extend(fillet(before, from, to, radius)),
            None if from != to => dense.extend(span(before, from, to, after)),
            None => {}
        }
    }
    dense.push(if closed { dense[0] } else { knot(count) });
    dense.dedup();
    let mut kept = Vec::new();
    thin(&dense, grain, &mut kept);
    if !closed {
        kept.push(knot(count));
    }
    kept
}

/// A cubic whose tangents are scaled by the chords, so uneven spacing makes no loops.
fn span(before: Knot, from: Knot, to: Knot, after: Knot) -> impl Iterator<Item = Knot> {
    let chord = (to - from).length();
    let leave = (to - before) * (chord / (chord + (from - before).length()));
    let arrive = (after - from) * (chord / (chord + (after - to).length()));
    (0..STEPS).map(move |step| {
        let t = step as f32 / STEPS as f32;
        from + (to - from) * ease_in_out(t)
            + leave * (t * (1.0 - t) * (1.0 - t))
            + arrive * (t * t * (t - 1.0))
    })
}

fn fillet(before: Knot, corner: Knot, after: Knot, radius: f32) -> impl Iterator<Item = Knot> {
    let ends = before == corner || corner == after;
    let [back, on] = [before - corner, after - corner]
        .map(|leg| leg * if ends { 0.0 } else { (radius / leg.length()).min(0.48) });
    (0..=STEPS).map(move |step| {
        let t = step as f32 / STEPS as f32;
        corner + back * ((1.0 - t) * (1.0 - t)) + on * (t * t)
    })
}

/// Keeps the points that matter, all but the last (Ramer, Douglas and Peucker).
fn thin(dense: &[Knot], grain: Grain, kept: &mut Vec<Knot>) {
    let (first, chord) = (dense[0], dense[dense.len() - 1] - dense[0]);
    let stray = |knot: Knot| {
        let along = (knot - first).dot(chord) / chord.dot(chord).max(1e-12);
        (knot - first - chord * along.clamp(0.0, 1.0)).length()
    };
    let strays = (1..dense.len() - 1).map(|index| (index, stray(dense[index])));
    // No small shape may collapse to a line, however coarse the grain.
    let closed = chord.length() == 0.0;
    match strays.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, by)) if closed || by > grain.error.min(chord.length() * 0.2) => {
            thin(&dense[..=index], grain, kept);
            thin(&dense[index..], grain, kept);
        }
        _ => {
            let pieces = (chord.at.length() / grain.piece).ceil().max(1.0);
            kept.extend((0..pieces as u32).map(|piece| first + chord * (piece as f32 / pieces)));
        }
    }
}
