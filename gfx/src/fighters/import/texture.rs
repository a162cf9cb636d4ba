//! Base colour textures, to be sampled into vertex colours.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, bail, ensure};
use glam::{UVec2, Vec2, Vec3};
use zune_jpeg::JpegDecoder;

const SIDE_MAX: u32 = 8192;
const TEXTURES_MAX: usize = 128;
/// Of all textures together. Far more than the vertices can carry, it only bounds the memory.
const TEXELS_KEPT: usize = 8 * 4096 * 4096;

/// Those of the meshes' triangles, by the number of their image.
pub fn read_all(
    document: &gltf::Document,
    blob: &[u8],
) -> anyhow::Result<BTreeMap<usize, Texture>> {
    let parts = document.nodes().filter_map(|node| node.mesh()).flat_map(|mesh| mesh.primitives());
    let images: BTreeMap<_, _> = parts
        .filter(|part| part.mode() == gltf::mesh::Mode::Triangles)
        .filter_map(|part| part.material().pbr_metallic_roughness().base_color_texture())
        .map(|it| (it.texture().source().index(), it.texture().source()))
        .collect();
    ensure!(images.len() <= TEXTURES_MAX, "it has over {TEXTURES_MAX} base colour textures");
    let share = TEXELS_KEPT / images.len().max(1);
    images
        .iter()
        .map(|(index, image)| Ok((*index, Texture::read(image, blob)?.within(share))))
        .collect()
}

pub struct Texture {
    size: UVec2,
    /// Grey or RGB, with or without alpha.
    bytes: Vec<u8>,
}

impl Texture {
    fn read(image: &gltf::Image, blob: &[u8]) -> anyhow::Result<Self> {
        let gltf::image::Source::View { view, mime_type } = image.source() else {
            bail!("a texture is not packed inside it; export it as glTF Binary (.glb)");
        };
        let file = blob.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        let file = Cursor::new(file.context("a texture lies outside the file")?);
        let texture = if mime_type == "image/png" { Self::png(file) } else { Self::jpeg(file) };
        texture.context("cannot read a texture")
    }

    fn png(file: Cursor<&[u8]>) -> anyhow::Result<Self> {
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let size = checked(reader.info().size().into())?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        reader.next_frame(&mut bytes)?;
        Ok(Self { size, bytes })
    }

    fn jpeg(file: Cursor<&[u8]>) -> anyhow::Result<Self> {
        let mut decoder = JpegDecoder::new(file);
        decoder.decode_headers()?;
        let (width, height) = decoder.output_dimensions().unwrap_or_default();
        Ok(Self {
            size: checked(UVec2::new(width as u32, height as u32))?,
            bytes: decoder.decode()?,
        })
    }

    /// Keeps every so many rows and columns, to come down to about this many texels.
    fn within(self, texels: usize) -> Self {
        let step = (self.size.element_product() as f32 / texels as f32).sqrt().ceil() as usize;
        if step == 1 {
            return self;
        }
        let channels = self.bytes.len() / self.size.element_product() as usize;
        let rows = self.bytes.chunks(self.size.x as usize * channels).step_by(step);
        let bytes = rows.flat_map(|row| row.chunks(channels).step_by(step)).flatten().copied();
        Self { size: self.size.map(|side| side.div_ceil(step as u32)), bytes: bytes.collect() }
    }

    /// The sRGB colour of the nearest texel, from 0 to 1. Outside 0 to 1 the texture repeats.
    pub fn at(&self, place: Vec2) -> Vec3 {
        let wrapped = place.map(|it| if it == 1.0 { it } else { it.rem_euclid(1.0) });
        let texel = (wrapped * self.size.as_vec2()).as_uvec2().min(self.size - 1);
        let channels = self.bytes.len() / self.size.element_product() as usize;
        let bytes = &self.bytes[(texel.y * self.size.x + texel.x) as usize * channels..];
        let rgb = if channels < 3 { [0; 3] } else { [0, 1, 2] };
        Vec3::from(rgb.map(|channel| f32::from(bytes[channel]) / 255.0))
    }
}

fn checked(size: UVec2) -> anyhow::Result<UVec2> {
    let fits = size.min_element() > 0 && size.max_element() <= SIDE_MAX;
    ensure!(fits, "it is {}x{}, and the most is {SIDE_MAX} a side", size.x, size.y);
    Ok(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_texture_cut_down_to_its_share_shows_the_same_picture() {
        let texel = |at: u32| [(at % 101 * 2) as u8, (at / 101 * 4) as u8, 7];
        let whole = || Texture {
            size: UVec2::new(101, 50),
            bytes: (0..101 * 50).flat_map(texel).collect(),
        };
        let (small, whole) = (whole().within(600), whole());
        assert_eq!(small.size, UVec2::new(34, 17));
        for place in [[0.0, 0.0], [0.3, 0.8], [1.0, 1.0]].map(Vec2::from) {
            assert!(small.at(place).abs_diff_eq(whole.at(place), 0.04), "{place}");
        }
    }
}
