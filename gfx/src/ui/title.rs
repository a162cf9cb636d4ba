//! The logo and the first menu.

use downbeat_view::{Menu, Pulse, Row};

use super::draw::{LEAN, Transform};
use super::prelude::*;
use super::rows;

/// Of the logo, and of all but the entries.
const LOGO_HEIGHT: f32 = 216.0;
const REST_HEIGHT: f32 = 290.0;

pub fn screen(menu: &Menu, room: Slab, pulse: Pulse, groove: Groove) -> Element<'_> {
    let pitch = ((room.height - REST_HEIGHT) / menu.rows.len() as f32).min(MARGIN);
    // The entries lean, and the lowest must still start inside the window.
    let indent = (menu.rows.len() as f32 * pitch * LEAN - SNUG).max(PAD + GAP);
    let entries = menu.rows.iter().enumerate().map(|(index, row)| {
        let slant = (index as f32 + 0.5) * pitch * LEAN + 260.0 * groove.away(index);
        entry(row, index, index == menu.selected, pitch, groove).slid(indent - slant, 0.0)
    });
    let logo = painted(move |canvas, area| {
        let pose = Transform::at(area.x + 186.0, area.y + 96.0).turned(-6.0);
        canvas.posed(pose.scaled(1.0 + 0.025 * groove.throb), |canvas| logo(canvas, pulse, groove));
    });
    let help = rows::help(if menu.help.is_empty() { &menu.text } else { &menu.help });
    let parts = column([logo.height(LOGO_HEIGHT), column(entries), help.above(GAP)]).width(320.0);
    let parts = parts.under(move |canvas, area| curtain(canvas, area.x + 240.0, groove));
    // In a wide window it keeps a quarter of the way to the fighters.
    row([space(), parts, column([]).width(592.0).spare(3.0)]).pad(PAD, 0.0)
}

/// A wedge of ink for the menu to stand on. Its edge is at `x` half way down.
fn curtain(canvas: &mut Canvas, x: f32, groove: Groove) {
    let height = canvas.size.y;
    let overhang = height * LEAN / 2.0;
    canvas.fill(slab(-overhang, 0.0, x + overhang, height), INK.faded(0.86));
    canvas.halftone(slab(x, 0.0, 46.0, height), INK.faded(0.86), 0.7, 0.0);
    canvas.fill(slab(x - 2.0, 0.0, 3.0 + 3.0 * groove.throb, height), MAGENTA);
}

fn entry(entry: &Row, index: usize, is_selected: bool, pitch: f32, groove: Groove) -> Element<'_> {
    let style =
        if is_selected { display(pitch * 0.8).colour(INK) } else { display(pitch * 0.8).inked() };
    let mark = icon(Icon::Chevron, pitch / 2.0, MAGENTA).slid(TIGHT * groove.throb, 0.0);
    let label = text(entry.label.to_uppercase(), style).shrink();
    let bar = row([mark.faded(is_selected.into()), label]).gap(GAP).pad(SNUG, 0.0).height(pitch);
    let bar = bar.shrink().under(move |canvas, area| {
        if is_selected {
            canvas.fill(area.inked().casting(MAGENTA, 3.5 + 2.5 * groove.throb), CREAM);
        } else if canvas.is_hovered(Target::Row(index)) {
            canvas.fill(area.edged(CYAN, HAIR), RAISED);
        }
    });
    let alert = maybe(entry.alert.as_ref(), |alert| chip(alert, CYAN, INK));
    row([bar.target(Target::Row(index)), alert]).gap(SNUG).turned(-3.0).slid(0.0, -GAP)
}

fn logo(canvas: &mut Canvas, pulse: Pulse, groove: Groove) {
    canvas.halftone(slab(110.0, -52.0, 130.0 + 16.0 * groove.throb, 108.0), MAGENTA, 0.66, 0.0);
    canvas.fill(slab(-240.0, -50.0, 380.0, 104.0).edged(INK, 4.0), MAGENTA);
    canvas.halftone(slab(-236.0, -46.0, 150.0, 96.0), INK, 0.6, 0.0);
    canvas.text("DOWN", vec2(-172.0, -36.0), display(96.0).casting(CYAN));
    canvas.text("BEAT", vec2(-128.0, 38.0), display(96.0).shining(GOLD).casting(CYAN));
    // It strikes down on each beat.
    canvas.inked_icon(Icon::Bolt, vec2(146.0, -18.0 + 12.0 * groove.throb), 96.0, GOLD);
    for beat in 0..pulse.beats_per_bar.min(8) {
        let lit = match beat {
            _ if beat != pulse.beat_in_bar || groove.calm => RAISED,
            0 => GOLD,
            _ => CYAN,
        };
        let pitch = 240.0 / f32::from(pulse.beats_per_bar.min(8));
        canvas.fill(slab(-132.0 + f32::from(beat) * pitch, 84.0, pitch - 4.0, 11.0).inked(), lit);
    }
}
