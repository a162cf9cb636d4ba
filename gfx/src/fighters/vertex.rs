//! What a fighter's mesh is made of.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SkinVertex {
    /// At rest, in metres. Surfaces are solid patterns, so this is also their coordinate.
    pub position: [f32; 3],
    /// Smooth, so a hull pushed out along it has no cracks.
    pub normal: [f32; 3],
    pub joints: [u8; 4],
    /// These add up to 255.
    pub weights: [u8; 4],
    /// An sRGB colour, then the baked occlusion (255 is open). `fighter_surface` decodes it.
    pub colour: [u8; 4],
    /// A `Surface`. Interpolate it flat.
    pub surface: u32,
    /// Scales the outline's width, from 0 (eyes, strings) to 1.
    pub outline: f32,
}

impl SkinVertex {
    /// The fields in order, at locations 0 to 6.
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Uint8x4, 3 => Unorm8x4,
            4 => Unorm8x4, 5 => Uint32, 6 => Float32,
        ],
    };

    /// Where skinning with these matrices puts it.
    pub fn posed(&self, joints: &[Mat4]) -> Vec3 {
        let pulled = self.joints.iter().zip(self.weights).map(|(joint, weight)| {
            joints[usize::from(*joint)].transform_point3(self.position.into()) * f32::from(weight)
        });
        pulled.sum::<Vec3>() / 255.0
    }
}

/// Triangles wind counter-clockwise seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<SkinVertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }
}

/// Orders joints by weight, and scales the weights to add up to exactly 255.
pub(super) fn pack_weights(mut shares: [(usize, f32); 4]) -> ([u8; 4], [u8; 4]) {
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let total: f32 = shares.iter().map(|(_, share)| share.max(0.0)).sum();
    let mut weights = shares.map(|(_, share)| (share / total * 255.0) as u8);
    weights[0] = 255 - weights[1] - weights[2] - weights[3];
    (shares.map(|(joint, _)| joint as u8), weights)
}
