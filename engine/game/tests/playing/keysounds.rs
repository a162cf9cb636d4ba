//! Songs that are made of samples. `keysound_song` describes the one that is played.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use downbeat_audio::Heard;
use downbeat_handles::Named::{Enter, Esc, Right};
use downbeat_sim::Rate;
use downbeat_view::{Screen, Value};

use crate::keysound_song::*;
use crate::library::{add, drums, song_index};
use crate::player::*;

const NOTES: usize = 5;
const F: Key = Key::Char('f');
const AUTO: fn() -> LaneOptions = || LaneOptions { auto: true, ..<_>::default() };

fn chart(home: &Home) -> PathBuf {
    keysound_song(&home.path().join("song"), NOTES, 48_000)
}

fn start(home: &Home, chart: &Path, options: LaneOptions) -> HeadlessGame {
    let song = Song::read(chart).unwrap().into();
    home.start(Launch::Play(Request { song, mode: Mode::Lanes(options) }), KITTY)
}

/// Which note's sample each click in the right ear is, and when it came. Other sounds are in both.
fn notes_in(heard: &[Heard]) -> Vec<(usize, Instant)> {
    let note = |heard: &Heard| {
        let level = (heard.frame[1] - heard.frame[0]) * 32_768.0;
        (0..NOTES).find(|&note| (level - f32::from(note_level(note))).abs() < 5.0)
    };
    heard.iter().filter_map(|heard| Some((note(heard)?, heard.at))).collect()
}

/// The loudest frame of each, since another rate smears them.
fn ticks_in(heard: &[Heard]) -> Vec<Instant> {
    let level = |heard: &&Heard| (heard.frame[0] - heard.frame[1]).abs();
    let is_tick =
        |heard: &&Heard| level(heard) > 0.02 && heard.frame[0].abs() > heard.frame[1].abs();
    let loud: Vec<_> = heard.iter().filter(is_tick).collect();
    let ticks = loud.chunk_by(|a, b| b.at - a.at < ms(100));
    ticks.map(|tick| tick.iter().max_by(|a, b| level(a).total_cmp(&level(b))).unwrap().at).collect()
}

fn listen(game: &mut HeadlessGame, millis: u64) -> Vec<Heard> {
    game.wait(ms(millis));
    game.device.take_heard()
}

/// Expects these notes, each within `micros` of its place after the tick before it.
#[track_caller]
fn check_heard(heard: &[Heard], notes: &[usize], rate_percent: u16, micros: u128) {
    let (played, ticks) = (notes_in(heard), ticks_in(heard));
    assert_eq!(played.iter().map(|(note, _)| *note).collect::<Vec<_>>(), notes);
    for (note, at) in played {
        let after = at - *ticks.iter().rfind(|tick| **tick < at).expect("a tick came first");
        let wanted = NOTE_AFTER_TICK_MS as u128 * 100_000 / u128::from(rate_percent);
        assert!(after.as_micros().abs_diff(wanted) <= micros, "note {note} is after {after:?}");
    }
}

/// Nothing else is heard, such as the cheer at the end.
fn full_volume() -> Home {
    Home::new().with_settings("[sound]\nmusic_volume = 100\neffects_volume = 0")
}

fn next_tick(game: &mut HeadlessGame) -> Instant {
    let mut ticks = (0..400).map(|_| ticks_in(&listen(game, 10)));
    ticks.find_map(|ticks| ticks.first().copied()).expect("a tick is heard")
}

#[test]
fn autoplay_puts_each_sample_on_its_frame_in_any_order_of_lanes_and_at_any_rate() {
    let home = full_volume();
    let at_rate = |percent| LaneOptions { rate: Rate::from_percent(percent).unwrap(), ..AUTO() };
    let cases = [
        (AUTO(), 2),
        (LaneOptions { mirror: true, ..AUTO() }, 2),
        (LaneOptions { shuffle: true, shuffle_seed: Some(7), no_holds: true, ..AUTO() }, 2),
        (at_rate(150), 1_000),
        (at_rate(70), 1_000),
    ];
    for (options, micros) in cases {
        let percent = options.rate.percent();
        let heard =
            listen(&mut start(&home, &chart(&home), options), 2_000 + 550_000 / u64::from(percent));
        check_heard(&heard, &[0, 1, 2, 3, 4], percent, micros);
    }
}

#[test]
fn a_press_plays_its_note_or_else_the_nearest_in_its_lane_and_so_does_its_replay() {
    let home = Home::new().with_settings("[sound]\nmusic_volume = 100");
    let mut game = start(&home, &chart(&home), LaneOptions { no_fail: true, ..<_>::default() });
    let zero = next_tick(&mut game);
    // The first lane has notes 0 and 4, and the second note 1. Notes 2 and 3 are missed.
    let presses = [(F, 500), (D, 1_237), (F, 2_260), (D, 2_900), (D, 3_600)];
    for (key, millis) in presses {
        tap_at(&mut game, key, zero + ms(millis));
    }
    let check = |heard: &[Heard], zero: Instant, micros| {
        let played = notes_in(heard);
        assert_eq!(played.iter().map(|(note, _)| *note).collect::<Vec<_>>(), [1, 0, 1, 0, 4]);
        for ((_, at), (_, millis)) in played.into_iter().zip(presses) {
            assert!((at - zero).as_micros().abs_diff(u128::from(millis) * 1_000) < micros);
        }
        let is_other = |heard: &&Heard| heard.frame[0] != 0.0 && heard.frame[1] != 0.0;
        assert_eq!(heard.iter().filter(is_other).count(), 0, "there is no hit sound");
    };
    check(&listen(&mut game, 1_000), zero, 30_000);
    game.wait(ms(4_000));
    game.choose("Watch replay", &[Enter]);
    game.wait(ms(300));
    game.device.take_heard();
    let zero = next_tick(&mut game);
    check(&listen(&mut game, 4_600), zero, 1_000);
}

#[test]
fn with_no_sound_on_a_press_the_samples_play_on_their_notes() {
    for setting in ["off", "note"] {
        let settings = format!("[sound]\nmusic_volume = 100\nhit_sounds = '{setting}'");
        let home = Home::new().with_settings(&settings);
        let heard = listen(&mut start(&home, &chart(&home), LaneOptions::default()), 2_600);
        check_heard(&heard, &[0], 100, 2);
    }
}

#[test]
fn each_pass_of_practice_has_its_samples() {
    let home = full_volume();
    let options = AUTO().between(Some(2.0), Some(4.0)).unwrap();
    let mut heard = listen(&mut start(&home, &chart(&home), options), 13_000);
    let fourth = notes_in(&heard)[3].1;
    heard.retain(|heard| heard.at <= fourth);
    check_heard(&heard, &[1, 2, 1, 2], 100, 2);
}

#[test]
fn a_long_sample_stops_for_a_pause_and_goes_on_from_the_same_frame() {
    let home = full_volume();
    let chart = chart(&home);
    // Its level tells the milliseconds.
    let ramp = (0..20 * 48_000).map(|frame| [(frame / 48) as i16 + 1, 0]);
    write_sample(&chart.with_file_name("long.wav"), 48_000, ramp);
    fs::write(&chart, virtual_map("5,0,0,long.wav\n", &hit_object(0, 15_000, "0.wav"))).unwrap();
    let mut game = start(&home, &chart, AUTO());
    let level = |heard: &Heard| ((heard.frame[0] - heard.frame[1]) * 32_768.0).round() as i32;
    let before = level(listen(&mut game, 3_000).last().unwrap());
    game.tap(&[Esc]);
    game.wait(ms(100));
    game.device.take_heard();
    assert!(listen(&mut game, 500).is_empty());
    game.tap(&[Esc]);
    let heard = listen(&mut game, 4_000);
    let again = heard.iter().position(|heard| level(heard) > 10).unwrap();
    let after = level(&heard[again + 480]);
    assert!(before > 2_000 && (after - before).abs() < 40, "{before}, then {after}");
}

#[test]
fn samples_load_behind_a_bar_that_can_be_left_and_what_is_silent_is_told() {
    let home = full_volume();
    let chart = chart(&home);
    fs::remove_file(chart.with_file_name("1.wav")).unwrap();
    fs::write(chart.with_file_name("2.wav"), "no sound").unwrap();
    let mut game = start(&home, &chart, AUTO());
    let loading = menu(&mut game);
    assert_eq!((&*loading.title, &*loading.text), ("Loading", "Glass Steps"));
    assert!(matches!(loading.rows[0].value, Value::Progress(..)));
    game.wait(ms(100));
    let told = view(&mut game).notice.unwrap();
    assert!(told.starts_with("2 samples will be silent") && told.contains("2.wav"), "{told}");
    check_heard(&listen(&mut game, 7_000), &[0, 3, 4], 100, 2);

    let mut game = start(&home, &chart, AUTO());
    game.key(Key::Named(Esc), Motion::Down);
    assert!(game.view().is_none());
}

#[test]
fn the_list_has_one_song_whose_preview_has_the_keys_too() {
    let home = full_volume();
    let chart = chart(&home);
    drums(&chart.with_file_name("4.wav"), 0.0);
    let built_in = song_index(&home).songs.len();
    let (added, _) = add(&home, chart.parent().unwrap());
    assert_eq!((added.left_out.len(), song_index(&home).songs.len()), (0, built_in + 1));
    let mut game = home.start(Launch::Title, KITTY);
    game.send(Message::Open(chart));
    game.wait(ms(900));
    game.device.take_heard();
    assert!(matches!(view(&mut game).screen, Screen::Songs(_)));
    game.tap(&[Right]);
    let played = notes_in(&listen(&mut game, 4_000));
    assert!(played.iter().map(|(note, _)| *note).collect::<Vec<_>>().ends_with(&[2, 3]));
}

#[test]
fn an_export_has_every_sample_on_its_frame_and_replaces_none_of_them() {
    for sample_rate in [44_100, 48_000] {
        let home = Home::new();
        let song = Song::read(&keysound_song(home.path(), 2, sample_rate)).unwrap();
        song.export(&home.path().join("out.wav")).unwrap();
        let wav = hound::WavReader::open(home.path().join("out.wav")).unwrap();
        let values = wav.into_samples::<i16>().map(Result::unwrap).enumerate();
        let sounding: Vec<_> = values.filter(|(_, value)| *value != 0).collect();
        let place = |millis: usize| 2 * ((millis * sample_rate as usize + 500) / 1_000);
        let tick = |second: usize| (place(1_000 * second), TICK_LEVEL);
        let key = |note: usize| (place(1_237 + 1_000 * note) + 1, note_level(note));
        assert_eq!(sounding, [tick(0), tick(1), key(0), tick(2), key(1), tick(3)]);
        assert!(song.export(&home.path().join("tick.wav")).is_err());
    }
}

#[test]
fn beside_a_music_file_a_note_with_no_sample_keeps_the_hit_sound() {
    let home = Home::new().with_settings("[sound]\nmusic_volume = 100");
    let chart = chart(&home);
    let map = fs::read_to_string(&chart).unwrap().replace("virtual", "quiet.wav");
    fs::write(&chart, map.replace("1.ogg", "")).unwrap();
    write_sample(&chart.with_file_name("quiet.wav"), 48_000, [[0; 2]]);
    let mut game = start(&home, &chart, AUTO());
    let zero = next_tick(&mut game);
    let heard = listen(&mut game, 3_900);
    assert_eq!(notes_in(&heard).iter().map(|(note, _)| *note).collect::<Vec<_>>(), [0, 2]);
    let in_both_ears = heard.iter().filter(|heard| heard.frame[0] != 0.0 && heard.frame[1] != 0.0);
    let seconds: Vec<_> = in_both_ears.map(|heard| (heard.at - zero).as_secs()).collect();
    assert!(!seconds.is_empty() && seconds.iter().all(|&second| second == 2));
}

#[test]
fn a_bms_stops_a_sample_that_is_started_again_and_plays_no_invisible_note_by_itself() {
    let home = Home::new();
    write_sample(&home.path().join("Drone.WAV"), 48_000, vec![[1_000, 0]; 96_000]);
    write_sample(&home.path().join("key.wav"), 48_000, [[0, 2_000]]);
    // A bar is 2 s. The drone comes twice as one number, and once as another.
    let text = "#BPM 120\n#WAV01 drone.ogg\n#WAV02 drone.ogg\n#WAV03 key.wav\n\
                #00001:01010200\n#00011:00000003\n#00031:00030000\n";
    fs::write(home.path().join("a.bms"), text).unwrap();
    let out = home.path().join("out.wav");
    Song::read(&home.path().join("a.bms")).unwrap().export(&out).unwrap();
    let wav = hound::WavReader::open(out).unwrap().into_samples::<i16>();
    let values: Vec<_> = wav.map(Result::unwrap).collect();
    let drone_at = |millis: usize| values[2 * 48 * millis];
    assert_eq!([250, 750, 1_250, 2_750].map(drone_at), [1_000, 1_000, 2_000, 1_000]);
    let keys = values.iter().skip(1).step_by(2).enumerate().filter(|(_, value)| **value != 0);
    assert_eq!(keys.map(|(frame, _)| frame).collect::<Vec<_>>(), [72_000]);
}
