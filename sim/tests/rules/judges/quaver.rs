//! Quaver, from `ScoreProcessorKeys` and `VirtualReplayPlayer`.

use downbeat_sim::*;

use crate::cases::*;

fn quaver() -> LaneRules {
    under(Judge::Quaver)
}

#[test]
fn windows_are_whole_milliseconds_of_the_song_and_grow_with_the_rate() {
    for (percent, windows, latest, miss) in [
        (100, [18.0, 43.0, 76.0, 106.0, 127.0], 126.0, 164),
        (150, [27.0, 64.0, 114.0, 159.0, 190.0], 190.0, 246),
        (80, [14.0, 34.0, 60.0, 84.0, 101.0], 101.0, 131),
    ] {
        let mut errors = across(Judge::Quaver, windows, 1.0);
        errors.retain(|(error, _)| *error < latest);
        errors.extend([(latest, "Okay"), (latest + 1.0, "Miss")]);
        let rules = at_rate(percent, quaver());
        check(rules, presses(errors));
        let early = |by, word: &str| ("0".into(), format!("-{by} 0"), word.to_string());
        check(rules, [early(miss, "Miss"), early(miss + 1, "Marvelous")]);
    }
}

#[test]
fn a_press_takes_the_oldest_note() {
    check(
        quaver(),
        [
            ("0 120", "126", "Okay, Miss"),
            ("0 120", "127", "Miss, Marvelous"),
            ("0 100", "-50 -1", "Great, Good"),
        ],
    );
}

#[test]
fn a_release_is_never_an_okay_and_has_no_second_try() {
    let errors = [
        (27.0, "Marvelous"),
        (28.0, "Perfect"),
        (64.0, "Perfect"),
        (65.0, "Great"),
        (114.0, "Great"),
        (115.0, "Good"),
        (159.0, "Good"),
        (160.0, "Good"),
        (190.0, "Good"),
    ];
    let early = errors.map(|(error, word)| (-error, word));
    let outside = [(-191.0, "Miss"), (191.0, "Good"), (5_000.0, "Good")];
    check(quaver(), releases("Marvelous", errors.into_iter().chain(early).chain(outside)));
    check(
        quaver(),
        [
            ("0..900", "0..300 310..900", "Marvelous/Miss"),
            ("0..900", "-127..900", "Okay/Marvelous"),
            ("0..900", "-128..900", "Miss/Miss"),
            ("0..900", "127..900", "Miss/Miss"),
        ],
    );
}

#[test]
fn a_mine_is_one_miss_if_its_key_is_down_within_the_best_window() {
    check(
        quaver(),
        [
            ("*0", "-100..-19", "safe"),
            ("*0", "-100..-18", "hit"),
            ("*0", "18", "hit"),
            ("*0", "19", "safe"),
            ("*0 10", "10", "hit, Marvelous"),
        ],
    );
    assert_eq!(percent(scorecard(quaver(), "*0 500", "500").accuracy), 100.0);
    assert_eq!(percent(scorecard(quaver(), "*0 500", "0 500").accuracy), 25.0);
}
