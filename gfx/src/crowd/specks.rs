//! Specks: the far stands of a huge crowd. A GPU shades triangles in squares of four pixels and sets
//! up only so many a second, so a compute shader draws the spectators who are smaller than that.

use std::ops::Range;

use wgpu::util::DrawIndexedIndirectArgs;
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, CommandEncoder, Device, RenderPass};

use super::seat_groups::{GROUP_SEATS, SeatGroups};
use crate::gpu::{self, PipelineBuilder, PipelineOptions};

/// A smaller crowd costs less as cards than specks' own pass over every pixel does.
pub const CROWD_MIN: u32 = 100_000;
/// The most pixels to a metre at which a spectator is a speck.
const PIXELS_MAX: f32 = 8.0;
const THREADS: u32 = 64;
const PIXEL_BYTES: usize = size_of::<[u32; 4]>();

pub fn constants() -> String {
    format!("const SPECK_PIXELS = {PIXELS_MAX:?}; const SPECK_THREADS = {THREADS}u;")
}

pub struct SpeckPipelines {
    sift: wgpu::ComputePipeline,
    paint: wgpu::RenderPipeline,
    layouts: [BindGroupLayout; 2],
}

/// For one crowd, in one size of picture.
pub struct Specks {
    pub size: [u32; 2],
    pub seat_groups: Buffer,
    /// Those that are too near to be specks, and the draw of them.
    pub card_groups: Buffer,
    pub card_draw: Buffer,
    samples: Buffer,
    workgroups: u32,
    /// For sifting, and for painting.
    bindings: [BindGroup; 2],
}

impl SpeckPipelines {
    /// `models` are the layouts of an audience's bounds and sheet.
    pub fn new(
        builder: &PipelineBuilder,
        shader: &wgpu::ShaderModule,
        [bounds, sheet]: &[BindGroupLayout; 2],
    ) -> Self {
        let (read, write) = (gpu::storage(true), gpu::storage(false));
        let layouts = [&[gpu::UNIFORM, read, write, write, write][..], &[gpu::UNIFORM, read]]
            .map(|types| gpu::layout(builder.device, types));
        let paint = PipelineOptions {
            layouts: &[bounds, sheet, &layouts[1]],
            cut_out: true,
            ..builder.options("cover_screen", "paint_specks")
        };
        Self {
            sift: builder.compute(shader, "sift_crowd", &[bounds, sheet, &layouts[0]]),
            paint: builder.pipeline(shader, paint),
            layouts,
        }
    }

    /// `None` if the picture is larger than this GPU's buffers can hold.
    pub fn specks(&self, device: &Device, crowd: &SeatGroups, size: [u32; 2]) -> Option<Specks> {
        let bytes = size[0] as usize * size[1] as usize * PIXEL_BYTES;
        if bytes as u64 > device.limits().max_storage_buffer_binding_size {
            return None;
        }
        let storage = |usage, bytes| gpu::writable(device, BufferUsages::STORAGE | usage, bytes);
        let sizes = gpu::filled(device, BufferUsages::UNIFORM, &[size, [0; 2]]);
        let card_groups = storage(BufferUsages::VERTEX, crowd.buffer.size() as usize);
        let card_draw = storage(BufferUsages::INDIRECT, size_of::<DrawIndexedIndirectArgs>());
        let samples = storage(BufferUsages::empty(), bytes);
        let sifting = [&sizes, &crowd.buffer, &card_groups, &card_draw, &samples];
        let bindings = [
            gpu::bind(device, &self.layouts[0], &sifting.map(Buffer::as_entire_binding)),
            gpu::bind(device, &self.layouts[1], &[&sizes, &samples].map(Buffer::as_entire_binding)),
        ];
        let workgroups = (crowd.all().end * GROUP_SEATS).div_ceil(THREADS);
        let seat_groups = crowd.buffer.clone();
        Some(Specks { size, seat_groups, card_groups, card_draw, samples, workgroups, bindings })
    }

    /// Draws the specks into their samples, and lists the cards. `groups` are the frame's, and an
    /// audience's bounds and sheet.
    pub fn sift(&self, encoder: &mut CommandEncoder, specks: &Specks, groups: [&BindGroup; 3]) {
        encoder.clear_buffer(&specks.samples, 0, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.sift);
        for (index, group) in (0..).zip(groups.into_iter().chain([&specks.bindings[0]])) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.dispatch_workgroups(specks.workgroups, 1, 1);
    }

    /// The pass must have the other groups that `sift` had.
    pub fn paint(&self, pass: &mut RenderPass, specks: &Specks) {
        pass.set_pipeline(&self.paint);
        pass.set_bind_group(3, &specks.bindings[1], &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Specks {
    /// Before each sifting. `indices` are those of a seat group of cards.
    pub fn forget_cards(&self, queue: &wgpu::Queue, indices: &Range<u32>) {
        let (first_index, index_count) = (indices.start, indices.end - indices.start);
        let draw = DrawIndexedIndirectArgs { first_index, index_count, ..Default::default() };
        queue.write_buffer(&self.card_draw, 0, draw.as_bytes());
    }
}
