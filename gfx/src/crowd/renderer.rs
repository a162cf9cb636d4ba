//! Draws the crowd in three levels of detail: full meshes, reduced meshes and impostors.

use std::ops::Range;

use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, Queue, RenderPass};

use super::impostors::{self, ImpostorBounds};
use super::seat_groups::{self, GROUP_SEATS, SeatGroup, SeatGroups};
use super::{Baked, CrowdVertex, Uploaded, VAT_WGSL};
use super::{Seating, Sight};
use crate::gpu::{self, Lens, PipelineBuilder, PipelineOptions};

/// The fewest pixels to a metre at which a group has its full meshes, and its reduced ones. The
/// second is about what the impostors' sheet has.
pub const MESH_PIXELS: [f32; 2] = [32.0, 27.0];

pub struct CrowdRenderer {
    meshes: wgpu::RenderPipeline,
    impostors: wgpu::RenderPipeline,
    bounds: BindGroup,
    sheet: BindGroup,
    /// The baked vertices, once for each slot of a seat group.
    vertices: Buffer,
    indices: Buffer,
    /// The indices of a seat group of full meshes, of reduced meshes, and of cards.
    details: [Range<u32>; 3],
    /// This frame's seat groups of full meshes, and then of reduced ones.
    near: Buffer,
    near_runs: [Range<u32>; 2],
}

impl CrowdRenderer {
    pub fn new(builder: &PipelineBuilder, queue: &Queue, frame: &BindGroup, baked: &Baked) -> Self {
        let (device, uploaded) = (builder.device, baked.upload(builder.device, queue));
        let sources = [
            &impostors::constants(),
            VAT_WGSL,
            include_str!("spectator.wgsl"),
            include_str!("renderer.wgsl"),
        ];
        let shader = builder.shader("crowd", &sources.concat());
        let layout = gpu::layout(device, &[Uploaded::TEXTURE, Uploaded::TEXTURE, gpu::UNIFORM]);
        let sheet_layout = gpu::layout(device, &[gpu::TEXTURE]);
        let boxes = gpu::filled(device, BufferUsages::UNIFORM, &[ImpostorBounds::of(baked)]);
        let [offsets, normals] =
            [&uploaded.offsets, &uploaded.normals].map(BindingResource::TextureView);
        let bounds = gpu::bind(device, &layout, &[offsets, normals, boxes.as_entire_binding()]);
        let sheet =
            impostors::sheet(builder, queue, &shader, &layout, [frame, &bounds], baked, &uploaded);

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
        let (indices, details) = group_indices(baked);
        Self {
            meshes: builder.pipeline(&shader, meshes),
            impostors: builder.pipeline(&shader, cards),
            bounds,
            sheet: gpu::bind(device, &sheet_layout, &[BindingResource::TextureView(&sheet)]),
            vertices: gpu::filled(
                device,
                BufferUsages::VERTEX,
                &baked.vertices.repeat(GROUP_SEATS as usize),
            ),
            indices: gpu::filled(device, BufferUsages::INDEX, &indices),
            details,
            near: gpu::writable(device, BufferUsages::VERTEX, size_of::<SeatGroup>()),
            near_runs: [0..0, 0..0],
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

    /// Returns the number of draws, which is at most four.
    pub fn draw(&self, pass: &mut RenderPass, seat_groups: &SeatGroups, sight: &Sight) -> u32 {
        let near = self.near_runs.iter().cloned().enumerate().map(|it| (&self.near, it));
        let far = seat_groups.within(sight).map(|run| (&seat_groups.buffer, (2, run)));
        let mut draws = 0;
        for (buffer, (detail, run)) in near.chain(far).filter(|(_, (_, run))| !run.is_empty()) {
            self.draw_run(pass, buffer, detail, run);
            draws += 1;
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
        pass.set_pipeline([&self.meshes, &self.meshes, &self.impostors][detail]);
        pass.set_bind_group(1, &self.bounds, &[]);
        pass.set_bind_group(2, &self.sheet, &[]);
        pass.set_vertex_buffer(0, seat_groups.slice(..));
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.details[detail].clone(), 0, run);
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
