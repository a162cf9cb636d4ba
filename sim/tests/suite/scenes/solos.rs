//! Solos. One win fills the meter here, and a solo bought in the first bar calls from beat 4 and is
//! echoed from beat 8.

use Move::{Guard, Jab, Smash};
use Side::{One, Two};

use super::*;

scenes!(duel:
    solo_echoed, solo_not_echoed, solo_echo_edges, solo_snaps_to_eighths, solo_of_six_notes_at_most,
    solo_with_no_call, solo_survives_mashing, solo_needs_a_full_meter, solo_bought_just_in_time,
    solo_bought_just_too_late, solo_wins_the_round, solo_refunded, solos_cancel,
    solo_across_a_warp,
);

fn rules() -> DuelRules {
    DuelRules { hype_per_win: 100, ..plain_duel() }
}

fn buy(side: Side, time: Time) -> Input {
    Input::press(time, side, Action::Solo)
}

fn solo_under(rules: DuelRules, bought: Time, inputs: &[Input]) -> Play {
    let opening = [strike(One, 0, 50, Jab), buy(One, bought)];
    fought(ring(rules), [&opening, inputs].concat(), beat(13) + ms(150))
}

fn solo(inputs: &[Input]) -> Play {
    solo_under(rules(), beat(2), inputs)
}

/// Asserts which notes of the call were echoed, and that each of the others pulled 5.
#[track_caller]
fn echoing(play: Play, wanted: &[bool]) -> Play {
    let echoed = |e: &Event| {
        if let EventKind::Echoed { matched, .. } = e.what { Some(matched) } else { None }
    };
    assert_eq!(play.events().iter().filter_map(echoed).collect::<Vec<_>>(), wanted);
    let unechoed = wanted.iter().filter(|matched| !**matched).count() as i64;
    assert_eq!(duel_of(play.sim()).corner(One).points, 600 + 500 * unechoed);
    play
}

fn phrase(side: Side, bar: i64, moves: [Move; 3]) -> [Input; 3] {
    [0, 1, 2].map(|n| strike(side, bar, [0, 900, 1_800][n], moves[n]))
}

fn call() -> [Input; 3] {
    phrase(One, 4, [Jab, Smash, Guard])
}

fn solo_echoed() -> Play {
    // Each also presses in the other's bar, to no effect.
    let out_of_turn = [strike(Two, 5, 0, Jab), strike(One, 9, 0, Jab), buy(One, beat(6))];
    let play = solo(&[call(), phrase(Two, 8, [Jab, Smash, Guard]), out_of_turn].concat());
    assert_each(&exchanges(&play), |(_, fired)| fired.beat, &[0, 1, 2, 3, 13].map(beat));
    echoing(play, &[true; 3])
}

fn solo_not_echoed() -> Play {
    let echo = phrase(Two, 8, [Jab, Guard, Guard]);
    echoing(solo(&[&call(), &echo[..2]].concat()), &[true, false, false])
}

fn solo_echo_edges() -> Play {
    let errors = (0..).zip([150_000, -150_001, -150_000, 150_001]);
    let both =
        |(n, error): (i64, i64)| [strike(One, 4 + n, 0, Jab), strike_at(Two, 8 + n, error, Jab)];
    echoing(solo(&errors.flat_map(both).collect::<Vec<_>>()), &[true, false, true, false])
}

fn solo_snaps_to_eighths() -> Play {
    // Halfway between two eighths is the later one's. A second press for one eighth is dropped.
    let called = [(4, -150_000), (4, 149_999), (5, 149_999), (6, 150_000), (7, 449_999)];
    let called = called.map(|(n, error)| strike_at(One, n, error, Jab));
    // The first three are at the edge of the window that is far from the other eighth.
    let echo = [(8, -150), (9, -150), (10, 450), (11, 300)].map(|(n, at)| strike(Two, n, at, Jab));
    echoing(solo(&[&called[..], &echo].concat()), &[true; 4])
}

fn solo_of_six_notes_at_most() -> Play {
    let call: Vec<_> = (0..8).map(|eighth| strike(One, 4, 300 * eighth, Smash)).collect();
    echoing(solo(&call), &[false; 6])
}

fn solo_with_no_call() -> Play {
    let play = echoing(solo(&[]), &[]);
    assert_eq!((count(&play, "solobegan"), exchanges(&play)[4].1.beat), (1, beat(13)));
    play
}

fn solo_survives_mashing() -> Play {
    let mash = (0..36).map(|n| strike(Two, 8, 60 * n - 120, Move::ALL[n as usize % 3]));
    echoing(solo(&call().into_iter().chain(mash).collect::<Vec<_>>()), &[true, false, false])
}

fn solo_needs_a_full_meter() -> Play {
    let rules = DuelRules { hype_per_win: 99, ..plain_duel() };
    let play = solo_under(rules, beat(1), &[strike(One, 2, 0, Jab), buy(One, beat(3))]);
    let bought: Vec<_> = play.events().iter().filter(|event| word(event) == "solobooked").collect();
    assert_each(&bought, |event| event.time, &[beat(3)]);
    play
}

fn bought_for(bought: Time, bar: i64) -> Play {
    let play = solo_under(rules(), bought, &[]);
    let began = play.events().iter().find(|event| word(event) == "solobegan");
    assert_eq!(began.unwrap().time, beat(bar) - ms(150));
    play
}

fn solo_bought_just_in_time() -> Play {
    bought_for(beat(4) - us(150_001), 4)
}

fn solo_bought_just_too_late() -> Play {
    bought_for(beat(4) - us(150_000), 8)
}

fn solo_wins_the_round() -> Play {
    let play = solo_under(DuelRules { limelight_to_win: 1_500, ..rules() }, beat(2), &call());
    assert!(happened(&play, EventKind::RoundWon { side: One }));
    echoing(play, &[false; 2])
}

fn solo_refunded() -> Play {
    let rules = DuelRules { limelight_to_win: 1_000, ..rules() };
    let smashes = [strike(Two, 2, 0, Smash), strike(Two, 3, 0, Smash)];
    let play = solo_under(rules, beat(1), &smashes);
    let counts = ["solobooked", "roundwon", "solobegan"].map(|word| count(&play, word));
    assert_eq!((counts, duel_of(play.sim()).corner(One).hype), ([1, 1, 0], 100));
    play
}

fn solos_cancel() -> Play {
    // A second press by the buyer, though the meter is full again, cancels nothing.
    let inputs = [strike(Two, 1, 0, Jab), strike(One, 2, 0, Jab), buy(One, beat(3) - ms(1))];
    let play =
        solo_under(rules(), beat(1) + ms(200), &[&inputs[..], &[buy(Two, beat(3))]].concat());
    let cancelled = play.events().iter().find(|event| event.what == EventKind::SolosCancelled);
    assert_eq!((cancelled.unwrap().time, count(&play, "solobegan")), (beat(3), 0));
    play
}

fn solo_across_a_warp() -> Play {
    // The echo's first beat takes no time, so the two notes could not be told apart.
    let usual = steady(100).tempos()[0];
    let warp = Tempo { position: Position::from_beats(17), time: beat(8), ..usual };
    let setup = DuelSetup { tempo: TempoMap::new(vec![usual, warp]).unwrap(), ..ring(rules()) };
    let presses = [0, 4, 5].map(|n| strike(One, n, 50, Jab));
    let play = fought(setup, [&presses[..], &[buy(One, beat(2))]].concat(), beat(13));
    assert_eq!(count(&play, "called"), 2);
    echoing(play, &[])
}
