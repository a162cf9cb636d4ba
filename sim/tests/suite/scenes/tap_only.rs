//! Lanes without key releases.

use super::*;

scenes!(tap_only:
    heads_count_and_lifts_are_taps, repeat_gap_edges, deaf_hold_edges, auto_repeat_hits_nothing,
    last_key_never_strays, mine_needs_a_press,
);

#[track_caller]
fn tried((setup, inputs): (LaneSetup, Vec<Input>), words: &str) -> Play {
    super::tried((tap_only(setup), inputs), words)
}

fn heads_count_and_lifts_are_taps() -> Play {
    let setup =
        level([hold(1_000, 0, 2_000), roll(3_000, 1, 4_000), note(5_000, 2, NoteKind::Lift)]);
    let inputs = [taps(0, [1_000]), taps(1, [3_000]), taps(2, [5_000])].concat();
    let play = showing(played(&tap_only(setup), inputs), "perfect perfect perfect cleared");
    assert_eq!(lanes_of(play.sim()).tally().score(), SCORE_MAX);
    play
}

fn repeat_gap_edges() -> Play {
    let trial = |gap| (vec![tap(0, 0), tap(50, 0)], [touch(0, ms(0)), touch(0, gap)].concat());
    tried(trials(around(45_000), trial), "perfect missed, perfect perfect, perfect perfect")
}

fn deaf_hold_edges() -> Play {
    let notes = || vec![hold(0, 0, 1_000), tap(1_020, 0)];
    let trial = |again| (notes(), [touch(0, ms(0)), touch(0, again)].concat());
    tried(trials(around(1_000_000), trial), "perfect missed, perfect perfect, perfect perfect")
}

fn auto_repeat_hits_nothing() -> Play {
    let setup = tap_only(level([tap(1_000, 0), tap(1_800, 0)]));
    let inputs = taps(0, [1_000].into_iter().chain((1_500..2_000).step_by(33)));
    showing(played(&setup, inputs), "perfect touched missed cleared")
}

fn last_key_never_strays() -> Play {
    // A lift to come excuses no press, since it is a tap.
    let setup = tap_only(level([note(2_000, 1, NoteKind::Lift)]));
    let inputs = [taps(0, (0..7).map(|n| 100 * n)), taps(1, [1_500, 2_000])].concat();
    showing(
        played(&setup, inputs),
        &format!("strayed {}strayed perfect cleared", "touched ".repeat(6)),
    )
}

fn mine_needs_a_press() -> Play {
    let trial = |down| (vec![note(0, 0, NoteKind::Mine)], held(0, down, ms(500)));
    tried(trials([-500_000, -37_501, -37_500], trial), "strayed, touched, hurt")
}
