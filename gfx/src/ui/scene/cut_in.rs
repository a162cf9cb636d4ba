//! A skill's cut-in: a band across the sky, where it hides no note.

use downbeat_content::art::Posture;
use downbeat_content::noise::chance;
use downbeat_content::story::art::puppet;
use downbeat_view::{BattleView, during, ease_out, speaker_of};

use super::street::Street;
use crate::ui::draw::stand;
use crate::ui::prelude::*;

pub const SECONDS: f32 = 0.9;
const SCALE: f32 = 2.3;

pub fn draw(canvas: &mut Canvas, street: &Street, battle: &BattleView, groove: Groove) {
    let who = speaker_of(street.scene.musician);
    let (Some(skill), Some((_, puppet))) = (&battle.skill, puppet(who.id())) else { return };
    canvas.prepare_puppet(puppet, SCALE);
    let Some(along) = during(skill.fired_age, SECONDS).filter(|_| street.scene.ending.is_none())
    else {
        return;
    };
    let away = if groove.calm {
        0.0
    } else {
        1.0 - ease_out(along * 6.0) + (along * 6.0 - 5.0).max(0.0).powi(2)
    };
    let band = slab(-30.0 - 680.0 * away, street.horizon - 206.0, 640.0, 112.0);
    let colour = rgb(who.colour());
    canvas.gradient(
        band.edged(INK, 4.0).casting(CREAM, 6.0),
        colour,
        colour.mix(MAGENTA, 0.6).mix(INK, 0.3),
    );
    canvas.halftone(band.grown(-TIGHT, -TIGHT), INK.faded(0.35), 0.05, 0.6);
    for streak in (0..9_u8).filter(|_| !groove.calm) {
        let from =
            band.at((chance(streak, 0) + along * 2.5).fract() * 0.8, 0.1 + 0.8 * chance(streak, 1));
        canvas.line(from, from + Vec2::X * 110.0, HAIR, CREAM.faded(0.7));
    }
    // The head and the instrument break out of the top.
    let posture = Posture::rest(puppet)
        .doing(street.scene.carried.iter().copied(), 0.0)
        .doing(["angry", "skill"], if groove.calm { 9.0 } else { along * SECONDS });
    let above_foot = slab(0.0, 0.0, canvas.size.x, band.y + band.height - TIGHT);
    canvas.clipped(above_foot, |canvas| {
        canvas.puppet(&posture, stand(band.at(0.28, 1.0) + Vec2::Y * 76.0, SCALE))
    });
    let name = text(
        format!("{}!", skill.name.to_uppercase()),
        display(52.0).shining(GOLD).inked().within(310.0),
    );
    name.turned(-5.0)
        .scaled(groove.stamp(along * SECONDS, 0.5))
        .draw_on(canvas, band.at(0.71, 0.5));
}
