//! osu!mania skins, as people really make them.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use downbeat_library::read_skin;
use downbeat_view::{BodyFill, Skin, SkinImage};
use image::ImageFormat;
use tempfile::TempDir;

use crate::pictures::encoded;

/// Each image is told by its height, and is 8 pixels wide.
fn png(name: &str, height: u32) -> (String, Vec<u8>) {
    (name.into(), encoded([8, height], ImageFormat::Png))
}

fn ini(text: impl AsRef<[u8]>) -> (String, Vec<u8>) {
    ("Skin.INI".into(), text.as_ref().into())
}

/// As a folder, and as an .osk of that folder.
fn written(files: &[(String, Vec<u8>)]) -> (TempDir, [PathBuf; 2]) {
    let (dir, mut zip) = (TempDir::new().unwrap(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    for (name, bytes) in files {
        let path = dir.path().join("mine").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        zip.start_file(format!("Mine/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let paths = ["mine", "mine.osk"].map(|name| dir.path().join(name));
    fs::write(&paths[1], zip.finish().unwrap().into_inner()).unwrap();
    (dir, paths)
}

/// In the pixels of an image that is not @2x.
fn height(image: &SkinImage) -> u32 {
    (image.size[1] * 768.0).round() as u32
}

fn notes(skin: &Skin) -> Vec<u32> {
    skin.lanes.iter().map(|lane| height(&lane.note)).collect()
}

fn usual_notes() -> Vec<(String, Vec<u8>)> {
    vec![png("mania-note1.png", 1), png("Mania-Note2.PNG", 2), png("mania-noteS.png", 3)]
}

#[test]
fn with_no_ini_each_number_of_keys_has_osus_own_pattern() {
    let (_dir, paths) = written(&usual_notes());
    let patterns: [&[u32]; 5] = [
        &[3],
        &[1, 2, 2, 1],
        &[1, 2, 3, 2, 1],
        &[1, 2, 1, 3, 1, 2, 1],
        &[1, 2, 3, 2, 1, 1, 2, 3, 2, 1],
    ];
    for (path, pattern) in paths.iter().flat_map(|path| patterns.map(|it| (path, it))) {
        let (skin, fault) = read_skin(path, pattern.len() as u8).unwrap();
        assert_eq!((notes(&skin), fault), (pattern.into(), None));
        assert_eq!(
            [skin.lanes[0].width, skin.hit_line].map(|it| (it * 480.0).round()),
            [30.0, 78.0]
        );
    }
    let (_dir, [path, _]) =
        written(&[usual_notes(), vec![ini("[Mania]\nKeys:8\nSpecialStyle:1")]].concat());
    assert_eq!(notes(&read_skin(&path, 8).unwrap().0), [3, 1, 2, 1, 2, 1, 2, 1]);
}

const INI: &str = "[General]\nName: Crème\n[Mania]\nKeys: 7\nNoteImage0: wrong\n\n\
    [Mania] // mine\n  ColumnWidth : 60, 50,oops\nKeys: 4 // four\nHitPosition: 440\n\
    //NoteImage1: wrong\nNoteImage0: Orbs\\Left\nNoteImage0H: orbs/head.png\nNoteImage1:\n\
    noteimage0l: orbs/body\nNoteBodyStyle1: 0\nKeyImage0: orbs/key\nHit300g: marv\n\
    NoteFlipWhenUpsideDown: 0\nNoteFlipWhenUpsideDown0H: 1\n[Mania]\nKeys: 4\nHitPosition: 300\n";

fn whole(ini_bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let own = [
        ("orbs/left.png", 9),
        ("orbs/left@2x.png", 20),
        ("orbs/head-0.png", 11),
        ("orbs/head-1.png", 12),
        ("orbs/body.png", 3_000),
        ("orbs/key.png", 13),
        ("mania-note2L.png", 14),
        ("marv-0.png", 15),
        ("marv-1.png", 16),
        ("marv-2.png", 17),
        ("mania-hit0.png", 18),
    ];
    [usual_notes(), own.map(|(name, height)| png(name, height)).into(), vec![ini(ini_bytes)]]
        .concat()
}

#[test]
fn an_ini_is_read_however_it_was_saved() {
    let utf16: Vec<_> =
        format!("\u{feff}{INI}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", INI.replace('\n', "\r\n"));
    let latin: Vec<_> = INI.replace('\n', "\r").chars().map(|letter| letter as u8).collect();
    for bytes in [INI.as_bytes(), &utf16, windows.as_bytes(), &latin] {
        let (_dir, paths) = written(&whole(bytes));
        for path in paths {
            let (skin, fault) = read_skin(&path, 4).unwrap();
            assert_eq!((notes(&skin), fault), (vec![10, 2, 2, 1], None));
            let widths: Vec<_> = skin.lanes.iter().map(|it| (it.width * 480.0).round()).collect();
            assert_eq!(
                (widths, (skin.hit_line * 480.0).round()),
                (vec![60.0, 50.0, 30.0, 30.0], 40.0)
            );
            let [first, second, ..] = &skin.lanes[..] else { panic!("too few lanes") };
            assert_eq!([&first.head, &first.tail, &second.tail].map(height), [11, 11, 2]);
            assert_eq!([&first.note, &first.head].map(|it| it.flips), [false, true]);
            let bodies =
                [first, second].map(|it| it.body.as_ref().map(|(it, fill)| (height(it), *fill)));
            assert_eq!(
                bodies,
                [Some((2_048, BodyFill::Extended)), Some((14, BodyFill::Stretched))]
            );
            assert_eq!(first.keys.as_ref().map(|keys| keys.each_ref().map(height)), Some([13, 13]));
            let judgements = skin.judgements.each_ref().map(|it| it.as_ref().map(height));
            assert_eq!(judgements, [Some(16), None, None, None, None, Some(18)]);
        }
    }
}

#[test]
fn a_bad_piece_is_done_without_and_a_skin_with_no_notes_is_refused() {
    let fault = |files: Vec<_>| {
        let (_dir, [_, path]) = written(&[usual_notes(), files].concat());
        let (skin, fault) = read_skin(&path, 4).unwrap();
        assert_eq!(notes(&skin), [1, 2, 2, 1]);
        fault.unwrap()
    };
    let escape = ini("[Mania]\nKeys:4\nNoteImage0: ../\x1b[2Jgone");
    assert_eq!(fault(vec![escape]), "it has no image \"../[2Jgone\"");
    assert!(
        fault(vec![("mania-key1.png".into(), b"?".into())]).contains("mania-key1.png is not a PNG")
    );

    let (dir, paths) = written(&[png("cursor.png", 1)]);
    let refusal = |path: &PathBuf| format!("{:#}", read_skin(path, 4).unwrap_err());
    assert!(paths.iter().all(|path| refusal(path).ends_with("has no osu!mania notes for 4 lanes")));
    fs::write(&paths[1], "PK").unwrap();
    assert!(refusal(&paths[1]).contains("is not a zip archive"));
    assert!(refusal(&dir.path().join("gone.osk")).contains("does not exist"));
}

#[test]
fn no_change_to_an_ini_gives_a_skin_that_cannot_be_drawn() {
    let (_dir, [path, _]) = written(&usual_notes());
    let words = ["-1", "1e39", "NaN", "0", ",,", "[", ":", "\nKeys:4\n", "\nSpecialStyle:2\n", "é"];
    for (turn, (at, _)) in INI.char_indices().enumerate() {
        let text = format!("{}{}{}", &INI[..at], words[turn % words.len()], &INI[at..]);
        fs::write(path.join("skin.ini"), text).unwrap();
        let (skin, _) = read_skin(&path, 4).unwrap();
        let lengths = skin.lanes.iter().map(|lane| lane.width).chain([skin.note_width]);
        assert!(lengths.into_iter().all(|it| (0.01..0.5).contains(&it)), "at {at}");
        assert!((0.0..=0.5).contains(&skin.hit_line), "at {at}");
    }
}
