//! Cheap shapes for scenery whose light is baked into its vertices, and the baking.

use glam::{Affine3A, Quat, U8Vec3, Vec2, Vec3, vec2};

use super::props::{Finish, PropMesh};

/// A light that is baked. It is half as bright at `reach` metres.
#[derive(Clone, Copy)]
pub struct BakedLamp {
    pub at: Vec3,
    pub colour: Vec3,
    pub reach: f32,
}

impl BakedLamp {
    pub const fn new(at: Vec3, colour: Vec3, reach: f32) -> Self {
        Self { at, colour, reach }
    }

    fn on(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let (toward, distance) = (self.at - point).normalize_and_length();
        let facing = 0.25 + 0.75 * toward.dot(normal).max(0.0);
        self.colour * facing / (1.0 + (distance / self.reach).powi(2))
    }
}

impl Finish {
    /// A light of its own colour, whoever leads.
    pub const fn lamp(colour: [u8; 3], glow: f32) -> Self {
        Self { glow, ..Self::matt(colour) }
    }

    pub fn dimmed(self, share: f32) -> Self {
        Self { colour: self.colour.map(|it| (f32::from(it) * share) as u8), ..self }
    }

    pub const fn striped(self, to_a_metre: f32) -> Self {
        Self { rhythm: to_a_metre, ..self }
    }
}

impl PropMesh {
    /// Builds, and bakes light into all of it that does not glow. The lamps are placed as it is.
    pub fn lit_by(&mut self, ambient: Vec3, lamps: &[BakedLamp], build: impl FnOnce(&mut Self)) {
        let (first, inward) = (self.vertices.len(), self.place.inverse());
        build(self);
        for vertex in self.vertices[first..].iter_mut().filter(|it| !it.glows()) {
            let point = inward.transform_point3(vertex.position.into());
            let normal = inward.transform_vector3(vertex.normal.into()).normalize_or_zero();
            let light = ambient + lamps.iter().map(|it| it.on(point, normal)).sum::<Vec3>();
            let lit = U8Vec3::from_slice(&vertex.colour).as_vec3() * light;
            lit.as_u8vec3().write_to_slice(&mut vertex.colour);
        }
    }

    /// Builds at a place, turned about the vertical.
    pub fn standing(&mut self, at: Vec3, turn: f32, build: impl FnOnce(&mut Self)) {
        self.within(Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), at), build);
    }

    /// Builds on the right, and again mirrored on the left.
    pub fn on_both_sides(&mut self, build: impl Fn(&mut Self)) {
        for side in [-1.0, 1.0] {
            self.within(Affine3A::from_scale(Vec3::ONE.with_x(side)), &build);
        }
    }

    /// A smooth surface of so many pieces across and up. `at` takes both from 0 to 1, and the side
    /// that shows is the one on which they run rightward and upward. Stripes are level.
    pub fn sheet(&mut self, [across, up]: [u32; 2], at: impl Fn(f32, f32) -> (Vec3, Finish)) {
        for row in 0..=up {
            for column in 0..=across {
                let (u, v) = (column as f32 / across as f32, row as f32 / up as f32);
                let slope = |du: f32, dv: f32| {
                    at((u + du).min(1.0), (v + dv).min(1.0)).0
                        - at((u - du).max(0.0), (v - dv).max(0.0)).0
                };
                let (point, finish) = at(u, v);
                let normal = slope(0.005, 0.0).cross(slope(0.0, 0.005));
                self.vertex(point, normal, point.y * finish.rhythm, finish);
            }
            if row > 0 {
                self.stitch(across + 1);
            }
        }
    }

    /// A rectangle that faces +Z.
    pub fn panel(&mut self, middle: Vec3, half: [f32; 2], finish: Finish) {
        let corners = [Vec2::NEG_ONE, vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)];
        self.quad(corners.map(|it| middle + (it * Vec2::from(half)).extend(0.0)), finish);
    }

    /// A rhombus that faces +Z.
    pub fn lozenge(&mut self, middle: Vec3, [wide, tall]: [f32; 2], finish: Finish) {
        let corners = [Vec3::NEG_Y * tall, Vec3::X * wide, Vec3::Y * tall, Vec3::NEG_X * wide];
        self.quad(corners.map(|it| middle + it), finish);
    }

    /// A flat line through points, facing +Z.
    pub fn ribbon(&mut self, points: &[Vec3], half_width: f32, finish: Finish) {
        for pair in points.windows(2) {
            let along = (pair[1] - pair[0]).normalize_or_zero() * half_width;
            let (from, to, left) =
                (pair[0] - along * 0.6, pair[1] + along * 0.6, Vec3::Z.cross(along));
            self.quad([from - left, to - left, to + left, from + left], finish);
        }
    }

    /// A plain box with no back. Stripes stand upright on its front and sides.
    pub fn cuboid(&mut self, middle: Vec3, half: Vec3, finish: Finish) {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        for (out, right, up) in [(z, x, y), (x, -z, y), (-x, z, y), (y, x, -z), (-y, x, z)] {
            let corners = [up - right, -up - right, right - up, right + up];
            self.quad(corners.map(|it| middle + (out + it) * half), finish);
        }
    }
}
