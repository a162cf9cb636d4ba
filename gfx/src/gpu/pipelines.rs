//! Makes the shaders and pipelines of the stage and the crowd.

use wgpu::{BindGroupLayout, Device, RenderPipeline, ShaderModule, TextureFormat};

use super::{Budget, DEPTH};

pub struct PipelineBuilder<'a> {
    pub device: &'a Device,
    pub budget: Budget,
    /// Group 0 of every shader, and the source that declares it.
    pub frame_layout: &'a BindGroupLayout,
    pub prelude: &'a str,
}

/// How one pipeline differs from an opaque, lit, back-culled one.
pub struct PipelineOptions<'a> {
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

impl PipelineBuilder<'_> {
    /// Joins the prelude and the preset's switch to the front of the source.
    pub fn shader(&self, label: &str, source: &str) -> ShaderModule {
        let (rich, prelude) = (self.budget.rich, self.prelude);
        let source = format!("const RICH = {rich};\n{prelude}\n{source}");
        super::shader(self.device, label, &source)
    }

    pub fn options<'a>(&self, vertex: &'a str, fragment: &'a str) -> PipelineOptions<'a> {
        PipelineOptions {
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

    /// These follow the frame's, which every pipeline has.
    fn layout(&self, layouts: &[&BindGroupLayout]) -> wgpu::PipelineLayout {
        let layouts = [self.frame_layout].into_iter().chain(layouts.iter().copied());
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.map(Some).collect::<Vec<_>>(),
            ..Default::default()
        })
    }

    pub fn compute(
        &self,
        module: &ShaderModule,
        entry: &str,
        layouts: &[&BindGroupLayout],
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.layout(layouts)),
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        })
    }

    pub fn pipeline(&self, module: &ShaderModule, options: PipelineOptions) -> RenderPipeline {
        let targets =
            [Some(wgpu::ColorTargetState { blend: options.blend, ..options.format.into() })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(options.fragment.unwrap_or(options.vertex)),
            layout: Some(&self.layout(options.layouts)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(options.vertex),
                compilation_options: Default::default(),
                buffers: options.buffers,
            },
            fragment: options.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: options.cull, ..Default::default() },
            depth_stencil: options.depth.map(|write| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: options.samples,
                alpha_to_coverage_enabled: options.cut_out,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
