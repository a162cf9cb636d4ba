//! Post-processing: bloom, anti-aliasing, tone mapping and scaling.

use wgpu::{
    BindGroup, BindingResource, CommandEncoder, Device, LoadOp, RenderPipeline, TextureView,
};

use super::targets::{RenderTarget, scaled};
use crate::gpu::{self, Budget, PipelineBuilder, PipelineOptions};

pub struct Post {
    layout: wgpu::BindGroupLayout,
    gather: RenderPipeline,
    spread: RenderPipeline,
    develop: RenderPipeline,
    develop_smoothly: RenderPipeline,
    budget: Budget,
}

/// Ever smaller copies of what is bright, for one size of layer.
pub struct Bloom {
    stage: BindGroup,
    levels: Vec<(TextureView, BindGroup)>,
}

impl Post {
    pub fn new(builder: &PipelineBuilder, format: wgpu::TextureFormat) -> Self {
        let layout = gpu::layout(builder.device, &[gpu::TEXTURE]);
        let shader = builder.shader("post", include_str!("post.wgsl"));
        let layouts = [&layout; 2];
        let options = |fragment| PipelineOptions {
            layouts: &layouts[..1],
            depth: None,
            samples: 1,
            ..builder.options("cover_screen", fragment)
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Self {
            gather: builder.pipeline(&shader, options("gather")),
            spread: builder.pipeline(&shader, PipelineOptions { blend, ..options("spread") }),
            develop: builder.pipeline(
                &shader,
                PipelineOptions { format, layouts: &layouts, ..options("develop") },
            ),
            develop_smoothly: builder
                .pipeline(&shader, PipelineOptions { format, ..options("develop_smoothly") }),
            budget: builder.budget,
            layout,
        }
    }

    pub fn bloom_for(&self, device: &Device, stage: &RenderTarget) -> Bloom {
        let bind = |view: &TextureView| {
            gpu::bind(device, &self.layout, &[BindingResource::TextureView(view)])
        };
        let level = |level: u32| {
            let size = scaled(stage.size, 0.25 / (1 << level) as f32);
            let view = gpu::attachment(device, size, self.budget.format, 1);
            let group = bind(&view);
            (view, group)
        };
        Bloom {
            stage: bind(&stage.picture),
            levels: (0..self.budget.bloom_levels).map(level).collect(),
        }
    }

    /// Without multisampling, edges are smoothed everywhere but in `margin`, a share of each side:
    /// the filter is dear, and in a fight only the middle of the picture is looked at.
    pub fn draw(
        &self,
        encoder: &mut CommandEncoder,
        frame: &BindGroup,
        bloom: &Bloom,
        target: &TextureView,
        margin: f32,
    ) {
        let mut step = |pipeline, source, target, load| {
            let mut pass = begin(encoder, gpu::colour(target, load), &[frame, source]);
            pass.set_pipeline(pipeline);
            pass.draw(0..3, 0..1);
        };
        // With no bloom, the shader leaves its second picture alone.
        let mut glow = &bloom.stage;
        if let Some((largest, group)) = bloom.levels.first() {
            step(&self.gather, &bloom.stage, largest, gpu::CLEAR);
            glow = group;
        }
        for pair in bloom.levels.windows(2) {
            step(&self.spread, &pair[0].1, &pair[1].0, gpu::CLEAR);
        }
        for pair in bloom.levels.windows(2).rev() {
            step(&self.spread, &pair[1].1, &pair[0].0, LoadOp::Load);
        }

        let mut pass =
            begin(encoder, gpu::colour(target, gpu::CLEAR), &[frame, &bloom.stage, glow]);
        let margin = if self.budget.samples > 1 { 0.0 } else { margin };
        let size = [target.texture().width(), target.texture().height()];
        let [xs, ys] = size.map(|side| {
            let edge = (side as f32 * margin) as u32;
            [0..edge, edge..side - edge, side - edge..side]
        });
        for (ninth, (x, y)) in ys.iter().flat_map(|y| xs.iter().map(move |x| (x, y))).enumerate() {
            if !x.is_empty() && !y.is_empty() {
                let is_smoothed = ninth == 4 && self.budget.samples == 1;
                pass.set_pipeline(if is_smoothed { &self.develop_smoothly } else { &self.develop });
                pass.set_scissor_rect(x.start, y.start, x.end - x.start, y.end - y.start);
                pass.draw(0..3, 0..1);
            }
        }
    }
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    colour: wgpu::RenderPassColorAttachment,
    groups: &[&BindGroup],
) -> wgpu::RenderPass<'a> {
    let mut pass = gpu::pass(encoder, "post", Some(colour), None);
    for (index, &group) in (0..).zip(groups) {
        pass.set_bind_group(index, group, &[]);
    }
    pass
}
