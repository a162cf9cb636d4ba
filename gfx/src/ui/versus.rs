//! Choosing fighters, players and a song.

use downbeat_view::{Versus, VersusCorner};

use super::prelude::*;
use super::rows;

pub fn screen(versus: &Versus, groove: Groove) -> Element<'_> {
    let halves = Half::both(versus.corners.each_ref().map(|corner| corner.fighter));
    let [left, right] = halves.map(|half| {
        let corner = corner(&versus.corners[half.side], half).grow();
        half.facing(corner).slid(-300.0 * half.inward() * groove.away(0), 0.0)
    });
    let badge = inked_icon(Icon::Burst, 120.0, CYAN).hug(Align::Centre).turned(-6.0);
    let badge = badge.pin(0.5, 0.5, text("VS", display(HUGE).casting(MAGENTA)));
    let badge = badge.scaled(groove.stamp(groove.age, 1.0) + 0.06 * groove.throb);
    let middle = column([badge, rows::menu(&versus.menu, groove), rows::help(&versus.menu.help)]);
    row([left, middle.gap(SNUG).width(330.0), right]).stretched().gap(GAP).pad(0.0, SNUG)
}

fn corner(corner: &VersusCorner, half: Half) -> Element<'_> {
    let plate =
        |words: Element<'static>| words.pad(WIDE, TIGHT).bleed(Align::Left, PAD).hug(Align::Left);
    let name = plate(text(corner.fighter.name().to_uppercase(), display(BANNER).colour(INK)))
        .width(296.0)
        .under(move |canvas, area| canvas.trail(area.layer(0.12, 0.88), 110.0, half.colour));
    let strings = corner.fighter.strings().iter().map(|string| {
        let step = |played| [icon(Icon::Chevron, 7.0, DUSK), move_icon(played, PLAIN)];
        let name = text(&string.name, display(PLAIN).colour(half.colour)).grow();
        row([name].into_iter().chain(string.moves.into_iter().flat_map(step).skip(1))).gap(TIGHT)
    });
    let strings = panel(column([half.facing(column(strings).gap(TIGHT))]), half.colour);
    let line = |words: &str, style| plate(text(words.to_owned(), style)).above(-1.0).filled(INK);
    column([
        name.above(WIDE).backed(half.colour, Slab::inked),
        line(&corner.player, display(PLAIN)),
        line(&corner.strength, body(SMALL).colour(half.colour)),
        space(),
        column([strings.width(270.0)]).pad(PAD, 0.0),
    ])
}
