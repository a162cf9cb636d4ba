//! Secondary motion: tails, hair and cables follow where the body just was, so need no memory.

use std::f32::consts::TAU;

use downbeat_content::fighters as content;
use glam::{Affine3A, Quat, Vec3};

use super::ik::carry;
use super::skeleton::{Skeleton, right_of};

/// A trail lies this far above the floor.
const FLOOR: f32 = 0.06;
/// A sudden move swings a trail no further than a wind of this strength would.
const DRAG_MAX: f32 = 0.7;

/// The body a little while ago. Each link of a trail answers to an older one.
pub struct Wake {
    /// Only the spine's are posed.
    pub matrices: Vec<Affine3A>,
    pub wind: Vec3,
}

pub struct TrailChain {
    joints: Vec<usize>,
    anchor: usize,
    hang: f32,
    sway: f32,
}

impl TrailChain {
    /// The trail, and its twin if it is on the left.
    pub fn both(trail: &content::ModelTrail, skeleton: &Skeleton) -> Vec<Self> {
        let mut sides = vec![trail.joints.clone()];
        sides.push(trail.joints.iter().map(|name| right_of(name)).collect());
        sides.dedup();
        let side = |names: Vec<String>| {
            let joints: Vec<_> = names.iter().map(|name| skeleton.joint(name)).collect();
            let anchor = skeleton.parents[joints[0]].expect("a trail hangs from the spine");
            Self { joints, anchor, hang: trail.hang, sway: trail.sway }
        };
        sides.into_iter().map(side).collect()
    }

    pub fn set(&self, matrices: &mut [Affine3A], rest: &[Vec3], wakes: &[Wake], beats: f32) {
        let anchor = matrices[self.anchor];
        let root = rest[self.joints[0]];
        let mut place = anchor.transform_point3(root);
        let mut turn = anchor.to_scale_rotation_translation().1;
        for (link, (pair, wake)) in self.joints.windows(2).zip(wakes).enumerate() {
            let (bone, length) = (rest[pair[1]] - rest[pair[0]]).normalize_and_length();
            let was = wake.matrices[self.anchor];
            let tilted = was.transform_vector3(bone).normalize();
            let upright = Quat::from_rotation_arc(Vec3::from(was.y_axis).normalize(), Vec3::Y);
            let looseness = self.sway * (link as f32 + 1.5) / 3.0;
            let dragged = (was.transform_point3(root) - anchor.transform_point3(root)) * 2.5;
            let dragged = dragged.clamp_length_max(DRAG_MAX);
            let ripple = (beats * TAU - link as f32 * 1.3 + self.joints[0] as f32).sin();
            let blown =
                wake.wind + Vec3::new(0.2, 0.25, 0.0) * wake.wind.length().min(1.5) * ripple;
            let hung = tilted.lerp(upright * tilted, self.hang);
            let mut heading = (hung + (dragged + blown) * looseness).normalize_or(hung);
            if self.hang > 0.0 {
                // What hangs behind the body slides along its back, and never swings through it.
                let front = Vec3::from(anchor.z_axis).normalize();
                let through = (heading.dot(front) - bone.z.min(-0.1)).max(0.0);
                heading = (heading - front * through).normalize_or(hung);
            }
            let lowest = ((FLOOR - place.y) / length).min(0.9);
            if heading.y < lowest {
                let flat = heading.with_y(0.0).normalize_or(Vec3::NEG_X);
                heading = flat * (1.0 - lowest * lowest).sqrt() + Vec3::Y * lowest;
            }
            turn = (Quat::from_rotation_arc(turn * bone, heading) * turn).normalize();
            matrices[pair[0]] = carry(rest[pair[0]], place, turn);
            matrices[pair[1]] = matrices[pair[0]];
            place += heading * length;
        }
    }
}
