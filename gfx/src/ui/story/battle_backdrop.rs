//! A chapter's backdrop, painted in the place of the stadium behind a battle's highway.

use downbeat_view::{Screen, View};
use glam::vec2;

use super::backdrop::{Backdrop, paint};
use super::scenery;
use crate::gpu::Gpu;
use crate::ui::Groove;
use crate::ui::draw::{Atlas, Canvas, QuadPass, Quads};

/// How far right the backdrop moves, so that the highway does not cover its centrepiece.
const ASIDE: f32 = 250.0;
/// The stage brightens its layers by 1.6, and the notes must still outshine this one.
const SHADE: f32 = 0.56;

pub struct BattleBackdrop {
    atlas: Atlas,
    quads: Quads,
    pass: QuadPass,
}

impl BattleBackdrop {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { atlas: Atlas::new(), quads: Quads::default(), pass: QuadPass::new(device, format) }
    }

    /// Fills `layer` if the view is of a battle away from the stadium, and says whether it was.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        layer: &wgpu::TextureView,
        view: &View,
    ) -> bool {
        let Screen::Lanes(scene) = &view.screen else { return false };
        let Some(backdrop) = scene.battle.as_ref().and(scenery::named(&scene.scenery)) else {
            return false;
        };
        let size = [layer.texture().width(), layer.texture().height()];
        let mut canvas = Canvas::new(&mut self.atlas, &mut self.quads, size);
        let corner = (canvas.size - vec2(960.0, 540.0)) / 2.0 + vec2(ASIDE, 30.0);
        let (age, calm) = (scene.seconds as f32, view.look.reduced_motion);
        Backdrop::on(&mut canvas, corner, Groove { age, throb: view.pulse.throb, calm }, |set| {
            backdrop(set);
            set.band(set.top, set.bottom, paint(0x000006).faded(SHADE));
        });
        self.pass.draw(gpu, encoder, layer, &mut self.atlas, &self.quads);
        true
    }
}
