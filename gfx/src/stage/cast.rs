//! Poses the two fighters and draws them: shadow, body and ink.

use std::sync::Arc;

use downbeat_view::facing;
use downbeat_view::{Fighter, Side};
use glam::{Mat4, Vec3, vec3};
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

use super::drawings::Still;
use super::show::Show;
use super::sprites::{Paint, Sprite};
use super::workshop::{Recipe, Workshop};
use crate::fighters::winding::Winding;
use crate::fighters::{JOINTS_MAX, Rig, SURFACES_WGSL, Vertex};
use crate::gpu;

/// Both fighters' skinning matrices, the left one's first.
pub const JOINTS_BYTES: usize = 2 * JOINTS_MAX * size_of::<Mat4>();

/// A fighter's pose, placed on the stage.
pub struct Posed {
    fighter: Fighter,
    joints: Vec<Mat4>,
    pub head: Vec3,
    pub weapon_tip: Vec3,
    feet: [Vec3; 2],
}

impl Posed {
    /// A dark blot under each foot, which fades as the foot lifts.
    pub fn contact_shadows(&self) -> [Sprite; 2] {
        self.feet.map(|foot| {
            let blot = Sprite::new(Still::Glow, foot.with_y(0.005), 0.55, Paint::SHADE);
            blot.lying_flat().faded(1.15 - foot.y * 1.6)
        })
    }
}

#[derive(Clone, Copy)]
pub enum Coat {
    Shadow,
    Body,
    Ink,
}

struct Actor {
    rig: Arc<Rig>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    winding: Winding,
}

impl Actor {
    fn new(device: &wgpu::Device, rig: Arc<Rig>, rich: bool) -> Self {
        let mesh = if rich { &rig.full } else { &rig.reduced };
        let (winding, indices) = Winding::of(mesh);
        Self {
            vertices: gpu::filled(device, BufferUsages::VERTEX, &mesh.vertices),
            indices: gpu::filled(device, BufferUsages::INDEX, &indices),
            winding,
            rig,
        }
    }
}

pub struct Cast {
    actors: [Actor; 2],
    coats: [RenderPipeline; 3],
}

impl Cast {
    pub fn new(shop: &Workshop, rigs: [Rig; 2]) -> Self {
        let actors = rigs.map(|rig| Actor::new(shop.device, rig.into(), shop.budget.rich));
        let shader = shop.shader("cast", &[SURFACES_WGSL, include_str!("cast.wgsl")].concat());
        let buffers = [Some(Vertex::LAYOUT)];
        let recipe =
            |vertex, fragment| Recipe { buffers: &buffers, ..shop.recipe(vertex, fragment) };
        let cull = Some(wgpu::Face::Front);
        let coats = [
            Recipe { fragment: None, samples: 1, cull, ..recipe("place_shadow", "") },
            recipe("place_body", "light_body"),
            Recipe { cull, ..recipe("place_ink", "paint_ink") },
        ];
        Self { actors, coats: coats.map(|recipe| shop.pipeline(&shader, recipe)) }
    }

    pub fn pose(&self, show: &Show) -> Option<[Posed; 2]> {
        let cast = show.cast?;
        Some(Side::BOTH.map(|side| {
            let performer = cast[side];
            let rig = &self.actors[performer.fighter as usize].rig;
            let pose = rig.pose(performer.acting, performer.previous);
            let place = Mat4::from_translation(show.stand(side))
                * Mat4::from_scale(vec3(facing(side), 1.0, 1.0));
            Posed {
                fighter: performer.fighter,
                joints: pose.joints.iter().map(|&joint| place * joint).collect(),
                head: place.transform_point3(pose.head),
                weapon_tip: place.transform_point3(pose.weapon_tip),
                feet: pose.feet.map(|foot| place.transform_point3(foot)),
            }
        }))
    }

    pub fn recast(&mut self, device: &wgpu::Device, fighter: Fighter, rig: Arc<Rig>, rich: bool) {
        self.actors[fighter as usize] = Actor::new(device, rig, rich);
    }

    pub fn draw(&self, pass: &mut RenderPass, coat: Coat, posed: Option<&[Posed; 2]>) {
        pass.set_pipeline(&self.coats[coat as usize]);
        for (side, posed) in (0..).zip(posed.into_iter().flatten()) {
            let actor = &self.actors[posed.fighter as usize];
            pass.set_vertex_buffer(0, actor.vertices.slice(..));
            pass.set_index_buffer(actor.indices.slice(..), wgpu::IndexFormat::Uint32);
            for indices in actor.winding.outward(&posed.joints) {
                pass.draw_indexed(indices, 0, side..side + 1);
            }
        }
    }
}

pub fn write_joints(queue: &wgpu::Queue, buffer: &wgpu::Buffer, posed: Option<&[Posed; 2]>) {
    for (side, posed) in (0..).zip(posed.into_iter().flatten()) {
        let columns: Vec<_> = posed.joints.iter().map(Mat4::to_cols_array).collect();
        queue.write_buffer(buffer, side * JOINTS_BYTES as u64 / 2, bytemuck::cast_slice(&columns));
    }
}
