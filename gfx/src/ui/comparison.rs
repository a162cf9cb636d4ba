//! What a lane level is measured against: the ghost of the best replay, or a loop's earlier passes.

use downbeat_view::words::thousands;
use downbeat_view::{PracticeView, Race};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Align, Canvas, Icon, body, display, slab};
use super::widgets;

const WIDTH: f32 = 176.0;
const LINE: f32 = 19.0;

/// A plate that reaches in from the right edge, at `top`. Gives where its lines start and end.
fn plate(canvas: &mut Canvas, top: f32, height: f32, accent: Colour) -> [Vec2; 2] {
    let area = slab(-WIDTH, top, WIDTH + 20.0, height).leaning(8.0 / height);
    canvas.fill(area.inked().casting(accent, 4.0), PANEL);
    [vec2(16.0 - WIDTH, top + 16.0), vec2(-20.0, top + 16.0)]
}

/// The ghost runs in the middle of the bar, and the player to its right when ahead.
pub fn race(canvas: &mut Canvas, race: Race, top: f32) {
    let colour = rgb(race.colour());
    let [left, right] = plate(canvas, top, 52.0, colour);
    widgets::caption(canvas, "Ghost", left - vec2(0.0, 4.0), Align::Left);
    canvas.text(&thousands(race.best), left + vec2(0.0, 8.0), body(11.0).colour(DUSK));
    canvas.counter(&race.figure(), right, display(19.0).colour(colour).right());
    let track = slab(left.x, left.y + 20.0, right.x - left.x, 6.0);
    let player = 0.5 + race.lean() / 2.0;
    canvas.fill(track, INK);
    canvas.fill(track.part(player.min(0.5), player.max(0.5)), colour);
    canvas.line(track.at(0.5, -0.6), track.at(0.5, 1.6), 2.0, CREAM);
    canvas.inked_icon(Icon::Gem, track.at(player, 0.5), 13.0, colour);
}

/// From `bottom` upward, with the loop on a bar of the whole song.
pub fn passes(canvas: &mut Canvas, practice: &PracticeView, progress: f32, bottom: f32) {
    let lines = 1 + practice.passes.len() + usize::from(practice.best.is_some());
    let height = 26.0 + LINE * lines as f32;
    let [mut left, mut right] = plate(canvas, bottom - height, height, GOLD);
    let bars = practice.bars.to_uppercase();
    canvas.text(&bars, left, display(15.0).colour(GOLD).within(88.0));
    canvas.text(&format!("Pass {}", practice.pass), right, body(13.0).right());
    let ([from, to], track) = (practice.span, slab(left.x, left.y + 13.0, right.x - left.x, 6.0));
    canvas.fill(track, INK);
    canvas.fill(track.part(from, to.max(from + 0.02)), GOLD);
    canvas.line(track.at(progress, -0.5), track.at(progress, 1.5), 1.5, CREAM);
    (left.y, right.y) = (left.y + 12.0, right.y + 12.0);
    let mut line = |canvas: &mut Canvas, label: &str, figure: &str, colour| {
        (left.y, right.y) = (left.y + LINE, right.y + LINE);
        canvas.text(label, left, body(13.0).colour(DUSK));
        canvas.text(figure, right, display(15.0).colour(colour).right());
        left
    };
    for pass in &practice.passes {
        let at = line(canvas, &pass.number.to_string(), &pass.accuracy, rgb(pass.colour()));
        canvas.text(&pass.rate, at + vec2(20.0, 0.0), body(13.0));
        if pass.is_clean {
            canvas.icon(Icon::Star, at + vec2(65.0, 0.0), 12.0, GOLD);
        }
    }
    if let Some(best) = &practice.best {
        line(canvas, "Best", best, CYAN);
    }
}
