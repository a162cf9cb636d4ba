//! Choosing which part of the library the song list shows.

use std::time::Instant;

use downbeat_sim::Musician;

use super::gallery::Gallery;
use super::list::in_sight;
use super::typing::Typing;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN};
use crate::pages::{Next, Page, PageView, Press, Reply};
use crate::settings::MenuKey;
use downbeat_library::{FAVOURITES, GroupSummary, SongGroup, search_words, searchable};
use downbeat_text::{counted, thousands};
use downbeat_view::{Pointing, Screen, SongCard, SongSelect, Status, Target};

pub(super) struct BrowsePage {
    groups: Vec<GroupSummary>,
    /// Indices into `groups`.
    found: Vec<usize>,
    cursor: Cursor,
    typing: Typing,
    gallery: Gallery,
    picked: Option<SongGroup>,
}

impl BrowsePage {
    pub fn new(groups: Vec<GroupSummary>, shown: &SongGroup) -> Self {
        let cursor = Cursor(groups.iter().position(|it| it.group == *shown).unwrap_or(0));
        let (found, typing) = ((0..groups.len()).collect(), Typing::default());
        Self { groups, found, cursor, typing, gallery: Gallery::new(), picked: None }
    }

    fn selected(&self) -> Option<&GroupSummary> {
        Some(&self.groups[*self.found.get(self.cursor.0)?])
    }

    fn search(&mut self) {
        let words = search_words(self.typing.query());
        let is_found = |group: &usize| {
            let name = searchable(&format!(" {} ", self.groups[*group].group.name()));
            words.iter().all(|word| name.contains(word.as_str()))
        };
        (self.found, self.cursor) = ((0..self.groups.len()).filter(is_found).collect(), Cursor(0));
    }

    fn card(&self, GroupSummary { group, within, songs, art, .. }: &GroupSummary) -> SongCard {
        let style = match group {
            SongGroup::Folder(_) => "Folder",
            SongGroup::Collection(_) => "Collection",
            _ => "Library",
        };
        SongCard {
            title: group.name(),
            artist: within.clone(),
            byline: counted(*songs, "song"),
            style: style.into(),
            length: counted(*songs, "song"),
            is_favourite: *group == SongGroup::Collection(FAVOURITES.into()),
            thumbnail: self.gallery.thumbnail(art.clone()),
            ..SongCard::default()
        }
    }

    fn contents(&self) -> String {
        match self.selected() {
            None => "No pack or collection has all of those words.".into(),
            Some(GroupSummary { songs: 0, group, .. }) => why_empty(group).into(),
            Some(GroupSummary { songs, titles, .. }) => match songs - titles.len() {
                0 => titles.join(" · "),
                more => format!("{} · and {} more", titles.join(" · "), thousands(more as i64)),
            },
        }
    }
}

pub(super) fn why_empty(group: &SongGroup) -> &'static str {
    match group {
        SongGroup::Recent => "Every song that you play is listed here, the latest first.",
        SongGroup::Collection(_) => "No songs yet. Add one under Collections, in its options.",
        _ => "No song is here any more.",
    }
}

impl Page for BrowsePage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if self.typing.key(context, press) {
            self.search();
            return Next::Stay;
        }
        match self.cursor.key(context, press, self.found.len()) {
            Some(Ask::Confirm) if self.selected().is_some() => {
                self.picked = self.selected().map(|it| it.group.clone());
                Next::Close
            }
            Some(Ask::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        let Some(Target::Song(row)) = pointing.target else { return Next::Stay };
        let opens = (row == self.cursor.0).then_some(MenuKey::Confirm);
        self.key(context, Press::of_mouse(context.now, Some(row), opens))
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let art = |row: usize| self.groups[*self.found.get(row)?].art.clone();
        self.gallery.follow(context, self.cursor.0, art);
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        self.gallery.next_wake(context)
    }

    fn is_busy(&self) -> bool {
        self.gallery.is_reading()
    }

    fn closed(&mut self, _: &mut Context) -> Option<Reply> {
        self.picked.take().map(Reply::Group)
    }

    fn picture(&self, context: &Context) -> PageView {
        let (count, selected) = (self.found.len(), self.cursor.0);
        let rows = in_sight(selected, count);
        let select = SongSelect {
            heading: "Browse".into(),
            tools: Vec::new(),
            cards: self.found[rows.clone()].iter().map(|it| self.card(&self.groups[*it])).collect(),
            first: rows.start,
            count,
            selected,
            search: self.typing.0.clone(),
            caption: format!(
                "{} / {}",
                thousands(count.min(selected + 1) as i64),
                thousands(count as i64)
            ),
            charts: Vec::new(),
            chart: 0,
            status: Some(Status { text: self.contents(), progress: None }),
            options: Vec::new(),
            musician: Musician::Drummer,
            scenery: "rooftops".into(),
            cover: self.gallery.cover(),
            backdrop: self.gallery.backdrop.clone(),
        };
        let hints = [(CONFIRM, "open"), (UP_DOWN, "choose"), (BACK, self.typing.back())];
        let hints = context.menu_hints(&hints).into_iter().chain(self.typing.hint(context));
        PageView::still(Screen::Songs(select), hints.collect())
    }
}
