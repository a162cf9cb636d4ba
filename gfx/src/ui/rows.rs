//! Lists of buttons and settings, with scrolling.

use std::ops::Range;

use downbeat_view::{Row, Value, scrolled};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, Pose, Slab, body, display, slab};
use super::{Groove, widgets};

const GAP: f32 = 4.0;

/// The part of a list that fits its area, which keeps the selection near the middle.
pub struct List {
    area: Slab,
    pitch: f32,
    count: usize,
    shown: Range<usize>,
    selected: Option<usize>,
}

impl List {
    pub fn new(area: Slab, pitch: f32, count: usize, selected: Option<usize>) -> Self {
        let room = (area.height / pitch + 0.01) as usize;
        Self { area, pitch, count, shown: scrolled(count, room, selected.unwrap_or(0)), selected }
    }

    pub fn height(&self) -> f32 {
        self.shown.len() as f32 * self.pitch
    }

    /// Draws each entry's bar, then calls `entry` with its index, bar and whether it is selected.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        groove: Groove,
        mut entry: impl FnMut(&mut Canvas, usize, Slab, bool),
    ) {
        // The selected one comes last, to lie over its neighbours.
        let others = self.shown.clone().filter(|index| Some(*index) != self.selected);
        for index in others.chain(self.selected.filter(|index| self.shown.contains(index))) {
            let place = index - self.shown.start;
            let y = self.area.y + place as f32 * self.pitch;
            let area = slab(self.area.x, y, self.area.width, self.pitch - GAP);
            let is_selected = Some(index) == self.selected;
            let away = groove.away(place);
            canvas.posed(Pose::at(-90.0 * away, 0.0).faded(1.0 - away), |canvas| {
                button(canvas, area, is_selected, groove);
                entry(canvas, index, area, is_selected);
            });
        }
        if self.shown.len() < self.count {
            self.scroll_bar(canvas);
        }
    }

    pub fn draw_rows(&self, canvas: &mut Canvas, rows: &[Row], groove: Groove) {
        self.draw(canvas, groove, |canvas, index, area, is_selected| {
            row(canvas, &rows[index], area, is_selected);
        });
    }

    fn scroll_bar(&self, canvas: &mut Canvas) {
        let track = slab(self.area.x - 22.0, self.area.y, 9.0, self.height() - GAP).upright();
        canvas.fill(track, INK);
        let height = (track.height * self.shown.len() as f32 / self.count as f32).max(16.0);
        let scrolled = self.shown.start as f32 / (self.count - self.shown.len()) as f32;
        let y = track.y + (track.height - height) * scrolled;
        canvas.fill(slab(track.x, y, track.width, height).upright().edged(INK, 2.0), CYAN);
    }
}

pub fn button(canvas: &mut Canvas, area: Slab, is_selected: bool, groove: Groove) {
    if is_selected {
        let grown = slab(area.x - 5.0, area.y - 2.0, area.width + 10.0, area.height + 4.0);
        canvas.fill(grown.inked().casting(MAGENTA, 3.5 + 2.5 * groove.throb), CREAM);
    } else {
        canvas.fill(area.edged(INK, 2.0), PANEL);
    }
}

fn row(canvas: &mut Canvas, row: &Row, area: Slab, is_selected: bool) {
    let size = (area.height * 0.58).min(20.0);
    let (mut left, mut right) = (area.at(0.0, 0.5), area.at(1.0, 0.5));
    (left.x, right.x) = (left.x + 16.0, right.x - 16.0);
    let style = display(size).colour(if is_selected { INK } else { CREAM });
    let label = canvas.measure(&row.label, style).min(area.width * 0.6);
    right.x -= value(canvas, &row.value, right, right.x - left.x - label - 14.0, size, is_selected);
    if let Some(alert) = &row.alert {
        right.x -= canvas.measure(alert, body(13.0).within(220.0)) + 28.0;
        widgets::chip(canvas, alert, right, MAGENTA, INK);
    }
    canvas.text(&row.label, left, style.within((right.x - left.x - 8.0).max(30.0)));
}

/// Drawn leftward from `end`. Gives the width taken.
fn value(
    canvas: &mut Canvas,
    value: &Value,
    end: Vec2,
    room: f32,
    size: f32,
    is_selected: bool,
) -> f32 {
    let (ink, accent) = if is_selected { (INK, MAGENTA) } else { (CYAN, DUSK) };
    let style = body(size * 0.95).colour(ink).right();
    let before = |by: f32| end - vec2(by, 0.0);
    let width = match value {
        Value::None => return 0.0,
        Value::Text(text) => return canvas.text(text, end, style.within(room)),
        Value::Choice(text) => canvas.text(text, before(18.0), style.within(room - 36.0)),
        Value::Slider(text, full) | Value::Progress(text, full) => {
            let is_slider = matches!(value, Value::Slider(..));
            let (least, longest) =
                if is_slider { (size * 3.4, 150.0) } else { (size * 7.5, 240.0) };
            let figure = canvas.text(text, before(18.0), style.within(room / 2.0)).max(least);
            let length = (room - figure - 48.0).clamp(0.0, longest);
            let track = slab(end.x - figure - length - 28.0, end.y - 5.0, length, 10.0);
            canvas.fill(track, INK);
            canvas.fill(
                track.part(0.0, *full).edged(INK, 1.5),
                if is_selected { accent } else { ink },
            );
            if !is_slider {
                return figure + length + 28.0;
            }
            figure + length + 12.0
        }
    };
    canvas.icon(Icon::Triangle, before(5.0), 11.0, accent);
    canvas.posed(Pose::at(end.x - width - 31.0, end.y).turned(180.0), |canvas| {
        canvas.icon(Icon::Triangle, Vec2::ZERO, 11.0, accent);
    });
    width + 36.0
}

/// A sentence about the selected row, under a list.
pub fn help(canvas: &mut Canvas, text: &str, at: Vec2, width: f32) {
    let style = body(14.0).within(width - 36.0);
    let height = canvas.paragraph_height(text, style, 3);
    if height > 0.0 {
        let width = canvas.measure(text, style) + 36.0;
        let area = slab(at.x, at.y, width, height + 12.0);
        let area = area.leaning(6.0 / area.height);
        canvas.fill(area, INK);
        canvas.fill(area.part(0.0, 5.0 / width), CYAN);
        canvas.paragraph(text, at + vec2(19.0, 15.0), style, 3);
    }
}
