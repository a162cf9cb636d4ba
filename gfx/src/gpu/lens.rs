//! A perspective camera and its view frustum, for projecting and culling.

use glam::{Mat4, Vec2, Vec3};

/// The camera of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub view_projection: Mat4,
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// Half the picture's width and height, a metre away.
    pub spread: Vec2,
    /// Nothing nearer than this is drawn.
    pub near: f32,
    pub blur: f32,
}

impl Lens {
    /// Where a point falls, in pixels from the top left corner.
    pub fn pixel(&self, point: Vec3, size: [u32; 2]) -> [f32; 2] {
        let seen = self.view_projection.project_point3(point);
        [(0.5 + seen.x / 2.0) * size[0] as f32, (0.5 - seen.y / 2.0) * size[1] as f32]
    }

    /// The inward normals of the four planes through the eye that bound the picture.
    pub fn sides(&self) -> [Vec3; 4] {
        let (across, down) = (self.forward * self.spread.x, self.forward * self.spread.y);
        [across + self.right, across - self.right, down + self.up, down - self.up]
            .map(Vec3::normalize)
    }
}
