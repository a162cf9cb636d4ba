//! Which presses are strays, and when they become stumbles.

use super::*;

scenes!(lanes: stray_reach_edges, warming_up_is_free, sixteen_strays_stumble, strays_in_two_lanes);

/// With today's rules, in place of those that `level` gives a scene.
fn lenient(setup: LaneSetup) -> LaneSetup {
    LaneSetup { rules: LaneRules::default(), ..setup }
}

fn burst(millis: i64, count: usize) -> Vec<Input> {
    (0..count).flat_map(|_| held(0, ms(millis), ms(millis))).collect()
}

fn stray_reach_edges() -> Play {
    let trial = |error| (vec![tap(0, 1)], [touch(1, Time::ZERO), touch(0, error)].concat());
    let (setup, inputs) = trials(across(125_000), trial);
    let early = "touched perfect, strayed perfect, strayed perfect";
    let late = "perfect strayed, perfect strayed, perfect touched";
    tried((lenient(setup), inputs), &format!("{early}, {late}"))
}

fn warming_up_is_free() -> Play {
    let setup = lenient(level([hold(1_000, 1, 3_000)]));
    let drumming = |from: i64| taps(0, (0..20).map(move |n| from + 40 * n));
    let inputs = [drumming(100), held(1, ms(1_000), ms(3_000)), drumming(1_200)].concat();
    let free = "touched ".repeat(20);
    showing(played(&setup, inputs), &format!("{free}perfect {free}sustained cleared"))
}

fn sixteen_strays_stumble() -> Play {
    // The count stops at 20. Two Perfects and a Good leave under 15, with room for one stray.
    let setup = lenient(level([tap(1_000, 1), tap(1_000, 2), tap(1_000, 3), tap(4_000, 3)]));
    let hits = [taps(1, [1_000]), taps(2, [1_000]), taps(3, [1_050])].concat();
    let inputs = [burst(900, 22), hits, burst(1_100, 2), taps(3, [4_000])].concat();
    let mashing = "strayed ".repeat(15) + &"stumbled ".repeat(7);
    let words = format!("{mashing}perfect perfect good, strayed stumbled, perfect cleared");
    showing(played(&setup, inputs), &words)
}

fn strays_in_two_lanes() -> Play {
    let chart = Chart::new(2, vec![tap(1_000, 1)], steady(120)).unwrap();
    let setup = LaneSetup { chart, rules: LaneRules::default() };
    let words = "strayed ".repeat(5) + "stumbled perfect cleared";
    showing(played(&setup, [burst(900, 6), taps(1, [1_000])].concat()), &words)
}
