//! Choosing a duel: the fighters face each other across the menu.

use downbeat_view::Side;
use downbeat_view::palette::{self, DUSK, LIMELIGHT};
use downbeat_view::{Acting, Versus, VersusCorner, View};
use ratatui::layout::Rect;

use super::sheet::{PALE, Sheet, bold, plain};
use super::{Cut, menu};
use crate::art;

pub fn draw(sheet: &mut Sheet, mut area: Rect, versus: &Versus, view: &View) {
    sheet.footer(&mut { area }, &versus.menu.help, PALE);
    area.cut_bottom(2);
    let gap = u16::from(area.height >= 32);
    let mut area = area.middle(140, 46).inset(1 + gap, gap);
    let mut names = area.cut_top(3 + gap);
    let mut cards = area.cut_bottom(6 + gap);
    let menu_width = (area.width / 3).max(36);
    let (half, wing) = (cards.width / 2 - 1, (area.width - menu_width) / 2);
    let name_width = names.width / 2 - 8;
    let places = [
        [names.cut_left(name_width), area.cut_left(wing), cards.cut_left(half)],
        [names.cut_right(name_width), area.cut_right(wing), cards.cut_right(half)],
    ];
    // Both names take the type that fits the longer.
    let name_rows = if name_width >= 56 { 4 } else { 3 };
    let both = versus.corners.each_ref().map(|corner| corner.fighter);
    for side in Side::BOTH {
        let (corner, [mut name, figure, card]) = (&versus.corners[side], places[side]);
        let style = bold(art::colour_of(both, side));
        sheet.display(name.cut_top(name_rows), corner.fighter.name(), [style, style.right()][side]);
        let acting = Acting::idle(view.pulse.beats);
        art::fighter(both, acting, side, figure, sheet.buffer, sheet.detail);
        corner_card(sheet, card, corner, art::colour_of(both, side));
    }
    sheet.display(names, "VS", bold(LIMELIGHT).centred());
    let count = versus.menu.rows.len() as u16;
    let rows = if 2 * count + 3 <= area.height { 2 * count + 1 } else { count + 2 };
    let inside = sheet.card(area.middle(area.width, rows), "", DUSK);
    menu::rows(sheet, inside, &versus.menu.rows, Some(versus.menu.selected));
}

fn corner_card(sheet: &mut Sheet, area: Rect, corner: &VersusCorner, colour: palette::Rgb) {
    let mut inside = sheet.card(area, &corner.player, colour);
    inside.cut_bottom((area.height > 6).into());
    let mut strings = inside.cut_bottom(3);
    sheet.paragraph(&mut inside, &corner.strength, plain(PALE));
    for string in corner.fighter.strings() {
        let mut line = strings.cut_top(1);
        sheet.text(line.cut_left(14), &string.name, bold(LIMELIGHT));
        for (index, played) in string.moves.into_iter().enumerate() {
            if index > 0 {
                sheet.word(&mut line, "›", plain(DUSK));
            }
            sheet.word(&mut line, &format!("{:5}", played.name()), plain(palette::played(played)));
        }
    }
}
