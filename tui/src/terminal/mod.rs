//! Taking the terminal over, and giving it back as it was.

#[cfg(any(windows, test))]
mod console_keys;
mod input;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use crossterm::event::{
    DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, queue};
use downbeat_view::{Gesture, Mouse, Pointing, Targets};
use ratatui::layout::Size;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use input::TerminalInput;
pub use system::{RECEIPT_REQUEST, stop, watch_signals};

/// The least that the game is played in.
pub const SIZE_MIN: Size = Size::new(80, 24);
/// A larger terminal is only partly used.
const SIZE_MAX: Size = Size::new(500, 200);

/// What the session waits for.
pub enum Happening {
    /// The player has asked to leave, or the game has ended.
    Quit,
    Failed(anyhow::Error),
    Stop {
        whole_job: bool,
    },
    #[cfg_attr(windows, expect(dead_code))]
    Continued,
}

#[derive(Default)]
pub struct Terminal {
    state: Mutex<State>,
    changed: Condvar,
    /// What is on the screen is no longer known.
    stale: AtomicBool,
}

#[derive(Default)]
struct State {
    held: bool,
    key_releases: bool,
    /// How many times the terminal has said what it is. It says so after all that came before.
    answers: u32,
    /// When each frame was acknowledged, since the last `take_receipts`.
    receipts: Vec<Instant>,
    /// Of the latest frame.
    targets: Targets,
    mouse: Mouse,
}

impl Terminal {
    /// Enters raw mode and the alternate screen, and asks what the keyboard can do.
    pub fn enter(&self) -> io::Result<()> {
        // After a stop that could not be caught, the shell has put its own modes back.
        crossterm::terminal::disable_raw_mode()?;
        crossterm::terminal::enable_raw_mode()?;
        let mut out = io::stdout().lock();
        if !std::mem::replace(&mut self.state().held, true) {
            queue!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableFocusChange)?;
            queue!(out, EnableMouseCapture)?;
            system::open_keyboard(&mut out)?;
        }
        self.stale.store(true, Ordering::Release);
        self.changed.notify_all();
        out.flush()
    }

    /// Undoes `enter`, from any thread. False if the terminal would not take the output in time, in
    /// which case anything else printed would block too.
    pub fn leave(&self) -> bool {
        let (held, answers) = {
            let mut state = self.state();
            (std::mem::take(&mut state.held), state.answers)
        };
        if !held {
            return true;
        }
        let (done, written) = mpsc::channel();
        thread::spawn(move || done.send(write_leaving(answers > 0)));
        let written = written.recv_timeout(Duration::from_secs(3));
        if answers > 0 && matches!(written, Ok(Ok(()))) {
            // Receipts and key releases still on their way would otherwise be typed at the shell.
            self.await_answer(answers, Duration::from_millis(400));
        }
        // This fails only when there is no terminal left to restore.
        crossterm::terminal::disable_raw_mode().ok();
        written.is_ok()
    }

    /// Starts the input thread, which does nothing but read, stamp and call `heard`.
    pub fn listen(
        self: &Arc<Self>,
        heard: impl FnMut(TerminalInput) + Send + 'static,
    ) -> io::Result<()> {
        let terminal = Arc::clone(self);
        thread::Builder::new()
            .name("input".into())
            .spawn(move || system::read_input(&terminal, heard))?;
        Ok(())
    }

    /// Whether keys report their release, or `None` if the terminal has not said within `patience`.
    pub fn key_releases(&self, patience: Duration) -> Option<bool> {
        let answered = self.await_answer(0, patience);
        let key_releases = self.state().key_releases;
        (answered || key_releases).then_some(key_releases)
    }

    /// One write. False if the frame was dropped, because the screen has been resized or given back.
    pub fn show(&self, frame: &[u8]) -> io::Result<bool> {
        let mut out = io::stdout().lock();
        let is_wanted = self.is_held() && !self.stale.load(Ordering::Acquire);
        if is_wanted {
            out.write_all(frame)?;
            out.flush()?;
        }
        Ok(is_wanted)
    }

    pub fn is_held(&self) -> bool {
        self.state().held
    }

    /// The size, if the screen must be drawn afresh.
    pub fn take_stale(&self) -> Option<Size> {
        self.stale.swap(false, Ordering::AcqRel).then(size)
    }

    pub fn take_receipts(&self) -> Vec<Instant> {
        std::mem::take(&mut self.state().receipts)
    }

    pub fn set_targets(&self, targets: &Targets) {
        self.state().targets.clone_from(targets);
    }

    /// What the mouse did in this cell, where `Gesture::Hover` is a move and `None` a release.
    pub fn point(&self, cell: [u16; 2], gesture: Option<Gesture>) -> Option<Pointing> {
        let State { targets, mouse, .. } = &mut *self.state();
        let moved = mouse.moved(targets, cell.map(|place| f32::from(place) + 0.5));
        match gesture {
            Some(Gesture::Hover) => return moved,
            Some(gesture) => return Some(mouse.did(targets, gesture)),
            None => mouse.released(),
        }
        None
    }

    fn resized(&self) {
        self.stale.store(true, Ordering::Release);
    }

    fn answered(&self) {
        self.state().answers += 1;
        self.changed.notify_all();
    }

    fn await_answer(&self, had: u32, patience: Duration) -> bool {
        let wait = self.changed.wait_timeout_while(self.state(), patience, |s| s.answers == had);
        !wait.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    /// The terminal must be restored after a panic too, so poison is ignored.
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write_leaving(will_answer: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    queue!(out, DisableMouseCapture)?;
    system::close_keyboard(&mut out, will_answer)?;
    queue!(out, EndSynchronizedUpdate, SetAttribute(Attribute::Reset), DisableFocusChange)?;
    queue!(out, EnableLineWrap, LeaveAlternateScreen, cursor::Show)?;
    out.flush()
}

/// Why the game cannot be drawn here, if it cannot.
pub fn unfit() -> Option<&'static str> {
    if !io::stdin().is_terminal() {
        Some("standard input is not a terminal")
    } else if !io::stdout().is_terminal() {
        Some("standard output is not a terminal")
    } else if term() == "dumb" {
        Some("this terminal cannot draw (TERM=dumb)")
    } else {
        None
    }
}

/// A serial line or a bare pseudo-terminal has no size, and counts as the least.
pub fn size() -> Size {
    match crossterm::terminal::size() {
        Ok((width @ 1.., height @ 1..)) => {
            Size::new(width.min(SIZE_MAX.width), height.min(SIZE_MAX.height))
        }
        _ => SIZE_MIN,
    }
}

/// How long to wait for the terminal to say what it is. One that is known to report key releases
/// is given time to open its window, or for a distant link.
pub fn patience() -> Duration {
    Duration::from_millis(if is_modern(&term()) { 2000 } else { 300 })
}

/// Whether `TERM` names a terminal that has true colour and can report key releases.
pub fn is_modern(term: &str) -> bool {
    ["kitty", "foot", "ghostty", "alacritty", "wezterm"].iter().any(|name| term.contains(name))
}

pub fn term() -> String {
    env::var("TERM").unwrap_or_default()
}
