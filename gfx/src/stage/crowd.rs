//! Draws the crowd: full meshes near, reduced meshes beyond, and impostors far away.

use std::ops::Range;

use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, Queue, RenderPass};

use super::benches::{BENCH_SEATS, Bench, Benches};
use super::impostors::{self, Troupe};
use super::venue::Sight;
use super::workshop::{Recipe, Workshop};
use crate::gpu;
use crate::spectators::{Baked, Uploaded, VAT_WGSL, Vertex};

/// The fewest pixels to a metre at which a bench has its full meshes, and its reduced ones. The
/// second is about what the impostors' sheet has.
pub const MESH_PIXELS: [f32; 2] = [32.0, 27.0];

pub struct Crowd {
    meshes: wgpu::RenderPipeline,
    impostors: wgpu::RenderPipeline,
    troupe: BindGroup,
    sheet: BindGroup,
    /// The baked vertices, once for each slot of a bench.
    vertices: Buffer,
    indices: Buffer,
    /// The indices of a bench of full meshes, of reduced meshes, and of cards.
    details: [Range<u32>; 3],
    /// This frame's benches of full meshes, and then of reduced ones.
    near: Buffer,
    near_runs: [Range<u32>; 2],
}

impl Crowd {
    pub fn new(shop: &Workshop, queue: &Queue, frame: &BindGroup, baked: &Baked) -> Self {
        let (device, uploaded) = (shop.device, baked.upload(shop.device, queue));
        let sources = [
            &impostors::constants(),
            VAT_WGSL,
            include_str!("spectator.wgsl"),
            include_str!("crowd.wgsl"),
        ];
        let shader = shop.shader("crowd", &sources.concat());
        let layout = gpu::layout(device, &[Uploaded::TEXTURE, Uploaded::TEXTURE, gpu::UNIFORM]);
        let sheet_layout = gpu::layout(device, &[gpu::TEXTURE]);
        let boxes = gpu::filled(device, BufferUsages::UNIFORM, &[Troupe::of(baked)]);
        let [offsets, normals] =
            [&uploaded.offsets, &uploaded.normals].map(BindingResource::TextureView);
        let troupe = gpu::bind(device, &layout, &[offsets, normals, boxes.as_entire_binding()]);
        let sheet =
            impostors::sheet(shop, queue, (&shader, &layout, [frame, &troupe]), (baked, &uploaded));

        let (buffers, layouts) =
            ([Some(Bench::LAYOUT), Some(Vertex::LAYOUT)], [&layout, &sheet_layout]);
        let meshes = Recipe {
            buffers: &buffers,
            layouts: &layouts,
            ..shop.recipe("place_mesh", "paint_mesh")
        };
        let cards = Recipe {
            buffers: &buffers[..1],
            layouts: &layouts,
            cull: None,
            // Blending into four samples a pixel would cost a quarter more.
            blend: (!shop.budget.rich).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            cut_out: shop.budget.rich,
            ..shop.recipe("place_impostor", "paint_impostor")
        };
        let (indices, details) = bench_indices(baked);
        Self {
            meshes: shop.pipeline(&shader, meshes),
            impostors: shop.pipeline(&shader, cards),
            troupe,
            sheet: gpu::bind(device, &sheet_layout, &[BindingResource::TextureView(&sheet)]),
            vertices: gpu::filled(
                device,
                BufferUsages::VERTEX,
                &baked.vertices.repeat(BENCH_SEATS as usize),
            ),
            indices: gpu::filled(device, BufferUsages::INDEX, &indices),
            details,
            near: gpu::writable(device, BufferUsages::VERTEX, size_of::<Bench>()),
            near_runs: [0..0, 0..0],
        }
    }

    /// Takes the benches that have full meshes in this frame, and those that have reduced ones.
    pub fn load(&mut self, device: &Device, queue: &Queue, near: &[Vec<Bench>; 2]) {
        let [full, reduced] = near.each_ref().map(|benches| benches.len() as u32);
        self.near_runs = [0..full, full..full + reduced];
        gpu::refill(device, queue, &mut self.near, &near.concat());
    }

    /// Returns the number of draws, which is at most four.
    pub fn draw(&self, pass: &mut RenderPass, benches: &Benches, sight: &Sight) -> u32 {
        let near = self.near_runs.iter().cloned().enumerate().map(|it| (&self.near, it));
        let far = benches.within(sight).map(|run| (&benches.buffer, (2, run)));
        let mut draws = 0;
        for (buffer, (detail, run)) in near.chain(far).filter(|(_, (_, run))| !run.is_empty()) {
            self.draw_run(pass, buffer, detail, run);
            draws += 1;
        }
        draws
    }

    /// What levels of detail and culling are measured against.
    pub fn draw_all_in_full(&self, pass: &mut RenderPass, benches: &Benches) {
        self.draw_run(pass, &benches.buffer, 0, benches.all());
    }

    fn draw_run(&self, pass: &mut RenderPass, benches: &Buffer, detail: usize, run: Range<u32>) {
        pass.set_pipeline([&self.meshes, &self.meshes, &self.impostors][detail]);
        pass.set_bind_group(1, &self.troupe, &[]);
        pass.set_bind_group(2, &self.sheet, &[]);
        pass.set_vertex_buffer(0, benches.slice(..));
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.details[detail].clone(), 0, run);
    }
}

/// Each slot of a bench has the next build, so that one draw holds them all.
fn bench_indices(baked: &Baked) -> (Vec<u32>, [Range<u32>; 3]) {
    let mut indices = Vec::new();
    let details = [0, 1, 2].map(|detail| {
        let first = indices.len() as u32;
        for (slot, build) in (0..BENCH_SEATS).zip(impostors::builds(baked).iter().cycle()) {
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
