//! A battle's two corners. All of it keeps to the sides of the highway, so it hides no note.

use downbeat_content::story::Mood;
use downbeat_content::story::art::{self, Size};
use downbeat_view::Ending;
use downbeat_view::{
    BattleView, FoeView, LaneScene, Pulse, SkillView, during, ease_out, speaker_of,
};

use crate::ui::draw::{Transform, cells};
use crate::ui::prelude::*;

/// How long each is shown, in seconds.
const FLINCH: f32 = 0.16;
const LUNGE: f32 = 0.4;
const FALL: f32 = 0.7;
const FLOURISH: f32 = 0.9;
const PLATE: f32 = 50.0;

pub fn draw(canvas: &mut Canvas, scene: &LaneScene, pulse: Pulse, groove: Groove) {
    let Some(battle) = &scene.battle else { return };
    // In a wide window the corners stay near the notes, where the eye is.
    let out = (canvas.size.x / 2.0 - 480.0) * 0.4;
    let feet = |across: f32| canvas.size / 2.0 + vec2(across, 236.0);
    let (left, right) = (feet(-316.0 - out), feet(352.0 + out));
    let who = speaker_of(scene.musician);
    let colour = rgb(who.colour());
    let name = text(who.name().to_uppercase(), display(LARGE).colour(INK).centred());
    let name =
        column([name.pad(GAP, TIGHT).backed(colour, Slab::inked)]).width(164.0).height(PLATE);
    let portrait = card(colour, [0.5, 0.1]).width(152.0);
    let party = [
        maybe(battle.prompt.as_deref(), advice),
        portrait.over(|canvas, area| musician(canvas, area, scene, battle, groove)),
        battle.skill.as_ref().map_or(name, |skill| charge(skill, colour, groove)),
    ];
    column(party).centred().draw_by(canvas, left, 1.0);

    let fall = during(battle.fell_age, FALL);
    let is_boss = battle.foe.as_ref().is_some_and(|foe| foe.phase.is_some());
    let blast = |canvas: &mut Canvas| burst(canvas, right - Vec2::Y * 122.0, fall, MAGENTA, groove);
    if let Some(foe) = &battle.foe {
        let card = card(if is_boss { MAGENTA } else { DUSK }, [0.1, 0.5]).width(216.0);
        let card = card.over(|canvas, area| {
            blast(canvas);
            enemy(canvas, area, foe, fall, pulse, groove);
        });
        column([card, health(foe)]).centred().draw_by(canvas, right, 1.0);
    } else {
        blast(canvas);
    }
    cry(if is_boss { "BREAK!" } else { "DOWN!" }, fall, groove)
        .draw_on(canvas, right - Vec2::Y * 176.0);
}

/// What a portrait or an enemy stands against. `dots` are their sizes at each side.
fn card<'a>(colour: Colour, dots: [f32; 2]) -> Element<'a> {
    let card = painted(move |canvas, area| {
        canvas.fill(area.sheared(GAP).edged(colour, 2.5), colour.mix(NIGHT, 0.66));
        canvas.halftone(area.sheared(GAP), colour.mix(NIGHT, 0.45), dots[0], dots[1]);
    });
    card.height(118.0)
}

fn enemy(
    canvas: &mut Canvas,
    card: Slab,
    foe: &FoeView,
    fall: Option<f32>,
    pulse: Pulse,
    groove: Groove,
) {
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
            (art::Pose::Hurt, flight, fading(fall, 0.6, 0.25))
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
    canvas.posed(Transform::default().faded(alpha), |canvas| {
        let foot = card.upright().at(0.5, 0.95) + shift;
        canvas.sprite(art::foe(foe.foe, pose, Size::Large), foot, cells(5.0));
    });
}

fn health(foe: &FoeView) -> Element<'_> {
    let phase = maybe(foe.phase, |(phase, phases)| {
        text(format!("PHASE {phase}/{phases}"), display(SMALL).colour(GOLD))
    });
    let bar = row([meter(foe.health, MAGENTA, RAISED).height(SMALL).grow(), phase]).gap(GAP);
    plate(foe.foe.name(), CREAM, bar).width(224.0)
}

fn plate<'a>(name: &str, colour: Colour, bar: Element<'a>) -> Element<'a> {
    let name = text(name.to_uppercase(), display(PLAIN).colour(colour).centred());
    let plate = column([name, bar]).gap(TIGHT).pad(SNUG, 0.0).height(PLATE).packed(Align::Centre);
    plate.backed(INK, |it| it.sheared(TIGHT).edged(RAISED, 2.0))
}

fn musician(
    canvas: &mut Canvas,
    card: Slab,
    scene: &LaneScene,
    battle: &BattleView,
    groove: Groove,
) {
    let who = speaker_of(scene.musician);
    let fired = during(battle.skill.as_ref().and_then(|skill| skill.fired_age), FLOURISH);
    let struck = during(battle.foe.as_ref().and_then(|foe| foe.attack_age), LUNGE);
    let mood = match scene.ending {
        Some((Ending::Cleared, _)) => Mood::Happy,
        Some((Ending::Failed, _)) => Mood::Sad,
        None if fired.is_some() => Mood::Angry,
        None if struck.is_some() => Mood::Shocked,
        None if scene.is_failing() => Mood::Sad,
        None if scene.combo >= 20 => Mood::Happy,
        None => Mood::Calm,
    };
    burst(canvas, card.upright().at(0.5, 0.35), fired, rgb(who.colour()), groove);
    let recoil = struck.filter(|_| !groove.calm).map_or(0.0, |struck| -10.0 * (1.0 - struck));
    let image = art::portrait(who, mood, fired.is_some(), Size::Large);
    canvas.sprite(image, card.upright().at(0.5, 1.0) + Vec2::X * recoil, cells(3.0));
}

fn charge(skill: &SkillView, colour: Colour, groove: Groove) -> Element<'_> {
    let colour = if skill.is_ready() { GOLD.mix(CREAM, groove.throb * 0.6) } else { colour };
    let key = text(skill.key.to_uppercase(), display(PLAIN).colour(INK).within(104.0));
    let key = row([icon(Icon::Bolt, PLAIN, INK), key]).gap(TIGHT).pad(SNUG, TIGHT);
    let key = key.backed(GOLD, Slab::inked).scaled(1.0 + 0.08 * groove.throb);
    let plate = plate(&skill.name, colour, meter(skill.charge, colour, RAISED).height(SMALL));
    let cry = cry(&skill.name, during(skill.fired_age, FLOURISH), groove);
    plate.width(168.0).pin(0.5, 0.78, key.when(skill.is_ready())).pin(0.5, -0.44, cry)
}

/// A speech bubble over the musician, clear of the health meter.
fn advice(prompt: &str) -> Element<'_> {
    let bubble = paragraph(prompt, body(PLAIN).colour(INK), 5).pad(SNUG, GAP).width(204.0);
    let bubble = bubble.under(|canvas, area| {
        canvas.pointer(
            Icon::Triangle,
            area.upright().at(0.43, 1.0) + Vec2::Y * TIGHT,
            22.0,
            90.0,
            CREAM,
        );
    });
    bubble.backed(CREAM, |it| it.sheared(6.0).inked()).below(60.0).slid(SNUG, 0.0)
}

/// A star that swells and throws off notes.
fn burst(canvas: &mut Canvas, centre: Vec2, progress: Option<f32>, colour: Colour, groove: Groove) {
    let Some(progress) = progress else { return };
    let spread = if groove.calm { 0.8 } else { ease_out(progress) };
    canvas.posed(Transform::default().moved(centre).faded(fading(progress, 1.0, 0.4)), |canvas| {
        canvas.inked_icon(Icon::Burst, Vec2::ZERO, 110.0 + 100.0 * spread, colour);
        canvas.icon(Icon::Burst, Vec2::ZERO, 70.0 + 70.0 * spread, CREAM);
        for spark in 0..9_u8 {
            let way = Vec2::from_angle(f32::from(spark) * std::f32::consts::TAU / 9.0);
            canvas.inked_icon(Icon::Note, way * (50.0 + 58.0 * spread), 22.0, GOLD);
        }
    });
}

fn cry<'a>(words: &str, progress: Option<f32>, groove: Groove) -> Element<'a> {
    maybe(progress, |progress| {
        let words =
            text(words.to_uppercase(), display(HEADING).shining(GOLD).inked().within(200.0));
        words.turned(-6.0).scaled(groove.stamp(progress, 0.2)).faded(fading(progress, 1.0, 0.3))
    })
}
