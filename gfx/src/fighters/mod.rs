//! Maestra and Riff: their meshes, skeletons and animation.
//!
//! A rig is in metres with Y up, its feet at the origin, facing +X and cheated toward +Z.

mod vertex;

use downbeat_game::sim::Fighter;
use downbeat_game::view::{Acting, Clip};
use glam::{Mat4, Quat, Vec3};

pub use vertex::{Mesh, Surface, Vertex};

pub const JOINTS_MAX: usize = 64;

/// Defines `FighterSurface` and `fighter_surface`, to be joined to a shader that lights them.
pub const SURFACES_WGSL: &str = include_str!("surfaces.wgsl");

pub struct Rig {
    pub full: Mesh,
    /// For the low preset, on the same joints.
    pub reduced: Mesh,
}

#[derive(Clone, Debug)]
pub struct Pose {
    /// Skinning matrices, from rest to posed: at most `JOINTS_MAX`.
    pub joints: Vec<Mat4>,
    pub head: Vec3,
    pub weapon_tip: Vec3,
    /// Where contact shadows belong.
    pub feet: [Vec3; 2],
}

const HIPS: Vec3 = Vec3::Y;
const HEAD: Vec3 = Vec3::new(0.0, 1.8, 0.0);
const TIP: Vec3 = Vec3::new(1.0, 1.5, 0.2);
const FEET: [Vec3; 2] = [Vec3::new(0.3, 0.0, -0.1), Vec3::new(-0.3, 0.0, 0.1)];

impl Rig {
    pub fn of(fighter: Fighter) -> Self {
        let (girth, colour, surface) = match fighter {
            Fighter::Maestra => (0.2, [170, 75, 30, 255], Surface::Flame),
            Fighter::Riff => (0.4, [255, 61, 129, 255], Surface::Vinyl),
        };
        let look = Vertex { colour, surface: surface as u32, outline: 1.0, ..Vertex::default() };
        let mut mesh = Mesh::default();
        for (from, to, radius, joint) in [
            (FEET[0], HIPS, girth * 0.4, 0),
            (FEET[1], HIPS, girth * 0.4, 0),
            (HIPS * 0.8, HEAD * 0.95, girth, 1),
            (HEAD * 0.9, HEAD * 1.1, 0.15, 1),
            (HEAD * 0.8, TIP, girth * 0.25, 1),
        ] {
            let look = Vertex { joints: [joint, 0, 0, 0], weights: [255, 0, 0, 0], ..look };
            spindle(&mut mesh, from, to, radius, look);
        }
        Self { reduced: mesh.clone(), full: mesh }
    }

    /// The same arguments always give the same pose.
    pub fn pose(&self, acting: Acting, previous: Acting) -> Pose {
        let lean = |acting: Acting| match acting.clip {
            Clip::Attack { .. } | Clip::Finisher(_) => -0.6 * (1.0 - acting.beats).max(0.0),
            Clip::Hit { .. } | Clip::Loss => 0.4,
            _ => 0.05 * (acting.beats * std::f32::consts::TAU).cos(),
        };
        let angle = lean(acting) + lean(previous) * (0.2 - acting.beats).max(0.0);
        let body = Mat4::from_rotation_translation(Quat::from_rotation_z(angle), HIPS)
            * Mat4::from_translation(-HIPS);
        let (head, weapon_tip) = (body.transform_point3(HEAD), body.transform_point3(TIP));
        Pose { joints: vec![Mat4::IDENTITY, body], head, weapon_tip, feet: FEET }
    }
}

fn spindle(mesh: &mut Mesh, from: Vec3, to: Vec3, radius: f32, look: Vertex) {
    let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    let first = mesh.vertices.len() as u32;
    for (ring, step) in (0..=12).flat_map(|ring| (0..16).map(move |step| (ring, step))) {
        let (across, along) = (ring as f32 / 12.0 * std::f32::consts::PI).sin_cos();
        let out = Quat::from_rotation_y(step as f32 / 16.0 * std::f32::consts::TAU) * Vec3::X;
        let position = from.lerp(to, 0.5 - along / 2.0) + turn * out * across * radius;
        let normal = turn * (out * across - Vec3::Y * along);
        mesh.vertices.push(Vertex { position: position.into(), normal: normal.into(), ..look });
        if ring < 12 {
            let (a, b) = (first + ring * 16 + step, first + ring * 16 + (step + 1) % 16);
            mesh.indices.extend([a, b, b + 16, a, b + 16, a + 16]);
        }
    }
}
