//! Bringing a picture back from the GPU.

use anyhow::Context;

use crate::gpu::{Gpu, writable};

/// Room for one picture of four bytes a pixel. With two, one is read while the next is drawn.
pub struct ReadBack {
    buffer: wgpu::Buffer,
    row_bytes: u32,
    stride: u32,
    copying: Option<wgpu::SubmissionIndex>,
}

impl ReadBack {
    pub fn new(gpu: &Gpu, picture: &wgpu::Texture) -> Self {
        let row_bytes = picture.width() * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = stride as usize * picture.height() as usize;
        let buffer = writable(&gpu.device, wgpu::BufferUsages::MAP_READ, bytes);
        Self { buffer, row_bytes, stride, copying: None }
    }

    /// Has `picture` copied once all that was submitted is drawn. It does not wait.
    pub fn start(&mut self, gpu: &Gpu, picture: &wgpu::Texture) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(picture.as_image_copy(), destination, picture.size());
        self.copying = Some(gpu.queue.submit([encoder.finish()]));
        self.buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    }

    /// Waits for the copy, if one was started, and for nothing after it. `take` gets the pixels
    /// from the top, some whole rows at a time.
    pub fn finish(
        &mut self,
        gpu: &Gpu,
        take: impl FnMut(&[u8]) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let submission_index @ Some(_) = self.copying.take() else { return Ok(()) };
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        gpu.device.poll(wait).context("the GPU stopped")?;
        let bytes =
            self.buffer.get_mapped_range(..).context("cannot read the picture from the GPU")?;
        let (row_bytes, stride) = (self.row_bytes as usize, self.stride as usize);
        let [piece, pitch] =
            if row_bytes == stride { [bytes.len(); 2] } else { [row_bytes, stride] };
        let taken = bytes.chunks(pitch).map(|rows| &rows[..piece]).try_for_each(take);
        drop(bytes);
        self.buffer.unmap();
        Ok(taken?)
    }
}
