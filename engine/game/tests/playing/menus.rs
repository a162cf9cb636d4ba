//! Getting about.

use downbeat_handles::Named::{Backspace, Down, End, Enter, Esc, Left, Right, Space, Tab, Up};
use downbeat_view::{Colours, Direction, Screen};

use crate::player::*;

#[test]
fn a_first_run_suggests_calibrating_and_is_two_presses_from_the_first_note() {
    let home = Home::new();
    let suggested = |game: &mut HeadlessGame| menu(game).rows.iter().any(|row| row.alert.is_some());
    let mut game = home.title(KITTY);
    assert!(suggested(&mut game));
    game.choose("Calibrate", &[Enter, Enter]);
    assert!(!suggested(&mut game));
    game.choose("Play", &[Enter, Enter]);
    assert_eq!(scene(&mut game).chart, "Easy");
}

#[test]
fn settings_apply_at_once_and_are_there_next_time() {
    let home = Home::new();
    let mut game = home.title(XTERM);
    game.choose("Settings", &[Enter]);
    for label in ["Scroll direction", "Frame cap", "Colours", "Reduced motion"] {
        game.choose(label, &[Left]);
    }
    let look = view(&mut game).look;
    assert_eq!(
        (look.direction, look.frame_cap, look.colours, look.reduced_motion),
        (Direction::Up, 120, Colours::None, true)
    );
    assert_eq!(view(&mut home.title(Frontend::Window)).look, look);
}

#[test]
fn the_window_follows_the_monitor_unless_the_player_has_a_cap_of_their_own() {
    use downbeat_view::FramePacing::{Auto, Capped, LowLatency, Vsync};
    for (line, pacing) in [
        ("frame_cap = 144", Auto),
        ("frame_cap = 60", Capped),
        ("frame_cap = 60\nframe_pacing = \"Low-Latency\"", LowLatency),
    ] {
        let home = Home::new().with_settings(&format!("[picture]\n{line}\n"));
        assert_eq!(view(&mut home.title(Frontend::Window)).look.frame_pacing, pacing, "{line}");
    }
    let home = Home::new();
    let mut game = home.title(Frontend::Window);
    game.choose("Settings", &[Enter]);
    game.choose("Frame pacing", &[Right]);
    assert_eq!(view(&mut home.title(Frontend::Window)).look.frame_pacing, Vsync);
    game.choose("Frame cap", &[Right]);
    let look = view(&mut game).look;
    assert_eq!((look.frame_pacing, look.frame_cap), (Capped, 165));
}

#[test]
fn song_options_reach_the_play() {
    let mut game = Home::new().title(XTERM);
    game.tap(&[Enter, Left, Tab, Right]);
    game.choose("Judge", &[Right, Right]);
    game.choose("No fail", &[Right, Enter]);
    let scene = scene(&mut game);
    assert_eq!(
        (scene.chart.as_str(), scene.badges),
        ("Expert", ["osu!", "1.05×", "tap-only", "no-fail"].map(String::from).into())
    );
}

#[test]
fn a_replay_can_be_paused_sought_and_sped_up_and_ends_on_its_own_hash() {
    let home = Home::new();
    let mut game = home.start(home.taps(12), KITTY);
    play_by_ear(&mut game, D, 12, 5);
    game.quit();
    let replay = home.take_replay();
    let hash = replay.hash.to_string();
    let mut game = home.start(Launch::Watch(replay.into()), XTERM);
    assert_eq!(view(&mut game).notice, None, "its music is found again by its id");
    game.wait(ms(3_700));
    game.tap(&[Space]);
    let combo = |game: &mut HeadlessGame, keys: &[Named], wait| {
        game.tap(keys);
        game.wait(ms(wait));
        scene(game).combo
    };
    assert_eq!(combo(&mut game, &[], 3_000), 2);
    assert_eq!(combo(&mut game, &[Right], 100), 7);
    assert_eq!(combo(&mut game, &[Left], 100), 2);
    assert_eq!(combo(&mut game, &[Up, Up, Up, Up, Space], 2_000), 6);
    game.tap(&[End]);
    game.wait(ms(2_000));
    assert!(matches!(view(&mut game).screen, Screen::Results(_)));
    assert!(game.quit().lines[0].ends_with(&hash));
}

#[test]
fn any_keys_in_any_order_never_panic_and_every_screen_shows_its_keys() {
    const KEYS: [Named; 12] =
        [Enter, Enter, Esc, Up, Down, Down, Left, Right, Tab, Backspace, Space, End];
    let (home, mut dice) = (Home::new(), 1_u64);
    let mut screens = std::collections::HashSet::new();
    let mut game = home.title(KITTY);
    for _ in 0..3_000 {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        // The device row would ask the real system for its devices.
        let on_device = |game: &mut HeadlessGame| matches!(view(game).screen, Screen::Menu(menu) if menu.rows[menu.selected].label == "Audio device");
        let key =
            if on_device(&mut game) { Down } else { KEYS[(dice >> 33) as usize % KEYS.len()] };
        game.tap(&[key]);
        game.wait(ms((dice >> 50) % 900));
        match game.view() {
            Some(view) => {
                assert!(!view.hints.is_empty(), "{view:?}");
                screens.insert(std::mem::discriminant(&view.screen));
            }
            None => game = home.title(KITTY),
        }
    }
    assert!(screens.len() >= 6, "only {} kinds of screen were reached", screens.len());
}

#[test]
fn a_newcomer_is_coached_from_the_first_note_and_offered_no_fail_after_failing() {
    let home = Home::new();
    let mut game = home.title(KITTY);
    game.tap(&[Enter, Enter]);
    let mut tips = Vec::new();
    while matches!(view(&mut game).screen, Screen::Lanes(_)) {
        tips.extend(view(&mut game).notice);
        game.wait(ms(500));
    }
    tips.dedup();
    assert!(tips[0].contains("press its lane's key") && tips.len() > 1, "{tips:?}");
    game.wait(ms(500));
    assert_eq!(view(&mut game).notice, None);
    let failed = menu(&mut game);
    assert_eq!(failed.rows[failed.selected].label, "Play again");
    game.choose("No fail", &[Enter]);
    assert!(scene(&mut game).badges.contains(&"no-fail".into()));
}

#[test]
fn scroll_speed_changes_in_a_pause_and_at_once() {
    let home = Home::new();
    let mut game = home.start(home.taps(4), KITTY);
    game.wait(ms(1_700));
    game.tap(&[Esc]);
    game.wait(ms(100));
    let before = scene(&mut game).notes[0].ahead;
    game.choose("Scroll speed", &[Left; 5]);
    assert!(before > 0.1 && (scene(&mut game).notes[0].ahead - before / 2.0).abs() < 0.01);
}

#[test]
fn two_friends_see_their_keys_keep_their_choices_and_cannot_restart_by_a_slip() {
    let home = Home::new();
    let mut game = home.title(KITTY);
    game.choose("Duel", &[Enter]);
    game.choose("Versus", &[Enter, Enter, Enter]);
    game.choose("Right", &[Left, Left, Esc, Esc, Esc, Enter, Enter, Enter]);
    let Screen::Versus(versus) = view(&mut game).screen else { panic!("not choosing a duel") };
    assert_eq!(versus.corners[1].note, "J Jab · K Smash · L Guard");
    assert!(format!("{:?}", versus.menu.rows).contains("Relaxed"));
    game.tap(&[Enter, Backspace]);
    assert!(menu(&mut game).text.contains("Jab beats Smash"));
}

#[test]
fn random_taps_are_not_taken_for_an_offset() {
    let home = Home::new();
    let mut game = home.start(Launch::Calibrate, KITTY);
    for wait in [900, 350, 810, 420, 730, 260] {
        game.wait(ms(wait));
        game.tap(&[Space]);
    }
    game.tap(&[Enter]);
    assert!(view(&mut game).notice.unwrap().contains("uneven"));
    assert!(!home.folders().settings().exists());
}
