//! The strip along the bottom of every screen: keys, a notice and a replay's transport.

use downbeat_view::{Transport, View};

use super::prelude::*;

pub const HEIGHT: f32 = 28.0;
/// A replay's timeline has a strip of its own above the keys, so that its marks stand apart.
const TRANSPORT_HEIGHT: f32 = 22.0;

/// A picture of a replay has no footer.
pub fn height(view: &View) -> f32 {
    let keys = if view.hints.is_empty() { 0.0 } else { HEIGHT };
    keys + view.transport.as_ref().map_or(0.0, |_| TRANSPORT_HEIGHT)
}

pub fn draw(canvas: &mut Canvas, view: &View) {
    let hints = view.hints.iter().enumerate().map(|(index, hint)| {
        let colour = if view.hovered == Some(Target::Hint(index)) { CYAN } else { CREAM };
        let hint = row([key_cap(&hint.keys, colour), text(&hint.does, body(13.0).colour(colour))]);
        hint.gap(6.0).pad(GAP, 0.0).backed(INK, |it| it.grown(GAP, 0.0)).target(Target::Hint(index))
    });
    let hints = row(hints).stretched().pad(TIGHT, 0.0).clipped().grow().width_min(200.0);
    let notice = maybe(view.notice.as_ref(), |notice| {
        let notice = text(notice, body(SMALL).colour(INK)).pad(WIDE, 5.0).shrink();
        notice.hug(Align::Centre).backed(GOLD, |it| it.edged(INK, 1.5))
    });
    let strip = match &view.transport {
        Some(shown) => {
            let place = slab(0.0, canvas.size.y - height(view), canvas.size.x, TRANSPORT_HEIGHT);
            transport(shown).draw(canvas, place);
            // The keys of a review take all of their strip.
            row([notice, space()]).draw(canvas, slab(GAP, place.y - HEIGHT, place.width, HEIGHT));
            row([hints])
        }
        None => row([hints, notice]),
    };
    let strip = strip.stretched().gap(GAP);
    strip.draw(canvas, slab(0.0, canvas.size.y - HEIGHT, canvas.size.x, HEIGHT));
}

fn transport(transport: &Transport) -> Element<'_> {
    let timeline = painted(|canvas, area| {
        let (track, size) =
            (area.thinned(6.0), if canvas.is_hovered(Target::Timeline) { PAD } else { WIDE });
        canvas.fill(track, RAISED);
        canvas.fill(track.part(0.0, transport.progress), CYAN);
        for miss in &transport.misses {
            canvas.rule(area.thinned(14.0), *miss, 2.0, MAGENTA);
        }
        canvas.icon(Icon::Gem, track.at(transport.progress, 0.5), size, CREAM);
    });
    let parts = [
        icon(if transport.paused { Icon::Pause } else { Icon::Triangle }, SMALL, CYAN),
        timeline.height(TRANSPORT_HEIGHT).grow().target(Target::Timeline),
        text(&transport.label, body(SMALL)).width(122.0),
    ];
    row(parts).gap(SNUG).pad(GAP, 0.0).backed(INK, Slab::upright)
}
