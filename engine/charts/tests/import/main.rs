//! The importers, through the crate's public face.

mod bad_input;
mod bms;
mod clone_hero;
mod exactness;
mod expected;
mod files;
mod flaws;
mod frets;
mod fuzz;
mod generated;
mod keysounds;
mod lag;
mod names;
mod notes;
mod osr;
mod osr_file;
mod osu;
mod osz;
mod other_games;
mod packs;
mod patterns;
mod pictures;
mod quaver;
mod scrolling;
mod syntax;
mod timing;
mod tja;
mod unread;
mod writing;

use std::path::Path;

use downbeat_charts::{ImportError, Imported};
use downbeat_sim::{Chart, Time};
use proptest::test_runner::{Config, RngSeed};

/// Two measures with a tap on each beat. At 60 BPM, beat `n` is at `n` seconds.
const BEATS: &str = "1\n1\n1\n1\n,\n1\n1\n1\n1\n";

fn import(name: &str, text: impl AsRef<[u8]>) -> Result<Imported, ImportError> {
    downbeat_charts::read_bytes(Path::new(name), text.as_ref())
}

/// An .sm's `#NOTES`.
fn sm_chart(style: &str, rows: &str) -> String {
    format!("\n#NOTES:{style}:me:Hard:7:0,0:\n{rows};\n")
}

/// An .ssc's chart, with `tags` of its own.
fn ssc_chart(tags: &str, rows: &str) -> String {
    format!("\n#NOTEDATA:;#STEPSTYPE:dance-single;#DIFFICULTY:Hard;{tags}\n#NOTES:\n{rows};\n")
}

fn sm(header: &str, rows: &str) -> Result<Imported, ImportError> {
    import("song.sm", header.to_owned() + &sm_chart("dance-single", rows))
}

fn ssc(header: &str, rows: &str) -> Result<Imported, ImportError> {
    import("song.ssc", header.to_owned() + &ssc_chart("", rows))
}

fn seconds(time: Time) -> f64 {
    time.micros() as f64 / 1e6
}

fn times(chart: &Chart) -> Vec<f64> {
    chart.notes().iter().map(|note| seconds(note.time)).collect()
}

/// The first chart, with each note as `seconds:lane:kind`, and then `:seconds` if it has an end.
fn listed(song: Result<Imported, ImportError>) -> String {
    let song = song.unwrap();
    let notes = song.charts[0].chart.notes().iter().map(|note| {
        let end = note.kind.end().map_or(String::new(), |end| format!(":{}", seconds(end)));
        format!("{}:{}:{}{end}", seconds(note.time), note.lane, note.kind.name())
    });
    notes.collect::<Vec<_>>().join(" ")
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
