//! A true-colour picture that becomes block characters.
//!
//! A *pixel* is square: one column wide and half a row high. Each is two *dots* wide, so that
//! puppets keep their detail and sprites glide by half a column.

use downbeat_view::palette::Rgb;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::raster::Run;

/// By which dots take the foreground: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// By how many eighths of the cell they fill, from the bottom and from the left.
pub const LOWER: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
pub const LEFT: [char; 9] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];

pub struct DotCanvas {
    area: Rect,
    dots: Vec<Rgb>,
    /// What lay in the buffer, if the cells that nothing is drawn on are to be left alone.
    under: Option<Vec<Rgb>>,
}

impl DotCanvas {
    pub fn new(area: Rect, ground: Rgb) -> Self {
        Self { area, dots: vec![ground; area.area() as usize * 4], under: None }
    }

    /// For drawing over what `buffer` already shows.
    pub fn over(area: Rect, buffer: &Buffer) -> Self {
        let mut canvas = Self::new(area, [0; 3]);
        for position in area.intersection(buffer.area).positions() {
            let cell = &buffer[position];
            let mask = QUADRANTS.iter().position(|&glyph| cell.symbol().starts_with(glyph));
            let corners = canvas.corners(position.x - area.x, position.y - area.y);
            for (bit, index) in corners.into_iter().enumerate() {
                let colour = if mask.unwrap_or(0) >> bit & 1 == 1 { cell.fg } else { cell.bg };
                if let Color::Rgb(red, green, blue) = colour {
                    canvas.dots[index] = [red, green, blue];
                }
            }
        }
        canvas.under = Some(canvas.dots.clone());
        canvas
    }

    /// In pixels.
    pub fn width(&self) -> i32 {
        i32::from(self.area.width)
    }

    pub fn height(&self) -> i32 {
        i32::from(self.area.height) * 2
    }

    /// Like all drawing, this is clipped to the canvas.
    pub fn set(&mut self, x: i32, y: i32, colour: Rgb) {
        self.fill(x, y, 1, 1, colour);
    }

    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Rgb) {
        self.tint(x, y, width, height, colour, 1.0);
    }

    /// Moves a rectangle toward `colour`, by an `amount` from 0 to 1.
    pub fn tint(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Rgb, amount: f32) {
        for row in y.max(0)..(y + height).min(self.height()) {
            self.run((row, x * 2, (x + width) * 2), colour, amount);
        }
    }

    /// The same for part of one row, in dots.
    pub(super) fn run(&mut self, (y, from, to): Run, colour: Rgb, amount: f32) {
        let dots = self.dots_mut(from, to, y);
        if amount >= 1.0 {
            dots.fill(colour);
        } else {
            dots.iter_mut().for_each(|dot| *dot = mix(*dot, colour, amount));
        }
    }

    /// Adds coloured light, which brightens what it falls on without veiling it.
    pub(super) fn light(&mut self, (y, from, to): Run, colour: Rgb, amount: f32) {
        let added = mix([0; 3], colour, amount);
        for dot in self.dots_mut(from, to, y) {
            *dot = [0, 1, 2].map(|channel| dot[channel].saturating_add(added[channel]));
        }
    }

    /// Gives every dot the colour for its column and row.
    pub fn paint_dots(&mut self, colour: impl Fn(u32, u32) -> Rgb) {
        let across = 2 * u32::from(self.area.width);
        (0..).zip(&mut self.dots).for_each(|(at, dot)| *dot = colour(at % across, at / across));
    }

    /// Moves the whole picture, as in a shake. What leaves one edge comes in at the other.
    pub(super) fn jolt(&mut self, across: i32, down: i32) {
        let by = 2 * (down * self.width() + across);
        let by = by.rem_euclid(self.dots.len().max(1) as i32);
        self.dots.rotate_right(by as usize);
    }

    pub(super) fn recolour(&mut self, change: impl Fn(Rgb) -> Rgb) {
        self.dots.iter_mut().for_each(|dot| *dot = change(*dot));
    }

    fn dots_mut(&mut self, from: i32, to: i32, y: i32) -> &mut [Rgb] {
        let across = self.width() * 2;
        let (from, to) = (from.max(0), to.min(across));
        if y < 0 || y >= self.height() || from >= to {
            return &mut [];
        }
        let start = y as usize * across as usize;
        &mut self.dots[start + from as usize..start + to as usize]
    }

    /// Writes spaces and half and quarter blocks. The foreground is always the brighter colour.
    pub fn render(&self, buffer: &mut Buffer) {
        for position in self.area.intersection(buffer.area).positions() {
            let corners = self.corners(position.x - self.area.x, position.y - self.area.y);
            let dots = corners.map(|index| self.dots[index]);
            if self.under.as_ref().is_none_or(|under| corners.map(|index| under[index]) != dots) {
                fit(dots, &mut buffer[position]);
            }
        }
    }

    fn corners(&self, column: u16, row: u16) -> [usize; 4] {
        let across = usize::from(self.area.width) * 2;
        let first = usize::from(row) * 2 * across + usize::from(column) * 2;
        [first, first + 1, first + across, first + across + 1]
    }
}

/// A cell has two colours: its two most different dots, with each other dot joining the nearer.
fn fit(dots: [Rgb; 4], cell: &mut Cell) {
    cell.reset();
    if dots.iter().all(|&dot| dot == dots[0]) {
        cell.set_bg(dots[0].into());
        return;
    }
    let pairs = [(0, 2), (1, 3), (0, 1), (2, 3), (0, 3), (1, 2)].map(|(a, b)| (dots[a], dots[b]));
    let (one, other) = pairs.into_iter().max_by_key(|&(a, b)| distance(a, b)).unwrap_or(pairs[0]);
    let (light, dark) = if luma(one) > luma(other) { (one, other) } else { (other, one) };
    let mut mask = 0;
    let mut sums = [[0_u16; 4]; 2];
    for (bit, dot) in dots.into_iter().enumerate() {
        let is_light = usize::from(distance(dot, light) < distance(dot, dark));
        mask |= is_light << bit;
        for (sum, channel) in sums[is_light].iter_mut().zip([dot[0], dot[1], dot[2], 1]) {
            *sum += u16::from(channel);
        }
    }
    let [dark, light] = sums.map(|sum| [0, 1, 2].map(|channel| (sum[channel] / sum[3]) as u8));
    cell.set_char(QUADRANTS[mask]).set_fg(light.into()).set_bg(dark.into());
}

/// Squared.
pub fn distance(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}

/// Brightness, from 0 to 255.
pub fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// `from` at 0 and `to` at 1.
pub fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    let share = (amount.clamp(0.0, 1.0) * 256.0) as u32;
    let channel = |at: usize| u32::from(from[at]) * (256 - share) + u32::from(to[at]) * share;
    [(channel(0) >> 8) as u8, (channel(1) >> 8) as u8, (channel(2) >> 8) as u8]
}
