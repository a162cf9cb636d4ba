//! An online room, or the standings of a race: a menu beside a table of people, over the chat.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{Chat, RoomView};
use ratatui::layout::Rect;

use super::sheet::{DEEP, PALE, Sheet, bold, plain, width, wrap};
use super::{Cut, menu};

pub fn draw(sheet: &mut Sheet, mut area: Rect, room: &RoomView) {
    sheet.footer(&mut area, &room.menu.help, PALE);
    let gap = u16::from(area.height >= 30);
    let mut area = area.middle(120, 38).inset(1 + gap, gap);
    sheet.display(area.cut_top(3 + gap), &room.menu.title, bold(GOLD).centred());
    let banner = area.cut_top(1).middle(width(&room.menu.text) + 4, 1);
    sheet.fill(banner, DEEP);
    sheet.text(banner.inset(1, 0), &room.menu.text, plain(CYAN).centred());
    area.cut_top(1);

    let (count, mut left) =
        (room.menu.rows.len() as u16, area.cut_left((area.width * 2 / 5).min(40)));
    let rows = if room.chat.is_some() { left.height } else { 2 * count + 1 };
    let inside = sheet.card(left.cut_top(rows), "", MAGENTA);
    menu::rows(sheet, inside, &room.menu.rows, Some(room.menu.selected));
    area.cut_left(1);
    let pitch = 1 + u16::from(area.height >= 26 || room.chat.is_none() && room.people.len() < 8);
    let rows = 3 + pitch * room.people.len().max(2) as u16 + u16::from(!room.aside.is_empty());
    people(sheet, area.cut_top(rows), room, pitch);
    area.cut_top(gap);
    if let Some(shown) = &room.chat {
        chat(sheet, area, shown);
    }
}

fn people(sheet: &mut Sheet, area: Rect, room: &RoomView, pitch: u16) {
    let mut inside = sheet.card(area, "", GOLD);
    let widths = [0, 1, 2].map(|column| {
        let cells = room.people.iter().map(|person| width(&person.cells[column]));
        cells.fold(width(room.columns[column]), u16::max) + 2
    });
    let mut line = inside.cut_top(1);
    for (name, columns) in room.columns.into_iter().zip(widths).rev() {
        sheet.text(line.cut_right(columns), name, plain(DUSK).right());
    }
    for person in &room.people {
        let mut line = inside.cut_top(pitch).cut_bottom(1);
        for (cell, columns) in person.cells.iter().zip(widths).rev() {
            sheet.text(line.cut_right(columns), cell, bold(person.cell_colour()).right());
        }
        sheet.text(line, &person.name, bold(person.name_colour()));
    }
    sheet.text(inside.cut_bottom(1), &room.aside, plain(DUSK));
}

fn chat(sheet: &mut Sheet, area: Rect, chat: &Chat) {
    let mut inside = sheet.card(area, "CHAT", CYAN);
    match &chat.typing {
        Some(typed) => sheet.text(inside.cut_bottom(1), &format!("› {typed}"), bold(LIMELIGHT)),
        None if chat.remarks.is_empty() => {
            sheet.text(inside.cut_bottom(1), "Type to talk.", plain(DUSK))
        }
        None => 0,
    };
    for remark in chat.remarks.iter().rev().take(inside.height.into()) {
        for line in wrap(&remark.line(), inside.width).iter().rev() {
            sheet.text(inside.cut_bottom(1), line, plain(remark.colour()));
        }
    }
}
