//! Poses one of our fighters from its controls: the spine directly, the limbs by two-bone IK.

use downbeat_content::fighters::{Clips, Model};
use downbeat_view::{Acting, Clip};
use glam::{Affine3A, Mat4, Quat, Vec3};

use super::ik::{IkLimb, carry};
use super::skeleton::Skeleton;
use super::space::{MIRROR, attitude, frame, turned};
use super::stance::{Choreography, PoseControl, Stance};
use super::trail::{TrailChain, Wake};
use super::{RigPose, playback};

/// How many beats ago each link of a trail looks.
const WAKE_LAGS: [f32; 4] = [0.05, 0.11, 0.17, 0.23];
/// Trails take this long to notice a cut, so that they whip after it and do not jump.
const WAKE_FADE: f32 = 0.2;

/// One dial's effect on one joint.
struct Drive {
    dial: usize,
    joint: usize,
    shift: Vec3,
    turn: Vec3,
    grow: Vec3,
    on_beat: bool,
}

pub struct KeyedRig {
    pub skeleton: Skeleton,
    pub choreography: Choreography,
    drives: Vec<Drive>,
    trails: Vec<TrailChain>,
    /// The hips, chest and head.
    spine: [usize; 3],
    /// These pairs are the lead and then the rear.
    arms: [IkLimb; 2],
    legs: [IkLimb; 2],
    palms: [usize; 2],
    toes: [usize; 2],
    weapon: usize,
    tip: usize,
    face: usize,
}

impl KeyedRig {
    pub fn new(model: &Model, clips: &Clips) -> Self {
        let skeleton = Skeleton::new(&model.joints);
        let mut drives = Vec::new();
        for (dial, effects) in clips.dials.values().enumerate() {
            for effect in effects {
                drives.extend(effect.joints.iter().map(|name| {
                    let right = name.ends_with(".r");
                    Drive {
                        dial,
                        joint: skeleton.joint(name),
                        shift: Vec3::from(effect.shift) * if right { MIRROR } else { Vec3::ONE },
                        turn: Vec3::from(effect.turn) * if right { -MIRROR } else { Vec3::ONE },
                        grow: effect.grow.into(),
                        on_beat: effect.on_beat,
                    }
                }));
            }
        }
        let limbs = |names, bend| ["l", "r"].map(|side| IkLimb::new(&skeleton, names, side, bend));
        Self {
            choreography: Choreography::new(clips),
            drives,
            trails: model
                .trails
                .iter()
                .flat_map(|trail| TrailChain::both(trail, &skeleton))
                .collect(),
            spine: ["hips", "chest", "head"].map(|name| skeleton.joint(name)),
            arms: limbs(["arm", "forearm", "hand"], Vec3::NEG_Z),
            legs: limbs(["thigh", "shin", "foot"], Vec3::Z),
            palms: ["palm.l", "palm.r"].map(|name| skeleton.joint(name)),
            toes: ["toe.l", "toe.r"].map(|name| skeleton.joint(name)),
            weapon: skeleton.joint("weapon"),
            tip: skeleton.joint("tip"),
            face: skeleton.joint("face"),
            skeleton,
        }
    }

    pub fn pose(&self, acting: Acting, previous: Acting) -> RigPose {
        let fade = playback::fade(acting.clip);
        let weight = playback::weight(acting, previous, fade);
        let stance = self.choreography.blend(acting, previous, weight);
        let mut matrices = self.spine(&stance);
        self.stand(&mut matrices, &stance);
        let weapon = self.wield(&mut matrices, &stance);
        self.gesture(&mut matrices, &stance, weapon);
        let wakes = WAKE_LAGS.map(|lag| {
            let earlier = |acting: Acting| Acting { beats: acting.beats - lag, ..acting };
            let (now, before) = (earlier(acting), earlier(previous));
            // The idle's fade cannot be put off, since the clip before it is soon forgotten.
            let ended = if acting.clip == Clip::Idle { previous } else { before };
            let weight = playback::weight(now, ended, fade.max(WAKE_FADE));
            let stance = self.choreography.blend(now, before, weight);
            Wake { matrices: self.spine(&stance), wind: stance[PoseControl::Wind] }
        });
        for trail in &self.trails {
            trail.set(&mut matrices, &self.skeleton.rest, &wakes, acting.beats);
        }
        self.follow(&mut matrices, &stance, (-5.0 * acting.beats.rem_euclid(1.0)).exp());
        let place = |joint: usize| self.place(&matrices, joint, joint);
        RigPose {
            head: place(self.face),
            weapon_tip: place(self.tip),
            feet: self.toes.map(place),
            joints: matrices.into_iter().map(Mat4::from).collect(),
        }
    }

    /// Where `joint` is when it moves with `carrier`.
    fn place(&self, matrices: &[Affine3A], carrier: usize, joint: usize) -> Vec3 {
        matrices[carrier].transform_point3(self.skeleton.rest[joint])
    }

    /// Matrices with the spine posed. The rest are zero until something sets them.
    fn spine(&self, stance: &Stance) -> Vec<Affine3A> {
        let (rest, [hips, chest, head]) = (&self.skeleton.rest, self.spine);
        let mut matrices = vec![Affine3A::ZERO; rest.len()];
        matrices[hips] =
            carry(rest[hips], stance[PoseControl::Hips], attitude(stance[PoseControl::Pelvis]));
        for (parent, joint, control) in
            [(hips, chest, PoseControl::Chest), (chest, head, PoseControl::Head)]
        {
            let place = self.place(&matrices, parent, joint);
            matrices[joint] = carry(rest[joint], place, attitude(stance[control]));
        }
        matrices
    }

    fn stand(&self, matrices: &mut [Affine3A], stance: &Stance) {
        use PoseControl::{LeadAnkle, LeadFoot, RearAnkle, RearFoot};
        let rest = &self.skeleton.rest;
        for (side, (foot, ankle)) in
            [(LeadFoot, LeadAnkle), (RearFoot, RearAnkle)].iter().enumerate()
        {
            let (leg, turn) = (&self.legs[side], attitude(stance[*ankle]));
            let goal = stance[*foot] + turn * (rest[leg.joints[2]] - rest[self.toes[side]]);
            let knee = attitude(stance[*ankle].with_z(0.0)) * Vec3::new(0.0, 0.3, 1.0);
            let hip = self.place(matrices, self.spine[0], leg.joints[0]);
            leg.set(matrices, leg.reach(hip, goal, knee), turn);
        }
    }

    /// The weapon goes where the lead hand ends up, so it never leaves it.
    fn wield(&self, matrices: &mut [Affine3A], stance: &Stance) -> Affine3A {
        let (rest, arm, aim) = (&self.skeleton.rest, &self.arms[0], stance[PoseControl::Aim]);
        let turn = turned(Vec3::new(aim.y, 0.0, aim.x - 90.0)) * turned(Vec3::Y * aim.z);
        let shaft = turn * Vec3::Y;
        let shoulder = self.place(matrices, self.spine[1], arm.joints[0]);
        let (goal, bend) =
            (shoulder + stance[PoseControl::LeadHand], stance[PoseControl::LeadElbow]);
        let forearm = (goal - arm.reach(shoulder, goal, bend)[1]).normalize();
        // A fist closes round Z. It gives a little toward the forearm, as a wrist would need.
        let across = forearm - shaft * forearm.dot(shaft) * 0.6;
        let hand = frame(across, (shaft + turn * Vec3::NEG_X * 0.2).cross(across));
        let to_palm = hand * (rest[self.palms[0]] - rest[arm.joints[2]]);
        let places = arm.reach(shoulder, goal - to_palm, bend);
        arm.set(matrices, places, hand);
        let gripped = rest[self.weapon] + Vec3::Y * stance[PoseControl::Grip].x;
        matrices[self.weapon] = carry(gripped, places[2] + to_palm, turn);
        matrices[self.weapon]
    }

    /// The rear hand is free, or holds a point of the weapon.
    fn gesture(&self, matrices: &mut [Affine3A], stance: &Stance, weapon: Affine3A) {
        let (rest, arm) = (&self.skeleton.rest, &self.arms[1]);
        let shoulder = self.place(matrices, self.spine[1], arm.joints[0]);
        let held = weapon.transform_point3(rest[self.weapon] + stance[PoseControl::HoldAt]);
        let goal =
            (shoulder + stance[PoseControl::RearHand]).lerp(held, stance[PoseControl::Hold].x);
        let bend = stance[PoseControl::RearElbow];
        let hand = frame(arm.reach(shoulder, goal, bend)[1] - goal, -stance[PoseControl::Palm])
            * Quat::from_rotation_z(stance[PoseControl::Flex].x.to_radians());
        let to_palm = hand * (rest[self.palms[1]] - rest[arm.joints[2]]);
        arm.set(matrices, arm.reach(shoulder, goal - to_palm, bend), hand);
    }

    /// Every joint not yet posed follows its parent. Then dials move any joint, children and all.
    fn follow(&self, matrices: &mut [Affine3A], stance: &Stance, kick: f32) {
        for (joint, &rest) in self.skeleton.rest.iter().enumerate() {
            if let Some(parent) = self.skeleton.parents[joint]
                && matrices[joint] == Affine3A::ZERO
            {
                matrices[joint] = matrices[parent];
            }
            let (mut shift, mut turn, mut size) = (Vec3::ZERO, Vec3::ZERO, Vec3::ONE);
            for drive in self.drives.iter().filter(|drive| drive.joint == joint) {
                let amount = stance.dial(drive.dial) * if drive.on_beat { kick } else { 1.0 };
                shift += drive.shift * amount;
                turn += drive.turn * amount;
                size *= (drive.grow * amount + 1.0).max(Vec3::splat(0.02));
            }
            matrices[joint] *=
                Affine3A::from_scale_rotation_translation(size, turned(turn), rest + shift)
                    * Affine3A::from_translation(-rest);
        }
    }
}
