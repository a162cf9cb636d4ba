//! Frets on Fire folders, and those of later games with a track to each instrument.

use std::fs;

use downbeat_charts::{ImportError, Imported, read, read_folder};
use downbeat_sim::Time;
use tempfile::TempDir;

use crate::bad_input::{check_refused, shown};
use crate::files::folder;
use crate::{import, listed, seconds};

/// Each event is its ticks since the last, under 128, and its bytes. A beat has 60 ticks.
pub fn midi(tracks: &[&[&[u8]]]) -> Vec<u8> {
    let mut bytes = [&b"MThd\0\0\0\x06\0\x01\0"[..], &[tracks.len() as u8, 0, 60]].concat();
    for events in tracks {
        let body = [&events.concat()[..], b"\0\xff\x2f\0"].concat();
        bytes.extend([&b"MTrk"[..], &(body.len() as u32).to_be_bytes(), &body].concat());
    }
    bytes
}

/// A beat of 0.6 s, so a tick is 10 ms.
pub const TEMPO: &[u8] = b"\0\xff\x51\x03\x09\x27\xc0";
pub const GUITAR: &[u8] = b"\0\xff\x03\x0bPART GUITAR";
const BASS: &[u8] = b"\0\xff\x03\x09PART BASS";
const DRUMS: &[u8] = b"\0\xff\x03\x0aPART DRUMS";

const fn on(ticks: u8, key: u8) -> [u8; 4] {
    [ticks, 0x90, key, 100]
}

const fn off(ticks: u8, key: u8) -> [u8; 4] {
    [ticks, 0x80, key, 0]
}

fn notes(tracks: &[&[&[u8]]]) -> Result<Imported, ImportError> {
    import("nowhere/notes.mid", midi(tracks))
}

pub fn names(song: &Imported) -> Vec<&str> {
    song.charts.iter().map(|named| named.name.as_str()).collect()
}

#[test]
fn the_original_game_plays_its_first_two_tracks() {
    let song = notes(&[&[TEMPO, &on(0, 96)], &[&on(0, 60), &on(0, 65)], &[&on(0, 72)]]).unwrap();
    assert_eq!(names(&song), ["Supaeasy", "Amazing"]);
    assert_eq!((song.title.as_str(), song.charts[0].chart.lanes()), ("nowhere", 5));
}

#[test]
fn later_games_have_a_track_to_each_part() {
    let drums = [DRUMS, &on(0, 96), &on(0, 101), &off(99, 96)];
    let vocals = [&b"\0\xff\x03\x0bPART VOCALS"[..], &on(0, 60)];
    let guitar = [GUITAR, &on(0, 72), &on(0, 77), &on(0, 95)];
    let song = notes(&[&[TEMPO], &vocals, &drums, &[BASS, &on(0, 84)], &guitar]).unwrap();
    assert_eq!(names(&song), ["Medium", "Bass Hard", "Drums Expert"]);
    let drums = Imported::clone(&song).charts.pop().unwrap().chart;
    assert_eq!((drums.lanes(), drums.end()), (6, Time::ZERO));
    assert_eq!(listed(Ok(song)), "0:0:tap");
    let opens = notes(&[&[GUITAR, b"\0\xff\x01\x10[ENHANCED_OPENS]", &on(60, 95)]]);
    assert_eq!(listed(opens), "0.5:5:tap");
}

#[test]
fn phase_shift_marks_open_strings_for_one_difficulty() {
    let mark = |ticks: u8, is_on: u8| [ticks, 0xf0, 8, b'P', b'S', 0, 0, 3, 1, is_on, 0xf7];
    let marked = [&mark(0, 1)[..], &on(0, 96), &on(0, 60), &mark(10, 0), &on(0, 96)].concat();
    let instant = [&on(10, 97)[..], &mark(0, 1), &mark(0, 0)].concat();
    let mut song = notes(&[&[TEMPO], &[GUITAR, &marked, &instant]]).unwrap();
    assert_eq!(song.charts.remove(0).chart.lanes(), 5);
    assert_eq!(listed(Ok(song)), "0:5:tap 0.1:0:tap 0.2:5:tap");
}

#[test]
fn the_second_pedal_is_a_kick() {
    assert_eq!(listed(notes(&[&[TEMPO], &[DRUMS, &on(10, 95)]])), "0.1:0:tap");
}

#[test]
fn each_game_has_its_own_shortest_hold() {
    let chord = [on(0, 96), on(0, 97), on(0, 98), on(0, 99)].concat();
    let ends = [off(16, 96), off(1, 97), off(3, 98), off(1, 99)].concat();
    let original = listed(notes(&[&[TEMPO, &chord, &ends]]));
    assert_eq!(original, "0:0:tap 0:1:hold:0.17 0:2:hold:0.2 0:3:hold:0.21");
    let later = listed(notes(&[&[TEMPO], &[GUITAR, &chord, &ends]]));
    assert_eq!(later, "0:0:tap 0:1:tap 0:2:tap 0:3:hold:0.21");
}

#[test]
fn a_sustain_leaves_time_to_press_its_key_again() {
    let run = [on(0, 96), off(60, 96), on(0, 96), off(18, 96), on(0, 96), off(18, 96)].concat();
    assert_eq!(listed(notes(&[&[TEMPO, &run]])), "0:0:hold:0.5 0.6:0:tap 0.78:0:hold:0.96");
}

#[test]
fn notes_follow_the_tempo_map() {
    let (twice_as_fast, waltz) =
        (b"\x3c\xff\x51\x03\x04\x93\xe0", b"\0\xff\x58\x04\x03\x02\x18\x08");
    // A silent press is a release, here with a running status carried over a text event.
    let guitar = [GUITAR, &on(30, 100), b"\0\xff\x01\x01x", &[90, 100, 0]];
    let song = notes(&[&[TEMPO, waltz, twice_as_fast], &guitar]).unwrap();
    assert_eq!(seconds(song.tempo.next_bar(Time::ZERO)), 1.2);
    assert_eq!(listed(Ok(song)), "0.3:4:hold:0.9");
}

pub fn song_folder(ini: &str, stems: &[&str]) -> TempDir {
    let dir = folder(&Vec::from_iter(stems.iter().map(|&stem| (stem, 1))));
    let tracks = midi(&[&[TEMPO], &[GUITAR, &on(10, 96), &off(9, 96)], &[BASS, &on(0, 96)]]);
    fs::write(dir.path().join("Notes.mid"), tracks).unwrap();
    fs::write(dir.path().join("Song.INI"), ini).unwrap();
    dir
}

#[test]
fn song_ini_names_and_delays_the_song() {
    let ini = "\u{feff}[Song]\r\n;name = no\r\nName = A=\x1bB: c\r\nartist:Moon\r\nfrets=Crab\r\n\
               DELAY = 250\r\nsustain_cutoff_threshold = 8\r\n[other]\r\ndelay = 9\r\n";
    let dir = song_folder(ini, &[]);
    let song = read(&dir.path().join("Song.INI")).unwrap();
    assert_eq!(read_folder(dir.path()).unwrap().unwrap(), song);
    assert!(shown(&song).starts_with("A=B: c|Moon|Crab|"));
    assert_eq!(seconds(song.tempo.next_bar(Time::ZERO)), 0.25);
    assert_eq!(listed(Ok(song)), "0.35:0:hold:0.44");
}

#[test]
fn the_played_stem_is_the_lead() {
    let cases = [
        ("guitar.ogg preview.ogg", 0, "guitar.ogg"),
        ("Song.ogg guitar.ogg guitar.mp3 drums.ogg", 0, "Song.ogg *guitar.mp3 drums.ogg"),
        ("guitar.ogg rhythm.ogg drums.ogg drums_1.ogg", 1, "guitar.ogg *rhythm.ogg drums_1.ogg"),
    ];
    for (files, chart, wanted) in cases {
        let dir = song_folder("", &Vec::from_iter(files.split(' ')));
        let stems = read_folder(dir.path()).unwrap().unwrap().open_audio(Some(chart)).unwrap();
        let stems = stems.iter().map(|stem| {
            let name = stem.name.file_name().unwrap().display();
            format!("{}{name}", if stem.is_lead { "*" } else { "" })
        });
        assert_eq!(stems.collect::<Vec<_>>().join(" "), wanted);
    }
    let silent = song_folder("", &["preview.ogg"]);
    check_refused(
        read_folder(silent.path()).unwrap().unwrap().open_audio(None),
        "Notes",
        "no audio",
    );
}

#[test]
fn folders_that_are_refused() {
    let whole = midi(&[&[TEMPO], &[&on(0, 96)]]);
    for end in 4..whole.len() - 4 {
        check_refused(import("nowhere/notes.mid", &whole[..end]), "notes.mid", "cut short");
    }
    for division in [[0, 0], [0x80, 4]] {
        let bytes = [&whole[..12], &division, &whole[14..]].concat();
        check_refused(import("nowhere/notes.mid", bytes), "notes.mid", "does not count in beats");
    }
    check_refused(import("nowhere/notes.mid", "OggS"), "notes.mid", "not a MIDI file");
    check_refused(notes(&[&[TEMPO, &on(0, 30)]]), "notes.mid", "no track has notes");
    check_refused(notes(&[&[b"\xff\xff\xff", &on(0x7f, 96)]]), "notes.mid", "24 hours");
    check_refused(import("nowhere/song.ini", "[song]"), "song.ini", "no notes.mid");
}
