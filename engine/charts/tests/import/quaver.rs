//! Quaver's .qua maps and .qp archives.

use std::fs;
use std::io::Read;

use downbeat_charts::{ImportError, Imported, read};
use downbeat_sim::Time;

use crate::bad_input::check_refused;
use crate::bms::samples;
use crate::files::folder;
use crate::frets::names;
use crate::osz::zipped;
use crate::{import, listed, seconds};

pub const MAP: &str = "AudioFile: a.mp3\r
Title: 'Tide: it''s # high'\r
Artist: 311\r
Mode: Keys4\r
TimingPoints:\r
- Bpm: 120\r
  Signature: Triple\r
TimingGroups:\r
  a: !ScrollGroup\r
    InitialScrollVelocity: 1\r
HitObjects:\r
- Lane: 1\r
  KeySounds: &o0 []\r
- StartTime: 500.5\r
  Lane: 4\r
  EndTime: 900\r
  KeySounds: *o0\r
- {StartTime: -20, Lane: 2, EndTime: 0}\r
- {StartTime: 700, Lane: 3, Type: Mine}\r
";

fn qua(text: &str) -> Result<Imported, ImportError> {
    import("a.qua", text)
}

#[test]
fn a_value_that_is_left_out_is_zero() {
    let song = qua(MAP).unwrap();
    assert_eq!((&*song.title, &*song.artist), ("Tide: it's # high", "311"));
    assert_eq!(seconds(song.tempo.next_bar(Time::ZERO)), 1.5);
    assert_eq!(listed(Ok(song)), "-0.02:1:tap 0:0:tap 0.5005:3:hold:0.9 0.7:2:mine");
}

#[test]
fn the_scratch_key_is_a_lane_if_it_is_used() {
    let lanes = |head: &str, lane: u8| {
        let song = qua(&format!("{head}\nHitObjects: [{{Lane: 1}}, {{Lane: {lane}}}]")).unwrap();
        (song.charts[0].chart.lanes(), song.skipped.len())
    };
    assert_eq!(lanes("Mode: Keys7\nHasScratchKey: true", 7), (7, 0));
    assert_eq!(lanes("Mode: Keys7\nHasScratchKey: true", 8), (8, 0));
    assert_eq!(lanes("Mode: 2", 8), (7, 1));
    assert_eq!(lanes("Mode: Keys10", 2), (10, 0));
}

#[test]
fn keysounds_and_sound_effects() {
    let text = "CustomAudioSamples: [{Path: a.wav}, {Path: b.wav}]
SoundEffects: [{StartTime: 250, Sample: 2}, {Sample: 3}]
HitObjects:
- {Lane: 1, KeySounds: &both [{Sample: 1, Volume: 40}, {Sample: 2}]}
- {StartTime: 500, Lane: 2, KeySounds: *both}";
    let song = qua(text).unwrap();
    assert_eq!(samples(&song), "0:0:a.wav 0:0:b.wav 0.5:1:a.wav 0.5:1:b.wav 0.25:-:b.wav");
    let keys = &song.keysounds(None).unwrap().keys;
    assert_eq!([0, 1].map(|key| keys[key].sample.volume_percent), [40, 100]);
}

#[test]
fn an_archive_is_a_song_with_its_audio() {
    let dir = folder(&[]);
    let entries = [("1.qua", MAP), ("2.QUA", MAP), ("3.qua", "- ["), ("A.mp3", "music")];
    fs::write(dir.path().join("a.qp"), zipped(entries)).unwrap();
    let song = read(&dir.path().join("a.qp")).unwrap();
    assert_eq!((names(&song), song.skipped.len()), (vec!["1", "2"], 1));
    let mut audio = String::new();
    song.open_audio(Some(1)).unwrap()[0].file.read_to_string(&mut audio).unwrap();
    assert_eq!(audio, "music");
}

#[test]
fn files_that_are_refused() {
    check_refused(qua("Dear diary"), "a.qua", "is not a chart");
    check_refused(qua("Mode: Keys4\nTitle: 'a"), "a.qua", "not valid YAML");
    check_refused(qua("Mode: Keys4\nHitObjects: []"), "a.qua", "no notes");
    check_refused(qua("Mode: Drums"), "a.qua", "its mode is \"Drums\"");
    check_refused(qua(&"- ".repeat(100_000)), "a.qua", "more than 32 lists");
    check_refused(import("a.qp", zipped([("a.osu", "")])), "a.qp", "holds no .qua");
    // Each line is nine of the one before.
    let line = |n: u32| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let laughs: String = (1..40).map(line).collect();
    assert!(qua(&format!("a0: &a0 ha\n{laughs}{MAP}")).is_ok());
}
