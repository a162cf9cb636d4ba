//! Scroll changes, by how far away they put one moment as seen from another.

use downbeat_charts::{ImportError, Imported};
use downbeat_sim::{ScrollMap, Time};

use crate::osu::map;
use crate::{BEATS, import, seconds, sm, ssc};

fn scroll(song: Result<Imported, ImportError>) -> ScrollMap {
    song.unwrap().charts[0].chart.scroll().clone()
}

/// Each case is now, a note's time and its distance, in seconds.
#[track_caller]
fn check(song: Result<Imported, ImportError>, cases: &[[f64; 3]]) {
    let (scroll, time) = (scroll(song), |seconds: f64| Time::from_micros((seconds * 1e6) as i64));
    for &[now, note, expected] in cases {
        let found = seconds(scroll.seen_at(time(now)).distance(time(note), time(note)));
        assert!((found - expected).abs() < 1e-4, "from {now} to {note} is {found}, not {expected}");
    }
}

fn osu(mode: u8, timing: &str) -> Result<Imported, ImportError> {
    import("a.osu", map(mode, "Hard", timing, "0,0,1000,1,0 0,0,10000,1,0"))
}

#[test]
fn one_tempo_scrolls_at_the_players_own_speed() {
    assert!(
        scroll(osu(3, "0,333.333333333 4000,333.3333 5000,-100,4,0,0,50,0 11000,9")).is_constant()
    );
    assert!(scroll(ssc("#BPMS:0=173.21;#SCROLLS:0=1;#SPEEDS:0=1=0=0;", BEATS)).is_constant());
}

#[test]
fn osu_multiplies_a_velocity_by_its_tempo_over_the_commonest() {
    // The tempo that lasts longest in all is 500, though 250 has the longest single stretch.
    let timing = "0,500 1000,-50 3000,250 4000,-400 7000,-200 7000,500";
    let cases =
        [[-1.0, 1.0, 2.0], [1.0, 2.0, 2.0], [3.0, 4.0, 2.0], [4.0, 5.0, 0.5], [7.0, 8.0, 0.5]];
    check(osu(3, timing), &cases);
}

#[test]
fn osu_gimmicks_stop_and_leap() {
    let timing = "0,500 1000,500000000 2000,0.5 2001,500 3000,-100000 4000,-1 5000,0 5001,500";
    check(
        osu(3, timing),
        &[[1.0, 2.0, 0.0], [2.0, 2.001, 1.0], [3.0, 4.0, 0.01], [4.0, 5.0, 10.0]],
    );
}

#[test]
fn a_taiko_note_keeps_its_own_velocity() {
    check(osu(1, "0,500 2000,-50"), &[[0.0, 1.5, 1.5], [0.0, 2.0, 4.0]]);
}

#[test]
fn stepmania_spaces_notes_by_the_beat() {
    // Beats 0 to 5 take a second each, with a stop at 0 and 2, and a delay at 4.
    let header = "#BPMS:0=60,5=240;#STOPS:0=1,2=0.5;#DELAYS:4=2;";
    let cases =
        [[-1.0, 0.5, 1.0], [0.5, 3.2, 2.0], [3.2, 4.5, 1.0], [6.0, 7.5, 0.0], [8.5, 9.0, 2.0]];
    check(sm(header, BEATS), &cases);
}

#[test]
fn a_warp_is_leapt_with_the_room_of_its_beats() {
    check(ssc("#BPMS:0=60;#WARPS:2=2;", BEATS), &[[1.0, 2.0, 3.0], [2.0, 3.0, 1.0]]);
    check(sm("#BPMS:0=60;#STOPS:2=-2;", BEATS), &[[1.0, 3.0, 4.0]]);
    check(ssc("#BPMS:0=60;#WARPS:2=2;#SCROLLS:0=1,3=0.5;", BEATS), &[[1.0, 3.0, 3.0]]);
}

#[test]
fn scrolls_change_the_room_of_a_beat_in_an_ssc_alone() {
    let header = "#BPMS:0=60;#SCROLLS:0=2, 1=0,\n2=-1,3=1,x=5,4=,-1=9;";
    check(
        ssc(header, BEATS),
        &[[-1.0, 1.0, 4.0], [1.0, 2.0, 0.0], [2.0, 3.0, -1.0], [3.0, 6.0, 3.0]],
    );
    assert!(scroll(sm(header, BEATS)).is_constant());
}

#[test]
fn speeds_zoom_over_beats_or_seconds() {
    let header = "#BPMS:0=120;#SPEEDS:0=0.5,2=1.5=2=0,6=0.5=2=1;";
    let cases =
        [[-1.0, 0.0, 0.5], [1.5, 2.5, 1.0], [2.0, 3.0, 1.5], [4.0, 5.0, 1.0], [9.0, 10.0, 0.5]];
    check(ssc(header, BEATS), &cases);
}

#[test]
fn absurd_scrolls_and_speeds_move_no_note() {
    let header =
        "#BPMS:0=60;#SCROLLS:0=1e300,1=-1e300,1e30=1;#SPEEDS:0=1e99=1e99=0,1=-1e99=1e99=1;";
    let [wild, plain] = [header, "#BPMS:0=60;"].map(|header| ssc(header, BEATS).unwrap());
    assert_eq!(wild.charts[0].chart.notes(), plain.charts[0].chart.notes());
}

#[test]
fn bms_follows_its_tempos_stops_and_scrolls() {
    let lines = "#BPM 240\n#STOP01 96\n#SCROLL01 -3\n#00109:01\n#00203:78\n#00303:F0\n#009SC:01";
    let song = || import("a.bms", format!("{lines}\n#01011:01"));
    check(song(), &[[0.0, 1.0, 1.0], [1.0, 1.5, 0.0], [2.5, 4.5, 1.0], [10.5, 11.5, -3.0]]);
    assert!(scroll(import("a.bms", "#BPM 133.3\n#00102:0.7\n#00511:01")).is_constant());
}

#[test]
fn a_tja_note_keeps_its_own_speed() {
    let song = import("a.tja", "BPM:240\n#START\n1,\n1,\n#SCROLL 2\n1,\n#SCROLL 0.5\n1,");
    check(song, &[[0.0, 1.0, 1.0], [0.0, 2.0, 4.0], [0.0, 3.0, 1.5]]);
}

#[test]
fn quaver_counts_the_tempo_only_in_older_maps() {
    let map = "InitialScrollVelocity: 3
TimingPoints: [{Bpm: 100}, {StartTime: 2000, Bpm: 200}, {StartTime: 4000, Bpm: 100}]
SliderVelocities: [{StartTime: 1000, Multiplier: 0.5}, {StartTime: 3000}]
HitObjects: [{StartTime: 9000, Lane: 1}]";
    let seconds = |speeds: [f64; 5]| [0, 1, 2, 3, 4].map(|n| [n as f64, n as f64 + 1.0, speeds[n]]);
    check(import("a.qua", map), &seconds([1.0, 0.5, 2.0, 0.0, 1.0]));
    let newer = format!("BPMDoesNotAffectScrollVelocity: true\n{map}");
    check(import("a.qua", newer), &seconds([3.0, 0.5, 0.5, 0.0, 0.0]));
}
