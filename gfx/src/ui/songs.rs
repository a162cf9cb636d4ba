//! Song select: the list on the left, and the chosen song's charts on the right.

use downbeat_view::words::thousands;
use downbeat_view::{ChartCard, ScoreCard, SongCard, SongSelect, Status, scrolled};
use downbeat_view::{Hint, ListBackdrop, Picture};

use super::prelude::*;
use super::rows;

const TABS_MAX: usize = 4;
const THUMBNAIL: f32 = 44.0;
/// The most room that the selected song's picture takes.
const COVER: Vec2 = vec2(190.0, 92.0);
const WHITE: Colour = Colour([255; 4]);
/// What a song's background is multiplied by.
const DIMMED: Colour = Colour([84, 76, 112, 255]);

/// In place of the stage.
pub fn backdrop(canvas: &mut Canvas, backdrop: &ListBackdrop) {
    let all = slab(0.0, 0.0, canvas.size.x, canvas.size.y).upright();
    match backdrop {
        ListBackdrop::Stage => {}
        ListBackdrop::Plain => canvas.fill(all, NIGHT),
        ListBackdrop::Picture(picture) => canvas.picture(picture, all, DIMMED),
    }
}

pub fn screen(select: &SongSelect, groove: Groove) -> Element<'_> {
    let has_art = select.cards.iter().any(|song| song.thumbnail.is_some());
    let list = rows::list(select.count, select.selected, 56.0, groove, move |index| {
        let is_selected = index == select.selected;
        let face = maybe(select.card(index), |song| card(song, is_selected, has_art));
        rows::button(face, Target::Song(index), is_selected, groove)
    });
    let top = select.search.as_deref().map_or_else(|| heading(&select.heading, groove), search);
    let place = [chip(&select.caption, INK, CREAM).shrink(), space()];
    let bar = row(place.into_iter().chain(select.tools.iter().enumerate().map(tool))).gap(TIGHT);
    let left = column([top.below(GAP), bar, list]);

    let chart = select.charts.get(select.chart).filter(|_| select.status.is_none());
    let song = column([
        maybe(select.card(select.selected), |song| about(song, select.cover.as_ref())),
        maybe(select.status.as_ref(), status),
        maybe(chart, |_| tabs(select, groove)),
        maybe(chart, |chart| density(select, chart)),
    ]);
    let scores = chart.map_or_else(|| column([]), |chart| scores(chart, &select.options));
    let right = column([
        panel(song.gap(GAP), CYAN).height(270.0).spare(2.0),
        scores.height(188.0).spare(1.0),
    ]);
    let right = right.gap(WIDE).grow().spare(1.25).slid(400.0 * groove.away(1), 0.0);
    page([row([left.gap(GAP).grow(), right]).stretched().gap(PAD + TIGHT).grow()])
}

fn search(query: &str) -> Element<'_> {
    let label = text("SEARCH", display(SMALL).colour(MAGENTA)).pad(GAP, 0.0);
    let caret = column([]).width(HAIR).height(PAD).backed(MAGENTA, Slab::upright);
    let field = row([label, text(query, body(LARGE).colour(INK)).shrink(), caret]).gap(HAIR);
    field.pad(SNUG, SNUG).backed(CREAM, |it| it.inked().casting(CYAN, 5.0))
}

fn tool((index, Hint { keys, does }): (usize, &Hint)) -> Element<'_> {
    let target = Target::Tool(index);
    let words = [text(keys, body(13.0).colour(CYAN)), text(does, body(13.0))];
    row(words).gap(TIGHT).pad(GAP, 3.0).target(target).under(move |canvas, area| {
        canvas.fill(area, if canvas.is_hovered(target) { RAISED } else { INK });
    })
}

fn framed(picture: Option<&Picture>, size: Vec2) -> Element<'_> {
    let paint = move |canvas: &mut Canvas, area: Slab| {
        canvas.fill(area.upright().edged(INK, HAIR), NIGHT);
        match picture {
            Some(picture) => canvas.picture(picture, area.upright(), WHITE),
            None => canvas.icon(Icon::Note, area.centre(), LARGE, RAISED),
        }
    };
    painted(paint).width(size.x).height(size.y)
}

/// With `has_art`, it leaves room for a thumbnail, so that the titles stand in line.
fn card(song: &SongCard, is_selected: bool, has_art: bool) -> Element<'_> {
    let (strong, weak) = if is_selected { (INK, RAISED) } else { (CREAM, DUSK) };
    let (title, byline) = if song.is_broken { (weak, MAGENTA) } else { (strong, weak) };
    let details = row([
        text(&song.byline, body(SMALL).colour(byline)).shrink(),
        space(),
        icon(Icon::Star, FINE, weak).when(!song.stars.is_empty()),
        text(&song.stars, body(SMALL).colour(weak)),
    ]);
    let words = column([text(&song.title, display(LARGE).colour(title)), details.gap(TIGHT)]);
    let badge = match song.rank {
        Some(rank) => rosette(rank, MARGIN),
        None => icon(Icon::Note, 22.0, if is_selected { MAGENTA } else { RAISED })
            .width(MARGIN)
            .when(!has_art),
    };
    let thumbnail = framed(song.thumbnail.as_ref(), Vec2::splat(THUMBNAIL)).when(has_art);
    let heart = icon(Icon::Heart, PLAIN, MAGENTA).when(song.is_favourite);
    row([thumbnail, words.gap(HAIR).grow(), heart, badge]).gap(GAP).pad(WIDE, 0.0)
}

fn about<'a>(song: &'a SongCard, cover: Option<&'a Picture>) -> Element<'a> {
    let facts = [&song.style, &song.bpm, &song.length].map(|fact| chip(fact, RAISED, CREAM));
    let title = text(&song.title, display(HEADING).shining(GOLD).inked());
    let words = column([title, text(song.credit(), body(PLAIN)), row(facts).gap(6.0).clipped()]);
    let cover = maybe(cover, |picture| {
        let size = Vec2::from(picture.size().map(|side| side as f32));
        framed(Some(picture), size * (COVER / size).min_element())
    });
    row([words.gap(GAP).grow(), cover]).gap(SNUG)
}

fn status(status: &Status) -> Element<'_> {
    let progress = maybe(status.progress, |full| meter(full, CYAN, INK).height(SMALL));
    column([paragraph(&status.text, body(PLAIN), 5), space(), progress]).grow()
}

fn tabs(select: &SongSelect, groove: Groove) -> Element<'_> {
    let tab = |index: usize, name| tab(name, Target::Chart(index), index == select.chart, groove);
    let (shown, tabs) = match select.lone_tab(44) {
        Some((name, number)) => {
            let number = text(number, display(PLAIN).colour(DUSK)).pad(GAP, 0.0);
            (select.chart..select.chart + 1, row([tab(select.chart, name), number]))
        }
        None => {
            let shown = scrolled(select.charts.len(), TABS_MAX, select.chart, None);
            let named = |index: usize| tab(index, select.charts[index].tab().to_uppercase());
            (shown.clone(), row(shown.map(named)))
        }
    };
    // The arrows stand in the panel's padding, so that the tabs stay still as they come and go.
    let before = maybe(shown.start.checked_sub(1), |index| arrow(-1, Target::Chart(index), CYAN));
    let after = arrow(1, Target::Chart(shown.end), CYAN).when(shown.end < select.charts.len());
    tabs.pin(0.0, 0.5, before.slid(-SNUG, 0.0)).pin(1.0, 0.5, after.slid(SNUG, 0.0))
}

fn density<'a>(select: &'a SongSelect, chart: &'a ChartCard) -> Element<'a> {
    let facts = row([
        icon(Icon::Star, PLAIN, GOLD),
        text(format!("{:.1}", chart.stars), display(LARGE).colour(GOLD)),
        text(&chart.source_rating, display(SMALL).colour(CYAN)).pad(TIGHT, 0.0),
        caption(&chart.facts).pad(GAP, 0.0).grow(),
        caption(&format!("peak {} a second", chart.peak)),
    ]);
    let graph = painted(|canvas, area| {
        let bars = select.density(chart.density.len());
        let bars = bars.map(|height| (height, CYAN.mix(MAGENTA, height.powi(3))));
        bar_chart(canvas, area, bars.collect());
    });
    column([facts.gap(TIGHT), graph.grow().below(TIGHT)]).gap(GAP).grow()
}

fn scores<'a>(chart: &'a ChartCard, options: &'a [String]) -> Element<'a> {
    let options = row(options.iter().map(|it| chip(it, MAGENTA, INK))).gap(TIGHT).clipped().grow();
    let list = match chart.scores.is_empty() {
        true => text("No score yet", body(PLAIN).colour(DUSK).centred()),
        false => column(chart.scores.iter().map(score)).gap(TIGHT).clipped(),
    };
    let top = row([caption("Best scores"), options]).gap(SNUG).height(LARGE);
    panel(column([top, list.grow()]).gap(TIGHT), GOLD)
}

fn score(ScoreCard { best, when, is_earlier }: &ScoreCard) -> Element<'_> {
    let [strong, accent, gold] = if *is_earlier { [DUSK; 3] } else { [CREAM, CYAN, GOLD] };
    let parts = [
        rosette(best.letter, 31.0).faded(if *is_earlier { 0.5 } else { 1.0 }),
        text(thousands(best.score), display(LARGE).colour(strong).right()).width(96.0),
        text(&best.accuracy, display(PLAIN).colour(accent).right()).width(70.0),
        text("FULL COMBO", display(FINE).colour(gold)).when(best.full_combo),
        text(when, body(SMALL).colour(DUSK).right()).grow(),
    ];
    row(parts).gap(GAP).pad(SNUG, 0.0).filled(NIGHT)
}
