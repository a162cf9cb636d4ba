//! The Windows console, which reports key releases by itself and has no job control.
//!
//! crossterm's reader leaves out Shift, Ctrl, Alt and where a key is, so the records are read here.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use crossterm_winapi::{Console, EventFlags, Handle, InputRecord, KeyEventRecord};
use crossterm_winapi::{MouseEvent, ScreenBuffer};
use downbeat_view::Gesture;

use super::console_keys::{ConsoleKeys, KeyRecord};
use super::{Happening, Terminal, TerminalInput};

/// Bits of `dwControlKeyState`.
const EITHER_ALT: u32 = 0x3;
const EITHER_CONTROL: u32 = 0xc;
const SHIFT: u32 = 0x10;
const ENHANCED: u32 = 0x100;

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
    let Ok(console) = Handle::current_in_handle().map(Console::from) else {
        return heard(TerminalInput::Closed);
    };
    let (mut keys, mut buttons) = (ConsoleKeys::default(), [false; 2]);
    while let Ok(record) = console.read_single_input_event() {
        let at = Instant::now();
        match record {
            InputRecord::KeyEvent(key) => {
                keys.read(plain(&key), at).into_iter().for_each(&mut heard)
            }
            InputRecord::MouseEvent(event) => heard(mouse(&event, &mut buttons)),
            InputRecord::FocusEvent(focus) if focus.set_focus => heard(TerminalInput::FocusGained),
            InputRecord::FocusEvent(_) => {
                keys.lose_focus();
                heard(TerminalInput::FocusLost);
            }
            InputRecord::WindowBufferSizeEvent(_) => terminal.resized(),
            InputRecord::MenuEvent(_) => {}
        }
    }
    heard(TerminalInput::Closed);
}

fn plain(record: &KeyEventRecord) -> KeyRecord {
    let has = |bits| record.control_key_state.has_state(bits);
    KeyRecord {
        is_down: record.key_down,
        virtual_key: record.virtual_key_code,
        scan_code: record.virtual_scan_code,
        character: record.u_char,
        has_shift: has(SHIFT),
        has_control: has(EITHER_CONTROL),
        has_alt: has(EITHER_ALT),
        is_enhanced: has(ENHANCED),
    }
}

/// `buttons` is whether the left and the right one were down before.
fn mouse(event: &MouseEvent, buttons: &mut [bool; 2]) -> TerminalInput {
    let (state, place) = (event.button_state, event.mouse_position);
    let now = [state.left_button(), state.right_button()];
    let gesture = match (event.event_flags, std::mem::replace(buttons, now), now) {
        (EventFlags::MouseWheeled, ..) => {
            Some(Gesture::Wheel(if state.scroll_up() { -1 } else { 1 }))
        }
        (_, [false, _], [true, _]) => Some(Gesture::Click),
        (_, [_, false], [_, true]) => Some(Gesture::Back),
        (_, before, _) if before != now => None,
        _ => Some(Gesture::Hover),
    };
    // Rows count from the top of all that can be scrolled back to.
    let window = ScreenBuffer::current().and_then(|screen| screen.info());
    let top = window.map_or(0, |window| window.terminal_window().top);
    TerminalInput::Mouse([place.x, place.y - top].map(|it| it.max(0) as u16), gesture)
}

pub fn watch_signals(_: &Arc<Terminal>, _: impl Fn(Happening)) -> io::Result<()> {
    Ok(())
}

pub fn stop(_: &Terminal, _whole_job: bool) -> io::Result<()> {
    Ok(())
}
