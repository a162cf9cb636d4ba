//! Mods from the song list to the scores, and the hot keys.

use downbeat_handles::Named::{Backspace, Enter, Esc, Left, Right, Tab};
use downbeat_sim::Rate;

use crate::player::*;

const LANE_KEYS: [char; 4] = ['d', 'f', 'j', 'k'];

fn start(home: &Home, options: LaneOptions) -> HeadlessGame {
    let song = Song::read(&home.song(&["2000", "3000", "0100"])).unwrap().into();
    home.start(Launch::Play(Request { song, mode: Mode::Lanes(options) }), KITTY)
}

/// What the game says to it.
fn press(game: &mut HeadlessGame, key: Key) -> String {
    game.key(key, Motion::Down);
    game.key(key, Motion::Up);
    view(game).notice.unwrap_or_default()
}

fn first_note(game: &mut HeadlessGame) -> downbeat_view::NoteView {
    while scene(game).notes.is_empty() {
        game.wait(ms(100));
    }
    scene(game).notes[0]
}

#[test]
fn the_song_lists_mods_reach_the_play() {
    let mut game = Home::new().title(KITTY);
    game.tap(&[Enter, Left, Tab]);
    for label in ["Shuffle", "No holds", "Hidden", "Sudden", "Constant speed"] {
        game.choose(label, &[Right]);
    }
    game.tap(&[Enter]);
    assert_eq!(
        scene(&mut game).badges,
        ["shuffle", "no-holds", "hidden", "sudden", "constant-speed"]
    );
}

#[test]
fn a_shuffle_keeps_its_order_through_a_retry_and_its_replay_has_the_seed() {
    let home = Home::new();
    let mut game = start(&home, LaneOptions { shuffle: true, ..<_>::default() });
    let lane = first_note(&mut game).lane;
    for _ in 0..4 {
        game.tap(&[Backspace]);
        assert_eq!(first_note(&mut game).lane, lane);
    }
    play_by_ear(&mut game, Key::Char(LANE_KEYS[usize::from(lane)]), 1, 0);
    game.quit();
    let replay = home.take_replay();
    assert_eq!(errors(&replay).len(), 1);
    assert_eq!(replay.about.mods.lane_order(4, replay.about.shuffle_seed)[0], lane);
}

#[test]
fn shuffle_and_no_holds_have_scores_of_their_own_and_a_ghost_in_any_order() {
    let (home, usual) = (Home::new(), LaneOptions::default());
    let modded =
        |seed| LaneOptions { shuffle: true, shuffle_seed: Some(seed), no_holds: true, ..usual };
    let mut game = start(&home, modded(1));
    let lane = first_note(&mut game).lane;
    play_by_ear(&mut game, Key::Char(LANE_KEYS[usize::from(lane)]), 1, 0);
    game.wait(ms(3_000));
    game.quit();
    let has_ghost = |options| scene(&mut start(&home, options)).race.is_some();
    let shown_otherwise = LaneOptions { hidden: true, constant_speed: true, ..modded(2) };
    assert!(has_ghost(modded(2)) && has_ghost(shown_otherwise));
    assert!(!has_ghost(LaneOptions { shuffle: false, ..modded(1) }) && !has_ghost(usual));
}

#[test]
fn hot_keys_change_the_speed_and_offset_in_play_and_say_so() {
    let home = Home::new();
    let mut game = home.start(home.taps(3), KITTY);
    let before = first_note(&mut game).ahead;
    assert!(press(&mut game, Key::Function(3)).starts_with("Scroll speed "));
    assert!(first_note(&mut game).ahead < before);
    for said in ["+5", "+10", "+15", "+20"] {
        assert_eq!(press(&mut game, Key::Function(6)), format!("Song offset {said} ms"));
    }
    play_by_ear(&mut game, D, 1, 20);
    game.quit();
    assert!(errors(&home.take_replay())[0].micros().abs() < 1_000);
    assert!(home.settings().contains("= 20.0"), "{}", home.settings());
}

#[test]
fn the_rate_changes_at_once_before_the_first_note_and_later_waits_for_a_retry() {
    let home = Home::new();
    let mut game = home.start(home.taps(3), KITTY);
    assert_eq!(press(&mut game, Key::Char('=')), "Rate 1.05×");
    assert_eq!(scene(&mut game).badges, ["1.05×"]);
    let note = next_note(&mut game, Rate::from_percent(105).unwrap());
    tap_at(&mut game, D, note);
    assert_eq!(press(&mut game, Key::Char('=')), "Rate 1.10× once you start again, with Backspace");
    assert_eq!((scene(&mut game).combo, scene(&mut game).badges), (1, vec!["1.05×".into()]));
    game.tap(&[Esc]);
    assert!(view(&mut game).hints.iter().any(|hint| hint.keys == "F3 F4"));
    game.tap(&[Backspace]);
    assert_eq!(scene(&mut game).badges, ["1.10×"]);
}

#[test]
fn a_lane_keeps_a_key_that_is_a_hot_key_too() {
    let home = Home::new().with_settings("[keys]\nlane_1_of_4 = [\"-\"]\n");
    let mut game = home.start(home.taps(1), KITTY);
    assert_eq!(
        (press(&mut game, Key::Char('-')), scene(&mut game).badges),
        (String::new(), vec![])
    );
}
