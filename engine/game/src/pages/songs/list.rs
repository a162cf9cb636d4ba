//! The rows of the song list: a group of the library's songs, sorted and searched.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use downbeat_sim::Rank;

use super::typing::Typing;
use crate::pages::cursor::Cursor;
use downbeat_library::{ArtSource, FAVOURITES, Order, PlayerLists, Query};
use downbeat_library::{Catalogue, ListedSong, SongGroup};
use downbeat_text::clock;
use downbeat_view::SongCard;

/// More than a screen shows on either side of the selected song.
const CARDS_AROUND: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListEntry {
    /// Indices into the catalogue.
    Song(usize),
    LeftOut(usize),
    AddMusic,
}

pub(super) struct SongList {
    pub catalogue: Catalogue,
    pub order: Order,
    pub group: SongGroup,
    pub lists: PlayerLists,
    /// By song id.
    pub ranks: HashMap<String, Rank>,
    pub typing: Typing,
    /// What the typing means.
    pub query: Query,
    pub cursor: Cursor,
    sorted: Vec<usize>,
    /// Never empty.
    entries: Vec<ListEntry>,
    /// The rows that a random choice has been at since the rows last changed.
    drawn: HashSet<usize>,
}

impl SongList {
    pub fn new(order: Order, group: SongGroup) -> Self {
        Self {
            catalogue: Catalogue::default(),
            order,
            group,
            lists: PlayerLists::default(),
            ranks: HashMap::new(),
            typing: Typing::default(),
            query: Query::default(),
            cursor: Cursor(0),
            sorted: Vec::new(),
            entries: vec![ListEntry::AddMusic],
            drawn: HashSet::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn selected(&self) -> ListEntry {
        self.entries[self.cursor.0]
    }

    pub fn song(&self) -> Option<&ListedSong> {
        let ListEntry::Song(song) = self.selected() else { return None };
        Some(&self.catalogue.songs[song])
    }

    pub fn id(&self) -> Option<String> {
        self.song().map(|song| song.id().into())
    }

    pub fn art(&self, row: usize) -> Option<ArtSource> {
        let ListEntry::Song(song) = self.entries.get(row)? else { return None };
        ArtSource::of(&self.catalogue.songs[*song])
    }

    /// Call when the songs, the order, the lists or the ranks have changed. Goes to the song `id`,
    /// or if that has left the list, to the one that took its row.
    pub fn sort(&mut self, id: Option<&str>) {
        let (row, all) = (self.cursor.0, self.catalogue.in_order(self.order, &self.ranks));
        self.sorted = self.group.songs(&self.catalogue, &self.lists, all);
        self.search(id);
        if id.is_some() && self.id().as_deref() != id {
            self.cursor = Cursor(row.min(self.len().saturating_sub(2)));
        }
    }

    /// From its top, unless it has the selected song.
    pub fn show(&mut self, group: SongGroup) {
        let id = self.id().filter(|_| group != SongGroup::Recent);
        (self.group, self.typing, self.cursor) = (group, Typing::default(), Cursor(0));
        self.sort(id.as_deref());
    }

    /// Shows all songs, and goes to this one.
    pub fn widen_to(&mut self, id: Option<&str>) {
        self.group = SongGroup::All;
        self.sort(id);
    }

    /// Call when the query has changed. Stays on the song `id` if it is still there.
    pub fn search(&mut self, id: Option<&str>) {
        self.query = Query::parse(self.typing.query());
        let (catalogue, query) = (&self.catalogue, &self.query);
        let songs = query.found(catalogue, &self.lists, &self.sorted);
        let selected = songs.iter().position(|&song| Some(catalogue.songs[song].id()) == id);
        self.cursor = Cursor(selected.unwrap_or(0));
        let has_left_out = self.group == SongGroup::All && !query.has_filters();
        let left_out = has_left_out.then(|| catalogue.search_left_out(&query.words));
        let left_out = left_out.into_iter().flatten().map(ListEntry::LeftOut);
        self.entries = songs.into_iter().map(ListEntry::Song).chain(left_out).collect();
        self.entries.push(ListEntry::AddMusic);
        self.drawn.clear();
    }

    /// To another of the songs that are listed. None comes twice until all have come.
    pub fn go_to_random(&mut self, dice: &mut fastrand::Rng) {
        let songs = self.entries.partition_point(|entry| matches!(entry, ListEntry::Song(_)));
        self.drawn.insert(self.cursor.0);
        if (0..songs).all(|row| self.drawn.contains(&row)) {
            self.drawn = HashSet::from([self.cursor.0]);
        }
        let undrawn: Vec<_> = (0..songs).filter(|row| !self.drawn.contains(row)).collect();
        self.cursor = dice.choice(undrawn).map_or(self.cursor, Cursor);
    }

    pub fn in_sight(&self) -> Range<usize> {
        in_sight(self.cursor.0, self.len())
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
                let song = &self.catalogue.songs[song];
                let stars = song.stars().map(|stars| stars.map(|stars| format!("{stars:.1}")));
                SongCard {
                    bpm: song.bpm.map(|bpm| format!("{bpm:.0} BPM")).unwrap_or_default(),
                    length: clock(song.seconds),
                    stars: match stars {
                        Some([least, most]) if least != most => format!("{least}–{most}"),
                        stars => stars.map(|[only, _]| only).unwrap_or_default(),
                    },
                    charter: song.charter().into(),
                    rank: self.ranks.get(song.id()).copied(),
                    is_favourite: self.lists.has(FAVOURITES, song.id()),
                    ..plain(song.title().into(), song.artist(), song.style())
                }
            }
            ListEntry::LeftOut(file) => {
                let file = &self.catalogue.left_out[file];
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

/// Those of `count` rows that are near enough to the selected one to be seen.
pub(super) fn in_sight(selected: usize, count: usize) -> Range<usize> {
    let end = (selected.saturating_sub(CARDS_AROUND) + 2 * CARDS_AROUND).min(count);
    end.saturating_sub(2 * CARDS_AROUND)..end
}
