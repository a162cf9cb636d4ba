//! Draws everything that is modelled and not a fighter.

use std::ops::Range;

use glam::Affine3A;
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

use super::venue_buffers::VenueBuffers;
use crate::gpu::{self, PipelineBuilder, PipelineOptions};
use crate::mesh::props::{Placement, PropMesh, PropVertex};
use crate::stage::highway::note_meshes::Gem;
use crate::stage::venue::set_mesh;

pub struct PropRenderer {
    baked: RenderPipeline,
    lit: RenderPipeline,
    record: RenderPipeline,
    backdrop: RenderPipeline,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The set's own, and then the gems'.
    placements: wgpu::Buffer,
    deck: Range<u32>,
    plinth: Range<u32>,
    scenery: Range<u32>,
    /// Each gem's indices, and its placements in this frame.
    gems: [(Range<u32>, Range<u32>); Gem::ALL.len()],
}

impl PropRenderer {
    pub fn new(builder: &PipelineBuilder, finished: &wgpu::BindGroupLayout) -> Self {
        let mut model = PropMesh::new();
        let mut part = |build: &dyn Fn(&mut PropMesh)| {
            let first = model.indices.len() as u32;
            build(&mut model);
            first..model.indices.len() as u32
        };
        let shader = builder.shader("solids", include_str!("props.wgsl"));
        let placement = wgpu::VertexBufferLayout {
            array_stride: size_of::<Placement>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4,
            ],
        };
        let buffers = [Some(PropVertex::LAYOUT), Some(placement)];
        let layouts = [finished];
        let pipeline = |vertex, fragment, buffers, layouts| {
            builder.pipeline(
                &shader,
                PipelineOptions { buffers, layouts, ..builder.options(vertex, fragment) },
            )
        };
        Self {
            baked: pipeline("place_house", "paint_house", &buffers[..1], &[]),
            lit: pipeline("place_prop", "light_prop", &buffers, &[]),
            record: pipeline("place_deck", "light_deck", &buffers[..1], &layouts),
            backdrop: pipeline("cover_screen", "paint_backdrop", &[], &layouts),
            deck: part(&set_mesh::deck),
            plinth: part(&set_mesh::plinth),
            scenery: part(&|model| {
                set_mesh::scenery(model, if builder.budget.rich { 18 } else { 8 })
            }),
            gems: Gem::ALL.map(|gem| (part(&|model| gem.build(model)), 0..0)),
            vertices: gpu::filled(builder.device, BufferUsages::VERTEX, &model.vertices),
            indices: gpu::filled(builder.device, BufferUsages::INDEX, &model.indices),
            placements: gpu::writable(builder.device, BufferUsages::VERTEX, 0),
        }
    }

    pub fn load(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, gems: &[(Gem, Placement)]) {
        let mut placements = vec![Placement::new(Affine3A::IDENTITY, None)];
        for (kind, (_, placed)) in Gem::ALL.into_iter().zip(&mut self.gems) {
            let first = placements.len() as u32;
            placements.extend(gems.iter().filter(|(gem, _)| *gem == kind).map(|&(_, it)| it));
            *placed = first..placements.len() as u32;
        }
        gpu::refill(device, queue, &mut self.placements, &placements);
    }

    fn draw(
        &self,
        pass: &mut RenderPass,
        pipeline: &RenderPipeline,
        part: &Range<u32>,
        placed: Range<u32>,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.placements.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(part.clone(), 0, placed);
    }

    pub fn draw_stadium(&self, pass: &mut RenderPass, house: &VenueBuffers) {
        house.draw_stadium(pass, &self.baked);
    }

    pub fn draw_scenery(&self, pass: &mut RenderPass) {
        self.draw(pass, &self.lit, &self.scenery, 0..1);
    }

    pub fn draw_gems(&self, pass: &mut RenderPass) {
        for (part, placed) in self.gems.iter().filter(|(_, placed)| !placed.is_empty()) {
            self.draw(pass, &self.lit, part, placed.clone());
        }
    }

    pub fn draw_deck(&self, pass: &mut RenderPass) {
        self.draw(pass, &self.record, &self.deck, 0..1);
        self.draw(pass, &self.lit, &self.plinth, 0..1);
    }

    /// The house's layer, wherever nothing has been drawn.
    pub fn draw_backdrop(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.backdrop);
        pass.draw(0..3, 0..1);
    }
}
