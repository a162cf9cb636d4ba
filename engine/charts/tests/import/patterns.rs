//! A chart's patterns, and the stars that osu! gives it.

use std::path::Path;

use downbeat_charts::{Pattern, Patterns, difficulty, mania_stars};
use downbeat_sim::{Chart, Rate};

use super::sm;

/// A row on each beat.
fn chart(bpm: u32, rows: &str) -> Chart {
    let rows: Vec<_> = rows.split(' ').collect();
    let measures: Vec<_> = rows.chunks(4).map(|measure| measure.join("\n")).collect();
    sm(&format!("#BPMS:0={bpm};"), &measures.join("\n,\n")).unwrap().charts.remove(0).chart
}

#[test]
fn each_note_is_part_of_the_patterns_that_a_player_would_name() {
    for (bpm, rows, expected) in [
        (600, "1000 0100 0010 0001", [3, 0, 0, 0]),
        (600, "1000 1000 1000 0100", [1, 0, 2, 0]),
        (600, "1100 0110 0001 1111", [1, 8, 2, 0]),
        (600, "2000 0100 3001 0010", [3, 0, 0, 2]),
        (600, "1000 M000 1000 0000", [0, 0, 1, 0]),
        (200, "1000 0100 0100 0000", [1, 0, 1, 0]),
        (199, "1000 0100 0100 0000", [0, 0, 0, 0]),
    ] {
        let patterns = Patterns::of(&chart(bpm, rows));
        let count = |pattern| (patterns.share(pattern) * patterns.count() as f32).round() as u32;
        assert_eq!(Pattern::ALL.map(count), expected, "{rows} at {bpm} BPM");
    }
}

#[test]
fn a_pattern_is_as_hard_as_the_chart_is_where_it_has_it() {
    let rows = ["1000 0000 0100 0000 ".repeat(40), "1110 0111 1011 1101 ".repeat(20)].concat();
    let chart = chart(500, rows.trim());
    let patterns = Patterns::of(&chart);
    assert_eq!(patterns.stars(), difficulty(&chart));
    assert!(patterns.stars_of(Pattern::Chords) > 3.0 * patterns.stars_of(Pattern::Streams));
    assert_eq!(patterns.stars_of(Pattern::LongNotes), 0.0);
}

/// These figures and the next test's are rosu-pp 4.0's.
#[test]
fn mania_stars_are_those_of_osu() {
    let rows = "2000 0200 3010 0301 1100 0011 2000 0100 0010 3001 0100 0100 ".repeat(20);
    assert!((mania_stars(&chart(600, rows.trim())) - 3.1181).abs() < 0.001);
    assert_eq!(mania_stars(&chart(600, "1000 0000 0000 0000")), 0.0);
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn real_maps_have_their_osu_stars_at_two_rates() {
    let data = std::env::var_os("DOWNBEAT_TEST_DATA").expect("DOWNBEAT_TEST_DATA names the data");
    for (map, expected) in [
        ("12th-dan-yuugure-maratho-4k", [7.0707, 9.7516]),
        ("aegleseeker-afterworld-f-7k", [9.6877, 13.4821]),
        ("carnation-ck-remix-4k", [6.631, 9.3243]),
        ("circles-7k", [1.6351, 2.0816]),
        ("dear-you-4k", [3.3418, 4.5718]),
        ("kkuturest-4k", [0.8827, 0.9172]),
        ("kkuturest-7k", [0.8356, 0.8632]),
        ("lenk64-crazy-slav-dancer-4k", [4.7688, 6.651]),
        ("magicvlgirl-trvp-b3vtz-4k", [4.5478, 6.3313]),
        ("pine-nut-4k", [6.2747, 9.1469]),
        ("satori-de-pon-4k", [9.2975, 11.1771]),
    ] {
        let file = Path::new(&data).join("plays").join(map).join("chart.osu");
        let chart = downbeat_charts::read(&file).unwrap().charts.remove(0).chart;
        for (percent, expected) in [100, 150].into_iter().zip(expected) {
            let stars = mania_stars(&chart.at_rate(Rate::from_percent(percent).unwrap()).unwrap());
            assert!(
                (stars - expected).abs() < 0.02,
                "{map} at {percent}%: {stars}, not {expected}"
            );
        }
    }
}
