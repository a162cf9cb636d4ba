//! The logo and the first menu.

use downbeat_game::view::{Menu, Pulse};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, LEAN, Pose, display, slab};
use super::{Groove, rows};

pub fn draw(canvas: &mut Canvas, menu: &Menu, pulse: Pulse, groove: Groove) {
    let top = (canvas.size.y - 540.0) / 2.0;
    let left = (canvas.size.x - 960.0) / 4.0;
    canvas.posed(Pose::at(left, top), |canvas| {
        let pose = Pose::at(208.0, 112.0).turned(-6.0).scaled(1.0 + 0.025 * groove.throb);
        canvas.posed(pose, |canvas| logo(canvas, pulse, groove));
        let pitch = (226.0 / menu.rows.len() as f32).min(38.0);
        for (index, row) in menu.rows.iter().enumerate() {
            let down = (index as f32 + 0.5) * pitch;
            let x = 96.0 - down * LEAN - 260.0 * groove.away(index);
            canvas.posed(Pose::at(x, 232.0 + down).turned(-3.0), |canvas| {
                entry(canvas, &row.label, pitch, index == menu.selected, groove);
                if let Some(alert) = &row.alert {
                    let after = canvas.measure(&row.label.to_uppercase(), display(pitch * 0.8));
                    super::widgets::chip(canvas, alert, vec2(after + 34.0, 0.0), CYAN, INK);
                }
            });
        }
        let help = if menu.help.is_empty() { &menu.text } else { &menu.help };
        rows::help(canvas, help, vec2(28.0, 464.0), 400.0);
    });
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
    canvas.fill(slab(-160.0, -56.0, 296.0, 116.0).edged(INK, 4.0).casting(INK, 6.0), MAGENTA);
    canvas.text("DOWN", vec2(-172.0, -36.0), display(96.0).casting(CYAN));
    canvas.text("BEAT", vec2(-128.0, 38.0), display(96.0).shining(GOLD).casting(CYAN));
    // The conductor's stroke: it drops on each beat.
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
