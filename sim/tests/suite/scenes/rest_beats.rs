//! Keeping time between a duel's exchanges, and between the notes of an echo.

use Move::{Guard, Jab, Smash};
use Side::{One, Two};

use super::*;

scenes!(duel: rest_beat_edges, echo_forgives_drumming);

fn rest_beat_edges() -> Play {
    let trial = |(n, error): (i64, i64)| {
        [strike_at(One, 2 * n + 1, error, Jab), strike(One, 2 * n + 2, 0, Guard)]
    };
    let inputs = (0..).zip(across(100_000)).flat_map(trial).collect();
    let play = fight(ring(DuelRules { relaxed: true, hype_full: 0, ..plain_duel() }), inputs);
    assert_each(&strikes(&play, One), |it| it.played, &[Jab, Guard, Guard, Guard, Guard, Jab]);
    play
}

fn echo_forgives_drumming() -> Play {
    let buying = [strike(One, 0, 50, Jab), Input::press(beat(2), One, Action::Solo)];
    let drumming = (0..12).map(|n| strike(Two, 8, 100 * n, Jab));
    let notes = [strike(One, 7, 0, Smash), strike(Two, 11, 0, Smash)];
    let inputs = buying.into_iter().chain(drumming).chain(notes).collect();
    let play = fight(ring(DuelRules { hype_per_win: 100, ..plain_duel() }), inputs);
    assert!(happened(&play, EventKind::Echoed { side: Two, played: Smash, matched: true }));
    play
}
