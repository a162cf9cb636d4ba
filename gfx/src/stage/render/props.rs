//! Draws everything that is modelled and not a fighter.

use std::ops::Range;

use downbeat_view::Stage;
use glam::Affine3A;
use wgpu::{BindGroupLayout, BufferUsages, RenderPass, RenderPipeline};

use super::per_stage::PerStage;
use super::venue_buffers::{MeshBuffers, VenueBuffers};
use crate::gpu::{self, PipelineBuilder, PipelineOptions};
use crate::mesh::props::{Placement, PropMesh, PropVertex};
use crate::stage::highway::note_meshes::Gem;
use crate::stage::venue::house;

pub struct PropRenderer {
    shader: wgpu::ShaderModule,
    baked: RenderPipeline,
    lit: RenderPipeline,
    backdrop: RenderPipeline,
    sets: PerStage<SetBuffers>,
    gem_mesh: MeshBuffers,
    /// The set's own, and then the gems'.
    placements: wgpu::Buffer,
    /// Each gem's indices, and its placements in this frame.
    gems: [(Range<u32>, Range<u32>); Gem::ALL.len()],
}

/// The parts of a `SetPlan`, as ranges of one mesh's indices.
struct SetBuffers {
    mesh: MeshBuffers,
    surface: RenderPipeline,
    deck: Range<u32>,
    plinth: Range<u32>,
    scenery: Range<u32>,
    flats: Range<u32>,
}

/// The indices that `build` adds.
fn part(model: &mut PropMesh, build: impl FnOnce(&mut PropMesh)) -> Range<u32> {
    let first = model.indices.len() as u32;
    build(model);
    first..model.indices.len() as u32
}

impl PropRenderer {
    pub fn new(builder: &PipelineBuilder, finished: &BindGroupLayout) -> Self {
        let mut model = PropMesh::new();
        let source = [include_str!("props.wgsl"), include_str!("decks.wgsl")].concat();
        let shader = builder.shader("solids", &source);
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
            backdrop: pipeline("cover_screen", "paint_backdrop", &[], &layouts),
            sets: PerStage::default(),
            gems: Gem::ALL.map(|gem| (part(&mut model, |model| gem.build(model)), 0..0)),
            gem_mesh: MeshBuffers::new(builder.device, &model),
            placements: gpu::writable(builder.device, BufferUsages::VERTEX, 0),
            shader,
        }
    }

    /// Builds a stage's set, the first time that it is wanted.
    pub fn prepare(
        &mut self,
        builder: &PipelineBuilder,
        finished: &BindGroupLayout,
        stage: Option<Stage>,
    ) {
        self.sets.entry(stage).get_or_insert_with(|| {
            let (plan, mut model) = (house::set_of(stage), PropMesh::new());
            let sides = if builder.budget.rich { 18 } else { 8 };
            let surface = PipelineOptions {
                buffers: &[Some(PropVertex::LAYOUT)],
                layouts: &[finished],
                ..builder.options("place_deck", plan.surface)
            };
            SetBuffers {
                surface: builder.pipeline(&self.shader, surface),
                deck: part(&mut model, plan.deck),
                plinth: part(&mut model, plan.plinth),
                scenery: part(&mut model, |model| (plan.scenery)(model, sides)),
                flats: part(&mut model, |model| (plan.flats)(model, sides)),
                mesh: MeshBuffers::new(builder.device, &model),
            }
        });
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
        mesh: &MeshBuffers,
        part: &Range<u32>,
        placed: Range<u32>,
    ) {
        if !part.is_empty() && !placed.is_empty() {
            pass.set_pipeline(pipeline);
            mesh.bind(pass);
            pass.set_vertex_buffer(1, self.placements.slice(..));
            pass.draw_indexed(part.clone(), 0, placed);
        }
    }

    pub fn draw_house(&self, pass: &mut RenderPass, venue: &VenueBuffers) {
        venue.draw(pass, &self.baked);
    }

    pub fn draw_scenery(&self, pass: &mut RenderPass, stage: Option<Stage>) {
        let set = &self.sets[stage];
        self.draw(pass, &self.lit, &set.mesh, &set.scenery, 0..1);
        self.draw(pass, &self.baked, &set.mesh, &set.flats, 0..1);
    }

    pub fn draw_gems(&self, pass: &mut RenderPass) {
        for (part, placed) in &self.gems {
            self.draw(pass, &self.lit, &self.gem_mesh, part, placed.clone());
        }
    }

    pub fn draw_deck(&self, pass: &mut RenderPass, stage: Option<Stage>) {
        let set = &self.sets[stage];
        self.draw(pass, &set.surface, &set.mesh, &set.deck, 0..1);
        self.draw(pass, &self.lit, &set.mesh, &set.plinth, 0..1);
    }

    /// The house's layer, wherever nothing has been drawn.
    pub fn draw_backdrop(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.backdrop);
        pass.draw(0..3, 0..1);
    }
}
