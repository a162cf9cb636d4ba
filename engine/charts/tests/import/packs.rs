//! Zipped packs, whose songs are read where they lie.

use std::fs;
use std::io::Read;
use std::path::PathBuf;

use downbeat_charts::{packed_charts, read};
use tempfile::TempDir;

use crate::bad_input::check_refused;
use crate::files::folder;
use crate::osz::zipped;
use crate::{BEATS, sm_chart};

fn simfile(title: &str, music: &str) -> String {
    format!("#TITLE:{title};#MUSIC:{music};#BPMS:0=60;{}", sm_chart("dance-single", BEATS))
}

fn pack(name: &str, entries: &[(&str, &str)]) -> (TempDir, PathBuf) {
    let dir = folder(&[]);
    let path = dir.path().join(name);
    fs::write(&path, zipped(entries.iter().copied())).unwrap();
    (dir, path)
}

#[test]
fn each_song_has_a_path_and_its_own_audio() {
    let entries = [
        ("Pack/Ebb/a.SM", &*simfile("Ebb", "Audio.mp3")),
        ("Pack/Ebb/audio.ogg", "ebb"),
        ("Pack/Long/a.sm", &simfile("Long", "../ebb/audio.ogg")),
        ("Pack\\Tide\\a.sm", &simfile("Old", "")),
        ("Pack\\Tide\\a.ssc", "#TITLE:Tide;#MUSIC:audio.ogg;#NOTEDATA:;#STEPSTYPE:x;#NOTES:1;"),
        ("Pack\\Tide\\other.ogg", "tide"),
        ("Taiko/a.tja", "TITLE:Drum\nWAVE:a.ogg\n#START\n1,\n#END"),
        ("Taiko/a.ogg", "drum"),
        ("__MACOSX/Pack/Ebb/._a.sm", "attributes"),
        ("../Outside/a.sm", &simfile("Outside", "")),
    ];
    let (dir, path) = pack("Pack.ZIP", &entries);
    let songs = packed_charts(&path).unwrap().into_iter().map(|chart| {
        let (song, mut audio) = (read(&chart).unwrap(), String::new());
        assert_eq!(song.files(), [chart]);
        song.open_audio(Some(0)).unwrap()[0].file.read_to_string(&mut audio).unwrap();
        format!("{}:{audio}", song.title)
    });
    assert_eq!(Vec::from_iter(songs), ["Ebb:ebb", "Long:ebb", "Tide:tide", "Drum:drum"]);
    assert_eq!(dir.path().read_dir().unwrap().count(), 1);
    assert_eq!(read(&path.join("Pack/Tide")).unwrap().title, "Tide");
    check_refused(read(&path), "Pack.ZIP", "holds 4 songs");
    check_refused(read(&path.join("Pack/Gone/a.sm")), "a.sm", "does not exist");
}

#[test]
fn a_zip_of_one_song_is_that_song() {
    let (_dir, path) = pack("a.smzip", &[("Songs/Pack/Ebb/a.sm", &simfile("Ebb", "a.ogg"))]);
    assert_eq!(read(&path).unwrap().title, "Ebb");
    check_refused(read(&path).unwrap().open_audio(None), "a.smzip", "put \"a.ogg\" in it");
    let (_dir, path) = pack("a.zip", &[("photo.jpg", "")]);
    check_refused(read(&path), "a.zip", "holds no .sm, .ssc or .tja file");
}

#[test]
fn a_pack_ini_counts_for_the_songs_beside_it() {
    let (song, ini) = (simfile("Ebb", ""), "[Group]\nSyncOffset=ITG");
    let (_dir, path) =
        pack("a.zip", &[("A/Ebb/a.sm", &song), ("A/pack.ini", ini), ("B/Ebb/a.sm", &song)]);
    let lags = ["A", "B"].map(|pack| read(&path.join(pack)).unwrap().usual_lag().micros());
    assert_eq!(lags, [9_000, 0]);
}
