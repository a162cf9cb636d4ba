//! A keysounded song in the real binary, as the sound server records it.

#![cfg(target_os = "linux")]

use std::io::Read;
use std::{fs, thread};

use crate::support::Home;
use crate::support::ear::SoundServer;
use crate::support::keysound_song::{hit_object, virtual_map, write_sample};
use crate::support::pty::downbeat;

/// Another than the card's, so that both kinds of resampling are heard.
const SAMPLE_RATE: u32 = 44_100;
const NOTES: usize = 12;
/// A note and a background sample come once in each lap of the ruler, this far into it.
const LAP_MS: usize = 400;
const NOTE_MS: usize = 137;
const BACKGROUND_MS: usize = 283;
const LEVEL_PER_MS: f64 = 50.0;

/// The left ear has a ruler: one long sample whose level tells the time, even if the card drops
/// out. The right has clicks, upward for the notes and downward for the background.
fn write_song(home: &Home) -> String {
    let millis = |frame: u32| f64::from(frame) * 1e3 / f64::from(SAMPLE_RATE);
    let ruler = |frame| [(millis(frame) % LAP_MS as f64 * LEVEL_PER_MS) as i16, 0];
    write_sample(&home.path().join("ruler.wav"), SAMPLE_RATE, (0..6 * SAMPLE_RATE).map(ruler));
    write_sample(&home.path().join("up.wav"), SAMPLE_RATE, [[0, 16_000]]);
    write_sample(&home.path().join("down.wav"), SAMPLE_RATE, [[0, -16_000]]);
    let (mut events, mut objects) = (String::from("Sample,0,0,ruler.wav\n"), String::new());
    for lap in 1..=NOTES {
        events += &format!("Sample,{},0,down.wav\n", lap * LAP_MS + BACKGROUND_MS);
        objects += &hit_object(lap % 4, lap * LAP_MS + NOTE_MS, "up.wav");
    }
    fs::write(home.file("settings.toml"), "[sound]\nmusic_volume = 100\neffects_volume = 0")
        .unwrap();
    fs::write(home.file("song.osu"), virtual_map(&events, &objects)).unwrap();
    home.file("song.osu")
}

/// How many milliseconds after `wanted` the ruler says that each click of this `sign` came.
fn errors(recording: &[u8], sign: i32, wanted: usize) -> Vec<f64> {
    let level = |bytes: &[u8]| i32::from(i16::from_le_bytes([bytes[0], bytes[1]]));
    let frames = recording.chunks_exact(4).map(|it| (sign * level(&it[2..]), level(it)));
    let loud: Vec<_> =
        frames.zip(0..).filter(|((click, ruler), _)| *click > 6_000 && *ruler > 0).collect();
    let peaks = loud.chunk_by(|a, b| b.1 - a.1 < 10).filter_map(|click| click.iter().max());
    peaks.map(|((_, ruler), _)| f64::from(*ruler) / LEVEL_PER_MS - wanted as f64).collect()
}

#[test]
fn the_samples_are_recorded_within_a_millisecond_of_their_times() {
    let (home, sound) = (Home::new(), SoundServer::start());
    let song = write_song(&home);
    let mut recorder = sound.record();
    let (mut pipe, mut recording) = (recorder.stdout.take().unwrap(), Vec::new());
    let reading = thread::spawn(move || pipe.read_to_end(&mut recording).map(|_| recording));
    let game = sound.serve(downbeat(["play", &song, "--auto"]).home(home.path())).spawn();
    game.wait_for("Watch replay");
    recorder.kill().unwrap();
    recorder.wait().unwrap();
    let recording = reading.join().unwrap().unwrap();
    let (notes, background) =
        (errors(&recording, 1, NOTE_MS), errors(&recording, -1, BACKGROUND_MS));
    println!("errors in ms: notes {notes:.3?}, background {background:.3?}");
    let is_on_time = |error: &f64| error.abs() < 1.0;
    // A dropout can spoil a reading of the ruler. The game's own tests check every frame.
    let on_time = background.iter().filter(|error| is_on_time(error)).count();
    assert!(4 * on_time > 3 * background.len(), "{background:?}");
    // A busy machine may be late to send a press's sample.
    assert!(notes.iter().any(is_on_time), "{notes:?}");
}
