//! A solo's strip: a bar of call, then a bar of echo, with a lane for each move.

use downbeat_view::{DuelScene, Move, SoloView};

use crate::ui::prelude::*;

pub fn strip<'a>(
    scene: &'a DuelScene,
    solo: &'a SoloView,
    halves: [Half; 2],
    groove: Groove,
) -> Element<'a> {
    let performer = solo.performer();
    let playing = halves[performer].colour;
    let keys =
        [performer, performer.other()].iter().find_map(|side| scene.fighters[*side].keys.as_ref());
    let names = Move::ALL.map(|played| {
        let name = keys.map_or(played.name(), |keys| &keys[played as usize]);
        text(name, display(SMALL).colour(move_colour(played)).centred()).grow()
    });
    let bars = [("CALL", solo.caller, NIGHT), ("ECHO", solo.caller.other(), PANEL)].map(
        |(name, side, fill)| {
            let tab =
                text(name, display(FINE).colour(INK)).pad(GAP, HAIR).filled(halves[side].colour);
            column([tab.hug(Align::Left).above(-WIDE)]).grow().backed(fill, Slab::upright)
        },
    );
    let bars =
        row(bars).stretched().grow().over(|canvas, area| notes(canvas, area.upright(), solo));
    let frame =
        row([column(names).width(MARGIN), bars]).stretched().gap(GAP).pad(SNUG, GAP).height(100.0);
    let prompt = text(&solo.prompt, display(23.0).centred().casting(playing))
        .scaled(1.0 + 0.04 * groove.throb);
    let frame = frame.backed(INK, move |it| it.sheared(6.0).edged(playing, 2.5));
    column([prompt, frame]).gap(WIDE).share(1.0).width_max(600.0).hug(Align::Centre)
}

fn notes(canvas: &mut Canvas, bars: Slab, solo: &SoloView) {
    for eighth in 0..2 * solo.eighths {
        let width = if (eighth % solo.eighths).is_multiple_of(2) { 2.0 } else { 1.0 };
        canvas.rule(bars, f32::from(eighth) / f32::from(2 * solo.eighths), width, RAISED);
    }
    canvas.rule(bars, solo.playhead.clamp(0.0, 2.0) / 2.0, 3.0, CREAM);
    for note in &solo.notes {
        let call = (Icon::of(note.played), move_colour(note.played));
        let echo = note.echoed.map_or(call, |is_right| {
            if is_right { (Icon::Tick, CREAM) } else { (Icon::Cross, MAGENTA) }
        });
        let lane = (f32::from(note.played as u8) + 0.5) / 3.0;
        for (bar, (icon, colour)) in [(0.0, call), (1.0, echo)] {
            canvas.inked_icon(icon, bars.at((bar + note.place) / 2.0, lane), 22.0, colour);
        }
    }
}
