//! Imports run one way, between crates and inside each, as `docs/contributing/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Every crate, and those of ours that it may depend on. The frontends have no way to the rules.
const CRATES: [(&str, &[&str]); 19] = [
    ("sim", &[]),
    ("content", &["sim"]),
    ("text", &["sim"]),
    ("audio", &["sim", "text"]),
    ("charts", &["sim", "text"]),
    ("analysis", &["sim", "text", "audio", "charts"]),
    ("synth", &["sim", "text", "charts"]),
    ("library", &["sim", "text", "content", "audio", "charts", "analysis", "synth", "view"]),
    ("view", &["sim", "text", "content"]),
    ("handles", &["view"]),
    ("net", &["sim", "text"]),
    ("link", &["text", "net"]),
    (
        "game",
        &[
            "sim", "text", "content", "audio", "charts", "analysis", "synth", "library", "view",
            "handles", "net", "link",
        ],
    ),
    ("tui", &["view", "handles", "content"]),
    ("gfx", &["view", "handles", "content"]),
    ("fuzz", &["sim"]),
    ("architectures", &["sim"]),
    ("samples", &["sim", "content", "audio", "library", "view", "handles", "game", "net", "link"]),
    (
        "downbeat",
        &[
            "sim", "text", "content", "audio", "charts", "analysis", "library", "view", "handles",
            "game", "fuzz", "tui", "gfx", "link",
        ],
    ),
];

/// Libraries that one crate alone depends on.
const OWNED: [(&str, &str); 9] = [
    ("iroh", "link"),
    ("cpal", "audio"),
    ("rusqlite", "library"),
    ("walkdir", "library"),
    ("gilrs", "game"),
    ("crossterm", "tui"),
    ("ratatui", "tui"),
    ("wgpu", "gfx"),
    ("winit", "gfx"),
];

/// Each crate in the workspace with its folder and what it depends on, its tests' own left out.
fn crates() -> BTreeMap<String, (PathBuf, Vec<String>)> {
    let mut cargo = Command::new(env!("CARGO"));
    let metadata = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().replace("downbeat-", "");
    let facts = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        let needs = all.filter(|needed| needed["kind"] != "dev").map(name).collect();
        let source = Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src");
        (name(package), (source, needs))
    };
    metadata["packages"].as_array().unwrap().iter().map(facts).collect()
}

#[test]
fn every_crate_has_its_place_and_depends_only_on_what_is_below_it() {
    let (found, allowed) = (crates(), BTreeMap::from(CRATES));
    let names: BTreeSet<_> = found.keys().map(String::as_str).collect();
    assert_eq!(names, allowed.keys().copied().collect());
    for (name, (_, needs)) in &found {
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
fn no_module_leads_back_to_itself_through_those_beside_it() {
    crates().values().for_each(|(source, _)| assert_no_cycle(source, "crate::"));
}

/// The compiler allows a cycle between modules, so this reads the paths into `folder`, whose own
/// path is `prefix`, and then does the same in each folder below.
fn assert_no_cycle(folder: &Path, prefix: &str) {
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if path.is_dir() {
            assert_no_cycle(&path, &format!("{prefix}{module}::"));
        }
        let text = shipped_text(&path, prefix);
        let word =
            |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
        let named = text.split(prefix).skip(1).map(word);
        imports.entry(module.clone()).or_default().extend(named.filter(|it| *it != module));
    }
    while let Some(leaf) =
        imports.iter().find(|(_, of)| !of.iter().any(|it| imports.contains_key(it)))
    {
        imports.remove(&leaf.0.clone());
    }
    assert!(imports.is_empty(), "{folder:?} has a cycle among {imports:?}");
}

/// The code at `path` without its tests, and with `parent` written out for each `super::`.
fn shipped_text(path: &Path, parent: &str) -> String {
    let name = path.file_stem().unwrap().to_str().unwrap();
    match path.read_dir() {
        _ if name.ends_with("tests") => String::new(),
        Ok(entries) => {
            let own = format!("{parent}{name}::");
            let text = |path: PathBuf| match path.ends_with("mod.rs") {
                true => shipped_text(&path, parent),
                false => shipped_text(&path, &own),
            };
            entries.map(|entry| text(entry.unwrap().path())).collect()
        }
        Err(_) if path.extension().is_none_or(|it| it != "rs") => String::new(),
        Err(_) => {
            let text = fs::read_to_string(path).unwrap();
            text.split("#[cfg(test)]\nmod tests {").next().unwrap().replace("super::", parent)
        }
    }
}
