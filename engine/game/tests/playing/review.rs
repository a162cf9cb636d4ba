//! Reviewing a replay: its misses, its presses, and the way from there to practice.

use downbeat_handles::Named::{Down, Enter, Esc, PageDown, PageUp, Tab};
use downbeat_view::{Grade, Screen, Transport};

use crate::player::*;

/// At its results. Of ten notes a second apart, the fourth is passed over and the eighth is pressed
/// far too late. The others are 20 ms late.
fn played(home: &Home) -> HeadlessGame {
    let mut game = home.start(home.taps(10), KITTY);
    for number in 1..=10 {
        let note = next_note(&mut game, downbeat_sim::Rate::NORMAL);
        match number {
            4 => game.wait_until(note),
            8 => tap_at(&mut game, D, note + ms(300)),
            _ => tap_at(&mut game, D, note + ms(20)),
        }
    }
    game.wait(ms(3_000));
    game
}

fn transport(game: &mut HeadlessGame) -> Transport {
    view(game).transport.expect("a replay is being watched")
}

fn practised_bars(game: &mut HeadlessGame) -> String {
    game.tap(&[Tab]);
    scene(game).practice.expect("it is practice").bars
}

#[test]
fn one_key_goes_from_miss_to_miss_and_another_practises_there_and_comes_back() {
    let home = Home::new();
    let mut game = played(&home);
    game.choose("Watch replay", &[Enter, Enter]);
    let marks: Vec<_> = transport(&mut game).misses.iter().map(|at| (at * 10.0).round()).collect();
    assert_eq!(marks, [4.0, 8.0]);

    let mut go = |key| {
        game.tap(&[key]);
        game.wait(ms(50));
        ((scene(&mut game).seconds * 20.0).round() / 20.0, view(&mut game).notice.unwrap())
    };
    assert_eq!(go(PageDown), (3.75, "Miss 1 of 2: lane 1 missed".into()));
    assert_eq!(go(PageDown), (7.75, "Miss 2 of 2: lane 1 missed".into()));
    assert_eq!(go(PageDown), (7.75, "No later miss.".into()));
    let (note, press) = (scene(&mut game).notes[0], scene(&mut game).presses[0]);
    // The highway is 1.1 s long.
    assert!(press.hit.is_none() && ((press.ahead - note.ahead) * 1_100.0 - 300.0).abs() < 2.0);
    assert!(((press.tail - press.ahead) * 1_100.0 - 20.0).abs() < 2.0);

    assert_eq!(practised_bars(&mut game), "Bars 6–9");
    game.tap(&[Esc]);
    game.choose("Quit", &[Enter]);
    game.wait(ms(500));
    assert!(transport(&mut game).paused && (scene(&mut game).seconds - 7.75).abs() < 0.03);
    game.tap(&[Enter, PageUp]);
    game.wait(ms(200));
    assert!(!transport(&mut game).paused && (2.5..2.75).contains(&scene(&mut game).seconds));
    let (grade, error_ms) = scene(&mut game).presses[0].hit.unwrap();
    assert_eq!((grade != Grade::Miss, error_ms.round()), (true, 20.0));
    game.tap(&[Esc]);
    assert!(matches!(view(&mut game).screen, Screen::Results(_)));
    game.quit();

    let mut game = home.title(KITTY);
    game.choose("Replays", &[Enter, Enter, Down, PageDown]);
    assert_eq!(practised_bars(&mut game), "Bars 2–5");
}
