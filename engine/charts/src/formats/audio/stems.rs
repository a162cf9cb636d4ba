//! The files that sound together in a Frets on Fire or Clone Hero folder.

use std::path::{Path, PathBuf};

use crate::folded_name;
use crate::names::same_name;

/// Each of these comes whole.
const WHOLE: [&str; 5] = ["song", "guitar", "rhythm", "bass", "keys"];
/// Each of these comes whole, or in up to four numbered files, which then stand for it.
const SPLIT: [&str; 2] = ["drums", "vocals"];
const UNPLAYED: [&str; 2] = ["crowd", "preview"];

/// Whether `path` is named as a stem in such a folder is, whatever its extension.
pub fn is_stem(path: &Path) -> bool {
    let name = folded_name(path.file_stem().unwrap_or_default());
    let mut words = name.split('_');
    let is_variant = |word: &str| {
        matches!(word, "explicit" | "clean") || word.len() == 1 && word.parse::<u8>().is_ok()
    };
    let instrument = words.next().unwrap_or_default();
    [&WHOLE[..], &SPLIT, &UNPLAYED].concat().contains(&instrument) && words.all(is_variant)
}

/// Those of `files` that sound, each with its instrument. Of two with one stem, the earlier does.
pub(super) fn sounding(files: &[PathBuf]) -> Vec<(&'static str, &PathBuf)> {
    let find =
        |stem: &str| files.iter().find(|file| same_name(file.file_stem(), Some(stem.as_ref())));
    let mut stems: Vec<_> = WHOLE.iter().filter_map(|&stem| Some((stem, find(stem)?))).collect();
    for stem in SPLIT {
        let split: Vec<_> = (1..=4).filter_map(|n| find(&format!("{stem}_{n}"))).collect();
        let whole = find(stem).filter(|_| split.is_empty());
        stems.extend(split.into_iter().chain(whole).map(|file| (stem, file)));
    }
    stems
}
