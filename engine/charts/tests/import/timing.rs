//! Offsets, tempos, pauses and warps.

use downbeat_charts::{ImportError, Imported};
use downbeat_sim::{Position, Time};

use crate::{BEATS, import, listed, seconds, sm, ssc, ssc_chart, times};

type Import = fn(&str, &str) -> Result<Imported, ImportError>;

/// The times of the taps on beats 0 to 7, at 60 BPM unless `tags` say otherwise.
#[track_caller]
fn check(import: Import, tags: &str, expected: &[f64]) {
    let song = import(&format!("#BPMS:0=60;{tags}"), BEATS).unwrap();
    assert_eq!(times(&song.charts[0].chart), expected);
    assert_eq!(&song.tempo, song.charts[0].chart.tempo());
}

#[track_caller]
fn check_both(tags: &str, expected: &[f64]) {
    check(sm, tags, expected);
    check(ssc, tags, expected);
}

const STEADY: [f64; 8] = [0., 1., 2., 3., 4., 5., 6., 7.];

#[test]
fn beat_zero_is_at_minus_the_offset() {
    check_both("#OFFSET:1.5;", &STEADY.map(|time| time - 1.5));
    check_both("#OFFSET:;", &STEADY);
}

#[test]
fn the_tempo_may_change_between_rows_and_snaps_to_the_grid() {
    check_both("#BPMS:0.505=120,0=60;", &[0., 0.75, 1.25, 1.75, 2.25, 2.75, 3.25, 3.75]);
}

#[test]
fn the_first_tempo_covers_the_start_and_zero_tempos_are_ignored() {
    check_both("#BPMS:0=0,2=60,3=0;", &STEADY);
    check_both("#BPMS:0=99,0=60;", &STEADY);
    check(sm, "#BPMS:-8=99,-4=60;", &STEADY);
}

#[test]
fn a_stop_pauses_after_its_notes_and_a_delay_before() {
    check_both("#STOPS:2=0.5;", &[0., 1., 2., 3.5, 4.5, 5.5, 6.5, 7.5]);
    check_both("#DELAYS:2=0.5;", &[0., 1., 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
    check_both("#STOPS:0=1;#DELAYS:0=2;", &[2., 4., 5., 6., 7., 8., 9., 10.]);
    check(sm, "#FREEZES:6=1;#STOPS:;", &[0., 1., 2., 3., 4., 5., 6., 8.]);
    check(sm, "#STOPS:-1=2;", &STEADY.map(|time| time + 2.0));
}

#[test]
fn a_warp_takes_no_time_and_its_notes_are_not_hit() {
    check(ssc, "#WARPS:2=3;", &STEADY[..5]);
    check(ssc, "#WARPS:0=1.5;", &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
    check(ssc, "#WARPS:2=1e30;", &STEADY[..2]);
    check(ssc, "#VERSION:0.6;#WARPS:2=3;", &STEADY[..7]);
    check(sm, "#WARPS:2=3;", &STEADY);
}

#[test]
fn overlapping_warps_merge() {
    check(ssc, "#WARPS:1=3,2=0.5,3=2,4=0.5;", &STEADY[..4]);
}

#[test]
fn pauses_in_a_warp_take_time_and_keep_their_notes() {
    check(ssc, "#WARPS:1=5;#STOPS:2=0.25;#DELAYS:4=0.5;", &[0., 1., 1.75, 1.75, 2.75]);
}

#[test]
fn a_hold_that_ends_in_a_warp_ends_as_the_warp_starts() {
    for delays in ["", "3=5", "3=1e9"] {
        let song = ssc(&format!("#BPMS:0=60;#WARPS:1=2;#DELAYS:{delays};"), "20\n02\n30\n03");
        assert_eq!(listed(song), "0:0:hold:1");
    }
}

#[test]
fn fakes_keep_their_time_and_are_never_hit() {
    check(ssc, "#FAKES:1=2,5=0.1;#STOPS:1=1;", &[0., 4., 5., 7., 8.]);
}

#[test]
fn a_negative_tempo_is_a_warp_until_the_clock_catches_up() {
    check(sm, "#BPMS:0=60,1=-60,3=60;", &STEADY[..4]);
    check(sm, "#BPMS:0=60,1=-60,2=120;", &[0., 1., 1.5, 2., 2.5]);
    check(sm, "#BPMS:0=-60,1=60;", &STEADY[..6]);
    check(sm, "#BPMS:0=60,3=-60;", &STEADY[..3]);
}

#[test]
fn negative_stops_add_up_and_use_up_the_stops_in_their_way() {
    check(sm, "#STOPS:1=-3,2=-1;", &STEADY[..4]);
    check(sm, "#STOPS:1=-4,2=1;", &STEADY[..5]);
    check(sm, "#STOPS:1=-2,2=1.5;", &[0., 1., 2.5, 3.5, 4.5, 5.5, 6.5]);
}

#[test]
fn an_enormous_tempo_is_a_warp() {
    check(sm, "#BPMS:0=60,2=10000000,5=60;", &STEADY[..5]);
}

#[test]
fn an_ssc_drops_negative_values() {
    check(ssc, "#BPMS:-1=9,0=60,1=-60,6=60;#STOPS:2=-1,-1=1;#DELAYS:3=-1;#WARPS:4=-1;", &STEADY);
}

#[test]
fn an_endless_stop_or_crawl_after_the_last_note_is_harmless() {
    for tags in ["#STOPS:7=1e9;", "#DELAYS:8=1e9;", "#BPMS:0=60,7=1e-9,9=60;", "#BPMS:0=60,1e9=9;"]
    {
        check_both(tags, &STEADY);
    }
}

#[test]
fn one_timing_list_in_a_chart_replaces_all_but_the_offset() {
    let first_two = |version: &str, tags: &str| {
        let song = format!("{version}#OFFSET:-10;#BPMS:0=60;#STOPS:0=1;{}", ssc_chart(tags, BEATS));
        let song = import("a.ssc", song).unwrap();
        assert_eq!(seconds(song.tempo.time_at(Position::from_beats(1))), 12.0);
        times(&song.charts[0].chart)[..2].to_vec()
    };
    assert_eq!(first_two("#VERSION:0.7;", "#BPMS:0=120;"), [10., 10.5]);
    assert_eq!(first_two("", "#BPMS:0=120;#OFFSET:0;"), [0., 0.5]);
    assert_eq!(first_two("#VERSION:0.69;", "#BPMS:0=120;"), [10., 12.]);
    assert_eq!(first_two("", "#STOPS:;#OFFSET:0;"), [10., 12.]);
}

#[test]
fn a_song_without_a_tempo_takes_that_of_its_first_playable_chart() {
    let charts = ["#LABELS:0=Intro;", "#BPMS:0=120;", ""].map(|tags| ssc_chart(tags, BEATS));
    let song = import("a.ssc", charts.concat()).unwrap();
    assert_eq!(&song.tempo, song.charts[0].chart.tempo());
    assert_eq!(song.skipped.iter().filter(|why| why.contains("no tempo")).count(), 2);
}

#[test]
fn time_signatures_move_bar_lines_and_no_notes() {
    let tags = "#TIMESIGNATURES:0=3=4,3=7=8,10=6=8,11=0=0,12=x,13=2=2;";
    check_both(tags, &STEADY);
    let tempo = ssc(&format!("#BPMS:0=60;{tags}"), BEATS).unwrap().tempo;
    let bars = [0, 3, 10, 13].map(|start| seconds(tempo.next_bar(Time::from_seconds(start))));
    assert_eq!(bars, [3., 10., 13., 17.]);
}
