//! Flaws and dialects that the charts' own games play through.

use downbeat_charts::read_folder;

use crate::frets::{GUITAR, TEMPO, midi, song_folder};
use crate::{BEATS, import, listed, osu, osz, sm, sm_chart, ssc, ssc_chart, times};

#[test]
fn a_timing_value_is_the_number_that_it_starts_with() {
    let cases = [
        ("#TITLE:Tide;", [0.0, 7.0], "gives no tempo, so it is 60 BPM"),
        ("#BPMS:0=0;", [0.0, 7.0], "gives no tempo"),
        ("#BPMS:0=NaN;", [0.0, 7.0], "#BPMS has \"NaN\" where a number belongs, taken as 0"),
        ("#BPMS:0=1e300;", [0.0, 7.0], "#BPMS has \"1e300\""),
        ("#BPMS:0=120,2=1e-300;", [0.0, 3.5], "#BPMS has \"1e-300\""),
        ("#BPMS:0=120,4=fast;", [0.0, 3.5], "#BPMS has \"fast\""),
        ("#BPMS:0=60,4.0.0=120bpm;", [0.0, 5.5], "\"4.0.0\" where a number belongs, taken as 4"),
        ("#BPMS:0=60;#STOPS:1=inf,2=.5e;", [0.0, 7.5], "#STOPS has \"inf\""),
        ("#BPMS:0=60;#OFFSET:-1,25;", [1.0, 8.0], "#OFFSET has \"-1,25\""),
    ];
    for (header, ends, note) in cases {
        for song in [sm(header, BEATS).unwrap(), ssc(header, BEATS).unwrap()] {
            let times = times(&song.charts[0].chart);
            assert_eq!([times[0], times[7]], ends, "{header}");
            assert!(song.skipped[0].contains(note), "{:?}", song.skipped);
        }
    }
    assert_eq!(times(&ssc("#BPMS:0=-120;", BEATS).unwrap().charts[0].chart)[7], 7.0);
    assert_eq!(times(&ssc("#BPMS:-1=120;", BEATS).unwrap().charts[0].chart)[7], 3.5);
}

#[test]
fn a_crawl_plays_as_far_as_a_day_reaches() {
    let slow = sm("#BPMS:0=60,1=0.01,3=60;", "1\n1\n1\n1").unwrap();
    assert_eq!(times(&slow.charts[0].chart), [0.0, 1.0, 6_001.0, 12_001.0]);
    let to_the_end = sm("#BPMS:0=0.01;", "1\n1\n1\n1").unwrap();
    assert_eq!(times(&to_the_end.charts[0].chart), [0.0, 6_000.0, 12_000.0, 18_000.0]);
    for header in ["#BPMS:0=60,2=0.000001;", "#BPMS:0=60;#STOPS:2=90000;"] {
        let song = sm(header, BEATS).unwrap();
        assert_eq!(times(&song.charts[0].chart), [0.0, 1.0, 2.0]);
        assert!(song.skipped[0].contains("notes past 24 hours are left out"));
    }
}

#[test]
fn a_cell_in_braces_is_one_column() {
    let pump = |rows| import("a.sm", format!("#BPMS:0=120;{}", sm_chart("pump-single", rows)));
    let rows =
        "00000\n00000\n10000\n{1|s|0|0}0000\n,\n{1|n|1|0}0001\n00{2|n|0|0}00\n00{3|n|0|0}00\n00001";
    assert_eq!(listed(pump(rows)), "1:0:tap 1.5:0:tap 2:4:tap 2.5:2:hold:3 3.5:4:tap");
    let fakes = "{2|n|1|0}{108}{1e0}0{M|v|0|0}\n{3|n|1|0}0000";
    assert_eq!(listed(pump(fakes)), "0:2:tap 0:4:mine");
    assert_eq!(listed(pump("X0y0V\n00300")), "0:0:tap 0:2:hold:1 0:4:tap");
    let attack = sm("#BPMS:0=60;", r"1{drunk\:2}[3]0<gift>X1");
    assert_eq!(listed(attack), "0:0:tap 0:3:tap");
    let unknown = import("a.sm", sm_chart("x", "{1|n|0|0}00")).unwrap();
    assert_eq!(unknown.charts[0].chart.lanes(), 3);
}

#[test]
fn half_a_letter_swallows_no_tag() {
    // Shift-JIS that is too short to be known, whose last byte is a backslash.
    let text = b"#TITLE:\x83\\;#OFFSET:-1;#BPMS:0=60;\n#NOTES:\ndance-single:\n\x83\\:\nHard:1::1;";
    assert_eq!(listed(import("a.sm", text)), "1:0:tap");
    let text = [&b"#TITLE:Caf\xe9 cr\xe8me \x95\\;"[..], &text[10..]].concat();
    assert_eq!(listed(import("a.sm", text)), "1:0:tap");
    assert_eq!(sm(r"#TITLE:Café\: é\;é;#BPMS:0=60;", BEATS).unwrap().title, "Café: é;é");
}

#[test]
fn every_edit_has_a_name_of_its_own() {
    let edit = |style, about| format!("#NOTES:dance-{style}:{about}:Edit:1::1;");
    let charts =
        [edit("double", "Wide"), edit("single", "A"), edit("single", "B"), edit("single", "b")];
    let hard = ["dance-single", "dance-double", "dance-single"].map(|style| sm_chart(style, "1"));
    let names = |name, text: String| {
        let charts = import(name, text).unwrap().charts;
        Vec::from_iter(charts.into_iter().map(|named| named.name)).join("|")
    };
    let listed = names("a.sm", charts.concat() + &hard.concat());
    assert_eq!(listed, "Edit Wide|Edit|Edit B|Edit 2|Hard|Hard|Hard me");
    assert_eq!(names("a.ssc", ssc_chart("#DESCRIPTION:S9;", "1").repeat(3)), "Hard|Hard S9|Hard 2");
}

#[test]
fn rich_text_tags_are_no_part_of_a_name() {
    let cases = [
        ("<color=#ff8800>Ember</color> Run", "Ember Run"),
        ("<B><i>A</I></b><br><size=50%><#f80>B</size><sprite name=\"x\">", "A B"),
        ("I <3 <b>U</b> > you", "I <3 U > you"),
        ("<untagged> <I love you> <#1>", "<untagged> <I love you> <#1>"),
    ];
    for (written, shown) in cases {
        let dir = song_folder(&format!("name={written}\nartist={written}\nfrets={written}"), &[]);
        let song = read_folder(dir.path()).unwrap().unwrap();
        assert_eq!([song.title, song.artist, song.charter], [shown; 3]);
    }
}

#[test]
fn a_broken_delay_is_the_number_that_it_starts_with() {
    let cases = [("soon", 0.1), ("NaN", 0.1), ("1e99", 0.1), ("250 ms", 0.35), ("12.5", 0.1125)];
    for (delay, first) in cases {
        let dir = song_folder(&format!("[song]\ndelay = {delay}"), &[]);
        let song = read_folder(dir.path()).unwrap().unwrap();
        assert_eq!(times(&song.charts[0].chart), [first]);
        assert_eq!(song.skipped.iter().any(|why| why.contains(delay)), delay != "12.5");
    }
}

#[test]
fn a_damaged_midi_plays_what_it_has() {
    let presses = [b"\0\x90\x60\x64", b"\x0a\x90\x61\x64", b"\x0a\x90\x62\x64"];
    let whole = midi(&[&[TEMPO], &[GUITAR, presses[0], presses[1], presses[2]]]);
    let played = |bytes: &[u8]| {
        let song = import("nowhere/notes.mid", bytes).unwrap();
        (times(&song.charts[0].chart), song.skipped.iter().any(|why| why.contains("cut short")))
    };
    let (all, end) = ((vec![0.0, 0.1, 0.2], false), whole.len());
    assert_eq!(played(&whole[..end - 5]), (vec![0.0, 0.1], true));
    // The count of tracks, the length of each, and the second note's velocity.
    for (place, byte) in [(11, 1), (21, 5), (21, 14), (18, 9), (40, 20), (40, 99), (end - 9, 0xc8)]
    {
        let mut bytes = whole.clone();
        bytes[place] = byte;
        assert_eq!(played(&bytes), all, "{byte} at {place}");
    }
    assert_eq!(played(&[&whole[..33], b"\0junk\xff\xff\xff\xff", &whole[33..]].concat()), all);
    assert_eq!(played(&[b"RIFF\0\0\0\0RMIDdata\0\0\0\0", &whole[..]].concat()), all);
    let nonsense = midi(&[&[TEMPO], &[GUITAR, presses[0], b"\0\xf4", presses[1]]]);
    assert_eq!(played(&nonsense), (vec![0.0], true));
}

#[test]
fn an_entry_that_leads_outside_is_passed_over() {
    let map = osu::map(3, "a", "0,500", osu::TAP);
    for name in ["../a.mp3", "x/../../a.mp3", "..\\a.mp3", "/a.mp3", "C:\\a\x1b.mp3", "../b.osu"] {
        let archive = osz::zipped([("a.osu", &map), (name, &map)]);
        let song = import("a.osz", &archive).unwrap();
        assert_eq!(song.charts.len(), 1);
        assert!(song.skipped[0].contains("is passed over: it names a path outside"));
        assert!(osz::audio(&archive, 0).is_err());
    }
}

#[test]
fn broken_objects_are_counted() {
    let objects = format!("{} 0,0,soon,1,0 //note", osu::TAP);
    let song = import("a.osu", osu::map(3, "Hard", "0,500", &objects)).unwrap();
    assert_eq!(song.skipped, ["[Hard] has broken lines under [HitObjects]: 1 passed over"]);
}
