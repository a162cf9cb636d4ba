//! The Windows console, which reports key releases by itself and has no job control.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, ModifierKeyCode};
use crossterm::event::{MouseButton, MouseEventKind};
use downbeat_handles::{Key, Motion, Named};

use super::{Happening, Terminal, TerminalInput};

pub const RECEIPT_REQUEST: &[u8] = b"";

pub fn open_keyboard(_: &mut impl Write) -> io::Result<()> {
    Ok(())
}

pub fn close_keyboard(_: &mut impl Write, _will_answer: bool) -> io::Result<()> {
    Ok(())
}

pub fn read_input(terminal: &Terminal, mut heard: impl FnMut(TerminalInput)) {
    terminal.state().key_releases = true;
    terminal.answered();
    // The console reports a repeat as another press.
    let mut down = HashSet::new();
    while let Ok(event) = event::read() {
        let at = Instant::now();
        match event {
            Event::Key(event) => {
                let Some(key) = key(event.code) else { continue };
                let motion = if event.kind == KeyEventKind::Release {
                    down.remove(&key);
                    Motion::Up
                } else if down.insert(key) {
                    Motion::Down
                } else {
                    Motion::Repeat
                };
                let has_control = event.modifiers.contains(KeyModifiers::CONTROL);
                heard(TerminalInput::of_key(at, key, motion, has_control));
            }
            Event::Mouse(event) => heard(mouse_input!(event)),
            Event::FocusLost => {
                down.clear();
                heard(TerminalInput::FocusLost);
            }
            Event::FocusGained => heard(TerminalInput::FocusGained),
            Event::Resize(..) => terminal.resized(),
            _ => {}
        }
    }
    heard(TerminalInput::Closed);
}

fn key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Esc => Some(Key::Named(Named::Esc)),
        KeyCode::F(number) => Some(Key::Function(number)),
        _ => key_of!(code),
    }
}

pub fn watch_signals(_: &Arc<Terminal>, _: impl Fn(Happening)) -> io::Result<()> {
    Ok(())
}

pub fn stop(_: &Terminal, _whole_job: bool) -> io::Result<()> {
    Ok(())
}
