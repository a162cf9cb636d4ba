//! BMS, as text and as bmson.

use downbeat_charts::{ImportError, Imported, TimedSample, read_folder};
use downbeat_sim::Time;

use crate::bad_input::check_refused;
use crate::files::folder;
use crate::{import, listed, seconds};

/// At 240 BPM, measure `n` starts at `n` seconds. A `|` ends a line.
fn bms(lines: &str) -> Result<Imported, ImportError> {
    import("a.bms", format!("#BPM 240\n{}", lines.replace('|', "\n")))
}

/// Each as `seconds:lane:file`, with `-` for the background's lane, and then any slice.
pub fn samples(song: &Imported) -> String {
    let all = song.keysounds(Some(0)).unwrap();
    let keys = all.keys.iter().map(|key| (key.lane.to_string(), &key.sample));
    let shown = |(lane, sample): (String, &TimedSample)| {
        let slice = match (seconds(sample.from), sample.length.map(seconds)) {
            (0.0, None) => String::new(),
            (from, length) => format!("@{from}+{}", length.map_or("".into(), |it| it.to_string())),
        };
        format!("{}:{lane}:{}{slice}", seconds(sample.time), all.files[sample.file])
    };
    let both = keys.chain(all.background.iter().map(|sample| ("-".into(), sample)));
    both.map(shown).collect::<Vec<_>>().join(" ")
}

fn layout(song: &Imported) -> (&str, u8) {
    (&song.charts[0].style, song.charts[0].chart.lanes())
}

#[test]
fn each_channel_has_its_lane() {
    let cases = [
        ("a.bms", "16 11 15", "beat-5k", 6, [0, 1, 5]),
        ("a.bms", "16 18 19", "beat-7k", 8, [0, 6, 7]),
        ("a.bms", "15 21 26", "beat-10k", 12, [5, 6, 11]),
        ("a.BME", "21 29 26", "beat-14k", 16, [8, 14, 15]),
        ("a.pms", "11 22 25", "popn-9k", 9, [0, 5, 8]),
        ("a.pms", "18 16 17", "popn-9k", 9, [5, 7, 8]),
    ];
    for (name, channels, style, lanes, wanted) in cases {
        let lines = channels.split(' ').zip(0..).map(|(it, n)| format!("#00{n}{it}:01\n"));
        let song = import(name, lines.collect::<String>()).unwrap();
        assert_eq!(layout(&song), (style, lanes));
        assert_eq!(Vec::from_iter(song.charts[0].chart.notes().iter().map(|it| it.lane)), wanted);
    }
}

#[test]
fn tempos_stops_and_measures_move_the_notes() {
    let cases = [
        ("#00103:78|#00111:0101|#00211:01", "1:1:tap 2:1:tap 3:1:tap"),
        ("#bpm0a 60|#00108:000A|#00211:01", "3.5:1:tap"),
        ("#BPM01 0|#BPM02 -120|#00108:0102|#00211:01", "2.5:1:tap"),
        ("#00002:0.5|#00102:0.875|#00111:01|#00211:01", "0.5:1:tap 1.375:1:tap"),
        // A stop comes after its beat's notes, and at its beat's tempo.
        ("#STOP01 96|#00109:01|#00103:78|#00111:0101", "1:1:tap 3:1:tap"),
        ("#STOP01 -96|#00109:0102|#00211:01", "2:1:tap"),
    ];
    for (lines, wanted) in cases {
        assert_eq!(listed(bms(lines)), wanted, "{lines}");
    }
    assert_eq!(listed(import("a.bms", "#01311:01")), "24:1:tap");
}

#[test]
fn bar_lines_follow_the_measures() {
    let song =
        bms("#00102:0.875|#00202:0.875|#00302:1.5|#00403:0000000078000000|#00611:01").unwrap();
    let next = |time: &Time| Some(song.tempo.next_bar(*time));
    let bars = std::iter::successors(Some(Time::ZERO), next).map(seconds);
    assert_eq!(Vec::from_iter(bars.take(7)), [0.0, 1.0, 1.875, 2.75, 4.25, 5.75, 7.75]);
}

#[test]
fn holds_in_all_three_notations() {
    let cases = [
        ("#00151:0101|#00251:01|#00351:02", "1:1:hold:1.5 2:1:hold:3"),
        ("#00111:01zz|#00211:01|#00311:ZZZZ|#LNOBJ ZZ", "1:1:hold:1.5 2:1:hold:3"),
        ("#LNTYPE 2|#00151:01010001|#00251:0100", "1:1:hold:1.5 1.75:1:hold:2.5"),
        ("#00151:01", "1:1:tap"),
        ("#00151:0101|#001D1:00010001", "1:1:hold:1.5 1.75:1:mine"),
    ];
    for (lines, wanted) in cases {
        assert_eq!(listed(bms(lines)), wanted, "{lines}");
    }
    assert!(bms("#00151:01").unwrap().skipped[0].contains("has no end"));
}

#[test]
fn every_roll_of_the_dice_is_a_one() {
    // Each digit is a note in that lane.
    let cases = [
        ("#RANDOM 2|#IF 1|1|#ENDIF|#IF 2|2|#ENDIF|#ENDRANDOM|3", "13"),
        ("#SETRANDOM 2|#IF 1|1|#ELSEIF 2|2|#ELSE|3|#ENDIF", "2"),
        ("#random 3|#if 2|1|#else|2|#endif", "2"),
        ("#RANDOM 2|#IF 2|#RANDOM 2|#IF 1|1|#ENDIF|2|#ENDIF|#IF 1|3|#ENDIF", "3"),
        ("#RANDOM 2|#IF 1|#SETRANDOM 2|#IF 2|1|#ENDIF|#ENDIF|#IF 2|2|#ENDIF|#IF 1|3|#ENDIF", "13"),
        ("#RONDAM 2|#IF2|1|#IF1|2|#END IF|3|#ENDIF|4", "234"),
        ("#SWITCH 3|#CASE 2|1|#SKIP|#CASE 1|2|#CASE 3|3|#SKIP|#DEF|4|#ENDSW|5", "235"),
        ("#SETSWITCH 9|#CASE 1|1|#SKIP|#DEF|2|#ENDSW", "2"),
    ];
    for (script, wanted) in cases {
        let line =
            |it: &str| if it.len() == 1 { format!("#0011{it}:01|") } else { format!("{it}|") };
        let song = bms(&script.split('|').map(line).collect::<String>()).unwrap();
        let lanes = song.charts[0].chart.notes().iter().map(|note| note.lane.to_string());
        assert_eq!(lanes.collect::<String>(), wanted, "{script}");
    }
}

#[test]
fn notes_and_the_background_have_their_samples() {
    let headers = "#WAV01 kick.wav|#wav0z a b.wav|#WAVZZ end.wav|#LNOBJ ZZ|";
    let lines = "#00101:01|#00101:0Z|#00111:01ZZ|#00111:0Z|#00232:01|#00213:02";
    let song = bms(&format!("{headers}{lines}")).unwrap();
    assert_eq!(samples(&song), "1:1:a b.wav 2:2:kick.wav 1:-:a b.wav 1:-:kick.wav 1.5:-:end.wav");
    assert_eq!(listed(Ok(song)), "1:1:hold:1.5 2:3:tap");
    let song = bms("#WAV0a small|#WAV0A large|#BASE 62|#00111:0a0A").unwrap();
    assert_eq!(samples(&song), "1:1:small 1.5:1:large");
}

#[test]
fn the_difficulty_and_charter_are_taken_out_of_the_names() {
    let cases = [
        ("#TITLE Tide [Hyper]|#ARTIST Moon / obj: Crab", ["Tide", "Hyper", "Moon", "Crab"]),
        ("#TITLE Tide -SP-|#ARTIST Moon (Obj.Crab)", ["Tide", "SP", "Moon", "Crab"]),
        ("#TITLE Tide (Live)|#SUBTITLE [A]|#SUBARTIST obj:Crab", ["Tide (Live)", "A", "", "Crab"]),
        ("#TITLE (Tide)|#DIFFICULTY 4|#ARTIST Keynote.fm", ["(Tide)", "Another", "Keynote.fm", ""]),
        ("", ["a", "a", "", ""]),
    ];
    for (headers, wanted) in cases {
        let song = bms(&format!("{headers}|#00111:01")).unwrap();
        assert_eq!([&song.title, &song.charts[0].name, &song.artist, &song.charter], wanted);
    }
}

#[test]
fn a_folder_is_one_song() {
    let dir = folder(&[("kick.ogg", 1)]);
    for (name, title) in [("a_h.bme", "Tide [H]"), ("a.bms", "Tide [N]"), ("a_x.pms", "Ebb [9]")] {
        let text = format!("#TITLE {title}\n#WAV01 Kick.wav\n#00111:01");
        std::fs::write(dir.path().join(name), text).unwrap();
    }
    let song = read_folder(dir.path()).unwrap().unwrap();
    assert_eq!(song.title, "Tide");
    assert_eq!(Vec::from_iter(song.charts.iter().map(|it| &it.name)), ["N", "H", "9"]);
    assert!(song.find_samples(Some(2)).unwrap()[0].is_some());
}

#[test]
fn text_reads_however_it_was_saved() {
    let text = "* 潮\r\n  #title 潮騒\r#BPM\t240\n#00111: 01 01 ; two\n\u{1a}";
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let shift_jis = encoding_rs::SHIFT_JIS.encode(text).0.into();
    for bytes in [text.into(), format!("\u{feff}{text}").into(), utf16.collect(), shift_jis] {
        let song = import("a.bms", Vec::<u8>::clone(&bytes)).unwrap();
        assert_eq!(song.title, "潮騒");
        assert_eq!(listed(Ok(song)), "1:1:tap 1.5:1:tap");
    }
}

#[test]
fn files_that_are_refused() {
    check_refused(import("a.bms", "# Shopping\nmilk"), "a.bms", "is not a chart");
    check_refused(bms("#00101:01"), "a.bms", "no notes");
    check_refused(bms("#00002:1e9|#00111:01"), "a.bms", "24 hours");
    check_refused(bms(&"#RANDOM 2|#IF 1|".repeat(40)), "a.bms", "more than 64 blocks");
    let long = format!("#00101:{}", "01".repeat(1_000_001));
    check_refused(bms(&long), "a.bms", "more than 1000000 notes");
    check_refused(import("a.bmson", "{\"info\": {"), "a.bmson", "not valid bmson: EOF");
    check_refused(import("a.bmson", "[".repeat(100_000)), "a.bmson", "not valid bmson");
    check_refused(bmson("keyboard-24k", "", "{'x':1,'y':0}"), "a.bmson", "24 lanes");
}

/// A beat is a second, and ten pulses.
fn bmson(hint: &str, more: &str, notes: &str) -> Result<Imported, ImportError> {
    let info = format!("'init_bpm':60,'resolution':10,'mode_hint':'{hint}','title':null");
    let channels = format!("[{{'name':'a.wav','notes':[{notes}]}}]");
    let text = format!("{{'version':'1.0.0','info':{{{info}}},{more}'sound_channels':{channels}}}");
    import("a.bmson", text.replace('\'', "\""))
}

#[test]
fn bmson_has_the_same_lanes_and_clock() {
    let notes = "{'x':8,'y':10},{'x':7,'y':10,'l':20},{'x':0,'y':20},{'x':null,'y':20}";
    let more = "'bpm_events':[{'y':10,'bpm':120}],'stop_events':[{'y':10,'duration':10}],\
                'mine_channels':[{'notes':[{'x':1,'y':30}]}],";
    assert_eq!(listed(bmson("beat-7k", more, notes)), "1:0:tap 1:7:hold:2.5 2.5:1:mine");
    let cases = [
        ("beat-7k", 1, "beat-7k", 8, 1),
        ("beat-5k", 8, "beat-5k", 6, 0),
        ("beat-10k", 9, "beat-10k", 12, 6),
        ("beat-14k", 16, "beat-14k", 16, 15),
        ("popn-9k", 8, "popn-9k", 9, 7),
        ("generic-4keys", 1, "generic-4keys", 4, 0),
    ];
    for (hint, x, style, lanes, lane) in cases {
        let song = bmson(hint, "", &format!("{{'x':{x},'y':0}}")).unwrap();
        assert_eq!(layout(&song), (style, lanes));
        assert_eq!(listed(Ok(song)), format!("0:{lane}:tap"));
    }
    let old = r#"{"info":{"initBPM":60},"bpmNotes":[{"y":240,"v":120}],
        "soundChannel":[{"name":"a","notes":[{"x":11,"y":480,"l":0,"c":false}]}]}"#;
    assert_eq!(listed(import("a.bmson", old)), "1.5:8:tap");
}

#[test]
fn bmson_cuts_a_sample_among_its_notes() {
    let notes = "{'x':1,'y':10,'c':true},{'x':0,'y':0},{'x':0,'y':20,'c':true},\
                 {'x':0,'y':30,'c':true},{'x':2,'y':40,'c':true},{'x':3,'y':50,'c':false}";
    let wanted = "1:1:a.wav@1+1 4:2:a.wav@4+ 5:3:a.wav 0:-:a.wav@0+1 2:-:a.wav@2+2";
    assert_eq!(samples(&bmson("beat-7k", "", notes).unwrap()), wanted);
}
