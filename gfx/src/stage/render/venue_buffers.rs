//! A house, built and seated on the GPU.

use downbeat_view::Stage;
use wgpu::{BufferUsages, Device, RenderPass};

use crate::crowd::SeatGroups;
use crate::gpu;
use crate::mesh::props::PropMesh;
use crate::stage::venue::house::House;

pub struct MeshBuffers {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl MeshBuffers {
    pub fn new(device: &Device, model: &PropMesh) -> Self {
        Self {
            vertices: gpu::filled(device, BufferUsages::VERTEX, &model.vertices),
            indices: gpu::filled(device, BufferUsages::INDEX, &model.indices),
        }
    }

    pub fn bind(&self, pass: &mut RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

pub struct VenueBuffers {
    pub house: House,
    pub seat_groups: SeatGroups,
    mesh: MeshBuffers,
    index_count: u32,
}

impl VenueBuffers {
    pub fn holding(device: &Device, stage: Option<Stage>, spectators: u32) -> Self {
        let (house, mut model) = (House::holding(stage, spectators), PropMesh::new());
        house.build(&mut model);
        Self {
            seat_groups: SeatGroups::new(device, house.seating()),
            mesh: MeshBuffers::new(device, &model),
            index_count: model.indices.len() as u32,
            house,
        }
    }

    pub fn draw(&self, pass: &mut RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        self.mesh.bind(pass);
        pass.draw_indexed(0..self.index_count, 0, 0..1);
    }
}
