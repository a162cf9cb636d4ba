//! Input, signals and job control on Unix.

mod decoder;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use crossterm::event::{
    KeyboardEnhancementFlags as Flags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::queue;
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::{Happening, Terminal, TerminalInput};
use decoder::{Decoded, Decoder};

/// A status request. The terminal answers it once it has taken in all that came before.
pub const RECEIPT_REQUEST: &[u8] = b"\x1b[5n";
const KEYBOARD_REQUEST: &[u8] = b"\x1b[?u";
/// Every terminal answers this, so no answer about the keyboard before it means none is coming.
const IDENTITY_REQUEST: &[u8] = b"\x1b[c";

pub fn open_keyboard(out: &mut impl Write) -> io::Result<()> {
    // Without the last flag, the repeats of a letter arrive as presses.
    let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
        | Flags::REPORT_EVENT_TYPES
        | Flags::REPORT_ALTERNATE_KEYS
        | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    // crossterm has no name for the flag that adds what each key types.
    let flags = flags | Flags::from_bits_retain(0b1_0000);
    queue!(out, PushKeyboardEnhancementFlags(flags))?;
    out.write_all(&[KEYBOARD_REQUEST, IDENTITY_REQUEST].concat())
}

pub fn close_keyboard(out: &mut impl Write, will_answer: bool) -> io::Result<()> {
    queue!(out, PopKeyboardEnhancementFlags)?;
    out.write_all(if will_answer { IDENTITY_REQUEST } else { &[] })
}

pub fn read_input(terminal: &Terminal, mut heard: impl FnMut(TerminalInput)) {
    let mut decoder = Decoder::default();
    let mut bytes = [0; 4096];
    loop {
        let count = match io::stdin().read(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return heard(TerminalInput::Closed),
            Ok(count) => count,
        };
        let at = Instant::now();
        let mut is_answered = false;
        for message in decoder.decode(&bytes[..count], count == bytes.len(), at) {
            match message {
                Decoded::Input(input) => heard(input),
                Decoded::Receipt => terminal.state().receipts.push(at),
                Decoded::KeyReleases => terminal.state().key_releases = true,
                Decoded::Identity => is_answered = true,
            }
        }
        if is_answered {
            terminal.answered();
            // Once the terminal has been given back, what is typed belongs to the shell.
            drop(terminal.changed.wait_while(terminal.state(), |state| !state.held));
        }
    }
}

pub fn watch_signals(
    terminal: &Arc<Terminal>,
    tell: impl Fn(Happening) + Send + 'static,
) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    let terminal = Arc::clone(terminal);
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGWINCH => terminal.resized(),
                SIGTSTP => tell(Happening::Stop { whole_job: false }),
                SIGCONT => tell(Happening::Continued),
                _ => tell(Happening::Quit),
            }
        }
    })?;
    Ok(())
}

/// Gives the terminal back and stops, until `Happening::Continued`. Raw mode turns off the
/// terminal's own Ctrl-Z, which stops the whole job, scripts around the game included.
pub fn stop(terminal: &Terminal, whole_job: bool) -> io::Result<()> {
    if !whole_job {
        terminal.leave();
        process::kill_process(process::getpid(), Signal::STOP)?;
    } else if process::getsid(None)? != process::getpgrp() {
        // A job that leads its session has no shell above it to type `fg` in, so it only pauses.
        terminal.leave();
        process::kill_current_process_group(Signal::STOP)?;
    }
    Ok(())
}
