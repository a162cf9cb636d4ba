//! What a lesson or drill asks for.

use downbeat_view::{LessonCard, LessonStep};

use crate::ui::prelude::*;

pub fn card(card: &LessonCard, groove: Groove) -> Element<'_> {
    let steps = card.steps.iter().enumerate().flat_map(|(index, own)| {
        [icon(Icon::Chevron, FINE, DUSK), step(own, index.cmp(&card.met), groove)]
    });
    let remark = if card.met == card.steps.len() { CYAN } else { GOLD };
    let head = row([
        text(card.title.to_uppercase(), display(PLAIN).colour(MAGENTA)),
        space(),
        text(&card.remark, display(PLAIN).colour(remark)),
    ]);
    let parts = [
        head,
        paragraph(&card.text, body(PLAIN).centred(), 2),
        row(steps.skip(1)).gap(GAP).packed(Align::Centre).height(TITLE),
    ];
    let card = column(parts).gap(GAP).pad(PAD, GAP).share(0.94).width_max(820.0).hug(Align::Centre);
    card.above(GAP).backed(INK, |it| it.sheared(GAP).edged(MAGENTA, HAIR))
}

/// `place` is before, at or after the one that is wanted now.
fn step(step: &LessonStep, place: std::cmp::Ordering, groove: Groove) -> Element<'_> {
    let (fill, ink) = if place.is_eq() { (RAISED, CREAM) } else { (NIGHT, DUSK) };
    let parts = [
        icon(Icon::Tick, PLAIN, CYAN).when(place.is_lt()),
        key_cap(&step.key, CREAM).when(!step.key.is_empty()),
        maybe(step.played, |played| move_icon(played, PLAIN)),
        text(&step.label, display(PLAIN).colour(ink)),
    ];
    let edge = if place.is_eq() { CYAN.mix(CREAM, groove.throb) } else { NIGHT };
    row(parts).gap(6.0).pad(SNUG, 3.0).backed(fill, move |it| it.edged(edge, HAIR))
}
