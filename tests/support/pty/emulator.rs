//! The terminal's side: it reads what the game writes, and answers its questions.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub const FRAME_BEGIN: &[u8] = b"\x1b[?2026h";
pub const FRAME_END: &[u8] = b"\x1b[?2026l";
pub const RECEIPT: &[u8] = b"\x1b[0n";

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

pub type Keyboard = Arc<Mutex<Option<Box<dyn Write + Send>>>>;

pub struct Shared {
    pub parser: vt100::Parser,
    pub raw: Vec<u8>,
    /// When each synchronized update ended.
    pub frames: Vec<Instant>,
    pub bytes_a_second: Option<u32>,
    /// How many receipts are being held back, if they are.
    pub withheld: Option<usize>,
    pub is_closing: bool,
}

pub fn read(
    mut output: Box<dyn Read + Send>,
    kind: Kind,
    shared: &Mutex<Shared>,
    keyboard: &Keyboard,
) {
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
pub fn type_into(keyboard: &Keyboard, bytes: &[u8]) {
    if let Some(keyboard) = keyboard.lock().unwrap().as_mut() {
        _ = keyboard.write_all(bytes);
    }
}
