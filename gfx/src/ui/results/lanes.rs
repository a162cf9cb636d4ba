//! How a lane level went.

use downbeat_view::words::thousands;
use downbeat_view::{GraphPoint, Histogram, LaneResult, Results, ease_out, palette};
use glam::{Vec2, vec2};

use crate::ui::draw::colour::*;
use crate::ui::draw::{Align, Canvas, Pose, Slab, body, display, slab};
use crate::ui::{Groove, widgets};

/// A long chart is thinned to about this many marks of each kind.
const MARKS_MAX: usize = 600;

pub fn draw(page: &mut Canvas, results: &Results, result: &LaneResult, groove: Groove) {
    widgets::heading(page, &results.headline, groove);
    page.posed(Pose::at(-400.0 * groove.away(1), 0.0), |page| {
        widgets::panel(page, slab(36.0, 96.0, 430.0, 312.0), MAGENTA);
        page.text(&results.subtitle, vec2(64.0, 118.0), body(15.0).within(380.0));
        score(page, result, groove);
        figures(page, result);
        if let Some(race) = result.race {
            let style = body(14.0).colour(rgb(race.colour())).right();
            page.text(&race.words(), vec2(440.0, 143.0), style);
        }
        if results.new_best {
            super::new_best(page, vec2(404.0, 94.0), groove);
        }
    });
    page.posed(Pose::at(400.0 * groove.away(2), 0.0), |page| {
        widgets::panel(page, slab(492.0, 96.0, 430.0, 146.0), CYAN);
        histogram(page, &result.histogram, slab(518.0, 128.0, 378.0, 84.0).upright());
        widgets::panel(page, slab(486.0, 256.0, 430.0, 152.0), CYAN);
        timeline(page, result, slab(512.0, 288.0, 378.0, 104.0).upright());
    });
}

fn score(page: &mut Canvas, result: &LaneResult, groove: Groove) {
    let scale = groove.stamp(groove.age - 0.15, 0.6) + 0.04 * groove.throb;
    page.posed(Pose::at(128.0, 206.0).turned(-6.0).scaled(scale), |page| {
        widgets::rank(page, result.rank, Vec2::ZERO, 136.0);
    });
    let counted = if groove.calm { 1.0 } else { ease_out(groove.age / 0.7) };
    let score = thousands((result.score as f64 * f64::from(counted)) as i64);
    page.counter(&score, vec2(440.0, 178.0), display(44.0).shining(GOLD).inked().right());
    for (line, (grade, name, count, share)) in result.tallies().enumerate() {
        let (y, colour) = (218.0 + 24.0 * line as f32, rgb(palette::grade(grade)));
        page.text(&name.to_uppercase(), vec2(216.0, y), display(15.0).colour(colour));
        let track = slab(292.0, y - 5.0, 92.0, 10.0);
        page.fill(track, INK);
        page.fill(track.part(0.0, counted * share), colour);
        page.text(&count.to_string(), vec2(438.0, y), display(18.0).right().within(48.0));
    }
}

fn figures(page: &mut Canvas, result: &LaneResult) {
    for (index, figure) in result.figures.iter().take(6).enumerate() {
        let (column, line) = ((index % 3) as f32, (index / 3) as f32);
        let cell = slab(56.0 + 129.0 * column - 4.0 * line, 292.0 + 52.0 * line, 125.0, 48.0);
        page.fill(cell.leaning(0.08), NIGHT);
        widgets::caption(page, &figure.label, cell.at(0.08, 0.27), Align::Left);
        page.text(&figure.value, cell.at(0.09, 0.67), display(20.0).within(106.0));
    }
}

fn histogram(page: &mut Canvas, histogram: &Histogram, area: Slab) {
    widgets::caption(page, "Timing", area.at(0.0, 0.0) - vec2(0.0, 14.0), Align::Left);
    page.fill(area, NIGHT);
    let tallest = histogram.bins.iter().copied().max().unwrap_or(0).max(1) as f32;
    let share = 1.0 / histogram.bins.len() as f32;
    for (bin, count) in histogram.bins.iter().enumerate() {
        let grade = histogram.grade_at((bin as f32 + 0.5) * share);
        let height = 1.0 + (area.height - 6.0) * *count as f32 / tallest;
        let x = area.at(bin as f32 * share, 0.5).x + 1.0;
        let bar = slab(x, area.bottom() - height, area.width * share - 2.0, height);
        page.fill(bar.upright(), rgb(palette::grade(grade)));
    }
    page.line(area.at(0.5, 0.0), area.at(0.5, 1.04), 1.5, CREAM);
    let label = body(12.0).colour(DUSK);
    let [early, late] = histogram.ends();
    page.text(&early, area.at(0.0, 1.15), label);
    page.text("on time", area.at(0.5, 1.15), label.centred());
    page.text(&late, area.at(1.0, 1.15), label.right());
}

/// Each hit's error through the song, with misses along the bottom and health over both.
fn timeline(page: &mut Canvas, result: &LaneResult, area: Slab) {
    let above = area.y - 14.0;
    widgets::caption(page, "Through the song", vec2(area.x, above), Align::Left);
    let mut end = area.right();
    for (name, colour) in [("| miss", MAGENTA), ("• hit", GOLD), ("— health", CREAM)] {
        end -= page.text(name, vec2(end, above), body(12.0).colour(colour).right()) + 12.0;
    }
    page.fill(area, NIGHT);
    page.line(area.at(0.0, 0.5), area.at(1.0, 0.5), 1.0, RAISED);
    let reach_ms = result.histogram.reach_ms;
    let (hits, misses): (Vec<GraphPoint>, _) =
        result.graph.iter().partition(|point| point.error_ms.is_some());
    for point in thinned(&hits).chain(thinned(&misses)) {
        let Some(error_ms) = point.error_ms else {
            page.line(area.at(point.progress, 0.84), area.at(point.progress, 1.0), 1.5, MAGENTA);
            continue;
        };
        let grade = result.histogram.grade(error_ms);
        let at = area.at(point.progress, 0.5 + 0.47 * (error_ms / reach_ms).clamp(-1.0, 1.0));
        page.fill(slab(at.x - 1.2, at.y - 1.2, 2.4, 2.4), rgb(palette::grade(grade)));
    }
    let health = |point: &GraphPoint| area.at(point.progress, 0.97 - 0.94 * point.health);
    let path: Vec<Vec2> = thinned(&result.graph).chain(result.graph.last()).map(health).collect();
    for step in path.windows(2) {
        page.line(step[0], step[1], 1.8, CREAM);
    }
    let label = body(11.0).colour(DUSK).inked();
    page.text("early", area.at(0.01, 0.16), label);
    page.text("late", area.at(0.01, 0.84), label);
}

fn thinned(points: &[GraphPoint]) -> impl Iterator<Item = &GraphPoint> {
    points.iter().step_by(points.len() / MARKS_MAX + 1)
}
