//! Clone Hero's notes.chart and .sng.

use std::fs;
use std::io::Read;

use downbeat_charts::{ImportError, Imported, read, read_folder};
use downbeat_sim::Time;

use crate::bad_input::check_refused;
use crate::files::folder;
use crate::frets::{GUITAR, TEMPO, midi, names};
use crate::{import, listed, seconds};

/// A tick is 10 ms. A `|` ends a line.
pub fn text(song: &str, sections: &str) -> String {
    let sync = "[SyncTrack]|{|  0 = TS 4|  0 = B 60000|}";
    format!("[Song]|{{|  Resolution = 100|{song}|}}|{sync}|{sections}|}}|").replace('|', "\r\n")
}

fn chart(sections: &str) -> Result<Imported, ImportError> {
    import("nowhere/notes.chart", text("", sections))
}

pub fn sng(values: &[(&str, &str)], files: &[(&str, &[u8])]) -> Vec<u8> {
    let mask = b"0123456789abcdef";
    let number = |number: usize| (number as u64).to_le_bytes();
    let mut ini = number(values.len()).to_vec();
    for text in values.iter().flat_map(|(key, value)| [key, value]) {
        ini.extend([&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat());
    }
    let list_bytes = 8 + files.iter().map(|(name, _)| 17 + name.len()).sum::<usize>();
    let start = 26 + 8 + ini.len() + 8 + list_bytes + 8;
    let (mut list, mut data) = (number(files.len()).to_vec(), Vec::new());
    for (name, bytes) in files {
        let place = [number(bytes.len()), number(start + data.len())].concat();
        list.extend([&[name.len() as u8], name.as_bytes(), &place].concat());
        data.extend(bytes.iter().enumerate().map(|(at, byte)| byte ^ mask[at % 16] ^ at as u8));
    }
    let sections = [ini, list, data].map(|it| [&number(it.len())[..], &it].concat());
    [&b"SNGPKG\x01\0\0\0"[..], mask, &sections.concat()].concat()
}

#[test]
fn a_parts_rating_goes_to_its_hardest_chart() {
    let sections = ["EasySingle", "ExpertSingle", "HardDoubleBass", "HardGHLCoop", "HardDrums"];
    let notes = text("", &sections.map(|name| format!("[{name}]|{{|0 = N 0 0|")).join("}|"));
    let ratings = [
        ("Diff_Guitar", "5"),
        ("diff_bass", "-1"),
        ("diff_guitar_coop_ghl", "2"),
        ("diff_drums", "0"),
    ];
    let song = import("a.sng", sng(&ratings, &[("notes.chart", notes.as_bytes())])).unwrap();
    let meters = Vec::from_iter(song.charts.iter().map(|chart| chart.meter));
    assert_eq!(meters, [None, Some(5), None, Some(0), Some(2)]);
}

#[test]
fn each_instrument_has_its_lanes() {
    let cases = [
        ("ExpertSingle", "0 4 5 6", "Expert", 5, &[0, 4][..]),
        ("easysingle", "7 1", "Easy", 6, &[5, 1]),
        ("HardDoubleBass", "2", "Bass Hard", 5, &[2]),
        ("ExpertDrums", "0 32 4 66 34", "Drums Expert", 5, &[0, 0, 4]),
        ("MediumDrums", "5", "Drums Medium", 6, &[5]),
        ("ExpertGHLGuitar", "0 4 8 5 7", "6-fret Expert", 7, &[0, 4, 5, 6]),
    ];
    for (section, notes, name, lanes, wanted) in cases {
        let lines = notes.split(' ').zip(0..).map(|(note, tick)| format!("|{tick} = N {note} 0"));
        let song = chart(&format!("[{section}]|{{{}", lines.collect::<String>())).unwrap();
        let chart = &song.charts[0].chart;
        assert_eq!((names(&song), chart.lanes()), (vec![name], lanes));
        assert_eq!(Vec::from_iter(chart.notes().iter().map(|note| note.lane)), wanted);
    }
}

#[test]
fn notes_follow_the_sync_track() {
    let sync = "[SyncTrack]|{|100 = B 120000|50 = B 0|0 = TS 6 3|100 = A 5|}";
    let notes = "[ExpertSingle]|{|200 = N 1 2|50=N 0 100|50 = S 2 100|60 = E solo|x = N 0 0";
    let song = chart(&format!("{sync}|{notes}")).unwrap();
    assert_eq!(seconds(song.tempo.next_bar(Time::ZERO)), 2.0);
    assert_eq!(listed(Ok(song)), "0.5:0:hold:1.25 1.5:1:hold:1.51");
}

const NOTE: &str = "[ExpertSingle]|{|100 = N 0 0";

#[test]
fn song_ini_outranks_the_chart() {
    let dir = folder(&[("song.ogg", 1)]);
    let header = "Name = \"<b>Tin</b> \"Wire\"\"|Artist = \"Moon\"|Offset = 0.5";
    fs::write(dir.path().join("Notes.CHART"), text(header, NOTE)).unwrap();
    let song = read_folder(dir.path()).unwrap().unwrap();
    assert_eq!((&*song.title, &*song.artist), ("Tin \"Wire\"", "Moon"));
    assert_eq!(listed(Ok(song)), "1.5:0:tap");
    fs::write(dir.path().join("song.ini"), "[song]\nname = Copper\ndelay = 250").unwrap();
    let song = read(&dir.path().join("song.ini")).unwrap();
    assert_eq!((&*song.title, &*song.artist), ("Copper", "Moon"));
    assert_eq!(listed(Ok(song)), "1.25:0:tap");
}

#[test]
fn the_named_audio_plays_where_there_are_no_stems() {
    for (other, wanted) in [("other.ogg", "tide.ogg"), ("song.ogg", "song.ogg")] {
        let dir = folder(&[("tide.ogg", 1), (other, 1)]);
        let header = "MusicStream = \"C:\\Charts\\Tide.ogg\"";
        fs::write(dir.path().join("Ebb.chart"), text(header, NOTE)).unwrap();
        let song = read_folder(dir.path()).unwrap().unwrap();
        assert_eq!(song.audio_paths(), [dir.path().join(wanted)]);
    }
}

#[test]
fn an_sng_holds_a_whole_folder() {
    let (dir, notes) = (folder(&[("song.ogg", 1)]), text("Name = \"No\"", NOTE));
    let long = Vec::from_iter((0..70_001).map(|n| (n % 251) as u8));
    let files = [("Guitar.ogg", &long[..]), ("notes.chart", notes.as_bytes()), ("song.mp3", b"b")];
    fs::write(dir.path().join("a.sng"), sng(&[("name", "Zinc"), ("delay", "500")], &files))
        .unwrap();
    let song = read_folder(dir.path()).unwrap().unwrap();
    let stems = song.open_audio(Some(0)).unwrap().into_iter().map(|mut stem| {
        let mut bytes = Vec::new();
        stem.file.read_to_end(&mut bytes).unwrap();
        (stem.is_lead, bytes)
    });
    assert_eq!(Vec::from_iter(stems), [(false, b"b".to_vec()), (true, long)]);
    assert_eq!(song.title, "Zinc");
    assert_eq!(listed(Ok(song)), "1.5:0:tap");
    let notes = midi(&[&[TEMPO], &[GUITAR, b"\x0a\x90\x61\x64"]]);
    assert_eq!(listed(import("a.sng", sng(&[], &[("notes.mid", &notes)]))), "0.1:1:tap");
}

#[test]
fn files_that_are_refused() {
    check_refused(import("nowhere/notes.chart", "Dear diary"), "notes.chart", "is not a chart");
    check_refused(chart("[Events]|{"), "notes.chart", "no track has notes");
    let many = format!("[ExpertSingle]|{{{}", "|0=N 0 0".repeat(1_000_001));
    check_refused(chart(&many), "notes.chart", "more than 1000000 notes");
    let whole = sng(&[("name", "Zinc")], &[("notes.chart", text("", NOTE).as_bytes())]);
    for end in 6..whole.len() {
        check_refused(import("a.sng", &whole[..end]), "a.sng", "cut short");
    }
    let with = |at: usize| [&whole[..at], &[9], &whole[at + 1..]].concat();
    check_refused(import("a.sng", with(0)), "a.sng", "not a song of Clone Hero's");
    check_refused(import("a.sng", with(6)), "a.sng", "later version");
    check_refused(import("a.sng", with(33)), "a.sng", "is too large");
    check_refused(import("a.sng", with(41)), "a.sng", "damaged");
    check_refused(import("a.sng", sng(&[], &[("song.ogg", b"")])), "a.sng", "holds no notes");
}
