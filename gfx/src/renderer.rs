//! One whole frame, for a window or a file alike.

use std::path::Path;
use std::sync::Arc;

use downbeat_view::Fighter;
use downbeat_view::{Targets, View};

use crate::crowd::Baked;
use crate::fighters::Rig;
use crate::gpu::Gpu;
use crate::stage::{Preset, StageOptions, StageRenderer, StageStats};
use crate::ui::{Interface, hides_stage};

pub struct FrameRenderer {
    format: wgpu::TextureFormat,
    options: StageOptions,
    stage: StageRenderer,
    /// Paints a place of the story behind the fighters' models.
    backdrop: Interface,
    interface: Interface,
    /// What the mouse can reach in the latest frame.
    pub targets: Targets,
    /// The player's own, which outlast a change of preset.
    models: Vec<(Fighter, Arc<Rig>)>,
    spectators: Option<Baked>,
}

impl FrameRenderer {
    /// `format` must not be an sRGB one: the interface blends its colours as they are shown.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, options: StageOptions) -> Self {
        let stage = StageRenderer::new(&gpu.device, &gpu.queue, format, options);
        let interface = Interface::new(&gpu.device, format);
        let backdrop = Interface::new(&gpu.device, options.preset.budget().format);
        let (targets, models) = Default::default();
        Self { format, options, stage, backdrop, interface, targets, models, spectators: None }
    }

    /// Puts any models in the player's fighters folder in the place of ours.
    pub fn load_models(&mut self, gpu: &Gpu, folder: &Path) -> anyhow::Result<()> {
        for &fighter in Fighter::roster() {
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
            self.stage = StageRenderer::new(&gpu.device, &gpu.queue, self.format, self.options);
            self.backdrop = Interface::new(&gpu.device, preset.budget().format);
            self.recast(gpu);
        }
    }

    pub fn encode(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::Texture,
        view: &View,
    ) -> (wgpu::CommandBuffer, StageStats) {
        let target = target.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let stats = match hides_stage(view) {
            true => StageStats::default(),
            false => self.stage.draw(gpu, &mut encoder, &target, view, |encoder, layer| {
                self.backdrop.draw_place(gpu, encoder, layer, view)
            }),
        };
        self.targets =
            self.interface.draw(gpu, &mut encoder, &target, view, self.stage.landmarks());
        (encoder.finish(), stats)
    }
}
