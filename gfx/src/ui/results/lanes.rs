//! How a lane level went.

use downbeat_view::{
    GraphPoint, Histogram, JudgementCount, LaneResult, Results, count_up, palette,
};

use crate::ui::prelude::*;

/// A long chart is thinned to about this many marks of each kind.
const MARKS_MAX: usize = 600;

pub fn outcome<'a>(results: &'a Results, result: &'a LaneResult, groove: Groove) -> Element<'a> {
    let figures = result.figures.chunks(3).map(|line| {
        let cells =
            line.iter().map(|it| figure(it, display(LARGE)).pad(SNUG, 6.0).packed(Align::Centre));
        let cells =
            cells.map(|cell| cell.share(0.33).shrink().backed(NIGHT, |it| it.sheared(TIGHT)));
        row(cells).stretched().gap(TIGHT).spare(1.0)
    });
    let race = maybe(result.race, |race| {
        text(race.words(), body(SMALL).colour(rgb(race.colour())).right())
    });
    let top =
        [text(&results.subtitle, body(SMALL)).above(TIGHT), race, score(result, groove).spare(3.0)];
    let left = panel(column(top.into_iter().chain(figures)).gap(TIGHT), MAGENTA).grow();
    let left =
        left.pin(0.86, 0.0, super::new_best(results, groove)).slid(-400.0 * groove.away(1), 0.0);
    let graphs = [histogram(&result.histogram), timeline(result).slid(-6.0, 0.0)];
    let right = column(graphs.map(|it| panel(it.gap(6.0), CYAN).grow())).gap(SNUG).grow();
    let panels = row([left, right.slid(400.0 * groove.away(2), 0.0)]).stretched().gap(PAD);
    column([heading(&results.headline, groove), panels.grow()]).gap(PAD)
}

fn score(result: &LaneResult, groove: Groove) -> Element<'_> {
    let counted = count_up(groove.age, groove.calm);
    let score = result.counted_score(counted);
    let score = text(score, display(BANNER).shining(GOLD).inked().right().tabular());
    let (names, size, gap) =
        if result.counts.len() > 3 { (92.0, SMALL, 3.0) } else { (72.0, PLAIN, GAP) };
    let tallies = result.tallies().map(|(JudgementCount { word, tier, count }, share)| {
        let colour = rgb(palette::tier(tier));
        row([
            text(word.to_uppercase(), display(SMALL).colour(colour)).width(names),
            meter(counted * share, colour, INK).height(10.0).grow(),
            text(count.to_string(), display(size).right()).width(52.0),
        ])
    });
    let scale = groove.stamp(groove.age - 0.15, 0.6) + 0.04 * groove.throb;
    let rank = rosette(result.letter, 136.0).turned(-6.0).scaled(scale);
    let rank = column([rank, text(result.judge, body(SMALL).colour(DUSK))]).centred();
    row([rank, column([score].into_iter().chain(tallies)).gap(gap).grow()]).gap(WIDE)
}

fn histogram(histogram: &Histogram) -> Element<'_> {
    let graph = column([]).backed(NIGHT, Slab::upright).over(|canvas, area| {
        let bars = histogram.bars(histogram.bins.len());
        let bars = bars.map(|(grade, height)| (height, rgb(palette::grade(grade))));
        bar_chart(canvas, area.upright().layer(0.06, 1.0), bars.collect());
        canvas.rule(area.upright(), 0.5, 1.5, CREAM);
    });
    let (label, [early, late]) = (body(FINE).colour(DUSK), histogram.ends());
    let axis = [text(early, label), text("on time", label.centred()), text(late, label.right())];
    column([caption("Timing"), graph.grow(), row(axis.map(Element::grow))])
}

/// Each hit's error through the song, with misses along the top and health over both.
fn timeline(result: &LaneResult) -> Element<'_> {
    let keys = [("— health", CREAM), ("• hit", GOLD), ("| miss", MAGENTA)];
    let keys = keys.map(|(name, colour)| text(name, body(FINE).colour(colour)));
    let top = row([caption("Through the song").grow()].into_iter().chain(keys)).gap(SNUG);
    let [upper, lower] =
        Histogram::GRAPH_ENDS.map(|end| text(end, body(FINE).colour(DUSK).inked()));
    let graph = column([upper, space(), lower]).pad(TIGHT, GAP).grow();
    column([top, graph.under(|canvas, area| plot(canvas, area.upright(), result))])
}

fn plot(canvas: &mut Canvas, area: Slab, result: &LaneResult) {
    canvas.fill(area, NIGHT);
    canvas.fill(area.thinned(1.0), RAISED);
    let inside = area.grown(0.0, -3.0);
    let (hits, misses): (Vec<GraphPoint>, _) =
        result.graph.iter().partition(|point| point.error_ms.is_some());
    for point in thinned(&hits).chain(thinned(&misses)) {
        let Some(error_ms) = point.error_ms else {
            canvas.rule(area.layer(0.0, 0.16), point.progress, 1.5, MAGENTA);
            continue;
        };
        let at = inside.at(point.progress, 0.5 - result.histogram.height_of(error_ms) / 2.0);
        let colour = rgb(palette::grade(result.histogram.grade(error_ms)));
        canvas.fill(slab(at.x, at.y, 0.0, 0.0).grown(1.2, 1.2), colour);
    }
    let health = |point: &GraphPoint| inside.at(point.progress, 1.0 - point.health);
    let path: Vec<Vec2> = thinned(&result.graph).chain(result.graph.last()).map(health).collect();
    for step in path.windows(2) {
        canvas.line(step[0], step[1], 1.8, CREAM);
    }
}

fn thinned(points: &[GraphPoint]) -> impl Iterator<Item = &GraphPoint> {
    points.iter().step_by(points.len() / MARKS_MAX + 1)
}
