//! The profile: a list of plays on the left, and the rating, strengths and lanes on the right.

use downbeat_view::{LaneBars, ProfileEntry, ProfileView, RatingGraph, StrengthBar, count_up};

use super::prelude::*;
use super::rows;

/// The rating's graph has a column to so many units.
const GRAPH_STEP: f32 = 3.0;

pub fn screen(profile: &ProfileView, groove: Groove) -> Element<'_> {
    let tabs = profile.tabs.iter().enumerate();
    let tabs =
        tabs.map(|(at, name)| tab(name.to_uppercase(), Target::Tab(at), at == profile.tab, groove));
    let list = rows::list(profile.entries.len(), profile.selected, 50.0, groove, move |index| {
        let is_selected = index == profile.selected;
        let face = entry(&profile.entries[index], is_selected);
        rows::button(face, Target::Song(index), is_selected, groove)
    });
    let left = [heading("Profile", groove).below(GAP), row(tabs), list, rows::help(&profile.help)];

    let grown = count_up(groove.age, groove.calm);
    let bars = profile.strengths.iter().enumerate();
    let bars = bars.map(|(index, bar)| strength(index, bar, profile.fullness(bar) * grown));
    let right = column([
        panel(rating(profile, grown), GOLD).height(150.0).spare(2.0),
        panel(column(bars), CYAN).height(116.0).spare(1.0),
        panel(lanes(&profile.lanes, grown), MAGENTA).height(160.0).spare(1.0),
    ]);
    let right = right.gap(WIDE).grow().spare(1.15).slid(400.0 * groove.away(1), 0.0);
    page([row([column(left).gap(GAP).grow(), right]).stretched().gap(PAD + TIGHT).grow()])
}

fn entry(entry: &ProfileEntry, is_selected: bool) -> Element<'_> {
    let [strong, weak, gold, accent] =
        if is_selected { [INK, RAISED, INK, RAISED] } else { [CREAM, DUSK, GOLD, CYAN] };
    let upper = row([
        text(&entry.title, display(18.0).colour(strong)).shrink(),
        space(),
        icon(Icon::Star, SMALL, if is_selected { MAGENTA } else { GOLD }),
        text(&entry.figure, display(18.0).colour(gold)),
    ]);
    let lower = row([
        text(&entry.chart, body(SMALL).colour(weak)).shrink(),
        space(),
        text(&entry.aside, body(SMALL).colour(accent)),
    ]);
    column([upper.gap(TIGHT), lower.gap(TIGHT)]).gap(HAIR).packed(Align::Centre).pad(WIDE, 0.0)
}

fn rating(profile: &ProfileView, grown: f32) -> Element<'_> {
    let number = text(&profile.rating, display(56.0).shining(GOLD).inked());
    let words = [caption("Skill rating"), number, text(&profile.caption, body(SMALL))];
    let words = column(words).gap(GAP).packed(Align::Centre).width(132.0);
    let (graph, label) = (&profile.graph, body(FINE).colour(DUSK));
    let top = text(format!("{:.1}", graph.top()), label.inked()).when(!graph.steps.is_empty());
    let plotted = column([top]).pad(TIGHT, TIGHT).under(move |canvas, area| {
        plot(canvas, area.upright(), graph, grown);
    });
    let axis = row([text(&graph.ends[0], label), space(), text(&graph.ends[1], label)]);
    row([words, column([plotted.grow(), axis]).gap(TIGHT).grow()]).stretched().gap(GAP)
}

fn plot(canvas: &mut Canvas, area: Slab, graph: &RatingGraph, grown: f32) {
    canvas.fill(area, NIGHT);
    canvas.fill(area.thinned(1.0), RAISED);
    if graph.steps.is_empty() {
        return;
    }
    let (area, columns) = (area.layer(0.04, 1.0), ((area.width / GRAPH_STEP) as usize).max(2));
    let mut path = Vec::with_capacity(columns);
    for (column, height) in graph.heights(columns).enumerate() {
        let ([from, to], top) =
            ([column, column + 1].map(|it| it as f32 / columns as f32), 1.0 - height * grown);
        canvas.fill(area.part(from, to).grown(-0.5, 0.0).layer(top, 1.0), NIGHT.mix(GOLD, 0.3));
        path.push(area.at((from + to) / 2.0, top));
    }
    path.windows(2).for_each(|step| canvas.line(step[0], step[1], 2.2, GOLD));
    path.last().into_iter().for_each(|end| canvas.inked_icon(Icon::Disc, *end, 9.0, CREAM));
}

fn strength(index: usize, bar: &StrengthBar, full: f32) -> Element<'_> {
    let (target, colour) = (Target::Strength(index), rgb(bar.colour()));
    let name = display(SMALL).colour(if bar.is_trained { GOLD } else { CREAM });
    let parts = [
        text(bar.name.to_uppercase(), name).width(104.0),
        meter(full, colour, INK).height(10.0).grow(),
        text(bar.figure(), display(PLAIN).colour(colour).right()).width(48.0),
    ];
    row(parts).pad(GAP, 0.0).grow().target(target).under(move |canvas, area| {
        if bar.is_trained || canvas.is_hovered(target) {
            canvas.fill(area, RAISED);
        }
    })
}

fn lanes(lanes: &LaneBars, grown: f32) -> Element<'_> {
    if lanes.accuracies.is_empty() {
        return column([
            caption("Lanes"),
            text("No plays yet", body(PLAIN).colour(DUSK).centred()).grow(),
        ]);
    }
    let bars = lanes.bars().enumerate().map(|(lane, (height, colour))| {
        let bar = painted(move |canvas, area| {
            canvas.fill(area.upright(), NIGHT);
            canvas.fill(area.upright().layer(1.0 - height * grown, 1.0), rgb(colour));
        });
        let label = lanes.label(lane, 56 / lanes.accuracies.len());
        column([bar.grow(), text(label, body(FINE).centred())]).gap(TIGHT).grow()
    });
    let hands = lanes.hands.iter().map(|hand| figure(hand, body(SMALL)).grow());
    column([caption(&lanes.caption), row(bars).stretched().gap(6.0).grow(), row(hands).gap(GAP)])
        .gap(GAP)
}
