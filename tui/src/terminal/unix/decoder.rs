//! What the terminal's bytes mean.
//!
//! crossterm's reader keeps the terminal's answers to itself, and pacing needs them, so the bytes
//! go to termina's parser instead.

use std::time::Instant;

use downbeat_handles::{Key, Motion, Named};
use downbeat_view::Gesture;
use termina::escape::csi::{Csi, Device};
use termina::event::{KeyCode, KeyEvent, KeyEventKind, ModifierKeyCode, Modifiers};
use termina::event::{MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::terminal::TerminalInput;

const ESCAPE: u8 = 0x1b;
/// No more of a sequence is kept. Those that are read by hand are far shorter.
const SEQUENCE_BYTES_MAX: usize = 128;
/// The kitty protocol's flag for releases. Some multiplexers have only its first level, or none.
const REPORTS_EVENT_TYPES: u32 = 2;

#[derive(Debug, PartialEq, Eq)]
pub enum Decoded {
    Input(TerminalInput),
    Receipt,
    KeyReleases,
    Identity,
}

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    /// The bytes since the last event.
    sequence: Vec<u8>,
}

impl Decoder {
    /// `is_cut_short` when the read filled its buffer, so that a last escape is not the Esc key.
    pub fn decode(&mut self, bytes: &[u8], is_cut_short: bool, at: Instant) -> Vec<Decoded> {
        let mut messages = Vec::new();
        // Cut at each escape, so that Esc is not lost in whatever follows it closely.
        let mut pieces = bytes.chunk_by(|_, &next| next != ESCAPE).peekable();
        while let Some(piece) = pieces.next() {
            if piece[0] == ESCAPE {
                *self = Self::default();
            }
            let (first, rest) = match piece {
                [ESCAPE, b'[', b'0', b'n', rest @ ..] => (Some(Decoded::Receipt), rest),
                [ESCAPE, b'[' | b'O', ..] => (None, piece),
                [ESCAPE] if is_cut_short && pieces.peek().is_none() => (None, piece),
                [ESCAPE, rest @ ..] => (pressed(KeyCode::Escape.into(), None, at), rest),
                _ => (None, piece),
            };
            messages.extend(first);
            for &byte in rest {
                // Enter typed before raw mode began, and Backspace on some terminals.
                let byte = match byte {
                    b'\n' => b'\r',
                    0x08 => 0x7f,
                    _ => byte,
                };
                if self.sequence.len() < SEQUENCE_BYTES_MAX {
                    self.sequence.push(byte);
                }
                if is_in_alternates(&self.sequence) {
                    continue;
                }
                self.parser.parse(&[byte], true);
                let Some(event) = self.parser.pop() else { continue };
                let sequence = std::mem::take(&mut self.sequence);
                let typed = typed(&event, &sequence);
                messages.extend(typed.map(TerminalInput::Typed).map(Decoded::Input));
                messages.extend(meaning(event, &sequence, at));
            }
        }
        messages
    }
}

/// A kitty key is `CSI key:shifted:place ; modifiers ; text u`. The parser would take the shifted
/// key for the key, so it is not shown what follows the first colon.
fn is_in_alternates(sequence: &[u8]) -> bool {
    let Some(field) = sequence.strip_prefix(b"\x1b[") else { return false };
    field.len() < 32 && field.contains(&b':') && field.iter().all(|it| matches!(it, b'0'..=b':'))
}

/// A number in a sequence of the kitty protocol, by its place between semicolons and then colons.
fn number(sequence: &[u8], field: usize, part: usize) -> Option<u32> {
    let fields = str::from_utf8(sequence.strip_prefix(b"\x1b[")?.strip_suffix(b"u")?).ok()?;
    fields.trim_start_matches('?').split(';').nth(field)?.split(':').nth(part)?.parse().ok()
}

/// What a key types, if that is not its own name.
fn typed(event: &Event, sequence: &[u8]) -> Option<char> {
    let Event::Key(KeyEvent { code: KeyCode::Char(character), .. }) = *event else { return None };
    let text = number(sequence, 2, 0).and_then(char::from_u32);
    Some(text.unwrap_or(character)).filter(|it| Key::typing(character).is_changed_to(*it))
}

fn meaning(event: Event, sequence: &[u8], at: Instant) -> Option<Decoded> {
    match event {
        Event::Key(key) => {
            // The place is left out where it is the key's own.
            let place = number(sequence, 0, 2).or(number(sequence, 0, 0)).and_then(char::from_u32);
            pressed(key, place.filter(char::is_ascii_graphic), at)
        }
        Event::Mouse(event) => {
            let gesture = match event.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Click),
                MouseEventKind::Down(MouseButton::Right) => Some(Gesture::Back),
                MouseEventKind::Up(_) => None,
                MouseEventKind::ScrollUp => Some(Gesture::Wheel(-1)),
                MouseEventKind::ScrollDown => Some(Gesture::Wheel(1)),
                _ => Some(Gesture::Hover),
            };
            Some(Decoded::Input(TerminalInput::Mouse([event.column, event.row], gesture)))
        }
        Event::FocusIn => Some(Decoded::Input(TerminalInput::FocusGained)),
        Event::FocusOut => Some(Decoded::Input(TerminalInput::FocusLost)),
        // The parser reads only the first digit of the flags.
        Event::Csi(Csi::Keyboard(_)) => {
            (number(sequence, 0, 0)? & REPORTS_EVENT_TYPES != 0).then_some(Decoded::KeyReleases)
        }
        Event::Csi(Csi::Device(Device::DeviceAttributes(()))) => Some(Decoded::Identity),
        _ => None,
    }
}

fn pressed(event: KeyEvent, place: Option<char>, at: Instant) -> Option<Decoded> {
    let motion = match event.kind {
        KeyEventKind::Press => Motion::Down,
        KeyEventKind::Repeat => Motion::Repeat,
        KeyEventKind::Release => Motion::Up,
    };
    let has_control = event.modifiers.contains(Modifiers::CONTROL);
    Some(Decoded::Input(TerminalInput::of_key(at, (key(event.code)?, place), motion, has_control)))
}

fn key(code: KeyCode) -> Option<Key> {
    Some(Key::Named(match code {
        KeyCode::Char(typed) => return (!typed.is_control()).then(|| Key::typing(typed)),
        KeyCode::Function(number) => return Some(Key::Function(number)),
        KeyCode::Escape => Named::Esc,
        KeyCode::Enter => Named::Enter,
        KeyCode::Tab | KeyCode::BackTab => Named::Tab,
        KeyCode::Backspace => Named::Backspace,
        KeyCode::Up => Named::Up,
        KeyCode::Down => Named::Down,
        KeyCode::Left => Named::Left,
        KeyCode::Right => Named::Right,
        KeyCode::Home => Named::Home,
        KeyCode::End => Named::End,
        KeyCode::PageUp => Named::PageUp,
        KeyCode::PageDown => Named::PageDown,
        KeyCode::Insert => Named::Insert,
        KeyCode::Delete => Named::Delete,
        KeyCode::Modifier(modifier) => match modifier {
            ModifierKeyCode::LeftShift => Named::LeftShift,
            ModifierKeyCode::RightShift => Named::RightShift,
            ModifierKeyCode::LeftControl => Named::LeftCtrl,
            ModifierKeyCode::RightControl => Named::RightCtrl,
            ModifierKeyCode::LeftAlt => Named::LeftAlt,
            ModifierKeyCode::RightAlt | ModifierKeyCode::IsoLevel3Shift => Named::RightAlt,
            _ => return None,
        },
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each read's messages, with a key as its name and `+` for down, `*` repeat or `-` up.
    fn check(reads: &[&[u8]], expected: &str) {
        let mut decoder = Decoder::default();
        let words: Vec<_> = (reads.iter())
            .flat_map(|read| decoder.decode(read, false, Instant::now()))
            .map(|message| match message {
                Decoded::Input(TerminalInput::Key(_, key, motion, place)) => {
                    let place = place.filter(|place| Key::Char(*place) != key);
                    let place = place.map_or(String::new(), |place| format!("@{place}"));
                    format!("{key}{place}{}", ["+", "*", "-"][motion as usize])
                }
                Decoded::Input(other) => format!("{other:?}"),
                other => format!("{other:?}"),
            })
            .collect();
        assert_eq!(words.join(" "), expected);
    }

    #[test]
    fn plain_keys_of_any_layout_are_presses() {
        check(
            &["fFöЖé \r\n\x08".as_bytes()],
            "f+ Typed('F') f+ ö+ Typed('Ж') ж+ é+ Space+ Enter+ Enter+ Backspace+",
        );
        check(&[b"\x1b[A\x1bOB\x1b[5~\x1bOP"], "Up+ Down+ PageUp+ F1+");
    }

    #[test]
    fn kitty_keys_repeat_and_release_whatever_the_modifiers() {
        check(&[b"\x1b[102;1:1u\x1b[102;65:2u\x1b[102;2:3u"], "f+ f* f-");
        check(&[b"\x1b[57441;2u\x1b[57448;1:3u\x1b[1078;5u"], "LeftShift+ RightCtrl- ж+");
        check(&[b"\x1b[57358;65u\x1b[27u\x1b[1;1:3D"], "Esc+ Left-");
    }

    #[test]
    fn a_kitty_key_says_what_shift_had_it_type() {
        check(&[b"\x1b[46;2;62u\x1b[46;2:3u\x1b[97;;97u\x1b[97;1:2;97u"], "Typed('>') .+ .- a+ a*");
    }

    #[test]
    fn control_keys_work_in_either_protocol_and_on_other_alphabets() {
        check(&[b"\x03\x1a\x1b[99;5u\x1b[122;69u"], "Quit Suspend Quit Suspend");
        check(&[b"\x1b[1089;5u\x1b[1103;5u\x1b[122;5:3u"], "Quit Suspend z-");
    }

    #[test]
    fn no_key_is_lost_among_answers() {
        check(&[b"d\x1b\x1b[0nf\x1b\x1bj"], "d+ Esc+ Receipt f+ Esc+ Esc+ j+");
        check(&[b"a\x1b[?11u\x1b[?62;4cb\x1b[O"], "a+ KeyReleases Identity b+ FocusLost");
    }

    #[test]
    fn only_flags_that_include_event_types_mean_releases() {
        for flags in 0..32 {
            let expected = if flags & 2 == 0 { "Identity" } else { "KeyReleases Identity" };
            check(&[format!("\x1b[?{flags}u\x1b[?62c").as_bytes()], expected);
        }
    }

    #[test]
    fn a_kitty_key_says_where_it_is_and_stays_itself_under_shift() {
        check(&[b"\x1b[1074::100;;1074u\x1b[1074::100;1:3u\x1b[101::1", b"00u"], "в@d+ в@d- e@d+");
        check(&[b"\x1b[59:58;2;58u\x1b[246:214:59;2:3u"], "Typed(':') ;+ ö@;-");
        check(&[b"\x1b[1489::99;5u\x1b[106::99;5u"], "Quit j@c+");
    }

    #[test]
    fn a_key_may_be_split_between_reads() {
        check(&[b"\x1b[10", b"2;1:3u\xc3", b"\xb6"], "f- ö+");
    }

    #[test]
    fn an_unfinished_sequence_does_not_swallow_later_keys() {
        check(&[b"\x1b]", b"\x03\xff\x1b[>1", b"\x1b[A"], "Esc+ ]+ Quit Up+");
    }
}
