//! Scroll maps: where they put notes, and that they change nothing else.

use downbeat_sim::*;

use crate::replays::lane_replay;

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

fn percent(percent: i64) -> Velocity {
    Velocity::from_millionths(percent * 10_000)
}

/// Each change is milliseconds, percent, and a leap in milliseconds. So is each zoom, with a length.
fn map(kind: ScrollKind, changes: &[[i64; 3]], zooms: &[[i64; 3]]) -> ScrollMap {
    let change = |&[time, to, leap]: &[i64; 3]| ScrollChange {
        time: ms(time),
        velocity: percent(to),
        leap: ms(leap),
    };
    let zoom = |&[time, to, length]: &[i64; 3]| Zoom {
        time: ms(time),
        length: ms(length),
        to: percent(to),
    };
    ScrollMap::new(kind, changes.iter().map(change).collect(), zooms.iter().map(zoom).collect())
        .unwrap()
}

fn distance(map: &ScrollMap, now: i64, note: i64) -> i64 {
    map.seen_at(ms(now)).distance(ms(note), ms(note)).micros() / 1_000
}

#[test]
fn a_distance_is_what_the_velocities_add_up_to() {
    let changes = [[3_000, -100, 0], [0, 200, 0], [1_000, 0, 0], [2_000, 50, 700], [3_100, 100, 0]];
    let map = map(ScrollKind::Shared, &changes, &[]);
    for (now, note, expected) in [
        (-500, 0, 1_000),
        (500, 1_500, 1_000),
        (1_200, 1_999, 0),
        (1_200, 2_000, 700),
        (2_000, 3_000, 500),
        (3_000, 3_100, -100),
        (3_000, 3_300, 100),
    ] {
        assert_eq!(distance(&map, now, note), expected, "from {now} to {note}");
    }
    let outlook = map.seen_at(Time::ZERO);
    assert_eq!(
        [2_500, 3_050, 3_100].map(|at| outlook.is_in_order_after(ms(at))),
        [false, false, true]
    );
}

#[test]
fn a_note_of_its_own_velocity_overtakes() {
    let map = map(ScrollKind::PerNote, &[[0, 100, 0], [1_000, 25, 0]], &[]);
    assert_eq!([900, 1_000].map(|note| distance(&map, 0, note)), [900, 250]);
    assert_eq!(map.seen_at(Time::ZERO).distance(ms(900), ms(1_200)), ms(1_200));
}

#[test]
fn a_zoom_comes_in_from_the_one_before() {
    let map = map(ScrollKind::Shared, &[], &[[1_000, 300, 1_000], [3_000, -100, 0]]);
    let seen = [0, 1_500, 2_500, 3_000].map(|now| distance(&map, now, now + 100));
    assert_eq!(seen, [100, 200, 300, -100]);
}

#[test]
fn changes_that_change_nothing_leave_a_constant_map() {
    let map = map(ScrollKind::PerNote, &[[0, 100, 0], [5, 30, 0], [5, 100, 0]], &[[9, 100, 4]]);
    assert_eq!(map, ScrollMap::default());
}

#[test]
fn at_another_rate_the_changes_move_and_the_velocities_stay() {
    let map = map(ScrollKind::Shared, &[[0, 100, 0], [1_000, 300, 400]], &[[2_000, 200, 1_000]]);
    let fast = map.at_rate(Rate::FASTEST);
    for (now, note) in [(0, 800), (800, 1_600), (2_500, 2_900)] {
        assert_eq!(2 * distance(&fast, now / 2, note / 2), distance(&map, now, note));
    }
}

#[test]
fn absurd_numbers_overflow_nothing_and_too_many_are_refused() {
    let ends = [i64::MIN, -1, 0, i64::MAX];
    for [time, velocity, span] in (0..64).map(|n| [n / 16, n / 4 % 4, n % 4].map(|it| ends[it])) {
        let (time, span) = (Time::from_micros(time), Time::from_micros(span));
        let velocity = Velocity::from_millionths(velocity);
        let changes = [time, time, ms(7)].map(|time| ScrollChange { time, velocity, leap: span });
        let zooms = vec![Zoom { time, length: span, to: velocity }];
        let map = ScrollMap::new(ScrollKind::Shared, changes.into(), zooms).unwrap();
        let map = map.at_rate(Rate::SLOWEST);
        assert_eq!(map.seen_at(ms(3)).distance(ms(3), ms(3)), Time::ZERO);
        map.seen_at(-Time::LIMIT).distance(Time::LIMIT, Time::LIMIT);
    }
    let zoom = Zoom { time: Time::ZERO, length: Time::ZERO, to: Velocity::STILL };
    let zooms = vec![zoom; SCROLL_CHANGES_MAX + 1];
    assert_eq!(ScrollMap::new(ScrollKind::Shared, Vec::new(), zooms), Err(ScrollError));
}

#[test]
fn a_replay_keeps_its_scroll_map_and_verifies_with_any() {
    let mut replay = lane_replay();
    let Setup::Lanes(setup) = &mut replay.setup else { panic!("a duel") };
    let setup = std::sync::Arc::make_mut(setup);
    let scroll = map(ScrollKind::PerNote, &[[-9, -50, 3], [900, 0, 0]], &[[100, 200, 50]]);
    setup.chart = setup.chart.clone().with_scroll(scroll.clone());
    assert_eq!(setup.chart.mirrored().at_rate(Rate::NORMAL).unwrap().scroll(), &scroll);
    assert_eq!(Replay::decode(&replay.encode()).as_ref(), Ok(&replay));
    assert!(replay.verify().is_ok());
}
