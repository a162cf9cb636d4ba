//! Where a puppet's bones are at one moment of a clip.

use glam::{Affine2, FloatExt, Vec2, Vec4};

use super::{Limb, Puppet, PuppetClip};

/// How far a trailing bone lags, as a share of its clip's length.
const TRAIL: f32 = 0.08;

#[derive(Clone)]
pub struct Posture {
    pub puppet: &'static Puppet,
    /// The turn, x, y and size of each bone.
    joints: Vec<Vec4>,
}

impl Posture {
    pub fn rest(puppet: &'static Puppet) -> Self {
        Self { puppet, joints: vec![Vec4::W; puppet.bones.len()] }.holding("rest")
    }

    /// Takes a pose, such as a mood or a boss's phase. One that the puppet lacks changes nothing.
    pub fn holding(mut self, pose: &str) -> Self {
        for bone in 0..self.joints.len() {
            self.joints[bone] = self.posed(pose, bone);
        }
        self
    }

    /// Takes each word as a clip at this time or, failing that, as a pose.
    pub fn doing<'a>(self, words: impl IntoIterator<Item = &'a str>, time: f32) -> Self {
        words.into_iter().fold(self, |posture, word| {
            match posture.puppet.clips.contains_key(word) {
                true => posture.playing(word, time),
                false => posture.holding(word),
            }
        })
    }

    /// Plays a clip over this posture, which shows wherever the clip's poses are silent.
    pub fn playing(mut self, clip: &str, time: f32) -> Self {
        let Some(clip) = self.puppet.clips.get(clip) else { return self };
        for (bone, (name, _)) in self.puppet.bones.iter().enumerate() {
            let lag = if self.puppet.trailing.contains(name) { TRAIL } else { 0.0 };
            let (from, to, amount) = between(clip, time, lag);
            self.joints[bone] = blend(self.posed(from, bone), self.posed(to, bone), amount);
        }
        self
    }

    pub fn toward(mut self, other: &Self, amount: f32) -> Self {
        for (joint, &goal) in self.joints.iter_mut().zip(&other.joints) {
            *joint = blend(*joint, goal, amount);
        }
        self
    }

    fn posed(&self, pose: &str, bone: usize) -> Vec4 {
        let mut joint = self.joints[bone].to_array();
        let given = self.puppet.poses.get(pose).and_then(|it| it.get(&self.puppet.bones[bone].0));
        joint.iter_mut().zip(given.into_iter().flatten()).for_each(|(old, new)| *old = *new);
        joint.into()
    }

    /// Each bone's place in pixels.
    pub fn skeleton(&self, place: Affine2) -> PosedBones {
        let mut skeleton = PosedBones { puppet: self.puppet, places: Vec::new() };
        for ((_, parent), joint) in self.puppet.bones.iter().zip(&self.joints) {
            let [turn, x, y, size] = joint.to_array();
            let (size, origin) = (Vec2::splat(size), Vec2::new(x, y));
            let local = Affine2::from_scale_angle_translation(size, turn.to_radians(), origin);
            skeleton.places.push(skeleton.bone(parent).unwrap_or(place) * local);
        }
        skeleton
    }
}

/// A bone of size 0 is hidden, and is swapped in or out rather than grown.
fn blend(from: Vec4, to: Vec4, amount: f32) -> Vec4 {
    from.lerp(to, if from.w == 0.0 || to.w == 0.0 { amount.round() } else { amount })
}

fn between(clip: &PuppetClip, time: f32, lag: f32) -> (&str, &str, f32) {
    let Some((end, last)) = clip.keys.last() else { return ("", "", 0.0) };
    let time = time - lag * end.min(1.0);
    let time = match clip.loops_to {
        Some(start) if time > *end || start == 0.0 => start + (time - end).rem_euclid(end - start),
        _ => time,
    };
    match clip.keys.windows(2).find(|pair| time < pair[1].0) {
        Some([(start, from), (end, to)]) => (from, to, time.smoothstep(*start, *end)),
        _ => (last, last, 0.0),
    }
}

pub struct PosedBones {
    puppet: &'static Puppet,
    places: Vec<Affine2>,
}

impl PosedBones {
    /// Moves origins to whole dots, so that a face does not shimmer as its head moves.
    pub fn snapped(mut self, dots_a_pixel: Vec2) -> Self {
        for place in &mut self.places {
            place.translation = (place.translation * dots_a_pixel).round() / dots_a_pixel;
        }
        self
    }

    /// `None` while it is hidden.
    pub fn shown(&self, name: &str) -> Option<Affine2> {
        self.bone(name).filter(|bone| bone.matrix2.determinant() != 0.0)
    }

    pub fn bone(&self, name: &str) -> Option<Affine2> {
        self.places.get(self.puppet.bones.iter().position(|(bone, _)| bone == name)?).copied()
    }

    /// A limb's root, joint and end. `scale` is in pixels a unit.
    pub fn reach(&self, limb: &Limb, scale: f32, facing: f32) -> Option<[Vec2; 3]> {
        let (root, end) = (self.shown(&limb.from)?.translation, self.bone(&limb.to)?.translation);
        let half = (end - root) / 2.0;
        let slack = ((limb.length * scale).powi(2) - half.length_squared()).max(0.0).sqrt();
        Some([
            root,
            root + half - half.normalize_or_zero().perp() * slack * limb.bend * facing,
            end,
        ])
    }
}
