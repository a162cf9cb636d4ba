//! Finding audio by the name that a chart gives it, on disk and in an archive.

use std::fs;

use downbeat_charts::{folded_name, read};
use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};

use crate::bad_input::check_refused;
use crate::files::{audio, folder};
use crate::osu::{TAP, map};
use crate::{BEATS, osz, sm_chart};

/// Tracks that no guess may settle on, so that only a match finds a file.
const OTHERS: [(&str, usize); 3] =
    [("song/one.ogg", 90), ("song/two.ogg", 95), ("song/z.ogg", 300)];

#[test]
fn accents_fold_however_they_are_composed() {
    let fold = |name: &str| folded_name(name.as_ref());
    assert_eq!(fold("CAFE\u{301} フ\u{309a} ΟΔΟΣ.ogg"), fold("café プ οδος.OGG"));
    assert_ne!(fold("café"), fold("cafe"));
}

#[test]
fn a_name_is_found_however_it_is_written() {
    let files = [("song/フ\u{309a}レイ.wav", 9), ("song/Mix/b.mp3", 9), ("song/a b.ogg", 9)];
    let dir = folder(&[&files[..], &OTHERS].concat());
    let cases = [
        ("プレイ.wav", "フ\u{309a}レイ.wav"),
        ("\"a b.ogg\"", "a b.ogg"),
        ("' a b.ogg '", "a b.ogg"),
        (r"a\ b.ogg", "a b.ogg"),
        ("a b", "a b.ogg"),
        (r"Mix\b.mp3", "Mix/b.mp3"),
        (r".\\mix\\b.ogg", "Mix/b.mp3"),
        (r"C:\Users\me\Music\a b.ogg", "a b.ogg"),
        ("/home/me/a b.mp3", "a b.ogg"),
    ];
    for (music, file) in cases {
        assert_eq!(audio(&dir, music).unwrap(), file, "{music}");
    }
}

/// Each is a name as a chart has it, and as a disk or an archive does.
fn spellings() -> Vec<(Vec<u8>, Vec<u8>)> {
    let names = [(SHIFT_JIS, "花火"), (SHIFT_JIS, "ソ"), (GBK, "月光"), (WINDOWS_1252, "Été")];
    let mut pairs = vec![("Été".into(), b"\x90t\x82".into()), ("花火".into(), "ë╘ë╬".into())];
    for (encoding, name) in names {
        let (old, new) = (encoding.encode(name).0.to_vec(), Vec::from(name));
        pairs.extend([(old.clone(), old.clone()), (old.clone(), new.clone()), (new, old)]);
    }
    let with_extension = |name: Vec<u8>| [&name[..], b".mp3"].concat();
    pairs.into_iter().map(|(a, b)| (with_extension(a), with_extension(b))).collect()
}

/// Other systems refuse such names.
#[cfg(target_os = "linux")]
#[test]
fn a_file_is_found_in_any_encoding() {
    use std::os::unix::ffi::OsStrExt;
    for (written, stored) in spellings() {
        let dir = folder(&OTHERS);
        let path = |name: &[u8]| dir.path().join("song").join(std::ffi::OsStr::from_bytes(name));
        let rest = format!(";#BPMS:0=60;{}", sm_chart("dance-single", BEATS));
        fs::write(path(b"a.sm"), [b"#MUSIC:", &written[..], rest.as_bytes()].concat()).unwrap();
        for name in [&stored[..], b"\x88\x9f\x88\xa0.mp3"] {
            fs::write(path(name), "x").unwrap();
        }
        let found = read(&path(b"a.sm")).unwrap().audio_paths();
        assert_eq!(found, [path(&stored)], "{}", written.escape_ascii());
    }
}

fn naming(audio: &[u8]) -> Vec<u8> {
    let map = map(3, "name", "0,500", TAP);
    let (before, after) = map.split_once("name.mp3").unwrap();
    [before.as_bytes(), audio, after.as_bytes()].concat()
}

#[test]
fn an_entry_is_found_in_any_encoding() {
    for (written, stored) in spellings() {
        let stand_in = "@".repeat(stored.len());
        let entries =
            [("a.osu", naming(&written)), ("b.mp3", "no".into()), (&stand_in, "yes".into())];
        let mut archive = osz::zipped(entries);
        while let Some(at) = archive.windows(stored.len()).position(|it| it == stand_in.as_bytes())
        {
            archive[at..at + stored.len()].copy_from_slice(&stored);
        }
        assert_eq!(osz::audio(&archive, 0).unwrap(), "yes", "{}", written.escape_ascii());
    }
}

#[test]
fn an_entry_is_found_wherever_the_map_means_it() {
    let found = |map: &str, written: &str, entry: &str| {
        let other_song = [("z/z.osu", naming(b"a.mp3")), ("z/a.mp3", "no".into())];
        let entries = [(map, naming(written.as_bytes())), (entry, "yes".into())];
        osz::audio(&osz::zipped(entries.into_iter().chain(other_song)), 0)
    };
    let cases = [
        ("a.osu", "プ.mp3", "フ\u{309a}.mp3"),
        ("set/a.osu", "\"a.mp3\"", "set/a.mp3"),
        ("set/a.osu", "..\\a.mp3", "a.mp3"),
        ("set/a.osu", "a.mp3", "a.mp3"),
        ("set/a.osu", "D:\\Songs\\a.mp3", "set/a.ogg"),
        ("a.osu", "a.mp3", "audio/a.mp3"),
    ];
    for (map, written, entry) in cases {
        assert_eq!(found(map, written, entry).unwrap(), "yes", "{written}");
    }
    check_refused(found("a.osu", "a.mp3", "b.mp3"), "a.osz", "has no audio");
    assert_eq!(found("a.osu", "a.mp4", "a.mp4").unwrap(), "yes");
}

#[test]
fn audio_is_shared_within_a_pack_and_no_further() {
    let files = ["pack/Other Song/x.ogg", "pack/y.ogg", "pack/z.txt", "far.ogg", "pack/song/a.png"];
    let dir = folder(&files.map(|name| (name, 1)));
    let found = |music: &str| {
        let chart = dir.path().join("pack/song/a.sm");
        fs::write(&chart, format!("#MUSIC:{music};{}", sm_chart("dance-single", BEATS))).unwrap();
        read(&chart).unwrap().open_audio(None).map(|mut files| files.remove(0).name)
    };
    for music in ["../Other Song/x.ogg", r"..\other song\X.ogg", "../song/../Other Song/x.mp3"] {
        assert_eq!(found(music).unwrap(), dir.path().join(files[0]));
    }
    assert_eq!(found("../y.ogg").unwrap(), dir.path().join(files[1]));
    let far = dir.path().join("far.ogg");
    for music in ["../z.txt", "../../far.ogg", "../Other Song/../../far.ogg", far.to_str().unwrap()]
    {
        check_refused(found(music), "a.sm", "has no audio");
    }
    check_refused(found("sea.ogg"), "a.sm", "put \"sea.ogg\" in its folder");
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_anywhere() {
    let (far, dir) = (folder(&[("far.ogg", 1)]), folder(&OTHERS));
    let stems = crate::frets::song_folder("", &[]);
    for link in [dir.path().join("song/link.ogg"), stems.path().join("song.ogg")] {
        std::os::unix::fs::symlink(far.path().join("far.ogg"), link).unwrap();
    }
    assert_eq!(audio(&dir, "link.ogg").unwrap(), "link.ogg");
    let song = read(&stems.path().join("Notes.mid")).unwrap();
    assert_eq!(song.audio_paths(), [stems.path().join("song.ogg")]);
}

#[test]
fn missing_audio_is_replaced_only_by_what_is_plainly_the_song() {
    let found = |files: &[(&str, usize)]| audio(&folder(files), "gone.ogg");
    let extras = [("song/a.ogg", 900), ("song/a.mp3", 800), ("song/jingle.ogg", 200)];
    let extras = [&extras[..], &[("song/preview.ogg", 500), ("song/k.wav", 9), ("song/l.wav", 9)]];
    assert_eq!(found(&extras.concat()).unwrap(), "a.ogg");
    let another_charts = [("song/b.ogg", 9), ("song/b.ssc", 1)];
    for files in [&OTHERS[..], &OTHERS[..2], &another_charts, &[("song/gone.mp4", 9)]] {
        check_refused(found(files), "tide.ssc", "put \"gone.ogg\" in its folder");
    }
}

#[test]
fn audio_with_the_name_of_another_codec_is_tried_unless_it_has_been_converted() {
    for file in ["a.wma", "b.wma"] {
        let dir = folder(&[(&format!("song/{file}"), 9)]);
        assert_eq!(audio(&dir, "a.ogg").unwrap(), file);
    }
    let dir = folder(&[("song/a.wma", 9), ("song/a.ogg", 1)]);
    assert_eq!(audio(&dir, "a.wma").unwrap(), "a.ogg");
}
