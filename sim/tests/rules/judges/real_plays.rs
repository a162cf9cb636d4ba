//! What osu! itself made of real people's plays, and of presses at its edges. Run with `--nocapture`
//! to see each play's figures.

use std::fs;
use std::path::{Path, PathBuf};

use downbeat_sim::*;
use serde_json::Value;

use crate::cases::*;
use crate::osu_play::OsuPlay;
use crate::public;
use crate::scripts::*;

fn table(name: &str) -> Vec<Value> {
    let table: Value = serde_json::from_slice(&fs::read(public(name)).unwrap()).unwrap();
    table["cases"].as_array().unwrap().clone()
}

fn word(place: &Value) -> &'static str {
    Judge::Osu.word(Tier::ALL[place.as_u64().unwrap() as usize])
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn taps_at_the_edges_get_what_osu_gave() {
    let cases = table("plays/window-cases.json");
    assert_eq!(cases.len(), 336);
    for case in cases {
        let rules = LaneRules { converted: case["convert"] == true, ..OsuPlay::rules_for(&case) };
        let error = case["offset_ms"].as_f64().unwrap();
        check(rules, presses([(error, word(&case["judgement"]))]));
    }
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn holds_at_the_edges_get_what_osu_gave() {
    let cases = table("plays/hold-cases.json");
    assert_eq!(cases.len(), 144);
    let case = |case: Value| {
        let keys = format!("{}..{}", case[0], 800 + case[1].as_i64().unwrap());
        ("0..800".into(), keys, word(&case[2]).to_string())
    };
    check(under(Judge::Osu), cases.into_iter().map(case));
}

fn level_of(play: &OsuPlay) -> LaneSetup {
    let song = downbeat_charts::read(&play.chart).unwrap();
    LaneSetup { chart: song.charts[0].chart.at_rate(play.rules.rate).unwrap(), rules: play.rules }
}

fn name(file: &Path) -> PathBuf {
    file.strip_prefix(public("plays")).unwrap().with_extension("")
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn the_counts_score_and_combo_are_osus_own_or_nearly() {
    let (mut exact, mut score_v1) = (0, 0);
    for (file, play) in OsuPlay::all() {
        let setup = level_of(&play);
        let setup = LaneSetup { rules: LaneRules { judged_to_end: true, ..setup.rules }, ..setup };
        let card = lanes_of(played(&setup, play.inputs.clone()).sim()).scorecard();
        let differences = card.counts().zip(play.counts).map(|((_, ours), its)| (ours - its).abs());
        let (out, all) = (differences.sum::<i64>() / 2, play.counts.iter().sum::<i64>());
        let (score, combo) = (card.score - play.score, card.best_combo - play.best_combo);
        let (name, is_v2) = (name(&file), play.rules.score_v2);
        println!(
            "{name:?}: {out} of {all} out, score {score:+}, combo {combo:+} of {}{}",
            play.best_combo,
            if is_v2 { ", ScoreV2" } else { "" }
        );
        assert!(out * 200 <= all && (is_v2 || score.abs() <= 2_000), "{name:?}");
        assert!(combo.abs() <= 1 + play.best_combo / 100, "{name:?}");
        assert!(out == 0 || !name.starts_with("magicvlgirl-trvp-b3vtz-4k"), "{name:?}");
        exact += usize::from(out == 0 && !is_v2);
        score_v1 += usize::from(!is_v2);
    }
    println!("{exact} of {score_v1} ScoreV1 plays are exact");
    assert!(score_v1 >= 50 && exact * 10 >= score_v1 * 9);
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn every_play_of_90_percent_clears_with_health_to_spare() {
    let mut least = i64::MAX;
    for (file, play) in OsuPlay::all() {
        let done = played(&level_of(&play), play.inputs.clone());
        let lowest = done.events().iter().map(|event| event.meter).min().unwrap();
        let stumbles = lanes_of(done.sim()).tally().stumbles;
        println!("{:?}: {}, health {lowest}, {stumbles} stumbles", name(&file), play.accuracy);
        if play.accuracy >= 9_000 {
            least = least.min(lowest);
        }
    }
    println!("health {least} at least");
    // Other people will be less tidy than these.
    assert!(least >= 500);
}
