//! The render targets that a frame is built in, which follow the size of the picture.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, Device, StoreOp, TextureView};

use crate::gpu::{self, Budget, DEPTH};

pub struct RenderTarget {
    pub size: [u32; 2],
    pub picture: TextureView,
    samples: Option<TextureView>,
    depth: TextureView,
}

impl RenderTarget {
    fn new(device: &Device, size: [u32; 2], Budget { samples, format, .. }: Budget) -> Self {
        Self {
            size,
            picture: gpu::attachment(device, size, format, 1),
            samples: (samples > 1).then(|| gpu::attachment(device, size, format, samples)),
            depth: gpu::attachment(device, size, DEPTH, samples),
        }
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::RenderPass<'a> {
        let mut colour = gpu::colour(&self.picture, gpu::CLEAR);
        if let Some(samples) = &self.samples {
            (colour.view, colour.resolve_target) = (samples, Some(&self.picture));
            colour.ops.store = StoreOp::Discard;
        }
        gpu::pass(encoder, label, Some(colour), Some((&self.depth, StoreOp::Discard)))
    }
}

pub struct RenderTargets {
    /// The sky, the stadium and the crowd, which go behind everything else and out of focus.
    pub house: RenderTarget,
    /// What the deck reflects.
    pub mirror: RenderTarget,
    pub stage: RenderTarget,
    pub shadow_map: TextureView,
    /// Binds all but the stage.
    pub finished: BindGroup,
}

impl RenderTargets {
    /// The size of the stage's layer for a target.
    pub fn size_for(
        device: &Device,
        budget: Budget,
        target: [u32; 2],
        render_scale: f32,
    ) -> [u32; 2] {
        let scale = (budget.rows_max / target[1] as f32).min(1.0) * render_scale;
        scaled(target, scale).map(|it| it.min(device.limits().max_texture_dimension_2d))
    }

    pub fn new(device: &Device, budget: Budget, layout: &BindGroupLayout, size: [u32; 2]) -> Self {
        let [house, mirror, stage] = [budget.house_scale, if budget.rich { 0.5 } else { 0.0 }, 1.0]
            .map(|scale| RenderTarget::new(device, scaled(size, scale), budget));
        let shadow_map = gpu::attachment(device, [budget.shadow_size; 2], DEPTH, 1);
        let comparing = gpu::sampler(device, Some(wgpu::CompareFunction::LessEqual));
        let pictures =
            [&house.picture, &mirror.picture, &shadow_map].map(BindingResource::TextureView);
        let finished = gpu::bind(
            device,
            layout,
            &[&pictures[..], &[BindingResource::Sampler(&comparing)]].concat(),
        );
        Self { house, mirror, stage, shadow_map, finished }
    }
}

pub fn scaled(size: [u32; 2], scale: f32) -> [u32; 2] {
    size.map(|it| ((it as f32 * scale).round() as u32).max(1))
}
