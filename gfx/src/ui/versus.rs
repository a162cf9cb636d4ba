//! Before a duel: the roster, the fighters' cards, what they say, and the menu between them.

use downbeat_view::{Badge, Fighter, Side, Versus, VersusCorner};

use super::prelude::*;
use super::rows;

pub fn screen(versus: &Versus, groove: Groove) -> Element<'_> {
    let halves = Half::both(versus.corners.each_ref().map(|corner| corner.fighter));
    let [left, right] = halves.map(|half| {
        let corner = corner(&versus.corners[half.side], half).grow();
        half.facing(corner).slid(-300.0 * half.inward() * groove.away(0), 0.0)
    });
    let title = &versus.menu.title;
    let badge = inked_icon(Icon::Burst, 120.0, CYAN).hug(Align::Centre).turned(-6.0);
    let badge =
        badge.pin(0.5, 0.5, text("VS", display(HUGE).casting(MAGENTA))).when(title.is_empty());
    let badge = badge.scaled(groove.stamp(groove.age, 1.0) + 0.06 * groove.throb);
    let accent = versus.picking.map_or(MAGENTA, |side| halves[side].colour);
    let title = text(title.to_uppercase(), display(26.0).colour(INK).centred().within(300.0));
    let title = title
        .pad(SNUG, GAP)
        .above(WIDE)
        .turned(-2.5)
        .backed(CREAM, move |it| it.inked().casting(accent, 5.0));
    let speech = versus.speech.iter().enumerate().map(|(turn, (side, words))| {
        remark(side.map(|side| halves[side]), words).faded(1.0 - groove.away(8 * turn))
    });
    let roster = maybe(versus.picking, |side| roster(versus, side, halves, groove));
    let middle = [badge, title, roster].into_iter().chain(speech).chain([
        space().when(!versus.speech.is_empty()),
        rows::menu(&versus.menu, groove),
        rows::help(&versus.menu.help),
    ]);
    row([left, column(middle).gap(SNUG).width(330.0), right]).stretched().gap(GAP).pad(0.0, SNUG)
}

/// It points at whoever says it.
fn remark(speaker: Option<Half>, words: &str) -> Element<'_> {
    let Some(half) = speaker else {
        return paragraph(words, body(PLAIN).centred(), 5)
            .pad(WIDE, GAP)
            .backed(INK, Slab::upright);
    };
    let bubble = paragraph(words, body(PLAIN).colour(INK), 4).pad(SNUG, GAP).share(0.9);
    let bubble = bubble.hug([Align::Left, Align::Right][half.side]).under(move |canvas, area| {
        let tip = area.upright().at([0.0, 1.0][half.side], 0.5) - Vec2::X * 9.0 * half.inward();
        canvas.pointer(Icon::Triangle, tip, LARGE, 90.0 + 90.0 * half.inward(), half.colour);
    });
    bubble.backed(CREAM, move |it| it.upright().edged(half.colour, 3.0))
}

fn roster(versus: &Versus, picking: Side, halves: [Half; 2], groove: Groove) -> Element<'_> {
    let tile = |(index, fighter): (usize, &Fighter)| {
        let (colour, target) = (rgb(fighter.colour), Target::Fighter(index));
        let is_chosen = versus.corners[picking].fighter == *fighter;
        let badge = match fighter.badge {
            Badge::Violin => Icon::Violin,
            Badge::Speaker => Icon::Speaker,
            Badge::Horn => Icon::Horn,
            Badge::Record => Icon::Record,
        };
        let (fill, ink) = if is_chosen { (colour, INK) } else { (PANEL, colour) };
        let name = text(fighter.name().to_uppercase(), display(LARGE).colour(ink));
        let tile = column([icon(badge, 78.0, ink), name]).gap(GAP).centred().packed(Align::Centre);
        let tile = tile.width(150.0).height(138.0).target(target).under(move |canvas, area| {
            let edge = if is_chosen || canvas.is_hovered(target) { CREAM } else { INK };
            canvas.fill(area.sheared(GAP).edged(edge, 3.0), fill);
        });
        let tile = halves.into_iter().fold(tile, |tile, half| {
            let flag = chip(["Left", "Right"][half.side], CREAM, INK);
            tile.pin(
                [0.16, 0.86][half.side],
                0.02,
                flag.when(versus.corners[half.side].fighter == *fighter),
            )
        });
        tile.scaled(if is_chosen { 1.03 + 0.03 * groove.throb } else { 1.0 })
    };
    row(Fighter::roster().iter().enumerate().map(tile))
        .gap(WIDE)
        .wrapping()
        .packed(Align::Centre)
        .above(GAP)
}

fn corner(corner: &VersusCorner, half: Half) -> Element<'_> {
    let plate =
        |words: Element<'static>| words.pad(WIDE, TIGHT).bleed(Align::Left, PAD).hug(Align::Left);
    let name = plate(text(corner.fighter.name().to_uppercase(), display(BANNER).colour(INK)))
        .width(296.0)
        .under(move |canvas, area| canvas.trail(area.layer(0.12, 0.88), 60.0, half.colour));
    let strings = corner.fighter.strings().iter().map(|string| {
        let step = |played| [icon(Icon::Chevron, 7.0, DUSK), move_icon(played, PLAIN)];
        let name = text(&string.name, display(PLAIN).colour(half.colour)).grow();
        row([name].into_iter().chain(string.moves.into_iter().flat_map(step).skip(1))).gap(TIGHT)
    });
    let card =
        column([paragraph(&corner.fighter.strength, body(SMALL), 2)].into_iter().chain(strings));
    let card = panel(column([half.facing(card.gap(TIGHT))]), half.colour);
    let line = |words: String, style| plate(text(words, style)).above(-1.0).filled(INK);
    column([
        name.above(WIDE).backed(half.colour, Slab::inked),
        line(corner.billing(), display(PLAIN)),
        line(corner.note.clone(), body(SMALL).colour(half.colour)),
        space(),
        column([card.width(270.0)]).pad(PAD, 0.0),
    ])
}
