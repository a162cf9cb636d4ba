//! A lane level's rank, figures and graphs.

use downbeat_view::palette::{self, CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA, Rgb};
use downbeat_view::words::thousands;
use downbeat_view::{Grade, Rank};
use downbeat_view::{HeroAct, Histogram, JudgementCount, LaneResult, View, count_up};
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Points};

use crate::art::{self, mix};
use crate::screens::Cut;
use crate::screens::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width};

pub fn draw(
    sheet: &mut Sheet,
    [mut upper, mut lower]: [Rect; 2],
    result: &LaneResult,
    view: &View,
) {
    let grown = count_up(view.age, view.look.reduced_motion);
    let is_roomy = upper.width >= 110 && upper.height >= 12;
    let gap = 1 + u16::from(is_roomy);
    if is_roomy {
        let act = if result.letter.rank == Rank::F { HeroAct::Fall } else { HeroAct::Cheer };
        let figure = upper.cut_right(upper.width / 5);
        art::musician(result.musician, act, view.age, figure, sheet.buffer, sheet.detail);
    }
    let shade = palette::rank(result.letter.rank);
    let rank = sheet.card(upper.cut_left(if is_roomy { 30 } else { 20 }), "RANK", shade);
    rays(sheet, rank, shade);
    sheet.display(rank, result.letter.word, bold(shade).centred());
    upper.cut_left(gap);
    let inside =
        sheet.card(upper, &format!("SCORE · {}", result.judge), CYAN).inset(1, is_roomy.into());
    if let Some(race) = result.race {
        let words = race.words();
        sheet.tag(&mut upper.cut_top(1).cut_right(width(&words) + 4), &words, race.colour());
    }
    score(sheet, inside, result, grown);

    let timing = lower.cut_left(lower.width * 9 / 20);
    let inside = sheet.card(timing, "TIMING", GOLD);
    histogram(sheet, inside, &result.histogram, grown);
    lower.cut_left(gap);
    let inside = sheet.card(lower, "THE SONG", MAGENTA);
    graph(sheet, inside, result, grown);
}

/// A sunburst that fades toward the edges.
fn rays(sheet: &mut Sheet, area: Rect, shade: Rgb) {
    let mut canvas = art::DotCanvas::new(area, DEEP);
    let (width, height) = (canvas.width(), canvas.height());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (across, down) = ((2 * x + 1 - width) as f32, (2 * y + 1 - height) as f32);
        let near = 1.0 - (across / width as f32).hypot(down / height as f32) * 0.85;
        let ray = 0.55 + 0.45 * ((down.atan2(across) * 8.0).cos() * 3.0).clamp(-1.0, 1.0);
        canvas.set(x, y, mix(DEEP, shade, (near * ray * 0.6).min(0.22)));
    }
    canvas.render(sheet.buffer);
}

fn score(sheet: &mut Sheet, mut area: Rect, result: &LaneResult, grown: f32) {
    let counted = result.counted_score(grown);
    let is_tall = area.height >= 12;
    let mut left = if is_tall { area.cut_top(4) } else { area.cut_left(area.width / 2) };
    let number = left.cut_top(if is_tall { 4 } else { 3 });
    let digits = if number.width < 32 { counted.replace(',', "") } else { counted };
    sheet.display(number, &digits, bold(LIMELIGHT));
    if is_tall {
        area.cut_top(1);
        left = area.cut_left(area.width / 2);
    } else {
        left.cut_top((left.height > 3).into());
    }
    area.cut_left(3);
    area.cut_top((!is_tall && area.height > 6).into());

    // Six counts do not fit under the number, and the last figures matter less.
    let counts = result.counts.len() as u16;
    if left.height < counts {
        std::mem::swap(&mut left, &mut area);
    }
    let widest = result.counts.iter().map(|it| width(it.word)).max().unwrap_or(0);
    let spacing = if is_tall && left.height + 1 >= 2 * counts { 2 } else { 1 };
    for (JudgementCount { word, tier, count }, share) in result.tallies() {
        let (mut line, shade) = (Rect { height: 1, ..left.cut_top(spacing) }, palette::tier(tier));
        sheet.text(line.cut_left(widest + 1), word, bold(shade));
        sheet.text(line.cut_right(6), &thousands(count), bold(LIMELIGHT).right());
        sheet.gauge(line, share * grown, shade, FAINT);
    }
    for figure in &result.figures {
        let mut line = area.cut_top(1);
        sheet.text(
            line.cut_right(width(&figure.value) + 1),
            &figure.value,
            bold(LIMELIGHT).right(),
        );
        sheet.text(line, &figure.label, plain(DUSK));
    }
}

fn histogram(sheet: &mut Sheet, mut area: Rect, histogram: &Histogram, grown: f32) {
    // An odd number of columns keeps zero in the middle.
    area.width -= (area.width + 1) % 2 * area.width.min(1);
    let axis = area.cut_bottom(1);
    let [early, late] =
        if axis.width >= 34 { histogram.ends() } else { ["early", "late"].map(String::from) };
    sheet.text(axis, &early, plain(DUSK));
    sheet.text(axis, &late, plain(DUSK).right());
    sheet.text(axis, "0", plain(PALE).centred());
    for (column, (grade, height)) in area.columns().zip(histogram.bars(area.width.into())) {
        let shade = palette::grade(grade);
        sheet.mark(column.x, area.bottom() - 1, '▁', mix(shade, DEEP, 0.7));
        sheet.column(column, height * grown, |up| mix(shade, DEEP, 0.35 - 0.35 * up));
    }
}

/// Each hit's error through the song, with late above the line; then misses, and health.
fn graph(sheet: &mut Sheet, mut area: Rect, result: &LaneResult, grown: f32) {
    let mut labels = area.cut_left(if area.width >= 36 { 7 } else { 2 });
    let is_worded = labels.width > 2;
    let health = area.cut_bottom(1 + area.height / 16);
    let heart = labels.cut_bottom(health.height).cut_bottom(1);
    sheet.text(heart, if is_worded { "health" } else { "♥" }, plain(DUSK));
    let [upper, lower] = Histogram::GRAPH_ENDS;
    sheet.text(labels, if is_worded { upper } else { "+" }, plain(DUSK));
    sheet.text(labels.cut_bottom(1), if is_worded { lower } else { "-" }, plain(DUSK));

    let points = &result.graph[..result.graph.partition_point(|point| point.progress <= grown)];
    let dots = |grade: Grade| -> Vec<(f64, f64)> {
        let hits = points.iter().filter_map(|point| Some((point.progress, point.error_ms?)));
        let hits = hits.filter(|(_, error)| result.histogram.grade(*error) == grade);
        hits.map(|(along, error)| (along.into(), result.histogram.height_of(error).into()))
            .collect()
    };
    let zero: Vec<_> =
        (0..area.width).map(|x| (f64::from(x) / f64::from(area.width), 0.0)).collect();
    Canvas::default()
        .marker(Marker::Braille)
        .background_color(DEEP.into())
        .x_bounds([0.0, 1.0])
        .y_bounds([-1.0, 1.0])
        .paint(|plot| {
            plot.draw(&Points::new(&zero, mix(FAINT, DUSK, 0.4).into()));
            for grade in [Grade::Good, Grade::Perfect] {
                plot.draw(&Points::new(&dots(grade), palette::grade(grade).into()));
            }
        })
        .render(area, sheet.buffer);

    let last = f32::from(area.width.saturating_sub(1));
    for point in points.iter().filter(|point| point.error_ms.is_none()) {
        sheet.mark(area.x + (point.progress.clamp(0.0, 1.0) * last) as u16, area.y, '×', MAGENTA);
    }
    let played = points.last().map_or(-1.0, |point| point.progress);
    for column in health.columns() {
        let along = f32::from(column.x - health.x) / last.max(1.0);
        let next = points.partition_point(|point| point.progress <= along);
        if let Some(point) = points.get(next.saturating_sub(1)).filter(|_| along <= played) {
            sheet.column(column, point.health * 0.75, |_| {
                mix(MAGENTA, mix(CYAN, DEEP, 0.4), point.health)
            });
        }
    }
}
