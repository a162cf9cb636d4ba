//! The lane rules.

use downbeat_sim::*;

use crate::scripts::*;

fn hits(play: &Play) -> Vec<(usize, Time)> {
    let hit = |e: &Event| {
        if let EventKind::Hit { note, error, .. } = e.what { Some((note, error)) } else { None }
    };
    play.events().iter().filter_map(hit).collect()
}

#[test]
fn windows_include_their_edges_at_every_tempo_live_and_replayed() {
    // The spot is held between 75 and 150 ms.
    for (bpm, perfect, good) in
        [(60, 45_000, 150_000), (120, 37_500, 125_000), (300, 22_500, 75_000)]
    {
        let chart = Chart::new(4, vec![tap(1_000, 0)], steady(bpm)).unwrap();
        let setup = LaneSetup { chart, rules: LaneRules::default() };
        let edges = [
            (perfect, [1, 0, 0]),
            (perfect + 1, [0, 1, 0]),
            (good, [0, 1, 0]),
            (good + 1, [0, 0, 1]),
        ];
        for ((error, grades), sign) in edges.into_iter().flat_map(|edge| [(edge, -1), (edge, 1)]) {
            let mut live = Play::new(setup.clone().into());
            live.input(ms(1_000) + us(error * sign), Side::One, Action::Lane(0), true);
            let live = live.run_out();
            let tally = lanes_of(live.sim()).tally();
            assert_eq!(
                [tally.perfect, tally.good, tally.miss],
                grades,
                "{bpm} BPM, {}",
                error * sign
            );
            let replay = Replay::decode(&live.replay(ReplayInfo::default()).encode()).unwrap();
            assert_eq!(replay.verify().as_ref(), Ok(live.sim()));
        }
    }
}

#[test]
fn skipping_one_note_of_a_run_costs_one_miss() {
    let times = || (0..16).map(|n| 1_000 + 100 * n);
    let tally =
        tally(&level(times().map(|at| tap(at, 0))), taps(0, times().filter(|at| *at != 1_700)));
    assert_eq!((tally.perfect, tally.miss), (15, 1));
}

#[test]
fn a_steadily_late_player_reads_as_late_and_never_slips_onto_the_next_note() {
    let setup = level((0..16).map(|n| tap(1_000 + 100 * n, 0)));
    assert_eq!(tally(&setup, taps(0, (0..16).map(|n| 1_030 + 100 * n))).mean_error(), ms(30));
    // The ninth is skipped, and the eighth pressed nearer to the ninth than to itself.
    let late = (0..16).filter(|n| *n != 8).map(|n| 1_000 + 100 * n + if n == 7 { 60 } else { 40 });
    assert!(hits(&played(&setup, taps(0, late))).contains(&(7, ms(60))));
}

#[test]
fn the_score_rewards_precision_inside_perfect() {
    let score = |error: i64| tally(&level([tap(1_000, 0)]), taps(0, [1_000 + error])).score();
    assert_eq!([0, -15, 30, 60, 200].map(score), [1_000_000, 960_000, 920_000, 450_000, 0]);
}

#[test]
fn the_result_has_accuracy_combo_rank_mean_and_spread() {
    let setup = level((1..=5).map(|n| tap(1_000 * n, 0)));
    let play = played(&setup, taps(0, [990, 2_010, 3_050, 5_030]));
    let (lanes, tally) = (lanes_of(play.sim()), lanes_of(play.sim()).tally());
    assert_eq!((tally.accuracy(), tally.best_combo, lanes.rank()), (7_000, 3, Rank::C));
    assert_eq!((tally.mean_error(), tally.spread()), (ms(20), us(22_360)));
}

#[test]
fn a_hold_lasts_until_a_spot_before_its_end_and_forgives_a_short_slip() {
    let setup = level([hold(1_000, 0, 2_000)]);
    let kept = |inputs| {
        let tally = tally(&setup, inputs);
        assert_eq!(tally.sustained + tally.dropped, 1);
        tally.sustained == 1
    };
    let slip =
        |length| [held(0, ms(1_000), ms(1_300)), held(0, ms(1_300) + length, ms(2_000))].concat();
    assert!(kept(held(0, ms(1_000), ms(1_875))));
    assert!(kept(held(0, ms(1_000), ms(9_000))));
    assert!(kept(held(0, ms(1_000), ms(1_775) + us(1))));
    assert!(!kept(held(0, ms(1_000), ms(1_775))));
    assert!(kept(slip(us(99_999))));
    assert!(!kept(slip(ms(100))));
}

#[test]
fn a_roll_needs_a_tap_every_half_second() {
    let setup = level([note(1_000, 0, NoteKind::Roll { end: ms(2_400) })]);
    assert_eq!(tally(&setup, taps(0, [1_000, 1_500, 2_000])).sustained, 1);
    assert_eq!(tally(&setup, taps(0, [1_000, 1_501, 2_000])).dropped, 1);
    assert_eq!(tally(&setup, held(0, ms(1_000), ms(2_400))).dropped, 1);
    assert_eq!(tally(&setup, taps(0, (1_000..2_400).step_by(50))).score(), SCORE_MAX);
}

#[test]
fn a_lift_is_judged_by_its_release_and_its_press_is_no_stray() {
    let play = played(&level([note(1_000, 0, NoteKind::Lift)]), held(0, ms(400), ms(1_020)));
    assert_eq!(hits(&play), [(0, ms(20))]);
    assert!(!happened(&play, EventKind::Strayed { lane: 0 }));
    assert_eq!(
        tally(&level([note(1_000, 0, NoteKind::Lift)]), held(0, ms(1_000), ms(1_400))).miss,
        1
    );
}

#[test]
fn a_mine_goes_off_under_a_key_that_is_down_or_pressed_beside_it() {
    let setup = level([note(1_000, 0, NoteKind::Mine)]);
    let hurt = |setup, lane, down, up| tally(setup, held(lane, ms(down), ms(up))).hurt;
    assert_eq!([hurt(&setup, 0, 500, 1_500), hurt(&setup, 0, 1_030, 1_040)], [1, 1]);
    assert_eq!(
        [hurt(&setup, 0, 500, 990), hurt(&setup, 0, 1_040, 1_050), hurt(&setup, 1, 990, 1_010)],
        [0; 3]
    );
    let setup = tap_only(setup.clone());
    assert_eq!([hurt(&setup, 0, 500, 1_500), hurt(&setup, 0, 990, 1_000)], [0, 1]);
}

#[test]
fn an_obstacle_hurts_only_a_hero_who_stays_for_its_whole_span() {
    let setup = level([note(1_000, 1, NoteKind::Obstacle)]);
    let hurt = |inputs: &[Vec<Input>]| tally(&setup, inputs.concat()).hurt;
    assert_eq!(hurt(&[taps(1, [500])]), 1);
    assert_eq!(hurt(&[taps(1, [500]), taps(2, [1_126])]), 1);
    assert_eq!(hurt(&[taps(1, [500]), taps(2, [1_125])]), 0);
    assert_eq!(hurt(&[taps(1, [900])]), 0);
}

#[test]
fn a_collectible_is_picked_up_at_any_moment_of_its_span() {
    let setup = level([note(1_000, 1, NoteKind::Collectible)]);
    let collected = |inputs: &[Vec<Input>]| tally(&setup, inputs.concat()).collected;
    assert_eq!([collected(&[taps(1, [1_125])]), collected(&[taps(1, [1_126])])], [1, 0]);
    assert_eq!(collected(&[taps(1, [500]), taps(2, [880])]), 1);
    assert_eq!(collected(&[taps(1, [500]), taps(2, [870])]), 0);
}

#[test]
fn misses_drain_health_streaks_restore_it_and_zero_fails() {
    let setup = level((1..=30).map(|n| tap(500 * n, 0)));
    let health = |inputs| lanes_of(played(&setup, inputs).sim()).health();
    assert_eq!(health(taps(0, (1..=28).map(|n| 500 * n))), 900);
    assert_eq!(health(taps(0, (1..=30).filter(|n| *n != 26).map(|n| 500 * n))), 980);
    let idle = played(&setup, Vec::new());
    assert_eq!(
        (lanes_of(idle.sim()).ending(), lanes_of(idle.sim()).tally().miss),
        (Some(Ending::Failed), 20)
    );
    let setup = LaneSetup { rules: LaneRules { no_fail: true, ..setup.rules }, ..setup };
    assert_eq!(lanes_of(played(&setup, Vec::new()).sim()).ending(), Some(Ending::Cleared));
}

#[test]
fn without_releases_holds_count_by_their_head_and_lifts_are_taps() {
    let roll = note(3_000, 1, NoteKind::Roll { end: ms(4_000) });
    let setup = tap_only(level([hold(1_000, 0, 2_000), roll, note(5_000, 2, NoteKind::Lift)]));
    let tally = tally(&setup, [taps(0, [1_000]), taps(1, [3_000]), taps(2, [5_000])].concat());
    assert_eq!((tally.score(), tally.sustained, tally.dropped), (SCORE_MAX, 0, 0));
}

#[test]
fn without_releases_auto_repeat_hits_nothing_and_never_stumbles() {
    // The key repeats after half a second, 30 times a second, across two more notes.
    let setup = tap_only(level([hold(1_000, 0, 2_000), tap(2_100, 0), tap(3_000, 0)]));
    let play = played(&setup, taps(0, [1_000].into_iter().chain((1_500..3_500).step_by(33))));
    assert_eq!(hits(&play), [(0, Time::ZERO)]);
    assert_eq!(lanes_of(play.sim()).tally().stumbles, 0);

    let setup = tap_only(level([tap(1_000, 0), tap(1_050, 0), tap(9_000, 0)]));
    assert_eq!([1_044, 1_045].map(|second| tally(&setup, taps(0, [1_000, second])).hits()), [1, 2]);

    let setup = tap_only(level((0..20).map(|n| tap(2_000 + 200 * n, 3))));
    assert_eq!(tally(&setup, taps(0, (2_000..4_000).step_by(100))).stumbles, 0);
    let two_keys = [taps(0, (2_000..4_000).step_by(200)), taps(1, (2_100..4_000).step_by(200))];
    assert!(tally(&setup, two_keys.concat()).stumbles > 0);
}

#[test]
fn without_releases_a_lane_is_deaf_during_its_hold() {
    let setup = tap_only(level([hold(1_000, 0, 2_000), tap(2_060, 0)]));
    assert_eq!(
        hits(&played(&setup, taps(0, [1_000, 1_990, 2_060]))),
        [(0, Time::ZERO), (1, Time::ZERO)]
    );
}

#[test]
fn only_an_input_older_than_the_committed_state_is_moved() {
    let mut play = Play::new(level([tap(1_000, 0), tap(1_000, 1)]).into());
    play.commit(Tick(999));
    play.input(ms(1_000) + us(123), Side::One, Action::Lane(1), true);
    play.input(ms(980), Side::One, Action::Lane(0), true);
    assert_eq!(hits(&play.run_out()), [(0, Time::ZERO), (1, us(123))]);
}
