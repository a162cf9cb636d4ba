//! Song select: the list on the left, and the chosen song's charts on the right.

use downbeat_game::view::{ChartCard, SongCard, SongSelect};
use downbeat_game::words::thousands;
use glam::vec2;

use super::draw::colour::*;
use super::draw::{Align, Canvas, Icon, Pose, Slab, body, display, slab};
use super::rows::List;
use super::{Groove, widgets};

/// The writing space of the right-hand panel.
const LEFT: f32 = 482.0;
const WIDTH: f32 = 424.0;

pub fn draw(page: &mut Canvas, select: &SongSelect, groove: Groove) {
    widgets::heading(page, "Songs", groove);
    let area = slab(44.0, 96.0, 380.0, 406.0);
    let list = List::new(area, 58.0, select.songs.len(), Some(select.selected));
    list.draw(page, groove, |page, index, area, is_selected| {
        // While an option has the keys, the chosen song steps back.
        if is_selected && select.option.is_some() {
            page.fill(area, DUSK);
        }
        card(page, &select.songs[index], area, is_selected);
    });
    page.posed(Pose::at(400.0 * groove.away(1), 0.0), |page| {
        widgets::panel(page, slab(LEFT - 24.0, 28.0, WIDTH + 48.0, 326.0), CYAN);
        about(page, &select.songs[select.selected]);
        tabs(page, select, groove);
        if let Some(chart) = select.charts.get(select.chart) {
            density(page, chart);
            best(page, chart);
        }
    });
    let area = slab(LEFT - 28.0, 370.0, WIDTH + 48.0, 140.0);
    let pitch = (area.height / select.options.len() as f32).clamp(28.0, 35.0);
    List::new(area, pitch, select.options.len(), select.option).draw_rows(
        page,
        &select.options,
        groove,
    );
}

fn card(page: &mut Canvas, song: &SongCard, area: Slab, is_selected: bool) {
    let (strong, weak) = if is_selected { (INK, RAISED) } else { (CREAM, DUSK) };
    let room = area.width - 86.0;
    let title = display(21.0).colour(strong).within(room);
    page.text(&song.title, vec2(area.x + 22.0, area.y + 19.0), title);
    let small = body(14.0).colour(weak);
    page.text(&song.artist, vec2(area.x + 18.0, area.y + 39.0), small.within(room - 40.0));
    page.text(&song.length, vec2(area.right() - 66.0, area.y + 39.0), small.right());
    let badge = vec2(area.right() - 34.0, area.centre().y);
    match song.rank {
        Some(rank) => widgets::rank(page, rank, badge, 40.0),
        None => page.icon(Icon::Note, badge, 22.0, if is_selected { MAGENTA } else { RAISED }),
    }
}

fn about(page: &mut Canvas, song: &SongCard) {
    let title = display(38.0).shining(GOLD).inked().within(WIDTH);
    page.text(&song.title, vec2(LEFT, 64.0), title);
    page.text(&song.artist, vec2(LEFT, 97.0), body(17.0).within(WIDTH));
    let mut at = vec2(LEFT, 125.0);
    for fact in [&song.style, &song.bpm, &song.length].into_iter().filter(|it| !it.is_empty()) {
        at.x += widgets::chip(page, fact, at, RAISED, CREAM) + 6.0;
    }
}

fn tabs(page: &mut Canvas, select: &SongSelect, groove: Groove) {
    let shown = select.charts.len().min(4);
    let first = select.chart.saturating_sub(shown / 2).min(select.charts.len() - shown);
    let strip = slab(LEFT, 152.0, WIDTH, 32.0);
    for (place, chart) in select.charts[first..first + shown].iter().enumerate() {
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
    let peak = chart.density.iter().copied().fold(0.0, f32::max);
    let facts = format!("{} lanes · {} notes", chart.lanes, thousands(chart.notes as i64));
    widgets::caption(page, &facts, vec2(LEFT, 203.0), Align::Left);
    let busiest = format!("peak {peak:.1} a second");
    widgets::caption(page, &busiest, vec2(LEFT + WIDTH, 203.0), Align::Right);
    let pitch = WIDTH / chart.density.len() as f32;
    for (part, notes) in chart.density.iter().enumerate() {
        // Easy charts stay low, so that the charts of a song can be compared.
        let share = notes / peak.max(4.0);
        let height = 2.0 + 56.0 * share;
        let bar = slab(LEFT + part as f32 * pitch, 274.0 - height, pitch - 2.0, height);
        page.fill(bar.upright(), CYAN.mix(MAGENTA, share * share));
    }
}

fn best(page: &mut Canvas, chart: &ChartCard) {
    let strip = slab(LEFT, 286.0, WIDTH - 6.0, 52.0);
    page.fill(strip, NIGHT);
    let Some(best) = &chart.best else {
        page.text("Not played yet", strip.centre(), body(16.0).colour(DUSK).centred());
        return;
    };
    widgets::rank(page, best.rank, vec2(LEFT + 36.0, 312.0), 50.0);
    widgets::caption(page, "Best", vec2(LEFT + 76.0, 299.0), Align::Left);
    page.text(&thousands(best.score), vec2(LEFT + 72.0, 320.0), display(26.0));
    let end = strip.right() - 18.0;
    if best.full_combo {
        page.text("FULL COMBO", vec2(end + 3.0, 299.0), display(12.0).colour(GOLD).right());
    }
    let accuracy = format!("{:.2}%", best.accuracy);
    page.text(&accuracy, vec2(end, 320.0), display(22.0).colour(CYAN).right());
}
