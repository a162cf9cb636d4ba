//! A canvas with words over it, simplified where colour is poor.

use downbeat_view::Colours;
use downbeat_view::palette::{NIGHT, Rgb};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::canvas::{DotCanvas, LEFT, luma, mix};
use super::scenery::SceneryView;
use super::{Detail, SceneryMotion};

const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];
/// Just bright enough to be drawn at any colour depth.
pub const GREY: Rgb = [0x70; 3];
const BLUE: Rgb = [0x30, 0x38, 0xc0];

pub struct Picture {
    pub canvas: DotCanvas,
    pub detail: Detail,
    area: Rect,
    labels: Vec<(i32, i32, Label)>,
}

pub struct Label {
    text: String,
    ink: Rgb,
    plate: Option<Rgb>,
}

impl Label {
    pub fn plain(text: impl Into<String>, ink: Rgb) -> Self {
        Self { text: text.into(), ink, plate: None }
    }

    pub fn plated(text: impl Into<String>, ink: Rgb, plate: Rgb) -> Self {
        Self { text: text.into(), ink, plate: Some(plate) }
    }

    /// Dark words on a coloured plate.
    pub fn chip(text: &str, plate: Rgb) -> Self {
        Self::plated(format!(" {text} "), NIGHT, plate)
    }

    pub fn width(&self) -> i32 {
        self.text.width() as i32
    }
}

impl Picture {
    pub fn new(area: Rect, detail: Detail) -> Self {
        Self { canvas: DotCanvas::new(area, NIGHT), detail, area, labels: Vec::new() }
    }

    pub fn over(area: Rect, buffer: &Buffer, detail: Detail) -> Self {
        Self { canvas: DotCanvas::over(area, buffer), detail, area, labels: Vec::new() }
    }

    pub fn is_calm(&self) -> bool {
        self.detail.motion == SceneryMotion::Calm
    }

    pub fn is_mono(&self) -> bool {
        self.detail.colours == Colours::None
    }

    pub fn is_poor(&self) -> bool {
        self.detail.is_poor()
    }

    /// A time for animation, held to a few steps a unit when calm.
    pub fn paced(&self, time: f32, steps: f32) -> f32 {
        if self.is_calm() { (time * steps).floor() / steps } else { time }
    }

    /// Paints the background, sunk into the dark by `dim`, from 0 to 1. It must never be taken for
    /// the action, so with 16 colours it is only blue and grey, and with none it is left out.
    pub fn backdrop(&mut self, vista: &SceneryView, dim: f32) {
        if self.is_mono() {
            return;
        }
        vista.draw(&mut self.canvas);
        if dim > 0.0 {
            self.canvas.recolour(|dot| mix(dot, NIGHT, dim));
        }
        if self.is_poor() {
            self.canvas.recolour(|dot| match luma(dot) {
                ..62 => BLACK,
                62..150 => BLUE,
                _ => GREY,
            });
        }
    }

    pub fn write(&mut self, column: i32, row: i32, label: Label) {
        self.labels.push((column, row, label));
    }

    /// Centred on `column`, as far as the edges allow.
    pub fn centre(&mut self, column: i32, row: i32, label: Label) {
        let left = (column - label.width() / 2).min(self.canvas.width() - label.width());
        self.write(left.max(0), row, label);
    }

    /// An upright line one row high and a column wide, centred on `x` to an eighth of a column.
    pub fn glide(&mut self, x: f32, row: i32, ink: Rgb, ground: Rgb) {
        let eighths = ((x - 0.5) * 8.0).round() as i32;
        let (column, part) = (eighths.div_euclid(8), eighths.rem_euclid(8));
        self.part(column, row, part, ground, ink);
        self.part(column + 1, row, part, ink, ground);
    }

    /// A row of `width` columns: `left` up to `share` of the way, to an eighth, and then `right`.
    pub fn meter(
        &mut self,
        column: i32,
        row: i32,
        width: i32,
        share: f32,
        [left, right]: [Rgb; 2],
    ) {
        let eighths = (share.clamp(0.0, 1.0) * width as f32 * 8.0).round() as i32;
        for at in 0..width {
            self.part(column + at, row, eighths - at * 8, left, right);
        }
    }

    fn part(&mut self, column: i32, row: i32, eighths: i32, left: Rgb, right: Rgb) {
        let label = match eighths {
            ..1 => Label::plated(" ", right, right),
            8.. => Label::plated(" ", left, left),
            _ => Label::plated(LEFT[eighths as usize], left, right),
        };
        self.write(column, row, label);
    }

    pub fn finish(mut self, buffer: &mut Buffer) {
        let is_mono = self.is_mono();
        let stark = |dot: Rgb| if luma(dot) < 72 { BLACK } else { WHITE };
        let shown = |ink: Rgb| Color::from(if is_mono { stark(ink) } else { ink });
        if is_mono {
            self.canvas.recolour(stark);
        }
        self.canvas.render(buffer);
        let room = self.area.intersection(buffer.area);
        for (column, row, label) in self.labels {
            let (x, y) = (i32::from(self.area.x) + column, i32::from(self.area.y) + row);
            let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y)) else { continue };
            if room.contains((x, y).into()) {
                let mut style = Style::new().fg(shown(label.ink)).add_modifier(Modifier::BOLD);
                style.bg = label.plate.map(shown);
                buffer.set_stringn(x, y, label.text, usize::from(room.right() - x), style);
            }
        }
    }
}
