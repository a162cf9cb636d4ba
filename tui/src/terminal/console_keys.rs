//! What the Windows console's key records mean. It is plain data, so any system can test it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use downbeat_handles::{Key, Motion, Named};

use super::input::TerminalInput;

/// No finger lets go this soon. Under a terminal that only sends text, the console makes up a
/// release to follow each press at once.
const MADE_UP_WITHIN: Duration = Duration::from_millis(3);
/// So many releases in a row overturn the verdict, which one paste of a letter should not.
const EVIDENCE_MAX: i8 = 3;
/// The rows of a US keyboard, each from its first scan code.
const PLACES: [(u16, &str); 4] = [
    (0x02, "1234567890-="),
    (0x10, "qwertyuiop[]"),
    (0x1e, "asdfghjkl;'`"),
    (0x2b, "\\zxcvbnm,./"),
];
const RIGHT_SHIFT_SCAN_CODE: u16 = 0x36;

/// From a `KEY_EVENT_RECORD`.
#[derive(Clone, Copy, Default)]
pub struct KeyRecord {
    pub is_down: bool,
    pub virtual_key: u16,
    pub scan_code: u16,
    pub character: u16,
    pub has_shift: bool,
    pub has_control: bool,
    pub has_alt: bool,
    /// As the right Ctrl and Alt are.
    pub is_enhanced: bool,
}

#[derive(Default)]
pub struct ConsoleKeys {
    /// What each key meant as it went down, so that Shift cannot part it from its release.
    down: HashMap<(u16, u16, bool), (Key, Instant)>,
    /// What each scan code last typed with no modifier.
    plain: HashMap<u16, char>,
    /// Below zero, releases are taken to be made up.
    evidence: i8,
}

impl ConsoleKeys {
    pub fn read(&mut self, record: KeyRecord, at: Instant) -> Vec<TerminalInput> {
        let id = (record.virtual_key, record.scan_code, record.is_enhanced);
        let typed = char::from_u32(record.character.into()).filter(|it| !it.is_control());
        let mut inputs = Vec::new();
        let (key, motion) = match (record.is_down, self.down.get(&id).copied()) {
            (true, Some((key, _))) => (key, Motion::Repeat),
            (true, None) => {
                let Some(key) = self.meaning(record, typed) else { return inputs };
                self.down.insert(id, (key, at));
                (key, Motion::Down)
            }
            (false, Some((key, since))) => {
                self.down.remove(&id);
                inputs.extend(self.weigh(at - since));
                (key, Motion::Up)
            }
            (false, None) => return inputs,
        };
        let typed = typed.filter(|typed| record.is_down && key.is_changed_to(*typed));
        inputs.extend(typed.map(TerminalInput::Typed));
        // AltGr counts as both Ctrl and Alt.
        let has_control = record.has_control && !record.has_alt;
        inputs.push(TerminalInput::of_key(at, (key, place(record)), motion, has_control));
        inputs
    }

    /// The releases will go to another window.
    pub fn lose_focus(&mut self) {
        self.down.clear();
    }

    fn weigh(&mut self, held: Duration) -> Option<TerminalInput> {
        let (were_real, vote) = (self.evidence >= 0, if held < MADE_UP_WITHIN { -1 } else { 1 });
        self.evidence = (self.evidence + vote).clamp(-EVIDENCE_MAX, EVIDENCE_MAX);
        (were_real != (self.evidence >= 0)).then_some(TerminalInput::KeyReleases(!were_real))
    }

    fn meaning(&mut self, record: KeyRecord, typed: Option<char>) -> Option<Key> {
        let sided = |is_right, left, right| if is_right { right } else { left };
        let is_right_shift = record.scan_code == RIGHT_SHIFT_SCAN_CODE;
        Some(Key::Named(match record.virtual_key {
            0x08 => Named::Backspace,
            0x09 => Named::Tab,
            0x0d => Named::Enter,
            0x10 => sided(is_right_shift, Named::LeftShift, Named::RightShift),
            0x11 => sided(record.is_enhanced, Named::LeftCtrl, Named::RightCtrl),
            0x12 => sided(record.is_enhanced, Named::LeftAlt, Named::RightAlt),
            0x1b => Named::Esc,
            0x20 => Named::Space,
            0x21 => Named::PageUp,
            0x22 => Named::PageDown,
            0x23 => Named::End,
            0x24 => Named::Home,
            0x25 => Named::Left,
            0x26 => Named::Up,
            0x27 => Named::Right,
            0x28 => Named::Down,
            0x2d => Named::Insert,
            0x2e => Named::Delete,
            key @ 0x70..=0x87 => return Some(Key::Function(key as u8 - 0x6f)),
            _ => return self.character(record, typed).map(Key::typing),
        }))
    }

    /// What the key types with no modifier, or the best guess at that.
    fn character(&mut self, record: KeyRecord, typed: Option<char>) -> Option<char> {
        if place(record).is_none() {
            return typed;
        }
        if !(record.has_shift || record.has_control || record.has_alt) {
            self.plain.extend(typed.map(|typed| (record.scan_code, typed)));
        }
        // The virtual keys of letters and digits are their ASCII codes.
        let ascii = char::from_u32(record.virtual_key.into());
        let ascii = ascii.filter(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
        let (letter, plain) =
            (typed.filter(|it| it.is_alphabetic()), self.plain.get(&record.scan_code));
        plain.copied().or(letter).or(ascii).or(place(record))
    }
}

fn place(record: KeyRecord) -> Option<char> {
    let in_row =
        |(first, row): (u16, &str)| row.chars().nth(record.scan_code.checked_sub(first)?.into());
    PLACES.into_iter().find_map(in_row).filter(|_| !record.is_enhanced)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(virtual_key: u16, scan_code: u16, character: char) -> KeyRecord {
        let character = character as u16;
        KeyRecord { is_down: true, virtual_key, scan_code, character, ..KeyRecord::default() }
    }

    fn up(record: KeyRecord) -> KeyRecord {
        KeyRecord { is_down: false, ..record }
    }

    /// The records come this many milliseconds apart.
    fn read(keys: &mut ConsoleKeys, gap_ms: u64, records: &[KeyRecord]) -> String {
        let start = Instant::now();
        let inputs = records.iter().zip(0..).flat_map(|(record, count)| {
            keys.read(*record, start + Duration::from_millis(gap_ms * count))
        });
        let word = |input| match input {
            TerminalInput::Key(_, key, motion, place) => {
                format!("{key}@{}{}", place.unwrap_or('_'), ["+", "*", "-"][motion as usize])
            }
            other => format!("{other:?}"),
        };
        Vec::from_iter(inputs.map(word)).join(" ")
    }

    #[test]
    fn shift_is_a_key_and_does_not_part_another_from_its_release() {
        let (semicolon, shift) = (record(0xba, 0x27, ';'), record(0x10, 0x36, '\0'));
        let colon = KeyRecord { has_shift: true, ..record(0xba, 0x27, ':') };
        assert_eq!(
            read(&mut ConsoleKeys::default(), 50, &[semicolon, semicolon, shift, up(colon), colon]),
            ";@;+ ;@;* RightShift@_+ ;@;- Typed(':') ;@;+"
        );
    }

    #[test]
    fn a_key_whose_release_went_to_another_window_is_pressed_afresh() {
        let (mut keys, f) = (ConsoleKeys::default(), record(0x46, 0x21, 'f'));
        assert_eq!(read(&mut keys, 50, &[f]), "f@f+");
        keys.lose_focus();
        assert_eq!(read(&mut keys, 50, &[f]), "f@f+");
    }

    #[test]
    fn a_key_of_another_alphabet_says_where_it_is_and_control_c_quits() {
        let control_c = KeyRecord { has_control: true, ..record(0x43, 0x2e, '\x03') };
        let right_control = KeyRecord { is_enhanced: true, ..record(0x11, 0x1d, '\0') };
        let records = [record(0x44, 0x20, 'в'), right_control, control_c];
        assert_eq!(read(&mut ConsoleKeys::default(), 50, &records), "в@d+ RightCtrl@_+ Quit");
    }

    #[test]
    fn releases_that_follow_at_once_are_found_out_and_one_among_real_ones_is_not() {
        let tap = [record(0x0d, 0x1c, '\r'), up(record(0x0d, 0x1c, '\r'))];
        let verdicts = |gaps_ms: &[u64]| {
            let mut keys = ConsoleKeys::default();
            let said = gaps_ms.iter().map(|gap| read(&mut keys, *gap, &tap));
            Vec::from_iter(
                said.map(|it| it.replace("Enter@_+", "").replace("Enter@_-", "").trim().to_owned()),
            )
        };
        assert_eq!(verdicts(&[0, 0, 0]), ["KeyReleases(false)", "", ""]);
        assert_eq!(verdicts(&[60, 80, 0, 70]), [""; 4]);
        assert_eq!(verdicts(&[0, 70]), ["KeyReleases(false)", "KeyReleases(true)"]);
    }
}
