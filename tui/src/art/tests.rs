use downbeat_samples as samples;
use downbeat_view::Move;
use downbeat_view::palette::{self, NIGHT, Rgb};
use downbeat_view::{Clip, LaneKey, NoteShape, NoteState, NoteView, Screen};
use ratatui::style::Color;

use super::canvas::luma;
use super::*;

mod staging;

const FULL: Detail = Detail { motion: SceneryMotion::Full, colours: Colours::Full };
const SMALL: Rect = Rect::new(0, 0, 80, 19);
const LARGE: Rect = Rect::new(0, 0, 120, 39);
const PLACES: [&str; 5] = ["rooftops", "subway", "harbour", "market", "stadium"];

/// Four empty lanes.
fn street() -> (LaneScene, View) {
    let view = samples::named("scene");
    let Screen::Lanes(scene) = view.screen.clone() else { panic!("not a lane level") };
    let keys = vec![LaneKey { label: "D".into(), lit: 0.0 }; 4];
    (LaneScene { keys, notes: vec![], flashes: vec![], lines: vec![], ..*scene }, view)
}

fn match_in_play() -> (DuelScene, View) {
    let view = samples::named("duel");
    let Screen::Duel(scene) = view.screen.clone() else { panic!("not a duel") };
    (*scene, view)
}

fn note(lane: u8, shape: NoteShape, ahead: f32) -> NoteView {
    NoteView {
        lane,
        shape,
        ahead,
        tail: ahead,
        state: NoteState::Coming,
        rhythm: <_>::default(),
        veil: <_>::default(),
    }
}

fn drawn<T>(area: Rect, draw: impl FnOnce(&mut Buffer) -> T) -> Buffer {
    let mut buffer = Buffer::empty(area);
    draw(&mut buffer);
    buffer
}

fn changed(one: &Buffer, other: &Buffer) -> Vec<(u16, u16)> {
    one.area.positions().filter(|&at| one[at] != other[at]).map(Into::into).collect()
}

fn text(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

fn brightness(colour: Color) -> u8 {
    if let Color::Rgb(red, green, blue) = colour { luma([red, green, blue]) } else { 0 }
}

fn assert_all_differ(pictures: &[Buffer], cells_min: usize) {
    for (index, one) in pictures.iter().enumerate() {
        for (earlier, other) in pictures[..index].iter().enumerate() {
            assert!(changed(one, other).len() >= cells_min, "{index} looks like {earlier}");
        }
    }
}

#[test]
fn every_picture_keeps_to_its_area_at_any_size() {
    let views = samples::all();
    let sizes = [(0, 0), (1, 1), (0, 9), (9, 0), (2, 40), (200, 2), (23, 7), (80, 24), (250, 70)];
    let depths = [Colours::Full, Colours::Basic, Colours::None];
    for ((width, height), colours) in sizes.into_iter().flat_map(|size| depths.map(|it| (size, it)))
    {
        let (area, detail) = (Rect::new(3, 2, width, height), Detail { colours, ..FULL });
        let blank = Buffer::empty(Rect::new(0, 0, width + 6, height + 4));
        let buffer = &mut blank.clone();
        for (_, view) in &views {
            match &view.screen {
                Screen::Lanes(lanes) => _ = scene(lanes, view, area, buffer, detail),
                Screen::Duel(fight) => duel(fight, view, area, buffer, detail),
                Screen::Title(_) => {
                    assert!(title(view, area, buffer, detail).area() <= area.area())
                }
                _ => {}
            }
        }
        PLACES.iter().for_each(|name| backdrop(name, &views[0].1, area, buffer, detail));
        musician(Musician::Pianist, HeroAct::Switch, 0.0, area, buffer, detail);
        fighter(
            Fighter::default_pair(),
            Acting { clip: Clip::Win, beats: 9.0 },
            Side::Two,
            area,
            buffer,
            detail,
        );
        assert!(changed(&blank, buffer).into_iter().all(|at| area.contains(at.into())));
    }
}

#[test]
fn a_canvas_survives_being_read_back_and_leaves_untouched_words_alone() {
    let area = Rect::new(0, 0, 3, 1);
    let mut canvas = DotCanvas::new(area, NIGHT);
    canvas.run((0, 0, 3), palette::GOLD, 1.0);
    let mut buffer = drawn(area, |buffer| canvas.render(buffer));
    assert_eq!(text(&buffer), "▀▘ ");
    buffer[(2, 0)].set_char('A');
    let mut over = DotCanvas::over(area, &buffer);
    over.run((1, 3, 4), palette::GOLD, 1.0);
    over.render(&mut buffer);
    assert_eq!(text(&buffer), "▀▚A");
}

#[test]
fn each_of_up_to_18_lanes_shows_its_notes_below_the_last() {
    let (mut lanes, view) = street();
    for count in 1..=18 {
        lanes.keys = vec![lanes.keys[0].clone(); count];
        lanes.notes.clear();
        let empty = drawn(SMALL, |buffer| scene(&lanes, &view, SMALL, buffer, FULL));
        let rows = (0..count as u8).map(|lane| {
            lanes.notes = vec![note(lane, NoteShape::Tap, 0.5)];
            let buffer = drawn(SMALL, |buffer| scene(&lanes, &view, SMALL, buffer, FULL));
            changed(&empty, &buffer).first().expect("the note is drawn").1
        });
        assert!(rows.is_sorted_by(|a, b| a < b), "{count} lanes");
    }
}

#[test]
fn a_note_glides_by_less_than_a_column() {
    let (mut lanes, view) = street();
    let mut frames: Vec<_> = (100..300)
        .map(|step| {
            lanes.notes = vec![note(1, NoteShape::Tap, step as f32 / 400.0)];
            drawn(SMALL, |buffer| scene(&lanes, &view, SMALL, buffer, FULL))
        })
        .collect();
    frames.dedup();
    // Half of the way in is under 32 columns.
    assert!(frames.len() > 56, "{} places", frames.len());
}

#[test]
fn kinds_of_note_differ_without_colour() {
    use NoteShape::*;
    let (mut lanes, view) = street();
    let mono = Detail { colours: Colours::None, ..FULL };
    for area in [SMALL, LARGE] {
        let pictures = [Tap, Hold, Roll, Lift, Mine, Obstacle, Collectible].map(|shape| {
            lanes.notes = vec![note(1, shape, 0.5)];
            drawn(area, |buffer| scene(&lanes, &view, area, buffer, mono))
        });
        assert_all_differ(&pictures, 4);
    }
}

#[test]
fn no_scenery_is_as_bright_as_a_note() {
    let dimmest = (0..5)
        .map(|lane| luma(downbeat_view::ColourSet::Standard.lane(lane, 5)))
        .min()
        .unwrap_or(0);
    for name in PLACES {
        let mut canvas = DotCanvas::new(LARGE, NIGHT);
        SceneryView {
            throb: 1.0,
            seconds: Some(3.0),
            scale: 0.5,
            ..SceneryView::still(place(name), 40)
        }
        .draw(&mut canvas);
        let buffer = drawn(LARGE, |buffer| canvas.render(buffer));
        let cells = buffer.content.iter().flat_map(|cell| [cell.fg, cell.bg]);
        assert!(cells.map(brightness).max() < Some(dimmest), "{name}");
    }
}

#[test]
fn scenery_stands_still_when_calm_or_with_reduced_motion() {
    let (mut lanes, mut view) = street();
    let mut moved = |motion, reduced_motion| {
        view.look.reduced_motion = reduced_motion;
        let [before, after] = [10.0, 11.3].map(|seconds| {
            lanes.seconds = seconds;
            drawn(LARGE, |buffer| scene(&lanes, &view, LARGE, buffer, Detail { motion, ..FULL }))
        });
        changed(&before, &after).len()
    };
    assert!(moved(SceneryMotion::Full, false) > 300);
    assert_eq!([moved(SceneryMotion::Calm, false), moved(SceneryMotion::Full, true)], [0, 0]);
}

#[test]
fn every_act_and_clip_has_a_pose_of_its_own_from_its_first_frames() {
    use HeroAct::*;
    let area = Rect::new(0, 0, 50, 20);
    for who in [Musician::Drummer, Musician::Guitarist, Musician::Pianist] {
        let [one, other] = [0, 1].map(|count| Attack { count });
        let acts = [Run, Switch, LaneChange, one, other, Hold, Hurt, Cheer, Fall];
        let age = |act| if act == Fall { 1.0 } else { 0.0 };
        let pose = |act| drawn(area, |buffer| musician(who, act, age(act), area, buffer, FULL));
        assert_all_differ(&acts.map(pose), 30);
    }
    let mut clips =
        vec![(Clip::Idle, 0.0), (Clip::Entrance, 1.0), (Clip::Win, 2.0), (Clip::Loss, 4.0)];
    let sudden = [
        Clip::Hit { heavy: false },
        Clip::Hit { heavy: true },
        Clip::Clash,
        Clip::Stumble,
        Clip::Solo,
        Clip::Pressing,
        Clip::Reeling,
        Clip::Loaded,
    ];
    clips.extend(sudden.map(|clip| (clip, 0.0)));
    for played in Move::ALL {
        clips.extend([(Clip::Tell(played), 1.0), (Clip::Finisher(played as u8), 0.0)]);
        clips.extend([true, false].map(|on_beat| (Clip::Attack { played, on_beat }, 0.0)));
    }
    for &who in Fighter::roster() {
        let pose = |&(clip, beats)| {
            drawn(area, |buffer| {
                fighter([who; 2], Acting { clip, beats }, Side::One, area, buffer, FULL)
            })
        };
        assert_all_differ(&clips.iter().map(pose).collect::<Vec<_>>(), 60);
    }
}

#[test]
fn the_limelight_falls_on_the_leader() {
    let (mut fight, view) = match_in_play();
    let mut left_light = |limelight| {
        fight.limelight = limelight;
        let buffer = drawn(LARGE, |buffer| duel(&fight, &view, LARGE, buffer, FULL));
        let stage = Rect::new(0, 4, 60, 30).positions();
        stage.map(|at| u32::from(brightness(buffer[at].bg))).sum::<u32>()
    };
    assert!([0.3, 0.0, -0.3].map(&mut left_light).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_second_of_two_alike_wears_other_colours() {
    let (mut fight, view) = match_in_play();
    fight.limelight = 0.0;
    for (who, ink) in Fighter::default_pair().into_iter().zip(["wood", "vinyl"]) {
        for fighter in &mut fight.fighters {
            (fighter.fighter, fighter.acting) = (who, Acting { clip: Clip::Idle, beats: 0.0 });
        }
        let buffer = drawn(LARGE, |buffer| duel(&fight, &view, LARGE, buffer, FULL));
        let puppet = who.puppet();
        let wears = |x, colour: Option<Rgb>| {
            Rect::new(x, 10, 50, 20)
                .positions()
                .any(|at| Some(buffer[at].bg) == colour.map(Into::into))
        };
        assert!(wears(0, puppet.inks.get(ink)) && wears(70, puppet.twin.get(ink)));
        assert!(!wears(70, puppet.inks.get(ink)));
    }
}

#[test]
fn the_smallest_duel_says_all_that_a_player_needs() {
    let (mut fight, view) = match_in_play();
    let area = Rect::new(0, 0, 80, 23);
    fight.training = true;
    let [one, two] = &mut fight.fighters;
    (one.committed, one.tell, one.can_solo) = (true, None, true);
    one.keys = Some(["A", "S", "D", "F"].map(String::from));
    (two.tell, two.timing_note) = (Some(Move::Smash), Some("12 ms early".into()));
    let said = text(&drawn(area, |buffer| duel(&fight, &view, area, buffer, FULL)));
    let words =
        ["MAESTRA", "RIFF", "ROUND", "SOLO F", "ready", "SMASH!", "12 ms early", "Jab beats Smash"];
    for word in words {
        assert!(said.contains(word), "{word}");
    }
}
