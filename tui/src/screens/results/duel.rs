//! A duel's table between its two fighters, and the limelight through the match.

use downbeat_view::Side;
use downbeat_view::palette::{DUSK, LIMELIGHT, Rgb};
use downbeat_view::{DuelResult, View};
use ratatui::layout::Rect;

use crate::art::{self, DotCanvas, mix};
use crate::screens::Cut;
use crate::screens::sheet::{DEEP, FAINT, Sheet, bold, plain};

pub fn draw(sheet: &mut Sheet, [mut upper, lower]: [Rect; 2], result: &DuelResult, view: &View) {
    let shades = Side::BOTH.map(|side| art::colour_of(result.fighters, side));
    let wing = (upper.width - (upper.width * 2 / 5).max(42)) / 2;
    let figures = [upper.cut_left(wing), upper.cut_right(wing)];
    for side in Side::BOTH {
        let acting = result.acting(side, view.age);
        art::costumed(
            Side::BOTH.map(|it| (result.fighters[it], result.costumes[it])),
            acting,
            side,
            figures[side],
            sheet.buffer,
            sheet.detail,
        );
    }

    let rows = result.table.len() as u16 + 1;
    let pitch = 1 + u16::from(2 * rows < upper.height);
    let card = upper.middle(upper.width, rows * pitch + 3 - pitch);
    let mut table = sheet.card(card, "", shades[result.winner]).inset(1, 0);
    let mut head = table.cut_top(pitch);
    sheet.text(head.cut_left(head.width / 2), &result.players[0], bold(shades[0]));
    sheet.text(head, &result.players[1], bold(shades[1]).right());
    for (label, [left, right]) in &result.table {
        let line = table.cut_top(pitch);
        sheet.text(line, label, plain(DUSK).centred());
        sheet.text(line, left, bold(LIMELIGHT));
        sheet.text(line, right, bold(LIMELIGHT).right());
    }

    let mut inside = sheet.card(lower, "HABITS · ◆ three reads running", LIMELIGHT);
    sheet.text(inside.cut_top(1), &result.habits[0], plain(shades[0]));
    sheet.text(inside.cut_bottom(1), &result.habits[1], plain(shades[1]));
    graph(sheet, inside, result, shades);
    for &(along, reader) in &result.reads {
        let x = inside.x + (along * f32::from(inside.width)) as u16;
        sheet.mark(x, [inside.y, inside.bottom() - 1][reader], '◆', LIMELIGHT);
    }
}

/// The left fighter's lead rises from the middle, and the right one's hangs from it.
fn graph(sheet: &mut Sheet, area: Rect, result: &DuelResult, shades: [Rgb; 2]) {
    let mut canvas = DotCanvas::new(area, DEEP);
    let (width, half) = (canvas.width(), canvas.height() / 2);
    canvas.fill(0, half, width, 1, FAINT);
    for (x, (side, height)) in (0..).zip(result.leads(width as usize)) {
        let reach = (height.abs() * half as f32).ceil() as i32;
        for step in 0..reach {
            let y = if height > 0.0 { half - 1 - step } else { half + step };
            let dimming =
                if step + 1 == reach { 0.0 } else { 0.55 - 0.3 * step as f32 / half as f32 };
            canvas.set(x, y, mix(shades[side], DEEP, dimming));
        }
    }
    canvas.render(sheet.buffer);
}
