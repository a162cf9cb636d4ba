//! Draws the crowd in its levels of detail: full meshes, reduced meshes, impostors and specks.

use std::collections::HashMap;
use std::ops::Range;

use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, Queue, RenderPass};

use super::impostors::{self, ImpostorBounds};
use super::seat_groups::{self, GROUP_SEATS, SeatGroup, SeatGroups};
use super::specks::{self, SpeckPipelines, Specks};
use super::{Audience, Baked, CrowdVertex, Uploaded, VAT_WGSL};
use super::{Seating, Sight};
use crate::gpu::{self, Lens, PipelineBuilder, PipelineOptions};

/// The fewest pixels to a metre at which a group has its full meshes, and its reduced ones. The
/// second is about what the impostors' sheet has.
pub const MESH_PIXELS: [f32; 2] = [32.0, 27.0];
/// Its place in `Models::details`.
const CARDS: usize = 2;

pub struct CrowdRenderer {
    shader: wgpu::ShaderModule,
    meshes: wgpu::RenderPipeline,
    impostors: wgpu::RenderPipeline,
    sheets: wgpu::RenderPipeline,
    /// Of `Models::bounds` and `Models::sheet`.
    layouts: [wgpu::BindGroupLayout; 2],
    /// Baked at start-up, and kept until they are first admitted.
    fans: Option<Baked>,
    /// Every audience that has been admitted.
    audiences: HashMap<Audience, Models>,
    /// The player's own spectators, who stand in for every audience.
    stand_ins: Option<Models>,
    present: Audience,
    /// This frame's seat groups of full meshes, and then of reduced ones.
    near: Buffer,
    near_runs: [Range<u32>; 2],
    /// Built when a huge crowd first comes.
    speck_pipelines: Option<SpeckPipelines>,
    specks: Option<Specks>,
}

/// One audience on the GPU.
struct Models {
    bounds: BindGroup,
    sheet: BindGroup,
    /// The baked vertices, once for each slot of a seat group.
    vertices: Buffer,
    indices: Buffer,
    /// The indices of a seat group of full meshes, of reduced meshes, and of cards.
    details: [Range<u32>; 3],
}

impl CrowdRenderer {
    pub fn new(builder: &PipelineBuilder, fans: Baked) -> Self {
        let device = builder.device;
        let sources = [
            &impostors::constants(),
            &specks::constants(),
            VAT_WGSL,
            include_str!("spectator.wgsl"),
            include_str!("renderer.wgsl"),
            include_str!("specks.wgsl"),
        ];
        let shader = builder.shader("crowd", &sources.concat());
        let layout = gpu::layout(device, &[Uploaded::TEXTURE, Uploaded::TEXTURE, gpu::UNIFORM]);
        let sheet_layout = gpu::layout(device, &[gpu::TEXTURE]);
        let (buffers, layouts) =
            ([Some(SeatGroup::LAYOUT), Some(CrowdVertex::LAYOUT)], [&layout, &sheet_layout]);
        let meshes = PipelineOptions {
            buffers: &buffers,
            layouts: &layouts,
            ..builder.options("place_mesh", "paint_mesh")
        };
        let cards = PipelineOptions {
            buffers: &buffers[..1],
            layouts: &layouts,
            cull: None,
            // Blending into four samples a pixel would cost a quarter more.
            blend: (!builder.budget.rich).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            cut_out: builder.budget.rich,
            ..builder.options("place_impostor", "paint_impostor")
        };
        Self {
            meshes: builder.pipeline(&shader, meshes),
            impostors: builder.pipeline(&shader, cards),
            sheets: impostors::sheet_pipeline(builder, &shader, &layout),
            layouts: [layout, sheet_layout],
            fans: Some(fans),
            audiences: HashMap::new(),
            stand_ins: None,
            present: Audience::Fans,
            near: gpu::writable(device, BufferUsages::VERTEX, size_of::<SeatGroup>()),
            near_runs: [0..0, 0..0],
            speck_pipelines: None,
            specks: None,
            shader,
        }
    }

    /// Draws this audience from now on. It is baked when it first comes, and then kept.
    pub fn admit(
        &mut self,
        builder: &PipelineBuilder,
        queue: &Queue,
        frame: &BindGroup,
        audience: Audience,
    ) {
        self.present = audience;
        if self.stand_ins.is_none() && !self.audiences.contains_key(&audience) {
            let ready = self.fans.take_if(|_| audience == Audience::Fans);
            let baked = ready.unwrap_or_else(|| Baked::of(audience));
            self.audiences.insert(audience, self.upload(builder, queue, frame, &baked));
        }
    }

    /// Puts other spectators in the place of every audience.
    pub fn seat(
        &mut self,
        builder: &PipelineBuilder,
        queue: &Queue,
        frame: &BindGroup,
        baked: &Baked,
    ) {
        self.stand_ins = Some(self.upload(builder, queue, frame, baked));
    }

    fn upload(
        &self,
        builder: &PipelineBuilder,
        queue: &Queue,
        frame: &BindGroup,
        baked: &Baked,
    ) -> Models {
        let (device, uploaded) = (builder.device, baked.upload(builder.device, queue));
        let [layout, sheet_layout] = &self.layouts;
        let boxes = gpu::filled(device, BufferUsages::UNIFORM, &[ImpostorBounds::of(baked)]);
        let [offsets, normals] =
            [&uploaded.offsets, &uploaded.normals].map(BindingResource::TextureView);
        let bounds = gpu::bind(device, layout, &[offsets, normals, boxes.as_entire_binding()]);
        let sheet =
            impostors::sheet(builder, queue, &self.sheets, [frame, &bounds], baked, &uploaded);
        let (indices, details) = group_indices(baked);
        let vertices = baked.vertices.repeat(GROUP_SEATS as usize);
        Models {
            bounds,
            sheet: gpu::bind(device, sheet_layout, &[BindingResource::TextureView(&sheet)]),
            vertices: gpu::filled(device, BufferUsages::VERTEX, &vertices),
            indices: gpu::filled(device, BufferUsages::INDEX, &indices),
            details,
        }
    }

    /// Finds the seat groups that have meshes in this frame: full within the first reach, and reduced
    /// within the second.
    pub fn load(
        &mut self,
        device: &Device,
        queue: &Queue,
        seating: &Seating,
        lens: &Lens,
        reach: [f32; 2],
    ) {
        let near = seat_groups::near(seating, lens, reach);
        let [full, reduced] = near.each_ref().map(|seat_groups| seat_groups.len() as u32);
        self.near_runs = [0..full, full..full + reduced];
        gpu::refill(device, queue, &mut self.near, &near.concat());
    }

    /// Has a huge crowd's far stands drawn as specks in a layer of this size, from now on. They need
    /// its four samples a pixel.
    pub fn load_specks(
        &mut self,
        builder: &PipelineBuilder,
        queue: &Queue,
        crowd: &SeatGroups,
        size: [u32; 2],
    ) {
        self.specks.take_if(|it| it.size != size || it.seat_groups != crowd.buffer);
        if self.specks.is_none() && crowd.spectators >= specks::CROWD_MIN && builder.budget.rich {
            let build = || SpeckPipelines::new(builder, &self.shader, &self.layouts);
            let pipelines = self.speck_pipelines.get_or_insert_with(build);
            self.specks = pipelines.specks(builder.device, crowd, size);
        }
        if let Some(specks) = &self.specks {
            specks.forget_cards(queue, &self.models().details[CARDS]);
        }
    }

    /// Comes before the pass that the crowd is drawn in.
    pub fn sift(&self, encoder: &mut wgpu::CommandEncoder, frame: &BindGroup) {
        if let (Some(pipelines), Some(specks)) = (&self.speck_pipelines, &self.specks) {
            pipelines.sift(encoder, specks, [frame, &self.models().bounds, &self.models().sheet]);
        }
    }

    /// Returns the number of draws, which is at most four.
    pub fn draw(&self, pass: &mut RenderPass, seat_groups: &SeatGroups, sight: &Sight) -> u32 {
        let near = self.near_runs.iter().cloned().enumerate().map(|it| (&self.near, it));
        let far = seat_groups.within(sight).filter(|_| self.specks.is_none());
        let far = far.map(|run| (&seat_groups.buffer, (CARDS, run)));
        let mut draws = 0;
        for (buffer, (detail, run)) in near.chain(far).filter(|(_, (_, run))| !run.is_empty()) {
            self.draw_run(pass, buffer, detail, run);
            draws += 1;
        }
        if let (Some(pipelines), Some(specks)) = (&self.speck_pipelines, &self.specks) {
            self.bind(pass, &specks.card_groups, CARDS);
            pass.draw_indexed_indirect(&specks.card_draw, 0);
            pipelines.paint(pass, specks);
            draws += 2;
        }
        draws
    }

    /// What levels of detail and culling are measured against.
    pub fn draw_all_in_full(&self, pass: &mut RenderPass, seat_groups: &SeatGroups) {
        self.draw_run(pass, &seat_groups.buffer, 0, seat_groups.all());
    }

    fn draw_run(
        &self,
        pass: &mut RenderPass,
        seat_groups: &Buffer,
        detail: usize,
        run: Range<u32>,
    ) {
        self.bind(pass, seat_groups, detail);
        pass.draw_indexed(self.models().details[detail].clone(), 0, run);
    }

    fn models(&self) -> &Models {
        self.stand_ins.as_ref().unwrap_or_else(|| &self.audiences[&self.present])
    }

    fn bind(&self, pass: &mut RenderPass, seat_groups: &Buffer, detail: usize) {
        let models = self.models();
        pass.set_pipeline([&self.meshes, &self.meshes, &self.impostors][detail]);
        pass.set_bind_group(1, &models.bounds, &[]);
        pass.set_bind_group(2, &models.sheet, &[]);
        pass.set_vertex_buffer(0, seat_groups.slice(..));
        pass.set_vertex_buffer(1, models.vertices.slice(..));
        pass.set_index_buffer(models.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

/// Each slot of a group has the next build, so that one draw holds them all.
fn group_indices(baked: &Baked) -> (Vec<u32>, [Range<u32>; 3]) {
    let mut indices = Vec::new();
    let details = [0, 1, 2].map(|detail| {
        let first = indices.len() as u32;
        for (slot, build) in (0..GROUP_SEATS).zip(impostors::builds(baked).iter().cycle()) {
            let (corners, stride) = match [&build.full, &build.reduced].get(detail) {
                Some(mesh) => (
                    &baked.indices[mesh.start as usize..mesh.end as usize],
                    baked.vertices.len() as u32,
                ),
                None => (&[0, 1, 2, 2, 1, 3][..], 4),
            };
            indices.extend(corners.iter().map(|corner| slot * stride + corner));
        }
        first..indices.len() as u32
    });
    (indices, details)
}
