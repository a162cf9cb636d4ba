//! What floats by a fighter's head: a tell and a shout.

use downbeat_view::{FighterView, ease_out};

use crate::ui::prelude::*;

pub fn draw(canvas: &mut Canvas, fighter: &FighterView, half: Half, head: Vec2, groove: Groove) {
    // A close camera can put a head anywhere, but words must stay between the meters.
    let (low, high) = (vec2(130.0, 136.0), canvas.size - vec2(130.0, 220.0));
    let beside = |inward: f32, up: f32| (head + vec2(inward * half.inward(), -up)).clamp(low, high);
    if let Some(tell) = fighter.tell {
        let tail = vec2(-29.0 * half.inward(), 12.0);
        let degrees = tail.to_angle().to_degrees();
        painted(|canvas, area| {
            canvas.pointer(Icon::Triangle, area.centre() + tail, 34.0, degrees, CREAM)
        })
        .pin(0.0, 0.0, inked_icon(Icon::Disc, 56.0, CREAM))
        .pin(0.0, 0.0, inked_icon(Icon::of(tell), 36.0, move_colour(tell)))
        .pin(0.0, 0.0, text(tell.name().to_uppercase(), display(PLAIN).inked()).slid(0.0, 32.0))
        .scaled(1.0 + 0.08 * groove.throb)
        .draw_on(canvas, beside(84.0, 34.0));
    }
    if let Some((word, age)) = &fighter.shout {
        let rise = if groove.calm { 0.0 } else { WIDE * ease_out(age / 0.8) };
        text(word.to_uppercase(), display(TITLE).casting(half.colour).within(230.0))
            .turned(-7.0 * half.inward())
            .scaled(groove.stamp(*age, 0.5))
            .faded(fading(*age, 0.8, 0.15))
            .draw_on(canvas, beside(-100.0, 40.0) - Vec2::Y * rise);
    }
}
