//! The count after a won battle, under the cheering party.

use downbeat_view::palette::{CYAN, GOLD, LIMELIGHT};
use downbeat_view::{Victory, View};
use ratatui::layout::Rect;

use crate::art;
use crate::screens::Cut;
use crate::screens::sheet::{FAINT, PALE, Sheet, bold, plain};

pub fn draw(sheet: &mut Sheet, whole: Rect, victory: &Victory, view: &View) {
    let mut stage = whole;
    let panel = stage.cut_bottom(9);
    art::theatre(&victory.theatre, None, view, stage, sheet.buffer, sheet.detail);
    sheet.display(stage.inset(2, 1).cut_top(3 + stage.height / 20), "VICTORY!", bold(GOLD).right());

    let rank = victory.rank.map_or(String::new(), |rank| format!(" · Rank {}", rank.name()));
    let inside = sheet.card(panel, &format!("{}{rank}", victory.title), GOLD);
    let mut inside = inside.middle(76, inside.height);
    inside.cut_top(1);
    let mut top = inside.cut_top(3);
    let mut list = top.cut_left(30);
    for figure in &victory.figures {
        let line = list.cut_top(1);
        sheet.text(line, &figure.label, plain(PALE));
        sheet.text(line, &figure.value, bold(GOLD).right());
    }
    top.cut_left(5);
    let mut line = top.cut_top(1);
    sheet.word(&mut line, &format!("Level {}", victory.level), bold(LIMELIGHT));
    if victory.level_up_age.is_some() {
        sheet.tag(&mut line, "LEVEL UP!", GOLD);
    }
    sheet.gauge(top.cut_top(1), victory.experience, CYAN, FAINT);
    inside.cut_top((victory.news.len() < 3).into());
    for line in &victory.news {
        sheet.text(inside.cut_top(1), line, plain(CYAN));
    }
}
