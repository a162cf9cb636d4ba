//! Our spectators' clips, as paths of the hips and hands that the limbs follow by two-bone IK.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat4, Quat, Vec3, vec3};

use super::builds::Person;
use crate::crowd::CrowdClip;
use crate::fighters::ik::{IkLimb, carry};
use crate::fighters::skeleton::Skeleton;
use crate::fighters::space::{MIRROR, turned};

/// Enough that a blend of two is within a thousandth of a spectator's height of the true pose.
pub const FRAMES: u32 = 40;

/// For someone who leads with the left hand.
pub struct DanceStance {
    /// From where they rest.
    pub hips: Vec3,
    /// How far the whole body is off the floor.
    pub jump: f32,
    /// Degrees of bow, turn and lean.
    pub chest: Vec3,
    pub head: Vec3,
    /// The leading wrist and the other, from their shoulders, with +X outward.
    pub wrists: [Vec3; 2],
}

/// A stance for a clip, a phase of it, and how far a shoulder is from the middle.
pub type Manner = fn(CrowdClip, f32, f32) -> DanceStance;

/// The stadium's manner, which the others vary.
pub fn cheering(clip: CrowdClip, phase: f32, shoulder: f32) -> DanceStance {
    // Zero at the hit, which it leaves and meets at speed.
    let arc = (phase * PI).sin();
    let (sway, swing) = (phase * TAU).sin_cos();
    // In a clip of two beats, one on each.
    let pulse = 0.5 + 0.5 * (phase * 2.0 * TAU).cos();
    match clip {
        CrowdClip::Idle => DanceStance {
            hips: vec3(0.03 * swing, -0.035 - 0.012 * pulse, 0.0),
            jump: 0.0,
            chest: vec3(1.0, 5.0 * sway, 3.0 * swing),
            head: vec3(7.0 * pulse - 4.0, -4.0 * sway, -4.0 * swing),
            wrists: [vec3(0.13, -0.02 - 0.02 * pulse, 0.27), vec3(0.07, -0.47, 0.08 + 0.03 * sway)],
        },
        CrowdClip::Bounce => DanceStance {
            hips: vec3(0.0, -0.12 + 0.08 * arc, 0.0),
            jump: 0.0,
            chest: vec3(9.0 - 11.0 * arc, -8.0, 5.0),
            head: vec3(8.0 - 20.0 * arc, 6.0, -3.0),
            wrists: [
                vec3(0.17, 0.42, 0.2).lerp(vec3(0.22, 0.26, 0.12), arc),
                vec3(0.02, -0.27 + 0.08 * arc, 0.25),
            ],
        },
        CrowdClip::Clap => DanceStance {
            hips: vec3(0.0, -0.07 + 0.035 * arc, 0.0),
            jump: 0.0,
            chest: vec3(4.0 - 6.0 * arc, 0.0, 0.0),
            head: vec3(4.0 - 10.0 * arc, 0.0, 4.0),
            wrists: [vec3(0.075 - shoulder + 0.2 * arc, -0.03 + 0.03 * arc, 0.33); 2],
        },
        CrowdClip::Cheer => DanceStance {
            hips: vec3(0.0, -0.1 + 0.06 * arc, 0.0),
            jump: 0.16 * arc,
            chest: vec3(1.0 - 8.0 * arc, 0.0, 0.0),
            head: vec3(-6.0 - 10.0 * arc, 0.0, 0.0),
            wrists: [vec3(0.16, 0.33, 0.1).lerp(vec3(0.22, 0.44, 0.06), arc); 2],
        },
        CrowdClip::Boo => DanceStance {
            hips: vec3(0.0, -0.08, -0.04),
            jump: 0.0,
            chest: vec3(15.0 + 3.0 * swing, 7.0 * sway, 0.0),
            head: vec3(-2.0, 20.0 * sway, 0.0),
            wrists: [vec3(0.06, -0.2 - 0.08 * swing, 0.41), vec3(0.14 - shoulder, 0.24, 0.15)],
        },
        CrowdClip::Wave => DanceStance {
            hips: vec3(0.045 * swing, -0.045, 0.0),
            jump: 0.0,
            chest: vec3(-3.0, 0.0, -8.0 * swing),
            head: vec3(-7.0, 0.0, -5.0 * swing),
            wrists: [1.0, -1.0]
                .map(|side| turned(Vec3::Z * (-15.0 - 14.0 * swing * side)) * vec3(0.0, 0.48, 0.1)),
        },
    }
}

pub struct Dancer {
    person: &'static Person,
    manner: Manner,
    rest: Vec<Vec3>,
    /// The hips, chest and head.
    spine: [usize; 3],
    /// The left, then the right.
    arms: [IkLimb; 2],
    legs: [IkLimb; 2],
}

impl Dancer {
    pub fn new(skeleton: Skeleton, person: &'static Person, manner: Manner) -> Self {
        let pair = |names, bend| ["l", "r"].map(|side| IkLimb::new(&skeleton, names, side, bend));
        Self {
            person,
            manner,
            spine: ["hips", "chest", "head"].map(|name| skeleton.joint(name)),
            arms: pair(["shoulder", "elbow", "wrist"], Vec3::NEG_Z),
            legs: pair(["hip", "knee", "ankle"], Vec3::Z),
            rest: skeleton.rest,
        }
    }

    pub fn pose(&self, clip: CrowdClip, phase: f32) -> Vec<Mat4> {
        let (rest, [hips, chest, head]) = (&self.rest, self.spine);
        let mut stance = (self.manner)(clip, phase, rest[self.arms[0].joints[0]].x);
        if !self.person.hands[0] {
            stance.wrists.reverse();
            stance.hips *= MIRROR;
            stance.chest *= -MIRROR;
            stance.head *= -MIRROR;
        }
        let mut joints = vec![Affine3A::IDENTITY; rest.len()];
        let pivot = |joint: usize, degrees| carry(rest[joint], rest[joint], turned(degrees));
        joints[hips] = Affine3A::from_translation(stance.hips) * pivot(hips, stance.chest * 0.4);
        joints[chest] = joints[hips] * pivot(chest, stance.chest * 0.6);
        joints[head] = joints[chest] * pivot(head, stance.head);
        for (side, outward) in [Vec3::ONE, MIRROR].into_iter().enumerate() {
            let (arm, leg, body) = (&self.arms[side], &self.legs[side], joints[chest]);
            let (shoulder, wrist) = (rest[arm.joints[0]], stance.wrists[side]);
            // An elbow swings out from the ribs as its hand is raised.
            let elbow = vec3(0.7 + wrist.y, -0.6, wrist.y - 0.2) * outward;
            let places = arm.reach(shoulder, shoulder + wrist * outward, elbow);
            arm.set(&mut joints, places.map(|at| body.transform_point3(at)), Quat::IDENTITY);
            let hip = joints[hips].transform_point3(rest[leg.joints[0]]);
            let ankle = rest[leg.joints[2]] + Vec3::X * outward * 0.04;
            let places = leg.reach(hip, ankle, vec3(0.3, 0.0, 1.0) * outward);
            leg.set(&mut joints, places, Quat::IDENTITY);
        }
        let whole = Affine3A::from_scale(Vec3::splat(self.person.stature))
            * Affine3A::from_translation(Vec3::Y * stance.jump);
        joints.into_iter().map(|joint| (whole * joint).into()).collect()
    }
}
