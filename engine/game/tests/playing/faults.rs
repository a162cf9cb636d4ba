//! Losing the sound, the focus or a pad.

use downbeat_audio::{FakeDevice, FakeDeviceSpec};
use downbeat_sim::{Rate, Time};
use downbeat_view::Overlay;

use crate::player::*;

#[test]
fn a_lost_device_pauses_says_why_and_resumes_in_sync_when_it_is_back() {
    let home = Home::new();
    let mut game = home.start(home.taps(4), KITTY);
    play_by_ear(&mut game, D, 2, 0);
    game.device.unplug();
    game.wait(ms(20_000));
    assert!(menu(&mut game).text.contains("audio device was lost"));
    game.device.plug_in(FakeDeviceSpec { latency: ms(20), sample_rate: 44_100, ..<_>::default() });
    play_by_ear(&mut game, D, 2, 0);
    game.quit();
    let errors = errors(&home.take_replay());
    assert!(
        errors.len() == 4 && errors.iter().all(|e| e.abs() < Time::from_millis(1)),
        "{errors:?}"
    );
}

#[test]
fn with_no_device_it_says_so_and_plays_on_the_system_clock() {
    let home = Home::new();
    let mut game = home.start_on(FakeDevice::without_device(), home.taps(4), KITTY);
    assert!(view(&mut game).notice.unwrap().starts_with("No audio"));
    game.wait(ms(500));
    let before = scene(&mut game).seconds;
    game.wait(ms(2_000));
    assert!((scene(&mut game).seconds - before - 2.0).abs() < 1e-4);
}

#[test]
fn each_interruption_pauses_with_its_reason_and_counts_back_in() {
    use Interruption::{FocusLost, PadLost, Suspended, TooSmall};
    for (why, word) in
        [(FocusLost, "keyboard"), (PadLost, "pad"), (Suspended, "suspended"), (TooSmall, "small")]
    {
        let home = Home::new();
        let mut game = home.start(home.taps(2), KITTY);
        play_by_ear(&mut game, D, 1, 0);
        game.interrupt(why);
        game.wait(ms(5_000));
        assert!(menu(&mut game).text.contains(word));
        let frozen = scene(&mut game).seconds;
        game.tap(&[Named::Enter]);
        for number in [3, 2, 1] {
            game.wait(ms(450));
            assert!(
                matches!(view(&mut game).overlay, Some(Overlay::CountIn { number: n, .. }) if n == number)
            );
            assert_eq!(scene(&mut game).seconds, frozen);
        }
        play_by_ear(&mut game, D, 1, 0);
        game.quit();
        assert_eq!(lanes_of(&home.take_replay()).tally().perfect, 2);
    }
}

#[test]
fn a_hold_survives_a_pause_only_if_its_key_is_down_again_by_the_end_of_the_count() {
    for (grabs_again, kept) in [(true, 1), (false, 0)] {
        let home = Home::new();
        let mut game = home.start(home.level(&["2000", "3000"], Rate::NORMAL), KITTY);
        let note = next_note(&mut game, Rate::NORMAL);
        game.wait_until(note);
        game.key(D, Motion::Down);
        game.wait(ms(200));
        game.tap(&[Named::Esc]);
        game.key(D, Motion::Up);
        game.wait(ms(900));
        game.tap(&[Named::Esc]);
        game.wait(ms(700));
        if grabs_again {
            game.key(D, Motion::Down);
        }
        game.wait(ms(3_000));
        let tally = *lanes_of(&home.take_replay()).tally();
        assert_eq!((tally.sustained, tally.dropped), (kept, 1 - kept));
    }
}

#[test]
fn focus_that_only_flickers_does_not_pause() {
    let home = Home::new();
    let mut game = home.start(home.taps(2), XTERM);
    game.interrupt(Interruption::FocusLost);
    game.wait(ms(30));
    game.focus_gained();
    game.wait(ms(500));
    assert_eq!(view(&mut game).overlay, None);
}

#[test]
fn a_hold_that_was_slipping_as_the_pause_came_can_be_taken_again() {
    let home = Home::new();
    let mut game = home.start(home.level(&["2000", "3000"], Rate::NORMAL), KITTY);
    let note = next_note(&mut game, Rate::NORMAL);
    tap_at(&mut game, D, note);
    game.wait(ms(60));
    game.tap(&[Named::Esc, Named::Esc]);
    game.key(D, Motion::Down);
    game.wait(ms(4_000));
    assert_eq!(lanes_of(&home.take_replay()).tally().sustained, 1);
}

#[test]
fn presses_meant_for_the_lanes_do_not_work_the_menu_of_a_sudden_pause() {
    let home = Home::new();
    let mut game = home.start(home.taps(2), KITTY);
    game.interrupt(Interruption::PadLost);
    game.tap(&[Named::Down]);
    assert_eq!(menu(&mut game).selected, 0);
    game.wait(ms(800));
    game.tap(&[Named::Down]);
    assert_eq!(menu(&mut game).selected, 1);
}

#[test]
fn the_sound_coming_back_does_not_resume_a_play_that_has_lost_the_focus() {
    let home = Home::new();
    let mut game = home.start(home.taps(9), Frontend::Window);
    game.device.unplug();
    game.wait(ms(3_000));
    game.interrupt(Interruption::FocusLost);
    game.device.plug_in(FakeDeviceSpec::default());
    game.wait(ms(8_000));
    assert_eq!(menu(&mut game).title, "Paused");
}
