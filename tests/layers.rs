//! Imports run one way, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Every crate, and those of ours that it may depend on.
const CRATES: [(&str, &[&str]); 12] = [
    ("sim", &[]),
    ("text", &[]),
    ("content", &[]),
    ("audio", &["sim", "text"]),
    ("charts", &["sim", "text"]),
    ("synth", &["sim", "text"]),
    ("fuzz", &["sim"]),
    ("architectures", &["sim"]),
    ("game", &["sim", "text", "content", "audio", "charts", "synth"]),
    ("tui", &["game", "content"]),
    ("gfx", &["game", "content"]),
    ("downbeat", &["sim", "fuzz", "game", "tui", "gfx"]),
];

/// Libraries that one crate alone depends on.
const OWNED: [(&str, &str); 7] = [
    ("cpal", "audio"),
    ("rusqlite", "game"),
    ("gilrs", "game"),
    ("crossterm", "tui"),
    ("ratatui", "tui"),
    ("wgpu", "gfx"),
    ("winit", "gfx"),
];

/// What a frontend may name below the game: the plain values that are in a view, and art.
const REACH: [(&str, &[&str]); 2] = [
    (
        "sim::",
        &[
            "Ending", "Exchange", "Fighter", "Grade", "Move", "Rank", "Side", "Strike", "Time",
            "Timing",
        ],
    ),
    ("downbeat_content::", &["art", "fighters", "fonts", "story"]),
];

/// Of each crate in the workspace, with its tests' own left out.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let mut cargo = Command::new(env!("CARGO"));
    let metadata = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().replace("downbeat-", "");
    let needs = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        (name(package), all.filter(|needed| needed["kind"] != "dev").map(name).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(needs).collect()
}

#[test]
fn every_crate_has_its_place_and_depends_only_on_what_is_below_it() {
    let (found, allowed) = (dependencies(), BTreeMap::from(CRATES));
    let names: BTreeSet<_> = found.keys().map(String::as_str).collect();
    assert_eq!(names, allowed.keys().copied().collect());
    for (name, needs) in &found {
        for needed in needs.iter().filter(|needed| found.contains_key(*needed)) {
            assert!(allowed[&**name].contains(&&**needed), "{name} depends on {needed}");
        }
        for (library, owner) in OWNED {
            let has_it = needs.iter().any(|needed| needed == library);
            assert_eq!(has_it, name == owner, "{name} and {library}");
        }
    }
}

#[test]
fn frontends_reach_past_the_game_only_for_plain_values_and_art() {
    ["tui/src", "gfx/src"].into_iter().for_each(|folder| check_reach(folder.as_ref()));
}

fn check_reach(path: &Path) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| check_reach(&entry.unwrap().path()));
    }
    let source = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    for (prefix, allowed) in REACH {
        for rest in source.split(prefix).skip(1) {
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next(),
                None => rest.split(|letter: char| !letter.is_alphanumeric()).next(),
            };
            for name in names.unwrap().trim().split_terminator(',').map(str::trim) {
                assert!(allowed.contains(&name), "{} names {prefix}{name}", path.display());
            }
        }
    }
}
