//! What is refused, and in which words.

use downbeat_charts::{ImportError, Imported};

use crate::{BEATS, import, sm, sm_chart, ssc, ssc_chart};

#[track_caller]
pub fn check_refused<T>(result: Result<T, ImportError>, file: &str, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(file) && message.contains(cause), "{message}");
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[test]
fn files_that_are_no_charts() {
    check_refused(import("a.sm", ""), "a.sm", "is empty");
    check_refused(import("a.sm", "\u{feff} \r\n"), "a.sm", "is empty");
    check_refused(import("a.sm", "# Shopping\n#milk: 2;"), "a.sm", "is not a chart");
    check_refused(import("a.ssc", b"OggS\0\x02\xff#\x80"), "a.ssc", "is not a chart");
    check_refused(import("a.txt", "Dear diary"), "a.txt", "is not a chart");
    check_refused(import("a.sm", "#TITLE:Tide;#BPM"), "a.sm", "cut short");
}

#[test]
fn timing_that_leaves_no_note_to_play() {
    let cases = [
        ("#BPMS:0=1e9;", "1000000000.0 BPM is absurd"),
        ("#BPMS:0=60;#OFFSET:1e30;", "24 hours"),
        ("#BPMS:0=60;#DELAYS:0=90000;", "24 hours"),
    ];
    for (header, cause) in cases {
        check_refused(sm(header, BEATS), "song.sm", cause);
        check_refused(ssc(header, BEATS), "song.ssc", cause);
    }
    check_refused(sm("#BPMS:0=-120;", BEATS), "song.sm", "-120.0 BPM is absurd");
    check_refused(sm("#BPMS:0=9000000;", &"1111,".repeat(600)), "song.sm", "notes in the second");
}

#[test]
fn too_many_charts_notes_or_tempo_changes() {
    let charts = |count| sm_chart("dance-single", "1").repeat(count);
    assert_eq!(
        import("a.sm", format!("#BPMS:0=60;{}", charts(1_000))).unwrap().charts.len(),
        1_000
    );
    check_refused(import("a.sm", charts(1_001)), "a.sm", "more than 1000 charts");
    check_refused(sm("#BPMS:0=999;", &"1111,".repeat(250_001)), "song.sm", "than 1000000 notes");
    let bpms: String = (0..5_000).map(|beat| format!("{beat}=99,")).collect();
    let text = format!("#BPMS:{bpms};{}", charts(1_000));
    check_refused(import("a.sm", text), "a.sm", "notes and tempo changes");
}

/// Every piece of text that a frontend may show of `song`.
pub fn shown(song: &Imported) -> String {
    let charts = song.charts.iter().flat_map(|chart| [&chart.name, &chart.style]);
    let texts =
        [&song.title, &song.artist, &song.charter].into_iter().chain(&song.skipped).chain(charts);
    texts.map(|text| format!("{text}|")).collect()
}

#[test]
fn escape_codes_are_never_passed_on() {
    let code = "\x1b]0\x07\u{9b}\u{202e}!";
    let tags = format!("#STEPSTYPE:{code};#DIFFICULTY:{code};");
    let charts = ssc_chart(&tags, "1") + &ssc_chart(&tags, "0");
    let song =
        import("a.ssc", format!("#TITLE:{code};#ARTIST:{code};#BPMS:0=60;{charts}")).unwrap();
    let skipped = "chart 2 (]0! ]0!): the chart has no notes to hit";
    assert_eq!(shown(&song), format!("]0!|]0!||{skipped}|]0!|]0!|"));
    assert!(sm(&format!("#BPMS:0={code};"), BEATS).unwrap().skipped[0].contains("\"]0!\""));
    check_refused(import(&format!("{code}\n.sm"), ""), "]0! .sm", "is empty");
    let untitled = import(&format!("{code}.ssc"), format!("#BPMS:0=60;{charts}"));
    assert_eq!(untitled.unwrap().title, "]0!");
}
