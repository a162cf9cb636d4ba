//! The notes' models. Each has its own outline, so that none is told by colour alone.
//!
//! One is two units wide across its lane (X) and stands on the road, with Y toward later notes
//! and Z out of the road.

use std::f32::consts::TAU;

use downbeat_view::NoteShape;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::mesh::props::{Finish, PropMesh};

const INK: Finish = Finish { glow: 1.0, ..Finish::matt([8, 5, 18]) };
const SIDE: Finish = Finish { roughness: 0.9, ..Finish::neon(0.25) };
const FACE: Finish = Finish::neon(0.72);
const WHITE: Finish = Finish { team: 0.3, ..Finish::neon(0.92) };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gem(pub NoteShape);

impl Gem {
    pub const ALL: [Self; 7] = {
        use NoteShape::*;
        [
            Self(Tap),
            Self(Hold),
            Self(Roll),
            Self(Lift),
            Self(Mine),
            Self(Obstacle),
            Self(Collectible),
        ]
    };

    pub fn build(self, model: &mut PropMesh) {
        let outline =
            |points: &[[f32; 2]]| points.iter().map(|&it| Vec2::from(it)).collect::<Vec<_>>();
        let round = |corners: usize, radius: &dyn Fn(usize) -> Vec2| -> Vec<_> {
            let corner =
                |it| Vec2::from_angle((it as f32 / corners as f32 + 0.25) * TAU) * radius(it);
            (0..corners).map(corner).collect()
        };
        match self.0 {
            NoteShape::Tap => {
                let bar = [[0.74, -0.3], [0.9, -0.14], [0.9, 0.14], [0.74, 0.3]];
                let corners = [outline(&bar), outline(&bar.map(|[x, y]| [-x, -y]))].concat();
                cut(model, &corners, 0.2, [FACE, WHITE]);
            }
            NoteShape::Hold => cut(model, &round(20, &|_| vec2(0.84, 0.46)), 0.2, [FACE, WHITE]),
            NoteShape::Roll => cut(model, &round(4, &|_| vec2(0.95, 0.6)), 0.24, [FACE, WHITE]),
            NoteShape::Lift => {
                let arrow = [[0.0, 0.66], [-0.9, -0.36], [0.0, -0.2], [0.9, -0.36]];
                cut(model, &outline(&arrow), 0.2, [FACE, WHITE]);
            }
            NoteShape::Mine => {
                let spikes = round(16, &|it| Vec2::splat([0.72, 0.42][it % 2]));
                cut(model, &spikes, 0.22, [FACE, INK]);
            }
            NoteShape::Obstacle => {
                let body = Finish { glow: 0.4, ..Finish::matt([46, 22, 50]) };
                model.block(Vec3::Z * 0.2, vec3(0.86, 0.56, 0.2), 0.09, body, FACE);
                for angle in [-0.55, 0.55] {
                    model.within(Affine3A::from_rotation_z(angle), |model| {
                        model.block(Vec3::Z * 0.42, vec3(0.72, 0.085, 0.03), 0.02, FACE, FACE);
                    });
                }
            }
            NoteShape::Collectible => {
                let star = round(10, &|it| Vec2::splat([0.68, 0.32][it % 2]));
                cut(model, &star, 0.2, [FACE, WHITE]);
            }
        }
    }
}

/// A jewel with this outline: an ink edge, sloping sides, a face, and an inlay in the face.
fn cut(model: &mut PropMesh, outline: &[Vec2], height: f32, [face, inlay]: [Finish; 2]) {
    let ring = |corner: Vec2, step: usize| match step {
        0 => (corner + corner.normalize() * 0.08).extend(0.01),
        1 => corner.extend(0.03),
        2 => (corner * vec2(0.9, 0.82)).extend(height),
        3 => (corner * vec2(0.62, 0.45)).extend(height),
        _ => Vec3::Z * height,
    };
    for (index, &from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        for (step, finish) in [INK, SIDE, face, inlay].into_iter().enumerate() {
            model.quad(
                [ring(from, step), ring(to, step), ring(to, step + 1), ring(from, step + 1)],
                finish,
            );
        }
    }
}
