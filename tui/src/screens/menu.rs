//! Lists of rows: the title's menu, a page such as the settings, and a dialog over a play.

use std::ops::Range;

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{Menu, Row, Target, Value, scrolled};
use ratatui::layout::Rect;

use super::Cut;
use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width, wrap};
use crate::art::mix;

/// `place` is what the title's picture leaves for it.
pub fn title(sheet: &mut Sheet, mut area: Rect, place: Rect, menu: &Menu) {
    sheet.footer(&mut area, &menu.help, PALE);
    let count = menu.rows.len() as u16;
    let widest = menu.rows.iter().map(natural_width).max().unwrap_or(0).max(place.width);
    let columns = area.middle(widest + 2, 1);
    let mut place = Rect { x: columns.x, width: columns.width, ..place }.intersection(area);
    place.height =
        place.height.min(if place.height > 2 * count { 2 * count + 1 } else { count + 2 });
    if count > 0 {
        let inside = sheet.card(place, "", GOLD);
        rows(sheet, inside, &menu.rows, Some(menu.selected));
    }
}

pub fn page(sheet: &mut Sheet, area: Rect, menu: &Menu) {
    let is_tall = area.height >= 32;
    let mut area = area.inset(2, is_tall.into()).middle(84, 46);
    sheet.display(area.cut_top(3 + u16::from(is_tall)), &menu.title, bold(GOLD).centred());
    area.cut_top(1);
    let text_rows = wrap(&menu.text, area.width - 6).len();
    area.height = usize::from(area.height).min(text_rows + 2 * menu.rows.len() + 5) as u16;
    let inside = sheet.card(area, "", MAGENTA).inset(1, 0);
    body(sheet, inside, menu, 2);
}

/// Over a dimmed screen.
pub fn dialog(sheet: &mut Sheet, area: Rect, menu: &Menu) {
    sheet.veil(area, 0.72);
    sheet.targets.cover();
    sheet.pictures.clear();
    let widest = menu.rows.iter().map(natural_width).max().unwrap_or(0);
    let columns = (widest + 8).clamp(54, area.width - 4);
    let lines = |text| wrap(text, columns - 6).len() as u16;
    let help_rows = if menu.help.is_empty() { 0 } else { lines(&menu.help).max(2) };
    let pitch = 1 + u16::from(usize::from(area.height) >= 32.max(2 * menu.rows.len() + 14));
    let text_rows = lines(&menu.text) + u16::from(!menu.text.is_empty());
    let rows = 6
        + pitch
        + text_rows
        + (pitch * menu.rows.len() as u16).saturating_sub(pitch - 1)
        + help_rows;
    let mut inside = sheet.card(area.middle(columns, rows), "", MAGENTA).inset(1, 0);
    sheet.display(inside.cut_top(4), &menu.title, bold(GOLD).centred());
    inside.cut_top(pitch);
    body(sheet, inside, menu, help_rows);
}

/// The help has a fixed number of rows, so that the list holds still as the selection moves.
fn body(sheet: &mut Sheet, mut area: Rect, menu: &Menu, help_rows: u16) {
    let mut help = area.cut_bottom(help_rows).inset(1, 0);
    sheet.paragraph(&mut help, &menu.help, plain(DUSK).centred());
    sheet.rule(area.cut_bottom(1).inset(1, 0), if menu.help.is_empty() { ' ' } else { '─' }, FAINT);
    let mut text = area.inset(1, 0);
    sheet.paragraph(&mut text, &menu.text, plain(PALE).centred());
    area.cut_top(text.y - area.y + u16::from(!menu.text.is_empty()));
    rows(sheet, area, &menu.rows, Some(menu.selected));
}

/// Spaced out if there is room, and scrolled to the selected one if there is not.
pub fn rows(sheet: &mut Sheet, mut area: Rect, rows: &[Row], selected: Option<usize>) {
    let pitch = 1 + u16::from(rows.len() * 2 <= usize::from(area.height) + 1);
    let room = area.height.div_ceil(pitch);
    for index in scroll(sheet, &mut area, room, rows.len(), selected.unwrap_or(0)) {
        row(sheet, area.cut_top(pitch).cut_top(1), index, &rows[index], selected == Some(index));
    }
}

/// Which of `count` items are in view. If there is not `room` for all, a scroll bar is cut off the
/// right of `area`.
pub fn scroll(
    sheet: &mut Sheet,
    area: &mut Rect,
    room: u16,
    count: usize,
    selected: usize,
) -> Range<usize> {
    let range = scrolled(count, room.into(), selected, sheet.anchor);
    let (first, shown) = (range.start, range.len());
    if shown < count {
        let mut bar = area.cut_right(2).cut_right(1);
        sheet.rule(bar, '│', FAINT);
        let thumb = (usize::from(bar.height) * shown).div_ceil(count);
        bar.cut_top(((usize::from(bar.height) - thumb) * first / (count - shown)) as u16);
        sheet.rule(bar.cut_top(thumb as u16), '┃', DUSK);
    }
    range
}

fn row(sheet: &mut Sheet, line: Rect, index: usize, row: &Row, is_selected: bool) {
    sheet.target(line, Target::Row(index));
    let mut line = if is_selected { sheet.highlight(line) } else { line.inset(1, 0) };
    let style = |colour| if is_selected { bold(DEEP) } else { plain(colour) };
    sheet.text(line.cut_left(2), if is_selected { "▸" } else { "" }, bold(DEEP));
    let room = line.width.saturating_sub(width(&row.label) + 1).max(line.width / 2);
    match &row.value {
        Value::None => {}
        Value::Text(text) | Value::Progress(text, _) => {
            sheet.text(line.cut_right((width(text) + 2).min(room)), text, style(CYAN));
        }
        Value::Choice(text) | Value::Slider(text, _) => {
            let mut place = line.cut_right((width(text) + 4).min(room));
            let arrow = style(mix(FAINT, DUSK, 0.4));
            let less = sheet.target(place.cut_left(2), Target::Step(index, -1));
            let more = sheet.target(place.cut_right(2), Target::Step(index, 1));
            sheet.text(less, "◂", arrow);
            sheet.text(more, "▸", arrow.right());
            sheet.text(place, text, style(CYAN));
        }
    }
    if let Value::Slider(text, full) | Value::Progress(text, full) = &row.value {
        let (figure, longest) = if let Value::Slider(..) = row.value { (9, 20) } else { (16, 40) };
        line.cut_right(u16::saturating_sub(figure, width(text)).max(1));
        let track = line.cut_right(line.width.saturating_sub(width(&row.label) + 2).min(longest));
        let (lit, unlit) = if is_selected { (DEEP, mix(GOLD, DEEP, 0.4)) } else { (CYAN, FAINT) };
        sheet.gauge(track, *full, lit, unlit);
        if let Value::Slider(..) = row.value {
            sheet.target(track, Target::Slider(index));
        }
    }
    line.cut_right(1);
    sheet.word(&mut line, &row.label, style(LIMELIGHT));
    if let Some(alert) = &row.alert {
        line.cut_left(1);
        sheet.text(line, &format!("• {alert}"), style(MAGENTA));
    }
}

/// The columns that show all of a row.
pub fn natural_width(row: &Row) -> u16 {
    let value = match &row.value {
        Value::None => 0,
        Value::Text(text) => width(text) + 2,
        Value::Choice(text) => width(text) + 5,
        Value::Slider(..) | Value::Progress(..) => 24,
    };
    5 + width(&row.label) + value + row.alert.as_deref().map_or(0, |alert| width(alert) + 4)
}
