//! An artist's fighter, from a binary glTF file. Spectators are read with the same parts.

mod animation;
#[cfg(test)]
mod mirror_tests;
mod nodes;
#[cfg(test)]
mod size_tests;
mod skin;
#[cfg(test)]
pub mod tests;
mod texture;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use downbeat_view::words::printable;
use downbeat_view::{Acting, CLIPS, Clip};
use glam::{Mat4, Vec3, Vec3Swizzles};
use gltf::{Document, Gltf};

use super::vertex::{Mesh, SkinVertex};
use super::{Animator, Rig, RigPose, playback};
pub use animation::{Animations, named};
pub use nodes::Nodes;
pub use skin::{Bone, Skin};

const FILE_BYTES_MAX: u64 = 512 << 20;
/// The most that one accessor may hold, which bounds what a small file can make us allocate.
const ELEMENTS_MAX: usize = 1_500_000;
const HEIGHT: f32 = 2.1;
/// A glTF model faces +Z. This turns it to its opponent, less a cheat toward the camera.
const YAW_DEGREES: f32 = 60.0;

/// A point that moves with a node, in that node's space.
type Marker = (usize, Vec3);

pub struct ImportedRig {
    nodes: Nodes,
    bones: Vec<Bone>,
    animations: Animations,
    /// From the file's space to the rig's.
    fit: Mat4,
    /// The head, the weapon's tip and the two feet.
    markers: [Marker; 4],
}

pub fn load(path: &Path) -> anyhow::Result<Rig> {
    open(path, read)
}

pub fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    ensure!(path.metadata()?.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(FILE_BYTES_MAX + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= FILE_BYTES_MAX, "it is over {} MiB", FILE_BYTES_MAX >> 20);
    Ok(bytes)
}

/// Gives `read` the description and the data of a file that has a skin.
pub fn open<T>(path: &Path, read: fn(&Document, &[u8]) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let bytes = read_file(path)?;
    // The gltf crate panics on data of a type that the format forbids.
    std::panic::catch_unwind(|| unpack(&bytes).and_then(|(document, blob)| read(&document, &blob)))
        .unwrap_or_else(|_| Err(anyhow!("it breaks the glTF format's rules; export it again")))
}

fn unpack(bytes: &[u8]) -> anyhow::Result<(Document, Vec<u8>)> {
    let Gltf { document, blob } = Gltf::from_slice(bytes).map_err(|error| {
        let cause = printable(crate::one_line(error));
        anyhow!("it is not a valid glTF file ({cause:.120})")
    })?;
    ensure!(document.skins().len() > 0, "it has no skin; bind the mesh to an armature");
    let is_packed = document.buffers().all(|it| matches!(it.source(), gltf::buffer::Source::Bin));
    let Some(blob) = blob.filter(|_| is_packed) else {
        bail!("its data is not packed inside it; export it as glTF Binary (.glb)");
    };
    let fits = document.accessors().all(|it| (1..=ELEMENTS_MAX).contains(&it.count()));
    ensure!(fits, "one of its lists is empty or has over {ELEMENTS_MAX} entries");
    Ok((document, blob))
}

fn read(document: &Document, blob: &[u8]) -> anyhow::Result<Rig> {
    let nodes = Nodes::read(document)?;
    let skin = Skin::read(document, &nodes, blob)?;
    let clips = CLIPS.map(|(clip, name)| {
        let first = || document.animations().find(|_| clip == Clip::Idle);
        (name, named(document, name).or_else(first))
    });
    let animations = Animations::read(clips, blob)?;
    let (reduced, full) = (skin.mesh(1), skin.mesh(skin.cuts()));
    let (fit, markers) = measure(&nodes, &skin.bones, &reduced)?;
    let imported = ImportedRig { nodes, bones: skin.bones, animations, fit, markers };
    Ok(Rig { full, reduced, motion: Animator::Imported(imported.into()) })
}

/// Where the file leaves each vertex when nothing is playing, and the corners of their box.
pub fn at_rest(
    nodes: &Nodes,
    bones: &[Bone],
    mesh: &Mesh,
) -> anyhow::Result<(Vec<Vec3>, [Vec3; 2])> {
    let joints = skinning(Mat4::IDENTITY, &nodes.place(&nodes.rest), bones);
    let points: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.posed(&joints)).collect();
    let low = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
    let high = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
    let has_height = (HEIGHT / (high.y - low.y)).is_finite();
    ensure!(has_height && points.iter().all(|it| it.is_finite()), "its mesh has no height");
    Ok((points, [low, high]))
}

/// Stands a box on the origin, at this height.
pub fn stand([low, high]: [Vec3; 2], height: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(height / (high.y - low.y)))
        * Mat4::from_translation(-low.midpoint(high).with_y(low.y))
}

/// Finds how to stand the model on the origin, and where its markers are.
fn measure(nodes: &Nodes, bones: &[Bone], mesh: &Mesh) -> anyhow::Result<(Mat4, [Marker; 4])> {
    let (points, [low, high]) = at_rest(nodes, bones, mesh)?;
    let middle = low.midpoint(high);
    let fit = Mat4::from_rotation_y(YAW_DEGREES.to_radians()) * stand([low, high], HEIGHT);
    // Without a node of the name, the vertex that lies furthest some way stands in.
    let marker = |name: &str, reach: &dyn Fn(Vec3) -> f32| -> anyhow::Result<Marker> {
        let scored = points.iter().map(|point| reach(*point - middle)).zip(&mesh.vertices);
        let (_, SkinVertex { joints, position, .. }) =
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).context("it has no triangles")?;
        let bone = bones[usize::from(joints[0])];
        let stand_in = (bone.node, bone.unbind.transform_point3((*position).into()));
        Ok(nodes.named(name).map_or(stand_in, |node| (node, Vec3::ZERO)))
    };
    let markers = [
        marker("head", &|point| point.y)?,
        marker("tip", &|point| point.z)?,
        marker("toe.l", &|point| point.xy().dot([0.2, -1.0].into()))?,
        marker("toe.r", &|point| point.xy().dot([-0.2, -1.0].into()))?,
    ];
    Ok((fit, markers))
}

pub fn skinning(fit: Mat4, placed: &[Mat4], bones: &[Bone]) -> Vec<Mat4> {
    bones.iter().map(|bone| fit * placed[bone.node] * bone.unbind).collect()
}

impl ImportedRig {
    pub fn pose(&self, acting: Acting, previous: Acting) -> RigPose {
        let weight = playback::weight(acting, previous, playback::fade(acting.clip));
        let [now, before] = [acting, previous].map(|it| self.animations.at(it, &self.nodes.rest));
        let mixed: Vec<_> = before.iter().zip(&now).map(|(a, b)| a.toward(b, weight)).collect();
        let placed = self.nodes.place(&mixed);
        let [head, weapon_tip, left, right] =
            self.markers.map(|(node, point)| (self.fit * placed[node]).transform_point3(point));
        let joints = skinning(self.fit, &placed, &self.bones);
        RigPose { joints, head, weapon_tip, feet: [left, right] }
    }
}
