//! Each game's accuracy, score and grades, against its own formulas in floating point.

use downbeat_sim::bots::lane_player;
use downbeat_sim::*;

use crate::cases::*;
use crate::scripts::*;

/// The scorecard of an untidy play of taps, and the place of each of its judgements.
fn untidy(rules: LaneRules) -> (Scorecard, Vec<usize>) {
    let chart = level((0..1_500).map(|n| tap(1_000 + n * 150, (n % 4) as u8))).chart;
    let setup = LaneSetup { chart, rules };
    let (early, late) = (lane_player(&setup, ms(12), 3), lane_player(&setup, ms(60), 3));
    let is_early = |input: &Input| input.time < ms(120_080);
    let inputs =
        early.into_iter().filter(is_early).chain(late.into_iter().filter(|it| !is_early(it)));
    let play = played(&setup, inputs.collect());
    let lanes = lanes_of(play.sim());
    let tiers = play.events().iter().filter_map(|event| lanes.judgement_in(event));
    assert!(lanes.scorecard().counts().all(|(_, count)| count > 0));
    (lanes.scorecard(), tiers.map(|(_, tier)| tier as usize).collect())
}

fn mean(tiers: &[usize], worths: [f64; 6]) -> f64 {
    tiers.iter().map(|tier| worths[*tier]).sum::<f64>() / tiers.len() as f64
}

#[track_caller]
fn assert_scored(card: Scorecard, accuracy: f64, score: f64) {
    assert!((percent(card.accuracy) - accuracy).abs() < 1e-5, "{card:?} is not {accuracy}%");
    assert_eq!(card.score, score as i64);
}

#[test]
fn osu_pays_half_for_judgements_and_half_for_a_bonus() {
    let (card, tiers) = untidy(under(Judge::Osu));
    let (mut bonus, mut sum) = (100.0_f64, 0.0);
    for &tier in &tiers {
        bonus = (bonus + [2., 1., -8., -24., -44., -100.][tier]).clamp(0.0, 100.0);
        sum += [320., 300., 200., 100., 50., 0.][tier]
            + [32., 32., 16., 8., 4., 0.][tier] * bonus.sqrt();
    }
    let accuracy = mean(&tiers, [300., 300., 200., 100., 50., 0.]) / 3.0;
    assert_scored(card, accuracy, (5e5 * sum / 320.0 / tiers.len() as f64).round());
}

#[test]
fn lazer_and_score_v2_pay_for_a_curve_of_the_accuracy_and_for_the_combo() {
    let combo_part = |tiers: &[usize]| {
        let combos = tiers.iter().scan(0.0_f64, |combo, &tier| {
            *combo = if tier == 5 { 0.0 } else { *combo + 1.0 };
            Some([300., 300., 200., 100., 50., 0.][tier] * combo.clamp(2.0, 400.0).log(4.0))
        });
        combos.sum::<f64>()
    };
    let score_v2 = LaneRules { score_v2: true, ..under(Judge::Osu) };
    for (rules, for_combo) in [(under(Judge::OsuLazer), 150_000.0), (score_v2, 200_000.0)] {
        let (card, tiers) = untidy(rules);
        let accuracy = mean(&tiers, [305., 300., 200., 100., 50., 0.]) / 305.0;
        let score = for_combo * combo_part(&tiers) / combo_part(&vec![0; tiers.len()])
            + (1e6 - for_combo) * accuracy.powf(2.0 + 2.0 * accuracy);
        assert_scored(card, accuracy * 100.0, score.round());
    }
}

#[test]
fn quaver_pays_for_judgements_and_a_multiplier() {
    let (card, tiers) = untidy(under(Judge::Quaver));
    let sum = |tiers: &[usize]| {
        let points = tiers.iter().scan(0, |count, &tier| {
            *count = (*count + [1, 1, 1, -10, 1, -20][tier]).clamp(0, 150);
            Some([100, 50, 25, 10, 5, 0][tier] + *count / 10 * 10)
        });
        f64::from(points.sum::<i32>())
    };
    let accuracy = mean(&tiers, [100., 98.25, 65., 25., -100., -50.]);
    assert_scored(card, accuracy, 1e6 * sum(&tiers) / sum(&vec![0; tiers.len()]));
}

#[test]
fn mods_that_make_osu_easier_lower_its_score() {
    let (osu, lazer) = (under(Judge::Osu), under(Judge::OsuLazer));
    for (rules, score) in [
        (at_rate(150, LaneRules { hard_rock: true, ..osu }), 1_000_000),
        (LaneRules { easy: true, ..osu }, 500_000),
        (LaneRules { no_fail: true, ..osu }, 500_000),
        (LaneRules { no_fail: true, score_v2: true, ..osu }, 1_000_000),
        (at_rate(75, LaneRules { easy: true, no_fail: true, ..osu }), 125_000),
        (at_rate(75, lazer), 300_000),
        (at_rate(90, LaneRules { no_fail: true, ..lazer }), 250_000),
    ] {
        assert_eq!(scorecard(rules, "0 500", "0 500").score, score, "{rules:?}");
    }
}

#[test]
fn each_grade_starts_where_its_game_says() {
    let wife3 = Judge::Wife3(WifeLevel::J4);
    // Of so many taps, this many are missed and the rest are flawless. One miss more is the next grade.
    for (judge, taps, misses, grades) in [
        (Judge::Osu, 100, 0, ["SS", "S"]),
        (Judge::Osu, 100, 4, ["S", "A"]),
        (Judge::Osu, 100, 9, ["A", "B"]),
        (Judge::Osu, 100, 19, ["B", "C"]),
        (Judge::Osu, 100, 29, ["C", "D"]),
        (Judge::OsuLazer, 100, 0, ["SS", "S"]),
        (Judge::OsuLazer, 100, 5, ["S", "A"]),
        (Judge::OsuLazer, 100, 10, ["A", "B"]),
        (Judge::OsuLazer, 100, 20, ["B", "C"]),
        (Judge::OsuLazer, 100, 30, ["C", "D"]),
        // A miss costs 1.5 of a tap here, 3.75 under Wife3 and 3.4 under ITG.
        (Judge::Quaver, 150, 0, ["X", "SS"]),
        (Judge::Quaver, 150, 1, ["SS", "S"]),
        (Judge::Quaver, 150, 5, ["S", "A"]),
        (Judge::Quaver, 150, 10, ["A", "B"]),
        (Judge::Quaver, 150, 20, ["B", "C"]),
        (Judge::Quaver, 150, 30, ["C", "D"]),
        (wife3, 1_250, 0, ["AAAAA", "AAA"]),
        (wife3, 1_250, 1, ["AAA", "AA:"]),
        (wife3, 375, 1, ["AA:", "AA."]),
        (wife3, 750, 7, ["AA.", "AA"]),
        (wife3, 375, 7, ["AA", "A:"]),
        (wife3, 375, 10, ["A:", "A."]),
        (wife3, 375, 15, ["A.", "A"]),
        (wife3, 375, 20, ["A", "B"]),
        (wife3, 375, 30, ["B", "C"]),
        (wife3, 375, 40, ["C", "D"]),
        (Judge::Itg, 340, 0, ["★★★★", "★★★"]),
        (Judge::Itg, 340, 1, ["★★★", "★★"]),
        (Judge::Itg, 340, 2, ["★★", "★"]),
        (Judge::Itg, 340, 4, ["★", "S+"]),
        (Judge::Itg, 340, 6, ["S+", "S"]),
        (Judge::Itg, 340, 8, ["S", "S-"]),
        (Judge::Itg, 340, 11, ["S-", "A+"]),
        (Judge::Itg, 340, 14, ["A+", "A"]),
        (Judge::Itg, 340, 17, ["A", "A-"]),
        (Judge::Itg, 340, 20, ["A-", "B+"]),
        (Judge::Itg, 340, 24, ["B+", "B"]),
        (Judge::Itg, 340, 28, ["B", "B-"]),
        (Judge::Itg, 340, 32, ["B-", "C+"]),
        (Judge::Itg, 340, 36, ["C+", "C"]),
        (Judge::Itg, 340, 40, ["C", "C-"]),
        (Judge::Itg, 340, 45, ["C-", "D"]),
    ] {
        let times = |count| (0..count).map(|n| (n * 500).to_string()).collect::<Vec<_>>().join(" ");
        let grade =
            |misses| scorecard(under(judge), &times(taps), &times(taps - misses)).letter.word;
        assert_eq!([grade(misses), grade(misses + 1)], grades, "{judge:?}");
    }
    // In both of osu!'s clients, a 300 is good enough for an SS.
    for judge in [Judge::Osu, Judge::OsuLazer] {
        let grade = |keys| scorecard(under(judge), "0", keys).letter.word;
        assert_eq!([grade("40"), grade("41")], ["SS", "D"]);
    }
}
