//! The Taiko simulators' .tja files.

use downbeat_charts::{ImportError, Imported};
use downbeat_sim::Time;

use crate::bad_input::check_refused;
use crate::frets::names;
use crate::{import, listed, seconds, times};

/// At 240 BPM, bar `n` starts at `n` seconds. A `|` ends a line.
fn tja(lines: &str) -> Result<Imported, ImportError> {
    import("a.tja", format!("BPM:240\n{}", lines.replace('|', "\n")))
}

fn course(lines: &str) -> String {
    listed(tja(&format!("#START|{lines}|#END")))
}

#[test]
fn cells_share_their_bar() {
    let cases = [
        ("1020,|,|3|4,", "0:0:tap 0.5:1:tap 2:0:tap 2.5:1:tap"),
        ("1|#BPMCHANGE 120|1,|1,", "0:0:tap 0.5:0:tap 1.5:0:tap"),
        ("#MEASURE 3/8|11,|#bpmchange 60,0|,|1", "0:0:tap 0.1875:0:tap 1.875:0:tap"),
        ("1|#DELAY 0.25|2, // 1111,|#DELAY -0.25|1,", "0:0:tap 0.75:1:tap 1:0:tap"),
        ("#BPMCHANGE 0|#MEASURE 1/0|AB,|CF,", "0:0:tap 0.5:1:tap 1:0:mine"),
    ];
    for (lines, wanted) in cases {
        assert_eq!(course(lines), wanted, "{lines}");
    }
}

#[test]
fn rolls_and_balloons_last_until_their_end() {
    assert_eq!(course("5008,|7,|08,"), "0:0:roll:0.75 1:0:roll:2.5");
    assert_eq!(course("6668,|9098,|8,"), "0:0:roll:0.75 1:0:roll:1.75");
    assert_eq!(course("52,|5,"), "0:0:roll:0.5 0.5:1:tap 1:0:roll:2");
}

#[test]
fn each_branch_is_a_chart() {
    let first = "#BRANCHSTART p,1,2|#N|1,|#E|01,|#M|11,";
    let song = tja(&format!("#START|1,|{first}|#BRANCHSTART r,1,2|#N|1,|#BRANCHEND|1,|#END"));
    let song = song.unwrap();
    assert_eq!(names(&song), ["Oni", "Oni (Advanced)", "Oni (Master)"]);
    let wanted = [&[0.0, 1.0, 2.0, 3.0][..], &[0.0, 1.5, 2.0, 3.0], &[0.0, 1.0, 1.5, 2.0, 3.0]];
    assert_eq!(Vec::from_iter(song.charts.iter().map(|it| times(&it.chart))), wanted);
    assert_eq!(names(&tja("#START|#BRANCHSTART|#N|1,|#E|1,|#M|1,|#END").unwrap()), ["Oni"]);
}

#[test]
fn each_course_starts_afresh() {
    let courses = "OFFSET:-1.5|COURSE:4|LEVEL:10|#START|#MEASURE 3/4|#BPMCHANGE 60|01,|#END|\
                   course: easy|#START P1|01,|#END|#START P2|02,|#END|\
                   COURSE:Dan|#START|#NEXTSONG a|1,|#END|TITLE:Tide|SUBTITLE:--Moon|DEMOSTART:9";
    let song = tja(courses).unwrap();
    assert_eq!(names(&song), ["Ura", "Easy P1", "Easy P2"]);
    assert_eq!([0, 1].map(|chart| times(&song.charts[chart].chart)), [[3.0], [2.0]]);
    assert_eq!(seconds(song.tempo.next_bar(Time::from_seconds(2))), 4.5);
    assert_eq!((&*song.title, &*song.artist, song.charts[0].meter), ("Tide", "Moon", Some(10)));
    assert_eq!(song.preview, Some(Time::from_seconds(9)));
    assert_eq!(song.skipped, ["Dan: the course runs through several songs"]);
}

#[test]
fn shift_jis_is_the_usual_encoding() {
    let text = encoding_rs::SHIFT_JIS.encode("TITLE:夏祭\r\n#START\r\n1,\r\n#END").0;
    assert_eq!(import("a.TJA", text).unwrap().title, "夏祭");
}

#[test]
fn files_that_are_refused() {
    check_refused(import("a.tja", "Dear diary: hello"), "a.tja", "is not a chart");
    check_refused(tja("TITLE:Tide"), "a.tja", "no course");
    check_refused(tja("#START|0,|#END"), "a.tja", "no notes");
    check_refused(tja("#START|#DELAY 1e9|1,"), "a.tja", "24 hours");
    check_refused(tja(&"#START|1,|".repeat(1_001)), "a.tja", "more than 1000 charts");
    check_refused(tja(&format!("#START|{}", "0".repeat(4_000_001))), "a.tja", "more than 4000000");
}
