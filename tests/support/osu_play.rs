//! A real osu!mania play from the public test data.

use std::fs;
use std::path::{Path, PathBuf};

use downbeat_sim::{Input, Rate, Time};
use serde_json::Value;

pub struct OsuPlay {
    pub chart: PathBuf,
    /// By osu!'s own judgements, in hundredths of a percent.
    pub accuracy: i64,
    pub misses: i64,
    pub rate: Rate,
    /// In real time, and in the chart's own lanes.
    pub inputs: Vec<Input>,
}

impl OsuPlay {
    pub fn read(file: &Path) -> Self {
        let play: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let number = |value: &Value| value.as_i64().unwrap();
        let has = |name: &str| play["mods"].as_array().unwrap().contains(&name.into());
        let percent = match (has("DT") || has("NC"), has("HT")) {
            (true, _) => 150,
            (_, true) => 75,
            _ => 100,
        };
        let rate = Rate::from_percent(percent).unwrap();
        let input = |press: &Value| {
            let lane = number(&press[1]);
            let lane = if has("Mirror") { number(&play["keys"]) - 1 - lane } else { lane };
            let time = rate.real_time(Time::from_millis(number(&press[0])));
            Input::lane(time, lane as u8, press[2] == true)
        };
        let worths =
            [("max", 300), ("300", 300), ("200", 200), ("100", 100), ("50", 50), ("miss", 0)];
        let counts = worths.map(|(name, worth)| (number(&play["counts"][name]), worth));
        let judged: i64 = counts.iter().map(|(count, _)| count).sum();
        let earned: i64 = counts.iter().map(|(count, worth)| count * worth).sum();
        Self {
            chart: file.with_file_name("chart.osu"),
            accuracy: earned * 10_000 / (300 * judged),
            misses: number(&play["counts"]["miss"]),
            rate,
            inputs: play["presses"].as_array().unwrap().iter().map(input).collect(),
        }
    }

    pub fn all() -> Vec<(PathBuf, Self)> {
        let within = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
        let files = within(super::public("plays")).flat_map(|song| within(song.path()));
        let files =
            files.map(|file| file.path()).filter(|it| it.extension() == Some("json".as_ref()));
        files.map(|file| (file.clone(), Self::read(&file))).collect()
    }
}
