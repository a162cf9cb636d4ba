//! osu!mania stable. Its windows and holds are from the osu! wiki and lazer's tests of old replays,
//! its note lock from Interlude's tests, and the rest from what real plays need.

use downbeat_sim::*;

use crate::cases::*;

/// The windows at OD 8 are 16, 40, 73, 103, 127 and 164.
fn osu() -> LaneRules {
    under(Judge::Osu)
}

fn score_v2() -> LaneRules {
    LaneRules { score_v2: true, ..osu() }
}

/// From the late edge of the 100 on, there are only misses.
fn edges(windows: [f64; 5]) -> Vec<(f64, &'static str)> {
    let mut edges = across(Judge::Osu, windows, 1.0);
    edges.retain(|(error, _)| *error < windows[3]);
    edges.extend([(windows[3] - 1.0, "100"), (windows[3], "Miss")]);
    edges
}

#[test]
fn windows_follow_the_difficulty_the_rate_and_the_mods() {
    let hard_rock = LaneRules { hard_rock: true, ..osu() };
    let easy = LaneRules { easy: true, ..osu() };
    let converted = LaneRules { converted: true, ..osu() };
    for (rules, [max, a, b, c, d, miss]) in [
        (at_od(0.0, osu()), [16, 64, 97, 127, 151, 188]),
        (at_od(7.2, osu()), [16, 42, 75, 105, 129, 166]),
        (at_od(8.0, osu()), [16, 40, 73, 103, 127, 164]),
        (at_od(10.0, osu()), [16, 34, 67, 97, 121, 158]),
        (at_rate(150, osu()), [24, 60, 109, 154, 190, 246]),
        (at_rate(75, osu()), [12, 30, 54, 77, 95, 123]),
        (hard_rock, [11, 28, 52, 73, 90, 117]),
        (at_rate(150, hard_rock), [17, 42, 78, 110, 136, 175]),
        (easy, [22, 56, 102, 144, 177, 229]),
        (at_rate(75, easy), [16, 42, 76, 108, 133, 172]),
        // On paper these have a 29 and a 119.
        (at_od(7.8, hard_rock), [11, 28, 52, 73, 91, 117]),
        (at_od(4.0, easy), [22, 72, 118, 161, 194, 246]),
        (at_od(4.5, converted), [16, 47, 77, 97, 121, 158]),
        (at_od(4.6, converted), [16, 34, 67, 97, 121, 158]),
        (at_od(0.0, score_v2()), [22, 64, 97, 127, 151, 188]),
        (at_od(5.0, score_v2()), [19, 49, 82, 112, 136, 173]),
        (at_od(10.0, score_v2()), [13, 34, 67, 97, 121, 158]),
    ] {
        check(rules, presses(edges([max, a, b, c, d].map(f64::from))));
        let early = |by, word: &str| ("0".into(), format!("-{by} 0"), word.to_string());
        check(rules, [early(miss, "Miss"), early(miss + 1, "MAX")]);
    }
}

#[test]
fn a_press_counts_as_the_nearest_millisecond_of_the_song() {
    let cases = [(16.499, "MAX"), (16.5, "300"), (-16.5, "MAX"), (-16.501, "300")];
    check(osu(), presses(cases));
    check(at_rate(150, osu()), presses([(24.49, "MAX"), (24.51, "300")]));
}

#[test]
fn a_press_takes_the_oldest_note_unless_one_that_is_judged_is_still_to_come() {
    check(
        osu(),
        [
            ("0 100", "100", "100, Miss"),
            ("0 125", "102", "100, Miss"),
            ("0 125", "103", "Miss, 300"),
            ("0 100", "-50 -1", "200, Miss"),
            ("0 100", "-50 0", "200, 100"),
            ("0 100", "-150 -1 100", "Miss, MAX"),
            // A hold locks the lane until its head, and not its end.
            ("0..60 100", "-60..-50 -1", "100, Miss"),
            ("0..60 100", "-60..-50 0", "100, 100"),
            ("0 1:100", "-50 1:-1", "200, 100"),
            ("*0", "-100..100", "safe"),
        ],
    );
}

#[test]
fn a_hold_is_judged_once_by_its_head_and_by_both_errors_together() {
    let cases = [
        (19, 19, "MAX"),
        (20, 0, "300"),
        (0, -38, "MAX"),
        (0, -39, "300"),
        (-44, 44, "300"),
        (-45, 0, "200"),
        (44, -45, "200"),
        (73, 73, "200"),
        (74, 0, "100"),
        (73, 74, "100"),
        (103, -103, "100"),
        (104, 0, "50"),
        (103, -104, "50"),
        (500, 0, "50"),
        (-164, 0, "50"),
        (-165, 0, "Miss"),
        (0, -127, "200"),
        (0, -128, "Miss"),
        // From 103 late, it counts as 127.
        (20, 102, "200"),
        (20, 103, "100"),
        (19, 5_000, "200"),
    ];
    let case = |(head, tail, word): (i32, i32, &str)| {
        ("0..800".to_string(), format!("{head}..{}", 800 + tail), word.to_string())
    };
    check(osu(), cases.map(case));
    check(
        osu(),
        [
            ("0..800", "902..2000", "50"),
            ("0..800", "903..2000", "Miss"),
            // A head that is too early for a 50 counts as pressed just before the end.
            ("0..45", "-127..45", "50"),
            ("0..45", "-128..45", "300"),
            ("0..46", "-128..46", "200"),
        ],
    );
}

#[test]
fn a_hold_that_is_let_go_can_be_taken_again_for_a_200_at_best() {
    check(
        osu(),
        [
            ("0..800", "-20..-10 0..800", "200"),
            ("0..800", "0..10 74..800", "100"),
            ("0..800", "0..300 400..800", "50"),
            ("0..800", "0..300 400..500", "Miss"),
            ("0..800", "0..672 902..903", "50"),
            ("0..800", "0..672 903..904", "Miss"),
            // One no longer than two 50 windows is lost once its release would have counted.
            ("0..254", "0..10 127..254", "50"),
            ("0..254", "0..10 128..254", "Miss"),
            ("0..255", "0..10 129..255", "50"),
        ],
    );
}

#[test]
fn a_press_for_the_next_note_skips_only_a_hold_that_was_never_pressed() {
    check(
        osu(),
        [
            ("0..100 150", "127..150", "50, Miss"),
            ("0..100 150", "128..150", "Miss, 300"),
            ("0..400 500", "335..400 500", "50, MAX"),
            ("0..400 500", "336..400 500", "Miss, Miss"),
            ("0..400 460", "0..100 460..470", "50, Miss"),
        ],
    );
}

#[test]
fn each_tenth_of_a_second_in_a_hold_adds_to_the_combo() {
    for (notes, keys, combo) in [
        ("0..1000", "0..1000", 11),
        ("0..1000", "0..999", 10),
        ("0..1000", "1..1050", 10),
        ("0..1000 1:500", "0..1000 1:500", 12),
        ("0..1000 1:550", "0..1000", 6),
        ("0..1000", "0..350 700..1000", 4),
    ] {
        assert_eq!(scorecard(osu(), notes, keys).best_combo, combo, "{notes}: {keys}");
    }
    assert_eq!(scorecard(score_v2(), "0..1000", "0..1000").best_combo, 2);
}

#[test]
fn score_v2_judges_a_head_and_a_release_apart() {
    let mut errors = edges([24.0, 60.0, 109.0, 154.0, 190.0]);
    errors.retain(|(error, _)| *error > -127.0);
    errors.extend([(-127.0, "100"), (-128.0, "Miss")]);
    check(score_v2(), releases("MAX", errors));
    check(
        score_v2(),
        [
            ("0..800", "", "Miss/Miss"),
            ("0..800", "-164..800", "Miss/MAX"),
            ("0..800", "102..800", "100/MAX"),
            ("0..800", "103..800", "Miss/MAX"),
            ("0..800", "0..300 400..800", "MAX/50"),
            ("0..800", "-50..-40 -30..800", "200/50"),
            ("0..100 250", "190..200", "Miss/200, Miss"),
            ("0..100 250", "191..200", "Miss/Miss, 200"),
        ],
    );
}
