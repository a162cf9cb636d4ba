//! What has been said, with the latest line at the bottom.

use downbeat_view::Line;

use crate::ui::prelude::*;

/// More than any window has room for.
const LINES_MAX: usize = 32;

pub fn screen(lines: &[Line], groove: Groove) -> Element<'_> {
    let lines = lines[lines.len().saturating_sub(LINES_MAX)..].iter().map(|line| {
        let colour = line.speaker.map_or(RAISED, |speaker| rgb(speaker.colour()));
        let ink = if line.speaker.is_some() { CREAM } else { DUSK.mix(CREAM, 0.3) };
        let name = maybe(line.speaker, |it| {
            text(it.name().to_uppercase(), display(PLAIN).colour(colour).right())
        });
        let rule = column([]).width(TIGHT).backed(colour, Slab::upright);
        let words = paragraph(&line.text, body(18.0).colour(ink), 4).grow();
        row([column([name]).width(122.0).above(HAIR), rule, words]).stretched().gap(SNUG)
    });
    // The screen's age is not the backlog's, so nothing slides in.
    let heading = heading("Backlog", Groove { calm: true, ..groove });
    let lines = column(lines).gap(SNUG).packed(Align::Right).clipped().grow();
    column([page([heading, lines]).grow().under(|canvas, _| veil(canvas, INK.faded(0.88)))])
}
