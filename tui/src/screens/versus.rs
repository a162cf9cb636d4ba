//! Before a duel: the roster, or two fighters who face each other across their words and the menu.

use downbeat_view::palette::{self, DUSK, LIMELIGHT, Rgb};
use downbeat_view::{Acting, Costume, Fighter, Side, Target, Versus, VersusCorner, View};
use ratatui::layout::Rect;

use super::sheet::{FAINT, PALE, Sheet, bold, plain, width, wrap};
use super::{Cut, menu};
use crate::art;

pub fn draw(sheet: &mut Sheet, mut area: Rect, versus: &Versus, view: &View) {
    sheet.footer(&mut { area }, &versus.menu.help, PALE);
    area.cut_bottom(2);
    let gap = u16::from(area.height >= 32);
    let mut area = area.middle(140, 46).inset(1 + gap, gap);
    let both = versus.corners.each_ref().map(|corner| corner.fighter);
    let colours = Side::BOTH.map(|side| art::colour_of(both, side));
    // A small terminal has room for the cards or for talk.
    if versus.speech.is_empty() || gap > 0 {
        let mut cards = area.cut_bottom(6 + gap);
        let half = cards.width / 2 - 1;
        for (side, card) in
            Side::BOTH.into_iter().zip([cards.cut_left(half), cards.cut_right(half)])
        {
            corner_card(sheet, card, &versus.corners[side], colours[side]);
        }
    }
    match versus.picking {
        Some(side) => roster(sheet, area, versus, side, view),
        None => {
            names(sheet, area.cut_top(3 + gap), versus, colours);
            facing_off(sheet, area, versus, colours, view);
        }
    }
}

/// Everyone stands in a row, and the chosen one plays.
fn roster(sheet: &mut Sheet, mut area: Rect, versus: &Versus, picking: Side, view: &View) {
    let mut heading = area.cut_top(1).middle(width(&versus.menu.title) + 4, 1);
    sheet.tag(&mut heading, &versus.menu.title.to_uppercase(), LIMELIGHT);
    let (chosen, columns) = (&versus.corners[picking], area.width / Fighter::roster().len() as u16);
    for (index, &fighter) in Fighter::roster().iter().enumerate() {
        let mut booth = sheet.target(area.cut_left(columns), Target::Fighter(index));
        let (is_chosen, name) = (fighter == chosen.fighter, fighter.name().to_uppercase());
        let mut plate = booth.cut_bottom(1);
        let (acting, costume) = match is_chosen {
            true => (versus.acting(picking, view.age, view.pulse.beats), chosen.costume),
            false => (Acting::idle(view.pulse.beats), Costume::Classic),
        };
        art::costumed(
            [(fighter, costume); 2],
            acting,
            Side::One,
            booth,
            sheet.buffer,
            sheet.detail,
        );
        if is_chosen {
            plate = plate.middle(width(&name) + 8, 1);
            sheet.tag(&mut plate, &format!("◂ {name} ▸"), fighter.colour);
        } else {
            sheet.veil(booth, 0.45);
            sheet.text(plate, &name, bold(fighter.colour).centred());
        }
    }
}

fn names(sheet: &mut Sheet, mut area: Rect, versus: &Versus, colours: [Rgb; 2]) {
    let columns = area.width / 2 - 8;
    // Both names take the type that fits the longer.
    let rows = if columns >= 56 { 4 } else { 3 };
    for (side, mut place) in
        Side::BOTH.into_iter().zip([area.cut_left(columns), area.cut_right(columns)])
    {
        let style = [bold(colours[side]), bold(colours[side]).right()][side];
        sheet.display(place.cut_top(rows), versus.corners[side].fighter.name(), style);
    }
    match &*versus.menu.title {
        "" => sheet.display(area, "VS", bold(LIMELIGHT).centred()),
        title => {
            let mut line = area.middle(width(title) + 4, 1);
            sheet.tag(&mut line, title, LIMELIGHT);
        }
    }
}

fn facing_off(sheet: &mut Sheet, mut area: Rect, versus: &Versus, colours: [Rgb; 2], view: &View) {
    let wing = (area.width - (area.width / 3).max(36)) / 2;
    let cast = versus.corners.each_ref().map(|corner| (corner.fighter, corner.costume));
    for (side, figure) in Side::BOTH.into_iter().zip([area.cut_left(wing), area.cut_right(wing)]) {
        let acting = versus.acting(side, view.age, view.pulse.beats);
        art::costumed(cast, acting, side, figure, sheet.buffer, sheet.detail);
    }
    let count = versus.menu.rows.len() as u16;
    let mut rows = if 2 * count + 3 <= area.height { 2 * count + 1 } else { count + 2 };
    if !versus.speech.is_empty() {
        rows = count + 1;
        let mut talk = area.cut_top(area.height - rows);
        for (side, words) in &versus.speech {
            let speaker = side.map_or("", |side| versus.corners[side].speaker());
            let card = talk.cut_top(wrap(words, talk.width - 2).len() as u16 + 1);
            talk.cut_top((area.y - card.y > 16).into());
            let inside = sheet.card(card, speaker, side.map_or(FAINT, |side| colours[side]));
            sheet.paragraph(
                &mut Rect { height: card.height - 1, ..inside },
                words,
                plain(LIMELIGHT),
            );
        }
    }
    let card = area.middle(area.width, rows);
    let inside = sheet.card(card, "", DUSK);
    let inside = Rect { height: inside.height.max(count), ..inside };
    menu::rows(sheet, inside, &versus.menu.rows, Some(versus.menu.selected));
}

fn corner_card(sheet: &mut Sheet, area: Rect, corner: &VersusCorner, colour: Rgb) {
    let label = format!("{} · {}", corner.fighter.name(), corner.billing());
    let mut inside = sheet.card(area, &label, colour);
    inside.cut_bottom((area.height > 6).into());
    let mut strings = inside.cut_bottom(3);
    sheet.text(inside.cut_top(1), &corner.fighter.strength, plain(PALE));
    sheet.text(inside, &corner.note, plain(colour));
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
