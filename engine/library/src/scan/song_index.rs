//! The list of songs, put together from the index's files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use downbeat_content::songs::SONGS;
use downbeat_sim::Rank;
use rayon::prelude::*;

use super::LeftOut;
use super::gather::Gathered;
use super::identity::Identified;
use crate::song::marks::Marks;
use crate::song::marks::unnumbered;
use crate::song::{Listing, Order, Song, built_in, search_words, searchable};

#[derive(Default)]
pub struct SongIndex {
    /// The built-in songs in their own order, then the rest by title.
    pub songs: Vec<Listing>,
    pub left_out: Vec<LeftOut>,
    /// One for each of `songs`.
    places: Vec<SongPlace>,
}

/// Where a listed song is to be had.
#[derive(Clone, Default, PartialEq)]
pub struct SongPlace {
    id: String,
    /// As it was before any edit.
    released_id: String,
    marks: Marks,
    /// None for a built-in song.
    files: Vec<PathBuf>,
    /// When a file last changed, in seconds.
    changed: i64,
    searched_text: String,
}

impl SongPlace {
    pub fn load(&self) -> Result<Song> {
        built_in(&self.id).map_or_else(|| Ok(Song::read_parts(&self.files)?.named(&self.id)), Ok)
    }
}

impl SongIndex {
    pub(crate) fn new(own: Vec<(Gathered, Identified)>, mut left_out: Vec<LeftOut>) -> Self {
        let place = |(mut song, Identified { id, released_id, place }): (Gathered, Identified)| {
            song.drop_copies(place, &mut left_out);
            let Gathered { listing, marks, files, changed } = song;
            (
                Listing { id, ..listing },
                SongPlace { released_id, marks, files, changed, ..<_>::default() },
            )
        };
        let mut own: Vec<_> = own.into_iter().map(place).collect();
        own.par_sort_by_cached_key(|(song, _)| song.title.to_lowercase());
        left_out.sort_by(|a, b| (a.omission, &a.file).cmp(&(b.omission, &b.file)));
        let built_in = SONGS.par_iter().map(Song::built_in);
        let built_in = built_in
            .map(|song| (song.listing(), SongPlace { marks: song.marks, ..<_>::default() }));
        let described = built_in.chain(own).map(|(song, place): (Listing, SongPlace)| {
            // The song's own folder, and its pack.
            let folders = place.files.iter().take(1).flat_map(|file| file.iter().rev().take(3));
            let folders: Vec<_> = folders.skip(1).map(|name| name.to_string_lossy()).collect();
            let (id, searched_text) = (song.id.clone(), song.searched_text(&folders.join(" ")));
            (song, SongPlace { id, searched_text, ..place })
        });
        let (songs, places) = described.unzip();
        Self { songs, left_out, places }
    }

    pub fn of_built_in() -> Self {
        Self::new(Vec::new(), Vec::new())
    }

    pub fn place(&self, song: usize) -> &SongPlace {
        &self.places[song]
    }

    /// `id` may also be one that the song has on another machine, or had in 0.2.0.
    pub(crate) fn load(&self, id: &str) -> Result<Song> {
        let (places, (released_id, number)) = (|| self.places.iter(), unnumbered(id));
        let namesakes = || {
            let is_one = |it: &&SongPlace| {
                it.released_id == released_id || it.marks.released_id == released_id
            };
            let mut namesakes: Vec<_> = places().filter(is_one).collect();
            namesakes.sort_by_key(|place| &place.files);
            namesakes.get(number.checked_sub(1)?).copied()
        };
        let found = places().find(|place| place.id == id);
        let found = found.or_else(|| places().find(|place| place.marks.content_id() == id));
        let unknown = || anyhow!("{id}: no such file or song; `downbeat songs` lists the songs");
        found.or_else(namesakes).ok_or_else(unknown)?.load()
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = (&str, &Marks)> {
        self.places.iter().map(|place| (place.id.as_str(), &place.marks))
    }

    /// Each file that a song is read from.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&Listing, &Path)> {
        let songs = self.songs.iter().zip(&self.places);
        songs.flat_map(|(song, place)| place.files.iter().map(move |file| (song, &**file)))
    }

    /// How many songs have a file in or below `folder`.
    pub fn count_below(&self, folder: &Path) -> usize {
        let is_below = |place: &&SongPlace| place.files.iter().any(|file| file.starts_with(folder));
        self.places.iter().filter(is_below).count()
    }

    /// Indices into `songs`. What is not known of a song puts it last.
    pub fn in_order(&self, order: Order, ranks: &HashMap<String, Rank>) -> Vec<usize> {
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

    /// The same among `left_out`, by name.
    pub fn search_left_out(&self, query: &str) -> Vec<usize> {
        let words = search_words(query);
        let is_found = |&index: &usize| {
            words.is_empty() || has_all(&searchable(&self.left_out[index].name()), &words)
        };
        (0..self.left_out.len()).filter(is_found).collect()
    }
}

fn has_all(text: &str, words: &[String]) -> bool {
    words.iter().all(|word| text.contains(word.as_str()))
}
