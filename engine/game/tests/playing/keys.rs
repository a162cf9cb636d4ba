//! Action maps: layouts, repeats, pads, conflicts, and two players.

use downbeat_audio::FakeDevice;
use downbeat_handles::Named::{Backspace, Enter, Esc, Right, Tab};
use downbeat_sim::{Action, Move, Rate, Side, bots::BotLevel};
use downbeat_view::Value;

use crate::player::*;

fn keys_page(home: &Home) -> HeadlessGame {
    let mut game = home.title(KITTY);
    game.choose("Settings", &[Enter]);
    game.choose("Keys and pads", &[Enter]);
    game
}

#[test]
fn keys_of_any_layout_can_be_bound_and_played_with_caps_lock_on() {
    for (bound, with_caps) in [('q', 'Q'), ('é', 'É'), ('ö', 'Ö'), ('ж', 'Ж'), ('ß', 'ß')] {
        let home = Home::new();
        let mut game = keys_page(&home);
        game.choose("Lane 1", &[Enter]);
        game.key(Key::typing(bound), Motion::Down);
        let mut game = home.start(home.taps(2), KITTY);
        assert_eq!(scene(&mut game).keys[0].label, with_caps.to_string());
        play_by_ear(&mut game, Key::typing(with_caps), 1, 0);
        play_by_ear(&mut game, D, 1, 0);
        game.wait(ms(500));
        let tally = *lanes_of(&home.take_replay()).tally();
        assert_eq!((tally.perfect, tally.miss), (1, 1), "{bound}");
    }
}

/// The lanes that these keys play, each given as what it types and, if that is known, its place.
fn lanes_played(settings: &str, lanes: usize, keys: &[(char, Option<char>)]) -> Vec<u8> {
    let home = Home::new().with_settings(settings);
    let chart = home.song(&[&"1".repeat(lanes)]);
    let style = if lanes == 8 { "dance-double" } else { "dance-single" };
    let text = std::fs::read_to_string(&chart).unwrap().replace("dance-single", style);
    std::fs::write(&chart, text).unwrap();
    let (song, mode) = (Song::read(&chart).unwrap().into(), Mode::Lanes(ours()));
    let mut game = home.start(Launch::Play(Request { song, mode }), KITTY);
    for &(typed, place) in keys {
        for motion in [Motion::Down, Motion::Up] {
            game.wait(ms(20));
            game.send(Message::Key { at: game.device.now(), key: Key::Char(typed), motion, place });
        }
    }
    game.wait(ms(3_000));
    game.quit();
    let presses = home.take_replay().inputs.into_iter().filter(|input| input.down);
    presses
        .filter_map(|it| if let Action::Lane(lane) = it.action { Some(lane) } else { None })
        .collect()
}

#[test]
fn the_default_keys_are_places_on_any_layout() {
    let at =
        |typed: &str, places: &str| Vec::from_iter(typed.chars().zip(places.chars().map(Some)));
    for home_row in ["aoeuhtns", "фываолдж", "asdfjklö", "qsdfjklm"] {
        assert_eq!(lanes_played("", 8, &at(home_row, "asdfjkl;")), [0, 1, 2, 3, 4, 5, 6, 7]);
    }
    // Dvorak's own D, F, J and K are free, and so still play.
    assert_eq!(lanes_played("", 4, &at("dfjk", "hycv")), [0, 1, 2, 3]);
    // After a switch of layout, nothing of the last is left.
    assert_eq!(lanes_played("", 8, &at("ss", ";s")), [7, 1]);
    // A plain terminal says only what was typed.
    for letters in ["ваол", "δφξκ", "גכחל"] {
        let keys = Vec::from_iter(letters.chars().map(|letter| (letter, None)));
        assert_eq!(lanes_played("", 4, &keys), [0, 1, 2, 3]);
    }
}

#[test]
fn the_players_own_keys_are_what_they_type_or_the_latin_letter_on_their_cap() {
    let own = "[keys]\nlane_1_of_4 = ['x']\n";
    let keys = [('x', Some('b')), ('q', Some('x')), ('ч', Some('x')), ('e', Some('d'))];
    assert_eq!(lanes_played(own, 4, &keys), [0, 0]);
}

#[test]
fn the_keys_are_labelled_by_what_they_have_been_seen_to_type() {
    let mut game = keys_page(&Home::new());
    let (at, key) = (game.device.now(), Key::Char('e'));
    game.send(Message::Key { at, key, motion: Motion::Down, place: Some('d') });
    assert_eq!(menu(&mut game).rows[1].value, Value::Text("E, ←, Pad1 Left".into()));
}

#[test]
fn a_dance_pads_numbered_buttons_can_be_bound_and_played() {
    for (button, name) in [(Button::Other(288), "Pad1 B288"), (Button::Axis(3, false), "Pad1 A3-")]
    {
        let (home, key) = (Home::new(), Key::Pad { pad: 1, button });
        let mut game = keys_page(&home);
        game.choose("Lane 1", &[Enter]);
        game.key(key, Motion::Down);
        assert!(home.settings().contains(name), "{}", home.settings());
        let mut game = home.start(home.taps(1), KITTY);
        play_by_ear(&mut game, key, 1, 0);
        game.wait(ms(3_000));
        assert_eq!(lanes_of(&home.take_replay()).tally().perfect, 1);
    }
}

#[test]
fn a_console_found_to_make_up_its_releases_plays_tap_only_from_the_next_try() {
    let home = Home::new();
    let mut game = home.start(home.taps(4), KITTY);
    game.send(Message::KeyReleases(false));
    assert!(view(&mut game).notice.unwrap().contains("tap-only"));
    game.tap(&[Backspace]);
    play_by_ear(&mut game, D, 1, 0);
    game.wait(ms(200));
    game.quit();
    assert!(lanes_of(&home.take_replay()).setup().rules.tap_only);
}

#[test]
fn a_conflict_is_shown_on_both_rows_until_it_is_undone() {
    let home = Home::new();
    let mut game = keys_page(&home);
    game.choose("Lane 2", &[Tab]);
    game.key(D, Motion::Down);
    let rows = menu(&mut game).rows;
    assert_eq!(rows[2].value, Value::Text("F, ↓, Pad1 Down, D".into()));
    assert_eq!(
        [&rows[1].alert, &rows[2].alert].map(|a| a.as_deref()),
        [Some("D is also Lane 2"), Some("D is also Lane 1")]
    );
    game.tap(&[Backspace]);
    assert!(menu(&mut game).rows.iter().all(|row| row.alert.is_none()));
    assert!(!home.settings().contains("lane_2"));
}

#[test]
fn nobody_can_be_locked_out_of_the_menus() {
    let home = Home::new().with_settings("[keys]\nmenu_confirm = []\nmenu_back = ['x']\n");
    let mut game = home.title(KITTY);
    game.choose("Settings", &[Enter]);
    assert_eq!(menu(&mut game).title, "Settings");
    game.tap(&[Esc, Esc]);
    assert!(game.view().is_none());
}

#[test]
fn auto_repeat_neither_breaks_a_hold_nor_stumbles_nor_hits() {
    for (frontend, repeat) in [(KITTY, Motion::Repeat), (XTERM, Motion::Down)] {
        let home = Home::new();
        let mut game = home.start(home.level(&["2000", "3000", "1000"], Rate::NORMAL), frontend);
        let note = next_note(&mut game, Rate::NORMAL);
        game.wait_until(note);
        game.key(D, Motion::Down);
        game.wait(ms(500));
        for _ in 0..60 {
            game.key(D, repeat);
            game.wait(ms(33));
        }
        let lanes = lanes_of(&home.take_replay());
        let tally = lanes.tally();
        assert_eq!((tally.hits(), tally.miss, tally.dropped, tally.stumbles), (1, 1, 0, 0));
        assert_eq!(lanes.setup().rules.tap_only, frontend == XTERM);
    }
}

#[test]
fn a_hold_can_pass_from_a_key_to_a_pad_button() {
    let (home, button) = (Home::new(), Key::Pad { pad: 1, button: Button::Left });
    let mut game = home.start(home.level(&["2000", "3000"], Rate::NORMAL), KITTY);
    let note = next_note(&mut game, Rate::NORMAL);
    game.wait_until(note);
    for (key, motion) in [(D, Motion::Down), (button, Motion::Down), (D, Motion::Up)] {
        game.key(key, motion);
        game.wait(ms(200));
    }
    game.wait(ms(1_000));
    assert_eq!(lanes_of(&home.take_replay()).tally().sustained, 1);
}

/// Who played what, when these keys are pressed in the first exchange.
fn duel_moves(players: [PlayerKind; 2], keys: &[Key]) -> Vec<(Side, Action)> {
    let home = Home::new();
    let song = Song::read(&home.song(&["1000"; 8])).unwrap().into();
    let mode = Mode::Duel(DuelOptions { players, ..<_>::default() });
    let mut game =
        home.start_on(FakeDevice::without_device(), Launch::Play(Request { song, mode }), XTERM);
    game.wait(ms(4_450));
    keys.iter().for_each(|key| game.key(*key, Motion::Down));
    game.quit();
    home.take_replay().inputs.iter().map(|input| (input.side, input.action)).collect()
}

#[test]
fn two_players_share_a_keyboard_or_take_a_pad_each_and_one_alone_has_both_sides() {
    let both = [(Side::One, Action::Move(Move::Smash)), (Side::Two, Action::Move(Move::Jab))];
    assert_eq!(duel_moves([PlayerKind::Human; 2], &['s', 'j'].map(Key::Char)), both);
    let pads =
        [(1, Button::North), (2, Button::West)].map(|(pad, button)| Key::Pad { pad, button });
    assert_eq!(duel_moves([PlayerKind::Human; 2], &pads), both);
    assert_eq!(
        duel_moves([PlayerKind::Bot(BotLevel::Master), PlayerKind::Human], &[Key::Char('a')]),
        both[1..]
    );
}

#[test]
fn a_pad_works_the_menus_and_the_hints_name_its_buttons() {
    let mut game = Home::new().title(XTERM);
    for button in [Button::Down, Button::Down, Button::South] {
        game.key(Key::Pad { pad: 2, button }, Motion::Down);
    }
    assert_eq!(
        (menu(&mut game).title.as_str(), view(&mut game).hints[1].keys.as_str()),
        ("Duel", "South")
    );
    game.tap(&[Right]);
    assert_eq!(view(&mut game).hints[1].keys, "Enter");
}

#[test]
fn auto_repeat_is_one_press_in_a_duel_without_releases() {
    assert_eq!(duel_moves([PlayerKind::Human; 2], &[Key::Char('a'); 5]).len(), 1);
}

#[test]
fn a_scratch_lane_lies_beside_the_keys_of_seven_lanes_and_is_bound_apart() {
    let home = Home::new().with_settings("[keys]\nkey_7_of_7k = ['m']\nlane_2_of_8 = ['x']\n");
    let (chart, sample) = (home.path().join("a.bme"), home.song(&["1000"]).with_extension("wav"));
    let text = format!("#WAV01 {}\n#00119:01\n#00416:01", sample.file_name().unwrap().display());
    std::fs::write(&chart, text).unwrap();
    let (song, mode) = (Song::read(&chart).unwrap().into(), Mode::Lanes(LaneOptions::default()));
    let mut game = home.start(Launch::Play(Request { song, mode }), KITTY);
    game.wait(ms(3_000));
    let labels = scene(&mut game).keys.into_iter().map(|key| key.label);
    assert_eq!(Vec::from_iter(labels).join(" "), "A S D F Space J K M");
    for key in [Key::Named(Named::LeftShift), Key::Named(Named::Space), Key::Char('m')] {
        game.key(key, Motion::Down);
        game.wait(ms(20));
    }
    game.quit();
    let presses = home.take_replay().inputs.into_iter().map(|input| input.action);
    assert_eq!(Vec::from_iter(presses.take(3)), [0, 4, 7].map(Action::Lane));
}
