//! osu! archives.

use std::fs;
use std::io::{Cursor, Read, Write};

use downbeat_charts::{FILE_BYTES_MAX, ImportError, read};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::bad_input::check_refused;
use crate::files::folder;
use crate::import;
use crate::osu::{TAP, map};

pub fn zipped<B: AsRef<[u8]>>(entries: impl IntoIterator<Item = (impl ToString, B)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let mut options = SimpleFileOptions::default();
        if bytes.as_ref().is_empty() {
            options = options.compression_method(zip::CompressionMethod::Stored);
        }
        zip.start_file(name.to_string(), options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn mania(name: &str) -> String {
    map(3, name, "0,500", TAP)
}

/// What the audio of one of the archive's charts holds. Nothing may appear beside the archive.
pub fn audio(archive: &[u8], chart: usize) -> Result<String, ImportError> {
    let dir = folder(&[]);
    fs::write(dir.path().join("a.osz"), archive).unwrap();
    let mut audio = read(&dir.path().join("a.osz"))?.open_audio(Some(chart))?.remove(0);
    assert_eq!(dir.path().read_dir().unwrap().count(), 1);
    let mut text = String::new();
    audio.file.read_to_string(&mut text).unwrap();
    Ok(text)
}

#[test]
fn every_map_is_read_with_its_own_audio() {
    let archive = zipped([
        ("__MACOSX/._a.osu", "attributes"),
        ("a.osu", &mania("潮")),
        ("broken.osu", "?"),
        ("More\\b.OSU", &mania("b")),
        ("c.osu", &mania("c")),
        ("潮.MP3", "first"),
        ("b.mp3", "wrong"),
        ("more/B.ogg", "second"),
    ]);
    let song = import("a.osz", &archive).unwrap();
    assert_eq!((song.charts.len(), song.skipped.len()), (3, 1));
    assert!(song.skipped[0].contains("broken.osu is not a chart"));
    assert_eq!([0, 1].map(|chart| audio(&archive, chart).unwrap()), ["first", "second"]);
    check_refused(audio(&archive, 2), "a.osz", "has no audio; put \"c.mp3\" in it");
}

#[test]
fn an_olz_is_an_osz() {
    let archive = zipped([("a.osu", mania("a"))]);
    assert_eq!(
        import("a.olz", &archive).unwrap().charts,
        import("a.osz", &archive).unwrap().charts
    );
}

#[test]
fn archives_that_are_refused() {
    let whole = zipped([("a.osu", mania("a"))]);
    check_refused(import("a.osz", &whole[..whole.len() - 30]), "a.osz", "cut short");
    check_refused(import("a.osz", zipped([("a.mp3", "")])), "a.osz", "holds no .osu");
    check_refused(import("a.osz", zipped([("../a.osu", mania("a"))])), "a.osz", "outside");
    let many = |count, extension| zipped((0..count).map(|n| (format!("{n}.{extension}"), "")));
    check_refused(import("a.osz", many(1_001, "osu")), "a.osz", "more than 1000 charts");
    check_refused(import("a.osz", many(20_001, "wav")), "a.osz", "more than 20000 entries");
    let long = zipped((0..200).map(|n| (format!("{n:060000}"), "")));
    check_refused(import("a.osz", long), "a.osz", "is too large");
}

#[test]
fn bombs_are_refused_whatever_size_they_claim() {
    let size = FILE_BYTES_MAX + 1;
    let honest = zipped([("a.osu", mania("a")), ("a.mp3", " ".repeat(size))]);
    check_refused(audio(&honest, 0), "a.osz", "it unpacks to more");
    let replaced = |old: &[u8], new: &[u8]| {
        let mut bytes = honest.clone();
        while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
            bytes[at..at + new.len()].copy_from_slice(new);
        }
        bytes
    };
    check_refused(
        audio(&replaced(&(size as u32).to_le_bytes(), &[9, 0, 0, 0]), 0),
        "a.osz",
        "unpack",
    );
    let song = import("a.osz", replaced(b"a.mp3", b"b.osu")).unwrap();
    assert!(song.charts.len() == 1 && song.skipped[0].contains("it unpacks to more"));
}
