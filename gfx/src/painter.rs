//! One whole frame, for a window or a file alike.

use downbeat_game::view::View;

use crate::gpu::Gpu;
use crate::stage::{Preset, Stage, StageOptions, StageStats};
use crate::ui::Interface;

pub struct Painter {
    format: wgpu::TextureFormat,
    options: StageOptions,
    stage: Stage,
    interface: Interface,
}

impl Painter {
    /// `format` must not be an sRGB one: the interface blends its colours as they are shown.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, options: StageOptions) -> Self {
        let stage = Stage::new(&gpu.device, &gpu.queue, format, options);
        Self { format, options, stage, interface: Interface::new(&gpu.device, format) }
    }

    pub fn set_preset(&mut self, gpu: &Gpu, preset: Preset) {
        if preset != self.options.preset {
            self.options.preset = preset;
            self.stage = Stage::new(&gpu.device, &gpu.queue, self.format, self.options);
        }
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
        self.interface.draw(gpu, &mut encoder, &target, view, self.stage.landmarks());
        (encoder.finish(), stats)
    }
}
