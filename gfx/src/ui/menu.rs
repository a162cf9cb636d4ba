//! Plain menus, as a screen or over one.

use downbeat_view::Menu;

use super::prelude::*;
use super::rows;

pub const PANEL_WIDTH: f32 = 320.0;
/// A panel is laid out as any menu is, and drawn smaller.
const PANEL_SCALE: f32 = 0.72;

pub fn screen(menu: &Menu, groove: Groove) -> Element<'_> {
    let about = panel(paragraph(&menu.text, body(PLAIN), 8), CYAN);
    let list = column([about, rows::menu(menu, groove), rows::help(&menu.help)]);
    page([
        heading(&menu.title, groove),
        list.gap(SNUG).pad(SNUG, 0.0).share(0.74).grow().above(GAP),
    ])
}

pub fn overlay(menu: &Menu, groove: Groove) -> Element<'_> {
    let title = display(BANNER).shining(GOLD).centred().casting(MAGENTA);
    let card = column([
        text(menu.title.to_uppercase(), title).above(-MARGIN).turned(-3.0),
        paragraph(&menu.text, body(PLAIN).centred(), 8),
        // The screen's age is not the overlay's, so nothing slides in.
        rows::menu(menu, Groove { calm: true, ..groove }),
    ]);
    let card = card.gap(WIDE).pad(MARGIN, WIDE).shrink();
    let card = card.backed(NIGHT, |it| it.sheared(18.0).edged(CREAM, 2.5).casting(MAGENTA, 7.0));
    let middle = column([card, rows::help(&menu.help)]).gap(WIDE).width(480.0).grow();
    column([middle.packed(Align::Centre).above(MARGIN).below(GAP)])
        .centred()
        .under(|canvas, _| veil(canvas, NIGHT.faded(0.72)))
}

/// Down the left of `room`.
pub fn side_panel(canvas: &mut Canvas, room: Slab, menu: &Menu, groove: Groove) {
    let plate = slab(0.0, 0.0, PANEL_WIDTH, canvas.size.y).upright();
    canvas.wash(plate, [NIGHT; 2]);
    canvas.rule(plate, 1.0, HAIR, MAGENTA);
    let help = column([paragraph(&menu.help, body(PLAIN), 3)]).height(64.0);
    let list = column([rows::menu(menu, groove)]).grow();
    let parts = column([heading(&menu.title, groove), list, help]).gap(WIDE);
    let size = vec2(PANEL_WIDTH, room.height) / PANEL_SCALE;
    canvas.posed(Transform::default().scaled(PANEL_SCALE), |canvas| {
        parts.draw(canvas, slab(30.0, WIDE, size.x - 50.0, size.y - WIDE));
    });
}
