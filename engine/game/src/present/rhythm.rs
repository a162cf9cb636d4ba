//! Which division of the beat a note falls on, for colouring it.

use downbeat_sim::{Position, TempoMap, Time};
use downbeat_view::Rhythm;

/// osu! stores whole milliseconds, and older maps are often one more out.
const SLACK_NANOS: i64 = 2_200_000;

pub(super) fn rhythm(tempo: &TempoMap, time: Time) -> Rhythm {
    const PULSES: i64 = Position::PULSES_PER_BEAT;
    let pulse = tempo.position_at(time).pulse();
    // At any tempo it stays short of the finest division that a charter uses.
    let slack = (SLACK_NANOS * PULSES / tempo.tempo_at(time).beat.0 + 1).min(PULSES / 64);
    let is_on = |(_, parts): &(Rhythm, i64)| (pulse + slack) % (PULSES / parts) <= 2 * slack;
    Rhythm::DIVISIONS.into_iter().find(is_on).map_or(Rhythm::Finer, |(rhythm, _)| rhythm)
}

#[test]
fn a_note_rounded_to_a_millisecond_keeps_its_rhythm() {
    use Rhythm::{Beat, Eighth, Finer, Half, Quarter, Sixth, Third};
    let tempo = TempoMap::steady(downbeat_sim::BeatNanos::from_bpm(270), Time::ZERO).unwrap();
    let cases = [
        (0, Beat),
        (480, Half),
        (640, Third),
        (720, Quarter),
        (160, Sixth),
        (840, Eighth),
        (60, Finer),
    ];
    for beat in [-3, 0, 1_001] {
        for (pulse, wanted) in cases {
            let millis = tempo.time_at(Position(beat * 960 + pulse)).micros().div_euclid(1_000);
            for stored in [millis - 1, millis, millis + 1] {
                assert_eq!(rhythm(&tempo, Time::from_millis(stored)), wanted, "at {stored} ms");
            }
        }
    }
}
