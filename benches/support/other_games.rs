//! Generated charts of the other games, each of so many `bars` of sixteenths at 180 BPM.

use std::fmt::Write;

const SIXTEENTH_MILLIS: f64 = 60_000.0 / 180.0 / 4.0;

/// Each with a name that says its format.
pub fn files(bars: usize) -> [(&'static str, String); 5] {
    [
        ("nowhere/notes.chart", clone_hero(bars)),
        ("a.qua", quaver(bars)),
        ("a.bme", bms(bars)),
        ("a.bmson", bmson(bars)),
        ("a.tja", tja(bars)),
    ]
}

/// Two instruments at four difficulties, with a tempo change in every bar.
fn clone_hero(bars: usize) -> String {
    let mut text = String::from("[Song]\r\n{\r\n  Resolution = 192\r\n}\r\n[SyncTrack]\r\n{\r\n");
    for bar in 0..bars {
        write!(text, "  {} = B {}\r\n", bar * 768, 180_000 + bar % 7).unwrap();
    }
    for part in ["Single", "Drums"] {
        for level in ["Easy", "Medium", "Hard", "Expert"] {
            write!(text, "}}\r\n[{level}{part}]\r\n{{\r\n").unwrap();
            for note in 0..bars * 16 {
                write!(text, "  {} = N {} {}\r\n", note * 48, note % 5, note % 2 * 96).unwrap();
            }
        }
    }
    text + "}\r\n"
}

/// With a change of scroll speed on every beat.
fn quaver(bars: usize) -> String {
    let time = |note: usize| (note as f64 * SIXTEENTH_MILLIS) as u64;
    let mut text =
        String::from("Mode: Keys7\r\nTimingPoints:\r\n- Bpm: 180\r\nSliderVelocities:\r\n");
    for beat in 0..bars * 4 {
        write!(text, "- StartTime: {}\r\n  Multiplier: 1.{}\r\n", time(beat * 4), beat % 7)
            .unwrap();
    }
    text += "HitObjects:\r\n";
    for note in 0..bars * 16 {
        write!(text, "- StartTime: {}\r\n  Lane: {}\r\n", time(note), note % 7 + 1).unwrap();
        if note % 5 == 0 {
            write!(text, "  EndTime: {}\r\n", time(note + 2)).unwrap();
        }
        text += "  KeySounds: []\r\n";
    }
    text
}

/// A thousand samples, and two in the background to each note. A BMS has only a thousand measures,
/// so each holds ten bars.
fn bms(bars: usize) -> String {
    let digit = |n: usize| char::from_digit(n as u32 % 36, 36).unwrap();
    let id = |n: usize| String::from_iter([digit((n % 1_000 + 1) / 36), digit(n % 1_000 + 1)]);
    let mut text = String::from("#TITLE 潮の歌\r\n#BPM 180\r\n");
    (0..1_000).for_each(|n| write!(text, "#WAV{} {n}.wav\r\n", id(n)).unwrap());
    for measure in 0..bars / 10 {
        write!(text, "#{measure:03}02:10\r\n").unwrap();
        for (lane, channel) in
            ["11", "12", "13", "14", "15", "16", "18", "19", "01", "01"].iter().enumerate()
        {
            let cell = |n| if lane > 7 || n % 8 == lane { id(measure + n) } else { "00".into() };
            write!(text, "#{measure:03}{channel}:{}\r\n", String::from_iter((0..160).map(cell)))
                .unwrap();
        }
    }
    text
}

/// With two slices in the background to each note.
fn bmson(bars: usize) -> String {
    let channel = |x: usize| {
        let note =
            |n: usize| format!(r#"{{"c":true,"l":0,"x":{},"y":{}}}"#, x * (n % 8 + 1), n * 60);
        format!(
            r#"{{"name":"{x}.wav","notes":[{}]}}"#,
            Vec::from_iter((0..bars * 16).map(note)).join(",")
        )
    };
    let channels = [1, 0, 0].map(channel).join(",");
    format!(r#"{{"version":"1.0.0","info":{{"init_bpm":180}},"sound_channels":[{channels}]}}"#)
}

/// Four courses, with a change of scroll speed in every bar.
fn tja(bars: usize) -> String {
    let mut text = String::from("TITLE:潮の歌\r\nBPM:180\r\n");
    for course in 0..4 {
        write!(text, "COURSE:{course}\r\n#START\r\n").unwrap();
        (0..bars).for_each(|bar| {
            write!(text, "#SCROLL 1.{}\r\n1121221211213412,\r\n", bar % 7).unwrap()
        });
        text += "#END\r\n";
    }
    text
}
