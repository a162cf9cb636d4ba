//! Bakes vertex animation textures: every vertex skinned on every frame, once.

use glam::{Mat3A, Mat4, Vec3, Vec3A, Vec4};

use super::{Baked, Build, CrowdClip, CrowdVertex, TintedPart};
use crate::fighters;

/// The skinning matrices at a phase, from 0 to 1, of a clip.
pub type ClipPlayer = Box<dyn Fn(CrowdClip, f32) -> Vec<Mat4>>;

/// A skinned mesh and its clips.
pub struct Skinned {
    pub vertices: Vec<(fighters::SkinVertex, TintedPart)>,
    pub full: Vec<u32>,
    pub reduced: Vec<u32>,
    /// The skinning matrices that stand it still, at a spectator's size.
    pub bind: Vec<Mat4>,
    pub motion: ClipPlayer,
}

pub fn bake(models: &[Skinned], frames: u32) -> Baked {
    let (mut builds, mut vertices, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for model in models {
        let first = vertices.len() as u32;
        let [full, reduced] = [&model.full, &model.reduced].map(|mesh| {
            let start = indices.len() as u32;
            indices.extend(mesh.iter().map(|index| first + index));
            start..indices.len() as u32
        });
        builds.push(Build { full, reduced });
        vertices.extend(model.vertices.iter().zip(first..).map(|((vertex, part), column)| {
            let position = vertex.posed(&model.bind).into();
            CrowdVertex { position, column, colour: vertex.colour, part: *part as u32 }
        }));
    }
    let texels = vertices.len() * CrowdClip::ALL.len() * frames as usize;
    let (mut offsets, mut normals) = (Vec::with_capacity(texels), Vec::with_capacity(texels));
    for (clip, frame) in
        CrowdClip::ALL.into_iter().flat_map(|it| (0..frames).map(move |at| (it, at)))
    {
        let mut column = 0;
        for model in models {
            let joints = (model.motion)(clip, frame as f32 / frames as f32);
            let joints: Vec<_> = joints.into_iter().map(|it| (it, normal_matrix(it))).collect();
            for (vertex, _) in &model.vertices {
                let (position, normal) = skin(vertex, &joints);
                offsets.push((position - Vec3::from(vertices[column].position).extend(1.0)).into());
                normals.push(normal.extend(0.0).into());
                column += 1;
            }
        }
    }
    Baked { builds, vertices, indices, frames, offsets, normals }
}

/// A joint that an animation hides by scaling it to nothing turns no normals.
fn normal_matrix(joint: Mat4) -> Mat3A {
    Mat3A::from_mat4(joint).inverse_or_zero().transpose()
}

fn skin(vertex: &fighters::SkinVertex, joints: &[(Mat4, Mat3A)]) -> (Vec4, Vec3A) {
    let rest = (Vec3::from(vertex.position).extend(1.0), Vec3A::from(vertex.normal));
    let (mut position, mut normal) = (Vec4::ZERO, Vec3A::ZERO);
    let mut slot = 0;
    // The weights are in order, and most vertices have one.
    while slot < 4 && vertex.weights[slot] > 0 {
        let (moves, turns) = &joints[usize::from(vertex.joints[slot])];
        let weight = f32::from(vertex.weights[slot]) / 255.0;
        position += *moves * rest.0 * weight;
        normal += *turns * rest.1 * weight;
        slot += 1;
    }
    (position, normal.normalize_or(Vec3A::Y))
}
