//! What a fighter's mesh is made of.

use bytemuck::{Pod, Zeroable};

/// Picks a branch of `fighter_surface` in `surfaces.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    #[default]
    Paint,
    Flame,
    Ebony,
    Gold,
    Chrome,
    Satin,
    Porcelain,
    Vinyl,
    Grille,
    Paper,
    Valve,
    Neon,
    Lacquer,
    Denim,
    Ink,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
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

impl Vertex {
    /// The fields in order, at locations 0 to 6.
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Uint8x4, 3 => Unorm8x4,
            4 => Unorm8x4, 5 => Uint32, 6 => Float32,
        ],
    };
}

/// Triangles wind counter-clockwise seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }
}
