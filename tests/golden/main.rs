//! The GPU picture, drawn with no window. `DOWNBEAT_RECORD_GOLDEN=1` records the images afresh.

#![cfg(feature = "window")]

use std::fs;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use downbeat_gfx::{Offscreen, RenderOptions};
use downbeat_samples as samples;
use downbeat_view::{LaneKey, Menu, Outcome, Overlay, Quality, Row, Screen, Value, View};

const GOLDEN: [&str; 4] = ["title", "duel", "highway", "lane-results"];
const SIZE: [u32; 2] = [384, 216];
/// Drivers round and rasterise a little differently. A pixel is off if a channel differs by more
/// than this, and a picture is off if more than this share of its pixels are.
const CHANNEL_TOLERANCE: u8 = 32;
const SHARE_TOLERANCE: f64 = 0.01;

fn options(size: [u32; 2], quality: Quality) -> RenderOptions {
    RenderOptions { size, crowd: None, quality, camera: None }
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

#[test]
fn key_frames_match_their_golden_images() {
    let mut offscreen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    for name in GOLDEN {
        let view = samples::named(name);
        let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
        if std::env::var_os("DOWNBEAT_RECORD_GOLDEN").is_some() {
            fs::write(&golden, offscreen.png(&view).unwrap()).unwrap();
        }
        let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        fs::write(&drawn, offscreen.png(&view).unwrap()).unwrap();
        let off = share_off(&read(&drawn), &read(&golden));
        assert!(off <= SHARE_TOLERANCE, "{:.1}% of {drawn:?} is unlike {golden:?}", off * 100.0);
    }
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
        for (name, view) in samples::all().into_iter().chain(extremes()) {
            let pixels = offscreen.pixels(&view);
            let pixels = pixels.unwrap_or_else(|error| panic!("{name}, {quality:?}: {error}"));
            assert!(pixels.iter().any(|channel| *channel > 200), "{name}, {quality:?} is dark");
        }
    }
}

/// Views at the limits of what a chart, a library or a settings file can bring about.
fn extremes() -> Vec<(&'static str, View)> {
    let long = "Ünbroken‑word 夜に駆ける שלום Группа 🎸 ".repeat(40);
    let row = Row {
        label: long.clone(),
        value: Value::Slider(long.clone(), 1.0),
        alert: Some(long.clone()),
    };
    let (title, text, help) = (long.clone(), long.clone(), long.clone());
    let menu = Menu { title, text, help, rows: vec![row; 500], selected: 499 };
    let overlay = Some(Overlay::Menu(menu.clone()));
    let wordy =
        View { screen: Screen::Menu(menu), overlay, notice: Some(long), ..samples::named("title") };
    let empty = View { screen: Screen::Menu(Menu::default()), ..samples::named("title") };
    let mut views = vec![("wordy", wordy), ("empty", empty)];
    for lanes in [1, 18] {
        let mut view = samples::named("highway");
        let Screen::Lanes(scene) = &mut view.screen else { panic!("not a lane level") };
        scene.keys = vec![LaneKey { label: "RightShift".into(), lit: 0.0 }; lanes];
        (scene.notes, scene.flashes) = Default::default();
        (scene.hero.lane, scene.hero.place) = (0, 0.0);
        views.push(("lanes", view));
    }
    for notes in [0, 100_000] {
        let mut view = samples::named("lane-results");
        let Screen::Results(results) = &mut view.screen else { panic!("not a result") };
        let Outcome::Lanes(result) = &mut results.outcome else { panic!("not of lanes") };
        result.graph = result.graph.iter().copied().cycle().take(notes).collect();
        views.push(("graph", view));
    }
    views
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
