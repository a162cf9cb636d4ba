//! A scene's place, painted instead of the stadium behind the fighters' models.

use downbeat_view::{LIMELIGHT_PLACE, View};

use super::theatre;
use crate::gpu::Gpu;
use crate::ui::Groove;
use crate::ui::draw::colour::Colour;
use crate::ui::draw::{Atlas, Canvas, QuadPass, Quads};
use crate::ui::set::Set;

/// The stage brightens its layers by 1.6.
const SHADE: Colour = Colour([0, 0, 0, 96]);

pub struct PaintedHouse {
    atlas: Atlas,
    quads: Quads,
    pass: QuadPass,
}

impl PaintedHouse {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { atlas: Atlas::new(), quads: Quads::default(), pass: QuadPass::new(device, format) }
    }

    /// Fills `layer` if the view is of a scene away from the ring, and says whether it was.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        layer: &wgpu::TextureView,
        view: &View,
    ) -> bool {
        let Some(scene) = view.screen.theatre().filter(|it| it.scenery != LIMELIGHT_PLACE) else {
            return false;
        };
        let size = [layer.texture().width(), layer.texture().height()];
        let mut canvas = Canvas::new(&mut self.atlas, &mut self.quads, size);
        Set { wash: SHADE, ..theatre::set(scene, canvas.size, Groove::of(view)) }.draw(&mut canvas);
        self.pass.draw(gpu, encoder, layer, &mut self.atlas, &self.quads);
        true
    }
}
