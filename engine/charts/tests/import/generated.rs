//! Charts generated from the onsets of a recording.

use downbeat_charts::generate::{Onset, RecordedBar, from_recording};
use downbeat_charts::{difficulty, write_sm};
use downbeat_sim::{BeatNanos, Chart, Position, TempoMap, Time};

const BEAT: i64 = Position::PULSES_PER_BEAT;

fn mix(hash: u64, value: i64) -> u64 {
    (hash ^ value as u64).wrapping_mul(0x100_0000_01b3)
}

/// For 32 bars at 150 BPM, with an onset on every `step` sixteenths that weighs at least `weight_min`.
fn charts(step: usize, weight_min: f32) -> Vec<(String, Chart)> {
    let tempo = TempoMap::steady(BeatNanos::from_bpm(150), Time::ZERO).unwrap();
    let onset = |sixteenth: i64| {
        let random = |salt| ((0..4).fold(sixteenth as u64 + salt, mix) >> 30 & 255) as f32 / 255.0;
        let [weight, accent, key, length] = [0, 1_000, 2_000, 3_000].map(random);
        let (at, length) = (sixteenth * BEAT / 4, (length * 2_000.0) as i64);
        Onset {
            at,
            length,
            key: 20.0 * key,
            weight: weight.max(weight_min),
            accent,
            ..Onset::default()
        }
    };
    let bar = |number: usize| RecordedBar {
        span: tempo.bar_around(Position::from_beats(4 * number as i64)),
        seconds: 1.6 * number as f64..1.6 * (number + 1) as f64,
        onsets: 16 / step * number..16 / step * (number + 1),
        loudness: -((number % 12) as f32),
        model: number % 24,
    };
    let (onsets, bars): (Vec<_>, Vec<_>) =
        ((0..512).step_by(step).map(onset).collect(), (0..32).map(bar).collect());
    from_recording(&onsets, &bars, &tempo).unwrap()
}

/// Scores are kept by a chart's notes. Listening rounds differently from one machine to the next,
/// so the pin starts from the onsets.
#[test]
fn the_same_onsets_keep_their_notes() {
    let hash = |charts: &[(String, Chart)]| {
        let notes = charts.iter().flat_map(|(_, chart)| chart.notes());
        let values = notes.flat_map(|it| [it.time.micros(), it.end().micros(), it.lane.into()]);
        values.fold(0, mix)
    };
    assert_eq!(hash(&charts(1, 0.0)[..4]), 0x7264_4f17_5b4a_10cd);
    assert_eq!(hash(&charts(1, 0.5)[4..]), 0x99a0_d411_45b2_fb1c);
}

#[test]
fn only_music_with_notes_to_spare_gets_a_fifth_chart_and_it_can_be_played() {
    assert_eq!(charts(4, 0.5).len(), 4);
    let [.., (_, challenge), (name, extreme)] = &charts(1, 0.5)[..] else { panic!("no charts") };
    assert_eq!(name, "Extreme");
    assert!(difficulty(extreme) > difficulty(challenge) + 1.0);
    let rows: Vec<_> = extreme.notes().chunk_by(|a, b| a.time == b.time).collect();
    assert!(challenge.notes().iter().all(|note| rows.iter().any(|row| row[0].time == note.time)));
    for pair in rows.windows(2).filter(|it| it[1][0].time - it[0][0].time < Time::from_millis(125))
    {
        let shares_a_key = pair[0].iter().any(|a| pair[1].iter().any(|b| a.lane == b.lane));
        assert!(pair[0].len() + pair[1].len() <= 3 && !shares_a_key, "{pair:?}");
    }
    let text = write_sm("", "", "", extreme.tempo(), &[(name.clone(), extreme.clone())]);
    assert!(text.contains("Extreme:\n     Edit:"));
}
