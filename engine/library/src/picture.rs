//! Decoding an image within limits, and scaling it down for the screen.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use downbeat_charts::{PictureFile, PictureKind, SongPictures};
use downbeat_text::{printable, shown};
use downbeat_view::Picture;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

/// Enough for 8K, which some maps have as their background.
const PIXELS_MAX: u64 = 36_000_000;
const DECODED_BYTES_MAX: u64 = 4 * PIXELS_MAX;

/// How an image is brought down to a width and height. None is ever enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// All of it, in its own shape.
    Within([u32; 2]),
    /// Its middle, cut to this shape.
    Filling([u32; 2]),
}

/// The first of `kinds` that the song has. An error is one line that names the file, and comes only
/// if none could be read. It takes tens of milliseconds, so it belongs off the game thread.
pub fn read_picture(
    song: &SongPictures,
    kinds: &[PictureKind],
    fit: Fit,
) -> Result<Option<Picture>> {
    let mut first_error = None;
    for &kind in kinds {
        let file = match song.open(kind) {
            Ok(Some(file)) => Ok(Some(file)),
            none => by_size(song, kind).map_or(none, |file| Ok(Some(file))),
        };
        let decoded =
            |file: Option<PictureFile>| file.map(|it| decode_picture(&it, fit)).transpose();
        match file.map_err(Into::into).and_then(decoded) {
            Ok(None) => {}
            Err(error) => _ = first_error.get_or_insert(error),
            found => return found,
        }
    }
    first_error.map_or(Ok(None), Err)
}

/// A PNG, JPEG, BMP or GIF, whatever its name says.
pub fn decode_picture(file: &PictureFile, fit: Fit) -> Result<Picture> {
    Ok(fitted(decode(file)?, fit))
}

fn by_size(song: &SongPictures, kind: PictureKind) -> Option<PictureFile> {
    let size =
        |path: &_| ImageReader::open(path).ok()?.with_guessed_format().ok()?.into_dimensions().ok();
    let is_of_kind =
        |path: &_| size(path).and_then(|it| PictureKind::of_size(it.into())) == Some(kind);
    PictureFile::read(&song.unnamed().into_iter().find(is_of_kind)?).ok()
}

pub(crate) fn decode(PictureFile { name, bytes }: &PictureFile) -> Result<DynamicImage> {
    let name = shown(name);
    let broken = |error| match error {
        ImageError::Unsupported(_) => anyhow!("{name} is not a PNG, JPEG, BMP or GIF image"),
        ImageError::Limits(_) => anyhow!("{name} is too large an image"),
        error => anyhow!("{name} is a damaged image: {}", printable(error).trim()),
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let decoder = reader.into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    ensure!(pixels > 0, "{name} is an empty image");
    ensure!(
        pixels <= PIXELS_MAX && decoder.total_bytes() <= DECODED_BYTES_MAX,
        "{name} is too large an image: it is {width}×{height}, and the limit is {} megapixels",
        PIXELS_MAX / 1_000_000
    );
    DynamicImage::from_decoder(decoder).map_err(broken)
}

pub(crate) fn fitted(mut image: DynamicImage, fit: Fit) -> Picture {
    // Before scaling, so that the colour of clear pixels does not bleed into the others.
    if image.has_alpha() {
        let mut rgba = image.into_rgba8();
        for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            let alpha = u16::from(pixel[3]);
            pixel[..3].iter_mut().for_each(|it| *it = (u16::from(*it) * alpha / 255) as u8);
        }
        image = rgba.into();
    }
    let (Fit::Within(room) | Fit::Filling(room)) = fit;
    let room = room.map(|side| side.clamp(1, Picture::SIDE_MAX));
    let whole = [image.width(), image.height()];
    let [across, down] = [0, 1].map(|axis| f64::from(room[axis]) / f64::from(whole[axis]));
    let scale = if matches!(fit, Fit::Within(_)) { across.min(down) } else { across.max(down) };
    let scaled = |side: u32, scale: f64| ((f64::from(side) * scale).round() as u32).max(1);
    let kept = [0, 1].map(|axis| scaled(room[axis], 1.0 / scale).min(whole[axis]));
    if kept != whole {
        image =
            image.crop_imm((whole[0] - kept[0]) / 2, (whole[1] - kept[1]) / 2, kept[0], kept[1]);
    }
    if scale < 1.0 {
        let [width, height] = match fit {
            Fit::Within(_) => kept.map(|side| scaled(side, scale)),
            Fit::Filling(_) => room,
        };
        image = image.thumbnail_exact(width, height);
    }
    Picture::new([image.width(), image.height()], image.into_rgba8().into_raw())
}
