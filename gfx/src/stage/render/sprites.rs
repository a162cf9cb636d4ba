//! Draws sprites as instanced quads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::gpu::{self, PipelineBuilder, PipelineOptions};
use crate::stage::effects::atlas::COLUMNS;
use crate::stage::effects::sprite::{Sprite, SpritePaint};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance([[f32; 4]; 7]);

impl Instance {
    fn new(sprite: &Sprite, extents: &[[f32; 4]]) -> Self {
        let cell = sprite.cell.index();
        let SpritePaint { colour, core, cover, halo, ink, border } = sprite.paint;
        Self([
            sprite.middle.extend(sprite.taper).into(),
            sprite.right.extend(sprite.opacity[0]).into(),
            sprite.up.extend(sprite.opacity[1]).into(),
            colour.extend(cover).into(),
            core.extend(halo).into(),
            [(cell % COLUMNS) as f32, (cell / COLUMNS) as f32, ink, border],
            extents[cell],
        ])
    }
}

pub struct SpriteRenderer {
    pipeline: wgpu::RenderPipeline,
    instances: wgpu::Buffer,
    extents: Vec<[f32; 4]>,
}

impl SpriteRenderer {
    pub fn new(builder: &PipelineBuilder, extents: Vec<[f32; 4]>) -> Self {
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4,
                3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            ],
        };
        let options = PipelineOptions {
            buffers: &[Some(layout)],
            cull: None,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            depth: Some(false),
            ..builder.options("place_sprite", "paint_sprite")
        };
        Self {
            extents,
            pipeline: builder
                .pipeline(&builder.shader("sprites", include_str!("sprites.wgsl")), options),
            instances: gpu::writable(
                builder.device,
                wgpu::BufferUsages::VERTEX,
                size_of::<Instance>(),
            ),
        }
    }

    /// Returns what to draw for each list. A list is painted in its own order.
    pub fn load<const N: usize>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        lists: [&[Sprite]; N],
    ) -> [Range<u32>; N] {
        let mut instances = Vec::new();
        let ranges = lists.map(|list| {
            let first = instances.len() as u32;
            let seen = list.iter().filter(|it| it.opacity != [0.0; 2]);
            instances.extend(seen.map(|sprite| Instance::new(sprite, &self.extents)));
            first..instances.len() as u32
        });
        gpu::refill(device, queue, &mut self.instances, &instances);
        ranges
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, list: Range<u32>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..6, list);
    }
}
