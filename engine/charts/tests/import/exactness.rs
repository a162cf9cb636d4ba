//! Note times against whole-number arithmetic, and against the tempo map.

use std::fmt::Write;

use downbeat_sim::{Position, Time};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{seeded, sm, ssc};

/// What happens on one beat. Tempos are in thousandths of a beat a minute, pauses in microseconds.
#[derive(Clone, Debug)]
struct Beat {
    bpm: i128,
    stop: i128,
    delay: i128,
    is_warped: bool,
}

fn beat() -> impl Strategy<Value = Beat> {
    let pause = || prop_oneof![Just(0), 1..400_000i128];
    (30_000..900_000i128, pause(), pause(), prop::bool::weighted(0.2))
        .prop_map(|(bpm, stop, delay, is_warped)| Beat { bpm, stop, delay, is_warped })
}

fn header(beats: &[Beat]) -> String {
    let list = |value: &dyn Fn(&Beat) -> f64| {
        beats.iter().enumerate().fold(String::new(), |mut list, (index, beat)| {
            writeln!(list, "{index}={:.6},", value(beat)).unwrap();
            list
        })
    };
    format!(
        "#BPMS:{};#STOPS:{};#DELAYS:{};#WARPS:{};",
        list(&|beat| beat.bpm as f64 / 1e3),
        list(&|beat| beat.stop as f64 / 1e6),
        list(&|beat| beat.delay as f64 / 1e6),
        list(&|beat| beat.is_warped.into()),
    )
}

/// The clock counts in 10^-24 s, so each fraction that it adds is exact to that.
const PER_MICRO: i128 = 10i128.pow(18);

#[track_caller]
fn assert_within(time: Time, exact: i128, micros: i128) {
    let error = i128::from(time.micros()) * PER_MICRO - exact;
    assert!(error.abs() <= micros * PER_MICRO, "{time} is {} µs off", error / PER_MICRO);
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    fn a_thousand_tempo_changes_pauses_and_warps_do_not_drift(beats in vec(beat(), 1_000)) {
        let triplets = vec!["1000\n".repeat(12); 250].join(",");
        let song = ssc(&header(&beats), &triplets).unwrap();
        let mut notes = song.charts[0].chart.notes().iter();
        let mut clock = 0;
        for (index, beat) in (0..).zip(&beats) {
            clock += beat.delay * PER_MICRO;
            for third in 0..3 {
                let position = Position::from_beats(index) + Position(320 * third);
                // The map agrees on every row, even on those whose notes are skipped.
                assert_within(song.tempo.time_at(position), clock, 1 + i128::from(third > 0));
                if !beat.is_warped || (third == 0 && beat.stop + beat.delay > 0) {
                    let time = notes.next().unwrap().time;
                    assert_eq!(time, song.tempo.time_at(position));
                    assert!(beat.is_warped || song.tempo.position_at(time) == position);
                }
                clock += if third == 0 { beat.stop * PER_MICRO } else { 0 };
                clock += if beat.is_warped { 0 } else { 20_000_000_000 * PER_MICRO / beat.bpm };
            }
        }
        assert_eq!(notes.next(), None);
    }
}

#[test]
fn twenty_hours_at_one_tempo_do_not_drift() {
    // A beat at 167 BPM is 359,281,437.13 ns.
    let song = sm("#BPMS:0=167;", &vec!["1000"; 50_000].join(",")).unwrap();
    assert_eq!(song.charts[0].chart.notes().len(), 50_000);
    for (measure, note) in (0..).zip(song.charts[0].chart.notes()) {
        assert_within(note.time, measure * 240_000_000 * PER_MICRO / 167, 2);
        assert_eq!(song.tempo.time_at(Position::from_beats(4 * measure as i64)), note.time);
    }
}
