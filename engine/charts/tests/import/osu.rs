//! osu! maps, alone and as the difficulties of a folder.

use std::fs;

use downbeat_charts::{ImportError, Imported, read, read_folder};
use downbeat_sim::{Position, Time};

use crate::bad_input::{check_refused, shown};
use crate::files::folder;
use crate::{import, listed, seconds};

pub const TAP: &str = "0,0,1000,1,0";

/// `timing` and `objects` have a space between their lines.
pub fn map(mode: u8, name: &str, timing: &str, objects: &str) -> String {
    let [timing, objects] = [timing, objects].map(|lines| lines.replace(' ', "\n"));
    format!(
        "osu file format v14\n[General]\nAudioFilename: {name}.mp3\nPreviewTime: 700\nMode: {mode}\n\
         [Metadata]\nTitle:Re:Tide // mix\nArtist:Moon\nCreator:Crab\nVersion:{name}\n\
         [Difficulty]\nCircleSize:4\nSliderMultiplier:1 // slow\n\
         [TimingPoints]\n{timing}\n[HitObjects]\n{objects}\n"
    )
}

fn mania(timing: &str, objects: &str) -> Result<Imported, ImportError> {
    import("a.osu", map(3, "Hard", timing, objects))
}

#[test]
fn metadata_keeps_its_colons_and_slashes() {
    let song = mania("0,500", TAP).unwrap();
    assert_eq!(shown(&song), "Re:Tide // mix|Moon|Crab|Hard|mania|");
    assert_eq!(song.preview, Some(Time::from_millis(700)));
    let coded = map(0, "\x1b[2J", "", TAP).replace("Moon", "\u{9b}1m").replace("Crab", "\x07");
    let skipped = "[2J is an osu! standard map, which has no lanes";
    assert_eq!(shown(&import("a.osu", coded).unwrap()), format!("Re:Tide // mix|1m||{skipped}|"));
}

#[test]
fn maps_before_version_five_sound_later() {
    for (version, shift) in [("v4", 24), ("v3 // old", 24), ("v5", 0)] {
        let song = import("a.osu", map(3, "a", "100,500", TAP).replace("v14", version)).unwrap();
        let found = [song.length, song.tempo.time_at(Position(0)), song.preview.unwrap()];
        assert_eq!(found, [1_000, 100, 700].map(|millis| Time::from_millis(millis + shift)));
    }
}

#[test]
fn saved_in_any_way_it_reads_the_same() {
    let text = map(3, "潮", "0,500", "0,0,1000.5,1,0 511,0,0,128,0,250:0");
    let marked = format!("\u{feff}\r\n\r\n{}", text.replace('\n', " \r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let clean = import("a.osu", &text).unwrap();
    for bytes in [marked.into_bytes(), wide, text.replace(',', " , ").into_bytes()] {
        assert_eq!(import("a.osu", bytes).unwrap(), clean);
    }
    assert_eq!(listed(Ok(clean)), "0:3:hold:0.25 1.0005:0:tap");
}

#[test]
fn types_are_bits_and_broken_lines_are_passed_over() {
    let objects = "-9,0,1000,117,0 0,0,NaN,1,0 0,0,2e9,1,0 0,0,9 //0,0,5,1,0 0,0,7,4,0 \
                   0,0,2000,12,0,2500 999,0,3000,132,0,3500:0:0//end";
    assert_eq!(listed(mania("", objects)), "1:0:tap 2:2:hold:2.5 3:3:hold:3.5");
}

#[test]
fn sliders_last_by_tempo_and_speed() {
    let cases = [
        ("2000,500", "L|100:0,2,100", "2"),
        ("1000,-50,4,1,0,9,0 1000,500,4,1,0,9,1", "L|100:0,1,100", "1.25"),
        ("0,-50,4,1,0,9,0 500,400,4,1,0,9,1", "L|100:0,1,100", "1.4"),
        ("0,500 1,-1e9,4,1,0,9,0", "L|100:0,1,100", "6"),
        ("0,500 1,-0.001,4,1,0,9,0", "L|100:0,1,100", "1.05"),
        ("0,500 1,NaN,4,1,0,9,0 2,NaN", "L|100:0,1,100", "1.5"),
        ("0,0", "L|100:0,1,100", "1.006"),
        ("0,500", "L|30:40,1", "1.25"),
    ];
    for (timing, slider, end) in cases {
        let found = listed(mania(timing, &format!("0,0,1000,2,0,{slider}")));
        assert_eq!(found, format!("1:0:hold:{end}"), "{timing}");
    }
    let taiko = import("a.osu", map(1, "a", "0,333.9", "0,0,1000,2,8,L|9:9,1,100 0,0,2000,1,6"));
    assert_eq!(listed(taiko), "1:0:roll:1.333 2:1:tap");
}

#[test]
fn notes_that_collide_are_untangled() {
    let objects = "0,0,1000,1,0 0,0,1000,128,0,3000 9,0,1000,1,0 0,0,2000,1,0 200,0,1500,1,0";
    assert_eq!(listed(mania("", objects)), "1:0:hold:2 1.5:1:tap 2:0:tap");
}

/// The first bar lines after zero.
fn bar_lines(timing: &str) -> Vec<f64> {
    let tempo = mania(timing, TAP).unwrap().tempo;
    let lines = std::iter::successors(Some(Time::ZERO), |&time| Some(tempo.next_bar(time)));
    lines.skip(1).take(4).map(seconds).collect()
}

#[test]
fn a_red_line_starts_a_bar() {
    assert_eq!(bar_lines("100,500 3100,250,3"), [0.1, 2.1, 3.1, 3.85]);
    assert_eq!(bar_lines("0,500 2020,500"), [2.02, 4.02, 6.02, 8.02]);
    // A line on every beat follows a live player.
    assert_eq!(bar_lines("0,500 500,510 1010,490 1500,520 2020,500"), [2.02, 4.02, 6.02, 8.02]);
    assert_eq!(bar_lines("0,62.5"), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn scroll_gimmicks_leave_the_beat_alone() {
    let gimmicks = "0,500 700,0.001 701,500 900,1e9 1300,0 1301,NaN 1302,-5 1303,1e300 1400,461 \
                    1402,500 1500,6 2000,500 2e9,400";
    for timing in [gimmicks, "", "0,0", "0,NaN", "0,1e-300", "-2e9,300"] {
        assert_eq!(bar_lines(timing), [2.0, 4.0, 6.0, 8.0], "{timing}");
    }
}

#[test]
fn modes_without_lanes_still_give_their_tempo_and_length() {
    let song = import("a.osu", map(2, "Salad", "0,400", "0,0,1000,2,0,L|9:9,2,100")).unwrap();
    assert_eq!(song.skipped, ["Salad is an osu! catch map, which has no lanes"]);
    assert_eq!((song.charts.len(), seconds(song.length)), (0, 1.8));
    assert_eq!(song.tempo.tempos()[0].beat.time(), Time::from_millis(400));
}

#[test]
fn maps_that_are_refused() {
    check_refused(import("a.osu", "#BPMS:0=60;"), "a.osu", "is not a chart");
    check_refused(mania("0,500", ""), "a.osu", "cut short");
    check_refused(
        import("a.osu", map(3, "a", "", TAP).replace("Size:4", "Size:20")),
        "a",
        "20 lanes",
    );
    check_refused(mania("", &"0,0,0,1,0 ".repeat(1_000_001)), "a.osu", "more than 1000000");
}

#[test]
fn a_folder_merges_its_maps_and_each_keeps_its_audio() {
    let dir = folder(&[("A.MP3", 1), ("b.ogg", 1), ("clap.wav", 9), ("broken.osu", 0)]);
    for (mode, name, objects) in
        [(3, "a", TAP), (1, "b", TAP), (3, "c", TAP), (0, "d", "0,0,5000,1,0")]
    {
        fs::write(dir.path().join(format!("{name}.osu")), map(mode, name, "", objects)).unwrap();
    }
    let song = read_folder(dir.path()).unwrap().unwrap();
    assert_eq!((song.charts.len(), seconds(song.length)), (3, 5.0));
    assert!(
        song.skipped[0].contains("standard") && song.skipped[1].contains("broken.osu is empty")
    );
    let found = [None, Some(1)].map(|chart| song.open_audio(chart).unwrap().remove(0).name);
    assert_eq!(found, ["A.MP3", "b.ogg"].map(|name| dir.path().join(name)));
    // A hit sound is no stand-in for the song.
    check_refused(song.open_audio(Some(2)), "c.osu", "put \"c.mp3\" in its folder");
    assert_eq!(read(&dir.path().join("a.osu")).unwrap().charts.len(), 1);
}

#[test]
fn a_short_speed_line_a_comment_on_a_header_and_a_colon_in_a_file_name_are_read() {
    let text = map(3, "Re:a", "0,500 500,-50", "0,0,1000,2,0,L|9:0,1,100");
    let song = import("a.osu", text.replace("[HitObjects]", "[HitObjects] // notes")).unwrap();
    assert!(song.open_audio(None).unwrap_err().to_string().contains("\"Re:a.mp3\""));
    assert_eq!(listed(Ok(song)), "1:0:hold:1.25");
}
