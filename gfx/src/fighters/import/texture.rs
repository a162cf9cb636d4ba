//! A base colour texture, to be sampled into vertex colours.

use std::io::Cursor;

use anyhow::{Context, bail, ensure};
use glam::{UVec2, Vec2, Vec3};
use zune_jpeg::JpegDecoder;

const SIDE_MAX: u32 = 4096;

pub struct Texture {
    size: UVec2,
    /// Grey or RGB, with or without alpha.
    bytes: Vec<u8>,
}

impl Texture {
    pub fn read(image: &gltf::Image, blob: &[u8]) -> anyhow::Result<Self> {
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
