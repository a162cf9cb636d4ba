//! The list of songs, put together from the index's files.

use std::collections::{HashMap, HashSet};
use std::hash::RandomState;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use downbeat_content::songs::SONGS;
use downbeat_sim::Rank;
use rayon::prelude::*;

use super::{Listing, Order, Reading, Song, scan, search_words, searchable};
use crate::storage::Indexed;
use crate::words::shown;

#[derive(Default)]
pub struct Shelf {
    /// The built-in songs in their own order, then the rest by title.
    pub songs: Vec<Listing>,
    pub broken: Vec<Broken>,
    /// One for each of `songs`.
    places: Vec<Place>,
}

/// A file that should be a song, and cannot be played.
#[derive(Debug)]
pub struct Broken {
    pub file: PathBuf,
    /// It names the file.
    pub reason: String,
}

/// Where a listed song is to be had.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Place {
    id: String,
    /// None for a built-in song.
    files: Vec<PathBuf>,
    /// When a file last changed, in seconds.
    changed: i64,
    searched_text: String,
}

impl Place {
    pub fn load(&self) -> Result<Song> {
        built_in(&self.id).map_or_else(|| Ok(Song::read_parts(&self.files)?.named(&self.id)), Ok)
    }
}

impl Shelf {
    pub(super) fn new(files: Vec<Indexed>) -> Self {
        let (mut own, broken) = gather(files);
        number_namesakes(&mut own);
        own.par_sort_by_cached_key(|(song, _)| song.title.to_lowercase());
        let built_in =
            SONGS.par_iter().map(|song| (Song::built_in(song).listing(), <_>::default()));
        let described = built_in.chain(own).map(|(song, place): (Listing, Place)| {
            // The song's own folder, and its pack.
            let folders = place.files.iter().take(1).flat_map(|file| file.iter().rev().take(3));
            let folders: Vec<_> = folders.skip(1).map(|name| name.to_string_lossy()).collect();
            let (id, searched_text) = (song.id.clone(), song.searched_text(&folders.join(" ")));
            (song, Place { id, searched_text, ..place })
        });
        let (songs, places) = described.unzip();
        Self { songs, broken, places }
    }

    pub(crate) fn of_built_in() -> Self {
        Self::new(Vec::new())
    }

    pub(crate) fn place(&self, song: usize) -> &Place {
        &self.places[song]
    }

    pub(super) fn load(&self, id: &str) -> Result<Song> {
        let unknown = || anyhow!("{id}: no such file or song; `downbeat songs` lists the songs");
        self.places.iter().find(|place| place.id == id).ok_or_else(unknown)?.load()
    }

    /// How many songs have a file in or below `folder`.
    pub fn count_below(&self, folder: &Path) -> usize {
        let is_below = |place: &&Place| place.files.iter().any(|file| file.starts_with(folder));
        self.places.iter().filter(is_below).count()
    }

    /// Indices into `songs`. What is not known of a song puts it last.
    pub(crate) fn in_order(&self, order: Order, ranks: &HashMap<String, Rank>) -> Vec<usize> {
        let (songs, places) = (&self.songs, &self.places);
        let mut indices: Vec<_> = (0..songs.len()).collect();
        let last_unknown = |number: Option<f64>| number.map_or(i64::MAX, |n| (n * 100.0) as i64);
        match order {
            Order::Title => {}
            Order::Artist => indices.sort_by_cached_key(|&song| {
                (songs[song].artist.is_empty(), songs[song].artist.to_lowercase())
            }),
            Order::Difficulty => indices.sort_by_key(|&song| {
                last_unknown(songs[song].stars.map(|[_, hardest]| hardest.into()))
            }),
            Order::Tempo => indices.sort_by_key(|&song| last_unknown(songs[song].bpm)),
            Order::Length => indices.sort_by_key(|&song| last_unknown(Some(songs[song].seconds))),
            Order::Folder => {
                indices.sort_by_key(|&song| places[song].files.first().map(|file| file.as_os_str()))
            }
            Order::Newest => indices.sort_by_key(|&song| -places[song].changed),
            Order::Rank => {
                indices.sort_by_cached_key(|&song| std::cmp::Reverse(ranks.get(&songs[song].id)))
            }
        }
        indices
    }

    /// Those of `songs`, which are indices, that have every word of `query`.
    pub fn search(&self, query: &str, songs: impl Iterator<Item = usize>) -> Vec<usize> {
        let words = search_words(query);
        songs.filter(|&song| has_all(&self.places[song].searched_text, &words)).collect()
    }

    /// The same among `broken`, by name.
    pub(crate) fn search_broken(&self, query: &str) -> Vec<usize> {
        let words = search_words(query);
        let is_found = |&index: &usize| {
            words.is_empty() || has_all(&searchable(&self.broken[index].name()), &words)
        };
        (0..self.broken.len()).filter(is_found).collect()
    }
}

impl Broken {
    /// For a screen, where a whole path would leave no room for the reason.
    pub(crate) fn brief_reason(&self) -> String {
        self.reason.replace(&shown(&self.file), &self.name())
    }

    /// Its folder's name and its own.
    pub(crate) fn name(&self) -> String {
        let parts = self.file.iter().count();
        shown(&self.file.iter().skip(parts.saturating_sub(2)).collect::<PathBuf>())
    }
}

fn has_all(text: &str, words: &[String]) -> bool {
    words.iter().all(|word| text.contains(word.as_str()))
}

/// In the order in which they were first seen, so that a newcomer takes no other's id, and with
/// the difficulties of a song joined.
fn gather(mut files: Vec<Indexed>) -> (Vec<(Listing, Place)>, Vec<Broken>) {
    files.par_sort_unstable_by(|a, b| {
        a.seniority.cmp(&b.seniority).then_with(|| a.path.cmp(&b.path))
    });
    let (mut songs, mut broken) = (Vec::<(Listing, Place)>::new(), Vec::new());
    let (hasher, mut sets, mut parts) = (RandomState::new(), HashMap::new(), HashSet::new());
    for Indexed { path, stamp, reading, .. } in files.into_iter().filter(|file| !file.is_away) {
        let (listing, song) = match reading {
            Some(Reading::Song(listing)) => (listing, songs.len()),
            Some(Reading::Part(listing)) => {
                let song = *sets.entry(listing.id.clone()).or_insert(songs.len());
                if !parts.insert((song, listing.likeness(&hasher))) {
                    continue;
                }
                (listing, song)
            }
            Some(Reading::Broken(reason)) => {
                broken.push(Broken { file: path, reason });
                continue;
            }
            Some(Reading::Passed) | None => continue,
        };
        let name = |file: &Path| file.file_name().map(std::ffi::OsStr::len);
        match songs.get_mut(song) {
            Some((whole, place)) => {
                whole.join(listing, place.files.iter().all(|file| name(&path) < name(file)))
            }
            None => songs.push((listing, Place::default())),
        }
        let place = &mut songs[song].1;
        place.files.push(path);
        place.changed = place.changed.max(scan::changed(&stamp));
    }
    (songs, broken)
}

/// Copies of a song are listed once. Another charting of the same music gets a number.
fn number_namesakes(songs: &mut Vec<(Listing, Place)>) {
    let (hasher, mut seen, mut counts) = (RandomState::new(), HashSet::new(), HashMap::new());
    songs.retain(|(song, _)| seen.insert(song.likeness(&hasher)));
    for (song, _) in songs {
        let count = counts.entry(song.id.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            song.id = format!("{}-{count}", song.id);
        }
    }
}

pub(crate) fn built_in(id: &str) -> Option<Song> {
    SONGS.iter().find(|song| song.id.eq_ignore_ascii_case(id)).map(Song::built_in)
}

/// A built-in song or a section of the story.
pub(crate) fn known_by_heart(id: &str) -> Option<Song> {
    built_in(id).or_else(|| crate::story::section(id).map(Song::of_section))
}
