//! Whole files against the notes that are expected of them.

use std::fs;
use std::path::Path;

use downbeat_sim::Time;
use serde_json::Value;

/// Checks each chart file in `dir` against the JSON beside it, and counts them.
fn check_folder(dir: &Path) -> usize {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let charts = paths.filter(|path| path.with_added_extension("expected.json").exists());
    charts.map(|path| check(&path)).count()
}

fn check(path: &Path) {
    let file = path.display();
    let json = fs::read(format!("{file}.expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&json).unwrap();
    let song = downbeat_charts::read(path).unwrap();
    assert_eq!(song.title, expected["title"], "{file}");
    let charts = expected["charts"].as_array().unwrap();
    assert_eq!(song.charts.len(), charts.len(), "{file}: {:?}", song.skipped);
    for (named, expected) in song.charts.iter().zip(charts) {
        assert_eq!(named.name, expected["name"], "{file}");
        assert_eq!(named.style, expected["style"], "{file}");
        assert_eq!(named.chart.lanes(), expected["lanes"], "{file}");
        let notes = expected["notes"].as_array().unwrap();
        assert_eq!(named.chart.notes().len(), notes.len(), "{file}: {}", named.name);
        for (note, expected) in named.chart.notes().iter().zip(notes) {
            let matches = is_near(Some(note.time), &expected[0], 0.01)
                && note.lane == expected[1]
                && note.kind.name() == expected[2]
                && is_near(note.kind.end(), &expected[3], 1.0);
            assert!(matches, "{file}: {}: {note:?} should be {expected}", named.name);
        }
    }
}

fn is_near(time: Option<Time>, expected_ms: &Value, tolerance_ms: f64) -> bool {
    match (time, expected_ms.as_f64()) {
        (Some(time), Some(ms)) => (time.micros() as f64 / 1e3 - ms).abs() <= tolerance_ms,
        (time, ms) => time.is_none() && ms.is_none(),
    }
}

#[test]
fn cases_that_broke_other_importers() {
    assert_eq!(check_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")), 5);
}

#[test]
#[ignore = "needs the public charts in DOWNBEAT_TEST_DATA"]
fn public_charts() {
    let data = std::env::var_os("DOWNBEAT_TEST_DATA").expect("DOWNBEAT_TEST_DATA is not set");
    for folder in ["charts/stepmania", "charts/osu", "charts/cases"] {
        assert!(check_folder(&Path::new(&data).join(folder)) > 0, "no charts in {folder}");
    }
}
