//! The game thread, and the handles by which a frontend's own threads reach it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use arc_swap::ArcSwapOption;
use downbeat_audio::Conductor;

use crate::context::Farewell;
use crate::flow::{Flow, Message};
use crate::launch::{Game, Launch};
use crate::pages::TitlePage;
use crate::snapshot::Snapshot;
use crate::view::View;
use crate::{Key, Motion, pads};

/// Saving a play takes a few hundredths of this.
const LEAVING_TIME_MAX: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    Terminal { key_releases: bool },
    Window,
}

/// Why a play is paused without being asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    FocusLost,
    Suspended,
    TooSmall,
    PadLost,
    SoundLost,
}

pub struct Running {
    controls: Controls,
    viewer: Viewer,
    thread: JoinHandle<Result<Farewell>>,
}

/// For the input thread. No call waits, and any made after the game has ended is ignored.
#[derive(Clone)]
pub struct Controls(Sender<Message>);

/// For the draw thread. It never holds a lock that the game thread needs.
#[derive(Clone)]
pub struct Viewer {
    latest: Arc<ArcSwapOption<Snapshot>>,
    changes: Arc<std::sync::Mutex<Receiver<()>>>,
}

/// The game thread's end of a `Viewer`. Dropping it, even in a panic, tells the frontend to stop.
struct Publisher {
    latest: Arc<ArcSwapOption<Snapshot>>,
    changes: SyncSender<()>,
}

/// Call once the player has asked to leave. If the game is still there after a while, as when a disk
/// or a driver has hung, this calls `tidy` and ends the process. Every file is written whole or not
/// at all, so that spoils none.
pub fn exit_if_stuck(tidy: impl FnOnce() + Send + 'static) {
    thread::spawn(move || {
        thread::sleep(LEAVING_TIME_MAX);
        tidy();
        // On a thread of its own, since the terminal may be what has hung.
        thread::spawn(|| {
            eprintln!("downbeat: a disk or device did not answer, so the game left without it")
        });
        thread::sleep(Duration::from_millis(100));
        std::process::exit(1);
    });
}

impl Game {
    /// Returns once there is something to draw.
    pub fn start(self, frontend: Frontend) -> Result<Running> {
        let (messages, inbox) = mpsc::channel();
        let (changed, changes) = mpsc::sync_channel(1);
        let latest = Arc::new(ArcSwapOption::empty());
        let publisher = Publisher { latest: latest.clone(), changes: changed };
        let controls = Controls(messages);
        let for_pads = controls.clone();
        let run = move || self.run(frontend, &inbox, &publisher, for_pads);
        let thread = thread::Builder::new().name("game".into()).spawn(run)?;
        // An error means that the thread has ended, and `finish` will say why.
        _ = changes.recv();
        Ok(Running {
            controls,
            viewer: Viewer { latest, changes: Arc::new(changes.into()) },
            thread,
        })
    }

    fn run(
        self,
        frontend: Frontend,
        inbox: &Receiver<Message>,
        publisher: &Publisher,
        controls: Controls,
    ) -> Result<Farewell> {
        let started = Instant::now();
        if let Launch::Title = self.launch {
            let calibrated = !self.settings.offsets.is_empty();
            let picture =
                TitlePage::default().picture_for(&self.settings, calibrated, false).into();
            let (look, opened) = (self.settings.look(), started);
            publisher.show(Snapshot {
                picture,
                clock: None,
                tempo: None,
                notice: None,
                look,
                opened,
            });
        }
        pads::listen(controls)?;
        let conductor = Conductor::open(self.settings.sound.device());
        let mut flow = Flow::new(self, frontend, conductor, started)?;
        loop {
            flow.update(Instant::now());
            let Some(snapshot) = flow.snapshot() else { return Ok(flow.context.farewell) };
            publisher.show(snapshot);
            let first = match inbox.recv_timeout(flow.next_wake() - Instant::now()) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => Some(Message::Quit),
            };
            // Every stamp that has arrived is in before anything is committed.
            for message in first.into_iter().chain(inbox.try_iter()) {
                flow.handle(message, Instant::now());
            }
        }
    }
}

impl Publisher {
    fn show(&self, snapshot: Snapshot) {
        let snapshot = Arc::new(snapshot);
        let before = self.latest.swap(Some(snapshot.clone()));
        if before.is_none_or(|before| snapshot.differs_from(&before)) {
            _ = self.changes.try_send(());
        }
    }
}

impl Drop for Publisher {
    fn drop(&mut self) {
        self.latest.store(None);
    }
}

impl Running {
    pub fn controls(&self) -> Controls {
        self.controls.clone()
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer.clone()
    }

    /// Quits if need be, which saves a play in progress, and waits for the game thread.
    pub fn finish(self) -> Result<Farewell> {
        self.controls.quit();
        self.thread.join().map_err(|_| anyhow!("the game thread panicked"))?
    }
}

impl Controls {
    /// `at` is taken the moment that the event is read.
    pub fn key(&self, at: Instant, key: Key, motion: Motion) {
        self.send(Message::Key { at, key, motion });
    }

    pub fn interrupt(&self, why: Interruption) {
        self.send(Message::Interrupt(why));
    }

    /// Takes back an `Interruption::FocusLost` that a terminal has only just reported.
    pub fn focus_gained(&self) {
        self.send(Message::FocusGained);
    }

    pub fn quit(&self) {
        self.send(Message::Quit);
    }

    /// Whether the game is still there to take it.
    pub(crate) fn send(&self, message: Message) -> bool {
        self.0.send(message).is_ok()
    }
}

impl Viewer {
    /// The picture for the moment `at` when it will be seen. `None` once the game has ended.
    pub fn view(&mut self, at: Instant) -> Option<View> {
        _ = self.changes.lock().map(|changes| changes.try_recv());
        Some(self.latest.load_full()?.view(at))
    }

    /// Returns early if the picture has changed since the last `view`, or the game has ended.
    pub fn wait(&mut self, timeout: Duration) {
        _ = self.changes.lock().map(|changes| changes.recv_timeout(timeout));
    }
}
