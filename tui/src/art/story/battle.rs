//! The enemy, and what is thrown at it.

use std::f32::consts::{PI, TAU};

use downbeat_content::story::Foe;
use downbeat_view::palette::{CYAN, GOLD, LIMELIGHT, MAGENTA, NIGHT};
use downbeat_view::{BattleView, FoeView, View, during, ease_out};
use glam::{Vec2, vec2};

use crate::art::figure::PlacedPuppet;
use crate::art::picture::{Label, Picture};
use crate::art::raster::{self, nearest};
use crate::art::sprite::{PixelSprite, effect};

const FREED_SECONDS: f32 = 0.9;
const SKILL_SECONDS: f32 = 0.7;
const NUMBER_SECONDS: f32 = 0.6;

/// Where the enemy stands, in pixels.
#[derive(Clone, Copy)]
pub struct BattleRing {
    feet: Vec2,
    height: f32,
}

impl BattleRing {
    /// At the right of a scene whose lanes begin at `floor`. A boss is too tall for the sky, and
    /// stands behind them.
    pub fn beside(width: i32, height: i32, floor: i32, foe: Option<&FoeView>) -> Self {
        let [width, whole, floor] = [width, height, floor].map(|side| side as f32);
        let (height, feet, inset) = match foe {
            // Only its face need be in the picture, which leaves the captions room.
            Some(foe) if foe.foe == Foe::THE_HUSH => (whole * 0.8, whole * 0.84, 0.4),
            Some(FoeView { phase: Some(_), .. }) => (whole * 0.66, whole * 0.8, 0.6),
            _ => ((whole * 0.5).min(floor), floor + 1.0, 0.6),
        };
        let fitted = height.min(width * 0.45).max(1.0);
        let feet = (feet - (height - fitted)).max(floor + 1.0);
        Self { feet: vec2(width - 2.0 - fitted * inset, feet).round(), height: fitted }
    }

    pub fn alone(width: i32, height: i32) -> Self {
        Self { feet: vec2((width / 2) as f32, height as f32), height: height as f32 * 0.9 }
    }

    pub fn left(self) -> i32 {
        (self.feet.x - self.height * 0.5) as i32
    }

    /// The column before which no enemy has any of its face.
    pub fn cheek(self) -> i32 {
        (self.feet.x - self.height * 0.24) as i32
    }

    pub fn heart(self) -> Vec2 {
        self.feet - Vec2::Y * self.height * 0.62
    }

    pub fn draw(self, picture: &mut Picture, battle: &BattleView, view: &View) {
        let Some(foe) = &battle.foe else { return };
        let is_calm = view.look.reduced_motion;
        let fired = battle.skill.as_ref().and_then(|skill| skill.fired_age);
        let fired = during(fired, SKILL_SECONDS).filter(|_| !is_calm);
        fired.into_iter().for_each(|along| self.wave(picture, along));

        // Whole steps, so that most frames leave its many cells alone.
        let steps = if picture.is_calm() { 2.0 } else { 8.0 };
        let acting = foe.acting((view.pulse.beats * steps).floor() / steps, is_calm);
        let feet = self.feet + Vec2::X * (acting.shift * self.height).round();
        let figure = PlacedPuppet::new(acting.posture, feet, self.height);
        PlacedPuppet { wash: (NIGHT, 1.0 - acting.opacity), ..figure }.draw(&mut picture.canvas);

        if let Some(along) = fired {
            let place = raster::place(
                self.heart(),
                (self.height / 36.0).min(0.6 + self.height / 200.0),
                1.0,
            );
            effect(&mut picture.canvas, "perfect", (along * 2.0).fract(), place, GOLD);
        }
        if let Some(along) = during(foe.fell_age, FREED_SECONDS) {
            self.freed_notes(picture, if is_calm { 0.5 } else { along });
        }
        for (blow, along) in
            battle.wounds.iter().filter_map(|it| Some((it, during(Some(it.age), NUMBER_SECONDS)?)))
        {
            let risen = if is_calm { 0.0 } else { along * 3.0 };
            let at = self.heart()
                + vec2(blow.luck - 0.75, (blow.luck * 7.0).fract() * 0.2 - 0.1) * self.height;
            let plate = if blow.is_heavy { GOLD } else { LIMELIGHT };
            let label = Label::plated(blow.amount.to_string(), NIGHT, plate);
            picture.centre(at.x as i32, (at.y / 2.0 - risen).max(0.0) as i32, label);
        }
    }

    /// The skill: three strands of sound, from the party's side to the enemy.
    fn wave(self, picture: &mut Picture, along: f32) {
        let (heart, swing) = (self.heart(), self.height * 0.25 * (1.0 - along));
        let dots = |share: f32| (heart.x * 2.0 * share.clamp(0.0, 1.0)) as i32;
        for (ink, strand) in [(MAGENTA, 0.0), (CYAN, 1.0), (GOLD, 2.0)] {
            for x in dots(along * 2.5 - 1.5)..dots(along * 6.0) {
                let turns = x as f32 / self.height / 2.0 - along * 4.0 + strand / 3.0;
                let y = nearest(heart.y + (turns * TAU).sin() * swing);
                (y - 1..=y).for_each(|y| picture.canvas.run((y, x, x + 1), ink, 1.0));
            }
        }
    }

    /// The music that a fallen enemy had swallowed.
    fn freed_notes(self, picture: &mut Picture, along: f32) {
        for (index, ink) in [GOLD, CYAN, MAGENTA].into_iter().cycle().take(7).enumerate() {
            let way = Vec2::from_angle(-PI * index as f32 / 6.0) * self.height * vec2(0.9, 0.4);
            let height = if self.height >= 40.0 { 7 } else { 4 };
            if let Some(note) = PixelSprite::new("quaver", height, index, ink) {
                let at = self.heart() + way * ease_out(along);
                note.faded(along * 2.0 - 1.2).draw_edged(&mut picture.canvas, at);
            }
        }
    }
}
