//! Short ways to make buffers, textures, bindings and passes.

use bytemuck::Pod;
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, BufferUsages};
use wgpu::{Device, Queue, TextureFormat, TextureUsages, TextureView};

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub const TEXTURE: BindingType = texture_of(wgpu::TextureSampleType::Float { filterable: true });
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub const fn texture_of(sample_type: wgpu::TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub const fn storage(read_only: bool) -> BindingType {
    let ty = wgpu::BufferBindingType::Storage { read_only };
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// Only compute shaders write to buffers.
pub fn layout(device: &Device, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| {
        let mut visibility = wgpu::ShaderStages::COMPUTE;
        visibility.set(wgpu::ShaderStages::VERTEX_FRAGMENT, ty != storage(false));
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

pub fn bind(device: &Device, layout: &BindGroupLayout, resources: &[BindingResource]) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub fn filled<T: Pod>(device: &Device, usage: BufferUsages, items: &[T]) -> Buffer {
    let contents = bytemuck::cast_slice(items);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// A buffer to be written or copied into later.
pub fn writable(device: &Device, usage: BufferUsages, bytes: usize) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Writes this frame's instances, into a larger buffer if they have outgrown the old one.
pub fn refill<T: Pod>(device: &Device, queue: &Queue, buffer: &mut Buffer, items: &[T]) {
    if buffer.size() < size_of_val(items) as u64 {
        *buffer = writable(device, BufferUsages::VERTEX, size_of_val(items).next_power_of_two());
    }
    queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
}

fn describe(size: [u32; 2], format: TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

pub fn texture(
    device: &Device,
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor { usage, ..describe(size, format) })
}

pub fn picture(
    device: &Device,
    queue: &Queue,
    size: [u32; 2],
    format: TextureFormat,
    texels: &[u8],
) -> TextureView {
    let texture =
        device.create_texture_with_data(queue, &describe(size, format), Default::default(), texels);
    texture.create_view(&Default::default())
}

pub fn attachment(
    device: &Device,
    size: [u32; 2],
    format: TextureFormat,
    samples: u32,
) -> TextureView {
    let mut description = describe(size, format);
    description.sample_count = samples;
    description.usage |= TextureUsages::RENDER_ATTACHMENT;
    device.create_texture(&description).create_view(&Default::default())
}

pub fn sampler(device: &Device, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter,
        min_filter,
        compare,
        ..Default::default()
    })
}

pub const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

pub fn colour(
    view: &TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// Begins a pass, with its depth cleared and afterwards kept or not.
pub fn pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    colour: Option<wgpu::RenderPassColorAttachment>,
    depth: Option<(&TextureView, wgpu::StoreOp)>,
) -> wgpu::RenderPass<'a> {
    let colours = [colour];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: if colours[0].is_some() { &colours } else { &[] },
        depth_stencil_attachment: depth.map(|(view, store)| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    })
}
