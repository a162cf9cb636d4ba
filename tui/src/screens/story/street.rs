//! A street: where the party can stop, and what it can do here.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT};
use downbeat_view::{Street, Target, View};
use ratatui::layout::Rect;

use crate::art;
use crate::screens::Cut;
use crate::screens::sheet::{FAINT, PALE, Sheet, bold, plain, width, wrap_evenly};

pub fn draw(sheet: &mut Sheet, whole: Rect, street: &Street, view: &View) {
    let mut stage = whole;
    let panel = stage.cut_bottom(if whole.height >= 36 { 9 } else { 7 });
    let [left, step] = art::theatre(&street.theatre, None, view, stage, sheet.buffer, sheet.detail);
    sheet.mark(stage.x + (left + Street::CHOSEN_AT * step) as u16, stage.y + 2, '▼', GOLD);
    let mut top = whole.on_row(whole.y);
    sheet.tag(&mut top.cut_right(width(&street.purse) + 4), &street.purse, FAINT);
    sheet.tag(&mut top, &street.caption, FAINT);

    let inside = sheet.card(panel, "", GOLD);
    let mut inside = inside.middle(110, inside.height);
    let mut line = sheet.target(inside.cut_top(1), Target::Place(street.selected));
    sheet.tag(&mut line, &street.deed.to_uppercase(), GOLD);
    line.cut_left(1);
    sheet.word(&mut line, &street.spots[street.selected], bold(LIMELIGHT));
    sheet.text(line, &street.about, plain(CYAN));
    inside.cut_top(1);
    let pitch = inside.width / street.spots.len().max(1) as u16;
    for (index, name) in street.spots.iter().enumerate() {
        let mut place = sheet.target(inside.cut_left(pitch), Target::Place(index));
        let is_here = index == street.selected;
        let road = place.cut_top(1);
        sheet.rule(road, '─', DUSK);
        sheet.mark(
            road.x + pitch / 2,
            road.y,
            if is_here { '●' } else { '○' },
            if is_here { GOLD } else { DUSK },
        );
        for row in wrap_evenly(name, pitch - 1) {
            sheet.text(
                place.cut_top(1),
                &row,
                if is_here { bold(LIMELIGHT) } else { plain(PALE) }.centred(),
            );
        }
    }
}
