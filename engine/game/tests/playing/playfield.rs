//! Setting up the playfield, and the pictures that it is dressed in.

use std::fs;

use downbeat_handles::Message;
use downbeat_handles::Named::{Backspace, Enter, Esc, Left, Right};
use downbeat_view::{NoteShape, NoteStyle, Overlay, Playfield, ReadoutPlace, Rhythm, Value};

use crate::player::*;

/// One red pixel.
const BMP: &[u8] =
    b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\x18\0\0\0\0\0\
    \x04\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\0";

fn set_up(home: &Home, frontend: Frontend) -> HeadlessGame {
    let mut game = home.title(frontend);
    game.choose("Settings", &[Enter]);
    game.choose("Playfield", &[Enter]);
    game
}

fn shown(game: &mut HeadlessGame, label: &str) -> Option<String> {
    let row = menu(game).rows.into_iter().find(|row| row.label == label)?;
    let (Value::Choice(text) | Value::Slider(text, _)) = row.value else { return None };
    Some(text)
}

#[test]
fn choices_apply_at_once_are_there_next_time_and_can_be_reset() {
    let home = Home::new();
    let mut game = set_up(&home, KITTY);
    assert!(matches!(view(&mut game).overlay, Some(Overlay::Panel(_))));
    assert_eq!([shown(&mut game, "Skin"), shown(&mut game, "View")], [None, None]);
    for label in ["Notes", "Lane width", "Position", "Hit line", "Combo", "Background dim"] {
        game.choose(label, &[Left]);
    }
    let (notes, combo) = (NoteStyle::Arrows, ReadoutPlace::Off);
    let (lane_width, position, hit_line, dim) = (0.95, -0.1, 0.16, 0.55);
    let chosen = Playfield { notes, lane_width, position, hit_line, combo, dim, ..<_>::default() };
    assert_eq!(view(&mut game).look.playfield, chosen);

    let mut game = set_up(&home, Frontend::Window);
    game.choose("Reset", &[Enter]);
    assert_eq!(view(&mut game).look.playfield, chosen);
    game.tap(&[Enter]);
    assert_eq!(view(&mut game).look.playfield, Playfield::default());
}

#[test]
fn the_speed_is_the_time_that_a_note_is_in_sight() {
    let home = Home::new();
    fs::write(home.folders().settings(), "[picture]\nscroll_speed = 200").unwrap();
    let mut game = set_up(&home, KITTY);
    assert_eq!(shown(&mut game, "Scroll speed").unwrap(), "550 ms");
    let before = *scene(&mut game).notes.last().unwrap();
    game.wait(ms(55));
    let is_it = |ahead: f32| (before.ahead - ahead - 0.1).abs() < 0.001;
    assert!(scene(&mut game).notes.iter().any(|note| is_it(note.ahead)));
    game.choose("Far cover", &[Right; 10]);
    assert_eq!(shown(&mut game, "Scroll speed").unwrap(), "440 ms");
}

#[test]
fn the_preview_shows_every_common_note_on_any_number_of_lanes() {
    let mut game = set_up(&Home::new(), KITTY);
    for _ in 0..10 {
        game.choose("Preview lanes", &[Right]);
        let lanes = shown(&mut game, "Preview lanes").unwrap();
        assert_eq!(scene(&mut game).keys.len().to_string(), lanes);
    }
    let mut seen = Vec::new();
    for _ in 0..8 {
        game.wait(ms(900));
        seen.extend(scene(&mut game).notes);
    }
    for rhythm in [Rhythm::Beat, Rhythm::Half, Rhythm::Third, Rhythm::Quarter] {
        assert!(seen.iter().any(|note| note.rhythm == rhythm), "{rhythm:?}");
    }
    for shape in [NoteShape::Hold, NoteShape::Roll, NoteShape::Mine] {
        assert!(seen.iter().any(|note| note.shape == shape), "{shape:?}");
    }
    assert!(scene(&mut game).combo > 3);
}

#[test]
fn a_background_is_shown_and_a_bad_one_is_told_of_once() {
    let home = Home::new();
    let start = |bytes: Option<&[u8]>| {
        let chart = home.click_song(&["1000"; 4], 500, 0);
        let text = fs::read_to_string(&chart).unwrap();
        fs::write(&chart, format!("#BACKGROUND:sky.bmp;{text}")).unwrap();
        bytes.into_iter().for_each(|bytes| fs::write(home.path().join("sky.bmp"), bytes).unwrap());
        let song = downbeat_library::Song::read(&chart).unwrap().into();
        let mode = Mode::Lanes(LaneOptions { no_fail: true, ..<_>::default() });
        let mut game = home.start(Launch::Play(Request { song, mode }), Frontend::Window);
        game.wait(ms(50));
        game
    };
    let missing =
        "No background: clicks.sm names the picture \"sky.bmp\", but no such image is with it";
    assert_eq!(view(&mut start(None)).notice.unwrap(), missing);

    let mut game = start(Some(b"no image"));
    let broken = "No background: sky.bmp is not a PNG, JPEG, BMP or GIF image";
    assert_eq!(
        (view(&mut game).notice.unwrap(), scene(&mut game).art.background),
        (broken.into(), None)
    );
    game.tap(&[Esc]);
    game.wait(ms(7_000));
    game.tap(&[Backspace]);
    assert_eq!((view(&mut game).notice, view(&mut game).overlay), (None, None));

    let mut game = start(Some(BMP));
    assert_eq!(scene(&mut game).art.background.unwrap().pixel(0, 0), [255, 0, 0, 255]);
    assert!(view(&mut game).look.is_flat(&scene(&mut game)));
}

#[test]
fn a_skin_is_chosen_or_dropped_and_a_broken_one_leaves_ours() {
    let home = Home::new();
    let (skins, elsewhere) = (home.folders().skins(), home.path().join("Downloads/Mine"));
    [&skins, &elsewhere].into_iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    fs::write(skins.join("Cut.osk"), "PK").unwrap();
    for (name, bytes) in [("mania-note1.png", BMP), ("mania-note2.png", BMP), ("skin.ini", b"")] {
        fs::write(elsewhere.join(name), bytes).unwrap();
    }
    let mut game = set_up(&home, Frontend::Window);
    game.choose("Skin", &[Right]);
    assert!(view(&mut game).notice.unwrap().starts_with("Skin not used: Cut.osk is not a zip"));
    assert_eq!(scene(&mut game).art.skin, None);

    game.send(Message::Open(elsewhere));
    assert_eq!(shown(&mut game, "Skin").unwrap(), "Mine");
    let mut game = home.start(home.taps(4), Frontend::Window);
    game.wait(ms(50));
    assert_eq!(scene(&mut game).art.skin.unwrap().lanes.len(), 4);
}
