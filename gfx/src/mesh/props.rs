//! Hard-edged props for the set, the stadium and the notes: lathes, bevelled blocks and trusses.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Quat, Vec2, Vec3, vec2};

use super::sweep::{band, circle, ring};

#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub colour: [u8; 3],
    pub roughness: f32,
    pub metal: f32,
    /// How much of its colour is its own light.
    pub glow: f32,
    /// How much it takes the colour of its side of the house.
    pub team: f32,
    /// On the set, how far it jumps on the beat. In the house, stripes to a metre: up a face or a
    /// lathe's profile if positive, and round the lathe if negative.
    pub rhythm: f32,
}

impl Finish {
    pub const fn matt(colour: [u8; 3]) -> Self {
        Self { colour, roughness: 0.8, metal: 0.0, glow: 0.0, team: 0.0, rhythm: 0.0 }
    }

    pub const fn metal(colour: [u8; 3]) -> Self {
        Self { roughness: 0.25, metal: 1.0, ..Self::matt(colour) }
    }

    pub const fn neon(glow: f32) -> Self {
        Self { glow, team: 1.0, ..Self::matt([255; 3]) }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PropVertex {
    pub(super) position: [f32; 3],
    pub(super) normal: [f32; 3],
    /// With the baked occlusion.
    pub(super) colour: [u8; 4],
    /// Roughness, metal, glow and team.
    finish: [u8; 4],
    /// The finish's rhythm, then the count of stripes so far.
    rhythm: [f32; 2],
}

impl PropVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32x2,
        ],
    };

    pub(super) fn glows(&self) -> bool {
        self.finish[2] > 0
    }
}

pub struct PropMesh {
    pub vertices: Vec<PropVertex>,
    pub indices: Vec<u32>,
    /// Where the next shapes go.
    pub place: Affine3A,
    /// How open to light each point is, from 0 to 1.
    pub openness: fn(Vec3) -> f32,
}

impl PropMesh {
    pub fn new() -> Self {
        Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            place: Affine3A::IDENTITY,
            openness: |_| 1.0,
        }
    }

    /// Builds with a further placement inside the present one.
    pub fn within(&mut self, place: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * place;
        build(self);
        self.place = outer;
    }

    pub(super) fn vertex(&mut self, position: Vec3, normal: Vec3, stripes: f32, finish: Finish) {
        let position = self.place.transform_point3(position);
        let byte = |share: f32| (share * 255.0) as u8;
        let [red, green, blue] = finish.colour;
        self.vertices.push(PropVertex {
            position: position.into(),
            normal: self.place.transform_vector3(normal).normalize_or_zero().into(),
            colour: [red, green, blue, byte((self.openness)(position))],
            finish: [finish.roughness, finish.metal, finish.glow, finish.team].map(byte),
            rhythm: [finish.rhythm, stripes],
        });
    }

    /// Joins the last two runs of `count` vertices with a strip.
    pub(super) fn stitch(&mut self, count: u32) {
        let upper = self.vertices.len() as u32 - count;
        let lower = upper - count;
        let mirrored = self.place.matrix3.determinant() < 0.0;
        for [a, b, c] in band([lower..upper, upper..upper + count], count - 1) {
            self.indices.extend(if mirrored { [a, c, b] } else { [a, b, c] });
        }
    }

    /// A flat face, counter-clockwise.
    pub fn quad(&mut self, [a, b, c, d]: [Vec3; 4], finish: Finish) {
        let normal = (c - a).cross(d - b);
        for corner in [a, b, d, c] {
            self.vertex(
                corner,
                normal,
                (corner - a).dot((d - a).normalize_or_zero()) * finish.rhythm,
                finish,
            );
        }
        self.stitch(2);
    }

    /// Turns a profile of radii and heights about Y, with a crease at each point. A profile that
    /// climbs faces outward, and one that heads for the axis faces up.
    pub fn lathe(&mut self, profile: &[[f32; 2]], sides: u32, finish: Finish) {
        let mut section = circle(sides, 0.0);
        // The seam has two vertices, since the stripes do not meet there.
        section.push(section[0]);
        let spin = |it: Vec2| ring(&section, Vec3::Y * it.y, Vec3::X * it.x, Vec3::Z * it.x);
        for pair in profile.windows(2) {
            let (from, to) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
            let normals = spin(-(to - from).perp());
            for point in [from, to] {
                for (side, (position, normal)) in spin(point).into_iter().zip(&normals).enumerate()
                {
                    let round = side as f32 / sides as f32 * TAU * from.x;
                    let metres = if finish.rhythm < 0.0 { round } else { point.distance(from) };
                    self.vertex(position, *normal, metres * finish.rhythm, finish);
                }
            }
            self.stitch(sides + 1);
        }
    }

    /// Builds with Y turned to point along `axis`.
    pub fn pointing(&mut self, from: Vec3, axis: Vec3, build: impl FnOnce(&mut Self)) {
        let turn = Quat::from_rotation_arc(Vec3::Y, axis.normalize());
        self.within(Affine3A::from_rotation_translation(turn, from), build);
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, sides: u32, finish: Finish) {
        let profile = [[radius, 0.0], [radius, from.distance(to)]];
        self.pointing(from, to - from, |model| model.lathe(&profile, sides, finish));
    }

    /// A box with cut corners, whose face toward +Z is bevelled in `trim`.
    pub fn block(&mut self, middle: Vec3, half: Vec3, bevel: f32, body: Finish, trim: Finish) {
        let outline = |inset: f32, z: f32| -> [Vec3; 8] {
            let (reach, cut) = (half.truncate() - inset, bevel * 1.5 - inset * 0.6);
            std::array::from_fn(|index| {
                let corner =
                    [vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE][index / 2];
                let back = if (index + index / 2) % 2 == 0 { Vec2::X } else { Vec2::Y };
                middle + (corner * (reach - back * cut)).extend(z)
            })
        };
        let rings = [outline(0.0, -half.z), outline(0.0, half.z - bevel), outline(bevel, half.z)];
        for (pair, finish) in rings.windows(2).zip([body, trim]) {
            for (a, b) in (0..8).map(|it| (it, (it + 1) % 8)) {
                self.quad([pair[0][a], pair[0][b], pair[1][b], pair[1][a]], finish);
            }
        }
        for [a, b, c, d] in [[0, 1, 2, 3], [0, 3, 4, 7], [4, 5, 6, 7]] {
            self.quad([a, b, c, d].map(|it| rings[2][it]), body);
            self.quad([d, c, b, a].map(|it| rings[0][it]), body);
        }
    }

    /// A lattice between two chords, which are functions of 0 to 1.
    pub fn truss(
        &mut self,
        chords: [&dyn Fn(f32) -> Vec3; 2],
        bays: u32,
        radius: f32,
        sides: u32,
        finish: Finish,
    ) {
        for bay in 0..bays {
            let [from, middle, to] = [0.0, 0.5, 1.0].map(|it| (bay as f32 + it) / bays as f32);
            for chord in chords {
                self.rod(chord(from), chord(to), radius, sides, finish);
            }
            for end in [from, to] {
                self.rod(
                    chords[0](end),
                    chords[1](middle),
                    radius * 0.55,
                    sides.min(5) - 1,
                    finish,
                );
            }
        }
    }
}

/// Where one instance of a prop stands.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    /// The first three rows of its matrix.
    rows: [[f32; 4]; 3],
    /// What the parts that take a team's colour take instead, then 1. All zero on the set.
    tint: [f32; 4],
}

impl Placement {
    pub fn new(place: Affine3A, tint: Option<Vec3>) -> Self {
        let [x, y, z, _] = Mat4::from(place).transpose().to_cols_array_2d();
        Self { rows: [x, y, z], tint: tint.map_or([0.0; 4], |tint| tint.extend(1.0).into()) }
    }
}
