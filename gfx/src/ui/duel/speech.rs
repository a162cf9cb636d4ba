//! What floats by a fighter's head: a tell and a shout.

use downbeat_view::{FighterView, ease_out};
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, Pose, display};
use crate::ui::widgets::{self, Half};

pub fn draw(canvas: &mut Canvas, fighter: &FighterView, half: Half, head: Vec2, groove: Groove) {
    // A close camera can put a head anywhere, but words must stay between the meters.
    let (low, high) = (vec2(130.0, 136.0), canvas.size - vec2(130.0, 220.0));
    let beside = |inward: f32, up: f32| (head + vec2(inward * half.inward(), -up)).clamp(low, high);
    if let Some(tell) = fighter.tell {
        let at = beside(84.0, 34.0);
        canvas.posed(Pose::at(at.x, at.y).scaled(1.0 + 0.08 * groove.throb), |canvas| {
            let tail = vec2(-29.0 * half.inward(), 12.0);
            canvas.pointer(Icon::Triangle, tail, 34.0, tail.to_angle().to_degrees(), CREAM);
            canvas.inked_icon(Icon::Disc, Vec2::ZERO, 56.0, CREAM);
            canvas.inked_icon(Icon::of(tell), Vec2::ZERO, 36.0, widgets::move_colour(tell));
            let name = tell.name().to_uppercase();
            canvas.text(&name, vec2(0.0, 32.0), display(16.0).centred().inked());
        });
    }
    if let Some((word, age)) = &fighter.shout {
        let rise = if groove.calm { 0.0 } else { 16.0 * ease_out(age / 0.8) };
        let at = beside(-100.0, 40.0) - vec2(0.0, rise);
        let pose = Pose::at(at.x, at.y).turned(-7.0 * half.inward());
        let pose = pose.scaled(groove.stamp(*age, 0.5)).faded(widgets::fading(*age, 0.8, 0.15));
        canvas.posed(pose, |canvas| {
            let style = display(27.0).centred().casting(half.colour).within(230.0);
            canvas.text(&word.to_uppercase(), Vec2::ZERO, style);
        });
    }
}
