//! Makes the stage's shaders and pipelines.

use wgpu::{BindGroupLayout, BindingType, Device, RenderPipeline, ShaderModule, TextureFormat};

use super::preset::Budget;
use crate::gpu::{DEPTH, SAMPLER, TEXTURE, UNIFORM, layout, texture_of};

pub struct Layouts {
    /// Group 0 of every shader.
    pub frame: BindGroupLayout,
    /// Group 1 of `solids.wgsl`: what earlier passes drew.
    pub finished: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &Device) -> Self {
        let depth = texture_of(wgpu::TextureSampleType::Depth);
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            frame: layout(device, &[UNIFORM, UNIFORM, SAMPLER, TEXTURE]),
            finished: layout(device, &[TEXTURE, TEXTURE, depth, comparison]),
        }
    }
}

/// What the parts of the stage are built with.
pub struct Workshop<'a> {
    pub device: &'a Device,
    pub budget: Budget,
    pub layouts: &'a Layouts,
}

/// How one pipeline differs from an opaque, lit, back-culled one.
pub struct Recipe<'a> {
    pub vertex: &'a str,
    /// None draws depth alone.
    pub fragment: Option<&'a str>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub layouts: &'a [&'a BindGroupLayout],
    pub cull: Option<wgpu::Face>,
    pub blend: Option<wgpu::BlendState>,
    pub format: TextureFormat,
    /// Whether depth is written. None draws with no depth buffer.
    pub depth: Option<bool>,
    pub samples: u32,
    /// Whether alpha chooses how many of a pixel's samples are covered.
    pub cut_out: bool,
}

impl Workshop<'_> {
    /// Joins `frame.wgsl` and the preset's switch to the front of the source.
    pub fn shader(&self, label: &str, source: &str) -> ShaderModule {
        let (rich, frame) = (self.budget.rich, include_str!("frame.wgsl"));
        let source = format!("const RICH = {rich};\n{frame}\n{source}");
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }

    pub fn recipe<'a>(&self, vertex: &'a str, fragment: &'a str) -> Recipe<'a> {
        Recipe {
            vertex,
            fragment: Some(fragment),
            buffers: &[],
            layouts: &[],
            cull: Some(wgpu::Face::Back),
            blend: None,
            format: self.budget.format,
            depth: Some(true),
            samples: self.budget.samples,
            cut_out: false,
        }
    }

    /// The recipe's layouts follow the frame's, which every pipeline has.
    pub fn pipeline(&self, module: &ShaderModule, recipe: Recipe) -> RenderPipeline {
        let layouts = [&self.layouts.frame].into_iter().chain(recipe.layouts.iter().copied());
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.map(Some).collect::<Vec<_>>(),
            ..Default::default()
        });
        let targets =
            [Some(wgpu::ColorTargetState { blend: recipe.blend, ..recipe.format.into() })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.fragment.unwrap_or(recipe.vertex)),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: recipe.buffers,
            },
            fragment: recipe.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: recipe.cull, ..Default::default() },
            depth_stencil: recipe.depth.map(|write| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: recipe.samples,
                alpha_to_coverage_enabled: recipe.cut_out,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
