//! Song select: the list on the left, and all about the selected song on the right.

use downbeat_view::palette::{self, CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::words::thousands;
use downbeat_view::{
    ChartCard, HeroAct, Hint, ScoreCard, SongCard, SongSelect, Status, Target, View,
};
use ratatui::layout::Rect;

use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width, wrap};
use super::{Cut, cover, menu};
use crate::art::{self, mix};

pub fn draw(sheet: &mut Sheet, area: Rect, select: &SongSelect, view: &View) {
    let is_tall = area.height >= 34;
    let gap = u16::from(is_tall);
    let mut area = area.middle(140, 48).inset(1 + gap, gap);
    let mut left = area.cut_left(area.width * 2 / 5);
    area.cut_left(1 + gap);
    heading(sheet, left.cut_top(3 + gap), select);
    tools(sheet, left.cut_top(1), &select.tools);
    list(sheet, left, select);

    let (scores_rows, chart_rows) = if is_tall { (8, 13) } else { (5, 11) };
    match &select.status {
        Some(shown) => status(sheet, area.cut_bottom(scores_rows + gap + chart_rows), shown),
        None => {
            scores(sheet, area.cut_bottom(scores_rows), select);
            area.cut_bottom(gap);
            chart(sheet, area.cut_bottom(chart_rows), select);
        }
    }
    let Some(card) = select.card(select.selected) else { return };
    let mut card_rows = if is_tall { 9 } else { 5 };
    match select.cover.as_ref().filter(|_| sheet.is_rich()) {
        Some(banner) if is_tall && cover::is_wide(banner) => {
            card_rows = 5;
            cover::whole(sheet, { area }.cut_top(area.height - card_rows - gap), banner);
        }
        Some(picture) => {
            let room = Rect { height: area.height - gap, ..{ area }.cut_right(area.width * 2 / 5) };
            area.cut_right(cover::whole(sheet, room, picture).width + 1);
        }
        None => {
            let figure = area.cut_right((area.height * 2).min(area.width * 3 / 10));
            let (musician, detail) = (select.musician, sheet.detail);
            art::musician(musician, HeroAct::Run, view.age, figure, sheet.buffer, detail);
        }
    }
    area.cut_bottom(gap);
    song(sheet, area.cut_bottom(card_rows), card);
}

fn tools(sheet: &mut Sheet, mut line: Rect, tools: &[Hint]) {
    if !tools.is_empty() {
        sheet.fill(line, DEEP);
    }
    line.cut_left(1);
    let spacing = u16::from(line.width >= 36);
    for (index, Hint { keys, does }) in tools.iter().enumerate() {
        sheet.target({ line }.cut_left(width(keys) + width(does) + 1), Target::Tool(index));
        sheet.word(&mut line, keys, bold(PALE));
        sheet.word(&mut line, does, plain(DUSK));
        line.cut_left(spacing);
    }
}

fn heading(sheet: &mut Sheet, mut area: Rect, select: &SongSelect) {
    let Some(query) = &select.search else {
        return sheet.display(area, &select.heading.to_uppercase(), bold(GOLD));
    };
    let mut line = sheet.card(area.cut_bottom(3), "SEARCH", CYAN).cut_bottom(1);
    // Its end is what is being typed.
    let fits = |start: &usize| width(&query[*start..]) < line.width;
    let start = query.char_indices().map(|(start, _)| start).find(fits).unwrap_or(0);
    let used = sheet.text(line, &query[start..], bold(LIMELIGHT));
    line.cut_left(used);
    sheet.text(line, "▏", bold(CYAN));
}

fn list(sheet: &mut Sheet, area: Rect, select: &SongSelect) {
    let mut inside = sheet.card(area, &select.caption, MAGENTA);
    inside.cut_top(1);
    let pitch = if select.count * 3 <= usize::from(inside.height) { 3 } else { 2 };
    let room = inside.height / pitch;
    let has_art = select.cards.iter().any(|song| song.thumbnail.is_some());
    let has_art = has_art && sheet.is_rich() && inside.width >= 38;
    for index in menu::scroll(sheet, &mut inside, room, select.count, select.selected) {
        let (Some(song), mut place) = (select.card(index), inside.cut_top(pitch)) else { continue };
        let is_selected = index == select.selected;
        sheet.target(Rect { height: 2, ..place }, Target::Song(index));
        if has_art {
            let square = Rect { height: 2, ..place.cut_left(5).cut_left(4) };
            song.thumbnail.iter().for_each(|thumbnail| cover::blocks(sheet, square, thumbnail));
        }
        let line = place.cut_top(1);
        let mut line = if is_selected { sheet.highlight(line) } else { line.inset(1, 0) };
        let style = |colour| bold(if is_selected { DEEP } else { colour });
        sheet.text(line.cut_left(2), if is_selected { "▸" } else { "" }, style(GOLD));
        if let Some(rank) = song.rank {
            sheet.text(line.cut_right(3), rank.name(), style(palette::rank(rank)).right());
        }
        if song.is_favourite {
            sheet.text(line.cut_right(2), "♥", style(MAGENTA).right());
        }
        sheet.text(line, &song.title, style(if song.is_broken { DUSK } else { LIMELIGHT }));
        place.cut_left(3);
        if !song.stars.is_empty() {
            let stars = format!("★ {}", song.stars);
            sheet.text(place.cut_right(width(&stars) + 2).inset(1, 0), &stars, plain(DUSK));
        }
        let shade = if is_selected { PALE } else { DUSK };
        sheet.text(place, &song.byline, plain(if song.is_broken { MAGENTA } else { shade }));
    }
}

fn song(sheet: &mut Sheet, area: Rect, song: &SongCard) {
    let gap = u16::from(area.height > 5);
    let mut inside = sheet.card(area, &song.style.to_uppercase(), GOLD).inset(1, 0);
    sheet.display(inside.cut_top(1 + 3 * gap).cut_bottom(3), &song.title, bold(LIMELIGHT));
    inside.cut_top(gap);
    sheet.text(inside.cut_top(1), &song.credit(), plain(PALE));
    let facts = [&song.bpm, &song.length].into_iter().filter(|fact| !fact.is_empty());
    sheet.text(inside, &facts.cloned().collect::<Vec<_>>().join(" · "), plain(CYAN));
}

fn status(sheet: &mut Sheet, area: Rect, status: &Status) {
    let inside = sheet.card(area, "", CYAN).inset(2, 1);
    let mut place = inside.middle(60, wrap(&status.text, inside.width.min(60)).len() as u16 + 2);
    sheet.paragraph(&mut place, &status.text, plain(PALE).centred());
    if let Some(progress) = status.progress {
        sheet.gauge(place.cut_bottom(1).middle(36, 1), progress, CYAN, FAINT);
    }
}

fn chart(sheet: &mut Sheet, area: Rect, select: &SongSelect) {
    let mut inside = sheet.card(area, "", CYAN).inset(1, 0);
    tabs(sheet, inside.cut_top(1), select);
    let Some(chart) = select.charts.get(select.chart) else { return };
    let mut facts = inside.cut_bottom(2);
    sheet.word(&mut facts, &format!("★ {:.1} ", chart.stars), bold(GOLD));
    if !chart.source_rating.is_empty() {
        sheet.word(&mut facts, &format!("{} ", chart.source_rating), bold(CYAN));
    }
    sheet.word(&mut facts, &chart.facts, plain(PALE));
    let busiest = format!("peak {}/s", chart.peak);
    if width(&busiest) <= facts.width {
        sheet.text(facts, &busiest, plain(DUSK).right());
    } else {
        sheet.text(area.inset(2, 0).cut_bottom(1), &busiest, plain(DUSK).right());
    }
    inside.cut_top(1);
    let top = if sheet.is_rich() { MAGENTA } else { CYAN };
    for (column, full) in inside.columns().zip(select.density(inside.width.into())) {
        sheet.column(column, full.max(0.01), |height| mix(CYAN, top, height * 1.2 - 0.2));
    }
}

/// The charts' names, scrolled so that the selected one shows.
fn tabs(sheet: &mut Sheet, mut line: Rect, select: &SongSelect) {
    let Some(up_to) = select.charts.get(..=select.chart) else { return };
    let has_more = up_to.len() < select.charts.len();
    let ends = [
        (line.cut_left(1), "◂", select.chart.checked_sub(1)),
        (line.cut_right(1), "▸", has_more.then_some(select.chart + 1)),
    ];
    for (place, arrow, chart) in
        ends.into_iter().filter_map(|(place, arrow, chart)| Some((place, arrow, chart?)))
    {
        sheet.target(place, Target::Chart(chart));
        sheet.text(place, arrow, plain(DUSK));
    }
    if let Some((name, number)) = select.lone_tab(line.width.saturating_sub(13).into()) {
        sheet.text(line.cut_right(width(&number) + 1), &number, plain(DUSK));
        return sheet.tag(&mut line, &name, CYAN);
    }
    let fits = |first: &usize| {
        let widths = up_to[*first..].iter().map(|chart| usize::from(width(&chart.tab())) + 4);
        widths.sum::<usize>() <= line.width.into()
    };
    let first = (0..select.chart).find(fits).unwrap_or(select.chart);
    for (index, name) in select.charts.iter().map(ChartCard::tab).enumerate().skip(first) {
        sheet.target({ line }.cut_left(width(&name) + 4), Target::Chart(index));
        if index == select.chart {
            sheet.tag(&mut line, &name, CYAN);
        } else {
            sheet.text(line.cut_left(width(&name) + 4), &name, plain(DUSK).centred());
        }
    }
}

fn scores(sheet: &mut Sheet, area: Rect, select: &SongSelect) {
    let mut inside = sheet.card(area, "BEST", GOLD).inset(1, 0);
    let mut edge = area.on_row(area.y);
    edge.cut_left(8);
    for option in select.options.iter().rev() {
        sheet.tag(&mut edge.cut_right(width(option) + 4), option, MAGENTA);
    }
    inside.cut_top(1);
    let scores = select.charts.get(select.chart).map_or(&[][..], |chart| &chart.scores);
    if scores.is_empty() {
        sheet.text(inside, "No score yet", plain(DUSK));
    }
    let letter_columns = scores.iter().map(|it| width(it.best.letter.word)).fold(2, u16::max) + 1;
    for ScoreCard { best, when, is_earlier } in scores {
        let mut line = inside.cut_top(1);
        let unless_earlier = |style| if *is_earlier { plain(DUSK) } else { style };
        let rank = unless_earlier(bold(palette::rank(best.letter.rank)));
        sheet.text(line.cut_left(letter_columns), best.letter.word, rank);
        sheet.text(
            line.cut_left(9),
            &thousands(best.score),
            unless_earlier(bold(LIMELIGHT)).right(),
        );
        sheet.text(line.cut_left(9), &best.accuracy, unless_earlier(plain(PALE)).right());
        sheet.text(line.cut_right(width(when)), when, plain(DUSK));
        if best.full_combo {
            sheet.text(
                line,
                if line.width >= 12 { "FULL COMBO" } else { "FC" },
                bold(GOLD).centred(),
            );
        }
    }
}
