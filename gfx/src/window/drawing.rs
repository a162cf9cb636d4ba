//! The drawing thread: it asks the game for views and paces the frames.

use std::sync::atomic::Ordering;
use std::sync::{Once, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use downbeat_handles::Interruption;
use downbeat_view::{Look, Quality, View};

use super::output::{Lost, Output};
use super::pace::Pace;
use super::relief::Relief;
use super::shell::{Link, Request};

/// How soon a window that could not be drawn is tried again.
const RETRY: Duration = Duration::from_millis(20);
const LOSSES_IN_A_ROW_MAX: u32 = 3;

/// Closes the window however the thread ends, even by a panic.
struct Closing<'a>(&'a Link);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.send(Request::Exit);
    }
}

impl Link {
    fn send(&self, request: Request) {
        // With the event loop gone, the game is ending anyway.
        let _ = self.requests.send_event(request);
    }

    pub fn ask<T>(&self, request: impl FnOnce(mpsc::Sender<T>) -> Request) -> anyhow::Result<T> {
        let (reply, answer) = mpsc::channel();
        self.send(request(reply));
        answer.recv().context("the window closed")
    }

    fn size(&self) -> Option<[u32; 2]> {
        *self.size.lock().expect("nothing panics holding the size")
    }
}

/// `look` serves until the game is running.
pub fn run(instance: &wgpu::Instance, link: Link, look: Look) -> anyhow::Result<()> {
    let _closing = Closing(&link);
    // Keys and sound come before frames. On Linux this lowers only the calling thread and those
    // that it starts, which include a software renderer's.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    let mut output = Output::open(instance, &link, look.quality)?;
    let is_software = output.gpu.is_software();
    link.ask(|reply| Request::Show { is_software, reply })?;
    // Drivers compile shaders at their first use, which must not eat into a song's lead-in.
    if let Some(Ok(Some(frame))) = link.size().map(|size| output.acquire(size)) {
        output.present(frame, &View::splash(look))?;
    }
    let (mut viewer, controls) = link.ask(Request::Start)?;
    let mut pace = Pace::new(is_software);
    let (mut is_fullscreen, mut losses) = (false, 0);
    let mut relief = Relief::default();
    let first_frame = Once::new();
    loop {
        if link.quitting.load(Ordering::Relaxed) {
            controls.quit();
        }
        // This may wait for the display, so the view is taken after it.
        let acquired = link.size().map_or(Ok(None), |size| output.acquire(size));
        let began = Instant::now();
        let Some(mut view) = viewer.view(began + pace.latency()) else {
            pace.log(relief.scale());
            return Ok(());
        };
        if std::mem::replace(&mut is_fullscreen, view.look.fullscreen) != view.look.fullscreen {
            link.send(Request::Fullscreen(is_fullscreen));
        }
        match acquired {
            Ok(Some(frame)) => {
                if view.look.quality == Quality::Auto {
                    view.look.render_scale *= relief.scale();
                }
                output.present(frame, &view)?;
                relief.frame_took(began.elapsed());
                first_frame.call_once(|| tracing::info!("first frame on {}", output.gpu.name()));
                losses = 0;
                let rest = pace.rest(began, Instant::now(), &view);
                std::thread::sleep(rest.capped);
                viewer.wait(rest.idle);
            }
            Ok(None) => std::thread::sleep(RETRY),
            Err(Lost) => {
                losses += 1;
                ensure!(losses <= LOSSES_IN_A_ROW_MAX, "the GPU keeps losing the window");
                controls.interrupt(Interruption::Suspended);
                // A window can have only one surface at a time.
                drop(output);
                output = Output::open(instance, &link, view.look.quality)?;
            }
        }
    }
}
