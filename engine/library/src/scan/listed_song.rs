//! One song as the list holds it. A library may have 50,000, so it is packed into few allocations.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::song_index::{SongPlace, load};
use crate::song::{ChartFacts, Listing, Song};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedSong {
    /// Its id, title, artist, charter, style and searched text, none of which has a line break.
    lines: Box<str>,
    /// Those after the first are relative to its folder, if they lie there.
    files: Box<[SongFile]>,
    /// One for each chart, in no order.
    pub facts: Box<[ChartFacts]>,
    /// Unknown for bare audio, until it has been listened to.
    pub bpm: Option<f64>,
    pub seconds: f64,
    /// When a file last changed, in seconds.
    pub(super) changed: i64,
    /// As [`SongPlace::is_charted`].
    pub(crate) is_charted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SongFile(#[serde(with = "crate::storage::any_path")] Box<Path>);

impl ListedSong {
    pub(super) fn new(listing: &Listing, place: &SongPlace) -> Self {
        let folder = place.files.first().and_then(|first| first.parent());
        let others = place.files.iter().skip(1);
        let others =
            others.map(|file| folder.and_then(|it| file.strip_prefix(it).ok()).unwrap_or(file));
        let files = place.files.first().map(PathBuf::as_path).into_iter().chain(others);
        let mut song = Self {
            lines: <_>::default(),
            files: files.map(|file| SongFile(file.into())).collect(),
            facts: <_>::default(),
            bpm: None,
            seconds: 0.0,
            changed: place.changed,
            is_charted: place.is_charted(),
        };
        song.describe(listing);
        song
    }

    /// Call again once bare audio has been listened to.
    pub fn describe(&mut self, listing: &Listing) {
        let Listing { id, title, artist, charter, style, .. } = listing;
        let searched = listing.searched_text(&self.folder_names());
        self.lines =
            [id, title, artist, charter, style, &searched].map(String::as_str).join("\n").into();
        (self.facts, self.bpm, self.seconds) =
            (listing.facts[..].into(), listing.bpm, listing.seconds);
    }

    fn line(&self, number: usize) -> &str {
        self.lines.splitn(6, '\n').nth(number).unwrap_or_default()
    }

    pub fn id(&self) -> &str {
        self.line(0)
    }

    pub fn title(&self) -> &str {
        self.line(1)
    }

    pub fn artist(&self) -> &str {
        self.line(2)
    }

    pub fn charter(&self) -> &str {
        self.line(3)
    }

    /// A written song's own words, such as "Rock anthem", or else where it comes from.
    pub fn style(&self) -> &str {
        self.line(4)
    }

    pub(super) fn searched_text(&self) -> &str {
        self.line(5)
    }

    /// Of the gentlest chart and the hardest.
    pub fn stars(&self) -> Option<[f32; 2]> {
        let stars = || self.facts.iter().map(|chart| chart.stars);
        Some([stars().reduce(f32::min)?, stars().reduce(f32::max)?])
    }

    /// Its chart, score or bare audio, or one of its difficulties. `None` for a built-in song.
    pub fn file(&self) -> Option<&Path> {
        self.files.first().map(|file| &*file.0)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let folder = self.file().and_then(Path::parent).unwrap_or(Path::new(""));
        self.files.iter().map(move |file| folder.join(&file.0))
    }

    /// Of the song's own folder, and its pack.
    pub(crate) fn folder_names(&self) -> String {
        let folders = self.file().into_iter().flat_map(|file| file.iter().rev().skip(1).take(2));
        folders.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(" ")
    }

    pub fn load(&self) -> Result<Song> {
        load(self.id(), &self.files().collect::<Vec<_>>())
    }
}
