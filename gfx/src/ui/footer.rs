//! The strip along the bottom of every screen: keys, a notice and a replay's transport.

use downbeat_view::{Transport, View};

use super::prelude::*;

pub const HEIGHT: f32 = 28.0;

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
    let strip =
        row([hints, notice, maybe(view.transport.as_ref(), transport)]).stretched().gap(GAP);
    strip.draw(canvas, slab(0.0, canvas.size.y - HEIGHT, canvas.size.x, HEIGHT));
}

fn transport(transport: &Transport) -> Element<'_> {
    let timeline = painted(|canvas, area| {
        let (track, size) =
            (area.thinned(6.0), if canvas.is_hovered(Target::Timeline) { PAD } else { WIDE });
        canvas.fill(track, RAISED);
        canvas.fill(track.part(0.0, transport.progress), CYAN);
        canvas.icon(Icon::Gem, track.at(transport.progress, 0.5), size, CREAM);
    });
    let parts = [
        icon(if transport.paused { Icon::Pause } else { Icon::Triangle }, SMALL, CYAN),
        timeline.height(HEIGHT).grow().target(Target::Timeline),
        text(&transport.label, body(SMALL)).width(122.0),
    ];
    row(parts).gap(SNUG).pad(GAP, 0.0).share(0.34).backed(INK, |it| it.grown(TIGHT, 0.0))
}
