//! Etterna, from `Player.cpp` and the `wife3` function in `RageUtil.h`.

use downbeat_sim::*;

use crate::cases::*;

const SCALES: [f32; 6] = [1.0, 0.84, 0.66, 0.5, 0.33, 0.2];

fn j4() -> LaneRules {
    under(Judge::Wife3(WifeLevel::J4))
}

#[test]
fn windows_narrow_with_the_level_but_for_the_last() {
    let windows = [
        [22.5, 45.0, 90.0, 135.0, 180.0],
        [18.9, 37.8, 75.6, 113.4, 180.0],
        [14.85, 29.7, 59.4, 89.1, 180.0],
        [11.25, 22.5, 45.0, 67.5, 180.0],
        [7.425, 14.85, 29.7, 44.55, 180.0],
        [4.5, 9.0, 18.0, 27.0, 180.0],
    ];
    for (judge, windows) in WifeLevel::ALL.map(Judge::Wife3).into_iter().zip(windows) {
        check(under(judge), presses(across(judge, windows, 0.001)));
        check(under(judge), [("0", "-180.001 0", "Marvelous")]);
    }
    // They are in real time.
    let doubled = [45.0, 90.0, 180.0, 270.0, 360.0];
    check(at_rate(200, j4()), presses(across(j4().judge, doubled, 0.002)));
}

/// As Etterna works it out, in 32-bit floats.
fn floating_points(millis: f32, scale: f32) -> f32 {
    let erf = |x: f32| {
        let t = 1.0 / (1.0 + 0.327_591_1 * x);
        let factors = [1.061_405_4, -1.453_152, 1.421_413_8, -0.284_496_72, 0.254_829_6];
        1.0 - factors.iter().fold(0.0, |sum, factor| (sum + factor) * t) * (-x * x).exp()
    };
    let [zero, deviation] = [65.0, 22.7].map(|at_j4| at_j4 * scale.powf(0.75));
    match millis.abs() {
        off if off <= 5.0 * scale => 2.0,
        off if off <= zero => 2.0 * erf((zero - off) / deviation),
        off if off <= 180.0 * scale => -5.5 * (off - zero) / (180.0 * scale - zero),
        _ => -5.5,
    }
}

#[test]
fn points_are_within_a_thousandth_of_the_floating_point_curve() {
    let mut worst: f64 = 0.0;
    for (level, scale) in WifeLevel::ALL.into_iter().zip(SCALES) {
        for micros in (-180_000..=180_000).step_by(97) {
            let millis = micros as f32 / 1e3;
            let card = scorecard(under(Judge::Wife3(level)), "0", &millis.to_string());
            let off = percent(card.accuracy) / 50.0 - f64::from(floating_points(millis, scale));
            assert!(off.abs() < 0.001, "{level:?} is {off} out at {millis} ms");
            worst = worst.max(off.abs());
        }
    }
    println!("{worst:.7} points out at the most");
}

#[test]
fn a_press_takes_the_nearest_note_or_mine() {
    check(
        j4(),
        [
            ("0 100", "49.999", "Great, Miss"),
            ("0 100", "50", "Miss, Great"),
            ("0 100", "100 110", "Good, Marvelous"),
            ("*0", "-75", "hit"),
            ("*0", "-75.001", "safe"),
            ("*0", "75", "hit"),
            ("*0", "75.001", "safe"),
            ("*0", "-200..-0.001", "safe"),
            ("*0", "-200..0.001", "hit"),
            ("0 *100", "50", "Miss, hit"),
            ("0 *200", "110", "Miss, safe"),
            // One that has gone by yields to what follows it within a beat.
            ("*0 100", "1", "safe, Good"),
            ("*0 500", "1 500", "safe, Marvelous"),
            ("*0 1000", "1 1000", "hit, Marvelous"),
            ("-50 *0 300", "1 300", "Miss, safe, Marvelous"),
        ],
    );
}

#[test]
fn a_lift_is_taken_by_a_release_that_is_nearest_to_it() {
    check(
        j4(),
        [
            ("^0", "-500..22.5", "Marvelous"),
            ("^0", "-500..-22.501", "Perfect"),
            ("^0", "0..500", "Miss"),
            ("^0 100", "-500..49.999", "Great, Miss"),
            ("^0 100", "-500..50", "Miss, Miss"),
            ("0 ^100", "50..100", "Miss, Marvelous"),
        ],
    );
}

#[test]
fn a_hold_or_roll_survives_a_gap_that_narrows_with_the_level() {
    let gaps = [(250., 500.), (210., 420.), (165., 330.), (125., 250.), (82.5, 250.), (50., 250.)];
    for (level, (hold, roll)) in WifeLevel::ALL.into_iter().zip(gaps) {
        for (short_by, fate) in [(0.001, "Marvelous/kept"), (0.0, "Marvelous/dropped")] {
            let (hold, roll): (f64, f64) = (hold - short_by, roll - short_by);
            let cases = [
                ("0..900".into(), format!("0..100 {}..900", 100.0 + hold), fate.to_string()),
                ("0..900".into(), format!("0..{}", 900.0 - hold), fate.into()),
                ("0~700".into(), format!("0 {roll} {} 690", roll + 200.0), fate.into()),
            ];
            check(under(Judge::Wife3(level)), cases);
        }
    }
    check(
        j4(),
        [
            ("0..900", "0..5000", "Marvelous/kept"),
            ("0..900", "181..900", "Miss"),
            // Neither wears before its time.
            ("0..900", "-90..-80 249..900", "Great/kept"),
            ("0~900", "-90 499", "Great/kept"),
            // Tapping a roll takes the next tap from no further than 135 ms.
            ("0~400 450", "0 314.999 450", "Marvelous/kept, Marvelous"),
            ("0~400 450", "0 315 450", "Marvelous/kept, Good"),
            ("0~400 450..500", "0 300 450", "Marvelous/kept, Bad/kept"),
            // Going back for a tap does not finish the hold after it.
            ("0 100..2000", "60..70 120..130", "Good, Perfect/dropped"),
        ],
    );
}

#[test]
fn misses_mines_and_dropped_holds_cost_points_but_only_a_good_or_worse_the_combo() {
    for (notes, keys, points, combo) in [
        ("0..900 1000", "0..900 1000", 4.0, 2),
        ("0..900 1000", "0 1000", -0.5, 2),
        ("0~900 1000", "0 1000", -0.5, 2),
        ("0..900 1000", "1000", -8.0, 1),
        ("0 *500 1000", "0 500 1000", -3.0, 2),
        ("0 ^1000", "0 900..1000", 4.0, 2),
        ("0 1:0", "0", -3.5, 1),
    ] {
        let card = scorecard(j4(), notes, keys);
        assert_eq!((percent(card.accuracy), card.best_combo), (points * 25.0, combo), "{keys}");
    }
    let combo = |keys| scorecard(j4(), "0 500 1000", keys).best_combo;
    assert_eq!([combo("0 590 1000"), combo("0 590.001 1000")], [3, 1]);
}
