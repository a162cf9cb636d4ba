//! The crowd: instanced spectators, moved by vertex animation textures.
//!
//! A spectator is in metres with Y up, its feet at the origin, facing +Z and about 1.7 m tall.

mod bake;
mod file;
mod import;
mod impostors;
mod people;
mod renderer;
mod seat_groups;
mod seating;
pub(crate) mod specks;
#[cfg(test)]
mod tests;
mod upload;

use std::ops::Range;
use std::path::Path;

use anyhow::Context;
use bytemuck::{Pod, Zeroable};
use downbeat_view::words::shown;

use crate::fighters::import::read_file;
pub(crate) use people::Audience;
pub(crate) use renderer::{CrowdRenderer, MESH_PIXELS};
pub(crate) use seat_groups::SeatGroups;
pub(crate) use seating::{SeatRow, Seating, Sight, around};
use upload::Uploaded;

/// Defines `VatPoint`, `vat_pose`, `vat_place` and the `CLIP_` and `PART_` constants. It binds
/// nothing, so it can be joined to any shader.
pub const VAT_WGSL: &str = include_str!("vat.wgsl");

/// The widest texture that every GPU which wgpu supports can hold.
const VERTICES_MAX: usize = 8192;
const FRAMES_MAX: u32 = 1024;

/// Each loops, and has its hit on its first frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrowdClip {
    Idle,
    Bounce,
    Clap,
    Cheer,
    Boo,
    Wave,
}

impl CrowdClip {
    /// In the order of their rows in the textures.
    pub const ALL: [Self; 6] =
        [Self::Idle, Self::Bounce, Self::Clap, Self::Cheer, Self::Boo, Self::Wave];

    pub const fn name(self) -> &'static str {
        ["idle", "bounce", "clap", "cheer", "boo", "wave"][self as usize]
    }
}

/// Which of a spectator's tints multiplies a vertex's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TintedPart {
    Skin,
    Hair,
    Shirt,
    Trousers,
    GlowStick,
    /// None does: eyes, shoes, and the whole of an artist's model.
    Own,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct CrowdVertex {
    /// In the bind pose.
    pub position: [f32; 3],
    /// Its column in the textures, which is also its index.
    pub column: u32,
    /// In sRGB. On a tinted part it is a shade, mostly white.
    pub colour: [u8; 4],
    /// A `TintedPart`, the same at each corner of a triangle.
    pub part: u32,
}

impl CrowdVertex {
    /// The fields in order, at locations 0 to 3.
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Uint32, 2 => Unorm8x4, 3 => Uint32,
        ],
    };
}

/// One kind of spectator's two meshes, as ranges of `Baked::indices`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    pub full: Range<u32>,
    pub reduced: Range<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Baked {
    pub builds: Vec<Build>,
    pub vertices: Vec<CrowdVertex>,
    /// Triangles wind counter-clockwise seen from outside, and need no base vertex.
    pub indices: Vec<u32>,
    /// Of each clip. Clip `c` starts at row `c * frames`.
    pub frames: u32,
    /// From the bind pose: a row to a frame, and a column to a vertex.
    pub offsets: Vec<[f32; 4]>,
    pub normals: Vec<[f32; 4]>,
}

impl Baked {
    /// How its file starts.
    pub const MAGIC: &[u8] = file::MAGIC;

    /// The game's own spectators.
    pub fn own() -> Self {
        Self::of(Audience::Fans)
    }

    fn of(audience: Audience) -> Self {
        bake::bake(&people::all(audience), people::FRAMES)
    }

    /// An artist's model, as `docs/your-models.md` describes.
    pub fn from_gltf(path: &Path) -> anyhow::Result<Self> {
        import::load(path).with_context(|| format!("cannot bake the model {}", shown(path)))
    }

    /// The player's own `crowd.dbc` if it is in `folder`.
    pub fn in_folder(folder: &Path) -> anyhow::Result<Option<Self>> {
        let path = folder.join("crowd.dbc");
        let read = path.exists().then(|| file::decode(&read_file(&path)?));
        read.transpose().with_context(|| format!("cannot use the crowd {}", shown(&path)))
    }

    /// As a file.
    pub fn encode(&self) -> Vec<u8> {
        file::encode(self)
    }

    /// The width and height of both textures.
    pub fn size(&self) -> [u32; 2] {
        [self.vertices.len() as u32, self.frames * CrowdClip::ALL.len() as u32]
    }
}
