//! A real osu!mania play from the public test data.

use std::fs;
use std::path::{Path, PathBuf};

use downbeat_sim::{Input, Judge, LaneRules, OverallDifficulty, Rate, Time};
use serde_json::Value;

pub struct OsuPlay {
    pub chart: PathBuf,
    /// By osu!'s own judgements, in hundredths of a percent.
    pub accuracy: i64,
    /// From MAX to miss.
    pub counts: [i64; 6],
    pub score: i64,
    pub best_combo: i64,
    /// osu!'s judge, with the play's rate and mods.
    pub rules: LaneRules,
    /// In real time, and in the chart's own lanes.
    pub inputs: Vec<Input>,
}

fn has_mod(play: &Value, name: &str) -> bool {
    play["mods"].as_array().unwrap().contains(&name.into())
}

impl OsuPlay {
    pub fn read(file: &Path) -> Self {
        let play: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let number = |value: &Value| value.as_i64().unwrap();
        let (rules, is_mirrored) = (Self::rules_for(&play), has_mod(&play, "Mirror"));
        let input = |press: &Value| {
            let lane = number(&press[1]);
            let lane = if is_mirrored { number(&play["keys"]) - 1 - lane } else { lane };
            let time = rules.rate.real_time(Time::from_millis(number(&press[0])));
            Input::lane(time, lane as u8, press[2] == true)
        };
        let names = ["max", "300", "200", "100", "50", "miss"];
        let counts = names.map(|name| number(&play["counts"][name]));
        let earned: i64 = counts.iter().zip([6, 6, 4, 2, 1, 0]).map(|(n, each)| n * each).sum();
        Self {
            chart: file.with_file_name("chart.osu"),
            accuracy: earned * 10_000 / (6 * counts.iter().sum::<i64>()),
            counts,
            score: number(&play["score"]),
            best_combo: number(&play["max_combo"]),
            rules,
            inputs: play["presses"].as_array().unwrap().iter().map(input).collect(),
        }
    }

    /// For anything that lists its `mods` and `od`.
    pub fn rules_for(play: &Value) -> LaneRules {
        let has = |name| has_mod(play, name);
        let percent = match (has("DT") || has("NC"), has("HT")) {
            (true, _) => 150,
            (_, true) => 75,
            _ => 100,
        };
        let od = (play["od"].as_f64().unwrap() * 1e3).round() as i64;
        LaneRules {
            judge: Judge::Osu,
            rate: Rate::from_percent(percent).unwrap(),
            overall_difficulty: OverallDifficulty::from_thousandths(od),
            hard_rock: has("HR"),
            easy: has("EZ"),
            no_fail: has("NF"),
            score_v2: has("V2"),
            ..LaneRules::default()
        }
    }

    pub fn misses(&self) -> i64 {
        self.counts[5]
    }

    pub fn all() -> Vec<(PathBuf, Self)> {
        let within = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
        let files = within(super::public("plays")).flat_map(|song| within(song.path()));
        let files =
            files.map(|file| file.path()).filter(|it| it.extension() == Some("json".as_ref()));
        files.map(|file| (file.clone(), Self::read(&file))).collect()
    }
}
