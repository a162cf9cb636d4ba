//! Two-bone inverse kinematics (IK): an arm or a leg, bent to reach a point.

use glam::{Affine3A, Quat, Vec3};

use super::skeleton::Skeleton;
use super::space::frame;

/// A limb stretches this much at most, as a drawn one would.
const STRETCH_MAX: f32 = 1.2;

pub struct IkLimb {
    /// The shoulder, elbow and wrist, or the hip, knee and ankle.
    pub joints: [usize; 3],
    rest: [Vec3; 3],
    /// Where the middle joint points at rest.
    bend: Vec3,
}

/// The skinning matrix that carries a joint from `rest` to `place`, turned.
pub fn carry(rest: Vec3, place: Vec3, turn: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(turn, place - turn * rest)
}

impl IkLimb {
    pub fn new(skeleton: &Skeleton, names: [&str; 3], side: &str, bend: Vec3) -> Self {
        let joints = names.map(|name| skeleton.joint(&format!("{name}.{side}")));
        Self { joints, rest: joints.map(|joint| skeleton.rest[joint]), bend }
    }

    /// Where the three joints go. The end falls short of a goal that is out of reach.
    pub fn reach(&self, root: Vec3, goal: Vec3, bend: Vec3) -> [Vec3; 3] {
        let [upper, lower] = [0, 1].map(|bone| self.rest[bone].distance(self.rest[bone + 1]));
        let (along, distance) = (goal - root).normalize_and_length();
        let span = distance.clamp((upper - lower).abs() + 0.01, (upper + lower) * STRETCH_MAX);
        // Stretching begins just before the limb is straight, so that the joint never pops.
        let stretch = (span / (upper + lower) / 0.995).max(1.0);
        let (upper, lower) = (upper * stretch, lower * stretch);
        let ahead = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let aside = (upper * upper - ahead * ahead).max(0.0).sqrt();
        [root, root + frame(along, bend) * Vec3::new(ahead, aside, 0.0), root + along * span]
    }

    /// Poses the two bones through these places, and the hand or foot with this turn.
    pub fn set(&self, matrices: &mut [Affine3A], places: [Vec3; 3], end: Quat) {
        let hinge = (places[2] - places[0]).cross(places[1] - places[0]);
        let rest_hinge = (self.rest[2] - self.rest[0]).cross(self.bend);
        for bone in 0..2 {
            let (rest, posed) =
                (self.rest[bone + 1] - self.rest[bone], places[bone + 1] - places[bone]);
            let stretch = Vec3::new(posed.length() / rest.length(), 1.0, 1.0);
            matrices[self.joints[bone]] =
                Affine3A::from_scale_rotation_translation(
                    stretch,
                    frame(posed, hinge),
                    places[bone],
                ) * carry(self.rest[bone], Vec3::ZERO, frame(rest, rest_hinge).inverse());
        }
        matrices[self.joints[2]] = carry(self.rest[2], places[2], end);
    }
}
