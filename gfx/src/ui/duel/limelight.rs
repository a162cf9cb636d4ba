//! The top of the screen: who is fighting, and who is winning.

use downbeat_view::DuelScene;
use downbeat_view::words::thousands;

use crate::ui::prelude::*;

/// From the edge of the screen to the end of the meter.
const PLATE: f32 = 186.0;

pub fn bar(scene: &DuelScene, halves: [Half; 2], groove: Groove) -> Element<'_> {
    let track = |area: Slab| slab(area.x, area.y + 7.0, area.width, 26.0).grown(-PLATE, 0.0);
    let lead = match scene.lead {
        Some((_, lead)) => text(lead.to_string(), display(LARGE).colour(INK).within(30.0)),
        None => icon(Icon::Note, LARGE, INK),
    };
    let marker =
        inked_icon(Icon::Burst, 50.0, CREAM).pin(0.5, 0.5, lead).scaled(1.0 + 0.1 * groove.throb);
    let [left, right] = halves.map(|half| half.facing(plate(scene, half)).hug(Align::Left));
    row([left, space(), clock(scene), space(), right])
        .above(13.0)
        .under(move |canvas, area| meter(canvas, track(area), scene, halves, groove))
        .over(move |canvas, area| {
            marker.draw_on(canvas, track(area).grown(-SNUG, 0.0).at(scene.marker(), 0.5))
        })
}

/// Each half is drawn as the left one, and mirrored.
fn meter(canvas: &mut Canvas, track: Slab, scene: &DuelScene, halves: [Half; 2], groove: Groove) {
    let (left, middle) = (track.part(0.0, 0.5), track.centre().x);
    let facing = |half: Half, slab: Slab| [slab, slab.mirrored(middle)][half.side];
    for half in halves {
        canvas.fill(facing(half, left.grown(6.0, 0.0)).edged(INK, 3.0), PANEL);
        let [from, to] = [[0.42, 0.0], [0.0, 0.42]][half.side];
        let goal = facing(half, left.grown(0.0, -3.0).part(0.0, 0.6));
        canvas.halftone(goal, half.colour.mix(PANEL, 0.3), from, to);
    }
    for half in halves {
        let held = ((1.0 - 2.0 * scene.marker()) * half.inward()).max(0.0);
        let hot = half.colour.mix(CREAM, 0.55 + 0.35 * groove.throb);
        let [from, to] = [[hot, half.colour], [half.colour, hot]][half.side];
        let light = left.upright().grown(0.0, -3.0).part(1.0 - held, 1.0);
        canvas.gradient(facing(half, light), from, to);
        for quarter in [0.25, 0.5, 0.75] {
            canvas.rule(facing(half, left), quarter, 2.5, INK);
        }
    }
    canvas.rule(track.upright(), 0.5, 3.0, INK);
}

fn plate(scene: &DuelScene, half: Half) -> Element<'_> {
    let fighter = &scene.fighters[half.side];
    let name = text(fighter.name.to_uppercase(), display(TITLE).inked()).pad(WIDE, 5.5);
    let points = text(thousands(fighter.points), display(PLAIN).colour(half.colour).tabular());
    let star = |is_won| icon(Icon::Star, PLAIN, if is_won { CREAM } else { RAISED });
    let score = row([points.grow()].into_iter().chain(scene.rounds(half.side).map(star))).gap(HAIR);
    let under = column([text(&fighter.player, body(SMALL)), score]).gap(TIGHT).pad(GAP, TIGHT);
    let under = under.bleed(Align::Left, WIDE).above(-1.0).width(PLATE + TIGHT).filled(INK);
    let name = name.bleed(Align::Left, WIDE).backed(half.colour, |it| it.edged(INK, 3.0));
    column([name, under]).width(PLATE)
}

fn clock(scene: &DuelScene) -> Element<'_> {
    let colour = if scene.is_nearly_over() { MAGENTA } else { CREAM };
    let left = text(scene.exchanges_left.max(0).to_string(), display(26.0).colour(colour));
    let clock =
        column([left, caption(&format!("Round {}", scene.round))]).centred().packed(Align::Right);
    // Two slabs that lean against each other make a keystone.
    clock.pad(0.0, TIGHT).width(84.0).height(56.0).above(31.0).under(|canvas, area| {
        canvas.fill(area.part(0.4, 1.0), INK);
        canvas.fill(area.part(0.4, 1.0).mirrored(area.centre().x), INK);
    })
}
