//! The stage's promises, checked on the pictures themselves.

use downbeat_samples as samples;
use downbeat_view::{Acting, Clip, Direction, DuelScene, NoteShape, NoteState, NoteView, Quality};
use downbeat_view::{Screen, Shot, VenueKind, View, WindowView};

use super::{Camera, Preset, SPECTATORS_MAX};
use crate::crowd::specks::CROWD_MIN as SPECKS_FROM;
use crate::{Offscreen, RenderOptions};

pub(super) const SIZE: [u32; 2] = [320, 180];
pub(super) const LOW: RenderOptions =
    RenderOptions { size: SIZE, crowd: None, quality: Quality::Low, camera: None };

/// In the plain stadium, unless it is changed.
pub(super) fn duel(change: impl FnOnce(&mut DuelScene)) -> View {
    let mut view = samples::named("duel");
    let Screen::Duel(duel) = &mut view.screen else { panic!("not a duel") };
    duel.stage = None;
    change(duel);
    view
}

/// The mean of each channel in a box, whose edges are shares of the picture.
pub(super) fn mean(pixels: &[u8], [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> glam::Vec3 {
    let [width, height] = SIZE.map(|it| it as f32);
    let inside = pixels.chunks(3).zip(0..).filter(|(_, index)| {
        let (x, y) = ((index % SIZE[0]) as f32 / width, (index / SIZE[0]) as f32 / height);
        (left..right).contains(&x) && (top..bottom).contains(&y)
    });
    let colours: Vec<_> = inside.map(|(rgb, _)| glam::U8Vec3::from_slice(rgb).as_vec3()).collect();
    colours.iter().sum::<glam::Vec3>() / colours.len() as f32
}

#[test]
fn a_picture_depends_on_its_view_alone() {
    for quality in [Quality::Low, Quality::High] {
        let mut screen = Offscreen::new(&RenderOptions { quality, ..LOW }).unwrap();
        let first = screen.pixels(&samples::named("duel")).unwrap();
        for name in ["highway", "duel-break", "settings"] {
            let mut other = samples::named(name);
            other.look.render_scale = 0.5;
            assert!(screen.pixels(&other).unwrap() != first);
        }
        assert!(screen.pixels(&samples::named("duel")).unwrap() == first);
    }
}

#[test]
fn the_light_and_the_house_go_to_the_leader() {
    let mut screen = Offscreen::new(&RenderOptions { camera: Some(Camera::Fight), ..LOW }).unwrap();
    let [left, right] = [-0.4, 0.4].map(|limelight| {
        let view = duel(|duel| {
            (duel.limelight, duel.impacts, duel.explanation) = (limelight, Vec::new(), None);
            // A weapon in mid-swing would hide the house, and the tags the floor.
            let idle = Acting { clip: Clip::Idle, beats: 0.0 };
            for it in &mut duel.fighters {
                (it.acting, it.previous, it.stance, it.finishing) = (idle, idle, None, None);
            }
        });
        screen.pixels(&view).unwrap()
    });
    for (across, lit, unlit) in [([0.2, 0.45], &left, &right), ([0.55, 0.8], &right, &left)] {
        let floor = |pixels| mean(pixels, across, [0.78, 0.86]).element_sum();
        assert!(floor(lit) > 1.4 * floor(unlit), "{} and {}", floor(lit), floor(unlit));
    }
    // Gold has more green in it than magenta has.
    let [gold, magenta] = [&left, &right].map(|it| mean(it, [0.45, 0.55], [0.25, 0.65]));
    assert!(gold.y / gold.x > 1.1 * magenta.y / magenta.x, "{gold} and {magenta}");
}

#[test]
fn calibration_shows_no_beat() {
    let mut screen = Offscreen::new(&LOW).unwrap();
    let mut moves_with_the_beat = |name| {
        let [on, off] = [(8.0, 1.0), (8.5, 0.0)].map(|beat| {
            let mut view = samples::named(name);
            (view.pulse.beats, view.pulse.throb) = beat;
            screen.pixels(&view).unwrap()
        });
        on != off
    };
    assert!(moves_with_the_beat("title"));
    assert!(!moves_with_the_beat("calibration-sound"));
}

#[test]
fn every_note_shape_is_distinct_and_bright() {
    let mut screen = Offscreen::new(&LOW).unwrap();
    let mut drawn = |direction, shape: Option<NoteShape>| {
        let mut view = samples::named("highway");
        (view.look.direction, view.look.playfield.view) = (direction, WindowView::Road);
        let Screen::Lanes(scene) = &mut view.screen else { panic!("not lanes") };
        let (ahead, state) = (0.12, NoteState::Coming);
        let note = |shape| NoteView {
            lane: 0,
            shape,
            ahead,
            tail: ahead,
            state,
            rhythm: <_>::default(),
            veil: <_>::default(),
        };
        (scene.notes, scene.flashes) = (shape.map(note).into_iter().collect(), Vec::new());
        let pixels = screen.pixels(&view).unwrap();
        pixels.chunks(3).map(|rgb| rgb.iter().any(|&it| it > 180)).collect::<Vec<_>>()
    };
    for direction in [Direction::Down, Direction::Up] {
        let shapes =
            [None].into_iter().chain(super::highway::note_meshes::Gem::ALL.map(|gem| Some(gem.0)));
        let masks: Vec<_> = shapes.map(|shape| (shape, drawn(direction, shape))).collect();
        for (index, (shape, mask)) in masks.iter().enumerate() {
            for (other, other_mask) in &masks[..index] {
                let differing = mask.iter().zip(other_mask).filter(|(a, b)| a != b).count();
                assert!(differing > 15, "{shape:?} and {other:?} differ in {differing} pixels");
            }
        }
    }
}

/// How one picture differs from another over the sides of the stands, in 80 by 45 blocks.
fn difference(one: &[u8], other: &[u8]) -> Vec<f32> {
    let side = (one.len() / 3 / (80 * 45)).isqrt();
    let block = |[x, y]: [usize; 2]| {
        let at = move |it: usize| 3 * ((y * side + it / side) * 80 * side + x * side + it % side);
        let change = |index: usize| f32::from(one[index]) - f32::from(other[index]);
        let mean = |channel| {
            (0..side * side).map(|it| change(at(it) + channel)).sum::<f32>() / (side * side) as f32
        };
        [0, 1, 2].map(mean)
    };
    (0..18).chain(62..80).flat_map(|x| (18..31).map(move |y| [x, y])).flat_map(block).collect()
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// 1 if they are in proportion, and near 0 if they are unrelated.
fn likeness(one: &[f32], other: &[f32]) -> f32 {
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}

#[test]
fn impostors_look_like_the_meshes_that_they_stand_for() {
    // A larger picture has meshes further out. Half a beat on, little but the crowd has moved.
    let [meshes, impostors] = [4, 1].map(|scale| {
        let (size, camera) = (SIZE.map(|it| it * scale), Some(Camera::Wide));
        let options = RenderOptions { size, crowd: Some(600), camera, quality: Quality::High };
        let mut screen = Offscreen::new(&options).unwrap();
        let [on, off] =
            [8.0, 8.5].map(|beats| screen.pixels(&duel(|it| it.beats = beats)).unwrap());
        difference(&on, &off)
    });
    let likeness = likeness(&meshes, &impostors);
    assert!(likeness > 0.5, "{likeness}");
}

#[test]
fn specks_look_and_move_like_cards_and_leave_the_near_rows_to_them() {
    for (camera, scale) in [(Some(Camera::Wide), 3), (None, 2)] {
        let [cards, specks] = [SPECKS_FROM - 1, SPECKS_FROM].map(|crowd| {
            let (size, quality) = (SIZE.map(|it| it * scale), Quality::High);
            let options = RenderOptions { size, crowd: Some(crowd), camera, quality };
            let mut screen = Offscreen::new(&options).unwrap();
            let [on, off, again] =
                [8.0, 8.5, 8.0].map(|beats| screen.pixels(&duel(|it| it.beats = beats)).unwrap());
            assert!(on == again, "something is left from the last frame");
            [on, off]
        });
        let change = difference(&cards[0], &specks[0]);
        let error = (dot(&change, &change) / change.len() as f32).sqrt();
        let [by_cards, by_specks] = [cards, specks].map(|[on, off]| difference(&on, &off));
        let likeness = likeness(&by_cards, &by_specks);
        assert!(error < 2.0 && likeness > 0.6, "{camera:?}: {error}, {likeness}");
        assert_eq!(error > 0.1, camera.is_some(), "only the wide shot has specks at its sides");
    }
}

#[test]
fn the_crowd_follows_the_duel_and_the_song_chooses_the_venue() {
    let mut screen = Offscreen::new(&RenderOptions { camera: Some(Camera::Wide), ..LOW }).unwrap();
    let changes: [fn(&mut DuelScene); 7] = [
        |duel| assert_eq!(duel.crowd.venue, VenueKind::Bowl),
        |duel| duel.crowd.energy = 1.0,
        |duel| duel.crowd.cheer_age = Some(0.5),
        |duel| duel.crowd.groan_age = Some(0.5),
        |duel| duel.shot = Shot::Sweep { progress: 0.2, amount: 1.0 },
        |duel| duel.crowd.venue = VenueKind::Hall,
        |duel| duel.crowd.venue = VenueKind::Club,
    ];
    let pictures = changes.map(|change| {
        let view = duel(|duel| {
            (duel.crowd.energy, duel.crowd.cheer_age, duel.crowd.groan_age) = (0.25, None, None);
            change(duel);
        });
        screen.pixels(&view).unwrap()
    });
    for (index, picture) in pictures.iter().enumerate() {
        for (other, earlier) in pictures[..index].iter().enumerate() {
            let change = difference(picture, earlier);
            assert!(dot(&change, &change) > 4.0 * change.len() as f32, "{index} is like {other}");
        }
    }
}

#[test]
fn any_crowd_takes_at_most_four_draws() {
    for (crowd, draws) in [(0, 0..=0), (1, 0..=2), (5_000, 1..=4), (SPECTATORS_MAX, 1..=4)] {
        let gpu = crate::gpu::Gpu::without_display().unwrap();

        let stage = super::StageOptions { preset: Preset::Low, crowd: Some(crowd), camera: None };
        let format = wgpu::TextureFormat::Bgra8Unorm;
        let mut stage = super::StageRenderer::new(&gpu.device, &gpu.queue, format, stage);
        let target = crate::gpu::attachment(&gpu.device, SIZE, format, 1);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let stats = stage.draw(&gpu, &mut encoder, &target, &samples::named("duel"), |_, _| false);
        encoder.finish();
        assert_eq!(stats.spectators, crowd);
        assert!(stats.visible <= crowd && draws.contains(&stats.crowd_draws), "{stats:?}");
        let [left, right] = stage.landmarks().heads.expect("fighters on the stage");
        assert!(left[0] < right[0] && (0.0..SIZE[1] as f32).contains(&left[1]));
    }
}
