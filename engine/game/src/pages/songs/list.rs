//! The rows of the song list: the shelf, sorted and searched.

use std::collections::HashMap;
use std::ops::Range;

use downbeat_sim::Rank;

use super::typing::Typing;
use crate::pages::cursor::Cursor;
use downbeat_library::{Listing, Order, SongIndex, SongPlace};
use downbeat_text::clock;
use downbeat_view::SongCard;

/// More than a screen shows on either side of the selected song.
const CARDS_AROUND: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListEntry {
    /// Indices into the shelf.
    Song(usize),
    LeftOut(usize),
    AddMusic,
}

pub(super) struct SongList {
    pub song_index: SongIndex,
    pub order: Order,
    /// By song id.
    pub ranks: HashMap<String, Rank>,
    pub typing: Typing,
    pub cursor: Cursor,
    sorted: Vec<usize>,
    /// Never empty.
    entries: Vec<ListEntry>,
}

impl SongList {
    pub fn new(order: Order) -> Self {
        Self {
            song_index: SongIndex::default(),
            order,
            ranks: HashMap::new(),
            typing: Typing::default(),
            cursor: Cursor(0),
            sorted: Vec::new(),
            entries: vec![ListEntry::AddMusic],
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn selected(&self) -> ListEntry {
        self.entries[self.cursor.0]
    }

    pub fn listing(&self) -> Option<&Listing> {
        if let ListEntry::Song(song) = self.selected() {
            Some(&self.song_index.songs[song])
        } else {
            None
        }
    }

    pub fn place(&self) -> Option<&SongPlace> {
        if let ListEntry::Song(song) = self.selected() {
            Some(self.song_index.place(song))
        } else {
            None
        }
    }

    pub fn id(&self) -> Option<String> {
        self.listing().map(|song| song.id.clone())
    }

    /// Call when the shelf, the order or the ranks have changed. Goes to the song `id`.
    pub fn sort(&mut self, id: Option<&str>) {
        self.sorted = self.song_index.in_order(self.order, &self.ranks);
        self.search(id);
    }

    /// Call when the query has changed. Stays on the song `id` if it is still there.
    pub fn search(&mut self, id: Option<&str>) {
        let (song_index, query) = (&self.song_index, self.typing.query());
        let songs = song_index.search(query, self.sorted.iter().copied());
        let selected =
            songs.iter().position(|&song| Some(song_index.songs[song].id.as_str()) == id);
        self.cursor = Cursor(selected.unwrap_or(0));
        let left_out = song_index.search_left_out(query).into_iter().map(ListEntry::LeftOut);
        self.entries = songs.into_iter().map(ListEntry::Song).chain(left_out).collect();
        self.entries.push(ListEntry::AddMusic);
    }

    /// The entries near enough to the selected one to be seen.
    pub fn in_sight(&self) -> Range<usize> {
        let first = self.cursor.0.saturating_sub(CARDS_AROUND);
        let end = (first + 2 * CARDS_AROUND).min(self.len());
        end.saturating_sub(2 * CARDS_AROUND)..end
    }

    pub fn card(&self, entry: usize) -> SongCard {
        let plain = |title: String, artist: &str, style: &str| SongCard {
            title,
            artist: artist.into(),
            byline: if matches!(artist, "" | "Downbeat") { style } else { artist }.into(),
            style: style.into(),
            ..SongCard::default()
        };
        match self.entries[entry] {
            ListEntry::Song(song) => {
                let song = &self.song_index.songs[song];
                let stars = song.stars.map(|stars| stars.map(|stars| format!("{stars:.1}")));
                SongCard {
                    bpm: song.bpm.map(|bpm| format!("{bpm:.0} BPM")).unwrap_or_default(),
                    length: clock(song.seconds),
                    stars: match stars {
                        Some([least, most]) if least != most => format!("{least}–{most}"),
                        stars => stars.map(|[only, _]| only).unwrap_or_default(),
                    },
                    charter: song.charter.clone(),
                    rank: self.ranks.get(&song.id).copied(),
                    ..plain(song.title.clone(), &song.artist, &song.style)
                }
            }
            ListEntry::LeftOut(file) => {
                let file = &self.song_index.left_out[file];
                SongCard {
                    is_broken: true,
                    ..plain(file.name(), file.omission.words(), "Left out")
                }
            }
            ListEntry::AddMusic => {
                plain("Add your music".into(), "Charts, or any audio", "Library")
            }
        }
    }
}
