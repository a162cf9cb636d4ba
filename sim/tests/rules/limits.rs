//! Each limit, from both sides.

use downbeat_sim::*;

use crate::scripts::*;

#[test]
fn a_chart_may_reach_each_limit_and_not_pass_it() {
    let refusal = |notes: Vec<Note>| Chart::new(4, notes, steady(120)).err();
    let at = |time| Note { time, ..tap(0, 0) };
    let day = Time::LIMIT;
    let held = |time, end| vec![Note { kind: NoteKind::Hold { end }, ..at(time) }];
    assert_eq!([refusal(held(-day, day)), refusal(held(day, day))], [None; 2]);
    let far = [held(-day - us(1), day), held(day, day + us(1))];
    assert_eq!(far.map(refusal), [Some(ChartError::TooFar); 2]);
    let wall = |then| [vec![at(ms(5_000)); 2_000], vec![at(ms(5_000) + then)]].concat();
    let dense = [us(999_999), ms(1_000)].map(wall).map(refusal);
    assert_eq!(dense, [Some(ChartError::TooDense(ms(5_000))), None]);
    // The count is checked before the notes are.
    let many = [NOTES_MAX, NOTES_MAX + 1].map(|count| refusal(vec![tap(0, 4); count]));
    assert_eq!(many, [ChartError::NoSuchLane(ms(0)), ChartError::TooManyNotes].map(Some));
}

#[test]
fn a_tempo_map_may_reach_each_limit_and_not_pass_it() {
    use TempoError::{Empty, Meter, Order, TooFar};
    let usual = steady(120).tempos()[0];
    let refusal = |tempos: &[Tempo]| TempoMap::new(tempos.into()).err();
    assert_eq!(refusal(&[]), Some(Empty));
    let meters = [0, 1, 32, 33].map(|beats_per_bar| refusal(&[Tempo { beats_per_bar, ..usual }]));
    assert_eq!(meters, [Some(Meter), None, None, Some(Meter)]);
    let far =
        [(1 << 40) - 1, 1 << 40].map(|at| refusal(&[Tempo { position: Position(at), ..usual }]));
    assert_eq!(far, [None, Some(TooFar)]);
    assert_eq!(refusal(&[Tempo { stop: us(-1), ..usual }]), Some(Order));
    let stopped = Tempo { time: ms(100), stop: ms(300), ..usual };
    let then = |(at, time)| refusal(&[stopped, Tempo { position: Position(at), time, ..usual }]);
    let seconds = [(1, ms(400)), (0, ms(400)), (1, ms(400) - us(1))];
    assert_eq!(seconds.map(then), [None, Some(Order), Some(Order)]);
}

#[test]
fn a_loop_lasts_from_half_a_second_and_lies_within_a_day() {
    let loops = |(start, end)| steady(120).repeating(Position(start)..Position(end)).is_ok();
    let day = Position::from_beats(172_800).0;
    assert_eq!([(960, 1_920), (-day, day)].map(loops), [true; 2]);
    let refused = [(960, 1_919), (0, day + 1), (-day - 1, 0), (0, i64::MAX), (i64::MIN, 0)];
    assert_eq!(refused.map(loops), [false; 5]);
    // At the fastest tempo, the furthest position comes within two hours.
    let fastest = TempoMap::steady(BeatNanos(*BeatNanos::RANGE.start()), Time::ZERO).unwrap();
    let reaches = |end| fastest.clone().repeating(Position(0)..Position(end)).is_ok();
    assert_eq!([(1 << 40) - 1, 1 << 40].map(reaches), [true, false]);
}

#[test]
fn a_position_far_beyond_any_play_is_still_early_or_late() {
    let slowest = TempoMap::steady(BeatNanos(*BeatNanos::RANGE.end()), Time::ZERO).unwrap();
    let [early, late] = [-1, 1].map(|sign| slowest.time_at(Position(sign << 60)));
    assert!(early < -Time::LIMIT && late > Time::LIMIT);
}

#[test]
fn a_play_runs_from_a_day_before_zero_to_a_day_after() {
    let notes = [-Time::LIMIT, Time::LIMIT].map(|time| Note { time, ..tap(0, 0) });
    let mut play = Play::new(level(notes).into());
    play.input(-Time::LIMIT * 9, Side::One, Action::Lane(0), true);
    play.commit(Tick(i64::MAX));
    assert_eq!(
        (lanes_of(play.sim()).tally().score(), play.sim().tick()),
        (500_000, Tick(86_399_999))
    );
}

#[test]
fn a_rule_out_of_its_range_is_named() {
    let with = |health| {
        let values = [("spot_min", 1_000), ("spot_max", 1_000), ("perfect_spot_percent", 1)];
        LaneRules::from_values(&[&values[..], &[("health_full", health)]].concat()).err()
    };
    let refused = Some(RuleError::Range("health_full"));
    assert_eq!([0, 1, 1_000_000, 1_000_001].map(with), [refused.clone(), None, None, refused]);
}

#[test]
#[should_panic = "input order"]
fn inputs_out_of_order_are_a_fault_of_the_caller() {
    let inputs = [1_000_002, 1_000_001].map(|at| Input::lane(us(at), 1, true));
    Sim::new(&level([tap(5_000, 0)]).into()).advance(&inputs, Tick(9_000), &mut Vec::new());
}

#[test]
fn a_chart_with_no_notes_is_cleared_at_once_and_earns_nothing() {
    let play = played(&level([]), Vec::new());
    let lanes = lanes_of(play.sim());
    assert_eq!(
        (play.sim().tick(), lanes.rank(), lanes.tally().accuracy()),
        (Tick(0), Rank::D, 10_000)
    );
}

#[test]
fn each_rank_starts_at_its_score() {
    let rank = |good_points| {
        let rules = LaneRules { good_points, ..LaneRules::default() };
        let play = played(&LaneSetup { rules, ..level([tap(1_000, 0)]) }, taps(0, [1_100]));
        lanes_of(play.sim()).rank().name()
    };
    let points = [549, 550, 699, 700, 799, 800, 899, 900, 1_000];
    assert_eq!(points.map(rank), ["D", "C", "C", "B", "B", "A", "A", "S", "S"]);
}

#[test]
fn any_one_fault_ends_a_full_combo() {
    let faults: [fn(&mut Tally) -> &mut i64; 4] =
        [|t| &mut t.miss, |t| &mut t.dropped, |t| &mut t.hurt, |t| &mut t.stumbles];
    assert!(Tally::default().is_full_combo());
    for chosen in 1..16 {
        let mut tally = Tally::default();
        (0..4).for_each(|fault| *faults[fault](&mut tally) = chosen >> fault & 1);
        assert!(!tally.is_full_combo(), "{tally:?}");
    }
}
