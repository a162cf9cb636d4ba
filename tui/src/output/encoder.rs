//! The fewest bytes that turn the last frame into this one.
//!
//! Colours are most of the cost: one pair takes 36 bytes, and a block character 3. So changed runs
//! are sent in order of colour rather than of place, and reverse video stands in for swapping the
//! two colours.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use downbeat_view::Colours;
use downbeat_view::palette::Rgb;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::colour::{Ink, reduce, rgb};
use crate::art::luma;

pub(super) const BEGIN: &[u8] = b"\x1b[?2026h";
pub(super) const END: &[u8] = b"\x1b[?2026l";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Glyph {
    Narrow(char),
    /// Wide, or of several characters; known by a hash, and read from the buffer when it is sent.
    Other(u32),
    /// The right half of a wide one.
    Covered,
}

/// A cell as it was drawn, or as the terminal will show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot<Colour> {
    glyph: Glyph,
    front: Colour,
    back: Colour,
    is_bold: bool,
}

/// The terminal's graphic state.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pen {
    front: Ink,
    back: Ink,
    is_bold: bool,
    is_reversed: bool,
}

#[derive(Default)]
pub struct Encoder {
    depth: Option<Colours>,
    /// Empty before the first frame.
    screen: Vec<Option<(Spot<Rgb>, Spot<Ink>)>>,
    runs: Vec<([Ink; 2], Range<usize>)>,
    out: Writer,
}

struct Writer {
    bytes: Vec<u8>,
    pen: Pen,
    /// Column and row, when known.
    cursor: Option<(usize, usize)>,
}

impl Encoder {
    /// One synchronized update, or nothing if no cell would change.
    pub fn encode(&mut self, buffer: &Buffer, depth: Colours) -> &mut Vec<u8> {
        self.encode_part(buffer, buffer.area, depth)
    }

    /// The same, for a `buffer` that has changed only within `part`.
    pub fn encode_part(&mut self, buffer: &Buffer, mut part: Rect, depth: Colours) -> &mut Vec<u8> {
        self.out.bytes.clear();
        self.out.bytes.extend(BEGIN);
        if self.depth.replace(depth) != Some(depth) || self.screen.len() != buffer.content.len() {
            part = buffer.area;
            self.screen = vec![None; buffer.content.len()];
            self.out = Writer { bytes: [BEGIN, b"\x1b[0m"].concat(), ..Writer::default() };
        }
        self.find_changes(buffer, part, depth);
        self.runs.sort_by_key(|(inks, _)| *inks);
        let width = usize::from(buffer.area.width);
        for index in self.runs.iter().flat_map(|(_, run)| run.clone()) {
            if let Some((_, spot)) = self.screen[index] {
                self.out.put(spot, &buffer.content[index], (index % width, index / width));
            }
        }
        self.out.bytes.extend(END);
        if self.runs.is_empty() {
            self.out.bytes.clear();
        }
        &mut self.out.bytes
    }

    fn find_changes(&mut self, buffer: &Buffer, part: Rect, depth: Colours) {
        self.runs.clear();
        let width = usize::from(buffer.area.width).max(1);
        let rows = buffer.content.chunks(width).enumerate();
        for (y, row) in rows.take(part.bottom().into()).skip(part.y.into()) {
            let mut is_covered = false;
            for (x, cell) in row.iter().enumerate().take(part.right().into()).skip(part.x.into()) {
                let index = y * width + x;
                let drawn = read(cell, row.get(x + 1), &mut is_covered);
                let before = &mut self.screen[index];
                if before.as_ref().is_some_and(|(before, _)| *before == drawn) {
                    continue;
                }
                let shown = reduced(drawn, depth);
                if before.replace((drawn, shown)).is_some_and(|(_, before)| before == shown) {
                    continue;
                }
                let inks = [shown.front.max(shown.back), shown.front.min(shown.back)];
                match self.runs.last_mut() {
                    Some((_, run)) if run.end == index && x > 0 => run.end += 1,
                    _ => self.runs.push((inks, index..index + 1)),
                }
            }
        }
    }
}

/// `is_covered` carries a wide character on to the next cell.
fn read(cell: &Cell, next: Option<&Cell>, is_covered: &mut bool) -> Spot<Rgb> {
    let symbol = cell.symbol();
    let glyph = match *symbol.as_bytes() {
        _ if std::mem::take(is_covered) => Glyph::Covered,
        [byte] => Glyph::Narrow(char::from(byte)),
        // Box and block characters, which are most of any picture.
        [0xe2, 0x94..=0x96, _] => Glyph::Narrow(symbol.chars().next().unwrap_or(' ')),
        _ => match (symbol.width(), symbol.parse()) {
            (1, Ok(character)) => Glyph::Narrow(character),
            // Something has been drawn over its right half.
            (2.., _) if next.is_none_or(|next| next.bg != Color::Reset) => Glyph::Narrow(' '),
            (width, _) => {
                *is_covered = width > 1;
                let hasher = BuildHasherDefault::<DefaultHasher>::default();
                Glyph::Other(hasher.hash_one(symbol) as u32)
            }
        },
    };
    let is_bold = cell.modifier.contains(Modifier::BOLD);
    Spot { glyph, front: rgb(cell.fg), back: rgb(cell.bg), is_bold }
}

fn reduced(drawn: Spot<Rgb>, depth: Colours) -> Spot<Ink> {
    let (front, back) = (reduce(drawn.front, depth), reduce(drawn.back, depth));
    let flat = |ink| Spot { glyph: Glyph::Narrow(' '), front: ink, back: ink, is_bold: false };
    let front = match drawn.glyph {
        Glyph::Narrow(' ') => return flat(back),
        Glyph::Narrow('█') => return flat(front),
        Glyph::Narrow('▀'..='▟') if front == back => return flat(back),
        _ if front != back => front,
        // Words and lines must not melt into their ground.
        _ => match back {
            Ink::Ground => Ink::Text,
            Ink::Text => Ink::Ground,
            Ink::Basic(0) => Ink::Basic(8),
            Ink::Basic(_) if luma(drawn.front) < luma(drawn.back) => Ink::Basic(0),
            Ink::Basic(_) => Ink::Basic(15),
            _ => front,
        },
    };
    // Many terminals brighten the first eight colours when they are bold, so black would go grey.
    let is_bold = drawn.is_bold && !matches!(front, Ink::Basic(..8));
    Spot { glyph: drawn.glyph, front, back, is_bold }
}

impl Default for Writer {
    fn default() -> Self {
        let pen = Pen { front: Ink::Text, back: Ink::Ground, is_bold: false, is_reversed: false };
        Self { bytes: Vec::new(), pen, cursor: None }
    }
}

impl Writer {
    fn put(&mut self, spot: Spot<Ink>, cell: &Cell, (x, y): (usize, usize)) {
        if spot.glyph == Glyph::Covered {
            return;
        }
        self.go_to(x, y);
        self.take_up(self.cheapest(spot));
        if let Glyph::Narrow(character) = spot.glyph {
            self.bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            self.cursor = Some((x + 1, y));
        } else {
            // Terminals disagree on how far these move the cursor.
            self.bytes.extend(cell.symbol().as_bytes());
            self.cursor = None;
        }
    }

    /// Plain or reversed, whichever keeps more of the colours in hand.
    fn cheapest(&self, spot: Spot<Ink>) -> Pen {
        let Spot { glyph, front, back, is_bold } = spot;
        let now = self.pen;
        let mut plain = Pen { front, back, is_bold, is_reversed: false };
        let mut reversed = Pen { front: back, back: front, is_bold, is_reversed: true };
        if glyph == Glyph::Narrow(' ') {
            (plain.front, reversed.back) = (now.front, now.back);
        }
        let cost = |pen: Pen| {
            let colours = u8::from(pen.front != now.front) + u8::from(pen.back != now.back);
            3 * colours + u8::from(pen.is_reversed != now.is_reversed)
        };
        match back {
            Ink::Text => reversed,
            // Some terminals brighten a bold foreground even when it is reversed.
            _ if back == Ink::Ground || is_bold || cost(plain) <= cost(reversed) => plain,
            _ => reversed,
        }
    }

    fn take_up(&mut self, pen: Pen) {
        let before = std::mem::replace(&mut self.pen, pen);
        if before == pen {
            return;
        }
        self.bytes.extend(b"\x1b[");
        if pen.is_bold != before.is_bold {
            self.numbers(&[if pen.is_bold { 1 } else { 22 }]);
        }
        if pen.is_reversed != before.is_reversed {
            self.numbers(&[if pen.is_reversed { 7 } else { 27 }]);
        }
        for (ink, was, base) in [(pen.front, before.front, 30), (pen.back, before.back, 40)] {
            match ink {
                _ if ink == was => {}
                Ink::Text | Ink::Ground => self.numbers(&[base + 9]),
                Ink::Basic(index) => {
                    self.numbers(&[base + usize::from(index % 8 + index / 8 * 60)])
                }
                Ink::Indexed(index) => self.numbers(&[base + 8, 5, index.into()]),
                Ink::True([red, green, blue]) => {
                    self.numbers(&[base + 8, 2, red.into(), green.into(), blue.into()]);
                }
            }
        }
        self.finish(b'm');
    }

    fn go_to(&mut self, x: usize, y: usize) {
        let (numbers, command): (&[usize], u8) = match self.cursor {
            Some(cursor) if cursor == (x, y) => return,
            Some((column, row)) if row == y && column < x => (&[x - column], b'C'),
            _ => (&[y + 1, x + 1], b'H'),
        };
        self.bytes.extend(b"\x1b[");
        self.numbers(numbers);
        self.finish(command);
    }

    /// Each is under 1,000. Formatting them with `write!` would double the cost of a busy frame.
    fn numbers(&mut self, numbers: &[usize]) {
        for &number in numbers {
            let digits = [number / 100, number / 10 % 10, number % 10].map(|it| b'0' + it as u8);
            self.bytes.extend(&digits[usize::from(number < 100) + usize::from(number < 10)..]);
            self.bytes.push(b';');
        }
    }

    /// Puts a command's letter in place of its last semicolon.
    fn finish(&mut self, command: u8) {
        self.bytes.pop();
        self.bytes.push(command);
    }
}
