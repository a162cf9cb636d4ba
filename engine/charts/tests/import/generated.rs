//! Charts generated from the onsets of a recording.

use downbeat_charts::generate::{Onset, RecordedBar, from_recording};
use downbeat_sim::{BeatNanos, Position, TempoMap, Time};

const BEAT: i64 = Position::PULSES_PER_BEAT;

/// Scores are kept by a chart's notes. Listening rounds differently from one machine to the next,
/// so the pin starts from the onsets.
#[test]
fn the_same_onsets_keep_their_notes() {
    let tempo = TempoMap::steady(BeatNanos::from_bpm(150), Time::ZERO).unwrap();
    let mix = |hash: u64, value: i64| (hash ^ value as u64).wrapping_mul(0x100_0000_01b3);
    let onset = |sixteenth: i64| {
        let random = |salt| ((0..4).fold(sixteenth as u64 + salt, mix) >> 30 & 255) as f32 / 255.0;
        let [weight, accent, key, length] = [0, 1_000, 2_000, 3_000].map(random);
        let (at, length) = (sixteenth * BEAT / 4, (length * 2_000.0) as i64);
        Onset { at, length, key: 20.0 * key, weight, accent, ..Onset::default() }
    };
    let bar = |number: usize| RecordedBar {
        span: tempo.bar_around(Position::from_beats(4 * number as i64)),
        seconds: 1.6 * number as f64..1.6 * (number + 1) as f64,
        onsets: 16 * number..16 * (number + 1),
        loudness: -((number % 12) as f32),
        model: number % 24,
    };
    let (onsets, bars): (Vec<_>, Vec<_>) =
        ((0..512).map(onset).collect(), (0..32).map(bar).collect());
    let charts = from_recording(&onsets, &bars, &tempo).unwrap();
    let notes = charts.iter().flat_map(|(_, chart)| chart.notes());
    let values = notes.flat_map(|note| [note.time.micros(), note.end().micros(), note.lane.into()]);
    assert_eq!(values.fold(0, mix), 0x7264_4f17_5b4a_10cd);
}
