//! The beat marker, and the guide of training.

use downbeat_view::{DuelScene, Move, Passage};

use crate::ui::draw::Transform;
use crate::ui::prelude::*;

/// The rail shows this far ahead on each side.
const SECONDS: f32 = 1.1;

pub fn rail(scene: &DuelScene, halves: [Half; 2], groove: Groove) -> Element<'_> {
    let notes = halves.map(|half| {
        let note = scene.fighters[half.side].timing_note.as_deref().unwrap_or_default();
        column([text(note, display(PLAIN).centred().inked().colour(half.colour))]).grow()
    });
    let rail = painted(move |canvas, area| chevrons(canvas, area, scene, halves, groove));
    let rail = rail.height(if scene.training { BANNER } else { TITLE });
    let passage = maybe(scene.passage_note, |note| {
        let fill = if scene.passage == Passage::Verse { DUSK } else { CREAM };
        text(note, display(SMALL).colour(INK))
            .pad(SNUG, HAIR)
            .backed(fill, Slab::inked)
            .hug(Align::Centre)
    });
    let parts = column([passage, rail]).gap(GAP).pin(
        0.5,
        0.5,
        row(notes).width(330.0).when(scene.training),
    );
    parts.width(400.0).hug(Align::Centre).below(SNUG)
}

/// They close in from both sides, and meet on the beat.
fn chevrons(canvas: &mut Canvas, rail: Slab, scene: &DuelScene, halves: [Half; 2], groove: Groove) {
    let (centre, height) = (rail.centre(), rail.height);
    let span = |seconds: f32| seconds / SECONDS * 0.475;
    let right = rail.part(0.47, 1.0);
    canvas.fill(right, INK);
    canvas.fill(right.mirrored(centre.x), INK);
    for (window, colour) in [(scene.on_beat, RAISED), (scene.tight, DUSK)] {
        let zone = rail.upright().part(0.5 - span(window), 0.5 + span(window));
        canvas.fill(zone.grown(0.0, -3.0), colour);
    }
    for &due in scene.exchanges_due.iter().filter(|due| **due < SECONDS) {
        if due < 0.0 {
            let spent = -due / 0.2;
            let size = height * if groove.calm { 1.4 } else { 1.4 + spent };
            canvas.icon(Icon::Ring, centre, size, CREAM.faded(1.0 - spent));
            canvas.icon(Icon::Gem, centre, height * 1.3, CREAM.faded(1.0 - spent));
            continue;
        }
        for half in halves {
            let colour = half.colour.mix(CREAM, f32::from(due < scene.on_beat));
            let x = centre.x - half.inward() * (span(due) * rail.width + height * 0.15);
            let pose = Transform::at(x, centre.y).turned(90.0 - 90.0 * half.inward());
            canvas.posed(pose.faded(fading(due, SECONDS, 0.2)), |canvas| {
                canvas.icon(Icon::Chevron, Vec2::ZERO, height - 6.0, colour);
            });
        }
    }
    for way in [1.0, -1.0] {
        let at = centre - Vec2::Y * way * (height / 2.0 + TIGHT);
        canvas.pointer(Icon::Triangle, at, SMALL, 90.0 * way, CREAM);
    }
}

pub fn what_beats_what<'a>() -> Element<'a> {
    let named = |played: Move| {
        row([move_icon(played, PLAIN), text(played.name(), display(SMALL))]).gap(TIGHT).width(68.0)
    };
    let lines = [Move::Smash, Move::Guard, Move::Jab].map(|loser| {
        row([named(loser.counter()), text("beats", body(FINE).colour(DUSK)), named(loser)]).gap(GAP)
    });
    let card = column(lines).gap(6.0).pad(SNUG, GAP).above(SNUG);
    card.backed(INK, |it| it.sheared(GAP).edged(RAISED, 1.5))
}
