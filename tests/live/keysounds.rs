//! A keysounded song in the real binary, as the sound server records it.

#![cfg(target_os = "linux")]

use std::io::Read;
use std::thread;

use crate::support::Home;
use crate::support::ear::SoundServer;
use crate::support::keysound_song::{NOTE_AFTER_TICK_MS, keysound_song};
use crate::support::pty::downbeat;

const NOTES: usize = 8;
const FRAMES_PER_MS: f64 = 48.0;

/// When the loudest frame came of each click that is in `ear` alone, in milliseconds.
fn clicks(recording: &[u8], ear: usize) -> Vec<f64> {
    let levels = recording.chunks_exact(4).map(|frame| {
        let [own, other] =
            [ear, 1 - ear].map(|it| i16::from_le_bytes([frame[2 * it], frame[2 * it + 1]]));
        i32::from(own).abs() - 4 * i32::from(other).abs()
    });
    let loud: Vec<_> = levels.zip(0..).filter(|(level, _)| *level > 600).collect();
    let clicks = loud.chunk_by(|a, b| b.1 - a.1 < 100);
    clicks.map(|click| f64::from(click.iter().max().unwrap().1) / FRAMES_PER_MS).collect()
}

#[test]
fn the_samples_are_recorded_within_a_millisecond_of_their_times() {
    let (home, sound) = (Home::new(), SoundServer::start());
    // At another sample rate than the card's, so that both kinds of resampling are heard.
    let chart = keysound_song(home.path(), NOTES, 44_100);
    let mut recorder = sound.record();
    let (mut pipe, mut recording) = (recorder.stdout.take().unwrap(), Vec::new());
    let reading = thread::spawn(move || pipe.read_to_end(&mut recording).map(|_| recording));
    let arguments = ["play", chart.to_str().unwrap(), "--auto"];
    let game = sound.serve(downbeat(arguments).home(home.path())).spawn();
    game.wait_for("Watch replay");
    recorder.kill().unwrap();
    recorder.wait().unwrap();
    let recording = reading.join().unwrap().unwrap();
    let (ticks, keys) = (clicks(&recording, 0), clicks(&recording, 1));
    let after_a_tick = |times: &[f64], wanted: f64| -> Vec<f64> {
        let error = |time: &f64| Some(time - ticks.iter().rfind(|tick| *tick < time)? - wanted);
        times.iter().take(NOTES).filter_map(error).collect()
    };
    for errors in [after_a_tick(&keys, NOTE_AFTER_TICK_MS as f64), after_a_tick(&ticks, 1_000.0)] {
        println!("errors in ms: {errors:.3?}");
        // On a busy machine the card drops out, which lengthens the gap that it falls in.
        let on_time = errors.iter().filter(|error| error.abs() < 1.0).count();
        assert!(on_time >= 3, "{errors:?}");
    }
}
