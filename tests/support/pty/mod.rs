//! The real binary on a pseudo-terminal, with a scratch home and, unless asked, no audio device.

mod emulator;
mod setup;

use std::num::NonZeroU16;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, ExitStatus, MasterPty, PtySize};
use tempfile::TempDir;

pub use emulator::{FRAME_BEGIN, FRAME_END, Kind};
use emulator::{Keyboard, RECEIPT, Shared, type_into};
pub use setup::{PtySetup, downbeat, program};

/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Option<Box<dyn MasterPty + Send>>,
    shared: Arc<Mutex<Shared>>,
    /// Apart from the rest, so that a key never waits for output to be parsed.
    keyboard: Keyboard,
    reader: Option<thread::JoinHandle<()>>,
    kind: Kind,
    _scratch: TempDir,
}

/// What has been read so far. The game sends no frame that changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Traffic {
    pub frames: usize,
    pub bytes: usize,
}

impl Pty {
    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        type_into(&self.keyboard, bytes.as_ref());
    }

    /// Enter is `'\r'` and Esc is `'\x1b'`.
    pub fn down(&self, key: char) {
        match self.kind {
            Kind::Kitty | Kind::Terse => self.send(format!("\x1b[{};1:1u", u32::from(key))),
            Kind::Plain | Kind::Silent => self.send(key.to_string()),
        }
    }

    pub fn up(&self, key: char) {
        if matches!(self.kind, Kind::Kitty | Kind::Terse) {
            self.send(format!("\x1b[{};1:3u", u32::from(key)));
        }
    }

    /// Presses and releases each key in turn. `↑↓→←` are the arrows.
    pub fn tap(&self, keys: &str) {
        for key in keys.chars() {
            let Some(arrow) = "↑↓→←".chars().position(|arrow| arrow == key) else {
                self.down(key);
                self.up(key);
                continue;
            };
            let letter = ['A', 'B', 'C', 'D'][arrow];
            self.send(format!("\x1b[{letter}"));
            if matches!(self.kind, Kind::Kitty | Kind::Terse) {
                self.send(format!("\x1b[1;1:3{letter}"));
            }
        }
    }

    pub fn screen(&self) -> vt100::Screen {
        self.shared().parser.screen().clone()
    }

    pub fn text(&self) -> String {
        self.shared().parser.screen().contents()
    }

    /// Every byte read so far.
    pub fn raw(&self) -> Vec<u8> {
        self.shared().raw.clone()
    }

    pub fn traffic(&self) -> Traffic {
        let shared = self.shared();
        Traffic { frames: shared.frames.len(), bytes: shared.raw.len() }
    }

    /// When each frame had been read.
    pub fn frame_times(&self) -> Vec<Instant> {
        self.shared().frames.clone()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |pty| pty.text().contains(text));
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut is_done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what:?}:\n{}", self.text());
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Reads no faster than this. `Some(0)` stops reading, and `None` lifts the limit.
    pub fn throttle(&self, bytes_a_second: Option<u32>) {
        self.shared().bytes_a_second = bytes_a_second;
    }

    /// Reads on but acknowledges nothing, like ssh filling its buffers, or lets all the receipts go.
    pub fn withhold_receipts(&self, is_withholding: bool) {
        let owed = std::mem::replace(&mut self.shared().withheld, is_withholding.then_some(0));
        self.send(RECEIPT.repeat(owed.unwrap_or(0)));
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        let size = pty_size(columns, rows);
        let (rows, columns) = vt_size(size);
        self.shared().parser.screen_mut().set_size(rows, columns);
        self.master.as_ref().unwrap().resize(size).unwrap();
    }

    /// Such as "TERM".
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        assert!(super::signal(self.pid(), name));
    }

    /// Whether the terminal echoes and edits lines, as a shell expects to find it.
    #[cfg(unix)]
    pub fn is_cooked(&self) -> bool {
        let flags = self.master.as_ref().unwrap().get_termios().unwrap().local_flags;
        let is_set = |name| flags.iter_names().any(|(set, _)| set == name);
        ["ECHO", "ICANON", "ISIG"].into_iter().all(is_set)
    }

    #[cfg(unix)]
    pub fn is_stopped(&self) -> bool {
        let mut ps = std::process::Command::new("ps");
        let state = ps.args(["-o", "stat=", "-p", &self.pid().to_string()]).output().unwrap();
        state.stdout.trim_ascii().starts_with(b"T")
    }

    /// Whether the terminal holds all the output that it can.
    #[cfg(unix)]
    pub fn is_blocked_on_writing(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        use rustix::fs::{Mode, OFlags, open};
        let name = self.master.as_ref().unwrap().tty_name().unwrap();
        let terminal = open(name, OFlags::WRONLY | OFlags::NOCTTY, Mode::empty()).unwrap();
        poll(&mut [PollFd::new(&terminal, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
    }

    /// Closes the terminal under the game.
    pub fn hang_up(&mut self) {
        self.shared().is_closing = true;
        // The reader lets go once a redraw wakes it.
        self.resize(100, 30);
        self.reader.take().unwrap().join().unwrap();
        *self.keyboard.lock().unwrap() = None;
        self.master = None;
    }

    /// Waits for the process to end and, unless reading is stopped, for all its output.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        let began = Instant::now();
        loop {
            let is_read = self.shared().bytes_a_second == Some(0)
                || self.reader.as_ref().is_none_or(thread::JoinHandle::is_finished);
            if let Some(status) = self.child.try_wait().unwrap().filter(|_| is_read) {
                return status;
            }
            assert!(began.elapsed() < PATIENCE, "the process did not end:\n{}", self.text());
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.throttle(None);
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}

fn pty_size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn vt_size(size: PtySize) -> (NonZeroU16, NonZeroU16) {
    (size.rows.try_into().unwrap(), size.cols.try_into().unwrap())
}
