//! Text shaping and line breaking, by cosmic-text: strings into placed glyphs.

use std::collections::HashMap;
use std::sync::Arc;

use cosmic_text::{Attrs, Buffer, CacheKey, CacheKeyFlags, Family, FontSystem, Metrics};
use cosmic_text::{Ellipsize, EllipsizeHeightLimit, Shaping, Style, SwashCache, Weight, fontdb};
use downbeat_content::fonts;
use glam::{Vec2, vec2};

/// All text is laid out at this size, in texels of the atlas, and then scaled.
pub const EM: f32 = 72.0;
const LAYOUTS_MAX: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Display,
    Body,
}

/// Text wraps at `width`, and ends in an ellipsis if it needs more than `lines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WrapLimit {
    pub width: u32,
    pub lines: usize,
}

pub struct GlyphLine {
    pub width: f32,
    /// Each from the left end of the baseline.
    pub glyphs: Vec<(CacheKey, Vec2)>,
}

pub struct Typesetter {
    fonts: FontSystem,
    has_system_fonts: bool,
    scaler: SwashCache,
    layouts: HashMap<(String, Face, Option<WrapLimit>), Arc<[GlyphLine]>>,
}

impl Typesetter {
    pub fn new() -> Self {
        let mut own = fontdb::Database::new();
        for font in [fonts::DISPLAY, fonts::BODY] {
            own.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        Self {
            fonts: FontSystem::new_with_locale_and_db("en".into(), own),
            has_system_fonts: false,
            scaler: SwashCache::new(),
            layouts: HashMap::new(),
        }
    }

    pub fn lines(&mut self, text: &str, face: Face, room: Option<WrapLimit>) -> Arc<[GlyphLine]> {
        let key = (text.to_owned(), face, room);
        if let Some(lines) = self.layouts.get(&key) {
            return lines.clone();
        }
        let own = Attrs::new().family(Family::Name(fonts::FAMILY));
        let (own, system_weight) = match face {
            Face::Display => (own.weight(Weight::BLACK).style(Style::Italic), Weight::BOLD),
            Face::Body => (own.weight(Weight::MEDIUM), Weight::NORMAL),
        };
        let lines = match self.is_covered(text) {
            true => self.lay_out(text, &own, room),
            false => {
                self.load_system_fonts();
                self.lay_out(text, &Attrs::new().weight(system_weight), room)
            }
        };
        if self.layouts.len() >= LAYOUTS_MAX {
            self.layouts.clear();
        }
        self.layouts.insert(key, lines.clone());
        lines
    }

    pub fn outline(&mut self, glyph: CacheKey) -> Option<Box<[zeno::Command]>> {
        self.scaler.get_outline_commands_uncached(&mut self.fonts, glyph)
    }

    /// Our two faces have the same characters, so the first speaks for both.
    fn is_covered(&mut self, text: &str) -> bool {
        let first = self.fonts.db().faces().next().map(|face| (face.id, face.weight));
        let font = first.and_then(|(id, weight)| self.fonts.get_font(id, weight));
        font.is_some_and(|font| text.chars().all(|it| font.as_swash().charmap().map(it) != 0))
    }

    /// Scanning them is slow, so it waits for the first title or key in another script.
    fn load_system_fonts(&mut self) {
        if !std::mem::replace(&mut self.has_system_fonts, true) {
            self.fonts.db_mut().load_system_fonts();
        }
    }

    fn lay_out(
        &mut self,
        text: &str,
        attrs: &Attrs<'_>,
        room: Option<WrapLimit>,
    ) -> Arc<[GlyphLine]> {
        let mut buffer = Buffer::new_empty(Metrics::new(EM, EM));
        if let Some(room) = room {
            buffer.set_size(Some(room.width as f32), None);
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(room.lines)));
        }
        buffer.set_text(text, attrs, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(&mut self.fonts, false);
        let place = |glyph: &cosmic_text::LayoutGlyph| {
            let (font, weight) = (glyph.font_id, glyph.font_weight);
            let flags = CacheKeyFlags::DISABLE_HINTING;
            let (key, ..) = CacheKey::new(font, glyph.glyph_id, EM, (0.0, 0.0), weight, flags);
            (key, vec2(glyph.x + glyph.x_offset * EM, glyph.y - glyph.y_offset * EM))
        };
        let line = |run: cosmic_text::LayoutRun<'_>| {
            // The line that may take the ellipsis keeps the space that it was broken at.
            let blank =
                run.glyphs.iter().take_while(|it| run.text.get(it.start..it.end) == Some(" "));
            let indent = if run.line_top > 0.0 { blank.map(|space| space.w).sum() } else { 0.0 };
            let glyphs = run.glyphs.iter().map(place).map(|(key, at)| (key, at - Vec2::X * indent));
            GlyphLine { width: run.line_w - indent, glyphs: glyphs.collect() }
        };
        buffer.layout_runs().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn system_fonts_are_read_only_for_other_scripts() {
        let mut typesetter = Typesetter::new();
        typesetter.lines("Öl für Łódź ↑↓←→ ±9 ms · 1.25× – …", Face::Body, None);
        assert!(!typesetter.has_system_fonts);
        typesetter.lines("Привет", Face::Display, None);
        assert!(typesetter.has_system_fonts);
    }

    #[test]
    fn text_keeps_inside_its_room() {
        let room = WrapLimit { width: 600, lines: 2 };
        for text in ["many short words ".repeat(40), "unbroken".repeat(40)] {
            let lines = Typesetter::new().lines(&text, Face::Body, Some(room));
            assert_eq!(lines.len(), 2);
            assert!(lines.iter().all(|line| line.width <= 600.0));
        }
    }
}
