//! What a lane level is measured against: the ghost of the best replay, a loop's earlier passes, or
//! the other racers.

use downbeat_view::words::thousands;
use downbeat_view::{Placing, PracticeView, Race};

use super::prelude::*;

/// It reaches in from the right edge.
fn plate(lines: Element, accent: Colour) -> Element {
    let plate =
        lines.gap(TIGHT).pad(WIDE, GAP).bleed(Align::Right, WIDE).width(196.0).hug(Align::Right);
    plate.backed(PANEL, move |it| it.sheared(GAP).inked().casting(accent, TIGHT))
}

/// The ghost runs in the middle of the bar, and the player to its right when ahead.
pub fn race<'a>(race: Race) -> Element<'a> {
    let (colour, player) = (rgb(race.colour()), 0.5 + race.lean() / 2.0);
    let ghost = column([caption("Ghost"), text(thousands(race.best), body(FINE).colour(DUSK))]);
    let lead = text(race.figure(), display(LARGE).colour(colour).right().tabular());
    let track = painted(move |canvas, track| {
        canvas.fill(track, INK);
        canvas.fill(track.part(player.min(0.5), player.max(0.5)), colour);
        canvas.rule(track.grown(0.0, TIGHT), 0.5, HAIR, CREAM);
        canvas.inked_icon(Icon::Gem, track.at(player, 0.5), SMALL, colour);
    });
    plate(column([row([ghost, lead.grow()]), track.height(6.0).below(HAIR)]), colour)
}

pub fn placings(placings: &[Placing]) -> Element<'_> {
    let lines = (1..).zip(placings).map(|(place, placing): (u8, _)| {
        let colour = rgb(placing.colour());
        let name = text(format!("{place} {}", placing.name), display(SMALL).colour(colour));
        row([name.shrink(), space(), text(&placing.score, body(SMALL).colour(colour).tabular())])
            .gap(TIGHT)
    });
    plate(column(lines), CYAN)
}

/// With the loop on a bar of the whole song.
pub fn passes(practice: &PracticeView, progress: f32) -> Element<'_> {
    let bars = text(practice.bars.to_uppercase(), display(SMALL).colour(GOLD)).grow();
    let top = row([bars, text(format!("Pass {}", practice.pass), body(FINE))]).gap(TIGHT);
    let [from, to] = practice.span;
    let track = column([]).height(6.0).below(HAIR).filled(INK);
    let track = track.backed(GOLD, move |it| it.part(from, to.max(from + 0.02)));
    let track = track.over(move |canvas, it| canvas.rule(it.grown(0.0, 3.0), progress, 1.5, CREAM));
    let accuracy = |value, colour| text(value, display(SMALL).colour(colour).right()).grow();
    let passes = practice.passes.iter().map(|pass| {
        let number = text(pass.number.to_string(), body(FINE).colour(DUSK)).width_min(WIDE);
        let star = icon(Icon::Star, FINE, GOLD).when(pass.is_clean);
        row([
            number,
            text(&pass.rate, body(FINE)),
            star,
            accuracy(&pass.accuracy, rgb(pass.colour())),
        ])
        .gap(TIGHT)
    });
    let best = maybe(practice.best.as_ref(), |best| {
        row([text("Best", body(FINE).colour(DUSK)), accuracy(best, CYAN)])
    });
    plate(column([top, track].into_iter().chain(passes).chain([best])), GOLD)
}
