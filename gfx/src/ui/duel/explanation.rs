//! Over the fighters' heads: both moves, which beat which, what it pulled, and why.

use downbeat_view::{Explanation, Side};

use crate::ui::prelude::*;

pub fn plate(said: &Explanation, halves: [Half; 2], groove: Groove) -> Element<'_> {
    let colour = said.winner.map_or(CREAM, |(side, _)| halves[side].colour);
    let [left, right] = halves.map(|half| {
        let near = [Align::Right, Align::Left][half.side];
        row([played(said, half, groove)]).width(250.0).packed(near)
    });
    let verb = text(said.verb, display(PLAIN).inked().centred()).width(74.0);
    let why = text(&said.why, display(PLAIN).colour(colour).within(600.0));
    let why = why.pad(WIDE, 3.0).backed(INK, |it| it.sheared(6.0));
    column([row([left, verb, right]).height(HEADING), why]).gap(TIGHT).centred()
}

/// The winner's is large and in their colour, and the loser's is small, grey and struck out.
fn played(said: &Explanation, half: Half, groove: Groove) -> Element<'_> {
    let (played, word) = (said.moves[half.side], said.word(half.side));
    let pull = said.winner.filter(|(side, _)| *side == half.side).map(|(_, pull)| pull);
    let Some(pull) = pull else {
        let has_lost = said.winner.is_some() && played.is_some();
        let face = row([
            maybe(played, |it| move_icon(it, LARGE)),
            text(word, display(LARGE).colour(DUSK)),
        ]);
        let face = face.gap(TIGHT).pad(SNUG, TIGHT).backed(INK, |it| it.edged(RAISED, HAIR));
        return face.over(move |canvas, area| {
            if has_lost {
                canvas.line(area.at(0.04, 0.7), area.at(0.96, 0.3), HAIR, CREAM.faded(0.6));
            }
        });
    };
    let sign = maybe(played, |it| inked_icon(Icon::of(it), TITLE, move_colour(it)));
    let face = row([sign, text(word, display(TITLE).colour(INK))]).gap(6.0).pad(SNUG, HAIR);
    let face = face.backed(half.colour, |it| it.edged(INK, 3.0));
    let pull = text(format!("+{pull}"), display(HEADING).casting(half.colour));
    let parts = if half.side == Side::One { [pull, face] } else { [face, pull] };
    row(parts).gap(GAP).scaled(groove.stamp(said.age, 0.18))
}
