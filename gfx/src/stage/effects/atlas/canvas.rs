//! Draws the cells of a sprite sheet as distance fields, which stay sharp at any size.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

/// One cell. Its middle is the origin, Y is up, and its top edge is at 1.
pub struct Canvas {
    size: [usize; 2],
    /// How far from an edge distances are kept.
    reach: f32,
    /// Positive inside a shape.
    distances: Vec<f32>,
    /// The corners of all that has been drawn on.
    changed: [Vec2; 2],
}

impl Canvas {
    pub fn new(size: [usize; 2], reach: f32) -> Self {
        Self {
            size,
            reach,
            distances: vec![-reach; size[0] * size[1]],
            changed: [Vec2::MAX, Vec2::MIN],
        }
    }

    /// Changes each distance within reach of a box.
    fn change(&mut self, low: Vec2, high: Vec2, change: impl Fn(Vec2, f32) -> f32) {
        let [width, height] = self.size;
        let (half, scale) = (vec2(width as f32, height as f32) / 2.0, height as f32 / 2.0);
        let texel = |point: Vec2| half + vec2(point.x, -point.y) * scale;
        let (low, high) = (low - self.reach, high + self.reach);
        self.changed = [self.changed[0].min(low), self.changed[1].max(high)];
        let (from, to) = (texel(low), texel(high));
        for y in to.y as usize..(from.y as usize + 1).min(height) {
            for x in from.x as usize..(to.x as usize + 1).min(width) {
                let point = vec2(x as f32 + 0.5 - half.x, half.y - y as f32 - 0.5) / scale;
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

    pub fn polygon(&mut self, corners: &[Vec2]) {
        let low = corners.iter().fold(Vec2::MAX, |low, &it| low.min(it));
        let high = corners.iter().fold(Vec2::MIN, |high, &it| high.max(it));
        self.change(low, high, |point, old| {
            let (mut least, mut is_inside, mut from) =
                (f32::MAX, false, corners[corners.len() - 1]);
            for &to in corners {
                least = least.min(nearest(point, from, to).1);
                let straddles = (from.y > point.y) != (to.y > point.y);
                is_inside ^=
                    straddles && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y);
                from = to;
            }
            old.max(if is_inside { least } else { -least })
        });
    }

    /// Fills the cell from any distance function.
    pub fn field(&mut self, distance: impl Fn(Vec2) -> f32) {
        self.change(Vec2::NEG_ONE, Vec2::ONE, |point, _| distance(point));
    }

    /// Fills the cell with pure glow, from 0 to 1: distances that never reach an edge.
    pub fn haze(&mut self, glow: impl Fn(Vec2) -> f32) {
        let reach = self.reach;
        self.field(|point| (glow(point).clamp(0.0, 1.0).sqrt() - 1.0) * reach);
    }

    /// The left, bottom, right and top of all that is not empty, in a square cell.
    pub fn extent(&self) -> [f32; 4] {
        let (low, high) = (self.changed[0].max(Vec2::NEG_ONE), self.changed[1].min(Vec2::ONE));
        if low.x < high.x { [low.x, low.y, high.x, high.y] } else { [0.0; 4] }
    }

    /// Writes the cell into one channel of a sheet, with edges at half brightness.
    pub fn print(&self, sheet: &mut Sheet, cell: usize, channel: usize) {
        let [width, height] = self.size;
        let (left, top) = (cell % sheet.columns * width, cell / sheet.columns * height);
        for (y, row) in self.distances.chunks(width).enumerate() {
            let start = ((top + y) * sheet.size[0] as usize + left) * sheet.channels + channel;
            for (x, distance) in row.iter().enumerate() {
                sheet.texels[start + x * sheet.channels] =
                    (distance / self.reach * 127.5 + 128.0) as u8;
            }
        }
    }
}

pub struct Sheet {
    pub size: [u32; 2],
    pub texels: Vec<u8>,
    columns: usize,
    channels: usize,
}

impl Sheet {
    pub fn new(cell: [usize; 2], [columns, rows]: [usize; 2], channels: usize) -> Self {
        let [width, height] = [cell[0] * columns, cell[1] * rows];
        let texels = vec![0; width * height * channels];
        Self { size: [width as u32, height as u32], texels, columns, channels }
    }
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

/// A fixed random number from 0 to 1 for each pair of arguments.
pub fn chance(seed: usize, draw: usize) -> f32 {
    fastrand::Rng::with_seed((seed as u64) << 24 ^ draw as u64).f32()
}

/// The same from -1 to 1.
pub fn scatter(seed: usize, draw: usize) -> f32 {
    chance(seed, draw) * 2.0 - 1.0
}
