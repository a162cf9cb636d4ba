//! Imports run one way, as `docs/architecture.md` says.

use std::fs;
use std::path::Path;

/// Each crate's folder, with its layer. A crate depends only on lower ones.
const CRATES: [(&str, u8); 9] = [
    ("sim", 0),
    ("content", 1),
    ("engine/audio", 1),
    ("engine/charts", 1),
    ("engine/fuzz", 1),
    ("engine/synth", 1),
    ("engine/game", 2),
    ("gfx", 3),
    ("tui", 3),
];

/// What only the crate in that folder may depend on.
const OWNED: [(&str, &str); 6] = [
    ("cpal", "engine/audio"),
    ("rusqlite", "engine/game"),
    ("crossterm", "tui"),
    ("ratatui", "tui"),
    ("wgpu", "gfx"),
    ("winit", "gfx"),
];

/// Its tests' own are left out.
fn dependencies(folder: &str) -> Vec<String> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("Cargo.toml");
    let manifest = fs::read_to_string(manifest).unwrap();
    let sections = manifest.split("\n[").filter_map(|section| section.split_once("dependencies]"));
    let lines = sections.filter(|(kind, _)| !kind.ends_with("dev-")).flat_map(|(_, s)| s.lines());
    lines.filter_map(|line| Some(line.split_once([' ', '.'])?.0.to_owned())).collect()
}

#[test]
fn each_crate_depends_only_on_lower_layers_and_on_its_own_devices() {
    for (folder, layer) in CRATES {
        for dependency in dependencies(folder) {
            if let Some(name) = dependency.strip_prefix("downbeat-") {
                let (_, below) = CRATES.iter().find(|(other, _)| other.ends_with(name)).unwrap();
                assert!(*below < layer, "{folder} depends on {dependency}");
            }
        }
        for (library, owner) in OWNED {
            let has_it = dependencies(folder).iter().any(|dependency| dependency == library);
            assert_eq!(has_it, folder == owner, "{folder} and {library}");
        }
    }
}
