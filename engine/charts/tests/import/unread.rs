//! Songs and audio in formats that are not read: each is listed once, with its reason.

use std::fs;
use std::path::{Path, PathBuf};

use downbeat_charts::{
    chart_files_among, is_stem, is_stems_chart, is_unplayable_audio, read, read_folder,
};

use crate::bad_input::check_refused;
use crate::files::folder;
use crate::frets::song_folder;

#[test]
fn the_files_of_a_folder_that_are_read() {
    let cases = [
        ("Notes.chart song.ini song.ogg guitar.ogg", "Notes.chart"),
        ("notes.chart notes.mid song.ini", "notes.mid"),
        ("song.ini song.ogg other.mid", "song.ini"),
        ("song.ini a.sm a.dwi b.ksf", "a.sm"),
        ("c.pms a.BMS b.bme d.bml e.bmson kick.wav", "a.BMS b.bme c.pms d.bml e.bmson"),
        ("old.chart notes.chart", "notes.chart"),
        ("b.ksf a.ksf", "a.ksf"),
        ("a.dwi b.sng c.sng d.qp e.tja f.tja", "a.dwi b.sng c.sng d.qp e.tja f.tja"),
        ("a.olz ._b.olz c.smzip d.osz", "a.olz d.osz"),
    ];
    let paths = |names: &str| names.split(' ').map(PathBuf::from).collect::<Vec<_>>();
    for (files, wanted) in cases {
        assert_eq!(chart_files_among(&paths(files)), paths(wanted));
    }
}

#[test]
fn the_refusal_names_the_format() {
    let cases =
        [("a.dwi", "Dance With Intensity"), ("a.ksf", "Kick It Up"), ("a.yargsong", "only YARG")];
    for (name, cause) in cases {
        let dir = folder(&[(name, 0), ("a.ogg", 1)]);
        fs::File::create(dir.path().join(name)).unwrap().set_len(1 << 30).unwrap();
        check_refused(read(&dir.path().join(name)), name, cause);
        check_refused(read_folder(dir.path()), name, cause);
    }
}

#[test]
fn a_chart_that_is_read_wins() {
    let dir = song_folder("name = Tide", &["notes.chart", "a.bms", "a.dwi", "a.sng"]);
    assert_eq!(read_folder(dir.path()).unwrap().unwrap().title, "Tide");
}

#[test]
fn stems_that_cannot_be_played_are_named() {
    let song = |stems| {
        let dir = song_folder("", stems);
        let song = read_folder(dir.path()).unwrap().unwrap();
        (song.open_audio(None), song.skipped)
    };
    check_refused(song(&["song.wma", "guitar.wma"]).0, "song.wma", "is WMA audio");
    let (stems, skipped) = song(&["song.opus", "song.wv", "guitar.wma", "crowd.wma"]);
    assert_eq!((stems.unwrap().len(), skipped.len()), (1, 1));
    assert!(skipped[0].contains("guitar.wma is WMA audio"), "{skipped:?}");
}

#[test]
fn kinds_of_file_are_told_by_name() {
    let check = |is_kind: fn(&Path) -> bool, are: &str, are_not: &str| {
        let all = are.split(' ').chain(are_not.split(' '));
        assert_eq!(Vec::from_iter(all.filter(|name| is_kind(name.as_ref()))).join(" "), are);
    };
    check(is_unplayable_audio, "a.WMA a.wv a.webm", "a.ogg a.opus a.m4a a.aif a.png ._a.wma wma");
    check(
        is_stem,
        "Song.ogg drums_4.opus vocals_explicit_1.mp3 crowd.wav",
        "songs.ogg song_12.ogg",
    );
    check(is_stems_chart, "a/Notes.MID a.chart song.ini", "a.mid a.sm");
}
