//! What the shaders are bound to, whatever the size of the picture.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, BufferUsages};
use wgpu::{Device, Queue, TextureFormat};

use super::cast::{JOINTS_BYTES, Posed, write_joints};
use super::frame::Frame;
use super::gpu::{self, SAMPLER, TEXTURE, UNIFORM};
use super::preset::Budget;
use super::{spectators, sprites};

/// Group 0, for one point of view.
pub struct Viewpoint {
    buffer: wgpu::Buffer,
    pub group: BindGroup,
}

pub struct Bindings {
    /// The frame, the shadow map and the finished layers: groups 0, 1 and 2 of `frame.wgsl`.
    pub layouts: [BindGroupLayout; 3],
    pub frame: Viewpoint,
    pub mirrored: Viewpoint,
    joints: wgpu::Buffer,
    pub shadow_map: wgpu::TextureView,
    pub shadow: BindGroup,
}

impl Bindings {
    pub fn new(device: &Device, queue: &Queue, budget: Budget) -> Self {
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let layouts = [
            gpu::layout(device, &[UNIFORM, UNIFORM, SAMPLER, TEXTURE, TEXTURE]),
            gpu::layout(device, &[gpu::texture_of(wgpu::TextureSampleType::Depth), comparison]),
            gpu::layout(device, &[TEXTURE, TEXTURE]),
        ];
        let [smooth, comparing] = [None, Some(wgpu::CompareFunction::LessEqual)].map(|compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare,
                ..Default::default()
            })
        });
        let [effects, crowd] = [
            (sprites::sheet(), TextureFormat::R8Unorm),
            (spectators::sheet(), TextureFormat::Rgba8Unorm),
        ]
        .map(|(sheet, format)| gpu::picture(device, queue, sheet.size, format, &sheet.texels));
        let joints = gpu::writable(device, BufferUsages::UNIFORM, JOINTS_BYTES);
        let [frame, mirrored] = [(); 2].map(|()| {
            let buffer = gpu::writable(device, BufferUsages::UNIFORM, size_of::<Frame>());
            let resources = [
                buffer.as_entire_binding(),
                joints.as_entire_binding(),
                BindingResource::Sampler(&smooth),
                BindingResource::TextureView(&effects),
                BindingResource::TextureView(&crowd),
            ];
            Viewpoint { group: gpu::bind(device, &layouts[0], &resources), buffer }
        });
        let shadow_map = gpu::attachment(device, [budget.shadow_size; 2], gpu::DEPTH, 1);
        let resources =
            [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&comparing)];
        let shadow = gpu::bind(device, &layouts[1], &resources);
        Self { layouts, frame, mirrored, joints, shadow_map, shadow }
    }

    pub fn write(&self, queue: &Queue, frame: Frame, posed: Option<&[Posed; 2]>) {
        queue.write_buffer(&self.frame.buffer, 0, bytemuck::bytes_of(&frame));
        queue.write_buffer(&self.mirrored.buffer, 0, bytemuck::bytes_of(&frame.mirrored()));
        write_joints(queue, &self.joints, posed);
    }
}
