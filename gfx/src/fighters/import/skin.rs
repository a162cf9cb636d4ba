//! A glTF file's meshes, joined into one with the colours on its vertices.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, ensure};
use glam::{Mat4, Vec2, Vec3};
use gltf::{Document, Node, Primitive};

use super::nodes::Nodes;
use super::texture::{self, Texture};
use crate::fighters::vertex::{Mesh, SkinVertex, pack_weights};
use crate::fighters::{JOINTS_MAX, Surface};
use crate::mesh::smooth_normals;

const TRIANGLES_MAX: usize = 500_000;
/// A textured mesh with fewer triangles is cut finer, so that its vertices can carry the picture.
const TRIANGLES_WANTED: usize = 80_000;

/// One of the rig's joints.
#[derive(Clone, Copy, PartialEq)]
pub struct Bone {
    pub node: usize,
    /// From the mesh's space to the node's.
    pub unbind: Mat4,
}

#[derive(Clone, Copy)]
struct FaceCorner {
    position: Vec3,
    texel: Vec2,
    /// Linear, and multiplied by the texture.
    tint: Vec3,
    shares: [(usize, f32); 4],
}

struct SkinFace {
    corners: [FaceCorner; 3],
    image: Option<usize>,
    surface: Surface,
}

#[derive(Default)]
pub struct Skin {
    pub bones: Vec<Bone>,
    faces: Vec<SkinFace>,
    textures: BTreeMap<usize, Texture>,
}

impl Skin {
    pub fn read(document: &Document, nodes: &Nodes, blob: &[u8]) -> anyhow::Result<Self> {
        let mut skin = Self { textures: texture::read_all(document, blob)?, ..Self::default() };
        let placed = nodes.place(&nodes.rest);
        for (node, mesh) in document.nodes().filter_map(|node| node.mesh().map(|it| (node, it))) {
            let (mut joints, first) = (bones_of(&node, blob), skin.faces.len());
            for primitive in mesh.primitives().filter(|it| it.mode() == gltf::mesh::Mode::Triangles)
            {
                skin.add(&primitive, node.skin().is_some(), &mut joints, blob)?;
            }
            // glTF winds a mirrored node's triangles clockwise. A skinned mesh is not moved by its
            // node, so only its shape tells whether the mirror is already in its vertices.
            let faces = &mut skin.faces[first..];
            let is_mirrored = placed[node.index()].determinant() < 0.0;
            if is_mirrored && node.skin().is_some() && is_inside_out(faces) {
                faces.iter_mut().for_each(|face| face.corners.reverse());
            }
        }
        ensure!(!skin.faces.is_empty(), "it has no triangles");
        Ok(skin)
    }

    /// A bone becomes a joint when a vertex first needs it, so a rig's controls and ends are free.
    fn joint(&mut self, (bone, joint): &mut (Bone, Option<usize>)) -> anyhow::Result<usize> {
        let known = joint.or_else(|| self.bones.iter().position(|known| known == bone));
        self.bones.extend(known.is_none().then_some(*bone));
        ensure!(
            self.bones.len() <= JOINTS_MAX,
            "it has over {JOINTS_MAX} joints that move vertices"
        );
        Ok(*joint.insert(known.unwrap_or(self.bones.len() - 1)))
    }

    fn add(
        &mut self,
        primitive: &Primitive,
        skinned: bool,
        joints: &mut [(Bone, Option<usize>)],
        blob: &[u8],
    ) -> anyhow::Result<()> {
        let paint = primitive.material().pbr_metallic_roughness();
        let texture = paint.base_color_texture();
        let image = texture.as_ref().map(|it| it.texture().source());
        let reader = primitive.reader(|_| Some(blob));
        let mut texels =
            reader.read_tex_coords(texture.map_or(0, |it| it.tex_coord())).map(|it| it.into_f32());
        let mut tints = reader.read_colors(0).map(|it| it.into_rgb_f32());
        let bound = reader.read_joints(0).zip(reader.read_weights(0)).filter(|_| skinned);
        let mut bound = bound.map(|(joints, weights)| joints.into_u16().zip(weights.into_f32()));
        let mut corners = Vec::new();
        for position in reader.read_positions().context("a mesh's vertices lie outside the file")? {
            let bound = next(&mut bound).filter(|(_, weights)| weights.iter().any(|it| *it > 0.0));
            let (own, weights) = bound.unwrap_or(([0; 4], [1.0, 0.0, 0.0, 0.0]));
            let mut shares = [(0, 0.0); 4];
            for slot in (0..4).filter(|slot| weights[*slot] > 0.0) {
                let joint = joints.get_mut(usize::from(own[slot]));
                let joint = joint.context("a vertex has a joint that its skin lacks")?;
                shares[slot] = (self.joint(joint)?, weights[slot]);
            }
            corners.push(FaceCorner {
                position: position.into(),
                texel: next(&mut texels).unwrap_or_default().into(),
                tint: Vec3::from_slice(&paint.base_color_factor())
                    * next(&mut tints).map_or(Vec3::ONE, Vec3::from),
                shares,
            });
        }
        let indices: Vec<_> = match primitive.indices() {
            Some(_) => reader
                .read_indices()
                .context("a mesh's triangles lie outside the file")?
                .into_u32()
                .collect(),
            None => (0..corners.len() as u32).collect(),
        };
        ensure!(
            indices.iter().all(|it| (*it as usize) < corners.len()),
            "a triangle has a vertex that its mesh lacks"
        );
        ensure!(
            self.faces.len() + indices.len() / 3 <= TRIANGLES_MAX,
            "it has over {TRIANGLES_MAX} triangles"
        );
        let surface = surface(&primitive.material());
        self.faces.extend(indices.as_chunks::<3>().0.iter().map(|triangle| SkinFace {
            corners: triangle.map(|corner| corners[corner as usize]),
            image: image.as_ref().map(gltf::Image::index),
            surface,
        }));
        Ok(())
    }

    /// Into how many pieces to cut each edge of the full mesh.
    pub fn cuts(&self) -> u32 {
        let cuts = (TRIANGLES_WANTED / self.faces.len()).isqrt().clamp(1, 8);
        if self.textures.is_empty() { 1 } else { cuts as u32 }
    }

    pub fn mesh(&self, cuts: u32) -> Mesh {
        let (mut mesh, mut shared) = (Mesh::default(), HashMap::new());
        for (face, normals) in self.faces.iter().zip(self.normals()) {
            let mut grid = HashMap::new();
            let mut index = |(b, c): (u32, u32)| {
                *grid.entry((b, c)).or_insert_with(|| {
                    let mix = [cuts - b - c, b, c].map(|steps| steps as f32 / cuts as f32);
                    let vertex = self.vertex(face, normals, mix);
                    let bits: [u32; size_of::<SkinVertex>() / 4] = bytemuck::cast(vertex);
                    *shared.entry(bits).or_insert_with(|| {
                        mesh.vertices.push(vertex);
                        mesh.vertices.len() as u32 - 1
                    })
                })
            };
            for (b, c) in (0..cuts).flat_map(|b| (0..cuts - b).map(move |c| (b, c))) {
                mesh.indices.extend([(b, c), (b + 1, c), (b, c + 1)].map(&mut index));
                if b + c + 1 < cuts {
                    mesh.indices.extend([(b + 1, c), (b + 1, c + 1), (b, c + 1)].map(&mut index));
                }
            }
        }
        mesh
    }

    /// Made afresh across seams and hard edges, where the file's own would crack the outline.
    fn normals(&self) -> Vec<[Vec3; 3]> {
        let (mut points, mut welded) = (Vec::new(), HashMap::new());
        let mut weld = |corner: FaceCorner| {
            *welded.entry(corner.position.to_array().map(f32::to_bits)).or_insert_with(|| {
                points.push(corner.position);
                points.len() as u32 - 1
            })
        };
        let triangles: Vec<_> = self.faces.iter().map(|face| face.corners.map(&mut weld)).collect();
        let normals = smooth_normals(&points, &triangles);
        triangles.iter().map(|triangle| triangle.map(|corner| normals[corner as usize])).collect()
    }

    /// The vertex that is `mix` of each of a face's corners.
    fn vertex(&self, face: &SkinFace, normals: [Vec3; 3], mix: [f32; 3]) -> SkinVertex {
        let blend = |values: [Vec3; 3]| (0..3).map(|at| values[at] * mix[at]).sum::<Vec3>();
        let texel = blend(face.corners.map(|it| it.texel.extend(0.0))).truncate();
        let picture = face.image.map_or(Vec3::ONE, |image| self.textures[&image].at(texel));
        let colour = blend(face.corners.map(|it| it.tint)).powf(1.0 / 2.2) * picture;
        let mut shares = BTreeMap::new();
        for (corner, part) in face.corners.iter().zip(mix) {
            for (joint, share) in corner.shares.into_iter().filter(|it| it.1 * part > 0.0) {
                *shares.entry(joint).or_insert(0.0) += share * part;
            }
        }
        let mut shares: Vec<_> = shares.into_iter().collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (joints, weights) =
            pack_weights(std::array::from_fn(|slot| shares.get(slot).copied().unwrap_or_default()));
        SkinVertex {
            position: blend(face.corners.map(|it| it.position)).into(),
            normal: blend(normals).normalize_or(Vec3::Y).into(),
            joints,
            weights,
            colour: colour.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8),
            surface: face.surface as u32,
            outline: 1.0,
        }
    }
}

/// A node's bones, none of them a joint yet. A mesh with no skin, such as a sword in a hand, has
/// its own node for its only bone.
fn bones_of(node: &Node, blob: &[u8]) -> Vec<(Bone, Option<usize>)> {
    let bone = |node: &Node, unbind| (Bone { node: node.index(), unbind }, None);
    let Some(skin) = node.skin() else { return vec![bone(node, Mat4::IDENTITY)] };
    let matrices = skin.reader(|_| Some(blob)).read_inverse_bind_matrices();
    let mut matrices = matrices.into_iter().flatten().map(|it| Mat4::from_cols_array_2d(&it));
    skin.joints().map(|joint| bone(&joint, matrices.next().unwrap_or_default())).collect()
}

/// Whether the faces enclose a negative volume.
fn is_inside_out(faces: &[SkinFace]) -> bool {
    let corners = |face: &SkinFace| face.corners.map(|corner| corner.position);
    let middle = faces.iter().flat_map(corners).sum::<Vec3>() / (3 * faces.len()) as f32;
    let volume = |[a, b, c]: [Vec3; 3]| (a - middle).dot((b - a).cross(c - a));
    faces.iter().map(corners).map(volume).sum::<f32>() < 0.0
}

/// The next value of an attribute that a mesh may lack.
fn next<T>(values: &mut Option<impl Iterator<Item = T>>) -> Option<T> {
    values.as_mut()?.next()
}

/// The nearest of our plain surfaces. Factors that only scale a map say nothing by themselves.
fn surface(material: &gltf::Material) -> Surface {
    let paint = material.pbr_metallic_roughness();
    let is_polished =
        paint.metallic_roughness_texture().is_none() && paint.roughness_factor() < 0.35;
    let glows = material.emissive_texture().is_none()
        && material.emissive_factor().iter().any(|it| *it > 0.5);
    match is_polished {
        _ if glows => Surface::Neon,
        true if paint.metallic_factor() > 0.5 => Surface::Chrome,
        true => Surface::Lacquer,
        false => Surface::Paint,
    }
}
