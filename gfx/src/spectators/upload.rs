//! Baked spectators on the GPU.

use wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};

use super::Baked;

pub struct Uploaded {
    pub vertices: wgpu::Buffer,
    /// Of `IndexFormat::Uint32`.
    pub indices: wgpu::Buffer,
    pub offsets: wgpu::TextureView,
    pub normals: wgpu::TextureView,
}

impl Uploaded {
    /// How to bind either texture.
    pub const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
}

impl Baked {
    pub fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Uploaded {
        let label = Some("spectators");
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&BufferInitDescriptor { label, contents, usage })
        };
        let [width, height] = self.size();
        let atlas = wgpu::TextureDescriptor {
            label,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Float,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let [offsets, normals] = [&self.offsets, &self.normals].map(|texels| {
            let bytes = bytemuck::cast_slice(texels);
            device
                .create_texture_with_data(queue, &atlas, TextureDataOrder::default(), bytes)
                .create_view(&Default::default())
        });
        Uploaded {
            vertices: buffer(bytemuck::cast_slice(&self.vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&self.indices), wgpu::BufferUsages::INDEX),
            offsets,
            normals,
        }
    }
}
