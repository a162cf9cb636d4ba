//! A shipping container.

use glam::{Vec3, vec3};

use crate::mesh::props::{Finish, PropMesh};

pub const PAINTS: [[u8; 3]; 4] = [[206, 96, 44], [40, 132, 160], [168, 50, 70], [206, 170, 56]];

/// It stands on the origin, with a ribbed side toward +Z.
pub fn build(model: &mut PropMesh, half: Vec3, paint: [u8; 3], ribs_to_a_metre: f32) {
    let (frame, front) = (Finish::matt(paint).dimmed(0.72), half.z + 0.02);
    for y in [0.07, 2.0 * half.y - 0.07] {
        model.panel(vec3(0.0, y, front), [half.x, 0.07], frame);
    }
    for x in [0.07 - half.x, half.x - 0.07] {
        model.panel(vec3(x, half.y, front + 0.005), [0.07, half.y], frame);
    }
    model.cuboid(Vec3::Y * half.y, half, Finish::matt(paint).striped(ribs_to_a_metre));
}
