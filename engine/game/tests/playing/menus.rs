//! Getting about.

use downbeat_game::Named::{Backspace, Down, End, Enter, Esc, Left, Right, Space, Tab, Up};
use downbeat_game::view::{Colours, Direction, Screen};
use downbeat_game::*;

use crate::player::*;

#[test]
fn a_first_run_suggests_calibrating_and_is_two_presses_from_the_first_note() {
    let home = Home::new();
    let suggested = |game: &mut Rehearsal| menu(game).rows.iter().any(|row| row.alert.is_some());
    let mut game = home.title(KITTY);
    assert!(suggested(&mut game));
    choose(&mut game, "Calibrate", &[Enter, Enter]);
    assert!(!suggested(&mut game));
    choose(&mut game, "Play", &[Enter, Enter]);
    assert_eq!(scene(&mut game).chart, "Easy");
}

#[test]
fn settings_apply_at_once_and_are_there_next_time() {
    let home = Home::new();
    let mut game = home.title(XTERM);
    choose(&mut game, "Settings", &[Enter]);
    for label in ["Scroll direction", "Frame cap", "Colours", "Reduced motion"] {
        choose(&mut game, label, &[Left]);
    }
    let look = view(&mut game).look;
    assert_eq!(
        (look.direction, look.frame_cap, look.colours, look.reduced_motion),
        (Direction::Up, 120, Colours::None, true)
    );
    assert_eq!(view(&mut home.title(Frontend::Window)).look, look);
}

#[test]
fn song_options_reach_the_play() {
    let mut game = Home::new().title(XTERM);
    game.tap(&[Enter, Left, Tab, Right, Down, Down, Down, Right, Enter]);
    let scene = scene(&mut game);
    assert_eq!(
        (scene.chart.as_str(), scene.badges),
        ("Expert", ["1.05×", "tap-only", "no-fail"].map(String::from).into())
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
    let combo = |game: &mut Rehearsal, keys: &[Named], wait| {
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
        let on_device = |game: &mut Rehearsal| matches!(view(game).screen, Screen::Menu(menu) if menu.rows[menu.selected].label == "Audio device");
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
