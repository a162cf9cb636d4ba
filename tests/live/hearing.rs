//! The real binary on a terminal, with a real sound server. Nothing here asserts on speed: a busy
//! machine may make presses late, but never makes a play differ from its replay.

#![cfg(target_os = "linux")]

use std::time::Duration;

use crate::support::ear::{Daemon, Ear, SoundServer, click_song, wait_until};
use crate::support::pty::{Kind, Pty, downbeat};
use crate::support::{Home, public};
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(60);

fn start(home: &Home, sound: &SoundServer, kind: Kind, song: &str) -> Pty {
    let replay = home.file("play.dbr");
    let arguments = ["play", song, "--judge", "downbeat", "--no-fail", "--record", &replay];
    sound.serve(downbeat(arguments).kind(kind).size(80, 24).home(home.path())).spawn()
}

fn play_by_ear(game: &Pty, ear: &Ear, notes: usize) {
    for _ in 0..notes {
        wait_until(ear.next_note());
        game.tap("d");
    }
}

/// Quits, and checks that the replay verifies to the hash that the live play printed.
fn finish(mut game: Pty, home: &Home) -> Value {
    game.send("\x03");
    assert!(game.finish().success(), "{}", game.text());
    let replay = home.json(&["replay", "show", "play.dbr"]);
    let hash = replay["hash"].as_str().unwrap();
    assert!(game.text().replace('\n', "").contains(hash), "{}", game.text());
    assert!(home.printed(&["replay", "verify", "play.dbr"]).contains(hash));
    replay
}

fn hits(replay: &Value) -> i64 {
    ["perfect", "good"].iter().map(|grade| replay["result"][grade].as_i64().unwrap()).sum()
}

#[test]
fn a_level_is_heard_played_and_replayed_under_either_server_with_and_without_key_releases() {
    for (kind, daemon) in [(Kind::Kitty, Daemon::PipeWire), (Kind::Plain, Daemon::PulseAudio)] {
        let (home, sound) = (Home::new(), SoundServer::of(daemon));
        let ear = sound.listen();
        let game = start(&home, &sound, kind, &click_song(&home, 12));
        play_by_ear(&game, &ear, 8);
        ear.hits.recv_timeout(PATIENCE).expect("a hit sound is heard");
        game.wait_for("Watch replay");
        let replay = finish(game, &home);
        assert!(hits(&replay) > 0 && replay["result"]["score"].as_i64() > Some(0), "{replay}");
        assert_eq!(replay["result"]["outcome"], "cleared");
        assert_eq!(replay["result"]["tap_only"], kind == Kind::Plain);
    }
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn a_real_song_is_heard_and_its_notes_are_hit_in_their_own_lanes() {
    let song = public("songs/Goin' Under/Goin' Under.sm");
    let (home, sound, song) = (Home::new(), SoundServer::start(), song.to_str().unwrap());
    let ear = sound.listen();
    let game = start(&home, &sound, Kind::Kitty, song);
    ear.clicks.recv_timeout(PATIENCE).expect("the music is heard");
    // Only one key, so that a hit anywhere else is a fault. It is pressed inside any note's window.
    game.wait_until("a hit", |game| {
        game.tap("d");
        game.text().contains("PERFECT") || game.text().contains("GOOD")
    });
    let replay = finish(game, &home);
    let hit = replay["judgements"].as_array().unwrap().iter().filter(|it| it["grade"] != "miss");
    let lanes: Vec<_> = hit.map(|judgement| &judgement["lane"]).collect();
    assert!(!lanes.is_empty() && lanes.iter().all(|lane| **lane == 0), "{lanes:?}");
}

#[test]
fn a_killed_sound_server_pauses_the_play_until_it_is_back() {
    let (home, mut sound) = (Home::new(), SoundServer::start());
    let ear = sound.listen();
    let game = start(&home, &sound, Kind::Kitty, &click_song(&home, 120));
    ear.next_note();
    sound.kill();
    game.wait_for("audio device was lost");
    game.wait_for("Resume");
    sound.restart();
    play_by_ear(&game, &sound.listen(), 8);
    assert!(!String::from_utf8_lossy(&game.raw()).contains("ALSA"));
    assert!(hits(&finish(game, &home)) > 0);
}

#[test]
fn another_default_output_pauses_the_play_and_takes_over() {
    for daemon in [Daemon::PulseAudio, Daemon::PipeWire] {
        let (home, sound) = (Home::new(), SoundServer::of(daemon));
        let ear = sound.listen();
        let game = start(&home, &sound, Kind::Kitty, &click_song(&home, 120));
        ear.next_note();
        let earbuds = "sink_name=earbuds sink_properties=device.description=Earbuds norewinds=1";
        sound.pactl(&format!("load-module module-null-sink {earbuds}"));
        sound.pactl("set-default-sink earbuds");
        game.wait_for("The sound is back");
        let log = std::fs::read_to_string(home.file("cache/downbeat.log")).unwrap();
        let (before, after) = log.split_once("no sound").unwrap();
        assert!(!before.contains("Earbuds") && after.contains("Earbuds"), "{log}");
        assert!(after.contains(&format!("{daemon:?}")), "{log}");
    }
}

#[test]
fn the_buffer_that_a_device_needed_is_kept_for_the_next_run() {
    let (home, sound) = (Home::new(), SoundServer::start());
    let mut game = start(&home, &sound, Kind::Kitty, &click_song(&home, 120));
    let log = || std::fs::read_to_string(home.file("cache/downbeat.log")).unwrap_or_default();
    game.wait_until("a larger buffer", |game| {
        // Both signals from one shell, so that the stall is one that a buffer could bridge.
        let stall =
            format!("kill -s STOP {0}; sleep 0.02; kill -s CONT {0}; sleep 0.3", game.pid());
        assert!(std::process::Command::new("sh").args(["-c", &stall]).status().unwrap().success());
        log().contains("trying a larger buffer")
    });
    game.send("\x03");
    assert!(game.finish().success());
    let kept = std::fs::read_to_string(home.file("cache/hardware.json")).unwrap();
    let kept: Value = serde_json::from_str(&kept).unwrap();
    assert!(kept["buffers"]["Null Output"]["setbacks"].as_u64() >= Some(1), "{kept}");

    let slow = r#"{"buffers": {"Null Output": {"frames": 2048, "setbacks": 3}}}"#;
    std::fs::write(home.file("cache/hardware.json"), slow).unwrap();
    let mut doctor = sound.serve(downbeat(["doctor"]).size(200, 40).home(home.path())).spawn();
    assert!(doctor.finish().success());
    let frames = doctor.text().split_once("Audio buffer").unwrap().1.to_owned();
    assert!(frames.split_whitespace().next().unwrap().parse::<u32>().unwrap() >= 2_048, "{frames}");
}

#[test]
fn a_terminal_that_stops_reading_stops_neither_the_keys_nor_the_sound() {
    let (home, sound) = (Home::new(), SoundServer::start());
    let ear = sound.listen();
    let game = start(&home, &sound, Kind::Kitty, &click_song(&home, 120));
    game.wait_for("pause");
    game.throttle(Some(0));
    // Long enough for every buffer on the way to fill.
    for _ in 0..6 {
        ear.next_note();
    }
    play_by_ear(&game, &ear, 8);
    ear.hits.recv_timeout(PATIENCE).expect("a hit sound is heard");
    game.throttle(None);
    assert!(hits(&finish(game, &home)) > 0);
}

#[test]
fn with_no_audio_device_it_says_so_and_plays_to_the_end() {
    let home = Home::new();
    let song = click_song(&home, 4);
    let game = downbeat(["play", &song, "--auto", "--record", &home.file("play.dbr")]).spawn();
    game.wait_for("No audio");
    game.wait_for("Watch replay");
    assert!(!String::from_utf8_lossy(&game.raw()).contains("ALSA lib"));
    assert_eq!(finish(game, &home)["result"]["score"], 1_000_000);
}

#[test]
fn doctor_reports_the_device_and_where_files_are() {
    let (home, sound) = (Home::new(), SoundServer::start());
    let mut doctor = sound.serve(downbeat(["doctor"]).size(200, 40).home(home.path())).spawn();
    assert!(doctor.finish().success());
    for wanted in ["48000 Hz", "Audio latency", "downbeat calibrate", &home.file("settings.toml")] {
        assert!(doctor.text().contains(wanted), "{}", doctor.text());
    }
}
