//! Baked ambient occlusion, by how much of the model stands just in front of each vertex.

use glam::{IVec3, Vec3};

use crate::fighters::vertex::Mesh;

const CELL: f32 = 0.025;
/// Far enough that a surface does not find its own cells.
const PROBE: f32 = 0.055;

/// Which cells of a box round the model its surface passes through.
struct Cells {
    corner: Vec3,
    counts: IVec3,
    filled: Vec<bool>,
}

impl Cells {
    fn index(&self, point: Vec3) -> usize {
        let cell = ((point - self.corner) / CELL).as_ivec3();
        ((cell.z * self.counts.y + cell.y) * self.counts.x + cell.x) as usize
    }
}

pub fn bake(mesh: &mut Mesh) {
    let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position.into()).collect();
    let corner = points.iter().copied().fold(Vec3::ZERO, Vec3::min) - PROBE * 3.0;
    let far = points.iter().copied().fold(Vec3::ZERO, Vec3::max) + PROBE * 3.0;
    let counts = ((far - corner) / CELL).ceil().as_ivec3();
    let mut cells =
        Cells { corner, counts, filled: vec![false; counts.element_product() as usize] };
    for &point in &points {
        let index = cells.index(point);
        cells.filled[index] = true;
    }
    for (vertex, point) in mesh.vertices.iter_mut().zip(points) {
        let normal = Vec3::from(vertex.normal);
        let (u, v) = normal.any_orthonormal_pair();
        let probes = [Vec3::ZERO, u, v, -u, -v].map(|aside| point + (normal + aside * 0.6) * PROBE);
        let blocked = probes.iter().filter(|&&probe| cells.filled[cells.index(probe)]).count();
        vertex.colour[3] = 255 - blocked as u8 * 30;
    }
}
