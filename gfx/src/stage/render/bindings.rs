//! What the shaders are bound to, whatever the size of the picture.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, BufferUsages};
use wgpu::{Device, Queue, TextureFormat};

use super::fighters::{JOINTS_BYTES, write_joints};
use super::uniforms::FrameUniforms;
use crate::gpu::{self, Budget, PipelineBuilder, SAMPLER, TEXTURE, UNIFORM};
use crate::stage::direction::Posed;
use crate::stage::effects::atlas::SpriteAtlas;

pub struct Layouts {
    /// Group 0 of every shader.
    pub frame: BindGroupLayout,
    /// Group 1 of `props.wgsl`: what earlier passes drew.
    pub finished: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &Device) -> Self {
        let depth = gpu::texture_of(wgpu::TextureSampleType::Depth);
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            frame: gpu::layout(device, &[UNIFORM, UNIFORM, SAMPLER, TEXTURE]),
            finished: gpu::layout(device, &[TEXTURE, TEXTURE, depth, comparison]),
        }
    }
}

/// Group 0, for one point of view.
pub struct Viewpoint {
    buffer: wgpu::Buffer,
    pub group: BindGroup,
}

pub struct FrameBindings {
    pub layouts: Layouts,
    pub frame: Viewpoint,
    pub mirrored: Viewpoint,
    joints: wgpu::Buffer,
}

impl FrameBindings {
    pub fn new(device: &Device, queue: &Queue, effects: &SpriteAtlas) -> Self {
        let (layouts, smooth) = (Layouts::new(device), gpu::sampler(device, None));
        let effects =
            gpu::picture(device, queue, effects.size, TextureFormat::R8Unorm, &effects.texels);
        let joints = gpu::writable(device, BufferUsages::UNIFORM, JOINTS_BYTES);
        let [frame, mirrored] = [(); 2].map(|()| {
            let buffer = gpu::writable(device, BufferUsages::UNIFORM, size_of::<FrameUniforms>());
            let resources = [
                buffer.as_entire_binding(),
                joints.as_entire_binding(),
                BindingResource::Sampler(&smooth),
                BindingResource::TextureView(&effects),
            ];
            Viewpoint { group: gpu::bind(device, &layouts.frame, &resources), buffer }
        });
        Self { layouts, frame, mirrored, joints }
    }

    pub fn builder<'a>(&'a self, device: &'a Device, budget: Budget) -> PipelineBuilder<'a> {
        let prelude = include_str!("uniforms.wgsl");
        PipelineBuilder { device, budget, frame_layout: &self.layouts.frame, prelude }
    }

    pub fn write(&self, queue: &Queue, frame: FrameUniforms, posed: Option<&[Posed; 2]>) {
        queue.write_buffer(&self.frame.buffer, 0, bytemuck::bytes_of(&frame));
        queue.write_buffer(&self.mirrored.buffer, 0, bytemuck::bytes_of(&frame.mirrored()));
        write_joints(queue, &self.joints, posed);
    }
}
