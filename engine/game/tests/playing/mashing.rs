//! Mashing fails. Run with `--nocapture` to see how far it gets.

mod mashers;

use std::iter::repeat;
use std::path::PathBuf;

use downbeat_content::songs::SONGS;
use downbeat_library::Library;
use downbeat_sim::{Chart, Judge, LaneRules, LaneSetup};

use crate::player::Home;

/// The furthest that any masher gets, as a percentage of the chart. The `judges` take turns.
fn furthest(name: &str, chart: &Chart, judges: impl Iterator<Item = Judge>) -> i64 {
    let reached =
        mashers::all(chart).into_iter().zip(judges).map(|((style, tap_only, inputs), judge)| {
            let rules = LaneRules { judge, tap_only, ..LaneRules::default() };
            let failed = mashers::failed_at(LaneSetup { chart: chart.clone(), rules }, inputs);
            failed
                .unwrap_or_else(|| panic!("{name} is cleared by {style} under {judge:?}"))
                .micros()
        });
    reached.max().unwrap() * 100 / chart.end().micros()
}

#[test]
fn mashing_fails_every_built_in_chart_up_to_hard() {
    let home = Home::new();
    for level in ["Easy", "Normal", "Hard"] {
        let reached = SONGS.iter().map(|song| {
            let song = Library::find(song.id.as_ref(), &home.folders()).unwrap();
            let chart = &song.charts[song.chart_named(Some(level)).unwrap()].chart;
            furthest(&format!("{} {level}", song.id), chart, repeat(Judge::Downbeat))
        });
        println!("{level}: {}%", reached.max().unwrap());
    }
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn mashing_fails_every_public_normal_and_medium_chart() {
    let data = PathBuf::from(std::env::var_os("DOWNBEAT_TEST_DATA").unwrap());
    let folders = ["charts/stepmania", "more-charts", "songs"].map(|folder| data.join(folder));
    let files = folders.into_iter().flat_map(walkdir::WalkDir::new).flatten();
    let mut reached = Vec::new();
    for song in files.filter_map(|file| downbeat_charts::read(file.path()).ok()) {
        let charts = song.charts.iter().filter(|it| ["Normal", "Medium"].contains(&&*it.name));
        // A handful of notes cannot use up anyone's health.
        let charts = charts.filter(|it| it.chart.notes().len() >= 100);
        for chart in charts {
            let name = format!("{} {}", song.title, chart.style);
            let others = Judge::ALL[1..].iter().copied().cycle().skip(reached.len());
            let ours = furthest(&name, &chart.chart, repeat(Judge::Downbeat));
            reached.push((ours, furthest(&name, &chart.chart, others)));
        }
    }
    assert!(reached.len() >= 15, "{reached:?}");
    let (ours, others) =
        reached.iter().fold((0, 0), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    println!("{} charts: {ours}%, and {others}% under other games' judges", reached.len());
}
