//! One whole frame, for a window or a file alike.

use std::path::Path;
use std::sync::Arc;

use downbeat_view::Fighter;
use downbeat_view::View;

use crate::fighters::Rig;
use crate::gpu::Gpu;
use crate::spectators::Baked;
use crate::stage::{Preset, Stage, StageOptions, StageStats};
use crate::ui::{Interface, hides_stage};

pub struct Painter {
    format: wgpu::TextureFormat,
    options: StageOptions,
    stage: Stage,
    interface: Interface,
    /// The player's own, which outlast a change of preset.
    models: Vec<(Fighter, Arc<Rig>)>,
    spectators: Option<Baked>,
}

impl Painter {
    /// `format` must not be an sRGB one: the interface blends its colours as they are shown.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, options: StageOptions) -> Self {
        let stage = Stage::new(&gpu.device, &gpu.queue, format, options);
        let interface = Interface::new(&gpu.device, format);
        Self { format, options, stage, interface, models: Vec::new(), spectators: None }
    }

    /// Puts any models in the player's fighters folder in the place of ours.
    pub fn load_models(&mut self, gpu: &Gpu, folder: &Path) -> anyhow::Result<()> {
        for fighter in Fighter::BOTH {
            let rig = Rig::in_folder(fighter, folder)?;
            self.models.extend(rig.map(|rig| (fighter, rig.into())));
        }
        self.spectators = Baked::in_folder(folder)?;
        self.recast(gpu);
        Ok(())
    }

    fn recast(&mut self, gpu: &Gpu) {
        for (fighter, rig) in &self.models {
            self.stage.recast(&gpu.device, *fighter, rig.clone());
        }
        if let Some(spectators) = &self.spectators {
            self.stage.seat(&gpu.device, &gpu.queue, spectators);
        }
    }

    pub fn set_preset(&mut self, gpu: &Gpu, preset: Preset) {
        if preset != self.options.preset {
            self.options.preset = preset;
            self.stage = Stage::new(&gpu.device, &gpu.queue, self.format, self.options);
            self.recast(gpu);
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
        let stats = match hides_stage(view) {
            true => StageStats::default(),
            false => self.stage.draw(&gpu.device, &gpu.queue, &mut encoder, &target, size, view),
        };
        self.interface.draw(gpu, &mut encoder, &target, view, self.stage.landmarks());
        (encoder.finish(), stats)
    }
}
