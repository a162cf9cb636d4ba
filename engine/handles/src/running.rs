//! Starting the game on a thread of its own, and ending it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use downbeat_view::Look;

use crate::{Controls, Message, Publisher, Viewer, viewer};

/// Saving a play takes a few hundredths of this.
const LEAVING_TIME_MAX: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    Terminal { key_releases: bool },
    Window,
}

/// A game that is ready to `start`.
pub struct Game {
    /// The settings for the picture, which a frontend may need before then.
    pub look: Look,
    /// Where the player's own fighters and crowd are.
    pub models: PathBuf,
    pub run: Box<dyn FnOnce(GameThread) -> Result<ExitReport> + Send>,
}

/// What the game runs with.
pub struct GameThread {
    pub frontend: Frontend,
    pub inbox: Receiver<Message>,
    pub publisher: Publisher,
    /// For input that the game reads itself.
    pub controls: Controls,
}

pub struct Running {
    controls: Controls,
    viewer: Viewer,
    thread: JoinHandle<Result<ExitReport>>,
}

/// What to print once the screen has been given back.
#[derive(Clone, Debug, Default)]
pub struct ExitReport {
    /// The result of the last play, and where its replay is.
    pub lines: Vec<String>,
    /// What was wrong with a file, and was passed over or mended.
    pub warnings: Vec<String>,
    /// What could not be saved.
    pub losses: Vec<String>,
}

impl Game {
    /// Returns once there is something to draw.
    pub fn start(self, frontend: Frontend) -> Result<Running> {
        let ((messages, inbox), (publisher, mut viewer)) = (mpsc::channel(), viewer::pair());
        let controls = Controls(messages);
        let ends = GameThread { frontend, inbox, publisher, controls: controls.clone() };
        let thread = thread::Builder::new().name("game".into()).spawn(move || (self.run)(ends))?;
        // If the thread has ended instead, `finish` will say why.
        viewer.wait(Duration::MAX);
        Ok(Running { controls, viewer, thread })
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
    pub fn finish(self) -> Result<ExitReport> {
        self.controls.quit();
        self.thread.join().map_err(|_| anyhow!("the game thread panicked"))?
    }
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
