//! What the terminal's bytes mean.
//!
//! crossterm's reader keeps the terminal's answers to itself, and pacing needs them, so the bytes
//! go to termina's parser instead.

use std::time::Instant;

use downbeat_handles::{Key, Motion, Named};
use termina::escape::csi::{Csi, Device, Keyboard};
use termina::event::{KeyCode, KeyEvent, KeyEventKind, ModifierKeyCode, Modifiers};
use termina::event::{MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::terminal::TerminalInput;

const ESCAPE: u8 = 0x1b;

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
}

impl Decoder {
    /// `is_cut_short` when the read filled its buffer, so that a last escape is not the Esc key.
    pub fn decode(&mut self, bytes: &[u8], is_cut_short: bool, at: Instant) -> Vec<Decoded> {
        let mut messages = Vec::new();
        // Cut at each escape, so that Esc is not lost in whatever follows it closely.
        let mut pieces = bytes.chunk_by(|_, &next| next != ESCAPE).peekable();
        while let Some(piece) = pieces.next() {
            if piece[0] == ESCAPE {
                self.parser = Parser::default();
            }
            let (first, rest) = match piece {
                [ESCAPE, b'[', b'0', b'n', rest @ ..] => (Some(Decoded::Receipt), rest),
                // The protocol's first level alone, as some multiplexers have, gives no releases.
                [ESCAPE, b'[', b'?', b'1', b'u', rest @ ..] => (None, rest),
                [ESCAPE, b'[' | b'O', ..] => (None, piece),
                [ESCAPE] if is_cut_short && pieces.peek().is_none() => (None, piece),
                [ESCAPE, rest @ ..] => (pressed(KeyCode::Escape.into(), at), rest),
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
                self.parser.parse(&[byte], true);
                let Some(event) = self.parser.pop() else { continue };
                messages.extend(typed(&event, piece).map(TerminalInput::Typed).map(Decoded::Input));
                messages.extend(meaning(event, at));
            }
        }
        messages
    }
}

/// What a key types, if that is not its own name. The kitty protocol has it in a third field, which
/// the parser passes over.
fn typed(event: &Event, piece: &[u8]) -> Option<char> {
    let Event::Key(KeyEvent { code: KeyCode::Char(character), .. }) = *event else { return None };
    let text = || {
        let fields = str::from_utf8(piece.strip_prefix(b"\x1b[")?.strip_suffix(b"u")?).ok()?;
        char::from_u32(fields.split(';').nth(2)?.split(':').next()?.parse().ok()?)
    };
    Some(text().unwrap_or(character)).filter(|it| Key::typing(character).is_changed_to(*it))
}

fn meaning(event: Event, at: Instant) -> Option<Decoded> {
    match event {
        Event::Key(key) => pressed(key, at),
        Event::Mouse(event) => Some(Decoded::Input(mouse_input!(event))),
        Event::FocusIn => Some(Decoded::Input(TerminalInput::FocusGained)),
        Event::FocusOut => Some(Decoded::Input(TerminalInput::FocusLost)),
        Event::Csi(Csi::Keyboard(Keyboard::ReportFlags(_))) => Some(Decoded::KeyReleases),
        Event::Csi(Csi::Device(Device::DeviceAttributes(()))) => Some(Decoded::Identity),
        _ => None,
    }
}

fn pressed(event: KeyEvent, at: Instant) -> Option<Decoded> {
    let motion = match event.kind {
        KeyEventKind::Press => Motion::Down,
        KeyEventKind::Repeat => Motion::Repeat,
        KeyEventKind::Release => Motion::Up,
    };
    let has_control = event.modifiers.contains(Modifiers::CONTROL);
    Some(Decoded::Input(TerminalInput::of_key(at, key(event.code)?, motion, has_control)))
}

fn key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Escape => Some(Key::Named(Named::Esc)),
        KeyCode::Function(number) => Some(Key::Function(number)),
        _ => key_of!(code),
    }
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
                Decoded::Input(TerminalInput::Key(_, key, motion)) => {
                    format!("{key}{}", ["+", "*", "-"][motion as usize])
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
        check(&[b"\x1b[?1u\x1b[?62c"], "Identity");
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
