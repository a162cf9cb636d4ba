//! The read-outs round a lane level's highway.

use downbeat_view::words::thousands;
use downbeat_view::{LaneScene, palette};

use super::comparison;
use super::prelude::*;
use crate::stage::Landmarks;

pub fn screen<'a>(scene: &'a LaneScene, landmarks: &'a Landmarks, groove: Groove) -> Element<'a> {
    let ending = maybe(scene.ending_call(), |(word, colour, age)| {
        announce(word, "", rgb(colour)).scaled(groove.stamp(age, 0.7))
    });
    // The middle is the highway's.
    let sides = row([song(scene).share(0.27), space(), score(scene).share(0.27)]);
    let sides = sides.stretched().pad(0.0, SNUG).over(move |canvas, _| {
        health(scene, groove).draw_on(canvas, vec2(BANNER, canvas.size.y / 2.0 + TITLE));
        let combo = maybe(scene.combo_colour(), |colour| combo(scene, rgb(colour), groove));
        combo.draw_on(canvas, canvas.size * vec2(0.877, 0.445));
        by_the_triggers(canvas, scene, landmarks, groove);
    });
    sides.pin(0.5, 0.42, ending)
}

fn song(scene: &LaneScene) -> Element<'_> {
    let names = [text(&scene.title, display(LARGE)), text(&scene.artist, body(SMALL).colour(DUSK))];
    let plate = column(names).gap(HAIR).pad(WIDE, GAP).bleed(Align::Left, WIDE);
    let progress = column([meter(scene.progress, CYAN, RAISED).height(5.0)]).pad(6.0, 0.0);
    let badges = scene.badges.iter().map(|badge| chip(badge, RAISED, CREAM));
    let chips = row([chip(&scene.chart, CYAN, INK)].into_iter().chain(badges)).wrapping();
    column([
        plate.backed(PANEL, Slab::inked),
        progress.bleed(Align::Left, 0.0),
        chips.gap(TIGHT).pad(SNUG, GAP),
    ])
}

fn score(scene: &LaneScene) -> Element<'_> {
    let plate = |figures: Element<'static>, width| {
        figures.pad(WIDE, TIGHT).bleed(Align::Right, WIDE).width_min(width).hug(Align::Right)
    };
    let score = text(thousands(scene.score), display(HEADING).shining(GOLD).right().tabular());
    let accuracy = text(scene.accuracy.clone(), display(LARGE).colour(CYAN).right().tabular());
    let gems = [
        text(scene.collected.to_string(), display(LARGE).inked()),
        inked_icon(Icon::Gem, PLAIN, GOLD),
    ];
    let gems = row(gems).gap(TIGHT).pad(GAP, 0.0).when(scene.collected > 0);
    let accuracy = plate(accuracy, 148.0).backed(PANEL, Slab::inked);
    column([
        plate(score, 250.0).height(50.0).backed(PANEL, |it| it.inked().casting(MAGENTA, TIGHT)),
        row([gems, accuracy]).packed(Align::Right).above(TIGHT).below(GAP),
        maybe(scene.race, comparison::race),
        space(),
        maybe(scene.practice.as_ref(), |practice| comparison::passes(practice, scene.progress)),
    ])
}

/// A level meter, as on a mixing desk.
fn health(scene: &LaneScene, groove: Groove) -> Element<'_> {
    const STEPS: u8 = 16;
    let steps = painted(|canvas, area| {
        let (area, share) = (area.sheared(GAP), 1.0 / f32::from(STEPS));
        canvas.fill(area, INK);
        for height in (0..STEPS).map(|step| f32::from(step) * share) {
            let lit = rgb(scene.health_colour()).mix(CREAM, height * height);
            let step = area.grown(-5.0, -TIGHT).layer(1.0 - height - share, 1.0 - height);
            let full = ((scene.health - height) / share).clamp(0.0, 1.0);
            canvas.fill(step.grown(0.0, -1.7).leaning(super::draw::LEAN), PANEL.mix(lit, full));
        }
    });
    let beat = 1.0 + groove.throb * if scene.is_failing() { 0.38 } else { 0.12 };
    column([
        steps.height(230.0),
        inked_icon(Icon::Heart, 32.0, MAGENTA).scaled(beat).slid(-5.0, 0.0),
    ])
}

fn combo(scene: &LaneScene, colour: Colour, groove: Groove) -> Element<'_> {
    let age = scene.verdict_flash().map_or(1.0, |flash| flash.age);
    let count = text(scene.combo.to_string(), display(HUGE).casting(colour).within(190.0));
    let label =
        text("COMBO", display(PLAIN).colour(INK)).pad(WIDE, TIGHT).backed(colour, Slab::inked);
    column([count, label]).centred().turned(-6.0).scaled(groove.stamp(age, 0.16))
}

/// The keys, the hit-error bar and the verdict follow the highway, wherever the stage has put it.
fn by_the_triggers(canvas: &mut Canvas, scene: &LaneScene, landmarks: &Landmarks, groove: Groove) {
    let triggers: Vec<Vec2> = landmarks.triggers.iter().map(|at| canvas.point(*at)).collect();
    let (Some(first), Some(last)) = (triggers.first(), triggers.last()) else { return };
    let middle = first.midpoint(*last);
    // The way that notes travel on the screen.
    let onward = vec2(0.0, (middle.y - canvas.size.y / 2.0).signum());
    let pitch = ((last.x - first.x) / (triggers.len() - 1) as f32).min(64.0);
    for (lane, (key, trigger)) in scene.keys.iter().zip(&triggers).enumerate() {
        let colour = rgb(palette::lane(lane as u8, scene.keys.len() as u8));
        let style = display(PLAIN).colour(colour.mix(INK, key.lit)).centred().within(pitch - GAP);
        let cap = text(&key.label, style).pad(3.0, 3.0).width_min(TITLE.min(pitch - HAIR));
        let cap = cap.backed(INK.mix(colour, key.lit), |it| it.edged(colour, 1.5));
        cap.draw_on(canvas, *trigger + onward * 36.0);
    }
    let bar =
        painted(|canvas, area| hit_errors(canvas, area.upright(), scene)).width(180.0).height(GAP);
    let label = body(FINE).colour(DUSK).inked();
    let parts =
        [text("early", label.right()).width(MARGIN), bar, text("late", label).width(MARGIN)];
    row(parts).gap(6.0).draw_on(canvas, middle + onward * 62.0);

    let Some(flash) = scene.verdict_flash() else { return };
    let Some((word, grade, lean)) = flash.verdict() else { return };
    text(word, display(TITLE).shining(rgb(palette::grade(grade))).inked())
        .pin(0.5, 1.25, maybe(lean, |lean| text(lean.to_uppercase(), display(SMALL).inked())))
        .scaled(groove.stamp(flash.age, 0.25))
        .faded(fading(flash.age, 0.6, 0.15))
        .draw_on(canvas, middle - onward * 128.0);
}

fn hit_errors(canvas: &mut Canvas, bar: Slab, scene: &LaneScene) {
    let across = |error_ms: f32| 0.5 + scene.error_place(error_ms) / 2.0;
    canvas.fill(bar.edged(INK, HAIR), CYAN.mix(NIGHT, 0.55));
    let perfect = bar.part(across(-scene.perfect_ms), across(scene.perfect_ms));
    canvas.fill(perfect.edged(INK, HAIR), GOLD.mix(NIGHT, 0.3));
    canvas.rule(bar.grown(0.0, TIGHT), 0.5, HAIR, CREAM);
    for error in &scene.errors {
        let colour = rgb(palette::grade(error.grade)).faded(error.strength());
        canvas.rule(bar.grown(0.0, HAIR), across(error.error_ms), HAIR, colour);
    }
}
