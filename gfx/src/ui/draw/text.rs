//! Styled text, drawn from signed distance fields. A line is placed by the middle of its capitals.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::atlas::AtlasKey;
use super::canvas::Canvas;
use super::colour::{CREAM, Colour, INK};
use super::typeset::{EM, Face, GlyphLine, WrapLimit};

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

impl Align {
    /// From 0 on the left to 1 on the right.
    pub fn fraction(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    face: Face,
    pub size: f32,
    /// At the top of the capitals and at the baseline.
    colours: [Colour; 2],
    pub align: Align,
    inked: bool,
    shadow: Option<Colour>,
    width_max: f32,
    is_tabular: bool,
    typed: f32,
}

pub const fn display(size: f32) -> TextStyle {
    TextStyle { face: Face::Display, ..body(size) }
}

pub const fn body(size: f32) -> TextStyle {
    TextStyle {
        face: Face::Body,
        size,
        colours: [CREAM; 2],
        align: Align::Left,
        inked: false,
        shadow: None,
        width_max: f32::INFINITY,
        is_tabular: false,
        typed: 1.0,
    }
}

impl TextStyle {
    pub const fn colour(self, colour: Colour) -> Self {
        Self { colours: [colour; 2], ..self }
    }

    /// Lit from above.
    pub fn shining(self, colour: Colour) -> Self {
        Self { colours: [colour.mix(CREAM, 0.55), colour], ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn mirrored(self) -> Self {
        Self { align: [Align::Right, Align::Centre, Align::Left][self.align as usize], ..self }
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
        Self { width_max: width_max.min(self.width_max).max(0.0), ..self }
    }

    /// Gives every digit the same width, so that a running number does not jitter.
    pub const fn tabular(self) -> Self {
        Self { is_tabular: true, ..self }
    }

    /// Only this share of a paragraph shows, with each letter where it will be in the whole.
    pub const fn typed(self, typed: f32) -> Self {
        Self { typed, ..self }
    }

    fn room(self, lines: usize) -> WrapLimit {
        WrapLimit { width: (self.width_max * EM / self.size) as u32, lines }
    }
}

impl Canvas<'_> {
    pub fn measure(&mut self, text: &str, style: TextStyle) -> f32 {
        let lines = self.unwrapped(text, style);
        (lines.first().map_or(0.0, |line| line.width) * style.size / EM).min(style.width_max)
    }

    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) {
        let mut lines = self.unwrapped(text, style);
        let natural = lines.first().map_or(0.0, |line| line.width) * style.size / EM;
        let fit = (style.width_max / natural).min(1.0);
        let style = TextStyle { size: style.size * fit.max(SHRINK_MAX), ..style };
        if fit < SHRINK_MAX {
            lines = self.atlas.typesetter.lines(text, style.face, Some(style.room(1)));
        }
        lines.iter().take(1).for_each(|line| self.set_line(line, usize::MAX, at, style));
    }

    /// Wraps at the style's width, with `at` half way down.
    pub fn paragraph(&mut self, text: &str, mut at: Vec2, style: TextStyle, lines_max: usize) {
        at.y -= (self.paragraph_height(text, style, lines_max) - style.size * LEADING) / 2.0;
        let lines = self.atlas.typesetter.lines(text, style.face, Some(style.room(lines_max)));
        let all: usize = lines.iter().map(|line| line.glyphs.len()).sum();
        let mut left = (all as f32 * style.typed).round() as usize;
        for line in lines.iter() {
            self.set_line(line, left, at, style);
            left = left.saturating_sub(line.glyphs.len());
            at.y += style.size * LEADING;
        }
    }

    pub fn paragraph_height(&mut self, text: &str, style: TextStyle, lines_max: usize) -> f32 {
        let lines = self.atlas.typesetter.lines(text, style.face, Some(style.room(lines_max)));
        lines.iter().filter(|line| !line.glyphs.is_empty()).count() as f32 * style.size * LEADING
    }

    fn unwrapped(&mut self, text: &str, style: TextStyle) -> Arc<[GlyphLine]> {
        if !style.is_tabular {
            return self.atlas.typesetter.lines(text, style.face, None);
        }
        let mut line = GlyphLine { width: 0.0, glyphs: Vec::new() };
        for character in text.chars() {
            let set = self.atlas.typesetter.lines(&character.to_string(), style.face, None);
            let cell = if character.is_ascii_digit() { 0.63 * EM } else { set[0].width };
            let shift = vec2(line.width + (cell - set[0].width) / 2.0, 0.0);
            line.glyphs.extend(set[0].glyphs.iter().map(|&(glyph, at)| (glyph, at + shift)));
            line.width += cell;
        }
        [line].into()
    }

    fn set_line(&mut self, line: &GlyphLine, glyphs_max: usize, at: Vec2, style: TextStyle) {
        let scale = style.size / EM;
        let before = line.width * style.align.fraction();
        let origin = at + vec2(-before, CAPITAL / 2.0) * scale;
        let mut print = |shift: Vec2, grow: f32, [top, bottom]: [Colour; 2]| {
            for &(glyph, place) in line.glyphs.iter().take(glyphs_max) {
                let colour = |height: f32| bottom.mix(top, -height / CAPITAL);
                let origin = origin + shift + place * scale;
                self.shape(AtlasKey::Glyph(glyph), origin, scale, grow, colour);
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
    }
}
