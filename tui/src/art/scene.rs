//! The scene view: a musician runs along a street of lanes, and notes come in from the right.

use std::ops::Range;

use downbeat_content::art::place;
use downbeat_content::noise::chance;
use downbeat_view::Grade;
use downbeat_view::palette::{self, DUSK, LIMELIGHT, MAGENTA, NIGHT, Rgb};
use downbeat_view::{
    ColourSet, FlashKind, HeroAct, LaneScene, NoteShape, NoteState, NoteView, View,
    musician_posture,
};
use downbeat_view::{Trick, TrickView};
use glam::{Vec2, vec2};
use ratatui::layout::Rect;

use super::canvas::{DotCanvas, mix};
use super::figure::PlacedPuppet;
use super::picture::{GREY, Label, Picture};
use super::raster::{self, nearest};
use super::scenery::{Audience, SceneryView};
use super::sprite::{PixelSprite, effect};
use super::story::battle::BattleRing;

/// In the scenery's units a second.
const RUNNING_SPEED: f64 = 24.0;
/// The sparkle of a collectible.
const FOUND: Rgb = [0x6c, 0xff, 0xa0];
/// Darkens a tail without greying it.
const SHEEN: Rgb = [0x80, 0x50, 0xe0];

/// How far a musician reaches to the left and up, in its own heights.
const HERO_REACH: Vec2 = vec2(0.56, 1.24);
const FOG: Rgb = [0x6c, 0x80, 0x90];

/// The part of the picture that no note enters.
pub struct Sky {
    pub area: Rect,
    /// Its columns between the musician and where an enemy stands.
    pub gap: Range<u16>,
    /// The column at which that enemy's face begins.
    pub cheek: u16,
}

/// The playfield, measured in pixels.
struct Street<'a> {
    scene: &'a LaneScene,
    colours: ColourSet,
    lanes: i32,
    /// The top of the first lane, and from one lane to the next.
    top: i32,
    pitch: i32,
    hero_x: f32,
    hero_height: f32,
    trigger: f32,
    /// From the trigger to just past the right edge.
    reach: f32,
    beats: f32,
}

pub fn draw(picture: &mut Picture, scene: &LaneScene, view: &View, area: Rect) -> Sky {
    let street = Street::new(&picture.canvas, scene, view);
    let mut vista = SceneryView::still(place(&scene.scenery), street.top - 1);
    if !picture.is_calm() && !view.look.reduced_motion {
        let stopped = scene.ending.map_or(0.0, |(_, age)| f64::from(age));
        vista.travelled = (scene.seconds - stopped) * RUNNING_SPEED;
        vista.seconds = Some(scene.seconds);
        vista.throb = view.pulse.throb;
        let cheering = scene.combo as f32 / 200.0;
        vista.audience =
            Audience { beats: street.beats, bouncing: 0.6, cheering, ..vista.audience };
    }
    let foe = scene.battle.as_ref().and_then(|battle| battle.foe.as_ref());
    let trick = foe.and_then(|foe| foe.trick.as_ref());
    let is_silent = trick.is_some_and(|it| it.trick == Trick::Silence);
    if scene.battle.is_some() {
        vista.audience = Audience::default();
    }
    picture
        .backdrop(&vista, if is_silent { 0.8 } else { 0.45 * f32::from(scene.battle.is_some()) });
    let (width, height) = (picture.canvas.width(), picture.canvas.height());
    let ring = BattleRing::beside(width, height, street.top - 1, foe);
    if let Some(battle) = &scene.battle {
        picture.canvas.fill(0, street.top, width, height, NIGHT);
        ring.draw(picture, battle, view);
    }
    street.ground(picture, &vista, is_silent);
    trick.into_iter().for_each(|trick| street.trick(picture, trick));
    street.triggers(picture);
    street.notes(&mut picture.canvas, true);
    street.hero(picture, view);
    street.flashes(picture, view, foe.map(|_| ring.heart()));
    street.notes(&mut picture.canvas, false);
    let area = Rect { height: street.top.max(0) as u16 / 2, ..area };
    let gap = (street.trigger - 2.0) as u16..ring.left().max(0) as u16;
    Sky { area, gap, cheek: ring.cheek().max(0) as u16 }
}

impl<'a> Street<'a> {
    fn new(canvas: &DotCanvas, scene: &'a LaneScene, view: &View) -> Self {
        let (width, height) = (canvas.width() as f32, canvas.height());
        let lanes = scene.keys.len().max(1) as i32;
        let roomy = (height * 4 / 7 / lanes).min((height / 7 + 1).max(8));
        // Notes come no larger than 7 pixels until they double, so the sky gets what is over.
        let roomy = if roomy < 15 { roomy.min(11) } else { roomy };
        let pitch = roomy.max((height / lanes).min(2)).max(1);
        let top = height - lanes * pitch;
        // Even a jump from the first lane stays in the picture.
        let headroom = (top as f32 + pitch as f32 * 0.6) / HERO_REACH.y;
        let hero_height =
            (height as f32 * 0.28 + 7.0).min(width * 0.3).min(pitch as f32 * 2.0 + 12.0);
        let hero_height = hero_height.min(headroom);
        let caps = scene.keys.iter().map(|key| Label::chip(&key.label, NIGHT).width()).max();
        let hero_x = (caps.unwrap_or(0) as f32 + hero_height * HERO_REACH.x).round();
        let trigger = (hero_x + hero_height * 0.7).round();
        let beats = view.pulse.beats.rem_euclid(64.0) as f32;
        let reach = width - trigger + pitch as f32 / 2.0;
        let colours = view.look.playfield.colour_set;
        Self { scene, colours, lanes, top, pitch, hero_x, hero_height, trigger, reach, beats }
    }

    fn lane_top(&self, lane: u8) -> i32 {
        self.top + i32::from(lane) * self.pitch
    }

    /// A lane less the line under it.
    fn depth(&self) -> i32 {
        if self.pitch > 2 { self.pitch - 1 } else { self.pitch }
    }

    fn at(&self, lane: u8, ahead: f32) -> Vec2 {
        let y = self.lane_top(lane) as f32 + self.depth() as f32 / 2.0;
        vec2(self.trigger + ahead * self.reach, y)
    }

    fn colour(&self, lane: u8) -> Rgb {
        self.colours.lane(lane.min(self.lanes as u8 - 1), self.lanes as u8)
    }

    /// A boss shows through it, dimly. In a silence, the lines that would show the beat are gone.
    fn ground(&self, picture: &mut Picture, vista: &SceneryView, is_silent: bool) {
        let (is_poor, is_calm) = (picture.is_poor(), picture.is_calm());
        let canvas = &mut picture.canvas;
        let (width, floor, kerb) = (canvas.width(), vista.ink("floor"), vista.ink("kerb"));
        let scrolled = (vista.travelled * f64::from(vista.scale)) as i32;
        for lane in 0..self.lanes as u8 {
            let (y, line) = (self.lane_top(lane), self.lane_top(lane) + self.depth());
            let rule = self.pitch - self.depth();
            if is_poor {
                canvas.fill(0, y, width, self.pitch, NIGHT);
                let dots = (0..width).step_by(5).filter(|_| rule > 0);
                dots.for_each(|x| canvas.run((line, x * 2, x * 2 + 1), GREY, 1.0));
                continue;
            }
            let tone = mix(floor, [0; 3], 0.04 + 0.2 * f32::from(lane % 2));
            canvas.tint(
                0,
                y,
                width,
                self.depth(),
                tone,
                if self.scene.battle.is_some() { 0.68 } else { 1.0 },
            );
            canvas.fill(0, line, width, rule, mix(floor, kerb, 0.14));
            // Road markings, which show the run's speed.
            let first = (i32::from(lane) * 7 - scrolled).rem_euclid(20) - 20;
            for x in (first..width).step_by(20) {
                canvas.fill(x, line, 8, rule, mix(floor, kerb, 0.34));
            }
        }
        if !is_poor && self.pitch > 2 {
            canvas.tint(0, self.top, width, 1, kerb, 0.3);
        }
        for line in self
            .scene
            .lines
            .iter()
            .filter(|line| !is_poor && !is_silent && (line.starts_bar || !is_calm))
        {
            let x = nearest(self.at(0, line.ahead).x * 2.0);
            let amount = if line.starts_bar { 0.22 } else { 0.09 };
            (self.top..canvas.height()).for_each(|y| canvas.run((y, x - 1, x + 1), DUSK, amount));
        }
    }

    fn trick(&self, picture: &mut Picture, trick: &TrickView) {
        let (is_poor, canvas) = (picture.is_poor(), &mut picture.canvas);
        let (width, from) = (canvas.width(), self.trigger as i32 + self.pitch);
        match trick.trick {
            Trick::Stamp => {
                let top = self.lane_top(trick.lane);
                for y in 0..self.depth() {
                    // Stripes, which show without colour too.
                    for x in (from + y..width).step_by(8) {
                        let (ink, wide) =
                            if is_poor { (GREY, 1) } else { (mix(MAGENTA, NIGHT, 0.5), 4) };
                        canvas.fill(x, top + y, wide, 1, ink);
                    }
                }
            }
            Trick::Echo if !is_poor => {
                canvas.tint(from, self.top, width, canvas.height(), palette::GOLD, 0.14)
            }
            _ => {}
        }
        let edge = self.at(0, 0.97 - trick.fog).x as i32;
        for y in (self.top..canvas.height()).filter(|_| trick.fog > 0.0) {
            let billow = (2.0 * (y as f32 * 0.7).sin()) as i32;
            if is_poor {
                (edge + y % 2 * 2..width).step_by(4).for_each(|x| canvas.set(x, y, GREY));
            } else {
                (0..3).for_each(|step| {
                    canvas.tint(edge + billow + 2 * step - 3, y, width, 1, FOG, 0.5)
                });
            }
        }
    }

    /// Either those that are spent, which go behind the hero, or the rest.
    fn notes(&self, canvas: &mut DotCanvas, are_spent: bool) {
        let notes =
            || self.scene.notes.iter().filter(|it| (it.state == NoteState::Spent) == are_spent);
        // Tails go under every head, and the nearest note goes on top.
        notes().for_each(|note| self.tail(canvas, note));
        notes().rev().for_each(|note| self.head(canvas, note));
    }

    fn triggers(&self, picture: &mut Picture) {
        for (key, lane) in self.scene.keys.iter().zip(0..) {
            let (colour, centre) = (self.colour(lane), self.at(lane, 0.0));
            let lit = (key.lit * 3.0).ceil() / 3.0;
            if !picture.is_poor() && lit > 0.0 {
                let bands = if picture.is_calm() { 1 } else { 3 };
                for band in 1..=bands {
                    let width = self.trigger as i32 + band * band * self.pitch / 2;
                    picture.canvas.tint(
                        0,
                        self.lane_top(lane),
                        width,
                        self.depth(),
                        colour,
                        0.08 * lit,
                    );
                }
            }
            if let Some(target) = PixelSprite::new("target", self.depth(), 0, colour) {
                let dim = if picture.is_poor() { 0.0 } else { 0.35 };
                target.faded(dim * (1.0 - lit)).draw(&mut picture.canvas, centre);
            }
            let plate = mix(NIGHT, colour, 0.18);
            let cap = match lit > 0.5 {
                true => Label::chip(&key.label, colour),
                false => Label::plated(format!(" {} ", key.label), colour, plate),
            };
            picture.write(0, (centre.y - 0.5) as i32 / 2, cap);
        }
    }

    fn hero(&self, picture: &mut Picture, view: &View) {
        let hero = self.scene.hero;
        let (age, beats) = (picture.paced(hero.age, 12.0), picture.paced(self.beats, 4.0));
        let posture =
            musician_posture(self.scene.musician, &self.scene.carried, hero.act, age, beats);
        let sole = self.top as f32 + hero.place * self.pitch as f32 + self.depth() as f32 * 0.85;
        let mut figure =
            PlacedPuppet::new(posture, vec2(self.hero_x, sole.round()), self.hero_height);
        if hero.act == HeroAct::Hurt && hero.age < 0.15 && !view.look.reduced_motion {
            figure.wash = (MAGENTA, 0.5);
        }
        // A pool of the lane's colour says which lane the hero is in, as the body spans several.
        let pool = mix(self.colour(hero.lane), NIGHT, 0.5);
        let (half, middle) = (vec2(self.hero_height * 0.33, 0.0), figure.feet - Vec2::Y * 0.5);
        let thickness = self.depth() as f32 * 0.19;
        if !picture.is_mono() {
            raster::stroke((middle - half, thickness), (middle + half, thickness), &mut |run| {
                picture.canvas.run(run, pool, 1.0);
            });
        }
        figure.draw(&mut picture.canvas);
    }

    /// A hit note flies at `target`, if there is one.
    fn flashes(&self, picture: &mut Picture, view: &View, target: Option<Vec2>) {
        // Without colour to tell them from notes, effects must keep to their own lane.
        let is_small = view.look.reduced_motion || picture.is_poor();
        let size = self.pitch.max(3) as f32 / if is_small { 70.0 } else { 36.0 };
        let canvas = &mut picture.canvas;
        for flash in &self.scene.flashes {
            let (centre, colour) = (self.at(flash.lane, 0.0), self.colour(flash.lane));
            let (name, own) = match flash.kind {
                FlashKind::Hit { grade: Grade::Perfect, .. } => ("perfect", palette::GOLD),
                FlashKind::Hit { grade, .. } => ("good", palette::grade(grade)),
                FlashKind::Sustained => ("perfect", colour),
                FlashKind::Rolled => ("good", colour),
                FlashKind::Collected => ("perfect", FOUND),
                FlashKind::Hurt => ("ouch", MAGENTA),
                FlashKind::Missed | FlashKind::Dropped | FlashKind::Stumbled => ("puff", DUSK),
            };
            effect(canvas, name, flash.age / 0.2, raster::place(centre, size, 1.0), own);
            let Some((along, height)) = flash.bounce() else { continue };
            // It flies up out of the lanes, where it cannot be taken for a note still to come.
            let luck = chance(flash.id as i32, 0);
            let peak = centre.y - self.top as f32 * (0.25 + 0.4 * luck);
            let at = centre + vec2(along * self.reach * (0.25 + 0.2 * luck), -height * peak);
            let arc = Vec2::Y * height * peak * 0.6;
            let at = target.map_or(at, |target| centre.lerp(target, along) - arc);
            let name = if along < 0.4 { "dazed" } else { "quaver" };
            let sprite = PixelSprite::new(name, self.depth(), (along * 10.0) as usize, colour);
            if let Some(sprite) = sprite.filter(|_| along < 0.5 || at.y < self.top as f32) {
                sprite.faded(0.25).draw_edged(canvas, at);
            }
        }
    }

    fn tail(&self, canvas: &mut DotCanvas, note: &NoteView) {
        let Some([near, far]) = note.body() else { return };
        let head = self.at(note.lane, near);
        let (from, to) = (nearest(head.x * 2.0), nearest(self.at(0, far.min(2.0)).x * 2.0));
        let ink = match note.state {
            NoteState::Coming => mix(self.colour(note.lane), SHEEN, 0.3),
            NoteState::Held => mix(self.colour(note.lane), LIMELIGHT, 0.3),
            NoteState::Spent => mix(DUSK, NIGHT, 0.6),
        };
        let thickness = (self.depth() / 2).max(1);
        let top = nearest(head.y - thickness as f32 / 2.0);
        if note.shape == NoteShape::Hold {
            (top..top + thickness).for_each(|y| canvas.run((y, from, to), ink, 1.0));
        } else {
            // A zigzag, pinned to its far end so that it moves with the note.
            for x in from..to.min(canvas.width() * 2) {
                let swing = ((to - x) / 2 % (thickness * 2) - thickness).abs();
                (0..2).for_each(|dy| canvas.run((top + swing + dy - 1, x, x + 1), ink, 1.0));
            }
        }
        let edge = i32::from(self.depth() > 2);
        let cap = (top - edge..top + thickness + edge).filter(|_| far == note.tail);
        cap.for_each(|y| canvas.run((y, to - 2, to), ink, 1.0));
        if note.state == NoteState::Held && near == note.ahead {
            let place = raster::place(head, self.pitch as f32 / 32.0, 1.0);
            effect(canvas, "good", (self.beats * 3.0).fract(), place, ink);
        }
    }

    fn head(&self, canvas: &mut DotCanvas, note: &NoteView) {
        let name = match note.shape {
            NoteShape::Tap => "tap",
            NoteShape::Hold => "hold",
            NoteShape::Roll => "roll",
            NoteShape::Lift => "lift",
            NoteShape::Mine => "mine",
            NoteShape::Obstacle => "obstacle",
            NoteShape::Collectible => "collectible",
        };
        let step = (self.beats * 2.0) as usize;
        let Some(sprite) = PixelSprite::new(name, self.depth(), step, self.colour(note.lane))
        else {
            return;
        };
        let fade = if note.state == NoteState::Spent { 0.6 } else { 0.0 };
        if note.opacity() > 0.25 {
            let sprite = sprite.faded(f32::max(fade, 1.0 - note.opacity()));
            sprite.draw_edged(canvas, self.at(note.lane, note.ahead));
        }
    }
}
