//! Which way round to draw a posed mesh's triangles.
//!
//! A joint that mirrors turns its triangles inside out, so that culling would keep the wrong side.
//! The right-hand fighter is mirrored whole, and an artist's model may mirror any joint in any clip.

use std::ops::Range;

use glam::Mat4;

use super::Mesh;

pub struct Winding {
    /// The triangles that each joint moves most, as a run of the indices.
    runs: Vec<(usize, Range<u32>)>,
    count: u32,
}

impl Winding {
    /// With the indices to draw from: the mesh's in order of joint, and then those backwards.
    pub fn of(mesh: &Mesh) -> (Self, Vec<u32>) {
        let joint = |triangle: &[u32; 3]| mesh.vertices[triangle[0] as usize].joints[0];
        let mut triangles = mesh.indices.as_chunks::<3>().0.to_vec();
        triangles.sort_by_key(joint);
        let mut count = 0;
        let runs = triangles.chunk_by(|a, b| joint(a) == joint(b)).map(|run| {
            let start = count;
            count += 3 * run.len() as u32;
            (usize::from(joint(&run[0])), start..count)
        });
        let (runs, forward) = (runs.collect(), triangles.as_flattened());
        (Self { runs, count }, forward.iter().chain(forward.iter().rev()).copied().collect())
    }

    /// The indices that face outward in a pose. There is one range unless only some joints mirror.
    pub fn outward(&self, joints: &[Mat4]) -> impl Iterator<Item = Range<u32>> {
        let mirrors = |(joint, _): &(usize, _)| joints[*joint].determinant() < 0.0;
        self.runs.chunk_by(move |a, b| mirrors(a) == mirrors(b)).map(move |alike| {
            let (start, end) = (alike[0].1.start, alike[alike.len() - 1].1.end);
            if mirrors(&alike[0]) {
                2 * self.count - end..2 * self.count - start
            } else {
                start..end
            }
        })
    }
}
