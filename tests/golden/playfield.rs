//! The notes can always be read, flat or on the road.

use std::sync::Arc;

use downbeat_gfx::Offscreen;
use downbeat_view::{BodyFill, Direction, Flash, FlashKind, LaneScene, LaneSkin, NoteShape};
use downbeat_view::{NoteState, NoteStyle, NoteView, Picture, Quality, ReadoutPlace, Screen};
use downbeat_view::{Skin, SkinImage, View, WindowView};

use crate::{options, samples};

const SIZE: [u32; 2] = [480, 270];
const DIRECTIONS: [Direction; 2] = [Direction::Down, Direction::Up];

fn note(lane: u8, shape: NoteShape, ahead: f32, tail: f32) -> NoteView {
    let (rhythm, veil) = Default::default();
    NoteView { lane, shape, ahead, tail, state: NoteState::Coming, rhythm, veil }
}

/// Empty lanes where nothing has happened, then changed.
fn lanes(window: WindowView, direction: Direction, change: impl FnOnce(&mut LaneScene)) -> View {
    let mut view = samples::named("highway");
    (view.look.playfield.view, view.look.direction) = (window, direction);
    let Screen::Lanes(scene) = &mut view.screen else { panic!("not lanes") };
    (scene.notes, scene.flashes, scene.errors, scene.lines) = Default::default();
    scene.keys.iter_mut().for_each(|key| key.lit = 0.0);
    change(scene);
    view
}

/// A hit in every lane, a moment ago.
fn bustle(scene: &mut LaneScene) {
    let Screen::Lanes(sample) = samples::named("highway").screen else { panic!("not lanes") };
    let hit = sample.flashes.iter().find(|it| matches!(it.kind, FlashKind::Hit { .. })).unwrap();
    scene.flashes = (0..4).map(|lane| Flash { lane, age: 0.06, ..*hit }).collect();
    scene.keys.iter_mut().for_each(|key| key.lit = 1.0);
    scene.errors = sample.errors;
}

/// The places of the pixels that differ by more than `least` in some colour.
fn unlike(one: &[u8], other: &[u8], least: u8) -> Vec<usize> {
    let differs =
        |at: &usize| (0..3).any(|it| one[3 * at + it].abs_diff(other[3 * at + it]) > least);
    (0..one.len() / 3).filter(differs).collect()
}

#[test]
fn nothing_covers_a_note() {
    let mut screen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    let taps =
        |lane| (0..16_u8).map(move |it| f32::from(it) * 0.06 + 0.01).map(move |it| (lane, it));
    let taps = (0..4).flat_map(taps).map(|(lane, ahead)| note(lane, NoteShape::Tap, ahead, ahead));
    for (window, direction) in [WindowView::Flat, WindowView::Road]
        .into_iter()
        .flat_map(|it| DIRECTIONS.map(|way| (it, way)))
    {
        let mut drawn = |has_notes: bool, is_busy: bool| {
            let mut view = lanes(window, direction, |scene| {
                scene.notes.extend(taps.clone().filter(|_| has_notes));
                if is_busy {
                    bustle(scene);
                }
            });
            let place = if is_busy { ReadoutPlace::Near } else { ReadoutPlace::Off };
            let chosen = &mut view.look.playfield;
            (chosen.judgement, chosen.combo, chosen.error_bar) = (place, place, place);
            screen.pixels(&view).unwrap()
        };
        let [empty, calm, busy] = [drawn(false, false), drawn(true, false), drawn(true, true)];
        // Their bright faces, and not the edges that blend with what is under them.
        let (faces, changed) = (unlike(&empty, &calm, 170), unlike(&calm, &busy, 70));
        let covered = faces.iter().filter(|it| changed.binary_search(it).is_ok()).count();
        assert!(faces.len() > 3_000 && changed.len() > 300, "{window:?} shows too little");
        assert!(covered < 10, "{covered} pixels are covered, {window:?} and {direction:?}");
    }
}

#[test]
fn with_reduced_motion_a_hit_lights_nothing_but_its_judgement() {
    let mut screen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    for window in [WindowView::Flat, WindowView::Road] {
        let mut flashes = |reduced_motion| {
            let [hit, plain] = [true, false].map(|is_hit| {
                let mut view = lanes(window, Direction::Down, |scene| {
                    bustle(scene);
                    scene.flashes.retain(|_| is_hit);
                });
                (view.look.reduced_motion, view.look.playfield.judgement) =
                    (reduced_motion, ReadoutPlace::Off);
                view.look.playfield.combo = ReadoutPlace::Off;
                screen.pixels(&view).unwrap()
            });
            hit != plain
        };
        assert_eq!([flashes(false), flashes(true)], [true, false], "{window:?}");
    }
}

#[test]
fn each_kind_of_note_has_its_own_shape_in_every_style_and_a_cover_hides_it() {
    use NoteShape::{Collectible, Lift, Mine, Obstacle, Roll, Tap};
    let mut screen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    for style in [NoteStyle::Bars, NoteStyle::Circles, NoteStyle::Arrows] {
        let mut bright = |shape: Option<NoteShape>, ahead, cover| {
            let notes = Vec::from_iter(shape.map(|shape| note(0, shape, ahead, ahead)));
            let mut view = lanes(WindowView::Flat, Direction::Down, |scene| scene.notes = notes);
            let chosen = &mut view.look.playfield;
            (chosen.notes, chosen.far_cover, chosen.near_cover) = (style, cover, cover);
            let pixels = screen.pixels(&view).unwrap();
            pixels.into_iter().map(|it| if it > 150 { 255 } else { 0 }).collect::<Vec<u8>>()
        };
        let shapes =
            [Tap, Roll, Lift, Mine, Obstacle, Collectible].map(|it| bright(Some(it), 0.5, 0.0));
        for (index, shape) in shapes.iter().enumerate() {
            assert!(
                shapes[..index].iter().all(|other| unlike(shape, other, 0).len() > 12),
                "{style:?}"
            );
        }
        let bare = bright(None, 0.0, 0.3);
        assert_eq!(
            [0.15, 0.5, 0.85].map(|at| bright(Some(Tap), at, 0.3) != bare),
            [false, true, false]
        );
    }
}

#[test]
fn a_skins_hold_runs_from_its_head_to_its_end_and_a_background_is_dimmed() {
    let image = |rgb: [u8; 3]| {
        let picture = Picture::new([1, 1], [&rgb[..], &[255]].concat());
        SkinImage { picture, size: [0.1, 0.05], flips: true }
    };
    let [head, body, tail] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]].map(image);
    let body = Some((body, BodyFill::Repeated));
    let lane = LaneSkin { width: 0.1, note: head.clone(), head, body, tail, keys: None };
    let (hint, judgements) = Default::default();
    let skin =
        Arc::new(Skin { lanes: vec![lane; 4], hit_line: 0.2, note_width: 0.1, hint, judgements });
    let mut screen = Offscreen::new(&options(SIZE, Quality::Low)).unwrap();
    for direction in DIRECTIONS {
        let mut view = lanes(WindowView::Flat, direction, |scene| {
            scene.notes.push(note(1, NoteShape::Hold, 0.25, 0.75));
            (scene.art.skin, scene.art.background) =
                (Some(skin.clone()), Some(image([200; 3]).picture));
        });
        view.look.playfield.dim = 0.5;
        let pixels = screen.pixels(&view).unwrap();
        let pixel = |x: usize, y: usize| &pixels[3 * (y * 480 + x)..][..3];
        let from_the_keys = |y| if direction == Direction::Down { 269 - y } else { y };
        let part =
            |y| pixel(226, from_the_keys(y)).iter().position(|it| *it == 255).filter(|_| y > 80);
        let parts: Vec<_> = (0..270).map(part).collect();
        let rows = |kind| {
            [parts.iter().position(|it| *it == kind), parts.iter().rposition(|it| *it == kind)]
        };
        // The hit line is 54 pixels in, the way from there is 216 long, and a note is 13.5 high.
        for (kind, ends) in [(0, [108, 121]), (1, [122, 215]), (2, [216, 229])] {
            let found = rows(Some(kind)).map(Option::unwrap);
            assert!(
                (0..2).all(|end| found[end].abs_diff(ends[end]) <= 1),
                "{kind} is at {found:?}"
            );
        }
        assert!(pixel(20, 250).iter().all(|it| (100..112).contains(it)));
    }
}
