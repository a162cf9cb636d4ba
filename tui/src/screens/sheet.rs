//! The few strokes that every screen is made of. All of them are clipped to the buffer.

use std::borrow::Cow;

use downbeat_view::palette::{GOLD, NIGHT, Rgb};
use downbeat_view::{Area, Colours, Target, Targets};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{HorizontalAlignment as Align, Rect};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::Cut;
use crate::art::{Detail, DotCanvas, Font, mix};
use crate::art::{LOWER, luma};
use crate::output::rgb;

/// The ground of cards and lanes.
pub const DEEP: Rgb = [0x0d, 0x0a, 0x1f];
/// Rules, tracks and whatever else should hardly be seen.
pub const FAINT: Rgb = [0x36, 0x2f, 0x62];
/// Text between `DUSK` and `LIMELIGHT`.
pub const PALE: Rgb = [0xd2, 0xca, 0xea];

pub struct Sheet<'a> {
    pub buffer: &'a mut Buffer,
    pub detail: Detail,
    pub targets: Targets,
    pub anchor: Option<usize>,
    /// Those that could be shown sharper than their blocks.
    pub pictures: Vec<(downbeat_view::Picture, Rect)>,
}

#[derive(Clone, Copy)]
pub struct Type {
    colour: Rgb,
    is_bold: bool,
    align: Align,
}

pub const fn plain(colour: Rgb) -> Type {
    Type { colour, is_bold: false, align: Align::Left }
}

pub const fn bold(colour: Rgb) -> Type {
    Type { is_bold: true, ..plain(colour) }
}

impl Type {
    pub const fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    fn indent(self, spare: u16) -> u16 {
        match self.align {
            Align::Left => 0,
            Align::Center => spare / 2,
            Align::Right => spare,
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(buffer: &'a mut Buffer, detail: Detail) -> Self {
        Self { buffer, detail, targets: Targets::default(), anchor: None, pictures: Vec::new() }
    }

    /// Says that the mouse finds `target` in `area`, and gives that back.
    pub fn target(&mut self, area: Rect, target: Target) -> Rect {
        let [corner, size] =
            [[area.x, area.y], [area.width, area.height]].map(|it| it.map(f32::from));
        self.targets.add(target, Area { corner, size });
        area
    }

    /// Lights whatever the mouse is over. Bold shows it where there are too few colours.
    pub fn light(&mut self, hovered: Target) {
        for (_, Area { corner, size }) in self.targets.0.iter().filter(|(it, _)| *it == hovered) {
            let area =
                Rect::new(corner[0] as u16, corner[1] as u16, size[0] as u16, size[1] as u16);
            for at in area.intersection(self.buffer.area).positions() {
                let cell = &mut self.buffer[at];
                cell.modifier |= Modifier::BOLD;
                for ink in
                    [&mut cell.fg, &mut cell.bg].into_iter().filter(|_| !self.detail.is_poor())
                {
                    *ink = Color::from(mix(rgb(*ink), PALE, 0.2));
                }
            }
        }
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, front: Rgb, back: Rgb) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_fg(front.into()).set_bg(back.into());
            cell.modifier = Modifier::empty();
        }
    }

    /// Over whatever ground is there.
    pub fn mark(&mut self, x: u16, y: u16, glyph: char, front: Rgb) {
        self.put(x, y, glyph, front, self.ground(x, y));
    }

    /// Colours the upper or the lower half of a cell.
    pub fn half(&mut self, x: u16, y: u16, is_lower: bool, colour: Rgb) {
        let mut halves = match self.buffer.cell((x, y)) {
            Some(cell) if cell.symbol() == "▀" => [rgb(cell.fg), rgb(cell.bg)],
            _ => [self.ground(x, y); 2],
        };
        halves[usize::from(is_lower)] = colour;
        self.put(x, y, '▀', halves[0], halves[1]);
    }

    /// The darker colour of a block character, and the background of anything else.
    pub fn ground(&self, x: u16, y: u16) -> Rgb {
        let Some(cell) = self.buffer.cell((x, y)) else { return NIGHT };
        let (front, back) = (rgb(cell.fg), rgb(cell.bg));
        let is_block = || cell.symbol().starts_with(|glyph| matches!(glyph, '▀'..='▟'));
        if luma(front) < luma(back) && is_block() { front } else { back }
    }

    pub fn fill(&mut self, area: Rect, back: Rgb) {
        for row in area.intersection(self.buffer.area).rows().filter(|row| row.width > 0) {
            let first = self.buffer.index_of(row.x, row.y);
            for cell in &mut self.buffer.content[first..][..row.width.into()] {
                *cell = Cell::EMPTY;
                cell.bg = Color::from(back);
            }
        }
    }

    pub fn is_rich(&self) -> bool {
        !self.detail.is_poor()
    }

    pub fn rule(&mut self, area: Rect, glyph: char, front: Rgb) {
        area.positions().for_each(|at| self.mark(at.x, at.y, glyph, front));
    }

    /// Sinks all that is there toward the dark.
    pub fn veil(&mut self, area: Rect, amount: f32) {
        for at in area.intersection(self.buffer.area).positions() {
            let cell = &mut self.buffer[at];
            for ink in [&mut cell.fg, &mut cell.bg].into_iter().filter(|ink| **ink != Color::Reset)
            {
                *ink = Color::from(mix(rgb(*ink), DEEP, amount));
            }
        }
    }

    /// On the first row of `area`, ending in … if it is too long. Returns the columns used.
    pub fn text(&mut self, area: Rect, text: &str, style: Type) -> u16 {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return 0;
        }
        let used = width(text).min(area.width);
        let is_cut = used < width(text);
        let x = area.x + style.indent(area.width - used);
        let mut place = Rect::new(x, area.y, used, 1);
        self.rule(place.cut_right(is_cut.into()), '…', style.colour);
        self.rule(place, ' ', style.colour);
        let weight = if style.is_bold { Modifier::BOLD } else { Modifier::empty() };

        self.buffer.set_stringn(
            x,
            area.y,
            text,
            place.width.into(),
            Style::new().add_modifier(weight),
        );
        used
    }

    /// The same from the left, cutting the text and one space off `line`.
    pub fn word(&mut self, line: &mut Rect, text: &str, style: Type) {
        let used = self.text(*line, text, style);
        line.cut_left(used + 1);
    }

    /// Wrapped, cutting the rows that it takes off the top of `area`.
    pub fn paragraph(&mut self, area: &mut Rect, text: &str, style: Type) {
        for line in wrap(text, area.width) {
            self.text(area.cut_top(1), &line, style);
        }
    }

    /// A dark strip with a centred line, cut off the bottom of `area`, or two if the text needs it.
    pub fn footer(&mut self, area: &mut Rect, text: &str, shade: Rgb) {
        let mut strip = area.cut_bottom(wrap(text, area.width - 2).len().clamp(1, 2) as u16);
        self.fill(strip, DEEP);
        strip = strip.inset(1, 0);
        self.paragraph(&mut strip, text, plain(shade).centred());
    }

    /// In the largest display type that fits, or in plain type if none does.
    pub fn display(&mut self, area: Rect, text: &str, style: Type) {
        let fits = Font::fitting(text, area.width.into(), i32::from(area.height) * 2);
        // The display type leaves out any character that it lacks.
        let has = |font: &Font, letter: char| font.width(letter.encode_utf8(&mut [0; 4])) > 0;
        let Some(font) =
            fits.filter(|font| text.chars().all(|letter| letter == ' ' || has(font, letter)))
        else {
            self.text(area.middle(area.width, 1), text, Type { is_bold: true, ..style });
            return;
        };
        let (columns, rows) = (font.width(text) as u16, (font.height() as u16).div_ceil(2));
        let x = area.x + style.indent(area.width - columns);
        let mut canvas = DotCanvas::over(Rect { x, ..area.middle(columns, rows) }, self.buffer);
        font.draw(&mut canvas, 0, font.height() % 2, text, style.colour);
        canvas.render(self.buffer);
    }

    /// A slanted band of one row. Returns the part to write on.
    pub fn ribbon(&mut self, mut line: Rect, from: Rgb, to: Rgb) -> Rect {
        // A blend breaks into stripes without true colour.
        let to = if self.detail.colours == Colours::Full { to } else { from };
        line.height = line.height.min(1);
        self.rule(line.cut_left(1), '▟', from);
        self.rule(line.cut_right(1), '▛', to);
        for at in line.positions() {
            let shade = mix(from, to, f32::from(at.x - line.x) / f32::from(line.width));
            self.put(at.x, at.y, ' ', shade, shade);
        }
        line
    }

    /// A word on a ribbon of its own length, cut off the left of `line`.
    pub fn tag(&mut self, line: &mut Rect, text: &str, back: Rgb) {
        let band = self.ribbon(line.cut_left(width(text) + 4), back, back);
        self.text(band, text, bold(if luma(back) > 100 { DEEP } else { PALE }).centred());
    }

    /// The ribbon behind whatever is selected.
    pub fn highlight(&mut self, line: Rect) -> Rect {
        self.ribbon(line, GOLD, [0xff, 0x86, 0x5e])
    }

    /// A dark plate under a lit edge and any label. Returns its inside.
    pub fn card(&mut self, mut area: Rect, label: &str, accent: Rgb) -> Rect {
        self.fill(area, DEEP);
        let mut edge = area.cut_top(1);
        for at in edge.positions() {
            let along = f32::from(at.x - edge.x) / f32::from(edge.width);
            let faded = if self.is_rich() { along * 1.2 } else { 0.0 };
            self.put(at.x, at.y, '▔', mix(accent, FAINT, faded), DEEP);
        }
        if !label.is_empty() {
            let tab = edge.cut_left(width(label) + 2);
            self.fill(tab, accent);
            self.text(tab.inset(1, 0), label, bold(DEEP));
            self.rule(edge.cut_left(1), '▛', accent);
        }
        area.inset(1, 0)
    }

    /// A thin line, `full` of it lit.
    pub fn gauge(&mut self, line: Rect, full: f32, lit: Rgb, unlit: Rgb) {
        let halves = (full.clamp(0.0, 1.0) * f32::from(line.width) * 2.0).round() as u16;
        for at in line.positions() {
            match halves.saturating_sub(2 * (at.x - line.x)) {
                0 => self.mark(at.x, at.y, '─', unlit),
                1 => self.mark(at.x, at.y, '╸', lit),
                _ => self.mark(at.x, at.y, '━', lit),
            }
        }
    }

    /// Fills `area` from the bottom, by eighths of a row. `shade` is given the height from 0 to 1.
    pub fn column(&mut self, area: Rect, full: f32, shade: impl Fn(f32) -> Rgb) {
        let eighths = (full.clamp(0.0, 1.0) * f32::from(area.height) * 8.0).ceil() as u16;
        for at in area.positions() {
            let rise = area.bottom() - 1 - at.y;
            if let filled @ 1.. = eighths.saturating_sub(rise * 8).min(8) {
                let front = shade(f32::from(rise + 1) / f32::from(area.height));
                self.mark(at.x, at.y, LOWER[usize::from(filled)], front);
            }
        }
    }
}

/// In columns.
pub fn width(text: &str) -> u16 {
    text.width().min(999) as u16
}

/// No lines for no text.
pub fn wrap(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    if text.is_empty() { Vec::new() } else { textwrap::wrap(text, usize::from(columns.max(2))) }
}

/// In as few lines as `wrap` makes, but all about as long as each other.
pub fn wrap_evenly(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    let count = wrap(text, columns).len();
    let is_as_few = |columns: &u16| wrap(text, *columns).len() == count;
    wrap(text, (columns / 2..columns).rev().take_while(is_as_few).last().unwrap_or(columns))
}
