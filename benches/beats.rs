//! How well and how fast `downbeat beats` finds beats, beside `aubiotrack`.
//!
//! It scores the built-in songs. With `DOWNBEAT_TEST_DATA` it adds the reference songs, of which
//! eight need `sox` and Debian's `fretsonfire-songs-muldjord` and `fretsonfire-songs-sectoid`.

#[path = "support/recordings.rs"]
mod recordings;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use downbeat_sim::Position;
use downbeat_synth::Score;
use recordings::{children, downbeat, numbers, run};

struct Song {
    name: String,
    audio: PathBuf,
    beats: Vec<f64>,
}

fn built_in(scratch: &Path) -> Vec<Song> {
    let export = |song: &downbeat_content::songs::BuiltIn| {
        let audio = scratch.join(song.id).with_extension("wav");
        run(downbeat(scratch).args(["songs", "export", song.id, "-o"]).arg(&audio));
        let score = Score::parse(song.score).unwrap();
        let beats = (0..).map(|beat| score.tempo().time_at(Position::from_beats(beat)));
        // The last 2.5 s are the ring-out.
        let end = score.length().micros() as f64 / 1e6 - 2.6;
        let beats = beats.map(|beat| beat.micros() as f64 / 1e6).take_while(|&beat| beat < end);
        Song { name: song.id.into(), audio, beats: beats.collect() }
    };
    downbeat_content::songs::SONGS.iter().map(export).collect()
}

fn references(songs: &Path, scratch: &Path) -> Vec<Song> {
    let song = |(name, folder, beats): (String, PathBuf, _)| {
        let mut stems = children(folder);
        stems.retain(|file| file.extension().is_some_and(|kind| kind == "ogg"));
        let mut audio = stems[0].clone();
        if stems.len() > 1 {
            audio = scratch.join(&name).with_extension("wav");
            run(Command::new("sox").arg("-m").args(&stems).arg(&audio));
        }
        Song { name, audio, beats }
    };
    recordings::references(songs).into_iter().map(song).collect()
}

/// Beats are further apart than two windows, so none can match twice.
fn f_measure(found: &[f64], truth: &[f64], window: f64) -> f64 {
    let is_found = |beat: &&f64| found.iter().any(|found| (found - *beat).abs() <= window);
    2.0 * truth.iter().filter(is_found).count() as f64 / (found.len() + truth.len()) as f64
}

/// What a command prints, and the seconds that it takes.
fn timed(command: &mut Command) -> (Vec<f64>, f64) {
    let start = Instant::now();
    let text = run(command);
    (numbers(&text), start.elapsed().as_secs_f64())
}

fn report(songs: &[Song]) {
    let columns = ["F 70 ms", "F 25 ms", "charted", "seconds", "aubio F", "aubio s"];
    println!("{:24}{}", "", columns.map(|name| format!("{name:>9}")).concat());
    let print = |name: &str, row: [f64; 6]| {
        println!("{name:24}{}", row.map(|figure| format!("{figure:9.3}")).concat());
    };
    let mut means = [0.0; 6];
    for Song { name, audio, beats } in songs {
        let home = tempfile::tempdir().unwrap();
        let (found, ours) = timed(downbeat(home.path()).arg("beats").arg(audio));
        let (rival, theirs) = timed(Command::new("aubiotrack").arg(audio));
        // A reference lists no beats before its chart's first note or after its last.
        let span = beats[0] - 0.07..beats[beats.len() - 1] + 0.07;
        let charted: Vec<_> = found.iter().copied().filter(|beat| span.contains(beat)).collect();
        let row = [
            f_measure(&found, beats, 0.07),
            f_measure(&found, beats, 0.025),
            f_measure(&charted, beats, 0.025),
            ours,
            f_measure(&rival, beats, 0.07),
            theirs,
        ];
        print(name, row);
        means = std::array::from_fn(|column| means[column] + row[column] / songs.len() as f64);
    }
    print("mean", means);
    println!("{:.1} times as fast as aubiotrack\n", means[5] / means[3]);
}

fn main() {
    if Command::new("aubiotrack").arg("--help").output().is_err() {
        return println!("This needs aubiotrack, from Debian's aubio-tools.");
    }
    let scratch = tempfile::tempdir().unwrap();
    report(&built_in(scratch.path()));
    if let Some(data) = std::env::var_os("DOWNBEAT_TEST_DATA") {
        report(&references(&Path::new(&data).join("songs"), scratch.path()));
    }
}
