//! The window's lines in `downbeat doctor`.

use downbeat_view::Quality;

use crate::gpu::{Gpu, quietly};
use crate::{Offscreen, RenderOptions};

/// An adapter that cannot build the game's shaders is passed over, as it is in play.
const TRIAL: RenderOptions =
    RenderOptions { size: [64, 36], crowd: None, quality: Quality::Auto, camera: None };

/// Labels and findings. It connects to the display, which a process may do only once, on its main
/// thread.
pub fn diagnose() -> Vec<(String, String)> {
    let display = match quietly(winit::event_loop::EventLoop::new) {
        Ok(_) => "found".into(),
        Err(_) => "none: --window needs a desktop session, but the terminal game does not".into(),
    };
    let gpu = match Offscreen::new(&TRIAL) {
        Ok(offscreen) => describe(&offscreen.gpu),
        Err(error) => format!("{error:#}: the terminal game needs none"),
    };
    vec![("Display".into(), display), ("GPU".into(), gpu)]
}

fn describe(gpu: &Gpu) -> String {
    let preset = format!("{:?}", gpu.preset(Quality::Auto)).to_lowercase();
    let advice = match gpu.is_software() {
        true => ". It is a software renderer: install your graphics card's driver for more speed",
        false => "",
    };
    format!("{}, {preset} preset{advice}", gpu.name())
}
