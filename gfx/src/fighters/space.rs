//! Small pieces of geometry that modelling and animation share.

use downbeat_view::ease_in_out;
use glam::{EulerRot, Mat3, Quat, Vec3};

/// Turns a left-hand point into a right-hand one.
pub const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

pub fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    ease_in_out((at - from) / (to - from))
}

/// Degrees about X, then Y, then Z.
pub fn turned(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, radians.z, radians.y, radians.x)
}

/// Degrees of yaw from the camera toward the opponent, of lean toward the opponent as the camera
/// sees it, and of bowing toward the part's own front.
pub fn attitude(degrees: Vec3) -> Quat {
    turned(Vec3::new(degrees.z, degrees.x, -degrees.y))
}

/// Takes X to `along`, and Y as near to `toward` as it can.
pub fn frame(along: Vec3, toward: Vec3) -> Quat {
    let x = along.normalize();
    let z = x.cross(toward).normalize_or(x.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z))
}
