//! What a battle adds to a lane level. The party's health is the scene's own.

use downbeat_content::art::Posture;
use downbeat_content::story::Foe;
use downbeat_sim::Trick;

use super::{during, ease_out};

const HURT_SECONDS: f32 = 0.2;
const ATTACK_SECONDS: f32 = 0.35;
/// An ordinary foe falls, and the next comes on.
const FALL_SECONDS: f32 = 0.7;
const ENTRY_SECONDS: f32 = 0.35;
const ROAR_SECONDS: f32 = 1.2;

#[derive(Clone, Debug, PartialEq)]
pub struct BattleView {
    /// `None` in a lesson.
    pub foe: Option<FoeView>,
    /// The playing musician's. `None` in a lesson that does not teach it.
    pub skill: Option<SkillView>,
    /// A sentence of at most 70 characters to keep in sight: a lesson's instruction, or who plays next.
    pub prompt: Option<String>,
    /// The last second's wounds to the foe and to the party, oldest first.
    pub wounds: Vec<Blow>,
    pub harms: Vec<Blow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FoeView {
    pub foe: Foe,
    /// From 0 to 1, of this enemy or phase. It is 0 once a boss is beaten.
    pub health: f32,
    /// For a boss: which phase from 1, and of how many.
    pub phase: Option<(u8, u8)>,
    /// Since it was last wounded, since it last threw or struck, and since the last enemy or phase fell.
    pub hurt_age: Option<f32>,
    pub attack_age: Option<f32>,
    pub fell_age: Option<f32>,
    /// What a boss says as a phase begins, in at most 50 characters, with its age.
    pub line: Option<(String, f32)>,
    pub trick: Option<TrickView>,
}

/// A boss's trick while it is on, and for a moment after.
#[derive(Clone, Debug, PartialEq)]
pub struct TrickView {
    /// `Trick::None` once it is over.
    pub trick: Trick,
    pub lane: u8,
    /// How much of the lanes fog covers, from the far edge.
    pub fog: f32,
    /// What to do about it or how it ended, in at most 34 characters.
    pub words: String,
    pub is_foiled: bool,
    /// Since it began or ended.
    pub age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub amount: i64,
    /// Well above one Perfect's.
    pub is_heavy: bool,
    pub age: f32,
    /// From 0 to 1 and its own, for placing it.
    pub luck: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkillView {
    pub name: String,
    pub key: String,
    /// From 0 to 1.
    pub charge: f32,
    pub fired_age: Option<f32>,
}

pub struct FoeActing {
    pub posture: Posture,
    /// To the right of its place, in its own heights.
    pub shift: f32,
    pub opacity: f32,
}

impl SkillView {
    pub fn is_ready(&self) -> bool {
        self.charge >= 1.0
    }
}

impl FoeView {
    pub fn is_beaten(&self) -> bool {
        self.phase.is_some() && self.health <= 0.0
    }

    /// With reduced motion it only takes each phase's pose, and lies down when it is beaten.
    pub fn acting(&self, beats: f64, is_calm: bool) -> FoeActing {
        let phase = self.phase.map_or(1, |(phase, _)| phase);
        let posed = Posture::rest(self.foe.puppet()).holding(&format!("phase_{phase}"));
        let mut acting = FoeActing { posture: posed, shift: 0.0, opacity: 1.0 };
        if is_calm {
            let clip = if self.is_beaten() { "fall" } else { "" };
            return FoeActing { posture: acting.posture.playing(clip, ROAR_SECONDS), ..acting };
        }
        let within = |age: Option<f32>, seconds| age.filter(|age| *age < seconds);
        let tricking = self.trick.as_ref().filter(|it| it.trick != Trick::None).map(|it| it.age);
        let (clip, time) = match self.fell_age {
            Some(age) if self.is_beaten() => ("fall", age),
            Some(age @ ..ROAR_SECONDS) if self.phase.is_some() => ("roar", age),
            Some(age @ ..FALL_SECONDS) => {
                acting.shift = 0.3 * ease_out(age / FALL_SECONDS);
                acting.opacity = ((FALL_SECONDS - age) / 0.2).min(1.0);
                ("fall", age)
            }
            _ => (within(tricking, ROAR_SECONDS).map(|age| ("trick", age)))
                .or(within(self.attack_age, ATTACK_SECONDS).map(|age| ("attack", age)))
                .or(within(self.hurt_age, HURT_SECONDS).map(|age| ("hurt", age)))
                .unwrap_or(("", 0.0)),
        };
        let entry = during(self.fell_age.map(|age| age - FALL_SECONDS), ENTRY_SECONDS);
        if let (Some(along), None) = (entry, self.phase) {
            acting.shift = 1.6 * (1.0 - ease_out(along));
        }
        let idling = acting.posture.playing("idle", beats.rem_euclid(64.0) as f32);
        FoeActing { posture: idling.playing(clip, time), ..acting }
    }
}
