//! An offset is offered or saved only on good evidence.

use downbeat_sim::Rate;
use downbeat_view::{Menu, Screen};

use crate::player::*;

const NOTES: usize = 60;

/// The results of a no-fail play in which `presses(n)` gives the errors, in ms, of the presses for
/// note `n`. The window is 75 ms.
fn results(presses: impl Fn(usize) -> Vec<i64>) -> Menu {
    let home = Home::new();
    let Launch::Play(mut request) = home.taps(NOTES) else { panic!("not a play") };
    request.mode = Mode::Lanes(LaneOptions { no_fail: true, ..ours() });
    let mut game = home.start(Launch::Play(request), KITTY);
    let first = next_note(&mut game, Rate::NORMAL);
    for (note, error) in (0..NOTES).flat_map(|n| presses(n).into_iter().map(move |it| (n, it))) {
        tap_at(&mut game, D, first + ms((1_000 * note as i64 + 300 + error) as u64) - ms(300));
    }
    game.wait(ms(6_000));
    menu(&mut game)
}

fn offers_an_offset(menu: &Menu) -> bool {
    let offers = menu.rows.iter().any(|row| row.label.starts_with("Fix"));
    assert_eq!(offers, menu.text.contains("steadily"), "{menu:?}");
    offers
}

#[test]
fn mashing_is_not_taken_for_being_steadily_early() {
    assert!(!offers_an_offset(&results(|_| vec![-60, -20, 20, 60])));
}

#[test]
fn nor_is_a_play_of_mostly_misses_or_of_scattered_hits() {
    assert!(!offers_an_offset(&results(|n| if n % 3 == 0 { vec![-30] } else { vec![] })));
    assert!(!offers_an_offset(&results(|n| vec![[-70, -70, -45, 35][n % 4]])));
}

#[test]
fn a_late_player_is_advised_despite_some_misses_and_tapping_between_the_notes() {
    assert!(offers_an_offset(&results(|n| vec![[45, 55, 65, 70, 85][n % 5], 300, 500, 700])));
}

#[test]
fn calibration_wants_more_taps_the_less_they_agree() {
    let is_accepted = |lateness: &[u64]| {
        let home = Home::new();
        let mut game = home.start(Launch::Calibrate, KITTY);
        let start = game.device.now();
        for (beat, late) in (2..).zip(lateness) {
            tap_at(&mut game, Key::Named(Named::Space), start + ms(600 * beat + late));
        }
        game.tap(&[Named::Enter]);
        let Screen::Calibration(screen) = view(&mut game).screen else { panic!("it closed") };
        screen.title.contains("2 of 2")
    };
    assert!(!is_accepted(&[0, 120, 20, 110]));
    assert!(is_accepted(&[50, 70, 40, 80]) && is_accepted(&[0, 120, 20, 110].repeat(3)));
}
