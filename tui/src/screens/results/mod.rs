//! The screen after a play.

mod duel;
mod lanes;

use downbeat_view::Rank;
use downbeat_view::palette::{DUSK, GOLD, MAGENTA};
use downbeat_view::{Outcome, Results, View};
use ratatui::layout::Rect;

use super::sheet::{PALE, Sheet, bold, width};
use super::{Cut, menu};

pub fn draw(sheet: &mut Sheet, mut area: Rect, results: &Results, view: &View) {
    sheet.footer(&mut area, &results.menu.help, DUSK);
    if !results.menu.text.is_empty() {
        sheet.footer(&mut area, &results.menu.text, GOLD);
    }

    let is_tall = area.height >= 32;
    let gap = u16::from(is_tall);
    let mut area = area.middle(136, 44).inset(1 + gap, gap);
    let accent = match &results.outcome {
        Outcome::Lanes(result) if result.letter.rank == Rank::F => MAGENTA,
        Outcome::Lanes(_) => GOLD,
        Outcome::Duel(result) => crate::art::colour_of(result.fighters, result.winner),
    };
    sheet.display(area.cut_top(3 + gap), &results.headline, bold(accent).centred());
    area.cut_top(gap);
    let badge = if results.new_best { 13 } else { 0 };
    let mut subtitle = area.cut_top(1).middle(width(&results.subtitle) + badge, 1);
    sheet.tag(&mut subtitle.cut_right(badge).cut_right(12), "NEW BEST", MAGENTA);
    sheet.text(subtitle, &results.subtitle, bold(PALE));
    area.cut_top(gap);

    let mut lower = area.cut_bottom(area.height * 9 / 20);
    area.cut_bottom(gap);
    let widest = results.menu.rows.iter().map(menu::natural_width).max().unwrap_or(0);
    let buttons = lower.cut_right((widest + 2).clamp(lower.width / 5, lower.width * 2 / 5));
    lower.cut_right(1 + gap);
    let inside = sheet.card(buttons, "", DUSK);
    menu::rows(sheet, inside, &results.menu.rows, Some(results.menu.selected));
    match &results.outcome {
        Outcome::Lanes(result) => lanes::draw(sheet, [area, lower], result, view),
        Outcome::Duel(result) => duel::draw(sheet, [area, lower], result, view),
    }
}
