//! The set-up screen: its menu on the left, and the highway in what is left.

use downbeat_view::palette::{DUSK, MAGENTA};
use downbeat_view::{LaneScene, Menu, View};
use ratatui::layout::Rect;

use super::sheet::{FAINT, Sheet, plain};
use super::{Cut, highway, menu};

pub fn draw(sheet: &mut Sheet, mut area: Rect, scene: &LaneScene, panel: &Menu, view: &View) {
    let card = area.cut_left((area.width * 2 / 5).clamp(38, 50));
    highway::lanes(sheet, area, scene, view);
    let mut inside = sheet.card(card, &panel.title, MAGENTA);
    let mut help = inside.cut_bottom(3).inset(1, 0);
    sheet.paragraph(&mut help, &panel.help, plain(DUSK));
    sheet.rule(inside.cut_bottom(1), '─', FAINT);
    menu::rows(sheet, inside, &panel.rows, Some(panel.selected));
}
