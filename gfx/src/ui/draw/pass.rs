//! Quad batching: puts a canvas on the GPU, with one draw for each run of a brush.

use downbeat_view::Picture;
use wgpu::{BindingResource, BufferUsages};

use super::atlas::{self, Atlas};
use super::picture_cache::PictureCache;
use crate::gpu::{self, Gpu};

const QUADS_MAX: usize = 1 << 14;

/// A corner of a quad. `flat.wgsl` says what `place` and `trim` mean to each brush.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub clip: [f32; 2],
    pub place: [f32; 4],
    pub fill: [u8; 4],
    pub edge: [u8; 4],
    pub trim: [f32; 2],
}

/// Each has its own shader, since a software renderer runs every branch of a shared one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Slab,
    Halftone,
    Field,
    /// By its place among the frame's pictures.
    Picture(usize),
}

impl Brush {
    const SHADERS: [&str; 4] = ["slab", "halftone", "field", "picture"];

    fn shader(self) -> usize {
        match self {
            Self::Slab => 0,
            Self::Halftone => 1,
            Self::Field => 2,
            Self::Picture(_) => 3,
        }
    }
}

/// Quads from back to front.
#[derive(Default)]
pub struct Quads {
    pub(super) corners: Vec<[Vertex; 4]>,
    pub(super) brushes: Vec<Brush>,
    pub(super) pictures: Vec<Picture>,
}

pub struct QuadPass {
    pipelines: [wgpu::RenderPipeline; Brush::SHADERS.len()],
    pictures: PictureCache<wgpu::BindGroup>,
    sampler: wgpu::Sampler,
    texture: wgpu::Texture,
    bindings: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl QuadPass {
    /// Colours blend as they are stored, so `format` must not be an sRGB one.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let shader = device.create_shader_module(wgpu::include_wgsl!("flat.wgsl"));
        let pipelines = Brush::SHADERS.map(|brush| pipeline(device, &shader, brush, format));
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu::texture(device, [atlas::SIDE; 2], wgpu::TextureFormat::R8Unorm, usage);
        let sampler = gpu::sampler(device, None);
        let fields = texture.create_view(&Default::default());
        let resources = [BindingResource::TextureView(&fields), BindingResource::Sampler(&sampler)];
        let layout = pipelines[Brush::Field.shader()].get_bind_group_layout(0);
        let bindings = gpu::bind(device, &layout, &resources);
        let vertices =
            gpu::writable(device, BufferUsages::VERTEX, QUADS_MAX * size_of::<[Vertex; 4]>());
        let triangles = |quad: usize| [0, 1, 2, 2, 1, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<_> = (0..QUADS_MAX).map(triangles).collect();
        let indices = gpu::filled(device, BufferUsages::INDEX, &indices);
        Self {
            pipelines,
            pictures: PictureCache::new(),
            sampler,
            texture,
            bindings,
            vertices,
            indices,
        }
    }

    /// Draws over what `target` already holds.
    pub fn draw(
        &mut self,
        Gpu { device, queue, .. }: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        atlas: &mut Atlas,
        quads: &Quads,
    ) {
        self.upload(queue, atlas);
        self.pictures.load(&quads.pictures, |picture| {
            let format = wgpu::TextureFormat::Rgba8Unorm;
            let texels = gpu::picture(device, queue, picture.size(), format, picture.rgba());
            let layout = self.pipelines[Brush::Picture(0).shader()].get_bind_group_layout(0);
            let resources =
                [BindingResource::TextureView(&texels), BindingResource::Sampler(&self.sampler)];
            gpu::bind(device, &layout, &resources)
        });
        let count = quads.corners.len().min(QUADS_MAX);
        queue.write_buffer(&self.vertices, 0, bytemuck::cast_slice(&quads.corners[..count]));
        let colour = gpu::colour(target, wgpu::LoadOp::Load);
        let mut pass = gpu::pass(encoder, "interface", Some(colour), None);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let mut start = 0;
        for run in quads.brushes[..count].chunk_by(Brush::eq) {
            pass.set_pipeline(&self.pipelines[run[0].shader()]);
            match run[0] {
                Brush::Field => pass.set_bind_group(0, &self.bindings, &[]),
                Brush::Picture(index) => {
                    pass.set_bind_group(0, self.pictures.get(&quads.pictures[index]), &[])
                }
                _ => {}
            }
            let end = start + run.len() as u32 * 6;
            pass.draw_indexed(start..end, 0, 0..1);
            start = end;
        }
    }

    fn upload(&self, queue: &wgpu::Queue, atlas: &mut Atlas) {
        for (at, field) in atlas.fresh.drain(..) {
            let [width, height] = field.size.map(|side| side as u32);
            let origin = wgpu::Origin3d { x: at.x as u32, y: at.y as u32, z: 0 };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
                &field.texels,
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width), ..Default::default() },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }
}

fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    brush: &str,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let attributes = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32x2
    ];
    let blend = match brush {
        "picture" => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        _ => wgpu::BlendState::ALPHA_BLENDING,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(brush),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &attributes,
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(brush),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend: Some(blend),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
