//! Solos: a bar of call, and a bar of echo.

use downbeat_sim::Move::{Guard, Jab, Smash};
use downbeat_sim::Side::{One, Two};
use downbeat_sim::*;

use crate::scripts::*;

/// One win fills the meter. Player one wins 600 on beat 0 and buys a solo, so the call's bar starts
/// on beat 4 and the echo's on beat 8.
fn solo(inputs: Vec<Input>) -> Play {
    let opening = vec![strike(One, 0, 50, Jab), Input::press(beat(2), One, Action::Solo)];
    let rules = DuelRules { hype_per_win: 100, ..plain_duel() };
    fought(ring(rules), [opening, inputs].concat(), beat(13) + ms(150))
}

fn call() -> Vec<Input> {
    vec![strike(One, 4, -40, Jab), strike(One, 5, 260, Smash), strike(One, 7, 10, Guard)]
}

fn pulled(inputs: Vec<Input>) -> i64 {
    duel_of(solo(inputs).sim()).limelight() - 600
}

#[test]
fn each_note_that_is_not_echoed_pulls_five() {
    let echo = [strike(Two, 8, 0, Jab), strike(Two, 9, 300, Smash), strike(Two, 11, 0, Guard)];
    assert_eq!(pulled(call()), 1_500);
    assert_eq!(pulled([call(), echo.into()].concat()), 0);
    let wrong_move_and_late = [echo[0], strike(Two, 9, 300, Jab), strike(Two, 11, 151, Guard)];
    assert_eq!(pulled([call(), wrong_move_and_late.into()].concat()), 1_000);
}

#[test]
fn a_call_has_one_note_an_eighth_and_six_at_most() {
    assert_eq!(pulled(vec![strike(One, 4, 0, Jab), strike(One, 4, 100, Smash)]), 500);
    assert_eq!(pulled((0..8).map(|eighth| strike(One, 4, 300 * eighth, Jab)).collect()), 3_000);
}

#[test]
fn mashing_does_not_echo_a_call() {
    let mash = (0..40).map(|n| strike(Two, 8, 60 * n - 100, Move::ALL[n as usize % 3]));
    assert!(pulled(call().into_iter().chain(mash).collect()) >= 1_000);
}

#[test]
fn mashing_at_any_speed_misses_a_third_of_a_full_call() {
    let call = (0..6).map(|n| strike(One, 4, 300 * n, Move::ALL[(n * n / 2 % 3) as usize]));
    for (gap, together) in (25..=165).step_by(10).flat_map(|gap| [(gap, 1), (gap, 3)]) {
        let at = |n: i64| (n - n % together) * gap - 100;
        let mash = (0..2_000 / gap).map(|n| strike(Two, 8, at(n), Move::ALL[n as usize % 3]));
        let pulled = pulled(call.clone().chain(mash).collect());
        assert!(pulled >= 1_000, "{pulled} with {together} keys each {gap} ms");
    }
}

#[test]
fn an_echo_forgives_three_wrong_keys_near_its_notes() {
    let echo = [strike(Two, 8, 0, Jab), strike(Two, 9, 300, Smash), strike(Two, 11, 0, Guard)];
    let wrong = |count| (1..=count).map(|n| strike(Two, 8, 20 * n, Guard));
    let pulled = |count| pulled(call().into_iter().chain(echo).chain(wrong(count)).collect());
    assert_eq!([3, 4].map(pulled), [0, 1_000]);
}

#[test]
fn the_round_clock_waits_and_the_fight_goes_on_after_it() {
    let play = solo(call());
    let beats: Vec<_> = exchanges(&play).iter().map(|(_, exchange)| exchange.beat).collect();
    assert_eq!(beats, [0, 1, 2, 3, 13].map(beat));
    assert_eq!((duel_of(play.sim()).exchanges(), duel_of(play.sim()).corner(One).hype), (5, 0));
}

#[test]
fn a_solo_needs_a_full_meter_and_two_at_once_cancel() {
    let second = Input::press(beat(3), Two, Action::Solo);
    assert!(happened(&solo(vec![second]), EventKind::SoloBegan { side: One }));
    let play = solo(vec![strike(Two, 1, 0, Jab), second]);
    assert!(
        happened(&play, EventKind::SolosCancelled)
            && !happened(&play, EventKind::SoloBegan { side: One })
    );
    assert_eq!(Side::BOTH.map(|side| duel_of(play.sim()).corner(side).hype), [0, 0]);
}
