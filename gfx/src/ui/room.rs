//! An online room, or the standings of a race: a menu beside a table of people, over the chat.

use downbeat_view::{Chat, RoomRow, RoomView};

use super::prelude::*;
use super::rows;

const CELL_WIDTH: f32 = 88.0;
const REMARK_PITCH: f32 = 19.0;

pub fn screen(room: &RoomView, groove: Groove) -> Element<'_> {
    let left = column([rows::menu(&room.menu, groove), rows::help(&room.menu.help)]);
    let names =
        room.columns.map(|name| text(name, body(FINE).colour(DUSK).right()).width(CELL_WIDTH));
    let size = if room.chat.is_some() { SMALL + HAIR } else { LARGE };
    let people = room.people.iter().map(|person| person_row(person, size));
    let aside = text(&room.aside, body(SMALL).colour(DUSK)).when(!room.aside.is_empty());
    let table = [row([space()].into_iter().chain(names))].into_iter().chain(people).chain([aside]);
    let right = column([
        panel(paragraph(&room.menu.text, body(PLAIN), 2), CYAN),
        panel(column(table).gap(HAIR), GOLD),
        maybe(room.chat.as_ref(), |shown| panel(chat(shown), MAGENTA).grow()),
    ]);
    let right = right.gap(SNUG).grow().spare(1.5).slid(400.0 * groove.away(1), 0.0);
    let sides = row([left.gap(SNUG).pad(SNUG, 0.0).grow(), right]).stretched().gap(PAD);
    page([heading(&room.menu.title, groove), sides.grow().above(GAP)])
}

fn person_row(person: &RoomRow, size: f32) -> Element<'_> {
    let name = text(&person.name, display(size).colour(rgb(person.name_colour()))).shrink();
    let style = body(SMALL + HAIR).colour(rgb(person.cell_colour())).right();
    let cells = person.cells.iter().map(|cell| text(cell, style).width(CELL_WIDTH));
    row([name, space()].into_iter().chain(cells)).height(size + GAP)
}

fn chat(chat: &Chat) -> Element<'_> {
    let remarks = painted(move |canvas, area| {
        let room = (area.height / REMARK_PITCH) as usize;
        for (up, remark) in chat.remarks.iter().rev().take(room).enumerate() {
            let top = area.y + area.height - (up + 1) as f32 * REMARK_PITCH;
            let line = text(remark.line(), body(SMALL).colour(rgb(remark.colour()))).shrink();
            row([line]).draw(canvas, slab(area.x, top, area.width, REMARK_PITCH));
        }
    });
    let typing = match &chat.typing {
        Some(typed) => text(format!("› {typed}"), body(PLAIN).colour(GOLD)),
        None => text("Type to talk.", body(SMALL).colour(DUSK)),
    };
    column([remarks.grow(), typing.height(PAD)]).gap(TIGHT).grow()
}
