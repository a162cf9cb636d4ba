//! The foe, the light behind it, and what its trick does to the lanes.

use std::f32::consts::TAU;

use downbeat_content::noise::chance;
use downbeat_content::story::Foe;
use downbeat_view::{FoeView, Trick, TrickView, View, during, ease_out};

use super::effects::burst;
use super::street::Street;
use crate::ui::draw::{Stand, stand};
use crate::ui::prelude::*;

/// How long the music that a foe had swallowed takes to fly out.
const FREED_SECONDS: f32 = 1.1;
const FOG: Colour = rgb([0x8f, 0xa6, 0xb4]);

/// It rises from behind the lanes, and has no feet.
pub fn is_sky(foe: &FoeView) -> bool {
    foe.foe == Foe::THE_HUSH
}

fn stance(street: &Street, foe: &FoeView) -> Stand {
    let (from_right, down, scale) = match foe.phase {
        _ if is_sky(foe) => (235.0, 76.0, 3.2),
        Some(_) => (200.0, 16.0, 2.45),
        None => (200.0, 14.0, 1.85),
    };
    stand(vec2(street.lanes.width - from_right, street.horizon + down), scale)
}

pub fn heart(street: &Street, foe: &FoeView) -> Vec2 {
    let Stand { feet, scale, .. } = stance(street, foe);
    feet - Vec2::Y * 58.0 * scale
}

pub fn draw(canvas: &mut Canvas, street: &Street, foe: &FoeView, view: &View) {
    let (groove, heart) = (Groove::of(view), heart(street, foe));
    let (acting, mut at) = (foe.acting(view.pulse.beats, groove.calm), stance(street, foe));
    if let Some((phase, _)) = foe.phase.filter(|_| !foe.is_beaten() && !is_sky(foe)) {
        let turn = if groove.calm { 0.0 } else { street.scene.seconds as f32 * 0.25 };
        aura(
            canvas,
            street,
            heart,
            [CYAN, GOLD, MAGENTA][usize::from(phase - 1) % 3],
            turn,
            groove,
        );
    }
    at.feet.x += acting.shift * 100.0 * at.scale;
    // A flash on every hit would be too many for so large a thing.
    let stung = during(foe.fell_age, 0.4).filter(|_| !groove.calm);
    at.wash = WHITE.faded(stung.map_or(0.0, |along| 0.6 * (1.0 - along)));
    at.seconds = view.pulse.beats.rem_euclid(64.0) as f32 * f32::from(!groove.calm);
    canvas.posed(Transform::default().faded(acting.opacity), |canvas| {
        canvas.smudge(at.feet, vec2(62.0, 6.0) * at.scale, INK.faded(0.8));
        canvas.puppet(&acting.posture, at);
    });
    if let Some(along) = during(foe.fell_age, FREED_SECONDS).filter(|_| !groove.calm) {
        freed_notes(canvas, heart, at.scale * 90.0, along);
    }
}

/// Rays in the colour of its phase, which part it from the scenery.
fn aura(
    canvas: &mut Canvas,
    street: &Street,
    heart: Vec2,
    colour: Colour,
    turn: f32,
    groove: Groove,
) {
    const RAYS: u8 = 12;
    const REACH: f32 = 330.0;
    canvas.clipped(slab(0.0, 0.0, street.lanes.width, street.horizon), |canvas| {
        canvas.glow(heart, Vec2::splat(230.0), colour.faded(0.4 + 0.12 * groove.throb));
        for ray in 0..RAYS {
            let way = |share: f32| {
                Vec2::from_angle(turn + (f32::from(ray) + share) * TAU / f32::from(RAYS))
            };
            let corners = [heart, heart + way(0.0) * REACH, heart + way(0.4) * REACH];
            canvas.polygon(&corners, |at| colour.faded(0.42 * (1.0 - at.distance(heart) / REACH)));
        }
    });
}

fn freed_notes(canvas: &mut Canvas, heart: Vec2, reach: f32, along: f32) {
    if along < 0.35 {
        burst(canvas, heart, reach * 0.45, along / 0.35, GOLD);
    }
    canvas.posed(Transform::default().faded(fading(along, 1.0, 0.35)), |canvas| {
        for note in 0..14_u8 {
            let way = Vec2::from_angle(f32::from(note) * TAU / 14.0) * vec2(1.0, 0.6);
            let at = heart + way * reach * (0.6 + 0.6 * chance(note, 0)) * ease_out(along)
                - Vec2::Y * 40.0 * along;
            canvas.inked_icon(Icon::Note, at, 30.0, [GOLD, CYAN, MAGENTA][usize::from(note) % 3]);
        }
    });
}

/// Under the notes, which it must never hide but by their own veil.
pub fn trick(canvas: &mut Canvas, street: &Street, trick: &TrickView, groove: Groove) {
    let ahead = Slab { x: street.at(0, 0.045).x, ..street.lanes };
    match trick.trick {
        Trick::Stamp => {
            let lane = Slab { x: ahead.x, ..street.lane(trick.lane) }.grown(0.0, -1.0);
            canvas.fill(lane.edged(MAGENTA, 3.0), MAGENTA.mix(INK, 0.72));
            for x in
                (0..(lane.width / 190.0) as u8).map(|step| lane.x + 100.0 + 190.0 * f32::from(step))
            {
                let pose = Transform::at(x, lane.centre().y)
                    .turned(-5.0)
                    .scaled(groove.stamp(trick.age, 1.2));
                let style =
                    display(street.note_size() * 0.7).colour(MAGENTA.mix(INK, 0.3)).centred();
                canvas.posed(pose, |canvas| canvas.text("SHUT", Vec2::ZERO, style));
            }
        }
        Trick::Echo => canvas.fill(ahead.edged(GOLD, 3.0), GOLD.faded(0.1)),
        _ => {}
    }
    if trick.fog > 0.0 {
        let bank = Slab { x: street.at(0, 0.97 - trick.fog).x, ..street.lanes };
        canvas.gradient(Slab { x: bank.x - 90.0, width: 90.0, ..bank }, FOG.faded(0.0), FOG);
        canvas.wash(bank, [FOG, FOG.mix(NIGHT, 0.2)]);
        let drift = if groove.calm { 0.0 } else { street.scene.seconds as f32 };
        for puff in 0..16_u8 {
            let across = f32::from(puff / 2) * 84.0 + 14.0 * (drift + chance(puff, 0) * 9.0).sin();
            let at = vec2(
                bank.x + across,
                bank.y + bank.height * (0.55 * f32::from(puff % 2) + 0.2 * chance(puff, 1)),
            );
            canvas.smudge(at, vec2(96.0, 52.0), FOG.mix(CREAM, 0.35 * chance(puff, 2)));
        }
    }
}
