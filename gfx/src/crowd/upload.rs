//! Baked spectators on the GPU.

use wgpu::{BufferUsages, TextureFormat};

use super::Baked;
use crate::gpu;

pub struct Uploaded {
    pub vertices: wgpu::Buffer,
    /// Of `IndexFormat::Uint32`.
    pub indices: wgpu::Buffer,
    pub offsets: wgpu::TextureView,
    pub normals: wgpu::TextureView,
}

impl Uploaded {
    /// How to bind either texture.
    pub const TEXTURE: wgpu::BindingType =
        gpu::texture_of(wgpu::TextureSampleType::Float { filterable: false });
}

impl Baked {
    pub(super) fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Uploaded {
        let [offsets, normals] = [&self.offsets, &self.normals].map(|texels| {
            let bytes = bytemuck::cast_slice(texels);
            gpu::picture(device, queue, self.size(), TextureFormat::Rgba32Float, bytes)
        });
        let vertices = gpu::filled(device, BufferUsages::VERTEX, &self.vertices);
        let indices = gpu::filled(device, BufferUsages::INDEX, &self.indices);
        Uploaded { vertices, indices, offsets, normals }
    }
}
