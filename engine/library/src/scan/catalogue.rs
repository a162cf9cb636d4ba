//! The songs as the list needs them. Putting a [`SongIndex`] together takes eight times the memory,
//! so this is stored ready made, and made again only when a file has changed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use downbeat_sim::Rank;
use serde::{Deserialize, Serialize};

use super::{LeftOut, ListedSong, SongIndex};
use crate::song::{Order, search_words, searchable};

#[derive(Default)]
pub struct Catalogue {
    /// In the order of the index that it was made of.
    pub songs: Vec<ListedSong>,
    pub left_out: Vec<LeftOut>,
}

/// As it is stored.
#[derive(Serialize, Deserialize)]
pub(crate) enum CatalogueRow<S = ListedSong, L = LeftOut> {
    Song(S),
    LeftOut(L),
}

impl Catalogue {
    pub fn of(index: &SongIndex) -> Self {
        let songs =
            index.songs.iter().enumerate().map(|(at, song)| ListedSong::new(song, index.place(at)));
        Self { songs: songs.collect(), left_out: index.left_out.clone() }
    }

    pub fn of_built_in() -> Self {
        Self::of(&SongIndex::of_built_in())
    }

    /// Without the built-in songs, which are those of whatever version reads it.
    pub(crate) fn rows(&self) -> impl Iterator<Item = CatalogueRow<&ListedSong, &LeftOut>> {
        let own = self.songs.iter().filter(|song| song.file().is_some()).map(CatalogueRow::Song);
        own.chain(self.left_out.iter().map(CatalogueRow::LeftOut))
    }

    pub(crate) fn add(&mut self, row: CatalogueRow) {
        match row {
            CatalogueRow::Song(song) => self.songs.push(song),
            CatalogueRow::LeftOut(file) => self.left_out.push(file),
        }
    }

    /// How many songs have a file in or below `folder`.
    pub fn count_below(&self, folder: &Path) -> usize {
        self.songs.iter().filter(|song| song.files().any(|file| file.starts_with(folder))).count()
    }

    /// Indices into `songs`. What is not known of a song puts it last.
    pub fn in_order(&self, order: Order, ranks: &HashMap<String, Rank>) -> Vec<usize> {
        let songs = &self.songs;
        let mut indices: Vec<_> = (0..songs.len()).collect();
        let last_unknown = |number: Option<f64>| number.map_or(i64::MAX, |n| (n * 100.0) as i64);
        match order {
            Order::Title => {}
            Order::Artist => indices.sort_by_cached_key(|&song| {
                (songs[song].artist().is_empty(), songs[song].artist().to_lowercase())
            }),
            Order::Difficulty => indices.sort_by_cached_key(|&song| {
                last_unknown(songs[song].stars().map(|[_, hardest]| hardest.into()))
            }),
            Order::Tempo => indices.sort_by_key(|&song| last_unknown(songs[song].bpm)),
            Order::Length => indices.sort_by_key(|&song| last_unknown(Some(songs[song].seconds))),
            Order::Folder => indices.sort_by_key(|&song| songs[song].file().map(Path::as_os_str)),
            Order::Newest => indices.sort_by_key(|&song| -songs[song].changed),
            Order::Rank => indices.sort_by_cached_key(|&song| Reverse(ranks.get(songs[song].id()))),
        }
        indices
    }

    /// Those of `songs`, which are indices, that have every word of `query`.
    pub(crate) fn search(&self, query: &str, songs: impl Iterator<Item = usize>) -> Vec<usize> {
        let words = search_words(query);
        songs
            .filter(|&song| words.is_empty() || has_all(self.songs[song].searched_text(), &words))
            .collect()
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
