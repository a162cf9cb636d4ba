//! What goes with a fighter's body: a tell, a shout, an opening, and a string about to finish.

use downbeat_view::{FighterView, Move, OpeningKind, Stance};

use crate::ui::prelude::*;

pub fn draw(canvas: &mut Canvas, fighter: &FighterView, half: Half, head: Vec2, groove: Groove) {
    // A close camera can put a head anywhere, but words must stay between the meters.
    let (low, high) = (vec2(130.0, 196.0), canvas.size - vec2(130.0, 170.0));
    let beside =
        |inward: f32, down: f32| (head + vec2(inward * half.inward(), down)).clamp(low, high);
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
        .draw_on(canvas, beside(84.0, -10.0));
    }
    if let Some((word, age)) = &fighter.shout {
        text(word.to_uppercase(), display(LARGE).inked().within(230.0))
            .turned(-7.0 * half.inward())
            .faded(fading(*age, 0.8, 0.15))
            .draw_on(canvas, beside(-100.0, 0.0));
    }
    if let Some(stance) = fighter.stance {
        worn(stance, half).scaled(1.0 + 0.1 * groove.throb).draw_on(canvas, beside(-52.0, 78.0));
    }
    // These stand still at the fighter's feet, to be read at a glance.
    let tags =
        column([maybe(fighter.stance, opening), maybe(fighter.finishing.as_ref(), finishing)]);
    // They clear the corner's card, which is taller when it lists a player's keys.
    let above = if fighter.keys.is_some() { 138.0 } else { 114.0 };
    let feet = vec2(canvas.size.x / 2.0 - 150.0 * half.inward(), canvas.size.y - above);
    tags.gap(3.0).centred().packed(Align::Right).height(76.0).draw_on(canvas, feet);
}

/// Chevrons that press forward, a shield with a crack down it, or a Smash that is doubled.
fn worn<'a>(stance: Stance, half: Half) -> Element<'a> {
    let colour = move_colour(stance.about());
    painted(move |canvas, area| {
        let at = area.centre();
        match stance.0 {
            OpeningKind::Initiative => {
                let pose = Transform::at(at.x, at.y).turned(90.0 - 90.0 * half.inward());
                canvas.posed(pose, |canvas| {
                    for x in [-18.0, 0.0, 18.0] {
                        canvas.inked_icon(Icon::Chevron, vec2(x, 0.0), 34.0, colour);
                    }
                });
            }
            OpeningKind::GuardBreak => canvas.inked_icon(Icon::BrokenGuard, at, 54.0, colour),
            OpeningKind::Riposte => {
                canvas.inked_icon(Icon::Smash, at, 60.0, colour);
                canvas.text("×2", at, display(LARGE).inked().centred());
            }
        }
    })
}

fn opening<'a>(stance: Stance) -> Element<'a> {
    let words = [
        text(stance.name(), display(LARGE).colour(INK)),
        text(stance.effect(), body(SMALL).colour(INK)),
    ];
    row(words)
        .gap(GAP)
        .pad(SNUG, TIGHT)
        .backed(move_colour(stance.about()), |it| it.edged(INK, 3.0))
}

fn finishing((name, played): &(String, Move)) -> Element<'_> {
    let words = [
        move_icon(*played, PLAIN),
        text(played.name(), display(PLAIN).colour(move_colour(*played))),
        text(format!("next finishes {name}"), body(SMALL).within(190.0)),
    ];
    row(words).gap(TIGHT).pad(SNUG, 3.0).backed(INK, |it| it.edged(CREAM, 1.5))
}
