//! Styled text. A line is placed by the middle of its capitals.

use glam::{Vec2, vec2};

use super::atlas::Shape;
use super::canvas::Canvas;
use super::colour::{CREAM, Colour, INK};
use super::typeset::{EM, Face, Line, Room};

const CAPITAL: f32 = 0.644 * EM;
const LEADING: f32 = 1.25;
/// Text that is too long shrinks this far, and is then cut.
const SHRINK_MAX: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct Type {
    face: Face,
    size: f32,
    /// At the top of the capitals and at the baseline.
    colours: [Colour; 2],
    align: Align,
    inked: bool,
    shadow: Option<Colour>,
    width_max: f32,
}

pub const fn display(size: f32) -> Type {
    Type { face: Face::Display, ..body(size) }
}

pub const fn body(size: f32) -> Type {
    Type {
        face: Face::Body,
        size,
        colours: [CREAM; 2],
        align: Align::Left,
        inked: false,
        shadow: None,
        width_max: f32::INFINITY,
    }
}

impl Type {
    pub const fn colour(self, colour: Colour) -> Self {
        Self { colours: [colour; 2], ..self }
    }

    /// Lit from above.
    pub fn shining(self, colour: Colour) -> Self {
        Self { colours: [colour.mix(CREAM, 0.55), colour], ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn centred(self) -> Self {
        self.aligned(Align::Centre)
    }

    pub const fn right(self) -> Self {
        self.aligned(Align::Right)
    }

    /// With an ink edge, to stand directly on the stage.
    pub const fn inked(self) -> Self {
        Self { inked: true, ..self }
    }

    /// Inked, over a second printing that has slipped.
    pub const fn casting(self, colour: Colour) -> Self {
        Self { shadow: Some(colour), ..self.inked() }
    }

    pub const fn within(self, width_max: f32) -> Self {
        Self { width_max, ..self }
    }
}

impl Canvas<'_> {
    pub fn measure(&mut self, text: &str, style: Type) -> f32 {
        let lines = self.atlas.typesetter.lines(text, style.face, None);
        (lines.first().map_or(0.0, |line| line.width) * style.size / EM).min(style.width_max)
    }

    /// Draws one line, and gives its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: Type) -> f32 {
        let natural = self.measure(text, style.within(f32::INFINITY));
        let fit = (style.width_max / natural).min(1.0);
        let style = Type { size: style.size * fit.max(SHRINK_MAX), ..style };
        let room = (fit < SHRINK_MAX).then(|| style.room(1));
        let lines = self.atlas.typesetter.lines(text, style.face, room);
        lines.first().map_or(0.0, |line| self.set_line(line, at, style))
    }

    /// Wraps at the style's width, down from a first line at `at`, and gives the height.
    pub fn paragraph(&mut self, text: &str, at: Vec2, style: Type, lines_max: usize) -> f32 {
        let lines = self.atlas.typesetter.lines(text, style.face, Some(style.room(lines_max)));
        for (index, line) in lines.iter().enumerate() {
            self.set_line(line, at + vec2(0.0, index as f32 * style.size * LEADING), style);
        }
        self.paragraph_height(text, style, lines_max)
    }

    /// The first `share` of a paragraph, with each letter where it will be in the whole.
    pub fn typing(&mut self, text: &str, at: Vec2, style: Type, lines_max: usize, share: f32) {
        let lines = self.atlas.typesetter.lines(text, style.face, Some(style.room(lines_max)));
        let all: usize = lines.iter().map(|line| line.glyphs.len()).sum();
        let mut left = (all as f32 * share).round() as usize;
        for (index, line) in lines.iter().enumerate() {
            let glyphs: Vec<_> = line.glyphs.iter().copied().take(left).collect();
            left -= glyphs.len();
            let at = at + vec2(0.0, index as f32 * style.size * LEADING);
            self.set_line(&Line { width: line.width, glyphs }, at, style);
        }
    }

    pub fn paragraph_height(&mut self, text: &str, style: Type, lines_max: usize) -> f32 {
        let lines = self.atlas.typesetter.lines(text, style.face, Some(style.room(lines_max)));
        lines.iter().filter(|line| !line.glyphs.is_empty()).count() as f32 * style.size * LEADING
    }

    /// Gives every digit the same width, so that a running number does not jitter.
    pub fn counter(&mut self, text: &str, at: Vec2, style: Type) {
        let mut line = Line { width: 0.0, glyphs: Vec::new() };
        for character in text.chars() {
            let set = self.atlas.typesetter.lines(&character.to_string(), style.face, None);
            let cell = if character.is_ascii_digit() { 0.63 * EM } else { set[0].width };
            let shift = vec2(line.width + (cell - set[0].width) / 2.0, 0.0);
            line.glyphs.extend(set[0].glyphs.iter().map(|&(glyph, at)| (glyph, at + shift)));
            line.width += cell;
        }
        self.set_line(&line, at, style);
    }

    fn set_line(&mut self, line: &Line, at: Vec2, style: Type) -> f32 {
        let scale = style.size / EM;
        let before = line.width * style.align as u8 as f32 / 2.0;
        let origin = at + vec2(-before, CAPITAL / 2.0) * scale;
        let mut print = |shift: Vec2, grow: f32, [top, bottom]: [Colour; 2]| {
            for &(glyph, place) in &line.glyphs {
                let colour = |height: f32| bottom.mix(top, -height / CAPITAL);
                let origin = origin + shift + place * scale;
                self.shape(Shape::Glyph(glyph), origin, scale, grow, colour);
            }
        };
        let edge = 1.0 + style.size * 0.055;
        if let Some(colour) = style.shadow {
            print(vec2(0.9, 1.1) * edge, edge, [colour; 2]);
        }
        if style.inked {
            print(vec2(0.15, 0.3) * edge, edge, [INK; 2]);
        }
        print(Vec2::ZERO, 0.0, style.colours);
        line.width * scale
    }
}

impl Type {
    fn room(self, lines: usize) -> Room {
        Room { width: (self.width_max * EM / self.size) as u32, lines }
    }
}
