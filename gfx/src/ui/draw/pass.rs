//! Quad batching: puts a canvas on the GPU, with one draw for each run of a brush.

use std::ops::Range;

use downbeat_view::Picture;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::atlas::{self, Atlas};
use super::colour::Colour;
use super::picture_cache::PictureCache;
use super::underlay::Underlay;
use crate::gpu::{self, Gpu};

const QUADS_MAX: usize = 1 << 14;

/// A corner of a quad. `flat.wgsl` says what `place` and `trim` mean to each brush.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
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
    RimmedField,
    Pill,
    Wash,
    Soft,
    /// Each by its place among the frame's pictures.
    Picture(usize),
    Backdrop(usize),
    Cutout(usize),
    /// It draws nothing, but confines what follows to this corner and size in pixels.
    Clip([u32; 4]),
}

impl Brush {
    const SHADERS: [&str; 10] = [
        "slab",
        "halftone",
        "field",
        "rimmed_field",
        "pill",
        "wash",
        "picture",
        "backdrop",
        "cutout",
        "soft",
    ];

    fn shader(self) -> usize {
        match self {
            Self::Slab | Self::Clip(_) => 0,
            Self::Halftone => 1,
            Self::Field => 2,
            Self::RimmedField => 3,
            Self::Pill => 4,
            Self::Wash => 5,
            Self::Picture(_) => 6,
            Self::Backdrop(_) => 7,
            Self::Cutout(_) => 8,
            Self::Soft => 9,
        }
    }
}

/// Quads from back to front.
#[derive(Default)]
pub struct Quads {
    pub(super) corners: Vec<[Vertex; 4]>,
    pub(super) brushes: Vec<Brush>,
    pub(super) pictures: Vec<Picture>,
    /// What the target is cleared to, if the quads do not go over a picture that is there, and how
    /// many of the first quads seldom change.
    pub(super) ground: Option<(Colour, usize)>,
}

impl Quads {
    /// The ids of those that the first so many show.
    fn pictures_before(&self, count: usize) -> Vec<u64> {
        let id = |brush: &Brush| match *brush {
            Brush::Picture(index) | Brush::Backdrop(index) => Some(self.pictures[index].id()),
            _ => None,
        };
        self.brushes[..count].iter().filter_map(id).collect()
    }
}

pub struct QuadPass {
    pipelines: [wgpu::RenderPipeline; Brush::SHADERS.len()],
    pictures: PictureCache<wgpu::BindGroup>,
    underlay: Underlay<(Colour, Vec<[Vertex; 4]>, Vec<u64>)>,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    texture: wgpu::Texture,
    bindings: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl QuadPass {
    /// Colours blend as they are stored, so `format` must not be an sRGB one.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let shader = gpu::shader(device, "flat", include_str!("flat.wgsl"));
        let layout = gpu::layout(device, &[gpu::TEXTURE, gpu::SAMPLER]);
        let pipelines =
            Brush::SHADERS.map(|brush| pipeline(device, &shader, &layout, brush, format));
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu::texture(device, [atlas::SIDE; 2], wgpu::TextureFormat::R8Unorm, usage);
        let sampler = gpu::sampler(device, None);
        let fields = texture.create_view(&Default::default());
        let resources = [BindingResource::TextureView(&fields), BindingResource::Sampler(&sampler)];
        let bindings = gpu::bind(device, &layout, &resources);
        let vertices =
            gpu::writable(device, BufferUsages::VERTEX, QUADS_MAX * size_of::<[Vertex; 4]>());
        let triangles = |quad: usize| [0, 1, 2, 2, 1, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<_> = (0..QUADS_MAX).map(triangles).collect();
        let indices = gpu::filled(device, BufferUsages::INDEX, &indices);
        Self {
            pipelines,
            pictures: PictureCache::new(),
            underlay: Underlay::new(),
            layout,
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
            let resources =
                [BindingResource::TextureView(&texels), BindingResource::Sampler(&self.sampler)];
            gpu::bind(device, &self.layout, &resources)
        });
        let count = quads.corners.len().min(QUADS_MAX);
        queue.write_buffer(&self.vertices, 0, bytemuck::cast_slice(&quads.corners[..count]));
        let mut underlay = std::mem::replace(&mut self.underlay, Underlay::new());
        match quads.ground {
            Some((ground, still)) if target.texture().usage().contains(TextureUsages::COPY_DST) => {
                let recipe =
                    (ground, quads.corners[..still].to_vec(), quads.pictures_before(still));
                underlay.copy_to(device, encoder, target.texture(), recipe, |encoder, kept| {
                    self.paint(encoder, kept, Some(ground), quads, 0..still)
                });
                self.paint(encoder, target, None, quads, still..count);
                self.underlay = underlay;
            }
            ground => self.paint(encoder, target, ground.map(|it| it.0), quads, 0..count),
        }
    }

    fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        ground: Option<Colour>,
        quads: &Quads,
        range: Range<usize>,
    ) {
        let clear = |ground: Colour| {
            let [r, g, b, a] = ground.0.map(|it| f64::from(it) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        };
        let colour = gpu::colour(target, ground.map_or(wgpu::LoadOp::Load, clear));
        let mut pass = gpu::pass(encoder, "interface", Some(colour), None);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_bind_group(0, &self.bindings, &[]);
        let mut start = range.start as u32 * 6;
        for run in quads.brushes[range].chunk_by(Brush::eq) {
            pass.set_pipeline(&self.pipelines[run[0].shader()]);
            match run[0] {
                Brush::Field | Brush::RimmedField => pass.set_bind_group(0, &self.bindings, &[]),
                Brush::Clip([x, y, width, height]) => pass.set_scissor_rect(x, y, width, height),
                Brush::Picture(index) | Brush::Backdrop(index) | Brush::Cutout(index) => {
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
    layout: &wgpu::BindGroupLayout,
    brush: &str,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let attributes = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32x2
    ];
    let blend = match brush {
        "picture" | "cutout" | "soft" => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        "backdrop" => None,
        _ => Some(wgpu::BlendState::ALPHA_BLENDING),
    };
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(brush),
        layout: Some(&layout),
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
                blend,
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
