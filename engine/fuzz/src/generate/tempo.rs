//! Tempo maps with changes, stops, delays, warps and loops.

use downbeat_sim::{BeatNanos, Position, Tempo, TempoMap, Time};

use super::{Choices, in_reach};

pub fn map(choose: &mut Choices, start: Time) -> TempoMap {
    let position = Position(choose.pick(&[0, 0, 0, 0, 0, 1, -960, 7_000]));
    let mut last = stretch(choose, position, start);
    let mut tempos = vec![last];
    for _ in 0..choose.pick(&[0, 0, 1, 2, 6]) {
        let pulses = Position(choose.pick(&[3_840, 15_360, 2_880, 960, 1_000, 1]));
        let due = last.beat.time() * pulses.0 / Position::PULSES_PER_BEAT;
        let taken = match choose.below(8) {
            5 => Time::ZERO,
            6 => choose.up_to(due),
            7 => due + choose.up_to(Time::from_seconds(1)),
            _ => due,
        };
        let time = last.time + last.stop + taken;
        if time.is_within_limit() {
            last = stretch(choose, last.position + pulses, time);
            tempos.push(last);
        }
    }
    let map = TempoMap::new(tempos).expect("the stretches are in order");
    if !choose.one_in(3) {
        return map;
    }
    let from = Position(choose.pick(&[0, 3_840, 2_880, -3_840, 1_001]));
    let length = Position(choose.pick(&[15_360, 3_840, 11_520, 960, 5_003]));
    map.clone().repeating(from..from + length).unwrap_or(map)
}

fn stretch(choose: &mut Choices, position: Position, time: Time) -> Tempo {
    let beat = match choose.below(16) {
        // Where the pace halves, and where a spot is held.
        0..6 => BeatNanos::from_bpm(choose.pick(&[120, 112, 100, 121, 200, 240, 99, 201])),
        6..15 => BeatNanos(choose.within(150_000_000..=1_200_000_000)),
        _ => BeatNanos(choose.wild(BeatNanos::RANGE)),
    };
    let stop = if choose.one_in(5) { choose.up_to(Time::from_seconds(2)) } else { Time::ZERO };
    let beats_per_bar = choose.pick(&[4, 4, 4, 4, 3, 3, 6, 7, 1, 32]);
    Tempo { position, time: in_reach(time), stop, beat, beats_per_bar }
}
