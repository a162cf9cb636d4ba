//! The flat interface over the stage: a pure function of the [`View`].

mod calibration;
mod comparison;
mod draw;
mod duel;
mod footer;
mod lanes;
mod menu;
mod results;
mod rows;
mod songs;
mod story;
mod title;
mod versus;
mod widgets;

use downbeat_view::{Overlay, Screen, View, ease_out};

use crate::gpu::Gpu;
use crate::stage::Landmarks;
use draw::{Atlas, Canvas, Pass, Quads};
pub use story::{Location, hides_stage};

pub struct Interface {
    atlas: Atlas,
    quads: Quads,
    pass: Pass,
}

impl Interface {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { atlas: Atlas::new(), quads: Quads::default(), pass: Pass::new(device, format) }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        view: &View,
        landmarks: &Landmarks,
    ) {
        let size = [target.texture().width(), target.texture().height()];
        compose(&mut Canvas::new(&mut self.atlas, &mut self.quads, size), view, landmarks);
        if self.atlas.clear_if_full() {
            compose(&mut Canvas::new(&mut self.atlas, &mut self.quads, size), view, landmarks);
        }
        self.pass.draw(&gpu.queue, encoder, target, &mut self.atlas, &self.quads);
    }
}

fn compose(canvas: &mut Canvas, view: &View, landmarks: &Landmarks) {
    let groove = Groove { age: view.age, throb: view.pulse.throb, calm: view.look.reduced_motion };
    match &view.screen {
        Screen::Title(menu) => title::draw(canvas, menu, view.pulse, groove),
        Screen::Songs(select) => canvas.page(|page| songs::draw(page, select, groove)),
        Screen::Versus(versus) => versus::draw(canvas, versus, groove),
        Screen::Menu(menu) => canvas.page(|page| menu::draw(page, menu, groove)),
        Screen::Calibration(step) => canvas.page(|page| calibration::draw(page, step)),
        Screen::Lanes(scene) => {
            story::battle::draw(canvas, scene, view.pulse, groove);
            lanes::draw(canvas, scene, landmarks, groove);
        }
        Screen::Duel(scene) => {
            duel::draw(canvas, scene, landmarks, footer::floor(canvas, view), groove);
        }
        Screen::Results(results) => canvas.page(|page| results::draw(page, results, groove)),
        Screen::Dialogue(talk) => story::dialogue::draw(canvas, talk, groove),
        Screen::Map(map) => story::map::draw(canvas, map, groove),
    }
    match &view.overlay {
        Some(Overlay::Menu(menu)) => menu::draw_over(canvas, menu, groove),
        Some(Overlay::CountIn { number, age }) => {
            widgets::count_in(canvas, &view.screen, *number, *age, groove);
        }
        None => {}
    }
    footer::draw(canvas, view);
}

/// What all motion in the interface is timed by.
#[derive(Clone, Copy)]
struct Groove {
    /// Of the screen, in seconds.
    age: f32,
    throb: f32,
    /// The player has asked for reduced motion.
    calm: bool,
}

impl Groove {
    /// Falls from 1 to 0 as a part slides into a new screen. Later parts have a higher `turn`.
    fn away(self, turn: usize) -> f32 {
        if self.calm { 0.0 } else { 1.0 - ease_out((self.age - turn as f32 * 0.02) / 0.22) }
    }

    /// The scale of something that was stamped down `age` seconds ago.
    fn stamp(self, age: f32, overshoot: f32) -> f32 {
        if self.calm { 1.0 } else { 1.0 + overshoot * (1.0 - ease_out(age / 0.14)) }
    }
}
