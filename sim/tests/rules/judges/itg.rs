//! ITGmania's `Player.cpp`, with the windows and weights of Simply Love's `SL_Init.lua`.

use downbeat_sim::*;

use crate::cases::*;

fn itg() -> LaneRules {
    under(Judge::Itg)
}

#[test]
fn windows_are_in_real_time() {
    let windows = [23.0, 44.5, 103.5, 136.5, 181.5];
    check(itg(), presses(across(Judge::Itg, windows, 0.001)));
    check(at_rate(200, itg()), presses(across(Judge::Itg, windows.map(|it| it * 2.0), 0.002)));
}

#[test]
fn a_press_takes_the_note_or_mine_that_is_nearest_in_rows() {
    // A row is 10.417 ms here, and the second note is 12 rows on.
    check(
        itg(),
        [
            ("0 125", "57.2", "Great, Miss"),
            ("0 125", "57.4", "Miss, Great"),
            ("*0", "-71.5", "hit"),
            ("*0", "-71.501", "safe"),
            ("*0", "71.5", "hit"),
            ("*0", "71.501", "safe"),
            ("*0", "-200..-0.001", "safe"),
            ("*0", "-200..0.001", "hit"),
            ("*0 250", "100", "safe, Miss"),
            ("*0 250", "125", "safe, Decent"),
            ("^0 125", "-500..57.2", "Great, Miss"),
            ("^0 125", "-500..57.4", "Miss, Miss"),
        ],
    );
}

#[test]
fn a_row_gets_the_judgement_of_its_last_note() {
    check(
        itg(),
        [
            ("0 1:0", "-100 1:0", "Fantastic, Fantastic"),
            ("0 1:0", "0 1:100", "Great, Great"),
            ("0 1:0", "0", "Miss, Miss"),
            ("0 1:*0", "0", "Fantastic, safe"),
        ],
    );
    let card = scorecard(itg(), "0 1:0 2:0", "0 1:0 2:0");
    assert_eq!((card.counts().map(|(_, count)| count).sum::<i64>(), card.best_combo), (1, 3));
}

#[test]
fn an_early_decent_or_way_off_on_a_lone_note_can_be_bettered() {
    check(
        itg(),
        [
            ("0", "-103.5 0", "Great"),
            ("0", "-103.501 0", "Fantastic"),
            ("0", "-150 -120", "Way Off"),
            ("0", "-150 103.5", "Great"),
            ("0", "-150 103.501", "Way Off"),
            ("0 1:0", "-150 1:-150 0 1:0", "Way Off, Way Off"),
            ("0..900", "-150..900", "Way Off/kept"),
            ("0..900", "-150 321.499..900", "Way Off/kept"),
            ("0..900", "-150 321.5..900", "Way Off/dropped"),
            ("0~500", "-150 351.499", "Way Off/kept"),
            ("0~500", "-150 351.5", "Way Off/dropped"),
        ],
    );
}

#[test]
fn a_hold_or_roll_survives_a_gap() {
    check(
        itg(),
        [
            ("0..900", "0..100 421.499..900", "Fantastic/kept"),
            ("0..900", "0..100 421.5..900", "Fantastic/dropped"),
            ("0..900", "0..578.501", "Fantastic/kept"),
            ("0..900", "0..578.5", "Fantastic/dropped"),
            ("0..900", "182..900", "Miss"),
            ("0~700", "0 351.499", "Fantastic/kept"),
            ("0~700", "0 351.5", "Fantastic/dropped"),
            ("0~700", "0..700", "Fantastic/dropped"),
        ],
    );
}

#[test]
fn dance_points_and_ex_weigh_each_judgement() {
    // Each case follows five flawless taps, worth 25 dance points and 17.5 in EX.
    let start = "-2500 -2000 -1500 -1000 -500";
    for (notes, keys, [points, of], [ex, ex_of], combo) in [
        ("0", "15", [5, 5], [3.5, 3.5], 6),
        ("0", "-15", [5, 5], [3.5, 3.5], 6),
        ("0", "15.001", [5, 5], [3.0, 3.5], 6),
        ("0", "-15.001", [5, 5], [3.0, 3.5], 6),
        ("0", "40", [4, 5], [2.0, 3.5], 6),
        ("0", "100", [2, 5], [1.0, 3.5], 6),
        ("0", "130", [0, 5], [0.0, 3.5], 5),
        ("0", "180", [-6, 5], [0.0, 3.5], 5),
        ("0", "", [-12, 5], [0.0, 3.5], 5),
        ("0 1:0", "0 1:20", [5, 5], [3.0, 3.5], 7),
        ("0..900", "0..900", [10, 10], [4.5, 4.5], 6),
        ("0~900 1000", "0 1000", [10, 15], [7.0, 8.0], 7),
        ("0..900", "", [-12, 10], [0.0, 4.5], 5),
        ("*0 500", "0 500", [-1, 5], [2.5, 3.5], 6),
    ] {
        let card = scorecard(itg(), &format!("{start} {notes}"), &format!("{start} {keys}"));
        let ex = ((17.5 + ex) / (17.5 + ex_of) * 1e4) as i64;
        let found = (card.accuracy.hundredths(), card.ex.unwrap().hundredths(), card.best_combo);
        assert_eq!(found, ((25 + points) * 10_000 / (25 + of), ex, combo), "{notes}: {keys}");
    }
    let card = scorecard(itg(), "0 *500", "500");
    assert_eq!((card.accuracy, card.ex), (Accuracy(0), Some(Accuracy(0))));
}
