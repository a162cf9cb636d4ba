//! Holds, rolls and lifts.

use super::*;

scenes!(lanes:
    hold_release_edges, hold_slip_edges, hold_slip_near_its_end, hold_with_a_missed_head,
    hold_shorter_than_its_window, hold_beside_other_lanes, hold_into_the_next_note, roll_gap_edges,
    roll_end_edges, roll_into_the_next_note, lift_edges, lift_reach_edges, lift_behind_other_notes,
    hold_slips_twice, holds_that_end_together, hold_grip_edges,
);

fn hold_release_edges() -> Play {
    let trial = |up| (vec![hold(0, 0, 1_000)], held(0, ms(0), up));
    let play = tried(trials(around(875_000), trial), &["perfect sustained"; 3].join(" "));
    // The first has slipped, and is forgiven only once it is a spot from the end.
    let kept_at = [4_875_001, 8_875_000, 12_875_001].map(us);
    assert_eq!([1, 3, 5].map(|event| play.events()[event].time), kept_at);
    play
}

fn hold_slip_edges() -> Play {
    let trial = |slip| {
        let inputs = [held(0, ms(0), ms(300)), held(0, ms(300) + slip, ms(1_000))];
        (vec![hold(0, 0, 1_000)], inputs.concat())
    };
    let words = "perfect sustained, perfect dropped strayed, perfect dropped strayed";
    tried(trials(around(100_000), trial), words)
}

fn hold_slip_near_its_end() -> Play {
    let trial = |up| (vec![hold(0, 0, 1_000)], held(0, ms(0), up));
    tried(trials(around(775_000), trial), "perfect dropped, perfect dropped, perfect sustained")
}

fn hold_grip_edges() -> Play {
    // Half of each has to be held, counted from an early press or else from its head.
    let trial = |start, down, up| held(0, ms(start + down), ms(start) + us(up));
    let inputs =
        [(1_000, 0, 99_999), (2_000, 0, 100_000), (3_000, -30, 69_999), (4_000, -30, 70_000)];
    let setup = crate::scripts::level(inputs.map(|(start, ..)| hold(start, 0, start + 200)));
    let play = played(&setup, inputs.map(|(start, down, up)| trial(start, down, up)).concat());
    assert_eq!(lanes_of(play.sim()).tally().accuracy(), 7_500);
    showing(play, "perfect dropped, perfect sustained, perfect dropped, perfect sustained cleared")
}

fn hold_slips_twice() -> Play {
    let inputs = [held(0, ms(1_000), ms(1_200)), held(0, ms(1_250), ms(1_500))].concat();
    let play = played(&level([hold(1_000, 0, 2_000)]), inputs);
    showing(play, "perfect dropped cleared")
}

fn holds_that_end_together() -> Play {
    let inputs = (0..).zip([1, 2, 0]).flat_map(|(n, lane)| held(lane, ms(1_000 + n), ms(3_000)));
    let play = played(&level((0..3).map(|lane| hold(1_000, lane, 2_000))), inputs.collect());
    let kept = [0, 1, 2].map(|note| EventKind::Sustained { note });
    assert_each(&play.events()[3..6], |event| event.what, &kept);
    play
}

fn hold_with_a_missed_head() -> Play {
    let play =
        played(&level([hold(1_000, 0, 2_000), tap(3_000, 1)]), held(0, ms(1_200), ms(2_000)));
    showing(play, "missed strayed, missed cleared")
}

fn hold_shorter_than_its_window() -> Play {
    let trial = |down| (vec![hold(0, 0, 60)], held(0, down, ms(500)));
    let play = tried(trials(around(60_000), trial), &["good sustained"; 3].join(" "));
    let kept_at = [4_060_000, 8_060_000, 12_060_001].map(us);
    assert_eq!([1, 3, 5].map(|event| play.events()[event].time), kept_at);
    play
}

fn hold_beside_other_lanes() -> Play {
    let setup = level([hold(1_000, 0, 3_000), hold(1_000, 1, 3_000), tap(1_500, 2)]);
    let kept = held(0, ms(1_010), ms(3_500));
    // A second press of a key that is down is harmless.
    let again = vec![Input::lane(ms(2_500), 0, true)];
    let inputs = [kept, held(1, ms(1_000), ms(2_000)), taps(2, [1_500]), again].concat();
    showing(played(&setup, inputs), "perfect perfect perfect dropped touched sustained cleared")
}

fn hold_into_the_next_note() -> Play {
    // A press during a slip takes the hold up again, unless it is Perfect for the note within it.
    let trial = |early: Time| {
        let inputs = [held(0, ms(0), ms(430)), held(0, ms(500) - early, ms(1_000))];
        (vec![hold(0, 0, 1_000), tap(500, 0)], inputs.concat())
    };
    let words = "perfect sustained perfect, perfect missed sustained";
    tried(trials([37_500, 37_501], trial), words)
}

fn roll_gap_edges() -> Play {
    let trial = |gap| (vec![roll(0, 0, 900)], [touch(0, ms(0)), touch(0, gap)].concat());
    let words = "perfect rolled sustained, perfect rolled sustained, perfect dropped strayed";
    tried(trials(around(500_000), trial), words)
}

fn roll_end_edges() -> Play {
    let trial = |end| (vec![note(0, 0, NoteKind::Roll { end })], held(0, ms(0), ms(900)));
    tried(trials(around(500_001), trial), "perfect sustained, perfect sustained, perfect dropped")
}

fn roll_into_the_next_note() -> Play {
    let trial = |early: Time| {
        let inputs = [touch(0, ms(0)), touch(0, ms(410) - early)];
        (vec![roll(0, 0, 400), tap(410, 0)], inputs.concat())
    };
    let words = "perfect sustained perfect, perfect rolled sustained missed";
    tried(trials([37_500, 37_501], trial), words)
}

fn lift(millis: i64, lane: u8) -> Note {
    note(millis, lane, NoteKind::Lift)
}

fn lift_edges() -> Play {
    let errors = [across(37_500), across(125_000)].concat();
    let trial = |error| (vec![lift(0, 0)], held(0, ms(-400), error));
    let grades = "good perfect perfect perfect perfect good missed good good good good missed";
    let words: Vec<_> = grades.split(' ').map(|grade| format!("touched {grade}")).collect();
    tried(trials(errors, trial), &words.join(" "))
}

fn lift_reach_edges() -> Play {
    let trial = |early: Time| (vec![lift(0, 0)], held(0, -early, ms(0)));
    tried(trials(around(1_000_000), trial), "touched perfect, touched perfect, strayed perfect")
}

fn lift_behind_other_notes() -> Play {
    // Only a graded note in its own lane stands between a press and a lift.
    let before = [tap(500, 0), tap(500, 1), note(900, 0, NoteKind::Collectible)];
    let trial =
        |n: Time| (vec![before[n.micros() as usize], lift(800, 0)], held(0, ms(0), ms(800)));
    let words = "strayed missed perfect, touched missed perfect, touched collected perfect";
    tried(trials(0..3, trial), words)
}
