//! Songs in each codec, whatever their files are called.

use std::fs;
use std::path::{Path, PathBuf};

use crate::library::{osu, write};
use crate::player::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../audio/fixtures").join(name)
}

/// In milliseconds: where its loudest frame is, and how long it is.
fn exported(home: &Home, song: &Song) -> [u32; 2] {
    song.export(&home.path().join("out.wav")).unwrap();
    let wav = hound::WavReader::open(home.path().join("out.wav")).unwrap();
    let (frames, sample_rate) = (wav.duration(), wav.spec().sample_rate);
    let left = wav.into_samples::<i16>().map(Result::unwrap).step_by(2);
    [left.zip(0..).max().unwrap().1, frames].map(|frame| frame * 1_000 / sample_rate)
}

#[test]
fn a_chart_plays_its_audio_under_the_name_of_any_codec() {
    for (name, fixture_name) in [("a.mp3", "aac.m4a"), ("a.wma", "opus.ogg"), ("a.mp4", "film.mp4")]
    {
        let home = Home::new();
        fs::copy(fixture(fixture_name), home.path().join(name)).unwrap();
        let chart = write(home.path().join("a.osu"), &osu("Hard", 4, 1).replace("a.mp3", name));
        assert_eq!(exported(&home, &Song::read(&chart).unwrap()), [250, 750], "{name}");
    }
}

#[test]
fn audio_is_a_song_under_any_name_but_that_of_a_chart() {
    let home = Home::new();
    let read_as = |name: &str| {
        fs::copy(fixture("aac.m4a"), home.path().join(name)).unwrap();
        Song::read(&home.path().join(name))
    };
    for name in ["a.M4A", "a.mov", "a"] {
        let song = read_as(name).unwrap();
        assert_eq!((&*song.title, exported(&home, &song)), ("Tune", [250, 750]), "{name}");
    }
    assert!(read_as("a.sm").is_err_and(|error| error.to_string().contains("is not a chart")));
}
