//! Decoding a song's pictures.

use std::io::Cursor;

use anyhow::Result;
use downbeat_charts::PictureFile;
use downbeat_library::{Fit, PictureKind, Song, decode_picture, read_picture};
use downbeat_view::Picture;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

/// Red on the left, and on the right a clear green.
pub fn encoded([width, height]: [u32; 2], format: ImageFormat) -> Vec<u8> {
    let pixel = |x, _| Rgba(if x < width / 2 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    let image = DynamicImage::from(RgbaImage::from_fn(width, height, pixel));
    let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn read(bytes: Vec<u8>, fit: Fit) -> Result<Picture> {
    decode_picture(&PictureFile { name: "a.png".into(), bytes }, fit)
}

#[test]
fn an_image_is_scaled_down_or_cut_but_never_enlarged() {
    let fitted = |fit| read(encoded([40, 20], ImageFormat::Png), fit).unwrap();
    assert_eq!(fitted(Fit::Within([10, 10])).size(), [10, 5]);
    assert_eq!(fitted(Fit::Filling([10, 10])).size(), [10, 10]);
    assert_eq!(fitted(Fit::Within([400, 400])).size(), [40, 20]);
    assert_eq!(fitted(Fit::Filling([400, 400])).size(), [20, 20]);
    let [red, green, _, alpha] = fitted(Fit::Within([1, 1])).pixel(0, 0);
    assert!(red.abs_diff(128) < 2 && alpha.abs_diff(128) < 2 && green == 0);
}

#[test]
fn each_format_is_known_by_its_bytes_and_survives_damage() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif] {
        let whole = encoded([16, 8], format);
        assert!(read(whole.clone(), Fit::Within([8, 8])).unwrap().pixel(0, 0)[0] > 240);
        for at in (0..whole.len()).step_by(5) {
            let mut damaged = whole.clone();
            damaged[at] ^= 1 << (at % 3);
            for bytes in [damaged, whole[..at].to_vec()] {
                let Err(error) = read(bytes, Fit::Filling([4, 4])) else { continue };
                let line = error.to_string();
                assert!(line.starts_with("a.png is ") && !line.contains('\n'), "{line}");
            }
        }
    }
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    let mut bytes = encoded([4, 4], ImageFormat::Bmp);
    bytes[18..26].copy_from_slice(&[9_000_u32.to_le_bytes(); 2].concat());
    let error = read(bytes, Fit::Within([8, 8])).unwrap_err().to_string();
    assert!(error.contains("it is 9000×9000, and the limit is 36 megapixels"), "{error}");
}

#[test]
fn pictures_with_no_telling_name_are_told_apart_by_shape() {
    let dir = tempfile::tempdir().unwrap();
    let chart = "#BPMS:0=60;#JACKET:gone.png;#NOTES:dance-single::Hard:1::1000;";
    std::fs::write(dir.path().join("a.sm"), chart).unwrap();
    for (name, size) in [("1.bmp", [256, 80]), ("2.bmp", [320, 240])] {
        std::fs::write(dir.path().join(name), encoded(size, ImageFormat::Bmp)).unwrap();
    }
    let song = Song::read(dir.path()).unwrap().pictures(None).unwrap();
    let read = |kinds: &[_]| read_picture(&song, kinds, Fit::Within([999, 999]));
    assert_eq!(read(&[PictureKind::Background]).unwrap().unwrap().size(), [320, 240]);
    assert_eq!(
        read(&[PictureKind::Cover, PictureKind::Banner]).unwrap().unwrap().size(),
        [256, 80]
    );
    assert!(read(&[PictureKind::Cover]).unwrap_err().to_string().contains("\"gone.png\""));
}
