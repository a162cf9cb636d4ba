//! Keyframe animation: an animator's controls, and their values at any moment of any clip.

use std::f32::consts::PI;
use std::ops::Index;

use downbeat_content::fighters::{ClipValue, Clips, Ease, PoseSettings};
use downbeat_view::{Acting, CLIPS};
use glam::{Vec3, Vec3Swizzles};

use super::playback;
use super::space::smoothstep;

/// The lead side is the left, which holds the weapon. `docs/contributing/fighters.md` says what each one does.
#[derive(Clone, Copy)]
pub enum PoseControl {
    Hips,
    Pelvis,
    Chest,
    Head,
    LeadFoot,
    RearFoot,
    LeadAnkle,
    RearAnkle,
    LeadHand,
    RearHand,
    LeadElbow,
    RearElbow,
    Aim,
    Grip,
    Hold,
    HoldAt,
    Palm,
    Flex,
    Wind,
}

/// In the order of `PoseControl`. The fighter's dials follow them.
pub const CONTROLS: [&str; 19] = [
    "hips",
    "pelvis",
    "chest",
    "head",
    "lead_foot",
    "rear_foot",
    "lead_ankle",
    "rear_ankle",
    "lead_hand",
    "rear_hand",
    "lead_elbow",
    "rear_elbow",
    "aim",
    "grip",
    "hold",
    "hold_at",
    "palm",
    "flex",
    "wind",
];

const FEET: [usize; 2] = [PoseControl::LeadFoot as usize, PoseControl::RearFoot as usize];
/// These arrive a few hundredths of a beat after the body, which keeps it from moving as a block.
const LAGS: [(PoseControl, f32); 4] = [
    (PoseControl::Head, 0.04),
    (PoseControl::RearHand, 0.04),
    (PoseControl::Palm, 0.06),
    (PoseControl::Flex, 0.08),
];

/// A value for every control and dial. One that needs a single number uses `x`.
#[derive(Clone)]
pub struct Stance(Vec<Vec3>);

impl Index<PoseControl> for Stance {
    type Output = Vec3;
    fn index(&self, control: PoseControl) -> &Vec3 {
        &self.0[control as usize]
    }
}

impl Stance {
    pub fn dial(&self, dial: usize) -> f32 {
        self.0[CONTROLS.len() + dial].x
    }

    fn with(mut self, settings: &PoseSettings, clips: &Clips) -> Self {
        for (name, setting) in settings {
            let mut names = CONTROLS.into_iter().chain(clips.dials.keys().map(String::as_str));
            let slot = names.position(|known| known == name);
            self.0[slot.unwrap_or_else(|| panic!("no control is called {name}"))] = match *setting {
                ClipValue::One(value) => Vec3::X * value,
                ClipValue::Three(values) => values.into(),
            };
        }
        self
    }

    /// A foot that has somewhere to go is lifted there, and never dragged.
    fn toward(&self, other: &Self, share: f32) -> Self {
        let mut mix: Vec<_> = self.0.iter().zip(&other.0).map(|(a, b)| a.lerp(*b, share)).collect();
        let share = share.clamp(0.0, 1.0);
        for foot in FEET {
            let (from, to) = (self.0[foot], other.0[foot]);
            let stride = from.xz().distance(to.xz());
            let lift = ((stride * 1.5).min(0.04) + stride * 0.15 - from.y.min(to.y)).max(0.0);
            let landing = from.lerp(to, smoothstep(0.08, 0.92, share));
            let height = from.lerp(to, share).y + lift * (share * PI).sin();
            mix[foot] = if lift > 0.0 { landing.with_y(height) } else { from.lerp(to, share) };
        }
        Self(mix)
    }
}

struct KeyPose {
    beat: f32,
    ease: Ease,
    stance: Stance,
}

/// The keys of each clip, in the order of `CLIPS`.
pub struct Choreography(Vec<Vec<KeyPose>>);

impl Choreography {
    pub fn new(clips: &Clips) -> Self {
        let blank = Stance(vec![Vec3::ZERO; CONTROLS.len() + clips.dials.len()]);
        let ready = blank.with(&clips.poses["ready"], clips);
        let keys = |&(_, name): &(_, &str)| {
            let mut stance = ready.clone();
            let mut keys = Vec::new();
            for key in &clips.clips[name] {
                if let Some(pose) = &key.pose {
                    stance = ready.clone().with(&clips.poses[pose], clips);
                }
                stance = stance.with(&key.settings, clips);
                keys.push(KeyPose { beat: key.beat, ease: key.ease, stance: stance.clone() });
            }
            keys
        };
        Self(CLIPS.iter().map(keys).collect())
    }

    /// The stance of a fighter who is `weight` of the way from `previous` into `acting`.
    pub fn blend(&self, acting: Acting, previous: Acting, weight: f32) -> Stance {
        let now = self.sample(acting);
        if weight >= 1.0 {
            return now;
        }
        let before = self.sample(previous);
        let mut mix = before.toward(&now, weight);
        // A weapon with far to turn goes round the front of the body, and not through it.
        let turn = (now[PoseControl::Aim].x - before[PoseControl::Aim].x).abs();
        let swing = smoothstep(30.0, 130.0, turn) * (weight * PI).sin();
        mix.0[PoseControl::Aim as usize].y += 24.0 * swing;
        let hand = &mut mix.0[PoseControl::LeadHand as usize];
        *hand += Vec3::Z * (hand.length() - hand.z) * 0.7 * swing;
        mix
    }

    fn sample(&self, acting: Acting) -> Stance {
        let mut stance = self.between_keys(acting);
        for (control, lag) in LAGS {
            let late = self.between_keys(Acting { beats: acting.beats - lag, ..acting });
            stance.0[control as usize] = late[control];
        }
        stance
    }

    fn between_keys(&self, acting: Acting) -> Stance {
        let (keys, beat) = (&self.0[acting.clip.index()], playback::playhead(acting));
        let passed = keys.partition_point(|key| key.beat <= beat);
        let from = &keys[passed.saturating_sub(1)];
        let Some(to) = keys.get(passed) else { return from.stance.clone() };
        let t = (beat - from.beat) / (to.beat - from.beat);
        let share = match to.ease {
            Ease::Smooth => smoothstep(0.0, 1.0, t),
            Ease::Slam => t.powf(2.5),
            Ease::Snap => 1.0 - (1.0 - t).powf(2.5),
            Ease::Overshoot => 1.0 + (t - 1.0).powi(2) * (2.7 * (t - 1.0) + 1.7),
            Ease::Even => t,
        };
        from.stance.toward(&to.stance, share)
    }
}
