//! Other people's songs, and the real binary to run on them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FRETS_ON_FIRE: &str = "/usr/share/games/fretsonfire/data/songs";

/// With a home of its own, so that nothing is remembered from an earlier run.
pub fn downbeat(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_downbeat"));
    command.env("DOWNBEAT_HOME", home).env("DOWNBEAT_NETWORK", "loopback");
    command
}

pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn numbers(text: &str) -> Vec<f64> {
    text.lines().map(|line| line.trim().parse().unwrap()).collect()
}

pub fn children(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A name as folders and beat files both spell it.
fn letters(path: &Path) -> String {
    let name = path.file_stem().unwrap().to_string_lossy().to_lowercase();
    name.replace(|letter: char| !letter.is_alphabetic(), "")
}

/// Each reference song's name, its folder, and the seconds at which its beats sound.
pub fn references(songs: &Path) -> Vec<(String, PathBuf, Vec<f64>)> {
    let mut folders = children(songs);
    folders.extend(children(FRETS_ON_FIRE).iter().flat_map(children));
    let song = |beats: &PathBuf| {
        let name = letters(beats);
        let folder = folders.iter().find(|folder| letters(folder).starts_with(&name));
        let folder = folder.unwrap_or_else(|| panic!("{name} is not installed")).clone();
        (name, folder, numbers(&fs::read_to_string(beats).unwrap()))
    };
    children(songs.join("beats")).iter().map(song).collect()
}
