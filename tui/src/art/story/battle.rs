//! The enemy, and what is thrown at it and by it.

use std::f32::consts::{PI, TAU};

use downbeat_content::noise::chance;
use downbeat_content::story::Foe;
use downbeat_content::story::art::{Pose, Size, foe};
use downbeat_view::palette::{CYAN, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{BattleView, FoeView, View, during, ease_out};
use glam::{Vec2, vec2};

use super::Cutout;
use crate::art::canvas::mix;
use crate::art::picture::Picture;
use crate::art::raster::{self, nearest};
use crate::art::sprite::{PixelSprite, effect};

const HURT_SECONDS: f32 = 0.12;
const ATTACK_SECONDS: f32 = 0.35;
const FALL_SECONDS: f32 = 0.6;
const ENTRY_SECONDS: f32 = 0.35;
const SKILL_SECONDS: f32 = 0.7;

/// Where the enemy stands, in pixels.
#[derive(Clone, Copy)]
pub struct BattleRing {
    middle: i32,
    floor: i32,
    is_large: bool,
}

impl BattleRing {
    /// As large as fits above `floor` and to the left of `right`, with room left for words.
    pub fn new(right: i32, floor: i32) -> Self {
        let mut ring = Self { middle: 0, floor, is_large: floor >= 29 && right >= 88 };
        ring.middle = right - ring.extent().x as i32 / 2;
        ring
    }

    pub fn centred(self, width: i32) -> Self {
        Self { middle: width / 2, ..self }
    }

    pub fn left(self) -> i32 {
        self.middle - self.extent().x as i32 / 2
    }

    fn extent(self) -> Vec2 {
        if self.is_large { vec2(40.0, 28.0) } else { vec2(22.0, 14.0) }
    }

    fn heart(self) -> Vec2 {
        vec2(self.middle as f32, self.floor as f32 - self.extent().y / 2.0)
    }

    pub fn draw(self, picture: &mut Picture, battle: &BattleView, view: &View) {
        let fired = battle.skill.as_ref().and_then(|skill| skill.fired_age);
        let fired = during(fired, SKILL_SECONDS).filter(|_| !view.look.reduced_motion);
        if let Some(along) = fired {
            self.wave(picture, along);
        }
        if let Some(enemy) = &battle.foe {
            self.enemy(picture, enemy, battle.fell_age, view);
        }
        let last_fall = during(battle.fell_age, FALL_SECONDS * 2.5);
        if let Some((boss, along)) = battle.beaten.zip(last_fall) {
            self.crumble(picture, boss, if view.look.reduced_motion { 0.4 } else { along });
        }
        if let Some(along) = fired {
            let place = raster::place(self.heart(), self.extent().y / 28.0, 1.0);
            effect(&mut picture.canvas, "perfect", (along * 2.0).fract(), place, GOLD);
        }
        if let Some(along) = during(battle.fell_age, FALL_SECONDS * 1.5) {
            self.freed_notes(picture, if view.look.reduced_motion { 0.5 } else { along });
        }
    }

    fn enemy(self, picture: &mut Picture, enemy: &FoeView, fell_age: Option<f32>, view: &View) {
        let is_still = view.look.reduced_motion;
        let falling = during(fell_age, FALL_SECONDS);
        let attack = during(enemy.attack_age, ATTACK_SECONDS);
        let is_hurt = during(enemy.hurt_age, HURT_SECONDS).is_some();
        let is_up = !is_still && view.pulse.beats.rem_euclid(1.0) >= 0.5;
        let reach = self.extent().x;
        let (pose, shift) = match (falling, attack) {
            (Some(along), _) => (Pose::Hurt, (along * PI).sin() * reach * 0.15),
            (_, Some(along)) => (Pose::Attack, -(ease_out(along) * PI).sin() * reach * 0.4),
            _ if is_hurt => (Pose::Hurt, reach * 0.06),
            _ => (if is_up { Pose::Idle2 } else { Pose::Idle }, 0.0),
        };
        // A boss stands its ground between phases. Any other is gone, and the next comes on.
        let is_replaced = enemy.phase.is_none() && !is_still;
        let entry = during(fell_age.map(|age| age - FALL_SECONDS), ENTRY_SECONDS);
        let to_come = entry.filter(|_| is_replaced).map_or(0.0, |along| 1.0 - ease_out(along));
        let shift = if is_still { 0 } else { nearest(shift + to_come * reach * 1.6) };
        if let Some(along) = falling.filter(|_| is_replaced) {
            return self.crumble(picture, enemy.foe, along);
        }
        let cutout = self.cutout(enemy.foe, pose, (shift, -i32::from(is_up)));
        if pose == Pose::Attack {
            cutout.rim(&mut picture.canvas, MAGENTA);
        } else if picture.is_mono() {
            cutout.rim(&mut picture.canvas, LIMELIGHT);
        }
        cutout.draw(&mut picture.canvas, |ink| ink);
    }

    fn cutout(self, who: Foe, pose: Pose, (across, down): (i32, i32)) -> Cutout<'static> {
        let image = foe(who, pose, if self.is_large { Size::Large } else { Size::Small });
        Cutout::new(image, (self.middle + across, self.floor + down))
    }

    /// It sinks to the ground as its pixels go out.
    fn crumble(self, picture: &mut Picture, who: Foe, along: f32) {
        let (gone, pixels) = (along * along, self.cutout(who, Pose::Hurt, (0, 0)).pixels());
        for (x, y, ink) in pixels.filter(|&(x, y, _)| chance(x, y) > gone) {
            let sunk = (self.floor - y) as f32 * gone;
            picture.canvas.set(x, y + sunk as i32, mix(ink, LIMELIGHT, 0.4 - along));
        }
    }

    /// The skill: three strands of sound, from the party's side to the enemy.
    fn wave(self, picture: &mut Picture, along: f32) {
        let (heart, swing) = (self.heart(), self.extent().y * 0.45 * (1.0 - along));
        let dots = |share: f32| (heart.x * 2.0 * share.clamp(0.0, 1.0)) as i32;
        for (ink, strand) in [(MAGENTA, 0.0), (CYAN, 1.0), (GOLD, 2.0)] {
            for x in dots(along * 2.5 - 1.5)..dots(along * 6.0) {
                let turns = x as f32 / self.extent().x / 2.0 - along * 4.0 + strand / 3.0;
                let y = nearest(heart.y + (turns * TAU).sin() * swing);
                (y - 1..=y).for_each(|y| picture.canvas.run((y, x, x + 1), ink, 1.0));
            }
        }
    }

    /// The music that a fallen enemy had swallowed.
    fn freed_notes(self, picture: &mut Picture, along: f32) {
        for (index, ink) in [GOLD, CYAN, MAGENTA].into_iter().cycle().take(7).enumerate() {
            let way = Vec2::from_angle(-PI * index as f32 / 6.0) * self.extent() * vec2(0.8, 0.5);
            let height = if self.is_large { 7 } else { 4 };
            if let Some(note) = PixelSprite::new("quaver", height, index, ink) {
                let at = self.heart() + way * ease_out(along);
                note.faded(along * 2.0 - 1.2).draw_edged(&mut picture.canvas, at);
            }
        }
    }
}
