//! The file that `crowd bake` writes: a header, then each list of a `Baked` as it is in memory.

use anyhow::{Context, ensure};
use bytemuck::{Pod, bytes_of, cast_slice};

use super::{Baked, Build, CrowdClip, CrowdVertex, FRAMES_MAX, TintedPart, VERTICES_MAX};

pub const MAGIC: &[u8] = b"DBCROWD\0";
const VERSION: u32 = 1;
const BUILDS_MAX: usize = 6;
/// In metres, from the seat. It also keeps out what is not a number.
const REACH_MAX: f32 = 1000.0;

pub fn encode(baked: &Baked) -> Vec<u8> {
    let builds: Vec<_> = (baked.builds.iter())
        .map(|Build { full, reduced }| [full.start, full.end, reduced.start, reduced.end])
        .collect();
    let counts = [builds.len(), baked.vertices.len(), baked.indices.len()].map(|it| it as u32);
    let body = [
        bytes_of(&counts),
        bytes_of(&baked.frames),
        cast_slice(&builds),
        cast_slice(&baked.vertices),
        cast_slice(&baked.indices),
        cast_slice(&baked.offsets),
        cast_slice(&baked.normals),
    ]
    .concat();
    [MAGIC, bytes_of(&[VERSION, crc32fast::hash(&body)]), &body].concat()
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<Baked> {
    const DAMAGED: &str = "it is damaged; bake it again";
    let mut rest =
        bytes.strip_prefix(MAGIC).context("it is not a file that `downbeat crowd bake` made")?;
    let [version, checksum]: [u32; 2] = take(&mut rest, 1).context(DAMAGED)?[0];
    ensure!(
        version == VERSION,
        "it is of version {version}, and this game reads version {VERSION}; bake it again"
    );
    ensure!(crc32fast::hash(rest) == checksum, DAMAGED);
    lists(rest).filter(Baked::is_sound).context(DAMAGED)
}

fn lists(mut rest: &[u8]) -> Option<Baked> {
    let [builds, vertices, indices, frames]: [u32; 4] = take(&mut rest, 1)?[0];
    let texels = vertices.checked_mul(frames)?.checked_mul(CrowdClip::ALL.len() as u32)?;
    let build = |[a, b, c, d]: [u32; 4]| Build { full: a..b, reduced: c..d };
    let baked = Baked {
        builds: take(&mut rest, builds)?.into_iter().map(build).collect(),
        vertices: take(&mut rest, vertices)?,
        indices: take(&mut rest, indices)?,
        frames,
        offsets: take(&mut rest, texels)?,
        normals: take(&mut rest, texels)?,
    };
    rest.is_empty().then_some(baked)
}

fn take<T: Pod>(rest: &mut &[u8], count: u32) -> Option<Vec<T>> {
    let bytes = rest.split_off(..size_of::<T>().checked_mul(count as usize)?)?;
    Some(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

impl Baked {
    /// Whether it can be drawn.
    pub(super) fn is_sound(&self) -> bool {
        let is_near = |values: &[f32]| values.iter().all(|value| value.abs() < REACH_MAX);
        let is_in_place = |(vertex, column): (&CrowdVertex, u32)| {
            vertex.column == column
                && vertex.part <= TintedPart::Own as u32
                && is_near(&vertex.position)
        };
        let mut meshes = self.builds.iter().flat_map(|build| [&build.full, &build.reduced]);
        (1..=BUILDS_MAX).contains(&self.builds.len())
            && (1..=VERTICES_MAX).contains(&self.vertices.len())
            && (1..=FRAMES_MAX).contains(&self.frames)
            && meshes.all(|mesh| {
                !mesh.is_empty() && mesh.len() % 3 == 0 && mesh.end as usize <= self.indices.len()
            })
            && self.indices.iter().all(|index| (*index as usize) < self.vertices.len())
            && self.vertices.iter().zip(0..).all(is_in_place)
            && is_near(self.offsets.as_flattened())
            && is_near(self.normals.as_flattened())
    }
}
