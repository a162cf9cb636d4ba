//! The screen after a play.

mod duel;
mod lanes;

use downbeat_view::{Outcome, Results};

use super::prelude::*;
use super::rows;

pub fn screen(results: &Results, groove: Groove) -> Element<'_> {
    let outcome = match &results.outcome {
        Outcome::Lanes(result) => lanes::outcome(results, result, groove),
        Outcome::Duel(result) => duel::outcome(results, result, groove),
    };
    let menu = &results.menu;
    let buttons = menu.rows.iter().enumerate().map(|(index, button)| {
        let is_selected = index == menu.selected;
        let label = text(&button.label, display(18.0).colour(rows::ink(is_selected)).centred());
        let label =
            label.pad(GAP, GAP).width(186.0).shrink().slid(0.0, 120.0 * groove.away(index + 4));
        rows::button(label, Target::Row(index), is_selected, groove)
    });
    // Each line keeps its room when it is empty, so that the buttons stay still.
    let line = |words, colour| {
        column([text(words, body(SMALL).colour(colour).centred().inked())]).height(SMALL)
    };
    let buttons = row(buttons).gap(SNUG).packed(Align::Centre);
    page([
        outcome.grow(),
        column([line(&menu.text, GOLD), buttons, line(&menu.help, CREAM)]).gap(GAP),
    ])
}

fn new_best(results: &Results, groove: Groove) -> Element<'_> {
    let badge = row([icon(Icon::Star, PLAIN, CREAM), text("NEW BEST", display(PLAIN))]);
    let badge = badge.gap(TIGHT).pad(SNUG, 6.0).backed(MAGENTA, Slab::inked).when(results.new_best);
    badge.turned(7.0).scaled(1.0 + 0.08 * groove.throb)
}
