//! A solo's strip: a bar of call, then a bar of echo, with a lane for each move.

use downbeat_game::sim::Move;
use downbeat_game::view::{SoloNote, SoloView};
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, display, slab};
use crate::ui::widgets::{self, Half};

const LEFT: f32 = -176.0;
const BAR: f32 = 192.0;
const TOP: f32 = -102.0;
const LANE: f32 = 28.0;

/// The origin is in the middle of the footer.
pub fn draw(canvas: &mut Canvas, solo: &SoloView, halves: [Half; 2], groove: Groove) {
    let colours = [solo.caller, solo.caller.other()].map(|side| halves[side].colour);
    let playing = colours[usize::from(solo.playhead >= 1.0)];
    let x = |bars: f32| LEFT + bars * BAR;
    let across = |bars: f32| [vec2(x(bars), TOP), vec2(x(bars), TOP + 3.0 * LANE)];
    let frame = slab(-224.0, TOP - 8.0, 448.0, 3.0 * LANE + 16.0).leaning(0.06);
    canvas.fill(frame.edged(playing, 2.5), INK);
    for (bar, colour) in colours.into_iter().enumerate() {
        let area = slab(x(bar as f32), TOP, BAR, 3.0 * LANE).upright();
        canvas.fill(area, colour.mix(NIGHT, 0.88));
        let word = display(40.0).colour(colour.mix(NIGHT, 0.72)).centred();
        canvas.text(["CALL", "ECHO"][bar], area.centre(), word);
        for eighth in 0..solo.eighths {
            let [top, bottom] = across(bar as f32 + f32::from(eighth) / f32::from(solo.eighths));
            canvas.line(top, bottom, if eighth % 2 == 0 { 2.0 } else { 1.0 }, RAISED);
        }
    }
    for played in Move::ALL {
        canvas.icon(Icon::of(played), vec2(LEFT - 28.0, lane(played)), 16.0, DUSK);
    }
    let [top, bottom] = across(solo.playhead.clamp(0.0, 2.0));
    canvas.line(top, bottom, 3.0, CREAM);
    for note in &solo.notes {
        let call = vec2(x(note.place), lane(note.played));
        canvas.inked_icon(Icon::of(note.played), call, 22.0, widgets::move_colour(note.played));
        echo(canvas, note, call + vec2(BAR, 0.0));
    }
    let style = display(21.0 + groove.throb).shining(playing).centred().inked().within(440.0);
    canvas.text(&solo.prompt, vec2(0.0, TOP - 26.0), style);
}

fn lane(played: Move) -> f32 {
    TOP + (f32::from(played as u8) + 0.5) * LANE
}

fn echo(canvas: &mut Canvas, note: &SoloNote, at: Vec2) {
    let (icon, colour) = match note.echoed {
        None => (Icon::of(note.played), widgets::move_colour(note.played)),
        Some(true) => (Icon::Tick, CREAM),
        Some(false) => (Icon::Cross, MAGENTA),
    };
    canvas.inked_icon(icon, at, 22.0, colour);
}
