//! The read-outs round a lane level's highway.

use downbeat_view::words::thousands;
use downbeat_view::{LaneScene, palette};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, Pose, body, display, slab};
use super::{Groove, comparison, widgets};
use crate::stage::Landmarks;

pub const LOW_HEALTH: f32 = 0.3;

pub fn draw(canvas: &mut Canvas, scene: &LaneScene, landmarks: &Landmarks, groove: Groove) {
    song(canvas, scene);
    canvas.posed(Pose::at(canvas.size.x, 0.0), |canvas| score(canvas, scene));
    canvas.posed(Pose::at(44.0, canvas.size.y / 2.0), |canvas| health(canvas, scene, groove));
    combo(canvas, scene, groove);
    let triggers: Vec<Vec2> = landmarks.triggers.iter().map(|at| canvas.point(*at)).collect();
    if let (Some(first), Some(last)) = (triggers.first(), triggers.last()) {
        let middle = first.midpoint(*last);
        // The way that notes travel on the screen.
        let onward = vec2(0.0, (middle.y - canvas.size.y / 2.0).signum());
        let pitch = (last.x - first.x) / (triggers.len() - 1) as f32;
        keys(canvas, scene, &triggers, onward * 36.0, pitch.min(64.0));
        hit_errors(canvas, scene, middle + onward * 62.0);
        verdict(canvas, scene, middle - onward * 128.0, groove);
    }
    if let Some((word, colour, age)) = scene.ending_call() {
        let colour = rgb(colour);
        let pose = Pose::at(canvas.size.x / 2.0, canvas.size.y * 0.4);
        widgets::announce(canvas, [word, ""], colour, pose.scaled(groove.stamp(age, 0.7)));
    }
}

fn song(canvas: &mut Canvas, scene: &LaneScene) {
    canvas.fill(slab(-20.0, 14.0, 274.0, 54.0).inked(), PANEL);
    canvas.text(&scene.title, vec2(18.0, 32.0), display(21.0).within(224.0));
    canvas.text(&scene.artist, vec2(16.0, 53.0), body(14.0).colour(DUSK).within(220.0));
    let track = slab(0.0, 68.0, 247.0, 5.0);
    canvas.fill(track, RAISED);
    canvas.fill(track.part(0.0, scene.progress), CYAN);
    let mut at = vec2(14.0, 89.0);
    at.x += widgets::chip(canvas, &scene.chart, at, CYAN, INK) + 5.0;
    for badge in &scene.badges {
        if at.x > 190.0 {
            at = vec2(14.0, at.y + 23.0);
        }
        at.x += widgets::chip(canvas, badge, at, RAISED, CREAM) + 5.0;
    }
}

/// Leftward from the top right corner.
fn score(canvas: &mut Canvas, scene: &LaneScene) {
    canvas.fill(slab(-230.0, 14.0, 250.0, 50.0).inked().casting(MAGENTA, 4.0), PANEL);
    let figures = display(38.0).shining(GOLD).right();
    canvas.counter(&thousands(scene.score), vec2(-20.0, 39.0), figures);
    canvas.fill(slab(-128.0, 68.0, 148.0, 28.0).inked(), PANEL);
    canvas.counter(&scene.accuracy, vec2(-20.0, 82.0), display(20.0).colour(CYAN).right());
    if let Some(race) = scene.race {
        comparison::race(canvas, race, 104.0);
    }
    if let Some(practice) = &scene.practice {
        comparison::passes(canvas, practice, scene.progress, canvas.size.y - 48.0);
    }
    if scene.collected > 0 {
        let at = if scene.race.is_some() { vec2(-146.0, 82.0) } else { vec2(-28.0, 116.0) };
        canvas.inked_icon(Icon::Gem, at, 18.0, GOLD);
        canvas.text(
            &scene.collected.to_string(),
            at - vec2(16.0, 0.0),
            display(20.0).inked().right(),
        );
    }
}

/// A level meter, as on a mixing desk.
fn health(canvas: &mut Canvas, scene: &LaneScene, groove: Groove) {
    const STEPS: u8 = 16;
    let is_low = scene.health < LOW_HEALTH;
    canvas.fill(slab(-16.0, -100.0, 32.0, 230.0).leaning(0.04), INK);
    for step in 0..STEPS {
        let (y, height) = (114.0 - f32::from(step) * 13.9, f32::from(step) / f32::from(STEPS));
        let lit = if is_low { MAGENTA } else { CYAN.mix(CREAM, height * height) };
        let full = ((scene.health - height) * f32::from(STEPS)).clamp(0.0, 1.0);
        canvas.fill(slab(-11.0 - (y - 10.0) * 0.04, y, 22.0, 10.5), PANEL.mix(lit, full));
    }
    let beat = groove.throb * if is_low { 12.0 } else { 4.0 };
    canvas.inked_icon(Icon::Heart, vec2(-5.0, 146.0), 32.0 + beat, MAGENTA);
}

fn combo(canvas: &mut Canvas, scene: &LaneScene, groove: Groove) {
    if scene.combo < 2 {
        return;
    }
    let age = scene.verdict_flash().map_or(1.0, |flash| flash.age);
    let colour = if scene.combo >= 50 { GOLD } else { CYAN };
    let pose = Pose::at(canvas.size.x - 118.0, canvas.size.y * 0.42).turned(-6.0);
    canvas.posed(pose.scaled(groove.stamp(age, 0.16)), |canvas| {
        let figures = display(68.0).centred().casting(colour).within(190.0);
        canvas.text(&scene.combo.to_string(), Vec2::ZERO, figures);
        canvas.fill(slab(-46.0, 34.0, 92.0, 24.0).inked(), colour);
        canvas.text("COMBO", vec2(0.0, 46.0), display(17.0).colour(INK).centred());
    });
}

fn keys(canvas: &mut Canvas, scene: &LaneScene, triggers: &[Vec2], beyond: Vec2, pitch: f32) {
    for (lane, (key, trigger)) in scene.keys.iter().zip(triggers).enumerate() {
        let colour = rgb(palette::lane(lane as u8, scene.keys.len() as u8));
        let style = display(16.0).colour(colour.mix(INK, key.lit)).centred().within(pitch - 6.0);
        let width = (canvas.measure(&key.label, style) + 8.0).max(28.0).min(pitch - 2.0);
        let centre = *trigger + beyond;
        let cap = slab(centre.x - width / 2.0, centre.y - 11.0, width, 22.0);
        canvas.fill(cap.edged(colour, 1.5), INK.mix(colour, key.lit));
        canvas.text(&key.label, centre, style);
    }
}

fn hit_errors(canvas: &mut Canvas, scene: &LaneScene, centre: Vec2) {
    let bar = slab(centre.x - 90.0, centre.y - 4.0, 180.0, 8.0).upright();
    let across = |error_ms: f32| 0.5 + scene.error_place(error_ms) / 2.0;
    canvas.fill(bar.edged(INK, 2.0), CYAN.mix(NIGHT, 0.55));
    let perfect = bar.part(across(-scene.perfect_ms), across(scene.perfect_ms));
    canvas.fill(perfect.edged(INK, 2.0), GOLD.mix(NIGHT, 0.3));
    canvas.line(bar.at(0.5, -0.5), bar.at(0.5, 1.5), 2.0, CREAM);
    for error in &scene.errors {
        let colour = rgb(palette::grade(error.grade)).faded(widgets::fading(error.age, 4.0, 3.5));
        let across = across(error.error_ms);
        canvas.line(bar.at(across, -0.3), bar.at(across, 1.3), 2.0, colour);
    }
    let label = body(11.0).colour(DUSK).inked();
    canvas.text("early", bar.at(-0.03, 0.4), label.right());
    canvas.text("late", bar.at(1.03, 0.4), label);
}

fn verdict(canvas: &mut Canvas, scene: &LaneScene, centre: Vec2, groove: Groove) {
    let Some(flash) = scene.verdict_flash() else { return };
    let Some((word, grade, lean)) = flash.verdict() else { return };
    let pose = Pose::at(centre.x, centre.y).scaled(groove.stamp(flash.age, 0.25));
    canvas.posed(pose.faded(widgets::fading(flash.age, 0.6, 0.15)), |canvas| {
        let style = display(30.0).shining(rgb(palette::grade(grade))).centred().inked();
        canvas.text(word, Vec2::ZERO, style);
        if let Some(lean) = lean {
            canvas.text(&lean.to_uppercase(), vec2(0.0, 22.0), display(14.0).centred().inked());
        }
    });
}
