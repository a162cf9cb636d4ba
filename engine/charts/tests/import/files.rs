//! Reading from disk, and finding a song's files.

use std::fs;
use std::path::PathBuf;

use downbeat_charts::{
    FILE_BYTES_MAX, ImportError, chart_files_among, read, read_folder, read_text,
};
use tempfile::TempDir;

use crate::bad_input::check_refused;
use crate::{BEATS, ssc_chart};

/// A folder of files with these names and sizes.
pub fn folder(files: &[(&str, usize)]) -> TempDir {
    let dir = TempDir::new().unwrap();
    for (name, size) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, vec![0; *size]).unwrap();
    }
    dir
}

/// The audio that `song/tide.ssc` gets by naming `music`, as a path from `song`.
pub fn audio(dir: &TempDir, music: &str) -> Result<String, ImportError> {
    let song = dir.path().join("song");
    let text = format!("#MUSIC:{music};#BPMS:0=60;{}", ssc_chart("", BEATS));
    fs::write(song.join("tide.ssc"), text).unwrap();
    let found = read(&song.join("tide.ssc")).unwrap().open_audio(None)?.remove(0).name;
    Ok(found.strip_prefix(song).unwrap().to_str().unwrap().replace('\\', "/"))
}

#[test]
fn unreadable_files_are_named() {
    let dir = folder(&[("empty.sm", 0), ("folder.sm/a", 0), ("song.ogg", 9)]);
    fs::File::create(dir.path().join("huge.sm"))
        .unwrap()
        .set_len(FILE_BYTES_MAX as u64 + 1)
        .unwrap();
    let cases = [
        ("gone.sm", "does not exist"),
        ("empty.sm", "is empty"),
        ("folder.sm", "not a regular file"),
        ("huge.sm", "the limit is 32 MiB"),
    ];
    for (name, cause) in cases {
        check_refused(read(&dir.path().join(name)), name, cause);
        check_refused(read_text(&dir.path().join(name)), name, cause);
    }
    check_refused(read(&dir.path().join("song.ogg")), "song.ogg", "is not a chart");
    check_refused(read(&dir.path().join("gone")), "gone", "does not exist");
    check_refused(read_folder(&dir.path().join("gone")), "gone", "does not exist");
}

#[test]
fn which_of_a_folders_files_are_read() {
    let cases = [
        ("z.SSC a.sm ._a.ssc a.ogg a.sm.old sm", "z.SSC"),
        ("b.sm A.ssc a.SM", "A.ssc b.sm"),
        ("a.sm y.ssc z.ssc", "a.sm y.ssc z.ssc"),
        ("b.osu a.OSU c.osz ._b.osu a.osb", "a.OSU b.osu c.osz"),
        ("song.ini Notes.MID notes-unedited.mid song.ogg", "Notes.MID"),
    ];
    let paths = |names: &str| names.split(' ').map(PathBuf::from).collect::<Vec<_>>();
    for (files, wanted) in cases {
        assert_eq!(chart_files_among(&paths(files)), paths(wanted));
    }
}

#[test]
fn an_ssc_wins_over_an_sm() {
    let dir = folder(&[("a.sm", 1), ("b.ssc/c.ogg", 1)]);
    fs::write(dir.path().join("z.SSC"), format!("#BPMS:0=60;{}", ssc_chart("", BEATS))).unwrap();
    assert_eq!(read_folder(dir.path()).unwrap().unwrap().title, "z");
    assert_eq!(read_folder(&dir.path().join("b.ssc")).unwrap(), None);
}

#[test]
fn a_file_of_any_other_name_may_be_an_sm() {
    let dir = folder(&[]);
    let path = dir.path().join("made.chart");
    fs::write(&path, format!("#BPMS:0=60;{}", crate::sm_chart("dance-single", BEATS))).unwrap();
    assert_eq!(read(&path).unwrap().charts[0].chart.notes().len(), 8);
}

#[test]
fn the_named_audio_is_found_in_any_case() {
    let dir = folder(&[("song/Mer.OGG", 1), ("song/Mix/b.mp3", 1), ("song/large.ogg", 9)]);
    assert_eq!(audio(&dir, "mER.ogg").unwrap(), "Mer.OGG");
    assert_eq!(audio(&dir, "./mix/B.mp3").unwrap(), "Mix/b.mp3");
}

#[test]
fn other_audio_stands_in_by_stem_and_then_by_size() {
    let dir =
        folder(&[("song/a.wav", 1), ("song/b.flac", 5), ("song/c.png", 9), ("song/._b.ogg", 9)]);
    assert_eq!(audio(&dir, "A.mp3").unwrap(), "a.wav");
    assert_eq!(audio(&dir, "gone.mp3").unwrap(), "b.flac");
    fs::write(dir.path().join("song/Tide.mp3"), "").unwrap();
    assert_eq!(audio(&dir, "").unwrap(), "Tide.mp3");
}

#[test]
fn a_chart_may_have_audio_of_its_own() {
    let dir = folder(&[("a.ogg", 1), ("remix.ogg", 1)]);
    let charts = [ssc_chart("", "0"), ssc_chart("", "1"), ssc_chart("#MUSIC:remix.ogg;", "1")];
    let path = dir.path().join("tide.ssc");
    fs::write(&path, format!("#MUSIC:a.ogg;#BPMS:0=60;{}", charts.concat())).unwrap();
    let song = read(&path).unwrap();
    let found = [0, 1].map(|index| song.open_audio(Some(index)).unwrap().remove(0).name);
    assert_eq!(found, ["a.ogg", "remix.ogg"].map(|name| dir.path().join(name)));
}
