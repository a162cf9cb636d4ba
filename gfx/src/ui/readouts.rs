//! How a lane level is going. The flat playfield and the road each place these parts.

use downbeat_view::words::thousands;
use downbeat_view::{LaneKey, LaneScene, Verdict, palette};

use super::comparison;
use super::prelude::*;

pub fn song(scene: &LaneScene) -> Element<'_> {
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

pub fn score(scene: &LaneScene) -> Element<'_> {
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
        comparison::placings(&scene.placings).when(!scene.placings.is_empty()),
        space(),
        maybe(scene.practice.as_ref(), |practice| comparison::passes(practice, scene.progress)),
    ])
}

pub fn ending(scene: &LaneScene, groove: Groove) -> Element<'_> {
    maybe(scene.ending_call(), |(word, colour, age)| {
        announce(word, "", rgb(colour)).scaled(groove.stamp(age, 0.7))
    })
}

pub fn combo(scene: &LaneScene, groove: Groove) -> Element<'_> {
    maybe(scene.combo_colour().map(rgb), |colour| {
        let age = scene.verdict.as_ref().map_or(1.0, |verdict| verdict.age);
        let count = text(scene.combo.to_string(), display(56.0).casting(colour).within(170.0));
        let label = text("COMBO", display(SMALL).colour(INK)).pad(WIDE, TIGHT);
        let label = label.backed(colour, Slab::inked);
        column([count, label]).centred().turned(-6.0).scaled(groove.stamp(age, 0.12))
    })
}

/// For among the notes, where it must not draw the eye.
pub fn quiet_combo(scene: &LaneScene) -> Element<'_> {
    maybe(scene.combo_colour().map(rgb), |colour| {
        text(
            scene.combo.to_string(),
            display(HEADING).colour(colour.mix(DUSK, 0.6).faded(0.8)).tabular(),
        )
    })
}

pub fn verdict(scene: &LaneScene, groove: Groove) -> Element<'_> {
    maybe(scene.verdict.as_ref(), |&Verdict { ref word, tier, lean, age }| {
        text(word, display(26.0).shining(rgb(palette::tier(tier))).inked())
            .pin(0.5, 1.25, maybe(lean, |lean| text(lean.to_uppercase(), display(FINE).inked())))
            .scaled(groove.stamp(age, 0.2))
            .faded(fading(age, Verdict::SECONDS, 0.15))
    })
}

/// What a lane's key is called, on a cap no wider than `pitch`.
pub fn key_label(key: &LaneKey, colour: Colour, pitch: f32) -> Element<'_> {
    // Half way between the two, the letter could not be read.
    let lit = key.lit.round();
    let style = display(SMALL).colour(colour.mix(INK, lit)).centred().within(pitch - GAP);
    let cap = text(&key.label, style).pad(3.0, 3.0).width_min(PAD.min(pitch - HAIR));
    cap.backed(INK.mix(colour, lit), move |it| it.edged(colour, 1.5))
}

pub fn error_bar(scene: &LaneScene, width: f32) -> Element<'_> {
    let bar = painted(|canvas, area| hit_errors(canvas, area.upright(), scene));
    let label = body(FINE).colour(DUSK).inked();
    let [early, late] = [("early", label.right()), ("late", label)];
    let [early, late] = [early, late].map(|(word, style)| text(word, style).width(32.0));
    row([early, bar.width(width - 76.0).height(GAP), late]).gap(6.0)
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
