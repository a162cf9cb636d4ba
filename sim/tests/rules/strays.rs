//! Presses that strike nothing: free away from the notes, and a stumble only for a masher.

use downbeat_sim::bots::autoplay;
use downbeat_sim::*;

use crate::scripts::*;

/// Every lane in turn, a press each `gap` ms.
fn drumming(millis: std::ops::Range<i64>, gap: usize) -> Vec<Input> {
    (0..).zip(millis.step_by(gap)).flat_map(|(n, at)| taps((n % 4) as u8, [at])).collect()
}

/// `count` presses of lane 0 in one instant, so that none fades.
fn burst(millis: i64, count: usize) -> Vec<Input> {
    (0..count).flat_map(|_| held(0, ms(millis), ms(millis))).collect()
}

#[track_caller]
fn assert_unharmed(setup: LaneSetup, extra: Vec<Input>) {
    for setup in [setup.clone(), tap_only(setup)] {
        let play = played(&setup, [autoplay(&setup), extra.clone()].concat());
        assert_eq!(lanes_of(play.sim()).rank(), Rank::SS, "{:?}", lanes_of(play.sim()).tally());
        assert!(play.events().iter().all(|event| event.meter == setup.rules.health_full));
    }
}

#[test]
fn warming_up_and_drumming_through_a_break_cost_nothing() {
    let setup = level([tap(20_000, 1), tap(20_600, 2), tap(40_000, 3)]);
    let gaps = [0..19_875, 20_126..20_475, 20_726..39_875];
    assert_unharmed(setup, gaps.into_iter().flat_map(|gap| drumming(gap, 15)).collect());
}

#[test]
fn drumming_beside_a_hold_or_past_a_prop_costs_nothing() {
    let mines = (4..40).map(|n| note(500 * n, 3, NoteKind::Mine));
    let beside = [taps(1, (1_200..20_000).step_by(60)), taps(2, (1_230..20_000).step_by(60))];
    assert_unharmed(level(mines.chain([hold(1_000, 0, 20_000)])), beside.concat());
}

#[test]
fn whoever_hits_the_notes_may_tap_every_sixteenth_between_them_or_add_keys() {
    let beats = || (2..400).map(|n| 500 * n);
    let setup = level(beats().map(|at| tap(at, 1)));
    let between = beats().flat_map(|at| [taps(0, [at + 125, at + 375]), taps(3, [at + 250])]);
    assert_unharmed(setup.clone(), between.flatten().collect());
    assert_unharmed(setup.clone(), [taps(0, beats()), taps(2, beats())].concat());
    let loose = [0, 1].map(|lane| taps(lane, beats().map(|at| at + 90))).concat();
    assert_eq!((tally(&setup, loose.clone()).good, tally(&setup, loose).stumbles), (398, 0));
}

#[test]
fn every_key_for_every_note_fails_however_well_it_is_timed() {
    let beats = || (2..60).map(|n| 500 * n);
    let setup = level(beats().map(|at| tap(at, (at / 500 % 4) as u8)));
    for late in [-125, -60, 0, 60, 125] {
        let fists = (0..4).flat_map(|lane| taps(lane, beats().map(|at| at + late)));
        let ending = lanes_of(played(&setup, fists.collect()).sim()).ending();
        assert_eq!(ending, Some(Ending::Failed), "{late} ms");
    }
}

#[test]
fn a_press_is_a_stray_within_a_spot_of_a_note_that_is_hit_or_not() {
    let setup = level([tap(1_000, 1), tap(9_000, 1)]);
    let is_stray = |micros| {
        let at = ms(1_000) + us(micros);
        let play = played(&setup, [taps(1, [1_000]), held(0, at, at)].concat());
        assert_ne!(
            happened(&play, EventKind::Touched { lane: 0 }),
            happened(&play, EventKind::Strayed { lane: 0 })
        );
        happened(&play, EventKind::Strayed { lane: 0 })
    };
    assert_eq!([-125_001, -125_000, 125_000, 125_001].map(is_stray), [false, true, true, false]);
}

#[test]
fn the_sixteenth_stray_is_a_stumble_whatever_was_pressed_away_from_the_notes() {
    let setup = level([tap(1_000, 1), tap(9_000, 1)]);
    let stumbles = |strays| tally(&setup, [burst(874, 500), burst(875, strays)].concat()).stumbles;
    assert_eq!([15, 16, 17].map(stumbles), [0, 1, 2]);
}

#[test]
fn a_good_pays_off_one_stray_a_perfect_two_and_four_seconds_one() {
    let setup = level([tap(1_000, 1), tap(5_000, 1), tap(9_000, 1)]);
    let room = |hit: Option<i64>, then| {
        let before = [burst(900, 15), taps(1, hit)].concat();
        let stumbles = |more| tally(&setup, [before.clone(), burst(then, more)].concat()).stumbles;
        (0..).take_while(|more| stumbles(*more) == 0).last()
    };
    assert_eq!([None, Some(950), Some(1_000)].map(|hit| room(hit, 1_100)), [1, 2, 3].map(Some));
    assert_eq!([4_900, 4_901].map(|then| room(None, then)), [1, 2].map(Some));
}

#[test]
fn a_few_hits_end_the_stumbling_after_any_amount_of_mashing() {
    let setup = level((0..9).map(|n| tap(1_000 + 10 * n, 1)));
    let setup = LaneSetup { rules: LaneRules { no_fail: true, ..setup.rules }, ..setup };
    let stumbles = |hits| {
        let hits = taps(1, (0..hits).map(|n| 1_000 + 10 * n));
        tally(&setup, [burst(990, 500), hits, burst(1_100, 1)].concat()).stumbles - 485
    };
    assert_eq!([2, 3].map(stumbles), [1, 0]);
}

#[test]
fn a_stray_counts_for_more_among_fewer_than_four_lanes() {
    let first_stumble = |lanes: u8| {
        let chart = Chart::new(lanes, vec![tap(1_000, 1)], steady(120)).unwrap();
        let setup = LaneSetup { chart, rules: LaneRules::default() };
        (1..20).find(|strays| tally(&setup, burst(900, *strays)).stumbles > 0)
    };
    assert_eq!([2, 3, 4, 7].map(first_stumble), [6, 11, 16, 16].map(Some));
}
