//! A fighter's bottom corner: streak, last moves, hype and keys. Both read from left to right.

use downbeat_view::{FighterView, Knack, Move, Strike, StrikeTiming};

use crate::ui::prelude::*;

pub fn corner(fighter: &FighterView, half: Half, groove: Groove) -> Element<'_> {
    let moves = fighter.recent.into_iter().map(played).chain([coming(fighter, half.colour)]);
    let card = column([
        row(moves.map(|card| card.grow().height(HEADING).packed(Align::Centre))).gap(1.0),
        hype(fighter, half.colour, groove).height(22.0),
        maybe(fighter.keys.as_ref(), legend),
    ]);
    let card = card.gap(TIGHT).pad(GAP, 5.0).width(230.0);
    let card = card.backed(INK, move |it| it.sheared(6.0).casting(half.colour, 2.5));
    let count = text(fighter.streak.to_string(), display(TITLE).casting(half.colour));
    let streak = column([count, text("STREAK", display(FINE).inked())]).centred().turned(-6.0);
    let streak = streak.scaled(1.0 + 0.12 * groove.throb).slid(0.0, -TITLE);
    let card = card.pin([0.12, 0.88][half.side], 0.0, streak.when(fighter.is_on_a_streak()));
    card.pin(
        [0.48, 0.52][half.side],
        0.0,
        maybe(fighter.knack, |it| knack(it, half.colour).slid(0.0, -SNUG)),
    )
}

fn knack<'a>(knack: Knack, colour: Colour) -> Element<'a> {
    let lit = |sign, is_lit, colour| icon(sign, PLAIN, if is_lit { colour } else { RAISED });
    let (name, lamps): (_, Vec<_>) = match knack {
        Knack::Fresh(fresh) => (
            "FRESH",
            Move::ALL.map(|it| lit(Icon::of(it), fresh[it as usize], move_colour(it))).into(),
        ),
        Knack::Build(steps, most) => {
            ("BUILD", (0..most.min(6)).map(|it| lit(Icon::Gem, it < steps, colour)).collect())
        }
    };
    row([text(name, display(FINE))].into_iter().chain(lamps)).gap(TIGHT).pad(GAP, HAIR).filled(INK)
}

/// A face-down card.
fn coming(fighter: &FighterView, colour: Colour) -> Element<'_> {
    if fighter.committed {
        return row([icon(fighter.tell.map_or(Icon::Tick, Icon::of), PAD, INK)])
            .backed(colour, Slab::inked);
    }
    row([text("?", display(LARGE).colour(colour))]).backed(NIGHT, move |it| it.edged(colour, 1.5))
}

/// Tight moves are large and framed, and off-beat ones small and grey.
fn played<'a>(strike: Option<Strike>) -> Element<'a> {
    let face = match strike {
        None => column([]).width(FINE).height(3.0).filled(RAISED),
        Some(strike) if strike.timing == StrikeTiming::OffBeat => {
            icon(Icon::of(strike.played), PLAIN, DUSK)
        }
        Some(strike) => move_icon(strike.played, 26.0),
    };
    let edge = if strike.is_some_and(|it| it.timing == StrikeTiming::Tight) { CREAM } else { INK };
    let star = maybe(strike.and_then(|it| it.finisher), |_| inked_icon(Icon::Star, SMALL, CREAM));
    row([face]).backed(PANEL, move |it| it.edged(edge, HAIR)).pin(0.9, 0.05, star)
}

fn hype(fighter: &FighterView, colour: Colour, groove: Groove) -> Element<'_> {
    if fighter.can_solo {
        let key = maybe(fighter.keys.as_ref(), |[.., solo]| key_cap(solo, CREAM));
        let parts = [
            icon(Icon::Bolt, PLAIN, INK),
            text("SOLO READY", display(SMALL).colour(INK)).grow(),
            key,
        ];
        let fill = colour.mix(CREAM, 0.3 + 0.7 * groove.throb);
        return row(parts).gap(TIGHT).pad(GAP, 0.0).backed(fill, Slab::inked);
    }
    let quarters = fighter.hype_quarters().map(|full| {
        meter(full, if full < 1.0 { colour.mix(NIGHT, 0.4) } else { colour }, PANEL)
            .height(SMALL)
            .grow()
    });
    row([text("HYPE", display(SMALL)).pad(TIGHT, 0.0)].into_iter().chain(quarters)).gap(3.0)
}

fn legend(keys: &[String; 4]) -> Element<'_> {
    let keys = Move::ALL.into_iter().zip(keys).map(|(played, key)| {
        // A long key's name takes the place of the move's.
        let name = text(played.name(), body(FINE).colour(DUSK)).when(key.chars().count() == 1);
        row([move_icon(played, SMALL), text(key, display(SMALL).within(48.0)), name])
            .gap(3.0)
            .spare(1.0)
    });
    row(keys).height(LARGE)
}
