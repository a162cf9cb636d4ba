//! The real binary on a pseudo-terminal, with a scratch home and, unless asked, no audio device.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_downbeat");
pub const FRAME_BEGIN: &[u8] = b"\x1b[?2026h";
pub const FRAME_END: &[u8] = b"\x1b[?2026l";
const RECEIPT: &[u8] = b"\x1b[0n";
/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// Which terminal to act as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Answers everything, and has the kitty keyboard protocol.
    Kitty,
    /// Answers everything, and reports presses only.
    Plain,
    /// As `Kitty`, but answers only the opening questions, and never acknowledges a frame.
    Terse,
    /// Answers nothing.
    Silent,
}

pub struct Setup {
    command: CommandBuilder,
    kind: Kind,
    size: PtySize,
    scratch: TempDir,
    home: PathBuf,
    has_sound: bool,
}

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Option<Box<dyn MasterPty + Send>>,
    shared: Arc<Mutex<Shared>>,
    /// Apart from the rest, so that a key never waits for output to be parsed.
    keyboard: Keyboard,
    reader: Option<thread::JoinHandle<()>>,
    kind: Kind,
    home: PathBuf,
    _scratch: TempDir,
}

type Keyboard = Arc<Mutex<Option<Box<dyn Write + Send>>>>;

struct Shared {
    parser: vt100::Parser,
    raw: Vec<u8>,
    /// When each synchronized update ended.
    frames: Vec<Instant>,
    bytes_a_second: Option<u32>,
    /// How many receipts are being held back, if they are.
    withheld: Option<usize>,
    is_closing: bool,
}

/// What has been read so far. The game sends no frame that changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Traffic {
    pub frames: usize,
    pub bytes: usize,
}

/// `downbeat` with these arguments, in a true-colour kitty of 120×40.
pub fn downbeat<S: AsRef<OsStr>>(arguments: impl IntoIterator<Item = S>) -> Setup {
    program(BINARY, arguments)
}

pub fn program<S: AsRef<OsStr>>(
    path: impl AsRef<OsStr>,
    arguments: impl IntoIterator<Item = S>,
) -> Setup {
    let mut command = CommandBuilder::new(path);
    command.args(arguments);
    command.cwd(env!("CARGO_MANIFEST_DIR"));
    ["NO_COLOR", "TMUX", "STY", "XTERM_VERSION"]
        .into_iter()
        .for_each(|name| command.env_remove(name));
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    let scratch = tempfile::tempdir().unwrap();
    let home = scratch.path().into();
    Setup { command, kind: Kind::Kitty, size: pty_size(120, 40), scratch, home, has_sound: false }
}

impl Setup {
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: pty_size(columns, rows), ..self }
    }

    /// In place of an empty scratch folder.
    pub fn home(self, home: &Path) -> Self {
        Self { home: home.into(), ..self }
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Leaves the game whatever audio device the environment has.
    pub fn with_sound(self) -> Self {
        Self { has_sound: true, ..self }
    }

    pub fn spawn(mut self) -> Pty {
        self.command.env("DOWNBEAT_HOME", &self.home);
        if !self.has_sound {
            let nothing = self.scratch.path().join("no-sound");
            self.command.env("PULSE_SERVER", format!("unix:{}", nothing.display()));
            self.command.env("ALSA_CONFIG_PATH", nothing);
        }
        let pair = native_pty_system().openpty(self.size).unwrap();
        let (rows, columns) = vt_size(self.size);
        let shared = Arc::new(Mutex::new(Shared {
            parser: vt100::Parser::new(rows, columns, 0),
            raw: Vec::new(),
            frames: Vec::new(),
            bytes_a_second: None,
            withheld: None,
            is_closing: false,
        }));
        let keyboard = Arc::new(Mutex::new(Some(pair.master.take_writer().unwrap())));
        let (output, kind) = (pair.master.try_clone_reader().unwrap(), self.kind);
        let (seen, answers) = (shared.clone(), keyboard.clone());
        let reader = Some(thread::spawn(move || read(output, kind, &seen, &answers)));
        let child = pair.slave.spawn_command(self.command).unwrap();
        let master = Some(pair.master);
        Pty {
            child,
            master,
            shared,
            keyboard,
            reader,
            kind,
            home: self.home,
            _scratch: self.scratch,
        }
    }
}

impl Pty {
    pub fn home(&self) -> &Path {
        &self.home
    }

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
        let kill = format!("kill -s {name} {}", self.pid());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Whether the terminal echoes and edits lines, as a shell expects to find it.
    #[cfg(unix)]
    pub fn is_cooked(&self) -> bool {
        let flags = self.master.as_ref().unwrap().get_termios().unwrap().local_flags;
        let is_set = |name| flags.iter_names().any(|(set, _)| set == name);
        ["ECHO", "ICANON", "ISIG"].into_iter().all(is_set)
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

fn read(mut output: Box<dyn Read + Send>, kind: Kind, shared: &Mutex<Shared>, keyboard: &Keyboard) {
    let mut bytes = vec![0; 65536];
    let mut has_answered = false;
    loop {
        let rate = shared.lock().unwrap().bytes_a_second;
        if rate == Some(0) {
            thread::sleep(Duration::from_millis(5));
            continue;
        }
        let most = rate.map_or(bytes.len(), |rate| (rate as usize / 200).clamp(1, bytes.len()));
        let Ok(count @ 1..) = output.read(&mut bytes[..most]) else { return };
        let at = Instant::now();
        let mut shared = shared.lock().unwrap();
        if shared.is_closing {
            return;
        }
        shared.parser.process(&bytes[..count]);
        for &byte in &bytes[..count] {
            shared.raw.push(byte);
            let answer: &[u8] = match byte {
                b'u' if kind != Kind::Plain && shared.raw.ends_with(b"\x1b[?u") => b"\x1b[?11u",
                b'c' if shared.raw.ends_with(b"\x1b[c") => b"\x1b[?62c",
                b'n' if kind != Kind::Terse && shared.raw.ends_with(b"\x1b[5n") => {
                    if let Some(owed) = &mut shared.withheld {
                        *owed += 1;
                        continue;
                    }
                    RECEIPT
                }
                b'l' if shared.raw.ends_with(FRAME_END) => {
                    shared.frames.push(at);
                    continue;
                }
                _ => continue,
            };
            if kind != Kind::Silent && !(kind == Kind::Terse && has_answered) {
                type_into(keyboard, answer);
            }
            has_answered |= byte == b'c';
        }
        drop(shared);
        if let Some(rate) = rate {
            let due = Duration::from_secs_f64(count as f64 / f64::from(rate));
            thread::sleep(due.saturating_sub(at.elapsed()));
        }
    }
}

/// Keys typed after the game has gone are lost, as they would be in a real terminal.
fn type_into(keyboard: &Keyboard, bytes: &[u8]) {
    if let Some(keyboard) = keyboard.lock().unwrap().as_mut() {
        _ = keyboard.write_all(bytes);
    }
}

fn pty_size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn vt_size(size: PtySize) -> (NonZeroU16, NonZeroU16) {
    (size.rows.try_into().unwrap(), size.cols.try_into().unwrap())
}
