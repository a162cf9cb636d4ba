//! `scripts/record-replay`, on a scratch suite.

use std::fs;

use downbeat_sim::*;
use tempfile::TempDir;

use crate::scripts::*;
use crate::suite::{Changes, Suite};

/// A suite that holds `bug`, cut at 3.2 s from a report of twenty notes.
fn scratch() -> (TempDir, Suite, Replay) {
    let folder = tempfile::tempdir().unwrap();
    let (suite, from) = (Suite(folder.path().into()), folder.path().join("report"));
    let times = || (1..=20).map(|n| 1_000 * n);
    let play = played(&level(times().map(|at| tap(at, 0))), taps(0, times().map(|at| at + 30)));
    let report = play.replay(ReplayInfo::default());
    fs::write(&from, report.encode()).unwrap();
    fs::write(suite.0.join("README.md"), "| Replay | Released | Shows |\n|---|---|---|\n").unwrap();
    let (from, until, shows) = (Some(from), Some(ms(3_200)), Some("A bug".into()));
    let said = suite.record("bug", &Changes { from, until, shows, rule: Vec::new() }).unwrap();
    assert!(said.unwrap().starts_with("bug: recorded\n  1.030000 s  perfect on the tap"));
    (folder, suite, report)
}

fn narrower() -> Changes {
    Changes { rule: vec![("perfect_spot_percent".into(), 20)], ..Changes::default() }
}

/// As if the simulation had changed since `bug` was recorded.
fn regress(suite: &Suite) {
    let mut replay = suite.replay("bug").unwrap();
    replay.inputs[2].time += ms(9);
    fs::write(suite.file("bug", "dbr"), replay.encode()).unwrap();
}

#[test]
fn a_report_is_cut_short_listed_and_plays_as_it_did() {
    let (_folder, suite, report) = scratch();
    let (sim, events) = suite.replay("bug").unwrap().simulate();
    assert_eq!(events, report.simulate().1[..3]);
    assert_eq!((sim.tick(), lanes_of(&sim).setup().chart.notes().len()), (Tick(3_200), 5));
    let [entry] = &suite.index().unwrap()[..] else { panic!() };
    suite.check(entry).unwrap();
    assert_eq!(suite.refresh(entry).unwrap(), None);
}

#[test]
fn an_unreleased_replay_is_recorded_again_with_the_difference_in_its_result() {
    let (_folder, suite, _) = scratch();
    let entry = &suite.index().unwrap()[0];
    regress(&suite);
    let failure = suite.check(entry).unwrap_err().to_string();
    assert!(failure.contains("tick 2030") && failure.ends_with("record-replay bug"), "{failure}");
    assert!(suite.refresh(entry).unwrap().unwrap().contains("good was 0, and is now 1"));
    suite.check(entry).unwrap();
    let said = suite.record("bug", &narrower()).unwrap().unwrap();
    assert!(said.contains("good was 1, and is now 3"), "{said}");
}

#[test]
fn a_released_replay_is_never_altered_and_nor_is_the_transcript_of_one_that_fails() {
    let (_folder, suite, _) = scratch();
    fs::write(suite.0.join("README.md"), "| [bug](bug.txt) | 0.1.0 | A bug |\n").unwrap();
    let entry = &suite.index().unwrap()[0];
    fs::write(suite.file("bug", "txt"), "1.030000 s  in older words").unwrap();
    assert!(suite.check(entry).unwrap_err().to_string().contains("in older words"));
    assert!(suite.refresh(entry).unwrap().is_some() && suite.check(entry).is_ok());

    regress(&suite);
    let files = || ["dbr", "txt"].map(|kind| fs::read(suite.file("bug", kind)).unwrap());
    let before = files();
    for refused in [suite.record("bug", &narrower()), suite.refresh(entry)] {
        assert!(refused.unwrap_err().to_string().contains("is released"));
    }
    assert_eq!(files(), before);
}

#[test]
fn what_cannot_be_recorded_is_refused_with_the_fix_and_writes_nothing() {
    let (folder, suite, _) = scratch();
    let new = |changes| Changes { shows: Some("Text".into()), ..changes };
    let from = |name: &str| Changes { from: Some(folder.path().join(name)), ..<_>::default() };
    let refusals = [
        ("../bug", new(from("report")), "letters, digits and dashes"),
        ("other", from("report"), "--shows"),
        ("other", new(Changes::default()), "--from"),
        ("other", new(from("README.md")), "not a Downbeat replay"),
        ("other", new(Changes { until: Some(ms(500)), ..from("report") }), "nothing has happened"),
        ("bug", new(Changes::default()), "edit its row"),
        ("bug", Changes { rule: vec![("tight".into(), 1)], ..<_>::default() }, "no rule named"),
        ("lanes-no-fail", new(narrower()), "edit its script"),
    ];
    for (name, changes, fix) in refusals {
        let refusal = format!("{:#}", suite.record(name, &changes).unwrap_err());
        assert!(refusal.contains(fix), "{refusal}");
    }
    assert_eq!((fs::read_dir(&suite.0).unwrap().count(), suite.index().unwrap().len()), (4, 1));
}
