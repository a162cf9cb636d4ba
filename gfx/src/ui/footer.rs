//! The strip along the bottom of every screen: keys, a notice and a replay's transport.

use downbeat_view::{Hint, Transport, View};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, body, slab};
use super::widgets;

pub const HEIGHT: f32 = 28.0;

/// How far down a screen may reach. A picture of a replay has no strip.
pub fn floor(canvas: &Canvas, view: &View) -> f32 {
    canvas.size.y - if view.hints.is_empty() { 4.0 } else { HEIGHT }
}

pub fn draw(canvas: &mut Canvas, view: &View) {
    let mut end = canvas.size - vec2(0.0, HEIGHT / 2.0);
    if let Some(transport) = &view.transport {
        end.x -= draw_transport(canvas, transport, end);
    }
    if let Some(notice) = &view.notice {
        let style = body(14.0).colour(INK).within(end.x - 220.0);
        let width = canvas.measure(notice, style) + 32.0;
        end.x -= width + 8.0;
        canvas.fill(slab(end.x, end.y - 12.0, width, 24.0).edged(INK, 1.5), GOLD);
        canvas.text(notice, end + vec2(16.0, 0.0), style);
    }
    draw_hints(canvas, &view.hints, end);
}

/// As many as fit before `end`.
fn draw_hints(canvas: &mut Canvas, hints: &[Hint], end: Vec2) {
    let style = body(13.0);
    let mut places = vec![14.0];
    for hint in hints {
        let width = widgets::key_width(canvas, &hint.keys) + canvas.measure(&hint.does, style);
        places.push(places[places.len() - 1] + width + 22.0);
    }
    let fitting = places[1..].iter().take_while(|after| **after < end.x).count();
    if fitting > 0 {
        canvas.fill(slab(-8.0, end.y - HEIGHT / 2.0, places[fitting] + 8.0, HEIGHT), INK);
    }
    for (hint, x) in hints.iter().zip(places).take(fitting) {
        let width = widgets::key(canvas, &hint.keys, vec2(x, end.y));
        canvas.text(&hint.does, vec2(x + width + 6.0, end.y), style);
    }
}

/// Gives the width taken before `end`.
fn draw_transport(canvas: &mut Canvas, transport: &Transport, end: Vec2) -> f32 {
    const WIDTH: f32 = 310.0;
    let left = end.x - WIDTH;
    canvas.fill(slab(left, end.y - HEIGHT / 2.0, WIDTH + 8.0, HEIGHT), INK);
    let icon = if transport.paused { Icon::Pause } else { Icon::Triangle };
    canvas.icon(icon, vec2(left + 20.0, end.y), 14.0, CYAN);
    let track = slab(left + 36.0, end.y - 3.0, 130.0, 6.0);
    canvas.fill(track, RAISED);
    canvas.fill(track.part(0.0, transport.progress), CYAN);
    canvas.icon(Icon::Gem, track.at(transport.progress, 0.5), 15.0, CREAM);
    canvas.text(&transport.label, vec2(left + 180.0, end.y), body(14.0).within(122.0));
    WIDTH
}
