//! Starting a program on a pseudo-terminal.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;

use super::emulator::{Kind, Shared, read};
use super::{Pty, pty_size, vt_size};
use crate::support::{BINARY, no_sound};

pub struct PtySetup {
    command: CommandBuilder,
    kind: Kind,
    size: PtySize,
    scratch: TempDir,
}

/// `downbeat` with these arguments, in a true-colour kitty of 120×40.
pub fn downbeat<S: AsRef<OsStr>>(arguments: impl IntoIterator<Item = S>) -> PtySetup {
    program(BINARY, arguments)
}

pub fn program<S: AsRef<OsStr>>(
    path: impl AsRef<OsStr>,
    arguments: impl IntoIterator<Item = S>,
) -> PtySetup {
    let mut command = CommandBuilder::new(path);
    command.args(arguments);
    command.cwd(env!("CARGO_MANIFEST_DIR"));
    ["NO_COLOR", "TMUX", "STY", "XTERM_VERSION"]
        .into_iter()
        .for_each(|name| command.env_remove(name));
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    let scratch = tempfile::tempdir().unwrap();
    command.env("DOWNBEAT_HOME", scratch.path());
    command.env("DOWNBEAT_NETWORK", "loopback");
    no_sound(scratch.path()).into_iter().for_each(|(name, value)| command.env(name, value));
    PtySetup { command, kind: Kind::Kitty, size: pty_size(120, 40), scratch }
}

impl PtySetup {
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: pty_size(columns, rows), ..self }
    }

    /// In place of an empty scratch folder.
    pub fn home(self, home: &Path) -> Self {
        self.env("DOWNBEAT_HOME", home)
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn spawn(self) -> Pty {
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
        Pty { child, master, shared, keyboard, reader, kind, _scratch: self.scratch }
    }
}
