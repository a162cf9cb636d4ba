//! The map of the city, over the selected place, the party's figures and the menu.

use downbeat_view::palette::{self, CYAN, DUSK, GOLD, LIMELIGHT};
use downbeat_view::{Place, Reached, Target, View, WorldMap};
use ratatui::layout::Rect;

use crate::art;
use crate::screens::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width};
use crate::screens::{Cut, menu};

pub fn draw(sheet: &mut Sheet, mut area: Rect, map: &WorldMap, view: &View) {
    let is_tall = area.height >= 36;
    let help = area.cut_bottom(1);
    let panel = area.cut_bottom(if is_tall { 9 } else { 7 });
    let feet = art::city(map, view, area, sheet.buffer, sheet.detail);
    for (index, (place, foot)) in map.places.iter().zip(feet).enumerate() {
        let band = sign(sheet, area.on_row(foot.y), foot.x, place, index == map.selected);
        sheet.target(band, Target::Place(index));
    }

    sheet.fill(panel.union(help), DEEP);
    sheet.text(help, &map.menu.help, plain(DUSK).centred());
    let mut panel = panel.middle(136, panel.height);
    let widest = map.menu.rows.iter().map(menu::natural_width).max().unwrap_or(0);
    let list = panel.cut_right((widest + 2).clamp(panel.width / 3, panel.width / 2));
    let mut inside = sheet.card(list, "", GOLD);
    inside.cut_top(is_tall.into());
    menu::rows(sheet, inside, &map.menu.rows, Some(map.menu.selected));

    panel.cut_right(1);
    let mut inside = sheet.card(panel, &map.menu.title, CYAN).inset(1, 0);
    let strip = inside.cut_bottom(2 + u16::from(is_tall));
    let pitch = strip.width / map.figures.len().max(1) as u16;
    let mut rest = strip;
    for figure in &map.figures {
        let mut place =
            rest.cut_left(pitch.max(width(&figure.label).max(width(&figure.value)) + 2));
        sheet.text(place.cut_top(1), &figure.label, plain(DUSK));
        sheet.text(place, &figure.value, bold(LIMELIGHT));
    }
    inside.cut_top(1);
    sheet.paragraph(&mut inside, &map.menu.text, plain(PALE));
}

/// A place's name and any rank, centred on column `x` of `line`. Returns where it is.
fn sign(sheet: &mut Sheet, mut line: Rect, x: u16, place: &Place, is_selected: bool) -> Rect {
    let name = if is_selected { format!("▸ {}", place.name) } else { place.name.clone() };
    let rank = place.rank.map_or(String::new(), |rank| format!(" · {}", rank.name()));
    let columns = width(&name) + width(&rank) + 4;
    line.cut_left(x.saturating_sub(line.x + columns / 2));
    let (plate, ink) = match place.standing {
        _ if is_selected => (GOLD, DEEP),
        Reached::Here => (CYAN, DEEP),
        Reached::Done | Reached::Ahead => (FAINT, PALE),
    };
    let band = sheet.ribbon(line.cut_left(columns), plate, plate).inset(1, 0);
    sheet.text(band, &name, bold(ink));
    let shade = place.rank.filter(|_| plate == FAINT).map_or(ink, palette::rank);
    sheet.text(band, &rank, bold(shade).right());
    band
}
