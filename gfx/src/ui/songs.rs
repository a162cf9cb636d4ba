//! Song select: the list on the left, and the chosen song's charts on the right.

use downbeat_view::words::thousands;
use downbeat_view::{ChartCard, ScoreCard, SongCard, SongSelect, Status, scrolled};
use glam::vec2;

use super::draw::colour::*;
use super::draw::{Align, Canvas, Icon, Pose, Slab, body, display, slab};
use super::rows::List;
use super::{Groove, widgets};

/// The writing space of the right-hand panel.
const LEFT: f32 = 482.0;
const WIDTH: f32 = 424.0;

pub fn draw(page: &mut Canvas, select: &SongSelect, groove: Groove) {
    match &select.search {
        Some(query) => search(page, query),
        None => widgets::heading(page, "Songs", groove),
    }
    widgets::chip(page, &select.caption, vec2(44.0, 97.0), INK, CREAM);
    let list =
        List::new(slab(44.0, 112.0, 380.0, 392.0), 56.0, select.count, Some(select.selected));
    list.draw(page, groove, |page, index, area, is_selected| {
        select.card(index).iter().for_each(|song| card(page, song, area, is_selected));
    });
    page.posed(Pose::at(400.0 * groove.away(1), 0.0), |page| {
        widgets::panel(page, slab(LEFT - 24.0, 28.0, WIDTH + 48.0, 268.0), CYAN);
        select.card(select.selected).iter().for_each(|song| about(page, song));
        match (&select.status, select.charts.get(select.chart)) {
            (Some(shown), _) => status(page, shown),
            (None, Some(chart)) => {
                tabs(page, select, groove);
                density(page, chart);
                scores(page, chart, &select.options);
            }
            (None, None) => {}
        }
    });
}

fn search(page: &mut Canvas, query: &str) {
    page.fill(slab(44.0, 32.0, 380.0, 44.0).inked().casting(CYAN, 5.0), CREAM);
    page.text("SEARCH", vec2(64.0, 54.0), display(14.0).colour(MAGENTA));
    let typed = page.text(query, vec2(130.0, 54.0), body(21.0).colour(INK).within(270.0));
    page.fill(slab(132.0 + typed, 42.0, 2.5, 24.0).upright(), MAGENTA);
}

fn card(page: &mut Canvas, song: &SongCard, area: Slab, is_selected: bool) {
    let (strong, weak) = if is_selected { (INK, RAISED) } else { (CREAM, DUSK) };
    let room = area.width - 86.0;
    let title = display(21.0).colour(if song.is_broken { weak } else { strong }).within(room);
    page.text(&song.title, vec2(area.x + 22.0, area.y + 18.0), title);
    let (small, line) = (body(14.0).colour(weak), area.y + 38.0);
    let stars = page.text(&song.stars, vec2(area.right() - 66.0, line), small.right());
    if !song.stars.is_empty() {
        page.icon(Icon::Star, vec2(area.right() - 75.0 - stars, line), 12.0, weak);
    }
    let ink = if song.is_broken { MAGENTA } else { weak };
    page.text(
        &song.byline,
        vec2(area.x + 18.0, line),
        small.colour(ink).within(room - stars - 24.0),
    );
    let badge = vec2(area.right() - 34.0, area.centre().y);
    match song.rank {
        Some(rank) => widgets::rank(page, rank, badge, 40.0),
        None => page.icon(Icon::Note, badge, 22.0, if is_selected { MAGENTA } else { RAISED }),
    }
}

fn about(page: &mut Canvas, song: &SongCard) {
    let title = display(38.0).shining(GOLD).inked().within(WIDTH);
    page.text(&song.title, vec2(LEFT, 64.0), title);
    page.text(&song.credit(), vec2(LEFT, 97.0), body(17.0).within(WIDTH));
    let mut at = vec2(LEFT, 125.0);
    for fact in [&song.style, &song.bpm, &song.length].into_iter().filter(|it| !it.is_empty()) {
        at.x += widgets::chip(page, fact, at, RAISED, CREAM) + 6.0;
    }
}

fn status(page: &mut Canvas, status: &Status) {
    page.paragraph(&status.text, vec2(LEFT, 162.0), body(16.0).within(WIDTH - 10.0), 5);
    if let Some(progress) = status.progress {
        let track = slab(LEFT, 266.0, WIDTH - 12.0, 14.0);
        page.fill(track, INK);
        page.fill(track.part(0.0, progress).edged(INK, 2.0), CYAN);
    }
}

fn tabs(page: &mut Canvas, select: &SongSelect, groove: Groove) {
    let range = scrolled(select.charts.len(), 4, select.chart);
    let (first, shown) = (range.start, range.len());
    let strip = slab(LEFT, 152.0, WIDTH, 32.0);
    if let Some((name, number)) = select.lone_tab(44) {
        let tab = strip.part(0.0, 0.84);
        page.fill(tab.edged(INK, 2.0), CYAN.mix(CREAM, 0.4 * groove.throb));
        page.text(
            &name,
            tab.centre(),
            display(16.0).colour(INK).centred().within(tab.width - 16.0),
        );
        page.text(&number, strip.at(0.92, 0.5), display(16.0).colour(DUSK).centred());
        return;
    }
    for (place, chart) in select.charts[range].iter().enumerate() {
        let tab = strip.part(place as f32 / shown as f32, (place + 1) as f32 / shown as f32);
        let (fill, ink) = match first + place == select.chart {
            true => (CYAN.mix(CREAM, 0.4 * groove.throb), INK),
            false => (NIGHT, DUSK),
        };
        page.fill(tab.edged(INK, 2.0), fill);
        let style = display(16.0).colour(ink).centred().within(tab.width - 16.0);
        page.text(&chart.name.to_uppercase(), tab.centre(), style);
    }
    if first > 0 {
        page.pointer(Icon::Triangle, strip.at(-0.018, 0.5), 11.0, 180.0, CYAN);
    }
    if first + shown < select.charts.len() {
        page.pointer(Icon::Triangle, strip.at(1.018, 0.5), 11.0, 0.0, CYAN);
    }
}

fn density(page: &mut Canvas, chart: &ChartCard) {
    let peak = chart.peak();
    page.icon(Icon::Star, vec2(LEFT + 8.0, 202.0), 17.0, GOLD);
    page.text(&format!("{:.1}", chart.stars), vec2(LEFT + 20.0, 203.0), display(19.0).colour(GOLD));
    widgets::caption(page, &chart.facts, vec2(LEFT + 68.0, 203.0), Align::Left);
    let busiest = format!("peak {peak:.1} a second");
    widgets::caption(page, &busiest, vec2(LEFT + WIDTH, 203.0), Align::Right);
    let pitch = WIDTH / chart.density.len() as f32;
    for (part, notes) in chart.density.iter().enumerate() {
        // Easy charts stay low, so that the charts of a song can be compared.
        let share = notes / peak.max(4.0);
        let height = 2.0 + 56.0 * share;
        let bar = slab(LEFT + part as f32 * pitch, 280.0 - height, pitch - 2.0, height);
        page.fill(bar.upright(), CYAN.mix(MAGENTA, share * share));
    }
}

fn scores(page: &mut Canvas, chart: &ChartCard, options: &[String]) {
    widgets::panel(page, slab(LEFT - 34.0, 314.0, WIDTH + 48.0, 186.0), GOLD);
    widgets::caption(page, "Best scores", vec2(LEFT - 6.0, 334.0), Align::Left);
    let mut at = vec2(LEFT + 86.0, 334.0);
    for option in options {
        at.x += widgets::chip(page, option, at, MAGENTA, INK) + 5.0;
    }
    if chart.scores.is_empty() {
        let style = body(16.0).colour(DUSK).centred();
        page.text("No score yet", vec2(LEFT + WIDTH / 2.0 - 10.0, 414.0), style);
    }
    for (place, ScoreCard { best, when, is_earlier }) in chart.scores.iter().take(4).enumerate() {
        let strip = slab(LEFT - 10.0, 352.0 + 35.0 * place as f32, WIDTH, 31.0);
        let at = |x: f32| vec2(strip.x + x, strip.centre().y);
        let (strong, accent) = if *is_earlier { (DUSK, DUSK) } else { (CREAM, CYAN) };
        page.fill(strip, NIGHT);
        widgets::rank(page, best.rank, at(26.0), 31.0);
        page.text(&thousands(best.score), at(140.0), display(20.0).colour(strong).right());
        page.text(&best.accuracy, at(220.0), display(17.0).colour(accent).right());
        if best.full_combo {
            page.text("FULL COMBO", at(236.0), display(12.0).colour(GOLD));
        }
        page.text(when, at(WIDTH - 14.0), body(14.0).colour(DUSK).right());
    }
}
