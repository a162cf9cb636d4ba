//! Building and simplifying triangle meshes, for the fighters, the crowd and the set alike.

pub mod curve;
mod lettering;
pub mod props;
pub mod shapes;
pub mod simplify;
pub mod sweep;

use glam::Vec3;

/// Large faces count for most, which keeps a flat side flat up to its bevel.
pub fn smooth_normals(points: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; points.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| points[corner as usize]);
        let face = (b - a).cross(c - a);
        for &corner in triangle {
            normals[corner as usize] += face;
        }
    }
    normals.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect()
}
