//! Other games' judges. `cases` explains how their notes and keys are written.

use super::*;
use crate::cases::{at_od, at_rate, shown, under};

scenes!(judge:
    osu_taps, osu_holds, osu_with_mods, osu_score_v2, lazer_taps, lazer_holds, lazer_slowed,
    wife3_taps, wife3_holds_and_mines, wife3_j7, itg_rows, itg_second_tries, itg_holds_and_mines,
    quaver_taps, quaver_holds_and_mines, quaver_sped_up,
);

const TAPS: &str = "0 1000 2000 3000 4000 5000 6000 6100";

fn osu_taps() -> Play {
    let keys = "16 1040 2073 3102 3873 5103 5950 5999";
    shown(under(Judge::Osu), TAPS, keys, "MAX, 300, 200, 100, 50, Miss, 200, Miss")
}

fn osu_holds() -> Play {
    let notes = "0..800 2000..2800 4000..4800 6000..6200 8000..8100 8150";
    let keys = "19..819 2000..3500 4000..4300 4400..4800 6000..6010 6100..6200 8128..8150";
    shown(under(Judge::Osu), notes, keys, "MAX, 200, 50, Miss, Miss, 300")
}

fn osu_with_mods() -> Play {
    let rules = at_rate(150, at_od(7.8, LaneRules { hard_rock: true, ..under(Judge::Osu) }));
    shown(rules, "0 1000 2000..2900", "17 1018 2020..2920", "MAX, 300, MAX")
}

fn osu_score_v2() -> Play {
    let rules = LaneRules { score_v2: true, ..under(Judge::Osu) };
    let keys = "0..824 2200..2800 4000..4300 4400..4800 6000..7500";
    let words = "MAX/MAX, Miss/MAX, MAX/50, MAX/Miss";
    shown(rules, "0..800 2000..2800 4000..4800 6000..6800", keys, words)
}

fn lazer_taps() -> Play {
    let keys = "16.5 1040.5 2073.5 3103.5 4127.5 4835.5 6100";
    let words = "Perfect, Great, Good, Ok, Meh, Miss, Miss, Perfect";
    shown(under(Judge::OsuLazer), TAPS, keys, words)
}

fn lazer_holds() -> Play {
    let keys = "0..824.75 2200..2800 4000..4300 4400..4800 6000..7500";
    let words = "Perfect/Perfect, Miss/Meh, Perfect/Meh, Perfect/Miss";
    shown(under(Judge::OsuLazer), "0..800 2000..2800 4000..4800 6000..6800", keys, words)
}

fn lazer_slowed() -> Play {
    let rules = at_rate(50, at_od(5.0, under(Judge::OsuLazer)));
    shown(rules, "0 1000", "9.5 1009.501", "Perfect, Great")
}

fn wife3_taps() -> Play {
    let keys = "22.5 1045 2090 3135 4180 6050";
    let words = "Marvelous, Perfect, Great, Good, Bad, Miss, Miss, Great";
    shown(under(Judge::Wife3(WifeLevel::J4)), TAPS, keys, words)
}

fn wife3_holds_and_mines() -> Play {
    let notes = "0..800 2000..2800 4000~4400 4450 *6000 *7000 7100 ^8000";
    let keys = "0..551 2000..2550 4000 4314 4450 6075 7001 7500..8000";
    let words = "Marvelous/kept, Marvelous/dropped, Marvelous/kept, Marvelous, hit, safe, Good, \
                 Marvelous";
    shown(under(Judge::Wife3(WifeLevel::J4)), notes, keys, words)
}

fn wife3_j7() -> Play {
    let words = "Marvelous, Great, Bad, Marvelous/dropped";
    shown(
        under(Judge::Wife3(WifeLevel::J7)),
        "0 1000 2000 3000..3800",
        "11 1030 2068 3000..3675",
        words,
    )
}

fn itg_rows() -> Play {
    let words = "Fantastic, Fantastic, Great, Great, Miss, Miss";
    shown(under(Judge::Itg), "0 1:0 1000 1:1000 2000 1:2000", "-100 1:0 1000 1:1100 2000", words)
}

fn itg_second_tries() -> Play {
    let words = "Fantastic, Way Off, Decent/kept";
    shown(under(Judge::Itg), "0 1000 2000..2800", "-150 16 850 1120 1880..2800", words)
}

fn itg_holds_and_mines() -> Play {
    let (notes, keys) = ("0..800 2000~2800 *4000 *5000 5250", "0..479 2000 2352 4071.5 5100");
    shown(under(Judge::Itg), notes, keys, "Fantastic/kept, Fantastic/dropped, hit, safe, Miss")
}

fn quaver_taps() -> Play {
    let keys = "18 1043 2076 3106 4126 4836 6127";
    let words = "Marvelous, Perfect, Great, Good, Okay, Miss, Miss, Perfect";
    shown(under(Judge::Quaver), TAPS, keys, words)
}

fn quaver_holds_and_mines() -> Play {
    let notes = "0..800 2000..2800 4000..4800 6000..6800 *8000 *9000";
    let keys = "0..827 2000..3500 4000..4300 4400..4800 8018 9019";
    let words = "Marvelous/Marvelous, Marvelous/Good, Marvelous/Miss, Miss/Miss, hit, safe";
    shown(under(Judge::Quaver), notes, keys, words)
}

fn quaver_sped_up() -> Play {
    shown(at_rate(150, under(Judge::Quaver)), "0 1000", "27 1028", "Marvelous, Perfect")
}
