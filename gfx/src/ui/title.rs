//! The logo and the first menu.

use downbeat_view::{Menu, Pulse};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, LEAN, Pose, display, slab};
use super::{Groove, rows};

pub fn draw(canvas: &mut Canvas, menu: &Menu, pulse: Pulse, groove: Groove) {
    let top = (canvas.size.y - 540.0) / 2.0;
    let left = (canvas.size.x - 960.0) / 4.0;
    curtain(canvas, left + 262.0, groove);
    canvas.posed(Pose::at(left, top), |canvas| {
        let pose = Pose::at(208.0, 112.0).turned(-6.0).scaled(1.0 + 0.025 * groove.throb);
        canvas.posed(pose, |canvas| logo(canvas, pulse, groove));
        let pitch = (222.0 / menu.rows.len() as f32).min(38.0);
        for (index, row) in menu.rows.iter().enumerate() {
            let down = (index as f32 + 0.5) * pitch;
            let x = 86.0 - down * LEAN - 260.0 * groove.away(index);
            canvas.posed(Pose::at(x, 232.0 + down).turned(-3.0), |canvas| {
                entry(canvas, &row.label, pitch, index == menu.selected, groove);
                if let Some(alert) = &row.alert {
                    let after = canvas.measure(&row.label.to_uppercase(), display(pitch * 0.8));
                    super::widgets::chip(canvas, alert, vec2(after + 30.0, 0.0), CYAN, INK);
                }
            });
        }
        let help = if menu.help.is_empty() { &menu.text } else { &menu.help };
        rows::help(canvas, help, vec2(22.0, 462.0), 300.0);
    });
}

/// A wedge of ink for the menu to stand on. Its edge is at `x` half way down.
fn curtain(canvas: &mut Canvas, x: f32, groove: Groove) {
    let height = canvas.size.y;
    let overhang = height * LEAN / 2.0;
    canvas.fill(slab(-overhang, 0.0, x + overhang, height), INK.faded(0.86));
    canvas.halftone(slab(x, 0.0, 46.0, height), INK.faded(0.86), 0.7, 0.0);
    canvas.fill(slab(x - 2.0, 0.0, 3.0 + 3.0 * groove.throb, height), MAGENTA);
}

fn entry(canvas: &mut Canvas, label: &str, pitch: f32, is_selected: bool, groove: Groove) {
    let label = label.to_uppercase();
    let style = display(pitch * 0.8).within(300.0);
    if !is_selected {
        canvas.text(&label, Vec2::ZERO, style.inked());
        return;
    }
    let bar = slab(-38.0, -pitch / 2.0, canvas.measure(&label, style) + 56.0, pitch);
    canvas.fill(bar.inked().casting(MAGENTA, 3.5 + 2.5 * groove.throb), CREAM);
    canvas.icon(Icon::Chevron, vec2(-19.0 + 4.0 * groove.throb, 0.0), pitch * 0.5, MAGENTA);
    canvas.text(&label, Vec2::ZERO, style.colour(INK));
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
