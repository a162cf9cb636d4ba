//! A battle's two corners. All of it keeps to the sides of the highway, so it hides no note.

use downbeat_content::story::Mood;
use downbeat_content::story::art::{self, Size};
use downbeat_view::Ending;
use downbeat_view::{
    BattleView, FoeView, LaneScene, Pulse, SkillView, during, ease_out, speaker_of,
};
use glam::{Vec2, vec2};

use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, Pose, Slab, body, cells, display, slab};
use crate::ui::lanes::LOW_HEALTH;
use crate::ui::{Groove, widgets};

/// How long each is shown, in seconds.
const FLINCH: f32 = 0.16;
const LUNGE: f32 = 0.4;
const FALL: f32 = 0.7;
const FLOURISH: f32 = 0.9;

pub fn draw(canvas: &mut Canvas, scene: &LaneScene, pulse: Pulse, groove: Groove) {
    let Some(battle) = &scene.battle else { return };
    // In a wide window the corners stay near the notes, where the eye is.
    let out = (canvas.size.x / 2.0 - 480.0) * 0.4;
    let (middle, floor) = (canvas.size.x / 2.0, canvas.size.y / 2.0 + 186.0);
    canvas.posed(Pose::at(middle - 316.0 - out, floor), |canvas| {
        musician(canvas, scene, battle, groove);
        if let Some(skill) = &battle.skill {
            charge(canvas, skill, rgb(speaker_of(scene.musician).colour()), groove);
        }
        if let Some(prompt) = &battle.prompt {
            advice(canvas, prompt);
        }
    });
    canvas.posed(Pose::at(middle + 352.0 + out, floor), |canvas| {
        let fall = during(battle.fell_age, FALL);
        if let Some(foe) = &battle.foe {
            card(canvas, 216.0, if foe.phase.is_some() { MAGENTA } else { DUSK }, [0.1, 0.5]);
        }
        if let Some(progress) = fall {
            burst(canvas, vec2(0.0, -72.0), progress, MAGENTA, groove);
        }
        if let Some(foe) = &battle.foe {
            enemy(canvas, foe, fall, pulse, groove);
            health(canvas, foe);
        }
        if let Some(progress) = fall {
            let word = match &battle.foe {
                Some(FoeView { phase: Some(_), .. }) => "BREAK!",
                _ => "DOWN!",
            };
            cry(canvas, word, -126.0, progress, groove);
        }
    });
}

/// What a portrait or an enemy stands against. `dots` are their sizes at each side.
fn card(canvas: &mut Canvas, width: f32, colour: Colour, dots: [f32; 2]) {
    let card = slab(-width / 2.0, -118.0, width, 118.0).leaning(0.08);
    canvas.fill(card.edged(colour, 2.5), colour.mix(NIGHT, 0.66));
    canvas.halftone(card, colour.mix(NIGHT, 0.45), dots[0], dots[1]);
}

fn enemy(canvas: &mut Canvas, foe: &FoeView, fall: Option<f32>, pulse: Pulse, groove: Groove) {
    let (flinch, lunge) = (during(foe.hurt_age, FLINCH), during(foe.attack_age, LUNGE));
    let is_offbeat = !groove.calm && pulse.beats.rem_euclid(2.0) >= 1.0;
    let (pose, shift, alpha) = match (fall, lunge, flinch) {
        // A boss reels into its next phase.
        (Some(fall), ..) if foe.phase.is_some() => {
            (art::Pose::Hurt, Vec2::X * 10.0 * (fall * 18.0).cos() * (1.0 - fall), 1.0)
        }
        // Any other is knocked away, and the next of its kind steps up.
        (Some(fall @ ..0.6), ..) => {
            let flight = vec2(70.0 * fall, 500.0 * fall * (fall - 0.5));
            (art::Pose::Hurt, flight, widgets::fading(fall, 0.6, 0.25))
        }
        (Some(fall), ..) => {
            let arrival = ease_out((fall - 0.6) / 0.4);
            (art::Pose::Idle, Vec2::X * 90.0 * (1.0 - arrival), arrival)
        }
        (_, Some(lunge), _) => (art::Pose::Attack, Vec2::X * -28.0 * (1.0 - lunge * lunge), 1.0),
        (.., Some(flinch)) => (art::Pose::Hurt, vec2(14.0, -4.0) * (1.0 - flinch), 1.0),
        _ => {
            let pose = if is_offbeat { art::Pose::Idle2 } else { art::Pose::Idle };
            (pose, Vec2::Y * 5.0 * groove.throb, 1.0)
        }
    };
    let shift = if groove.calm { Vec2::ZERO } else { shift };
    canvas.posed(Pose::at(0.0, -6.0).faded(alpha), |canvas| {
        canvas.sprite(art::foe(foe.foe, pose, Size::Large), shift, cells(5.0));
    });
}

fn health(canvas: &mut Canvas, foe: &FoeView) {
    let mut bar = plate(canvas, 224.0, foe.foe.name(), CREAM);
    if let Some((phase, phases)) = foe.phase {
        let style = display(14.0).colour(GOLD).right().within(80.0);
        bar.width -= canvas.text(&format!("PHASE {phase}/{phases}"), bar.at(1.0, 0.5), style) + 8.0;
    }
    meter(canvas, bar, foe.health, MAGENTA);
}

fn meter(canvas: &mut Canvas, bar: Slab, full: f32, colour: Colour) {
    canvas.fill(bar, RAISED);
    canvas.fill(bar.part(0.0, full.min(1.0)), colour);
}

/// A name, over the room for a meter.
fn plate(canvas: &mut Canvas, width: f32, name: &str, colour: Colour) -> Slab {
    canvas.fill(slab(-width / 2.0, 0.0, width, 50.0).leaning(0.1).edged(RAISED, 2.0), INK);
    let style = display(18.0).colour(colour).centred().within(width - 22.0);
    canvas.text(&name.to_uppercase(), vec2(0.0, 15.0), style);
    slab(10.0 - width / 2.0, 29.0, width - 22.0, 13.0)
}

fn musician(canvas: &mut Canvas, scene: &LaneScene, battle: &BattleView, groove: Groove) {
    let who = speaker_of(scene.musician);
    let fired = during(battle.skill.as_ref().and_then(|skill| skill.fired_age), FLOURISH);
    let struck = during(battle.foe.as_ref().and_then(|foe| foe.attack_age), LUNGE);
    let mood = match scene.ending {
        Some((Ending::Cleared, _)) => Mood::Happy,
        Some((Ending::Failed, _)) => Mood::Sad,
        None if fired.is_some() => Mood::Angry,
        None if struck.is_some() => Mood::Shocked,
        None if scene.health < LOW_HEALTH => Mood::Sad,
        None if scene.combo >= 20 => Mood::Happy,
        None => Mood::Calm,
    };
    let colour = rgb(who.colour());
    card(canvas, 152.0, colour, [0.5, 0.1]);
    if let Some(progress) = fired {
        burst(canvas, vec2(0.0, -76.0), progress, colour, groove);
    }
    let recoil = struck.filter(|_| !groove.calm).map_or(0.0, |struck| -10.0 * (1.0 - struck));
    let image = art::portrait(who, mood, fired.is_some(), Size::Large);
    canvas.sprite(image, vec2(recoil, 0.0), cells(3.0));
    if battle.skill.is_none() {
        canvas.fill(slab(-82.0, 0.0, 164.0, 30.0).inked(), colour);
        let name = display(20.0).colour(INK).centred();
        canvas.text(&who.name().to_uppercase(), vec2(0.0, 15.0), name);
    }
}

fn charge(canvas: &mut Canvas, skill: &SkillView, colour: Colour, groove: Groove) {
    let is_full = skill.is_ready();
    let colour = if is_full { GOLD.mix(CREAM, groove.throb * 0.6) } else { colour };
    let bar = plate(canvas, 168.0, &skill.name, colour);
    meter(canvas, bar, skill.charge, colour);
    if is_full {
        let (words, style) = (skill.key.to_uppercase(), display(18.0).colour(INK).within(104.0));
        let width = canvas.measure(&words, style) + 46.0;
        canvas.posed(Pose::at(0.0, 39.0).scaled(1.0 + 0.08 * groove.throb), |canvas| {
            canvas.fill(slab(-width / 2.0, -13.0, width, 26.0).inked(), GOLD);
            canvas.icon(Icon::Bolt, vec2(18.0 - width / 2.0, 0.0), 18.0, INK);
            canvas.text(&words, vec2(32.0 - width / 2.0, 0.0), style);
        });
    }
    if let Some(progress) = during(skill.fired_age, FLOURISH) {
        cry(canvas, &skill.name.to_uppercase(), -22.0, progress, groove);
    }
}

/// A speech bubble over the musician.
fn advice(canvas: &mut Canvas, prompt: &str) {
    let style = body(17.0).colour(INK).within(180.0);
    let height = canvas.paragraph_height(prompt, style, 5) + 20.0;
    let bubble = slab(-88.0, -178.0 - height, 204.0, height).leaning(6.0 / height);
    canvas.pointer(Icon::Triangle, vec2(0.0, -173.0), 22.0, 90.0, CREAM);
    canvas.fill(bubble.inked(), CREAM);
    canvas.paragraph(prompt, vec2(bubble.x + 15.0, bubble.y + 20.5), style, 5);
}

/// A star that swells and throws off notes.
fn burst(canvas: &mut Canvas, centre: Vec2, progress: f32, colour: Colour, groove: Groove) {
    let spread = if groove.calm { 0.8 } else { ease_out(progress) };
    let pose = Pose::at(centre.x, centre.y).faded(widgets::fading(progress, 1.0, 0.4));
    canvas.posed(pose, |canvas| {
        canvas.inked_icon(Icon::Burst, Vec2::ZERO, 110.0 + 100.0 * spread, colour);
        canvas.icon(Icon::Burst, Vec2::ZERO, 70.0 + 70.0 * spread, CREAM);
        for spark in 0..9_u8 {
            let way = Vec2::from_angle(f32::from(spark) * std::f32::consts::TAU / 9.0);
            canvas.inked_icon(Icon::Note, way * (50.0 + 58.0 * spread), 22.0, GOLD);
        }
    });
}

fn cry(canvas: &mut Canvas, words: &str, y: f32, progress: f32, groove: Groove) {
    let pose = Pose::at(0.0, y).turned(-6.0).scaled(groove.stamp(progress, 0.2));
    canvas.posed(pose.faded(widgets::fading(progress, 1.0, 0.3)), |canvas| {
        canvas.text(words, Vec2::ZERO, display(34.0).shining(GOLD).centred().inked().within(200.0));
    });
}
