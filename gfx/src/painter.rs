//! One whole frame, for a window or a file alike.

use downbeat_game::view::View;

use crate::gpu::Gpu;
use crate::stage::{Stage, StageOptions, StageStats};

pub struct Painter {
    stage: Stage,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, options: StageOptions) -> Self {
        Self { stage: Stage::new(&gpu.device, &gpu.queue, format, options) }
    }

    pub fn encode(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::Texture,
        view: &View,
    ) -> (wgpu::CommandBuffer, StageStats) {
        let size = [target.width(), target.height()];
        let target = target.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let stats = self.stage.draw(&gpu.device, &gpu.queue, &mut encoder, &target, size, view);
        (encoder.finish(), stats)
    }
}
