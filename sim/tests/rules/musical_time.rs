//! The tempo map.

use downbeat_sim::*;

use crate::scripts::*;

fn tempo(beat: i64, millis: i64, stop: i64, bpm: i64, beats_per_bar: u8) -> Tempo {
    let (position, beat) = (Position::from_beats(beat), BeatNanos::from_bpm(bpm));
    Tempo { position, time: ms(millis), stop: ms(stop), beat, beats_per_bar }
}

fn count(map: &TempoMap, millis: i64) -> (i64, u8, u8) {
    let Count { bar, beat, spot } = map.count_at(map.position_at(ms(millis)));
    (bar, beat, spot)
}

#[test]
fn counts_bars_beats_and_spots_either_side_of_zero() {
    let map = steady(120);
    assert_eq!(
        [0, 124, 125, 500, 2_000, 2_875, -1].map(|at| count(&map, at)),
        [(0, 0, 0), (0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 1, 3), (-1, 3, 3)]
    );
    assert_eq!([1_999, 2_000].map(|at| map.next_bar(ms(at))), [ms(2_000), ms(4_000)]);
}

#[test]
fn a_stop_waits_after_its_beat_and_a_warp_takes_no_time() {
    let tempos = [tempo(0, 0, 0, 120, 4), tempo(2, 1_000, 300, 60, 4), tempo(8, 2_300, 0, 60, 4)];
    let map = TempoMap::new(tempos.into()).unwrap();
    let times = [2, 3, 5, 8, 9].map(|beat| map.time_at(Position::from_beats(beat)));
    assert_eq!(times, [1_000, 2_300, 2_300, 2_300, 3_300].map(ms));
    assert_eq!(map.position_at(ms(1_299)), Position::from_beats(2));
    assert_eq!(map.position_at(ms(2_300)), Position::from_beats(8));
}

#[test]
fn a_new_meter_starts_a_new_bar() {
    let map = TempoMap::new(vec![tempo(0, 0, 0, 60, 4), tempo(6, 6_000, 0, 60, 3)]).unwrap();
    assert_eq!([5_000, 6_000, 9_000].map(|at| count(&map, at)), [(1, 1, 0), (2, 0, 0), (3, 0, 0)]);
    assert_eq!(map.next_bar(ms(4_000)), ms(6_000));
}

#[test]
fn time_keeps_rising_through_a_repeat() {
    let map = TempoMap::new(vec![tempo(0, 0, 0, 120, 4), tempo(8, 4_000, 0, 60, 4)]).unwrap();
    let map = map.repeating(Position::from_beats(4)..Position::from_beats(12)).unwrap();
    let times = [12, 13, 16, 17, 20].map(|beat| map.time_at(Position::from_beats(beat)));
    assert_eq!(times, [8_000, 8_500, 10_000, 11_000, 14_000].map(ms));
    assert_eq!((count(&map, 8_500), map.spot_at(ms(8_500))), ((3, 1, 0), ms(125)));
}

#[test]
fn two_hours_at_an_awkward_tempo_do_not_drift() {
    let last = steady(175).time_at(Position::from_beats(21_000));
    assert!((last - Time::from_seconds(7_200)).abs() <= us(20), "{last}");
}

#[test]
fn a_rate_scales_notes_and_tempo_alike() {
    let chart = level([hold(1_000, 0, 3_000)]).chart.at_rate(Rate::FASTEST).unwrap();
    assert_eq!(chart.notes(), [hold(500, 0, 1_500)]);
    assert_eq!(chart.tempo().time_at(Position::from_beats(4)), ms(1_000));
}

#[test]
fn absurd_maps_and_charts_are_refused() {
    let backwards = vec![tempo(0, 1_000, 0, 120, 4), tempo(4, 999, 0, 120, 4)];
    assert_eq!(TempoMap::new(backwards), Err(TempoError::Order));
    assert_eq!(TempoMap::steady(BeatNanos(0), Time::ZERO), Err(TempoError::Speed));
    let chart = |lanes, notes| Chart::new(lanes, notes, steady(120)).unwrap_err();
    assert_eq!(chart(19, vec![]), ChartError::Lanes(19));
    assert_eq!(chart(4, vec![tap(0, 4)]), ChartError::NoSuchLane(Time::ZERO));
    assert_eq!(chart(4, vec![hold(5, 0, 4)]), ChartError::Backwards(ms(5)));
    assert_eq!(chart(4, vec![tap(90_000_000, 0)]), ChartError::TooFar);
    assert_eq!(chart(4, vec![tap(0, 0); 2_001]), ChartError::TooDense(Time::ZERO));
}

#[test]
fn times_round_to_the_nearest_microsecond_and_positions_are_their_inverse() {
    let map = steady(175);
    assert_eq!(
        [1, 4, -1, -4].map(|at| map.time_at(Position(at))),
        [357, 1_429, -357, -1_429].map(us)
    );
    assert_eq!([1_499, 1_500].map(|nanos| BeatNanos(nanos).time()), [us(1), us(2)]);
    // At the second tempo, every other pulse falls on half a microsecond.
    for map in [map, TempoMap::steady(BeatNanos(480_480_000), ms(70)).unwrap()] {
        for position in (-9..9).map(Position) {
            let time = map.time_at(position);
            assert_eq!(map.position_at(time), position);
            assert_eq!(map.position_at(time - us(1)), position - Position(1));
        }
    }
}

#[test]
fn a_delay_waits_before_its_beat_and_a_first_stop_leaves_earlier_beats_alone() {
    let map = TempoMap::new(vec![tempo(0, 0, 300, 120, 4), tempo(2, 2_000, 0, 120, 4)]).unwrap();
    assert_eq!([-500, 0, 800, 1_999].map(|at| map.position_at(ms(at)).0), [-960, 0, 960, 1_919]);
    assert_eq!([-1, 0, 1].map(|at| map.time_at(Position::from_beats(at))), [-500, 0, 800].map(ms));
}

#[test]
fn bars_are_counted_through_meters_and_repeats() {
    let meters = [(-4, 4), (-2, 5), (8, 3), (12, 3), (15, 2), (16, 4)];
    let tempos = meters.map(|(beat, beats)| tempo(beat, 1_000 * beat, 0, 60, beats));
    let map = TempoMap::new(tempos.into()).unwrap();
    let map = map.repeating(Position::from_beats(4)..Position::from_beats(19)).unwrap();
    let bar = |beat| {
        let (at, around) = (Position::from_beats(beat), map.bar_around(Position::from_beats(beat)));
        (map.count_at(at).bar, around.start.beat(), around.end.beat())
    };
    let first_lap = [(-1, -4, 0), (1, 4, 8), (2, 8, 11), (3, 11, 14), (4, 14, 15), (6, 16, 19)];
    assert_eq!([-1, 7, 8, 13, 14, 18].map(bar), first_lap);
    assert_eq!([19, 24, 48].map(bar), [(7, 19, 23), (8, 23, 26), (18, 46, 49)]);
}

#[test]
fn a_rate_scales_stops_and_keeps_the_repeat() {
    let part = Position(0)..Position::from_beats(8);
    let map = TempoMap::new(vec![tempo(0, 1_000, 300, 120, 4)]).unwrap();
    let slow = map.repeating(part.clone()).unwrap().at_rate(Rate::SLOWEST).unwrap();
    assert_eq!(slow.tempos(), [tempo(0, 2_000, 600, 60, 4)]);
    assert_eq!(slow.repeated_part(), Some(part));
}

#[test]
fn spans_ticks_and_rates() {
    let mut time = ms(5);
    time += ms(3);
    time -= us(1);
    assert_eq!((time, time.tick(), us(-1).tick()), (us(7_999), Tick(7), Tick(-1)));
    assert_eq!(
        [ms(1_500), us(-1), us(0)].map(|t| t.to_string()),
        ["1.500000 s", "-0.000001 s", "0.000000 s"]
    );
    let rate = Rate::from_percent(150).unwrap();
    assert_eq!((rate.real_time(ms(30)), rate.song_time(ms(30))), (ms(20), ms(45)));
    assert_eq!([rate, Rate::SLOWEST].map(|rate| rate.to_string()), ["1.50×", "0.50×"]);
    assert_eq!([49, 201].map(Rate::from_percent), [None; 2]);
}
