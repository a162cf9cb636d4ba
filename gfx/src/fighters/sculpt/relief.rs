//! A part seen from the front, as a height field: what eyes, f-holes and badges are laid on.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::mesh::sweep::Hull;

const BAND: f32 = 0.01;

/// Triangles, sorted into horizontal bands.
#[derive(Default)]
pub struct HeightField {
    bands: Vec<Vec<[Vec3; 3]>>,
}

fn band(y: f32) -> usize {
    (y / BAND) as usize
}

impl HeightField {
    pub fn add(&mut self, hull: &Hull) {
        for triangle in &hull.triangles {
            let [a, b, c] = triangle.map(|corner| hull.points[corner as usize]);
            let (low, high) = (band(a.y.min(b.y).min(c.y)), band(a.y.max(b.y).max(c.y)));
            self.bands.resize(self.bands.len().max(high + 1), Vec::new());
            self.bands[low..=high].iter_mut().for_each(|band| band.push([a, b, c]));
        }
    }

    /// The lowest and the highest corner of its box.
    #[cfg(test)]
    pub fn bounds(&self) -> [Vec3; 2] {
        let corners = || self.bands.iter().flatten().flatten().copied();
        [corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max)]
    }

    /// The Z of each surface that a line along Z through this point meets.
    pub fn crossings(&self, at: Vec2) -> impl Iterator<Item = f32> {
        self.bands.get(band(at.y)).into_iter().flatten().filter_map(move |[a, b, c]| {
            let [u, v, w] = [a, b, c].map(|corner| corner.xy() - at);
            let shares = Vec3::new(v.perp_dot(w), w.perp_dot(u), u.perp_dot(v));
            let shares = shares / shares.element_sum();
            (shares.is_finite() && shares.min_element() > -1e-4)
                .then(|| shares.dot(Vec3::new(a.z, b.z, c.z)))
        })
    }

    /// Raises each point by the height under it. One that overhangs takes the lowest of the rest.
    pub fn lay(&self, points: &mut [Vec3]) {
        let under: Vec<_> =
            points.iter().map(|point| self.crossings(point.xy()).reduce(f32::max)).collect();
        let lowest = under.iter().flatten().copied().reduce(f32::min);
        for (point, height) in points.iter_mut().zip(under) {
            point.z += height.or(lowest).expect("a part touches what it is laid on");
        }
    }
}
