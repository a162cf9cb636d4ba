//! Keeping a frame's background as drawn. A software renderer copies it many times faster than it
//! could draw it again.

use wgpu::TextureUsages;

use crate::gpu;

/// `Recipe` is all that the picture depends on, besides its size.
pub struct Underlay<Recipe>(Option<(Recipe, wgpu::Texture)>);

impl<Recipe: PartialEq> Underlay<Recipe> {
    pub fn new() -> Self {
        Self(None)
    }

    /// Fills `target`, after having `paint` draw the picture if it is not the one that is kept.
    pub fn copy_to(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        recipe: Recipe,
        paint: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) {
        self.0.take_if(|(kept, texture)| *kept != recipe || texture.size() != target.size());
        let (_, texture) = self.0.get_or_insert_with(|| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            let size = [target.width(), target.height()];
            let texture = gpu::texture(device, size, target.format(), usage);
            paint(encoder, &texture.create_view(&Default::default()));
            (recipe, texture)
        });
        encoder.copy_texture_to_texture(
            texture.as_image_copy(),
            target.as_image_copy(),
            target.size(),
        );
    }
}
