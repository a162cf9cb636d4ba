//! What the shaders are bound to, whatever the size of the picture.

use wgpu::{BindGroup, BindingResource, BufferUsages};
use wgpu::{Device, Queue, TextureFormat};

use super::canvas::Sheet;
use super::cast::{JOINTS_BYTES, Posed, write_joints};
use super::frame::Frame;
use super::workshop::Layouts;
use crate::gpu;

/// Group 0, for one point of view.
pub struct Viewpoint {
    buffer: wgpu::Buffer,
    pub group: BindGroup,
}

pub struct Bindings {
    pub layouts: Layouts,
    pub frame: Viewpoint,
    pub mirrored: Viewpoint,
    joints: wgpu::Buffer,
}

impl Bindings {
    pub fn new(device: &Device, queue: &Queue, effects: Sheet) -> Self {
        let (layouts, smooth) = (Layouts::new(device), gpu::sampler(device, None));
        let effects =
            gpu::picture(device, queue, effects.size, TextureFormat::R8Unorm, &effects.texels);
        let joints = gpu::writable(device, BufferUsages::UNIFORM, JOINTS_BYTES);
        let [frame, mirrored] = [(); 2].map(|()| {
            let buffer = gpu::writable(device, BufferUsages::UNIFORM, size_of::<Frame>());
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

    pub fn write(&self, queue: &Queue, frame: Frame, posed: Option<&[Posed; 2]>) {
        queue.write_buffer(&self.frame.buffer, 0, bytemuck::bytes_of(&frame));
        queue.write_buffer(&self.mirrored.buffer, 0, bytemuck::bytes_of(&frame.mirrored()));
        write_joints(queue, &self.joints, posed);
    }
}
