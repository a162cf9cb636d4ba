//! What flies about: the burst of a hit, the note that bounces off it, and the wounds in figures.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::chance;
use downbeat_view::words::thousands;
use downbeat_view::{BattleView, Blow, Flash, FlashKind, NoteShape, during, ease_out, palette};

use super::street::Street;
use super::{foe, notes};
use crate::ui::prelude::*;

const BURST_SECONDS: f32 = 0.24;
/// From the trigger to the foe.
pub const FLIGHT_SECONDS: f32 = 0.26;
const NUMBER_SECONDS: f32 = 0.7;

/// A hit note flies at `target`, or with none into the sky.
pub fn draw(canvas: &mut Canvas, street: &Street, target: Option<Vec2>, groove: Groove) {
    for flash in &street.scene.flashes {
        let (centre, lane) = (street.at(flash.lane, 0.0), street.colour(flash.lane));
        let colour = match flash.kind {
            FlashKind::Hit { grade, .. } => rgb(palette::grade(grade)),
            FlashKind::Sustained | FlashKind::Rolled => lane,
            FlashKind::Collected => GOLD,
            FlashKind::Hurt => MAGENTA,
            FlashKind::Missed | FlashKind::Dropped | FlashKind::Stumbled => continue,
        };
        if let Some(along) = during(Some(flash.age), BURST_SECONDS) {
            let size = street.note_size() * if groove.calm { 0.6 } else { 1.0 };
            burst(canvas, centre, size, if groove.calm { 0.5 } else { along }, colour);
        }
        if matches!(flash.kind, FlashKind::Hit { .. }) && !groove.calm {
            bounce(canvas, street, flash, target);
        }
    }
}

/// `along` is from 0 to 1.
pub fn burst(canvas: &mut Canvas, centre: Vec2, size: f32, along: f32, colour: Colour) {
    let spread = ease_out(along);
    canvas.posed(Transform::at(centre.x, centre.y).faded(fading(along, 1.0, 0.55)), |canvas| {
        canvas.glow(Vec2::ZERO, Vec2::splat(size * 2.0), colour.faded(0.8));
        canvas.icon(Icon::Ring, Vec2::ZERO, size * (1.2 + 1.5 * spread), colour);
        canvas.inked_icon(Icon::Smash, Vec2::ZERO, size * (1.7 - 0.9 * along), colour);
        canvas.icon(Icon::Smash, Vec2::ZERO, size * (1.1 - 0.7 * along), WHITE);
        for ray in 0..7_u8 {
            let way = Vec2::from_angle((f32::from(ray) + 0.3) * TAU / 7.0) * size;
            canvas.line(way * (0.7 + 1.0 * spread), way * (1.2 + 0.7 * spread), 3.0, CREAM);
        }
    });
}

fn bounce(canvas: &mut Canvas, street: &Street, flash: &Flash, target: Option<Vec2>) {
    let luck = |which: u8| chance(flash.id, which) - 0.5;
    let (from, colour) = (street.at(flash.lane, 0.0), street.colour(flash.lane));
    let to = target.unwrap_or(vec2(from.x + 380.0, 60.0)) + vec2(luck(0) * 70.0, luck(1) * 90.0);
    // It leaves the lanes at once, where it could be taken for a note still to come.
    let rise = (from.y - to.y) * 0.35 + 60.0 + 50.0 * luck(2);
    let place = |along: f32| from.lerp(to, along) - Vec2::Y * rise * (along * PI).sin();
    let along = flash.age / FLIGHT_SECONDS;
    if along >= 1.0 {
        let landed =
            during(Some(flash.age - FLIGHT_SECONDS), BURST_SECONDS).filter(|_| target.is_some());
        return landed.into_iter().for_each(|along| burst(canvas, to, 30.0, along, colour));
    }
    for step in 0..8_u8 {
        let [near, far] =
            [step, step + 1].map(|it| place((along - f32::from(it) * 0.045).max(0.0)));
        let strength = 1.0 - f32::from(step) / 8.0;
        canvas.line(
            far,
            near,
            13.0 * strength,
            colour.mix(CREAM, 0.5 * strength).faded(0.8 * strength),
        );
    }
    let at = place(along);
    canvas.posed(Transform::at(at.x, at.y).turned(along * 300.0), |canvas| {
        notes::head(canvas, NoteShape::Tap, 30.0, colour);
    });
}

pub fn numbers(canvas: &mut Canvas, street: &Street, battle: &BattleView, groove: Groove) {
    if let Some(heart) = battle.foe.as_ref().map(|it| foe::heart(street, it)) {
        // Each shows as its note lands.
        let delay = if groove.calm { 0.0 } else { FLIGHT_SECONDS };
        for blow in &battle.wounds {
            let at =
                heart + vec2(-150.0 + 130.0 * blow.luck, 40.0 - 90.0 * (blow.luck * 7.0).fract());
            let colour = if blow.is_heavy { GOLD } else { CREAM };
            number(canvas, Blow { age: blow.age - delay, ..*blow }, "", at, colour, groove);
        }
    }
    for blow in &battle.harms {
        let at = street.hero_feet() + vec2(-40.0 + 40.0 * blow.luck, -170.0);
        number(canvas, *blow, "-", at, MAGENTA, groove);
    }
}

fn number(canvas: &mut Canvas, blow: Blow, sign: &str, at: Vec2, colour: Colour, groove: Groove) {
    let Some(along) = during(Some(blow.age), NUMBER_SECONDS) else { return };
    let style =
        display(if blow.is_heavy { BANNER } else { TITLE }).shining(colour).inked().centred();
    let at = at - Vec2::Y * if groove.calm { 0.0 } else { 46.0 * ease_out(along) };
    let pose = Transform::at(at.x, at.y)
        .turned(blow.luck * 20.0 - 12.0)
        .scaled(groove.stamp(blow.age, 0.6));
    canvas.posed(pose.faded(fading(along, 1.0, 0.3)), |canvas| {
        canvas.text(&format!("{sign}{}", thousands(blow.amount)), Vec2::ZERO, style);
    });
}
