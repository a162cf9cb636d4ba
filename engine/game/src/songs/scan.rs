//! Looking through folders for songs, which are read where they lie and never changed.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use downbeat_charts::{chart_files_among, is_audio_file};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::opening::has_extension;
use super::{Reading, Song};
use crate::storage::Indexed;

/// Raise it when files should be read again, as when an importer or the star rating has changed.
const EDITION: u32 = 1;
/// Bare audio that is shorter is a sound effect or a preview.
const SONG_SECONDS_MIN: f64 = 25.0;
/// That long at 32 kbit/s. A smaller file need not be opened.
const SONG_BYTES_MIN: u64 = 100_000;

/// The files in and below `root` that should be songs. Hidden folders are passed over.
pub(super) fn song_files(root: &Path) -> Vec<PathBuf> {
    let walk = |from: &Path, depth| {
        let entries = WalkDir::new(from).follow_links(true).max_depth(depth).into_iter();
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        entries.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry)).flatten()
    };
    let (folders, files): (Vec<_>, Vec<_>) = walk(root, 1).partition(|e| e.file_type().is_dir());
    let below = folders.par_iter().filter(|folder| folder.depth() > 0).flat_map_iter(|folder| {
        let mut by_folder = HashMap::<OsString, Vec<PathBuf>>::new();
        for file in walk(folder.path(), usize::MAX).filter(|entry| entry.file_type().is_file()) {
            let folder = file.path().parent().unwrap_or(root).into();
            by_folder.entry(folder).or_default().push(file.into_path());
        }
        by_folder.into_values().flat_map(|files| songs_among(&files))
    });
    let files: Vec<_> = files.into_iter().map(walkdir::DirEntry::into_path).collect();
    below.chain(songs_among(&files)).collect()
}

/// Of one folder's files: charts, scores, and audio that belongs to neither.
pub(super) fn songs_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut songs = chart_files_among(files);
    let audio: Vec<_> = files.iter().filter(|file| is_audio_file(file)).collect();
    let audio = audio.into_iter();
    let heard: HashSet<_> = audio.clone().map(|file| file.file_stem()).collect();
    let unpacked = songs.iter().filter(|chart| !has_extension(chart, "osz"));
    let charted: HashSet<_> = unpacked.map(|chart| chart.file_stem()).collect();
    // Only when each chart has audio of its own name is it plain that the rest belongs to none.
    let is_bare = |file: &&PathBuf| !charted.contains(&file.file_stem());
    let mut others: Vec<_> = files.iter().filter(|file| has_extension(file, "score")).collect();
    others.extend(charted.is_subset(&heard).then(|| audio.filter(is_bare)).into_iter().flatten());
    let others: Vec<_> = others.into_iter().cloned().collect();
    songs.extend(others);
    songs
}

/// `None` for a file that is not there.
pub(super) fn stamp(file: &Path) -> Option<String> {
    let facts = |file: &Path| {
        let metadata = file.metadata().ok()?;
        Some((
            metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default(),
            metadata.len(),
        ))
    };
    let (mut changed, bytes) = facts(file)?;
    if has_extension(file, "mid") {
        changed = changed.max(facts(&file.with_file_name("song.ini")).unwrap_or_default().0);
    }
    Some(format!("{}.{} {bytes} {EDITION}", changed.as_secs(), changed.subsec_nanos()))
}

/// When the file of this stamp was last written, in seconds.
pub(super) fn changed(stamp: &str) -> i64 {
    stamp.split_once('.').and_then(|(seconds, _)| seconds.parse().ok()).unwrap_or_default()
}

pub(super) fn read(path: PathBuf, stamp: String) -> Indexed {
    let is_audio = is_audio_file(&path);
    let is_small = is_audio && path.metadata().is_ok_and(|file| file.len() < SONG_BYTES_MIN);
    let reading = match (!is_small).then(|| Song::read(&path)) {
        None => Reading::Passed,
        Some(Ok(song)) => match song.listing() {
            // A length of zero is one that the file does not give.
            listing if is_audio && (f64::EPSILON..SONG_SECONDS_MIN).contains(&listing.seconds) => {
                Reading::Passed
            }
            listing => reading(&path, listing),
        },
        Some(Err(error)) => Reading::Broken(format!("{error:#}")),
    };
    Indexed::new(path, stamp, reading)
}

pub(super) fn reading(file: &Path, listing: super::Listing) -> Reading {
    if has_extension(file, "osu") { Reading::Part(listing) } else { Reading::Song(listing) }
}
