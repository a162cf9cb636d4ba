//! The scene view: a musician runs along a street of lanes, and notes come in from the right.

mod cut_in;
mod effects;
mod foe;
mod hud;
mod notes;
mod street;

use downbeat_content::story::art::puppet;
use downbeat_view::{HeroAct, LaneScene, Musician, Trick, View, musician_posture, speaker_of};

use super::draw::{Stand, stand};
use super::prelude::*;
use super::set::Set;
use street::Street;

/// In a place's units a second.
const RUNNING_SPEED: f64 = 20.0;

/// Paints the picture, and returns the read-outs to lay over it.
pub fn draw<'a>(
    canvas: &mut Canvas,
    room: Slab,
    scene: &'a LaneScene,
    view: &'a View,
) -> Element<'a> {
    let (street, groove) = (Street::new(room, scene, view), Groove::of(view));
    let foe = scene.battle.as_ref().and_then(|battle| battle.foe.as_ref());
    let trick = foe.and_then(|foe| foe.trick.as_ref());
    let is_silent = trick.is_some_and(|it| it.trick == Trick::Silence);
    let stopped = scene.ending.map_or(0.0, |(_, age)| f64::from(age));
    let set = Set {
        travelled: if groove.calm { 0.0 } else { (scene.seconds - stopped) * RUNNING_SPEED },
        seconds: (!groove.calm).then_some(scene.seconds),
        throb: if is_silent { 0.0 } else { groove.throb },
        wash: NIGHT.faded(if is_silent { 0.62 } else { 0.2 }),
        ..Set::new(&scene.scenery, street.horizon)
    };
    set.sky(canvas);
    // The lanes hide the rest of the floor, and of the Hush.
    let draw_foe = |canvas: &mut Canvas, is_sky: bool| {
        let foe = foe.filter(|foe| foe::is_sky(foe) == is_sky);
        foe.into_iter().for_each(|foe| foe::draw(canvas, &street, foe, view));
    };
    canvas.clipped(slab(0.0, 0.0, room.width, street.lanes.y), |canvas| {
        set.ground(canvas);
        draw_foe(canvas, true);
    });
    street.draw(canvas, &set, is_silent);
    draw_foe(canvas, false);
    canvas.wash(slab(0.0, 0.0, room.width, 96.0), [INK.faded(0.75), INK.faded(0.0)]);
    trick.into_iter().for_each(|trick| foe::trick(canvas, &street, trick, groove));
    notes::draw(canvas, &street, true);
    hero(canvas, &street, view);
    effects::draw(canvas, &street, foe.map(|foe| foe::heart(&street, foe)), groove);
    notes::draw(canvas, &street, false);
    if let Some(battle) = &scene.battle {
        cut_in::draw(canvas, &street, battle, groove);
        effects::numbers(canvas, &street, battle, groove);
    }
    hud::screen(street, &view.look.playfield, groove)
}

fn hero(canvas: &mut Canvas, street: &Street, view: &View) {
    let (scene, hero, feet) = (street.scene, street.scene.hero, street.hero_feet());
    if scene.battle.is_some() {
        let band = Musician::ALL.into_iter().filter_map(|it| puppet(speaker_of(it).id()));
        band.for_each(|(_, puppet)| canvas.prepare_puppet(puppet, street::HERO_SCALE));
    }
    // A pool of the lane's colour says which lane the hero is in, as the body spans several.
    canvas.glow(feet, vec2(78.0, 17.0), street.colour(hero.lane).faded(0.75));
    canvas.smudge(feet, vec2(46.0, 8.0), INK.faded(0.8));
    let beats = view.pulse.beats.rem_euclid(64.0) as f32;
    let is_stung = hero.act == HeroAct::Hurt && !view.look.reduced_motion;
    let wash = MAGENTA.faded(if is_stung { 0.6 * fading(hero.age, 0.2, 0.15) } else { 0.0 });
    let posture = musician_posture(scene.musician, &scene.carried, hero.act, hero.age, beats);
    canvas.puppet(&posture, Stand { wash, ..stand(feet, street::HERO_SCALE) });
}
