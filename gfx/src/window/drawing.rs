//! The drawing thread: it asks the game for views and paces the frames.

use std::sync::atomic::Ordering;
use std::sync::{Once, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use downbeat_handles::Interruption;
use downbeat_view::{Look, Overlay, Quality, Screen, Targets, View};

use super::cadence::Cadence;
use super::dynamic_resolution::DynamicResolution;
use super::event_loop::{WindowLink, WindowRequest};
use super::pacing::FramePacer;
use super::swapchain::{Lost, Swapchain};
use crate::gpu::Adapters;

/// How soon a window that could not be drawn is tried again.
const RETRY: Duration = Duration::from_millis(20);
const LOSSES_IN_A_ROW_MAX: u32 = 3;

/// Closes the window however the thread ends, even by a panic.
struct Closing<'a>(&'a WindowLink);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.send(WindowRequest::Exit);
    }
}

impl WindowLink {
    fn send(&self, request: WindowRequest) {
        // With the event loop gone, the game is ending anyway.
        let _ = self.requests.send_event(request);
    }

    pub fn ask<T>(
        &self,
        request: impl FnOnce(mpsc::Sender<T>) -> WindowRequest,
    ) -> anyhow::Result<T> {
        let (reply, answer) = mpsc::channel();
        self.send(request(reply));
        answer.recv().context("the window closed")
    }

    fn size(&self) -> Option<[u32; 2]> {
        *self.size.lock().expect("nothing panics holding the size")
    }

    fn cadence(&self, look: &Look, swapchain: &Swapchain) -> Cadence {
        Cadence::of(look, self.refresh_millihertz.load(Ordering::Relaxed), &swapchain.present_modes)
    }
}

/// The ways to another swapchain.
struct Reopener<'a> {
    instance: &'a wgpu::Instance,
    link: &'a WindowLink,
    adapters: Adapters,
    losses: u32,
}

impl Reopener<'_> {
    fn open(&mut self, quality: Quality) -> anyhow::Result<Swapchain> {
        Swapchain::open((self.instance, &mut self.adapters), self.link, quality)
    }

    /// With no `fault`, it was only lost, and its adapter has a few more tries.
    fn replace(
        &mut self,
        swapchain: Swapchain,
        fault: Option<anyhow::Error>,
        quality: Quality,
    ) -> anyhow::Result<Swapchain> {
        self.losses += 1;
        let keeps_losing = || anyhow!("the GPU keeps losing the window");
        if let Some(why) = fault.or((self.losses > LOSSES_IN_A_ROW_MAX).then(keeps_losing)) {
            self.adapters.give_up(swapchain.gpu.adapter.get_info(), why);
            self.losses = 0;
        }
        // A window can have only one surface at a time.
        drop(swapchain);
        self.open(quality)
    }
}

/// What was last on screen, so that only a change is reported.
#[derive(Default)]
struct Shown {
    targets: Targets,
    what: String,
    copied: Option<String>,
}

impl Shown {
    /// The targets go by message, so that the event loop shares no lock with a frame.
    fn report(
        &mut self,
        link: &WindowLink,
        view: &View,
        [width, height]: [u32; 2],
        targets: &Targets,
    ) {
        let screen = match &view.screen {
            Screen::Duel(duel) => &format!("round {} of a duel", duel.round),
            Screen::Lanes(_) => "a lane level",
            Screen::SideBySide(_) => "a race side by side",
            Screen::Room(_) => "a room",
            Screen::Songs(_) => "the songs",
            Screen::Profile(_) => "the profile",
            Screen::Title(_) => "the title",
            Screen::Dialogue(_) | Screen::Street(_) | Screen::Victory(_) | Screen::Map(_) => {
                "the story"
            }
            Screen::Results(_) => "a result",
            Screen::Menu(_) | Screen::Versus(_) | Screen::Calibration(_) => "a menu",
        };
        let is_covered = matches!(view.overlay, Some(Overlay::Menu(_) | Overlay::Panel(_)));
        let what = format!(
            "{screen}{} at {width}x{height}",
            if is_covered { " under a menu" } else { "" }
        );
        if what != self.what || *targets != self.targets {
            let is_in_play = !is_covered
                && matches!(
                    view.screen,
                    Screen::Lanes(_) | Screen::SideBySide(_) | Screen::Duel(_)
                );
            self.targets.clone_from(targets);
            link.send(WindowRequest::Redrawn { targets: targets.clone(), is_in_play });
        }
        if let Some(text) = view.news_to_copy(&mut self.copied) {
            link.send(WindowRequest::Copy(text));
        }
        if what != self.what {
            tracing::info!("showing {what}");
            self.what = what;
        }
    }
}

/// `look` serves until the game is running.
pub fn run(instance: &wgpu::Instance, link: WindowLink, mut look: Look) -> anyhow::Result<()> {
    let _closing = Closing(&link);
    // Keys and sound come before frames. On Linux this lowers only the calling thread and those
    // that it starts, which include a software renderer's.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    let mut reopener = Reopener { instance, link: &link, adapters: Adapters::default(), losses: 0 };
    let mut swapchain = reopener.open(look.quality)?;
    let is_software = swapchain.gpu.is_software();
    link.ask(|reply| WindowRequest::Show { is_software, reply })?;
    let mut pacer = FramePacer::new(is_software, link.cadence(&look, &swapchain));
    swapchain.set_present_mode(pacer.cadence().present_mode);
    // Drivers compile shaders at their first use, which must not eat into a song's lead-in.
    while let Some(acquired) = link.size().map(|size| swapchain.acquire(size)) {
        let drawn = match acquired {
            Ok(Some(frame)) => swapchain.present(frame, &View::splash(look)).map_err(Some),
            Ok(None) => Ok(()),
            Err(Lost) => Err(None),
        };
        let Err(fault) = drawn else { break };
        swapchain = reopener.replace(swapchain, fault, look.quality)?;
    }
    let (mut viewer, controls) = link.ask(WindowRequest::Start)?;
    let mut is_fullscreen = false;
    let mut resolution = DynamicResolution::default();
    let mut shown = Shown::default();
    let first_frame = Once::new();
    loop {
        if link.quitting.load(Ordering::Relaxed) {
            controls.quit();
        }
        pacer.keep_to(link.cadence(&look, &swapchain));
        swapchain.set_present_mode(pacer.cadence().present_mode);
        // This may wait for the display, so the view is taken after it.
        let acquired = link.size().map_or(Ok(None), |size| swapchain.acquire(size));
        let began = Instant::now();
        let Some(mut view) = viewer.view(pacer.seen_at(began)) else {
            pacer.log(resolution.scale());
            return Ok(());
        };
        look = view.look;
        if std::mem::replace(&mut is_fullscreen, view.look.fullscreen) != view.look.fullscreen {
            link.send(WindowRequest::Fullscreen(is_fullscreen));
        }
        match acquired {
            Ok(Some(frame)) => {
                resolution.ease(&mut view.look);
                let size = [frame.texture.width(), frame.texture.height()];
                if let Err(fault) = swapchain.present(frame, &view) {
                    controls.interrupt(Interruption::Suspended);
                    swapchain = reopener.replace(swapchain, Some(fault), look.quality)?;
                    continue;
                }
                shown.report(&link, &view, size, &swapchain.renderer.targets);
                resolution.frame_took(began.elapsed());
                first_frame.call_once(|| tracing::info!("first frame on {}", swapchain.gpu.name()));
                reopener.losses = 0;
                let rest = pacer.rest(began, Instant::now(), &view);
                std::thread::sleep(rest.capped);
                viewer.wait(rest.idle);
            }
            Ok(None) => std::thread::sleep(RETRY),
            Err(Lost) => {
                controls.interrupt(Interruption::Suspended);
                swapchain = reopener.replace(swapchain, None, look.quality)?;
            }
        }
    }
}
