//! The list of songs, put together from the index's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use downbeat_content::songs::SONGS;
use rayon::prelude::*;

use super::LeftOut;
use super::gather::Gathered;
use super::identity::Identified;
use crate::song::marks::Marks;
use crate::song::marks::unnumbered;
use crate::song::{Listing, Song, built_in};

#[derive(Default)]
pub struct SongIndex {
    /// The built-in songs in their own order, then the rest by title.
    pub songs: Vec<Listing>,
    pub left_out: Vec<LeftOut>,
    /// One for each of `songs`.
    places: Vec<SongPlace>,
}

/// Where a listed song is to be had.
#[derive(Default)]
pub struct SongPlace {
    id: String,
    /// As it was before any edit.
    released_id: String,
    marks: Marks,
    /// None for a built-in song.
    pub(super) files: Vec<PathBuf>,
    /// When a file last changed, in seconds.
    pub(super) changed: i64,
    is_charted: bool,
}

impl SongPlace {
    /// It is bare audio that a chart in the library plays too. It is not listed, but its id still
    /// finds it.
    pub fn is_charted(&self) -> bool {
        self.is_charted
    }

    pub fn load(&self) -> Result<Song> {
        load(&self.id, &self.files)
    }
}

pub(super) fn load(id: &str, files: &[PathBuf]) -> Result<Song> {
    built_in(id).map_or_else(|| Ok(Song::read_parts(files)?.named(id)), Ok)
}

impl SongIndex {
    pub(crate) fn new(own: Vec<(Gathered, Identified)>, mut left_out: Vec<LeftOut>) -> Self {
        let place = |(mut song, Identified { id, released_id, place }): (Gathered, Identified)| {
            song.drop_copies(place, &mut left_out);
            let Gathered { listing, marks, files, changed, is_charted } = song;
            (
                Listing { id, ..listing },
                SongPlace { released_id, marks, files, changed, is_charted, ..<_>::default() },
            )
        };
        let mut own: Vec<_> = own.into_iter().map(place).collect();
        own.par_sort_by_cached_key(|(song, _)| song.title.to_lowercase());
        left_out.sort_by(|a, b| (a.omission, &a.file).cmp(&(b.omission, &b.file)));
        let built_in = SONGS.par_iter().map(Song::built_in);
        let built_in = built_in
            .map(|song| (song.listing(), SongPlace { marks: song.marks, ..<_>::default() }));
        let described = built_in.chain(own).map(|(song, place): (Listing, SongPlace)| {
            let id = song.id.clone();
            (song, SongPlace { id, ..place })
        });
        let (songs, places) = described.unzip();
        Self { songs, left_out, places }
    }

    pub(super) fn of_built_in() -> Self {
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
}
