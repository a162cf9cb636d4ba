//! Plain menus, as a screen or over one.

use downbeat_view::Menu;
use glam::vec2;

use super::draw::colour::*;
use super::draw::{Canvas, Pose, body, display, slab};
use super::rows::{self, List};
use super::{Groove, widgets};

pub fn draw(page: &mut Canvas, menu: &Menu, groove: Groove) {
    const WIDTH: f32 = 620.0;
    widgets::heading(page, &menu.title, groove);
    let style = body(17.0).within(WIDTH - 48.0);
    let mut top = 96.0;
    let text = page.paragraph_height(&menu.text, style, 8);
    if text > 0.0 {
        widgets::panel(page, slab(52.0, top, WIDTH, text + 24.0), CYAN);
        page.paragraph(&menu.text, vec2(76.0, top + 22.0), style, 8);
        top += text + 42.0;
    }
    let area = slab(52.0, top, WIDTH, 452.0 - top);
    let list = List::new(area, 35.0, menu.rows.len(), Some(menu.selected));
    list.draw_rows(page, &menu.rows, groove);
    rows::help(page, &menu.help, vec2(52.0, top + list.height() + 10.0), WIDTH);
}

pub fn draw_over(canvas: &mut Canvas, menu: &Menu, groove: Groove) {
    const WIDTH: f32 = 380.0;
    let pitch = if menu.rows.len() > 6 { 31.0 } else { 38.0 };
    canvas.fill(slab(0.0, 0.0, canvas.size.x, canvas.size.y).upright(), NIGHT.faded(0.72));
    let style = body(17.0).centred().within(WIDTH);
    let text = canvas.paragraph_height(&menu.text, style, 4);
    let text = if text > 0.0 { text + 14.0 } else { 0.0 };
    let rows = menu.rows.len().min(if text > 0.0 { 8 } else { 10 }) as f32 * pitch;
    let height = 56.0 + text + rows;
    let corner = (canvas.size - vec2(0.0, height + 30.0)) / 2.0;
    canvas.posed(Pose::at(corner.x, corner.y), |canvas| {
        let card = slab(-WIDTH / 2.0 - 36.0, 0.0, WIDTH + 72.0, height).leaning(18.0 / height);
        canvas.fill(card.edged(CREAM, 2.5).casting(MAGENTA, 7.0), NIGHT);
        canvas.posed(Pose::at(0.0, -2.0).turned(-3.0), |canvas| {
            let style = display(48.0).shining(GOLD).centred().casting(MAGENTA).within(WIDTH);
            canvas.text(&menu.title.to_uppercase(), vec2(0.0, 0.0), style);
        });
        canvas.paragraph(&menu.text, vec2(0.0, 50.0), style, 4);
        let area = slab(-WIDTH / 2.0, 42.0 + text, WIDTH, rows);
        // The screen's age is not the overlay's, so nothing slides in.
        let groove = Groove { calm: true, ..groove };
        List::new(area, pitch, menu.rows.len(), Some(menu.selected))
            .draw_rows(canvas, &menu.rows, groove);
        rows::help(canvas, &menu.help, vec2(card.x - 8.0, height + 16.0), card.width);
    });
}
