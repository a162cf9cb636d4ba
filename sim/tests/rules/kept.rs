//! The regression suite in `replays/`.

use std::collections::BTreeSet;
use std::fs;

use downbeat_sim::Replay;

use crate::suite::{IndexRow, Suite, scenes};

#[test]
fn every_replay_plays_as_it_was_recorded() {
    let suite = Suite::kept();
    let failure = |entry: IndexRow| Some((suite.check(&entry).err()?, entry.name));
    let (errors, names): (Vec<_>, Vec<_>) =
        suite.index().unwrap().into_iter().filter_map(failure).unzip();
    // One changed rule can fail most of the suite.
    let first: String = errors.iter().take(5).map(|error| format!("\n{error:#}\n")).collect();
    assert!(names.is_empty(), "{first}\nThese differ: {}", names.join(", "));
}

#[test]
fn every_scene_shows_what_it_says_and_gives_its_replay() {
    let suite = Suite::kept();
    let index = suite.index().unwrap();
    for (name, _) in scenes::all() {
        let now = scenes::stage(&name).unwrap();
        let kept = suite.replay(&name).expect("a new scene needs scripts/record-replay");
        let changes = || kept.transcript().changes(&now.transcript()).join("\n  ");
        // A released replay keeps its own rule values when the defaults are tuned.
        if index.iter().any(|entry| entry.name == name && entry.is_released) {
            let advice = "It is released: give the scene a new name, and record that";
            assert!(
                now.inputs == kept.inputs,
                "{name} has other inputs\n  {}\n  {advice}",
                changes()
            );
        } else {
            let advice = "If that is meant, run scripts/record-replay --all";
            assert!(now == kept, "{name} is played differently\n  {}\n  {advice}", changes());
        }
    }
}

#[test]
fn every_replay_is_the_same_once_written_and_read_again() {
    let suite = Suite::kept();
    for IndexRow { name, .. } in suite.index().unwrap() {
        let replay = suite.replay(&name).unwrap();
        assert!(Replay::decode(&replay.encode()) == Ok(replay), "{name}");
    }
}

#[test]
fn the_index_lists_every_replay_once() {
    let suite = Suite::kept();
    let mut listed = BTreeSet::from([suite.0.join("README.md")]);
    for entry in suite.index().unwrap() {
        assert!(listed.insert(suite.file(&entry.name, "dbr")), "{} is listed twice", entry.name);
        listed.insert(suite.file(&entry.name, "txt"));
    }
    let files = fs::read_dir(&suite.0).unwrap().map(|file| file.unwrap().path());
    let unlisted: Vec<_> =
        files.filter(|file| file.extension().is_some() && !listed.contains(file)).collect();
    assert!(unlisted.is_empty(), "add {unlisted:?} with scripts/record-replay NAME --shows TEXT");
}
