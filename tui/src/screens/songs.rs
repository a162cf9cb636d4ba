//! Song select: the list on the left, and all about the selected song on the right.

use downbeat_game::view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_game::view::{ChartCard, HeroAct, SongCard, SongSelect, View};
use downbeat_game::words::thousands;
use ratatui::layout::Rect;

use super::results::rank_colour;
use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width};
use super::{Cut, menu};
use crate::art::{self, mix};

pub fn draw(sheet: &mut Sheet, area: Rect, select: &SongSelect, view: &View) {
    let is_tall = area.height >= 34;
    let gap = u16::from(is_tall);
    let mut area = area.middle(140, 48).inset(1 + gap, gap);
    let mut left = area.cut_left(area.width * 2 / 5);
    area.cut_left(1 + gap);
    sheet.display(left.cut_top(3 + gap), "SONGS", bold(GOLD));
    left.cut_top(1);
    list(sheet, left, select);

    let options = area.cut_bottom(select.options.len() as u16 + 1 + 2 * gap);
    let accent = if select.option.is_some() { GOLD } else { DUSK };
    let inside = sheet.card(options, "OPTIONS", accent).inset(0, gap);
    menu::rows(sheet, inside, &select.options, select.option);
    area.cut_bottom(gap);
    chart(sheet, area.cut_bottom(if is_tall { 14 } else { 12 }), select);
    if let Some(card) = select.songs.get(select.selected) {
        let figure = area.cut_right((area.height * 2).min(area.width * 3 / 10));
        art::musician(select.musician, HeroAct::Run, view.age, figure, sheet.buffer, sheet.detail);
        area.cut_bottom(gap);
        song(sheet, area.cut_bottom(if is_tall { 9 } else { 5 }), card);
    }
}

fn list(sheet: &mut Sheet, area: Rect, select: &SongSelect) {
    let count = select.songs.len();
    let mut inside = sheet.card(area, &format!("{} / {count}", select.selected + 1), MAGENTA);
    inside.cut_top(1);
    let pitch = if count * 3 <= usize::from(inside.height) { 3 } else { 2 };
    let room = inside.height / pitch;
    for index in menu::scroll(sheet, &mut inside, room, count, select.selected) {
        let (song, mut place) = (&select.songs[index], inside.cut_top(pitch));
        let is_selected = index == select.selected;
        let has_keys = is_selected && select.option.is_none();
        let line = place.cut_top(1);
        let mut line = match (is_selected, has_keys) {
            (_, true) => sheet.highlight(line),
            (true, _) => sheet.ribbon(line, FAINT, FAINT),
            _ => line.inset(1, 0),
        };
        let style = |colour| bold(if has_keys { DEEP } else { colour });
        sheet.text(line.cut_left(2), if is_selected { "▸" } else { "" }, style(GOLD));
        if let Some(rank) = song.rank {
            sheet.text(line.cut_right(3), rank.name(), style(rank_colour(rank)).right());
        }
        sheet.text(line, &song.title, style(LIMELIGHT));
        place.cut_left(3);
        sheet.text(place.cut_right(7).inset(1, 0), &song.length, plain(DUSK).right());
        let about = if song.style.is_empty() { &song.artist } else { &song.style };
        sheet.text(place, about, plain(if is_selected { PALE } else { DUSK }));
    }
}

fn song(sheet: &mut Sheet, area: Rect, song: &SongCard) {
    let gap = u16::from(area.height > 5);
    let mut inside = sheet.card(area, &song.style.to_uppercase(), GOLD).inset(1, 0);
    sheet.display(inside.cut_top(1 + 3 * gap).cut_bottom(3), &song.title, bold(LIMELIGHT));
    inside.cut_top(gap);
    sheet.text(inside.cut_top(1), &song.artist, plain(PALE));
    sheet.text(inside, &format!("{} · {}", song.bpm, song.length), plain(CYAN));
}

fn chart(sheet: &mut Sheet, area: Rect, select: &SongSelect) {
    let mut inside = sheet.card(area, "", CYAN).inset(1, 0);
    tabs(sheet, inside.cut_top(1), select);
    let Some(chart) = select.charts.get(select.chart) else { return };
    best(sheet, inside.cut_bottom(2).cut_top(1), chart);
    let peak = |chart: &ChartCard| chart.density.iter().copied().fold(0.0, f32::max);
    let mut facts = inside.cut_bottom(if area.height > 12 { 2 } else { 1 });
    let count = format!("{} notes · {} lanes", thousands(chart.notes as i64), chart.lanes);
    sheet.word(&mut facts, &count, plain(PALE));
    sheet.text(facts, &format!("peak {:.1}/s", peak(chart)), plain(DUSK).right());
    inside.cut_top(1);
    // Between its own scale and the hardest chart's, so that an easy one looks it and still has a shape.
    let most = (select.charts.iter().map(peak).fold(1.0, f32::max) * peak(chart).max(0.1)).sqrt();
    let top = if sheet.is_rich() { MAGENTA } else { CYAN };
    for (index, column) in inside.columns().enumerate() {
        let part = index * chart.density.len() / usize::from(inside.width);
        let full = chart.density.get(part).map_or(0.0, |density| density / most);
        sheet.column(column, full.max(0.01), |height| mix(CYAN, top, height * 1.2 - 0.2));
    }
}

/// The charts' names, scrolled so that the selected one shows.
fn tabs(sheet: &mut Sheet, mut line: Rect, select: &SongSelect) {
    let Some(up_to) = select.charts.get(..=select.chart) else { return };
    let has_more = up_to.len() < select.charts.len();
    sheet.text(line.cut_left(1), if select.chart > 0 { "◂" } else { "" }, plain(DUSK));
    sheet.text(line.cut_right(1), if has_more { "▸" } else { "" }, plain(DUSK));
    let fits = |first: &usize| {
        let widths = up_to[*first..].iter().map(|chart| usize::from(width(&chart.name)) + 4);
        widths.sum::<usize>() <= line.width.into()
    };
    let first = (0..select.chart).find(fits).unwrap_or(select.chart);
    for (index, chart) in select.charts.iter().enumerate().skip(first) {
        if index == select.chart {
            sheet.tag(&mut line, &chart.name, CYAN);
        } else {
            sheet.text(line.cut_left(width(&chart.name) + 4), &chart.name, plain(DUSK).centred());
        }
    }
}

fn best(sheet: &mut Sheet, mut line: Rect, chart: &ChartCard) {
    let Some(best) = &chart.best else {
        sheet.text(line, "No score yet", plain(DUSK));
        return;
    };
    sheet.word(&mut line, "Best", plain(DUSK));
    sheet.tag(&mut line, best.rank.name(), rank_colour(best.rank));
    line.cut_left(1);
    sheet.word(&mut line, &thousands(best.score), bold(LIMELIGHT));
    sheet.word(&mut line, &format!("{:.2}%", best.accuracy), plain(PALE));
    if best.full_combo {
        sheet.text(line, if line.width >= 10 { "FULL COMBO" } else { "FC" }, bold(GOLD).right());
    }
}
