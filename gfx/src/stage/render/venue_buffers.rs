//! A venue, built and seated on the GPU.

use wgpu::{BufferUsages, Device};

use crate::crowd::SeatGroups;
use crate::gpu;
use crate::mesh::props::PropMesh;
use crate::stage::venue::Venue;
use crate::stage::venue::stands_mesh;

pub struct VenueBuffers {
    pub venue: Venue,
    pub seat_groups: SeatGroups,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl VenueBuffers {
    pub fn holding(device: &Device, spectators: u32) -> Self {
        let (venue, mut model) = (Venue::holding(spectators), PropMesh::new());
        stands_mesh::build(&mut model, &venue);
        Self {
            seat_groups: SeatGroups::new(device, &venue.seating),
            vertices: gpu::filled(device, BufferUsages::VERTEX, &model.vertices),
            indices: gpu::filled(device, BufferUsages::INDEX, &model.indices),
            index_count: model.indices.len() as u32,
            venue,
        }
    }

    pub fn draw_stadium(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, 0..1);
    }
}
