//! Rasterises signed distance fields, which stay sharp at any size or angle and can take an ink
//! edge: the interface's glyphs and icons, and the stage's sprites.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

pub struct DistanceField {
    size: [usize; 2],
    origin: Vec2,
    scale: Vec2,
    reach: f32,
    /// Positive inside a shape.
    distances: Vec<f32>,
    changed: [Vec2; 2],
}

impl DistanceField {
    /// `size` and `origin` are in texels from the top left corner, and `scale` is in texels a unit:
    /// the same on both axes, but negative for Y to point up. Distances are kept as far as `reach`.
    pub fn new(size: [usize; 2], origin: Vec2, scale: Vec2, reach: f32) -> Self {
        let distances = vec![-reach; size[0] * size[1]];
        Self { size, origin, scale, reach, distances, changed: [Vec2::MAX, Vec2::MIN] }
    }

    fn texel(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// Changes each distance within reach of a box.
    fn change(&mut self, low: Vec2, high: Vec2, change: impl Fn(Vec2, f32) -> f32) {
        let ([width, height], unit) = (self.size, self.scale.recip());
        let (low, high) = (low - self.reach, high + self.reach);
        self.changed = [self.changed[0].min(low), self.changed[1].max(high)];
        let (one, other) = (self.texel(low), self.texel(high));
        let (from, to, first) = (one.min(other), one.max(other), 0.5 - self.origin);
        for y in from.y as usize..(to.y as usize + 1).min(height) {
            for x in from.x as usize..(to.x as usize + 1).min(width) {
                let point = vec2((x as f32 + first.x) * unit.x, (y as f32 + first.y) * unit.y);
                let distance = &mut self.distances[y * width + x];
                *distance = change(point, *distance);
            }
        }
    }

    /// A brush stroke through points whose Z is its radius. It breaks where that is not positive.
    pub fn stroke(&mut self, points: &[Vec3]) {
        for pair in points.windows(2).filter(|pair| pair[0].z.max(pair[1].z) > 0.0) {
            let (from, to, radius) = (pair[0].xy(), pair[1].xy(), pair[0].z.max(pair[1].z));
            self.change(from.min(to) - radius, from.max(to) + radius, |point, old| {
                let (along, away) = nearest(point, from, to);
                old.max(pair[0].z + (pair[1].z - pair[0].z) * along - away)
            });
        }
    }

    /// A stroke along a function of 0 to 1.
    pub fn trace(&mut self, steps: u32, path: impl Fn(f32) -> Vec3) {
        self.stroke(&(0..=steps).map(|step| path(step as f32 / steps as f32)).collect::<Vec<_>>());
    }

    /// A smooth (Catmull-Rom) stroke through the points.
    pub fn flourish(&mut self, points: &[Vec3]) {
        let last = points.len() - 1;
        self.trace(last as u32 * 4, |along| {
            let place = along * last as f32;
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|it| points[(place as usize + it).saturating_sub(1).min(last)]);
            let t = place.fract();
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        });
    }

    pub fn disc(&mut self, middle: Vec2, radius: f32) {
        self.stroke(&[middle.extend(radius); 2]);
    }

    /// An upright rectangle that reaches `half` beyond both points.
    pub fn block(&mut self, one: Vec2, other: Vec2, half: f32) {
        let (low, high) = (one.min(other) - half, one.max(other) + half);
        self.change(low, high, |Vec2 { x, y }, old| {
            old.max((x - low.x).min(high.x - x).min(y - low.y).min(high.y - y))
        });
    }

    pub fn polygon(&mut self, corners: &[Vec2]) {
        self.fill(&[corners.to_vec()]);
    }

    /// Fills closed contours by the non-zero winding rule.
    pub fn fill(&mut self, contours: &[Vec<Vec2>]) {
        let edges = edges(contours, self.reach);
        let (inside, [width, height]) = (self.wound(&edges), self.size);
        let is_inside = |point: Vec2| {
            let texel = self.texel(point);
            let [x, y] = [texel.x as usize, texel.y as usize];
            x < width && y < height && inside[y * width + x]
        };
        let mut near = Self::new(self.size, self.origin, self.scale, self.reach);
        for &[from, to] in &edges {
            // Where two contours overlap, the buried edges would show as seams.
            let (middle, aside) =
                (from.midpoint(to), (to - from).perp().normalize() / self.scale.x);
            if !(is_inside(middle + aside) && is_inside(middle - aside)) {
                near.change(from.min(to), from.max(to), |point, old| {
                    old.max(-nearest(point, from, to).1)
                });
            }
        }
        self.changed = [self.changed[0].min(near.changed[0]), self.changed[1].max(near.changed[1])];
        for ((old, near), inside) in self.distances.iter_mut().zip(near.distances).zip(inside) {
            *old = old.max(if inside { -near } else { near });
        }
    }

    /// Which texels the edges wind round, by scanlines.
    fn wound(&self, edges: &[[Vec2; 2]]) -> Vec<bool> {
        let [width, height] = self.size;
        // A crossing past a row's end falls on the next row's start, where it still cancels.
        let mut turns = vec![0; width * height + 1];
        for [from, to] in edges.iter().map(|edge| edge.map(|end| self.texel(end) - 0.5)) {
            let [top, bottom] = [from.y.min(to.y), from.y.max(to.y)].map(|y| y.ceil() as usize);
            for row in top..bottom.min(height) {
                let crossing = from.lerp(to, (row as f32 - from.y) / (to.y - from.y)).x.ceil();
                turns[row * width + (crossing as usize).min(width)] +=
                    if to.y > from.y { 1 } else { -1 };
            }
        }
        let wind = |winding: &mut i32, turn: i32| {
            *winding += turn;
            Some(*winding != 0)
        };
        turns.into_iter().scan(0, wind).collect()
    }

    /// Fills the square from -1 to 1 from any distance function.
    pub fn field(&mut self, distance: impl Fn(Vec2) -> f32) {
        self.change(Vec2::NEG_ONE, Vec2::ONE, |point, _| distance(point));
    }

    /// Fills that square with pure glow, from 0 to 1: distances that never reach an edge.
    pub fn haze(&mut self, glow: impl Fn(Vec2) -> f32) {
        let reach = self.reach;
        self.field(|point| (glow(point).clamp(0.0, 1.0).sqrt() - 1.0) * reach);
    }

    /// The lowest and the highest corner of all that has been drawn on.
    pub fn changed(&self) -> [Vec2; 2] {
        self.changed
    }

    /// Row by row, with edges at half brightness: 255 is a reach inside, and 0 as far outside.
    pub fn texels(&self) -> Vec<u8> {
        self.distances
            .iter()
            .map(|distance| (distance / self.reach * 127.5 + 128.0) as u8)
            .collect()
    }
}

/// Straight edges round each contour, short enough that each is either buried or not.
fn edges(contours: &[Vec<Vec2>], length_max: f32) -> Vec<[Vec2; 2]> {
    let cut = |(&from, &to): (&Vec2, &Vec2)| {
        let parts = (from.distance(to) / length_max).ceil();
        let at = move |part: u32| from.lerp(to, part as f32 / parts);
        (0..parts as u32).map(move |part| [at(part), at(part + 1)])
    };
    let sides = contours.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    sides.flat_map(cut).collect()
}

/// How far along a segment its nearest point is, and how far away. It runs for millions of texels
/// at start-up, so it is written out in scalars, which even a debug build keeps quick.
#[inline(always)]
fn nearest(point: Vec2, from: Vec2, to: Vec2) -> (f32, f32) {
    let (x, y, run, rise) = (point.x - from.x, point.y - from.y, to.x - from.x, to.y - from.y);
    let along = ((x * run + y * rise) / (run * run + rise * rise + 1e-12)).clamp(0.0, 1.0);
    let (x, y) = (x - run * along, y - rise * along);
    (along, (x * x + y * y).sqrt())
}
