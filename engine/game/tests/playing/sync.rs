//! Songs whose sound is not where their charts say.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use downbeat_handles::Named::{Backspace, Enter, Left, Right, Tab};
use downbeat_sim::Time;
use downbeat_view::Value;

use crate::library::{drums, search, write};
use crate::player::*;

const NOTES: usize = 20;

/// A chart with a note `lag_ms` before each drum from the third on.
fn late_song(home: &Home, lag_ms: i32, gain: f32) -> PathBuf {
    let folder = home.folders().songs().join("late");
    drums(&folder.join("drums.wav"), gain);
    let (offset, rows) = (f64::from(lag_ms - 1_000) / 1e3, vec!["1000"; NOTES].join("\n,\n"));
    let head = format!("#TITLE:Late;#MUSIC:drums.wav;#OFFSET:{offset};#BPMS:0=480;");
    write(folder.join("late.sm"), &format!("{head}\n#NOTES:dance-single::Hard:1::\n{rows}\n;"))
}

fn start(home: &Home, chart: &std::path::Path) -> HeadlessGame {
    let song = Library::find(chart, &home.folders()).unwrap().into();
    home.start(Launch::Play(Request { song, mode: Mode::Lanes(LaneOptions::default()) }), KITTY)
}

/// When the next sound reaches the ear.
fn next_sound(game: &mut HeadlessGame) -> Instant {
    loop {
        game.wait(ms(10));
        if let Some(heard) = game.device.take_heard().iter().find(|it| it.frame[0].abs() > 0.01) {
            return heard.at;
        }
    }
}

/// Plays `late_ms` after the drums, up to the results.
fn play_along(game: &mut HeadlessGame, late_ms: u64) {
    let first = next_sound(game);
    (0..NOTES as u64).for_each(|note| tap_at(game, D, first + ms(1_000 + 500 * note + late_ms)));
    game.wait(ms(3_000));
}

fn mean_error_ms(home: &Home) -> i64 {
    (lanes_of(&home.take_replay()).tally().mean_error().micros() + 500).div_euclid(1_000)
}

fn offset_row(game: &mut HeadlessGame) -> Value {
    menu(game).rows.into_iter().find(|row| row.label == "Song offset").unwrap().value
}

#[test]
fn playing_with_the_music_is_on_time_and_the_replay_sounds_with_it() {
    let home = Home::new();
    let chart = late_song(&home, 37, 1.0);
    let mut game = start(&home, &chart);
    play_along(&mut game, 0);
    assert_eq!(menu(&mut game).text, "");
    let replay = home.take_replay();
    assert!(errors(&replay).iter().all(|error| error.abs() < Time::from_millis(1)));
    assert_eq!(lanes_of(&replay).setup().chart.notes()[0].time, Time::from_millis(963));

    let mut game = home.start(Launch::Watch(replay.into()), KITTY);
    let first = next_sound(&mut game);
    game.wait_until(first + ms(999));
    assert!(scene(&mut game).notes[0].ahead.abs() < 0.003);
}

#[test]
fn an_offset_from_before_there_was_measuring_replaces_the_measurement() {
    let home = Home::new();
    let chart = late_song(&home, 37, 1.0);
    let id = Library::find(&chart, &home.folders()).unwrap().id;
    let home = home.with_settings(&format!("[song_offsets_ms]\n{id} = 30"));
    play_along(&mut start(&home, &chart), 0);
    assert_eq!(mean_error_ms(&home), 7);
}

#[test]
fn the_device_is_blamed_only_where_the_song_is_known_to_be_in_sync() {
    let home = Home::new();
    let chart = late_song(&home, -25, 1.0);
    let first_fix = |game: &mut HeadlessGame| {
        menu(game).rows.into_iter().map(|row| row.label).find(|it| it.starts_with("Fix")).unwrap()
    };
    let mut game = start(&home, &chart);
    play_along(&mut game, 30);
    assert!(
        menu(&mut game).text.ends_with("30 ms late. The song is in sync, so it is this device.")
    );
    assert_eq!((first_fix(&mut game), mean_error_ms(&home)), ("Fix all songs".into(), 30));
    // It starts from the measurement.
    game.choose("Fix this song", &[Enter]);
    game.choose("Play again", &[Enter]);
    game.wait(ms(300));
    game.device.take_heard();
    play_along(&mut game, 10);
    assert!(menu(&mut game).text.ends_with("20 ms early. This song may be out of sync."));
    assert_eq!(first_fix(&mut game), "Fix this song");
}

#[test]
fn the_options_show_the_measurement_and_can_overrule_and_restore_it() {
    let home = Home::new();
    let chart = late_song(&home, 37, 1.0);
    let lag = Song::read(&chart).unwrap().lag(None, &home.folders()).time().micros() as f64 / 1e3;
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    search(&mut game, "late stepm");
    game.tap(&[Tab]);
    let measured = Value::Choice(format!("+{lag} ms, measured"));
    assert_eq!(offset_row(&mut game), measured);
    game.choose("Song offset", &[Right, Right]);
    assert_eq!(
        offset_row(&mut game),
        Value::Choice(format!("+{:.1} ms, yours", lag + 2.0).replace(".0", ""))
    );
    game.tap(&[Backspace]);
    assert_eq!(offset_row(&mut game), measured);
    game.tap(&[Left, Right]);
    assert_eq!(offset_row(&mut game), measured);
    assert!(!home.settings().contains("late"), "{}", home.settings());
}

#[test]
fn a_song_is_measured_once_and_again_when_its_notes_or_its_sound_change() {
    let home = Home::new();
    let lag = |chart: &PathBuf| Song::read(chart).unwrap().lag(Some(0), &home.folders());
    let millis = |lag: Lag| (lag.time().micros() + 500).div_euclid(1_000);
    let chart = late_song(&home, 37, 1.0);
    assert_eq!(millis(lag(&chart)), 37);
    let kept = home.folders().lags().read_dir().unwrap().next().unwrap().unwrap().path();
    for (text, wanted) in [("[5000]", 5), ("[50", 37)] {
        fs::write(&kept, text).unwrap();
        assert_eq!(millis(lag(&chart)), wanted);
    }
    fs::write(&chart, fs::read_to_string(&chart).unwrap().replace("-0.963", "-1.02")).unwrap();
    assert_eq!(millis(lag(&chart)), -20);
    drums(&chart.with_file_name("drums.wav"), 0.0);
    assert_eq!(lag(&chart), Lag::Usual(Time::ZERO));
    write(home.folders().songs().join("Pack.ini"), "[Group]\nSyncOffset=ITG");
    assert_eq!(lag(&chart), Lag::Usual(Time::from_millis(9)));
}
