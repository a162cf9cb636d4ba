//! A duel's presses on the beats that have no exchange.

use downbeat_sim::Move::{Guard, Jab, Smash};
use downbeat_sim::Side::{One, Two};
use downbeat_sim::*;

use crate::scripts::*;

/// The even beats have the exchanges.
fn relaxed() -> DuelSetup {
    ring(DuelRules { relaxed: true, ..DuelRules::default() })
}

/// Player one's strike in the second exchange, and whether a move was shown.
fn second(inputs: Vec<Input>) -> (Move, StrikeTiming, bool) {
    let play = fought(relaxed(), inputs, beat(2) + ms(101));
    let strike = exchanges(&play)[1].1.strikes[One].unwrap();
    let is_tell = |event: &Event| matches!(event.what, EventKind::Committed { tell: Some(_), .. });
    (strike.played, strike.timing, play.events().iter().any(is_tell))
}

#[test]
fn a_press_within_100_ms_of_a_beat_between_exchanges_is_secret_and_replaced_by_the_next() {
    let after = |micros| {
        let rest = Input::press(beat(1) + us(micros), One, Action::Move(Jab));
        second(vec![rest, strike(One, 2, 0, Smash)])
    };
    assert_eq!([-100_000, 100_000].map(after), [(Smash, StrikeTiming::Tight, false); 2]);
    assert_eq!([-100_001, 100_001].map(after), [(Jab, StrikeTiming::OffBeat, true); 2]);
}

#[test]
fn it_fires_off_the_beat_if_nothing_replaces_it_and_waits_for_a_late_press() {
    assert_eq!(second(vec![strike(One, 1, 0, Jab)]), (Jab, StrikeTiming::OffBeat, false));
    let late = vec![strike(One, 1, 0, Jab), strike(Two, 2, 0, Jab), strike(One, 2, 100, Guard)];
    assert_eq!(second(late), (Guard, StrikeTiming::OnBeat, false));
}

#[test]
fn it_does_not_take_back_a_tell() {
    let presses =
        vec![strike(One, 1, -200, Jab), strike(One, 1, 0, Guard), strike(One, 2, 0, Smash)];
    assert_eq!(second(presses), (Jab, StrikeTiming::OffBeat, true));
}

#[test]
fn pressing_on_every_beat_keeps_the_streak_at_any_tempo_and_pace() {
    for (bpm, relaxed) in (60..=400).step_by(10).flat_map(|bpm| [(bpm, false), (bpm, true)]) {
        let setup =
            DuelSetup { tempo: steady(bpm), ..ring(DuelRules { relaxed, ..<_>::default() }) };
        let press = |n| {
            let time =
                setup.tempo.time_at(Position::from_beats(n)) + ms([40, 0, -40][n as usize % 3]);
            Side::BOTH.map(|side| Input::press(time, side, Action::Move(Jab)))
        };
        let play = fought(setup.clone(), (0..200).flat_map(press).collect(), ms(20_000));
        let duel = duel_of(play.sim());
        assert!(duel.exchanges() >= 7, "{bpm} BPM");
        assert_eq!(duel.corner(One).streak, duel.exchanges(), "{bpm} BPM");
    }
}
