//! The main thread: it owns the window, stamps input, and does what only it may do for the drawing
//! thread.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use downbeat_handles::{
    Controls, ExitReport, Frontend, Game, Interruption, Message, Motion, Running, Viewer,
};
use downbeat_view::Targets;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use super::clipboard::Clipboard;
use super::keyboard::{HeldKeys, is_paste_key, place_of};
use super::mouse::WindowMouse;
use super::visibility::Visibility;
use super::{drawing, unavailable};

const SMALL: LogicalSize<f64> = LogicalSize::new(960.0, 540.0);
const SMALLEST: LogicalSize<f64> = LogicalSize::new(480.0, 270.0);
const MINIMISED_POLL: Duration = Duration::from_millis(250);

/// From the drawing thread.
pub enum WindowRequest {
    Surface(mpsc::Sender<Result<wgpu::Surface<'static>, wgpu::CreateSurfaceError>>),
    /// Size the window for the adapter, and show it.
    Show {
        is_software: bool,
        reply: mpsc::Sender<()>,
    },
    /// A first frame is up.
    Start(mpsc::Sender<(Viewer, Controls)>),
    Fullscreen(bool),
    Copy(String),
    /// What the mouse can reach has changed.
    Redrawn {
        targets: Targets,
        is_in_play: bool,
    },
    Exit,
}

/// The drawing thread's side of the window.
#[derive(Clone)]
pub struct WindowLink {
    pub requests: EventLoopProxy<WindowRequest>,
    /// In pixels, or `None` while minimised or hidden.
    pub size: Arc<Mutex<Option<[u32; 2]>>>,
    /// Of the monitor that the window is on, or zero if it does not say.
    pub refresh_millihertz: Arc<AtomicU32>,
    pub quitting: Arc<AtomicBool>,
    /// Where the player's own fighters and crowd are.
    pub models: PathBuf,
}

pub struct WindowApp {
    link: WindowLink,
    game: Option<Game>,
    running: Option<(Running, Controls)>,
    exit_report: Option<anyhow::Result<ExitReport>>,
    open: Option<OpenWindow>,
    keyboard: HeldKeys,
    mouse: WindowMouse,
    clipboard: Clipboard,
    /// Ctrl, or a Mac's Command.
    is_commanding: bool,
    cursor: Option<CursorIcon>,
    visibility: Visibility,
    has_focus: bool,
    is_in_play: bool,
    pixels: [u32; 2],
    failure: Option<anyhow::Error>,
}

struct OpenWindow {
    window: Arc<Window>,
    instance: wgpu::Instance,
    drawing: JoinHandle<anyhow::Result<()>>,
}

impl OpenWindow {
    fn surface(&self) -> Result<wgpu::Surface<'static>, wgpu::CreateSurfaceError> {
        #[cfg(target_os = "linux")]
        if let Some(presenter) = super::x11::PresentConnection::of(&self.window) {
            return self.instance.create_surface(presenter);
        }
        self.instance.create_surface(self.window.clone())
    }
}

impl WindowApp {
    pub fn new(
        game: Game,
        requests: EventLoopProxy<WindowRequest>,
        quitting: Arc<AtomicBool>,
    ) -> Self {
        Self {
            link: WindowLink {
                requests,
                size: Arc::default(),
                refresh_millihertz: Arc::default(),
                quitting,
                models: game.models.clone(),
            },
            game: Some(game),
            running: None,
            exit_report: None,
            open: None,
            keyboard: HeldKeys::default(),
            mouse: WindowMouse::default(),
            clipboard: Clipboard::default(),
            is_commanding: false,
            cursor: Some(CursorIcon::Default),
            visibility: Visibility::default(),
            has_focus: false,
            is_in_play: false,
            pixels: [0; 2],
            failure: None,
        }
    }

    /// This saves a play in progress.
    fn end_game(&mut self) {
        if let Some((running, _)) = self.running.take() {
            self.exit_report = Some(running.finish());
        }
    }

    /// Ends the game first, so that a play is saved whatever became of the picture.
    pub fn finish(mut self) -> anyhow::Result<ExitReport> {
        self.end_game();
        let drawn = self.open.map(|open| open.drawing.join());
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        let drawn = drawn.unwrap_or(Ok(Ok(()))).unwrap_or(Err(anyhow!("drawing failed")));
        drawn.map_err(unavailable)?;
        self.exit_report.context("the window closed before the game began")?
    }

    fn open(&self, events: &ActiveEventLoop) -> anyhow::Result<OpenWindow> {
        let attributes = super::identity::attributes()
            .with_inner_size(SMALL)
            .with_min_inner_size(SMALLEST)
            .with_visible(false);
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        let instance = crate::gpu::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let look = self.game.as_ref().map(|game| game.look).unwrap_or_default();
        let (drivers, link) = (instance.clone(), self.link.clone());
        let thread = std::thread::Builder::new().name("draw".into());
        let drawing = thread.spawn(move || drawing::run(&drivers, link, look))?;
        Ok(OpenWindow { window, instance, drawing })
    }

    fn start(&mut self, reply: &mpsc::Sender<(Viewer, Controls)>) -> anyhow::Result<()> {
        let running = self.game.take().context("the game has begun")?.start(Frontend::Window)?;
        // If the drawing thread has gone, its `Exit` is already on the way.
        let _ = reply.send((running.viewer(), running.controls()));
        let controls = running.controls();
        self.running = Some((running, controls));
        Ok(())
    }

    fn publish_size(&self) {
        let is_minimised = |open: &OpenWindow| open.window.is_minimized() == Some(true);
        let is_minimised = !self.has_focus && self.open.as_ref().is_some_and(is_minimised);
        let is_hidden = self.visibility.is_hidden(Instant::now());
        let is_seen = !(is_hidden || is_minimised || self.pixels.contains(&0));
        *self.link.size.lock().expect("nothing panics holding the size") =
            is_seen.then_some(self.pixels);
    }

    /// Asking can take a moment, so it is done only when the answer may have changed.
    fn publish_refresh_rate(&self) {
        let monitor = self.open.as_ref().and_then(|open| open.window.current_monitor());
        let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        self.link.refresh_millihertz.store(rate.unwrap_or(0), Ordering::Relaxed);
    }

    fn update_cursor(&mut self) {
        let cursor = self.mouse.cursor();
        if let Some(open) = self.open.as_ref().filter(|_| cursor != self.cursor) {
            open.window.set_cursor_visible(cursor.is_some());
            open.window.set_cursor(cursor.unwrap_or_default());
            self.cursor = cursor;
        }
    }

    fn tell(&self, tell: impl FnOnce(&Controls)) {
        if let Some((_, controls)) = &self.running {
            tell(controls);
        }
    }
}

impl ApplicationHandler<WindowRequest> for WindowApp {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        match self.open(events) {
            Ok(open) => self.open = Some(open),
            Err(error) => {
                self.failure = Some(unavailable(error));
                events.exit();
            }
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, request: WindowRequest) {
        let Some(open @ OpenWindow { window, .. }) = &self.open else { return };
        match request {
            WindowRequest::Surface(reply) => drop(reply.send(open.surface())),
            WindowRequest::Show { is_software, reply } => {
                self.pixels = show(window, is_software);
                self.publish_size();
                self.publish_refresh_rate();
                let _ = reply.send(());
            }
            WindowRequest::Start(reply) => self.failure = self.start(&reply).err(),
            WindowRequest::Fullscreen(on) => {
                window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
            }
            WindowRequest::Redrawn { targets, is_in_play } => {
                // Wayland tells of no move, and no system of a monitor's new mode.
                if std::mem::replace(&mut self.is_in_play, is_in_play) != is_in_play {
                    self.publish_refresh_rate();
                }
                if let Some(hover) = self.mouse.redrawn(targets, is_in_play) {
                    self.tell(|controls| controls.point(hover));
                }
            }
            WindowRequest::Copy(text) => self.clipboard.copy(text),
            WindowRequest::Exit => events.exit(),
        }
    }

    /// After Cmd-Q, macOS ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.end_game();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some(OpenWindow { window, .. }) = &self.open
            && self.running.is_some()
            && is_wayland(events)
            && self.visibility.should_ask(self.has_focus, Instant::now())
        {
            window.pre_present_notify();
            window.request_redraw();
        }
        self.publish_size();
        self.update_cursor();
        // X11 sends no event on minimising. Asking waits for the server, so it is done only while
        // there are no keys to stamp.
        events.set_control_flow(match self.has_focus {
            true => ControlFlow::Wait,
            false => ControlFlow::wait_duration(MINIMISED_POLL),
        });
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let at = Instant::now();
        if let Some((_, controls)) = &self.running {
            self.mouse.read(&event, |pointing| controls.point(pointing));
        }
        if let WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::Focused(true) = event
        {
            self.publish_refresh_rate();
        }
        match event {
            WindowEvent::ModifiersChanged(held) => {
                self.is_commanding = held.state().control_key() || held.state().super_key();
            }
            // In a play, Ctrl may be a lane that is held down.
            WindowEvent::KeyboardInput { event, .. }
                if self.is_commanding && !self.is_in_play && is_paste_key(&event) =>
            {
                if let Some(text) = self.clipboard.text() {
                    self.tell(|controls| _ = controls.send(Message::Pasted(text)));
                }
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if let Some((key, motion)) = self.keyboard.read(&event, is_synthetic) {
                    let typed = event.text.as_ref().and_then(|text| text.chars().next_back());
                    if let Some(typed) = typed.filter(|it| key.is_changed_to(*it)) {
                        self.tell(|controls| controls.typed(typed));
                    }
                    // A release means what its press did, whatever the layout has become.
                    let place = place_of(event.physical_key).filter(|_| motion == Motion::Down);
                    self.tell(|controls| controls.key(at, key, motion, place));
                }
            }
            WindowEvent::DroppedFile(path) => self.tell(|controls| controls.open(path)),
            WindowEvent::Focused(true) => self.has_focus = true,
            WindowEvent::Focused(false) => {
                self.has_focus = false;
                self.tell(|controls| controls.interrupt(Interruption::FocusLost));
                // The real releases will go to another window.
                for key in self.keyboard.release_all().collect::<Vec<_>>() {
                    self.tell(|controls| controls.key(at, key, Motion::Up, None));
                }
            }
            WindowEvent::Resized(size) => self.pixels = size.into(),
            WindowEvent::Occluded(is_covered) => self.visibility.is_covered = is_covered,
            WindowEvent::RedrawRequested => self.visibility.answered(Instant::now()),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.link.quitting.store(true, Ordering::Relaxed);
            }
            _ => {}
        }
    }
}

fn is_wayland(events: &ActiveEventLoop) -> bool {
    let display = events.display_handle().map(|handle| handle.as_raw());
    matches!(display, Ok(RawDisplayHandle::Wayland(_)))
}

/// A software renderer pays for every pixel, so its window ignores the display's scale. A real GPU
/// gets three quarters of the monitor. Gives the size in pixels.
fn show(window: &Window, is_software: bool) -> [u32; 2] {
    let room = window.current_monitor().map_or(1.5 * window.scale_factor(), |monitor| {
        let pixels = monitor.size().cast::<f64>();
        0.75 * (pixels.width / SMALL.width).min(pixels.height / SMALL.height)
    });
    let wanted = SMALL.to_physical::<u32>(if is_software { 1.0 } else { room.max(1.0) });
    let granted = window.request_inner_size(wanted);
    window.set_visible(true);
    granted.unwrap_or_else(|| window.inner_size()).into()
}
