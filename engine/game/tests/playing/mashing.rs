//! Mashing fails. Run with `--nocapture` to see how far it gets.

mod mashers;

use std::path::PathBuf;

use downbeat_content::songs::SONGS;
use downbeat_library::Library;
use downbeat_sim::{Chart, LaneRules, LaneSetup};

use crate::player::Home;

/// The furthest that any masher gets, as a percentage of the chart.
fn furthest(name: &str, chart: &Chart) -> i64 {
    let reached = mashers::all(chart).into_iter().map(|(style, tap_only, inputs)| {
        let rules = LaneRules { tap_only, ..LaneRules::default() };
        let failed = mashers::failed_at(LaneSetup { chart: chart.clone(), rules }, inputs);
        failed.unwrap_or_else(|| panic!("{name} is cleared by {style}")).micros()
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
            furthest(&format!("{} {level}", song.id), chart)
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
        reached
            .extend(charts.map(|it| furthest(&format!("{} {}", song.title, it.style), &it.chart)));
    }
    assert!(reached.len() >= 15, "{reached:?}");
    println!("{} charts: {}%", reached.len(), reached.iter().max().unwrap());
}
