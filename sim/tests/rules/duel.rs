//! The rules of an exchange, a round and a match.

use downbeat_sim::Move::{Guard, Jab, Smash};
use downbeat_sim::Side::{One, Two};
use downbeat_sim::*;

use crate::scripts::*;

fn fight(inputs: Vec<Input>) -> Play {
    let last = inputs.iter().map(|input| input.time).max().unwrap_or(beat(0));
    fought(ring(plain_duel()), inputs, last + ms(500))
}

/// `side` plays these on successive beats, on the beat but not tight.
fn run_of(side: Side, moves: &[Move]) -> Vec<Input> {
    (0..).zip(moves).map(|(exchange, played)| strike(side, exchange, 50, *played)).collect()
}

fn powers(side: Side, inputs: Vec<Input>) -> Vec<i64> {
    let fired = exchanges(&fight(inputs));
    fired.iter().filter_map(|(_, exchange)| Some(exchange.strikes[side]?.power)).collect()
}

#[test]
fn each_move_beats_one_and_pulls_by_its_power() {
    for (winner, loser, power) in [(Jab, Smash, 600), (Smash, Guard, 1_000), (Guard, Jab, 800)] {
        let play = fight(vec![strike(One, 0, 50, winner), strike(Two, 0, 0, loser)]);
        let duel = duel_of(play.sim());
        assert_eq!((duel.limelight(), duel.corner(One).points), (power, power));
    }
}

#[test]
fn equal_moves_pull_by_the_difference_and_any_move_beats_none() {
    let limelight = |inputs| duel_of(fight(inputs).sim()).limelight();
    assert_eq!(limelight(vec![strike(One, 0, 50, Jab), strike(Two, 0, 0, Jab)]), -150);
    assert_eq!(limelight(vec![strike(One, 0, 50, Jab), strike(Two, 0, -50, Jab)]), 0);
    assert_eq!(limelight(vec![strike(Two, 0, -200, Jab)]), -300);
}

#[test]
fn both_fire_together_on_the_beat_or_at_the_later_press_or_as_the_window_closes() {
    let fired = |inputs| exchanges(&fight(inputs))[0].0 - beat(0);
    assert_eq!(fired(vec![strike(One, 0, -90, Jab), strike(Two, 0, -10, Jab)]), Time::ZERO);
    assert_eq!(fired(vec![strike(One, 0, -90, Jab), strike(Two, 0, 40, Jab)]), ms(40));
    assert_eq!(fired(vec![strike(One, 0, -90, Jab)]), ms(100) + us(1));
}

#[test]
fn the_windows_include_their_edges() {
    let timing = |error| {
        let play = fight(vec![Input::press(beat(0) + us(error), Two, Action::Move(Jab))]);
        exchanges(&play)[0].1.strikes[Two].map(|strike| (strike.timing, strike.power))
    };
    let (tight, on_beat) = (Some((StrikeTiming::Tight, 750)), Some((StrikeTiming::OnBeat, 600)));
    assert_eq!([-30_000, 30_000].map(timing), [tight; 2]);
    assert_eq!([-100_000, -30_001, 30_001, 100_000].map(timing), [on_beat; 4]);
    assert_eq!([-100_001, 100_001].map(timing), [Some((StrikeTiming::OffBeat, 300)), None]);
}

#[test]
fn a_late_press_is_only_a_stumble_so_one_mistake_costs_one_exchange() {
    let play = fight(vec![strike(One, 0, 200, Smash), strike(One, 1, 0, Jab)]);
    assert!(happened(&play, EventKind::PressedLate { side: One }));
    assert_eq!(exchanges(&play)[1].1.strikes[One].map(|strike| strike.played), Some(Jab));
    let play = fight(vec![strike(One, 0, 201, Smash), strike(One, 1, 0, Jab)]);
    assert_eq!(exchanges(&play)[1].1.strikes[One].map(|strike| strike.played), Some(Smash));
}

#[test]
fn a_move_is_secret_unless_it_is_a_tell() {
    let shown = |error| {
        let play = fought(ring(plain_duel()), vec![strike(One, 0, error, Smash)], beat(0) - ms(1));
        let corner = duel_of(play.sim()).corner(One);
        assert!(
            corner.has_committed()
                && happened(&play, EventKind::Committed { side: One, tell: corner.tell() })
        );
        corner.tell()
    };
    assert_eq!([-301, -300].map(shown), [Some(Smash), None]);
}

#[test]
fn at_the_fastest_pace_the_eighth_between_two_beats_is_still_a_tell() {
    let tell = |early: i64| {
        let setup = DuelSetup { tempo: steady(120), ..ring(plain_duel()) };
        let press = Input::press(ms(4_500 - early), One, Action::Move(Jab));
        duel_of(fought(setup, vec![press], ms(4_499)).sim()).corner(One).tell()
    };
    assert_eq!([250, 201, 200].map(tell), [Some(Jab), Some(Jab), None]);
}

#[test]
fn a_feint_replaces_a_tell_for_a_quarter_of_the_hype_and_keeps_the_streak() {
    let feint = |wins: i64| {
        let presses = [
            strike(One, wins, -350, Jab),
            strike(Two, wins, -20, Guard),
            strike(One, wins, 60, Smash),
        ];
        let play = fight([run_of(One, &vec![Jab; wins as usize]), presses.into()].concat());
        let (time, exchange) = exchanges(&play)[wins as usize];
        (time - beat(wins), exchange.strikes[One].unwrap().played, play)
    };
    let (delay, played, _) = feint(4);
    assert_eq!((delay, played), (Time::ZERO, Jab), "too little hype: the first press stands");
    let (delay, played, play) = feint(5);
    assert_eq!((delay, played), (ms(60), Smash));
    let corner = duel_of(play.sim()).corner(One);
    assert_eq!((corner.hype, corner.streak), (5, 6));
}

#[test]
fn a_streak_adds_a_sixteenth_a_beat_up_to_half_and_an_off_beat_press_ends_it() {
    // The opponent clashes, so that the round goes on.
    let clashing = [run_of(One, &[Guard; 11]), run_of(Two, &[Guard; 11])].concat();
    assert_eq!(
        powers(One, clashing),
        [800, 850, 900, 950, 1_000, 1_050, 1_100, 1_150, 1_200, 1_200, 1_200]
    );
    let broken =
        [(0, 50), (1, 50), (2, -150), (3, 50)].map(|(n, error)| strike(One, n, error, Guard));
    assert_eq!(powers(One, broken.into()), [800, 850, 400, 800]);
}

#[test]
fn every_string_ends_in_its_own_finisher_unless_broken() {
    for (side, fighter) in Side::BOTH.into_iter().zip(default_pair()) {
        for (index, string) in (0..).zip(fighter.strings()) {
            let finishers = |inputs| {
                let fired = exchanges(&fight(inputs));
                [0, 1, 2].map(|n| fired[n].1.strikes[side].unwrap().finisher)
            };
            let mut inputs = run_of(side, &string.moves);
            assert_eq!(finishers(inputs.clone()), [None, None, Some(index)], "{}", string.name);
            inputs[0].time -= ms(200);
            assert_eq!(finishers(inputs), [None; 3], "{}", string.name);
        }
    }
    assert_eq!(powers(One, run_of(One, &[Jab, Guard, Smash]))[2], 1_575);
}

#[test]
fn maestra_gains_more_from_tight_timing_and_riff_from_streaks_and_smashes() {
    let last = |side, error, played, beats| {
        let both = Side::BOTH.map(|side| (0..beats).map(move |n| strike(side, n, error, played)));
        *powers(side, both.into_iter().flatten().collect()).last().unwrap()
    };
    assert!(last(One, 0, Jab, 1) > last(Two, 0, Jab, 1));
    assert!(last(One, 50, Smash, 1) < last(Two, 50, Smash, 1));
    assert!(last(One, 50, Jab, 14) < last(Two, 50, Jab, 14));
}

#[test]
fn there_is_always_half_a_second_between_exchanges() {
    let gap = |bpm, beats_per_bar, relaxed| {
        let tempo =
            TempoMap::new(vec![Tempo { beats_per_bar, ..steady(bpm).tempos()[0] }]).unwrap();
        let setup = DuelSetup { tempo, ..ring(DuelRules { relaxed, ..plain_duel() }) };
        let fired = exchanges(&fought(setup, Vec::new(), Time::from_seconds(15)));
        (fired[2].1.beat - fired[1].1.beat).micros() / 1_000
    };
    assert_eq!([120, 125, 240, 250].map(|bpm| gap(bpm, 4, false)), [500, 960, 500, 960]);
    assert_eq!([gap(150, 3, false), gap(100, 3, false)], [1_200, 600]);
    assert_eq!([gap(120, 4, true), gap(150, 4, true)], [1_000, 1_600]);
}

#[test]
fn a_round_goes_to_the_leader_after_64_exchanges_and_a_level_one_goes_on() {
    let rounds = |inputs, exchanges: i64| {
        let play = fought(ring(plain_duel()), inputs, beat(exchanges - 1) + ms(150));
        Side::BOTH.map(|side| duel_of(play.sim()).corner(side).rounds_won)
    };
    assert_eq!([63, 64].map(|n| rounds(run_of(Two, &[Jab]), n)), [[0, 0], [0, 1]]);
    assert_eq!([70, 71].map(|n| rounds(vec![strike(One, 70, 0, Jab)], n)), [[0, 0], [1, 0]]);
}

#[test]
fn a_hundred_limelight_wins_a_round_and_two_rounds_the_match() {
    let play = fight(run_of(Two, &[Smash; 40]));
    let duel = duel_of(play.sim());
    assert_eq!((duel.winner(), duel.round(), duel.limelight()), (Some(Two), 2, -10_000));
    assert_eq!(exchanges(&play).len(), 16);
    assert!(play.sim().is_over() && happened(&play, EventKind::MatchWon { side: Two }));
}

#[test]
fn a_beat_of_exactly_the_least_gap_carries_an_exchange() {
    let triple =
        TempoMap::new(vec![Tempo { beats_per_bar: 3, ..steady(120).tempos()[0] }]).unwrap();
    let stride = |gap| DuelRules { gap_min: us(gap), ..plain_duel() }.stride(&triple, ms(0));
    assert_eq!([500_000, 500_001].map(stride), [1, 3]);
}

#[test]
fn a_relaxed_pace_leaves_a_second_even_across_a_change_of_tempo() {
    let (position, time) = (Position::from_beats(1), ms(500));
    let faster = Tempo { position, time, ..steady(240).tempos()[0] };
    let tempo = TempoMap::new(vec![steady(120).tempos()[0], faster]).unwrap();
    let relaxed = DuelRules { relaxed: true, ..plain_duel() };
    assert_eq!(DuelSetup { tempo, ..ring(relaxed) }.exchange_after(ms(0)), ms(1_250));
}
