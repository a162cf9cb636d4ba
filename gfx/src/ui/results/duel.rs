//! How a duel went, in the space between the fighters.

use downbeat_view::{DuelResult, Results, Side};

use crate::ui::prelude::*;

pub fn outcome<'a>(results: &'a Results, result: &'a DuelResult, groove: Groove) -> Element<'a> {
    let halves = Half::both(result.fighters);
    let colour = halves[result.winner].colour;
    let lines = result.table.iter().enumerate().map(|(line, (label, values))| {
        let [left, right] = halves.map(|half| {
            half.facing(text(&values[half.side], display(PLAIN).colour(half.colour))).share(0.28)
        });
        let parts = row([left, text(label, body(SMALL).centred()).grow(), right]).pad(SNUG, 0.0);
        parts.grow().filled(NIGHT.faded((line % 2 == 0).into()))
    });
    let habit = |side: Side| {
        text(&result.habits[side], body(13.0).colour(halves[side].colour).centred().within(340.0))
    };
    let card = column([
        row(halves.map(|half| player(result, half))).gap(TIGHT),
        column(lines).grow().spare(2.4),
        habit(Side::One),
        painted(move |canvas, area| graph(canvas, area.upright(), result, halves)).grow(),
        habit(Side::Two),
    ]);
    let card = panel(card.gap(6.0), colour).width(390.0).grow().pin(
        1.1,
        0.0,
        super::new_best(results, groove),
    );
    let headline = announce(&results.headline, &results.subtitle, colour);
    let headline = headline.scaled(0.76 * groove.stamp(groove.age, 0.6));
    let away = groove.away(2);
    column([
        column([]).height(98.0).pin(0.5, 0.46, headline),
        card.slid(0.0, 60.0 * away).faded(1.0 - away),
    ])
    .centred()
}

fn player(result: &DuelResult, half: Half) -> Element<'_> {
    let has_won = half.side == result.winner;
    let (fill, ink) = if has_won { (half.colour, INK) } else { (INK, half.colour) };
    let name = text(&result.players[half.side], display(PLAIN).colour(ink).centred());
    let star = inked_icon(Icon::Star, TITLE, CREAM).when(has_won);
    name.pad(WIDE, 5.0).grow().filled(fill).pin([0.0, 1.0][half.side], 0.45, star)
}

fn graph(canvas: &mut Canvas, area: Slab, result: &DuelResult, halves: [Half; 2]) {
    canvas.fill(area, INK);
    let columns = result.graph.len().min(area.width as usize);
    for (column, (side, height)) in result.leads(columns).enumerate() {
        let [from, to] = [column, column + 1].map(|edge| edge as f32 / columns as f32);
        let tip = 0.5 - 0.47 * height;
        let bar = area.part(from, to).layer(tip.min(0.5), tip.max(0.5));
        canvas.fill(bar.grown(0.3, 0.0), halves[side].colour);
    }
    canvas.fill(area.thinned(1.0), CREAM);
    for &(along, reader) in &result.reads {
        canvas.inked_icon(Icon::Gem, area.at(along, [0.1, 0.9][reader]), GAP, CREAM);
    }
}
