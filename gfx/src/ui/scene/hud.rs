//! The scene's read-outs. All keep to the sky, or under the lanes.

use downbeat_content::story::Mood;
use downbeat_view::words::thousands;
use downbeat_view::{BattleView, FoeView, LaneScene, Playfield, ReadoutPlace, SkillView};
use downbeat_view::{TrickView, during, speaker_of};

use super::cut_in;
use super::foe::heart;
use super::street::Street;
use crate::ui::prelude::*;
use crate::ui::readouts;
use crate::ui::story::portrait::portrait;

pub fn screen<'a>(street: Street<'a>, chosen: &'a Playfield, groove: Groove) -> Element<'a> {
    let scene = street.scene;
    let skill = scene.battle.as_ref().and_then(|battle| battle.skill.as_ref());
    let is_cutting_in = during(skill.and_then(|it| it.fired_age), cut_in::SECONDS).is_some();
    let top = match &scene.battle {
        Some(battle) => {
            let foe = maybe(battle.foe.as_ref(), foe).grow();
            let bars = row([
                party(scene, battle, groove).width(286.0),
                space().when(battle.foe.is_none()),
                foe,
                score(scene),
            ]);
            let prompt = maybe(battle.prompt.as_deref(), advice).when(!is_cutting_in);
            column([bars.gap(PAD).stretched(), prompt]).gap(SNUG).pad(WIDE, 0.0)
        }
        None => {
            let song = column([readouts::song(scene), health(scene, groove).pad(SNUG, 0.0)]);
            row([song.share(0.27), space(), readouts::score(scene).share(0.27)]).stretched()
        }
    };
    top.pad(if scene.battle.is_some() { WIDE } else { 0.0 }, SNUG).over(move |canvas, _| {
        let above = vec2(street.at(0, 0.0).x, street.horizon);
        if chosen.judgement != ReadoutPlace::Off {
            readouts::verdict(scene, groove).draw_on(canvas, above + vec2(56.0, -22.0));
        }
        if chosen.combo != ReadoutPlace::Off && !is_cutting_in {
            readouts::combo(scene, groove).scaled(0.8).draw_on(canvas, above + vec2(66.0, -84.0));
        }
        let gutter = street.lanes.y + street.lanes.height + 10.0;
        if chosen.error_bar != ReadoutPlace::Off {
            readouts::error_bar(scene, 256.0).draw_on(canvas, vec2(above.x, gutter));
        }
        let progress = slab(above.x + 170.0, gutter - HAIR, canvas.size.x - above.x - 200.0, TIGHT);
        meter(scene.progress, CYAN, RAISED).when(scene.battle.is_some()).draw(canvas, progress);
        if let Some(foe) = scene.battle.as_ref().and_then(|battle| battle.foe.as_ref()) {
            cries(canvas, &street, foe, is_cutting_in, groove);
        }
    })
}

fn cries(canvas: &mut Canvas, street: &Street, foe: &FoeView, is_cutting_in: bool, groove: Groove) {
    let heart = heart(street, foe);
    if let Some(trick) = &foe.trick {
        demand(trick, groove).draw_on(canvas, vec2(street.at(0, 0.38).x, street.lanes.y - 17.0));
    }
    if let Some((line, age)) = foe.line.as_ref().filter(|_| !is_cutting_in) {
        let words = paragraph(line, display(PLAIN).colour(CREAM).centred(), 3)
            .pad(SNUG, GAP)
            .width_max(200.0);
        let bubble = words.under(|canvas, area| {
            canvas.icon(Icon::Triangle, area.at(1.0, 0.5) + Vec2::X * 6.0, PAD, MAGENTA)
        });
        let bubble = bubble.backed(INK, |it| it.sheared(6.0).edged(MAGENTA, 3.0));
        bubble
            .scaled(groove.stamp(*age, 0.3))
            .draw_on(canvas, vec2(canvas.size.x - 450.0, street.horizon - 130.0));
    }
    if let Some(along) = during(foe.fell_age, 0.9).filter(|_| !foe.is_beaten()) {
        let words = if foe.phase.is_some() { "BREAK!" } else { "DOWN!" };
        let cry = text(words, display(BANNER).shining(GOLD).inked()).turned(-8.0);
        cry.scaled(groove.stamp(along, 0.5))
            .faded(fading(along, 1.0, 0.3))
            .draw_on(canvas, heart + Vec2::Y * 60.0);
    }
}

fn demand(trick: &TrickView, groove: Groove) -> Element<'_> {
    let (fill, ink) = if trick.is_foiled { (GOLD, INK) } else { (MAGENTA, WHITE) };
    let words = text(trick.words.to_uppercase(), display(PLAIN).colour(ink)).pad(WIDE, TIGHT);
    words.backed(fill, Slab::inked).scaled(groove.stamp(trick.age, 0.4))
}

fn health(scene: &LaneScene, groove: Groove) -> Element<'_> {
    let beat = 1.0 + groove.throb * if scene.is_failing() { 0.38 } else { 0.12 };
    let bar = bar(scene.health, rgb(scene.health_colour()));
    row([inked_icon(Icon::Heart, LARGE, MAGENTA).scaled(beat), bar.height(PLAIN).grow()]).gap(6.0)
}

fn bar<'a>(full: f32, colour: Colour) -> Element<'a> {
    painted(move |canvas, area| {
        canvas.fill(area.inked(), RAISED.mix(INK, 0.4));
        let lit = area.grown(-2.5, -2.5).part(0.0, full.clamp(0.0, 1.0));
        canvas.gradient(lit, colour.mix(INK, 0.2), colour.mix(CREAM, 0.25));
        canvas.fill(lit.layer(0.0, 0.3), WHITE.faded(0.3));
    })
}

fn party<'a>(scene: &'a LaneScene, battle: &'a BattleView, groove: Groove) -> Element<'a> {
    let who = speaker_of(scene.musician);
    let mood = match scene.ending {
        _ if scene.is_failing() => Mood::Sad,
        None if battle.harms.last().is_some_and(|blow| blow.age < 0.4) => Mood::Shocked,
        None if scene.combo < 20 => Mood::Calm,
        _ => Mood::Happy,
    };
    let name = text(who.name().to_uppercase(), display(PLAIN).colour(rgb(who.colour())).inked());
    let badges = [&scene.chart].into_iter().chain(&scene.badges).map(|it| chip(it, INK, DUSK));
    let name = row([name].into_iter().chain(badges)).gap(GAP).clipped();
    let skill = maybe(battle.skill.as_ref(), |skill| charge(skill, groove));
    let bars = column([name, health(scene, groove), skill]).gap(3.0).grow();
    let poses = [&scene.carried[..], &[mood.name()]].concat();
    row([portrait(who, poses, 62.0), bars]).gap(SNUG).hug(Align::Left)
}

fn charge(skill: &SkillView, groove: Groove) -> Element<'_> {
    let meter = match skill.is_ready() {
        true => {
            let words = format!("{}: {}", skill.key, skill.name).to_uppercase();
            let words = text(words, display(SMALL).colour(INK).centred());
            column([words])
                .packed(Align::Centre)
                .backed(GOLD.mix(CREAM, groove.throb * 0.7), Slab::inked)
        }
        false => bar(skill.charge, GOLD),
    };
    row([
        inked_icon(Icon::Bolt, LARGE, GOLD),
        meter.height(if skill.is_ready() { LARGE } else { FINE }).grow(),
    ])
    .gap(6.0)
}

fn foe(foe: &FoeView) -> Element<'_> {
    let (phase, phases) = foe.phase.unwrap_or((1, 0));
    let lives = (1..=phases).rev().map(|life| {
        inked_icon(
            Icon::Gem,
            LARGE,
            if life >= phase && !foe.is_beaten() { MAGENTA } else { RAISED },
        )
    });
    let name = text(foe.foe.name().to_uppercase(), display(LARGE).inked());
    let name = row([name, space()].into_iter().chain(lives)).gap(HAIR);
    column([name, bar(foe.health, MAGENTA).height(if phases > 0 { 22.0 } else { WIDE })]).gap(HAIR)
}

fn score(scene: &LaneScene) -> Element<'_> {
    let score = text(thousands(scene.score), display(PAD).shining(GOLD).inked().right().tabular());
    let found = [
        inked_icon(Icon::Gem, SMALL, GOLD),
        text(scene.collected.to_string(), display(SMALL).inked()),
    ];
    let accuracy = text(&scene.accuracy, display(SMALL).colour(CYAN).inked().tabular());
    column([score, row([row(found).gap(TIGHT), space(), accuracy])]).width(122.0)
}

fn advice(prompt: &str) -> Element<'_> {
    let words = paragraph(prompt, body(PLAIN).colour(INK), 3).pad(SNUG, 6.0).width_max(340.0);
    words
        .backed(CREAM, |it| it.sheared(6.0).inked().casting(CYAN, TIGHT))
        .hug(Align::Left)
        .slid(230.0, 0.0)
}
