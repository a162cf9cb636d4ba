//! Rows, notes and styles.

use crate::{import, listed, sm, sm_chart};

#[track_caller]
fn check(rows: &str, notes: &str) {
    assert_eq!(listed(sm("#BPMS:0=60;", rows)), notes);
}

#[test]
fn each_letter_is_its_note() {
    check("1ML2\n4FK0\n0003\n3000", "0:0:tap 0:1:mine 0:2:lift 0:3:hold:2 1:0:roll:3");
}

#[test]
fn a_measure_is_four_beats_shared_among_its_rows() {
    check("1\n\n  \n1\n,0\n0\n0\n0\n1,\n,1", "0:0:tap 2:0:tap 7.208333:0:tap 12:0:tap");
    check("1,,1", "0:0:tap 4:0:tap");
    // Half-way between two places on the grid, the even one is taken.
    check(&format!("0\n1\n0\n1\n{}", "0\n".repeat(124)), "0.041667:0:tap 0.083333:0:tap");
}

#[test]
fn rows_finer_than_the_grid_do_not_stack_notes() {
    let song = sm("#BPMS:0=60;", &"1000\n".repeat(768)).unwrap();
    assert_eq!(song.charts[0].chart.notes().len(), 193);
}

#[test]
fn keysounds_take_no_column() {
    check("1[12]0K[3]1[4]\n01[1", "0:0:tap 0:3:tap 2:1:tap");
}

#[test]
fn other_letters_and_missing_columns_are_empty_and_extra_ones_dropped() {
    check("xm1\n000111", "0:2:tap 2:3:tap");
}

#[test]
fn a_head_with_no_end_is_removed() {
    check("2431\n0000", "0:3:tap");
    check("2222\n21FK\n3333\n3333", "0:3:hold:2 1:0:hold:2 1:1:tap");
}

#[test]
fn the_players_of_a_routine_share_one_chart() {
    let rows = "20000001\n00000000\n30000000\n0\n,\n01\n&\n00010001\n1\n0000002\n0\n,\n0000003\n";
    let song = import("a.sm", "#BPMS:0=60;".to_owned() + &sm_chart("dance-routine", rows));
    assert_eq!(listed(song), "0:0:hold:2 0:3:tap 0:7:tap 2:6:hold:4 4:1:tap");
}

#[test]
fn a_known_style_sets_the_lanes_and_an_unknown_one_is_as_wide_as_its_rows() {
    let styles = [
        ("dance-threepanel", 3),
        ("para", 5),
        ("dance-solo", 6),
        ("kb7-single", 7),
        ("bm-single7", 8),
        ("pnm-nine", 9),
        ("PUMP-ROUTINE", 10),
        ("bm-double5", 12),
        ("techno-double8", 16),
        ("kb18-single", 18),
    ];
    for (style, lanes) in styles {
        let text = "#BPMS:0=60;".to_owned() + &sm_chart(style, &"1[7]".repeat(18));
        let chart = &import("a.sm", text).unwrap().charts[0].chart;
        assert_eq!((chart.lanes(), chart.notes().len()), (lanes, lanes.into()), "{style}");
    }
}

#[test]
fn a_chart_that_cannot_be_played_is_left_out_with_its_reason() {
    let charts = [
        ("", "1"),
        ("lights-cabinet", "1"),
        ("dance-single", "1"),
        ("dance-double", "0F"),
        ("kb19-single", &"1".repeat(19)),
    ];
    let charts = charts.map(|(style, rows)| sm_chart(style, rows)).concat();
    let song = import("a.sm", format!("#BPMS:0=60;{charts}#NOTES:pump-single::Easy")).unwrap();
    assert_eq!(song.charts.len(), 1);
    assert_eq!(
        song.skipped,
        [
            "chart 1 (Hard): the chart names no style, such as dance-single",
            "chart 2 (lights-cabinet Hard): the chart is for a cabinet's lights",
            "chart 4 (dance-double Hard): the chart has no notes to hit",
            "chart 5 (kb19-single Hard): the chart has 19 lanes, and 1 to 18 can be played",
            "chart 6 (pump-single Easy): #NOTES lacks some of its six fields; the file may be cut short",
        ]
    );
}
