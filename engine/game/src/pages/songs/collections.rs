//! Which of the player's collections a song is in.

use super::typing::Typing;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row, switch};
use crate::pages::{Next, Page, PageView, Press};
use crate::settings::MenuKey;
use downbeat_library::{PlayerLists, Song};
use downbeat_text::{counted, printable};
use downbeat_view::{Menu, Screen, Value};

const NAME_CHARS_MAX: usize = 40;

pub(super) struct CollectionsPage {
    song: String,
    title: String,
    lists: PlayerLists,
    /// One that has been emptied here stays until the page closes, so that a slip can be undone.
    names: Vec<String>,
    /// The row after the last name makes a new collection.
    cursor: Cursor,
    naming: Typing,
    is_asking_to_delete: bool,
}

/// Returns the lists as they then are.
pub(super) fn collect(context: &mut Context, name: &str, song: &str, is_in: bool) -> PlayerLists {
    let library = &context.library;
    let kept = library.database.collect(name, song, is_in).and_then(|()| library.check_keeping());
    context.tried_saving(kept.map_err(|error| error.context("the collection was not saved")));
    context.library.database.player_lists().unwrap_or_default()
}

impl CollectionsPage {
    pub fn new(song: &Song, lists: PlayerLists) -> Self {
        Self {
            song: song.id.clone(),
            title: song.title.clone(),
            names: lists.collection_names().map(String::from).collect(),
            lists,
            cursor: Cursor(0),
            naming: Typing::default(),
            is_asking_to_delete: false,
        }
    }

    /// With nothing typed, as on a pad, it is numbered. A name that is taken is that collection's.
    fn create(&mut self, context: &mut Context) {
        let typed = printable(self.naming.0.take().unwrap_or_default());
        let typed: String = typed.trim().chars().take(NAME_CHARS_MAX).collect();
        let mut numbered = (1..).map(|number| format!("Collection {number}"));
        let name = Some(typed).filter(|it| !it.is_empty());
        let name =
            name.or_else(|| numbered.find(|it| !self.names.contains(it))).unwrap_or_default();
        let known = self.names.iter().position(|it| it.to_lowercase() == name.to_lowercase());
        self.cursor.0 = known.unwrap_or(self.names.len());
        self.names.extend(known.is_none().then_some(name));
        self.lists = collect(context, &self.names[self.cursor.0], &self.song, true);
    }

    fn delete(&mut self, context: &mut Context) {
        let name = self.names.remove(self.cursor.0);
        let deleted = context.library.database.delete_collection(&name);
        context.tried_saving(deleted);
        self.lists.collections.remove(&name);
    }

    fn help(&self) -> String {
        let Some(name) = self.names.get(self.cursor.0) else {
            return "Type its name. It starts with this song in it.".into();
        };
        let songs = counted(self.lists.collections.get(name).map_or(0, |it| it.len()), "song");
        match self.is_asking_to_delete {
            true => format!("Delete {name}, which lists {songs}? The songs themselves stay."),
            false => format!("It has {songs}. Browse, in the song list, shows them."),
        }
    }
}

impl Page for CollectionsPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let before = self.cursor;
        if before.0 == self.names.len() && self.naming.key(context, press) {
            return Next::Stay;
        }
        let ask = self.cursor.key(context, press, self.names.len() + 1);
        self.is_asking_to_delete &= self.cursor == before;
        let Some(ask) = ask else { return Next::Stay };
        match (ask, std::mem::take(&mut self.is_asking_to_delete), self.names.get(self.cursor.0)) {
            (Ask::Confirm, true, _) => self.delete(context),
            (Ask::Back, false, _) => return Next::Close,
            (Ask::Confirm, false, None) => self.create(context),
            (Ask::Confirm | Ask::Change(_), false, Some(name)) => {
                self.lists = collect(context, name, &self.song, !self.lists.has(name, &self.song));
            }
            (Ask::Reset, _, Some(_)) => self.is_asking_to_delete = self.cursor.0 > 0,
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let own = self.names.iter().map(|name| row(name, switch(self.lists.has(name, &self.song))));
        let typed = self.naming.0.as_ref().map(|name| Value::Text(format!("{name}_")));
        let menu = Menu {
            title: "Collections".into(),
            text: self.title.clone(),
            rows: own.chain([row("New collection", typed.unwrap_or(Value::None))]).collect(),
            selected: self.cursor.0,
            help: self.help(),
        };
        let (choose, change, back) = ((UP_DOWN, "choose"), (CONFIRM, "change"), (BACK, "back"));
        let hints: &[(&[MenuKey], &str)] = match self.cursor.0 {
            _ if self.is_asking_to_delete => &[(CONFIRM, "delete"), (BACK, "keep")],
            0 => &[choose, change, back],
            row if row < self.names.len() => &[choose, change, (&[MenuKey::Reset], "delete"), back],
            _ => &[choose, (CONFIRM, "make"), (BACK, self.naming.back())],
        };
        PageView::still(Screen::Menu(menu), context.menu_hints(hints))
    }
}
