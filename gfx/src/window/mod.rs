//! The window. Its event loop only stamps input, and another thread draws, so that no frame can
//! delay a key.

mod cadence;
mod clipboard;
mod drawing;
mod dynamic_resolution;
mod event_loop;
mod identity;
mod keyboard;
mod mouse;
mod pacing;
mod swapchain;
mod visibility;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::anyhow;
use downbeat_handles::{ExitReport, Game, exit_if_stuck};
use winit::event_loop::{DeviceEvents, EventLoop};

use crate::gpu::quietly;
use event_loop::WindowApp;

/// Plays until the game ends or the window is closed. It must be called on the main thread.
pub fn run(game: Game) -> anyhow::Result<ExitReport> {
    let events = quietly(|| EventLoop::with_user_event().build()).map_err(|error| {
        tracing::warn!("no event loop: {error}");
        unavailable(anyhow!("there is no display to open a window on"))
    })?;
    events.listen_device_events(DeviceEvents::Never);
    let mut app = WindowApp::new(game, events.create_proxy(), quit_on_signals()?);
    let ran = events.run_app(&mut app);
    let exit_report = app.finish();
    ran?;
    exit_report
}

/// A second signal ends the process at once.
fn quit_on_signals() -> std::io::Result<Arc<AtomicBool>> {
    let quitting = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_shutdown(signal, 1, quitting.clone())?;
        signal_hook::flag::register(signal, quitting.clone())?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, quitting.clone())?;
    let asked = quitting.clone();
    std::thread::spawn(move || {
        while !asked.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(250));
        }
        exit_if_stuck(|| ());
    });
    Ok(quitting)
}

fn unavailable(cause: anyhow::Error) -> anyhow::Error {
    anyhow!("{}: leave out --window to play in the terminal", crate::one_line(format!("{cause:#}")))
}
