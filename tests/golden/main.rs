//! The GPU picture, drawn with no window. `DOWNBEAT_RECORD_GOLDEN=1` records the images afresh.

#![cfg(feature = "window")]

mod extremes;
mod playfield;
mod targets;

use std::fs;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use downbeat_gfx::{Offscreen, RenderOptions};
use downbeat_samples as samples;
use downbeat_view::{Quality, Screen, Stage, View};

const SIZE: [u32; 2] = [320, 180];
const SHAPES: [(&str, [u32; 2]); 3] = [("4x3", [320, 240]), ("16x9", SIZE), ("21x9", [420, 180])];
/// Drivers round and rasterise a little differently. A pixel is off if a channel differs by more
/// than this, and a picture is off if more than this share of its pixels are.
const CHANNEL_TOLERANCE: u8 = 32;
const SHARE_TOLERANCE: f64 = 0.01;

fn options(size: [u32; 2], quality: Quality) -> RenderOptions {
    RenderOptions { size, crowd: None, quality, camera: None }
}

/// Once its parts have slid into place.
fn settled(view: View) -> View {
    View { age: view.age.max(1.0), ..view }
}

fn all() -> Vec<(&'static str, View)> {
    samples::all().into_iter().map(|(name, view)| (name, settled(view))).collect()
}

fn read(png: &Path) -> Vec<u8> {
    let file = BufReader::new(File::open(png).expect("a recorded image"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

fn share_off(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    let is_off = |(one, other): &(&[u8], &[u8])| {
        one.iter().zip(*other).any(|(one, other)| one.abs_diff(*other) > CHANNEL_TOLERANCE)
    };
    one.chunks(3).zip(other.chunks(3)).filter(is_off).count() as f64 / (one.len() / 3) as f64
}

/// With 16 levels to a channel, which is well inside the tolerance and makes a small file.
fn record(png: &Path, [width, height]: [u32; 2], pixels: &[u8]) {
    let mut encoder = png::Encoder::new(File::create(png).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let coarse: Vec<u8> = pixels.iter().map(|it| (it.saturating_add(8) / 17) * 17).collect();
    encoder.write_header().unwrap().write_image_data(&coarse).unwrap();
}

/// The folder of a shape must hold a like image of each view, and nothing else.
fn check((shape, size): (&str, [u32; 2]), views: Vec<(&str, View)>) {
    let mut offscreen = Offscreen::new(&options(size, Quality::Low)).unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(shape);
    let mut faults = Vec::new();
    for (name, view) in &views {
        let (golden, pixels) =
            (folder.join(format!("{name}.png")), offscreen.pixels(view).unwrap());
        let off = || if golden.exists() { share_off(&pixels, &read(&golden)) } else { 1.0 };
        // An image that still matches is left alone, so that the history stays small.
        if std::env::var_os("DOWNBEAT_RECORD_GOLDEN").is_some() && off() > 0.0 {
            record(&golden, size, &pixels);
        }
        if off() > SHARE_TOLERANCE {
            let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{shape}-{name}.png"));
            record(&drawn, size, &pixels);
            faults.push(format!("{:.1}% of {drawn:?} is unlike {golden:?}", off() * 100.0));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), views.len(), "{folder:?} has a stray image");
}

#[test]
fn every_sample_matches_its_golden_image() {
    check(SHAPES[1], all());
}

#[test]
fn every_stage_and_the_plain_stadium_match_their_golden_images() {
    let on = |stage: Option<Stage>| {
        let mut view = settled(samples::named("duel"));
        let Screen::Duel(duel) = &mut view.screen else { panic!("not a duel") };
        (duel.stage, duel.impacts) = (stage, Vec::new());
        (stage.map_or("plain", Stage::id), view)
    };
    check(("stages", [256, 144]), Stage::ALL.map(Some).into_iter().chain([None]).map(on).collect());
}

#[test]
fn long_names_in_narrow_and_wide_windows_match_their_golden_images() {
    check(SHAPES[0], extremes::long_names());
    check(SHAPES[2], extremes::long_names());
}

#[test]
fn a_picture_depends_on_its_view_alone_and_a_small_change_exceeds_the_tolerance() {
    let mut offscreen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    let mut title = samples::named("title");
    let first = offscreen.pixels(&title).unwrap();
    offscreen.pixels(&samples::named("duel")).unwrap();
    assert!(offscreen.pixels(&title).unwrap() == first);

    let Screen::Title(menu) = &mut title.screen else { panic!("not the title") };
    menu.selected += 1;
    assert!(share_off(&offscreen.pixels(&title).unwrap(), &first) > SHARE_TOLERANCE);
}

#[test]
fn a_third_fighter_is_drawn_from_its_manifest_and_otherwise_by_a_stand_in() {
    let mut offscreen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    let [stand_in, own] = samples::third_fighter::finisher().map(|view| {
        let is_green = |pixel: &&[u8]| pixel[1] / 2 > pixel[0].max(pixel[2]).max(50);
        offscreen.pixels(&view).unwrap().chunks(3).filter(is_green).count()
    });
    assert!(own > 500 && own > 10 * stand_in, "{own} and {stand_in} pixels have its colour");
}

/// `Offscreen` turns every validation error into an `Err`.
#[test]
fn every_screen_draws_at_every_preset_with_clean_validation() {
    for (quality, size) in
        [(Quality::Low, [161, 90]), (Quality::Medium, [67, 120]), (Quality::High, [210, 60])]
    {
        let mut offscreen = Offscreen::new(&options(size, quality)).unwrap();
        // The golden images are drawn at the low preset, and a scene is a highway in the window.
        let is_new = |(name, _): &(&str, View)| quality != Quality::Low && !name.ends_with("scene");
        for (name, view) in all().into_iter().filter(is_new).chain(extremes::absurdities()) {
            let pixels = offscreen.pixels(&view);
            let pixels = pixels.unwrap_or_else(|error| panic!("{name}, {quality:?}: {error}"));
            assert!(pixels.iter().any(|channel| *channel > 200), "{name}, {quality:?} is dark");
        }
    }
}

#[test]
fn absurd_sizes_and_crowds_are_refused() {
    let refusal = |options| Offscreen::new(&options).err().expect("a refusal").to_string();
    for size in [[0, 540], [960, 15], [8192, 8192], [u32::MAX, u32::MAX]] {
        let error = refusal(options(size, Quality::Low));
        assert!(error.contains(&format!("{}x{}", size[0], size[1])), "{error}");
    }
    let crowded = RenderOptions { crowd: Some(u32::MAX), ..options(SIZE, Quality::Low) };
    assert!(refusal(crowded).contains("crowd"));
}
