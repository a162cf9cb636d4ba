//! Judging against the sound that the player hears.

use std::time::Duration;

use downbeat_audio::{FakeDevice, FakeDeviceSpec};
use downbeat_sim::{Rate, Time};
use downbeat_view::Screen;

use crate::player::*;

#[track_caller]
fn assert_near(errors: &[Time], count: usize, wanted_ms: i64, within_micros: i64) {
    let off = |error: &Time| (*error - Time::from_millis(wanted_ms)).abs().micros();
    assert_eq!(errors.len(), count);
    assert!(errors.iter().all(|error| off(error) <= within_micros), "{errors:?}");
}

#[test]
fn an_uncalibrated_press_is_judged_by_what_a_slow_and_drifting_device_plays() {
    let home = Home::new();
    let device =
        FakeDeviceSpec { latency: ms(35), drift_ppm: 400.0, sample_rate: 44_100, ..<_>::default() };
    let mut game = home.start_on(FakeDevice::new(device), home.taps(20), KITTY);
    play_by_ear(&mut game, D, 20, 12);
    game.quit();
    assert_near(&errors(&home.take_replay()), 20, 12, 500);
}

#[test]
fn a_month_of_uptime_changes_no_judgement() {
    let play = |uptime: Duration| {
        let (home, device) = (Home::new(), FakeDevice::new(FakeDeviceSpec::default()));
        device.advance(uptime);
        let mut game = home.start_on(device, home.taps(5), KITTY);
        play_by_ear(&mut game, D, 5, 7);
        game.quit();
        errors(&home.take_replay())
    };
    let fresh = play(Duration::ZERO);
    assert_near(&fresh, 5, 7, 100);
    assert_eq!(play(Duration::from_secs(30 * 24 * 3_600)), fresh);
}

#[test]
fn two_hundred_pauses_do_not_shift_the_music() {
    let home = Home::new();
    let mut game = home.start(home.taps(51), KITTY);
    for note in 0..50 {
        play_by_ear(&mut game, D, 1, 0);
        for pause in 0..4 {
            game.tap(&[Named::Esc]);
            game.wait(ms(31 + 7 * note + pause));
            game.tap(&[Named::Esc]);
            game.wait(ms(1_500 + 13 * pause));
        }
    }
    play_by_ear(&mut game, D, 1, 0);
    game.quit();
    assert_near(&errors(&home.take_replay()), 51, 0, 1_000);
}

#[test]
fn an_offset_is_in_real_time_at_every_rate() {
    for rate in [50, 75, 100, 150, 200].map(|percent| Rate::from_percent(percent).unwrap()) {
        let home = Home::new().with_settings("[offsets.Fake]\naudio_ms = -155\n");
        let mut game = home.start(home.level(&["1000"; 12], rate), KITTY);
        for _ in 0..12 {
            let note = next_note(&mut game, rate);
            tap_at(&mut game, D, note - ms(155));
        }
        game.quit();
        let tally = *lanes_of(&home.take_replay()).tally();
        assert!(
            tally.hits() == 12 && tally.mean_error().abs().micros() < 1_000,
            "{rate}: {tally:?}"
        );
    }
}

#[test]
fn a_late_player_who_takes_the_advice_ends_up_on_time() {
    for (fix, setting) in
        [("Fix all songs", "audio_ms = 40"), ("Fix this song", "[song_offsets_ms]")]
    {
        let home = Home::new();
        let mut game = home.start(home.taps(18), KITTY);
        play_by_ear(&mut game, D, 18, 40);
        game.wait(ms(3_000));
        assert!(menu(&mut game).text.contains("40 ms late"));
        home.take_replay();
        game.choose(fix, &[Named::Enter]);
        assert!(home.settings().contains(setting), "{}", home.settings());
        game.choose("Play again", &[Named::Enter]);
        play_by_ear(&mut game, D, 18, 40);
        game.wait(ms(3_000));
        assert_eq!(menu(&mut game).text, "");
        assert_near(&errors(&home.take_replay()), 18, 0, 2_000);
    }
}

#[test]
fn the_score_is_the_same_at_any_frame_rate() {
    let play = |frames_a_second: u32| {
        let home = Home::new();
        let mut game = home.start(home.taps(6), KITTY);
        for late in [0, 3, 11, 22, 23, 40] {
            let stamp = next_note(&mut game, Rate::NORMAL) + ms(late);
            // Far worse than it is: the stamp waits for half a frame, and frames are drawn.
            while game.device.now() < stamp {
                game.wait_until((game.device.now() + ms(1_000) / frames_a_second).min(stamp));
                view(&mut game);
            }
            game.wait(ms(500) / frames_a_second);
            game.key_stamped(stamp, D, Motion::Down);
            game.key(D, Motion::Up);
        }
        game.wait(ms(500));
        let replay = home.take_replay();
        (errors(&replay), lanes_of(&replay).tally().score())
    };
    assert_eq!(play(60).0.len(), 6);
    assert_eq!([play(15), play(240)], [play(60), play(60)]);
}

fn bluetooth() -> FakeDevice {
    FakeDevice::new(FakeDeviceSpec {
        name: "Earbuds".into(),
        hidden_latency: ms(250),
        ..<_>::default()
    })
}

#[test]
fn calibration_finds_a_quarter_second_device_and_keeps_it_for_that_device_alone() {
    let home = Home::new();
    let mut game = home.start_on(bluetooth(), Launch::Calibrate, KITTY);
    game.wait(ms(700));
    let first = game.device.take_heard().into_iter().find(|heard| heard.frame[0].abs() > 0.02);
    let first = first.expect("the first beat is heard").at;
    // Three wild taps, which the ten after them push out.
    for (beat, late) in (1..).zip([90, 120, 70, 0, 4, 8, 4, 0, 8, 4, 4, 4, 4]) {
        tap_at(&mut game, Key::Named(Named::Space), first + ms(600 * beat + late) - ms(4));
    }
    let Screen::Calibration(screen) = view(&mut game).screen else { panic!("not calibrating") };
    assert!(screen.taps_ms.len() == 10 && (screen.offset_ms - 250.0).abs() < 1.5, "{screen:?}");
    game.tap(&[Named::Right, Named::Right, Named::Left, Named::Left, Named::Enter, Named::Esc]);

    let mut game = home.start_on(bluetooth(), home.taps(3), KITTY);
    play_by_ear(&mut game, D, 3, 0);
    game.quit();
    assert_near(&errors(&home.take_replay()), 3, 0, 1_500);
    let mut game = home.start(home.taps(3), KITTY);
    play_by_ear(&mut game, D, 3, 0);
    game.quit();
    assert_near(&errors(&home.take_replay()), 3, 0, 100);
}

#[test]
fn the_second_step_is_silent_and_moves_the_picture_ahead_for_a_slow_screen() {
    let home = Home::new();
    let mut game = home.start(Launch::Calibrate, KITTY);
    game.tap(&[Named::Enter]);
    game.wait(ms(650));
    game.device.take_heard();
    let marker = |game: &mut HeadlessGame| match view(game).screen {
        Screen::Calibration(downbeat_view::Calibration {
            step: downbeat_view::CalibrationStep::Picture { marker },
            ..
        }) => marker,
        screen => panic!("{screen:?}"),
    };
    for _ in 0..4 {
        game.wait(ms(350));
        while marker(&mut game) > 0.0 {
            game.wait(ms(1));
        }
        let seen = game.device.now() + ms(30);
        tap_at(&mut game, D, seen);
    }
    assert_eq!(game.device.take_heard(), []);
    game.tap(&[Named::Enter]);
    assert!(
        home.settings().contains("visual_ms = 30") || home.settings().contains("visual_ms = 31")
    );

    let mut game = home.start(home.taps(1), KITTY);
    let note = next_note(&mut game, Rate::NORMAL);
    game.wait_until(note - ms(30));
    assert!(scene(&mut game).notes[0].ahead.abs() < 0.002);
}

#[test]
fn hit_sounds_answer_a_press_at_once_or_on_a_slow_device_land_on_the_note() {
    let sound_after_note = |settings: &str, device: FakeDevice| {
        let home = Home::new().with_settings(settings);
        let mut game = home.start_on(device, home.taps(2), KITTY);
        let note = next_note(&mut game, Rate::NORMAL);
        tap_at(&mut game, D, note + ms(20));
        let heard = game.device.take_heard().into_iter();
        let mut hits = heard.filter(|heard| (heard.frame[0] + heard.frame[1]).abs() > 0.01);
        hits.next().map(|hit| (hit.at + ms(1) - note).as_millis())
    };
    let wired = || FakeDevice::new(FakeDeviceSpec::default());
    assert!(matches!(sound_after_note("", wired()), Some(21..=32)));
    assert_eq!(sound_after_note("[sound]\nhit_sounds = 'off'", wired()), None);
    let on_note = "[sound]\nhit_sounds = 'note'\n[offsets.Earbuds]\naudio_ms = 250";
    assert!(matches!(sound_after_note(on_note, bluetooth()), Some(0..=1)));
}
