//! osu!lazer, from `ManiaHitWindows`, `OrderedHitPolicy`, `DrawableHoldNote` and its tail.

use downbeat_sim::*;

use crate::cases::*;

/// The windows at OD 8 are 16.5, 40.5, 73.5, 103.5, 127.5 and 164.5.
fn lazer() -> LaneRules {
    under(Judge::OsuLazer)
}

#[test]
fn windows_reach_half_a_millisecond_further_and_as_far_late_as_early() {
    for (rules, windows) in [
        (at_od(0.0, lazer()), [22.5, 64.5, 97.5, 127.5, 151.5]),
        (at_od(5.0, lazer()), [19.5, 49.5, 82.5, 112.5, 136.5]),
        (at_od(8.0, lazer()), [16.5, 40.5, 73.5, 103.5, 127.5]),
        (at_od(10.0, lazer()), [13.5, 34.5, 67.5, 97.5, 121.5]),
        (at_rate(50, lazer()), [8.5, 20.5, 36.5, 51.5, 63.5]),
        (LaneRules { hard_rock: true, ..lazer() }, [11.5, 28.5, 52.5, 73.5, 90.5]),
        (LaneRules { easy: true, ..lazer() }, [22.5, 56.5, 102.5, 144.5, 177.5]),
    ] {
        check(rules, presses(across(Judge::OsuLazer, windows, 0.001)));
    }
    check(lazer(), [("0", "-164.5 0", "Miss"), ("0", "-164.501 0", "Perfect")]);
}

#[test]
fn every_window_is_what_floating_point_makes_it() {
    let ranges = [
        (22.4, 19.4, 13.9),
        (64., 49., 34.),
        (97., 82., 67.),
        (127., 112., 97.),
        (151., 136., 121.),
    ];
    let mods = [(false, false, 1.0), (true, false, 1.4), (false, true, 1.0 / 1.4)];
    for (tenths, percent) in (0..=100).flat_map(|od| [75, 100, 110, 150].map(|rate| (od, rate))) {
        for (hard_rock, easy, strictness) in mods {
            let od = f64::from(tenths as f32 / 10.0);
            let windows = ranges.map(|(low, middle, high): (f64, f64, f64)| {
                let slope = if od > 5.0 { high - middle } else { middle - low };
                let scale = f64::from(percent) / 100.0 / strictness;
                ((middle + slope * (od - 5.0) / 5.0) * scale).floor()
            });
            let errors = across(Judge::OsuLazer, windows, 1.0);
            let errors: Vec<_> = (0..).zip(errors.iter().filter(|it| it.0 < 0.0)).collect();
            let each = |text: fn(i32, f64, &str) -> String, joint| {
                let texts = errors.iter().map(|(n, (error, word))| text(n * 1_000, *error, word));
                texts.collect::<Vec<_>>().join(joint)
            };
            let case = (
                each(|time, _, _| time.to_string(), " "),
                each(|time, error, _| (f64::from(time) + error).to_string(), " "),
                each(|_, _, word| word.into(), ", "),
            );
            check(at_rate(percent, at_od(od, LaneRules { hard_rock, easy, ..lazer() })), [case]);
        }
    }
}

#[test]
fn a_note_takes_presses_only_until_the_next_is_due() {
    check(
        lazer(),
        [
            ("0 100", "99.999", "Ok, Miss"),
            ("0 100", "100", "Miss, Perfect"),
            ("0 100", "100 110", "Miss, Perfect"),
            ("0 1:100", "100 1:100", "Ok, Perfect"),
            ("0 100", "-50 -1", "Good, Ok"),
            ("*0", "-100..100", "safe"),
        ],
    );
}

#[test]
fn a_release_has_half_as_much_room_again() {
    let windows = [24.75, 60.75, 110.25, 155.25, 191.25];
    check(lazer(), releases("Perfect", across(Judge::OsuLazer, windows, 0.001)));
}

#[test]
fn a_hold_that_is_missed_or_let_go_can_be_taken_again_for_a_meh() {
    check(
        lazer(),
        [
            ("0..900", "", "Miss/Miss"),
            ("0..900", "127.5..900", "Meh/Perfect"),
            ("0..900", "127.501..900", "Miss/Meh"),
            ("0..900", "-164.5..900", "Miss/Meh"),
            ("0..900", "-164.501..900", "Miss/Miss"),
            // A release in its own miss window is final.
            ("0..900", "0..653.249 700..900", "Perfect/Meh"),
            ("0..900", "0..653.25 700..900", "Perfect/Miss"),
            ("0..900", "0..300 1027.5..1030", "Perfect/Meh"),
            ("0..900", "0..300 1027.501..1030", "Perfect/Miss"),
            // The press goes on to the next note, whose hit ends the hold.
            ("0..900 1000", "0..300 890..900", "Perfect/Miss, Meh"),
            ("0..900 1000", "0..300 850..900", "Perfect/Meh, Miss"),
            ("0..900 1000..1500", "0..300 850..1500", "Perfect/Miss, Miss/Meh"),
        ],
    );
}

#[test]
fn only_the_first_letting_go_of_a_hold_breaks_the_combo() {
    let combo = |keys| scorecard(lazer(), "0..2000 1:500 1:1000 1:1500", keys).best_combo;
    assert_eq!(combo("0..2000 1:500 1:1000 1:1500"), 5);
    assert_eq!(combo("0..700 800..2000 1:500 1:1000 1:1500"), 3);
    assert_eq!(combo("0..700 800..1200 1300..2000 1:500 1:1000 1:1500"), 3);
}
