//! A solo's strip: a bar of call, then a bar of echo, with a lane for each move.

use downbeat_view::Move;
use downbeat_view::{DuelScene, SoloNote, SoloView};
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, display, slab};
use crate::ui::widgets::{self, Half};

const LEFT: f32 = -166.0;
const BAR: f32 = 186.0;
const TOP: f32 = -96.0;
const LANE: f32 = 28.0;

/// The origin is in the middle of the footer.
pub fn draw(
    canvas: &mut Canvas,
    scene: &DuelScene,
    solo: &SoloView,
    halves: [Half; 2],
    groove: Groove,
) {
    let sides = [solo.caller, solo.caller.other()];
    let colours = sides.map(|side| halves[side].colour);
    let performer = solo.performer();
    let playing = halves[performer].colour;
    let keys =
        [performer, performer.other()].iter().find_map(|side| scene.fighters[*side].keys.as_ref());
    let x = |bars: f32| LEFT + bars * BAR;
    let across = |bars: f32| [vec2(x(bars), TOP), vec2(x(bars), TOP + 3.0 * LANE)];
    let frame = slab(-224.0, TOP - 8.0, 448.0, 3.0 * LANE + 16.0).leaning(0.06);
    canvas.fill(frame.edged(playing, 2.5), INK);
    for (bar, colour) in colours.into_iter().enumerate() {
        let area = slab(x(bar as f32), TOP, BAR, 3.0 * LANE).upright();
        canvas.fill(area, [NIGHT, PANEL][bar]);
        let tab = slab(area.x, TOP - 17.0, 52.0, 16.0);
        canvas.fill(tab, colour);
        canvas.text(["CALL", "ECHO"][bar], tab.centre(), display(13.0).colour(INK).centred());
        for eighth in 0..solo.eighths {
            let [top, bottom] = across(bar as f32 + f32::from(eighth) / f32::from(solo.eighths));
            canvas.line(top, bottom, if eighth % 2 == 0 { 2.0 } else { 1.0 }, RAISED);
        }
    }
    for played in Move::ALL {
        let name = keys.map_or(played.name(), |keys| &keys[played as usize]);
        let style = display(15.0).colour(widgets::move_colour(played)).centred().within(40.0);
        canvas.text(name, vec2(LEFT - 30.0, lane(played)), style);
    }
    let [top, bottom] = across(solo.playhead.clamp(0.0, 2.0));
    canvas.line(top, bottom, 3.0, CREAM);
    for note in &solo.notes {
        let call = vec2(x(note.place), lane(note.played));
        canvas.inked_icon(Icon::of(note.played), call, 22.0, widgets::move_colour(note.played));
        echo(canvas, note, call + vec2(BAR, 0.0));
    }
    let style = display(23.0 + groove.throb).centred().casting(playing).within(440.0);
    canvas.text(&solo.prompt, vec2(0.0, TOP - 36.0), style);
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
