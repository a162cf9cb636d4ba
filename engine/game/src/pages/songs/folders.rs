//! Finding a folder of music to add.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::adding::AddingPage;
use super::typing::Typing;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, row};
use crate::pages::job::Job;
use crate::pages::{Next, Page, PageView, Press};
use downbeat_library::Place;
use downbeat_text::{shown, shown_briefly};
use downbeat_view::{Hint, Menu, Row, Screen, Value};

/// A folder with more is searched by typing.
const LISTED_MAX: usize = 300;

pub(super) struct FoldersPage {
    /// `None` on the list of likely places.
    here: Option<PathBuf>,
    inside: Vec<Entry>,
    /// The other games' folders and the drives, which may be slow to answer.
    search: Option<Job<[Vec<Place>; 2]>>,
    typing: Typing,
    cursor: Cursor,
}

struct Entry {
    name: String,
    folder: PathBuf,
    /// Where a likely place is, and what has to be done first.
    shown_path: Option<String>,
    advice: Option<&'static str>,
}

impl From<Place> for Entry {
    fn from(Place { name, folder, advice }: Place) -> Self {
        Self { name: name.into(), shown_path: Some(shown_briefly(&folder)), folder, advice }
    }
}

impl FoldersPage {
    pub fn new() -> Self {
        Self {
            here: None,
            inside: Place::own().into_iter().map(Entry::from).collect(),
            search: Some(Job::start(|_| Ok([Place::libraries(), Place::drives()]))),
            typing: Typing::default(),
            cursor: Cursor(0),
        }
    }

    /// The libraries go first. A cursor that has been moved stays with its row.
    fn take_in(&mut self, [libraries, mut drives]: [Vec<Place>; 2]) {
        let chosen = self.rows().get(self.cursor.0).map(|(_, folder)| folder.to_path_buf());
        drives.retain(|drive| self.inside.iter().all(|own| own.folder != drive.folder));
        self.inside.splice(..0, libraries.into_iter().map(Entry::from));
        self.inside.extend(drives.into_iter().map(Entry::from));
        if self.cursor.0 > 0 {
            self.point_at(chosen.as_deref());
        }
    }

    fn point_at(&mut self, folder: Option<&Path>) {
        let row = self.rows().iter().position(|(_, own)| Some(*own) == folder);
        self.cursor = Cursor(row.unwrap_or(0));
    }

    fn enter(&mut self, context: &mut Context, folder: PathBuf) {
        let listing =
            folder.read_dir().map_err(|error| anyhow::anyhow!("{}: {error}", shown(&folder)));
        let Some(listing) = context.tried(listing) else { return };
        let folders = listing.flatten().filter(|entry| entry.path().is_dir());
        let named = |entry: std::fs::DirEntry| {
            let name = shown(entry.file_name().as_ref());
            Entry { name, folder: entry.path(), shown_path: None, advice: None }
        };
        self.inside = folders.map(named).collect();
        self.inside
            .sort_by_cached_key(|Entry { name, .. }| (name.starts_with('.'), name.to_lowercase()));
        let left = self.here.replace(folder);
        (self.search, self.typing) = (None, Typing::default());
        self.point_at(left.as_deref());
    }

    /// Each with the folder that it leads to. The one that leads here adds this folder.
    fn rows(&self) -> Vec<(Row, &Path)> {
        let query = self.typing.query();
        let found = self.inside.iter().filter(|entry| entry.name.to_lowercase().contains(query));
        let found = found.take(LISTED_MAX).map(|Entry { name, folder, shown_path, .. }| {
            (row(name, shown_path.clone().map_or(Value::None, Value::Text)), &**folder)
        });
        let here = self.here.as_deref().filter(|_| query.is_empty());
        here.map(|here| (button("Add this folder"), here)).into_iter().chain(found).collect()
    }
}

impl Page for FoldersPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if self.typing.key(context, press) {
            self.cursor = Cursor(0);
            return Next::Stay;
        }
        let folders: Vec<PathBuf> =
            self.rows().into_iter().map(|(_, folder)| folder.into()).collect();
        let ask = self.cursor.key(context, press, folders.len());
        match (ask, folders.into_iter().nth(self.cursor.0)) {
            (Some(Ask::Confirm), Some(folder)) if Some(&folder) == self.here.as_ref() => {
                return Next::Replace(Box::new(AddingPage::new(context, folder)));
            }
            (Some(Ask::Confirm | Ask::Change(1)), Some(folder)) => self.enter(context, folder),
            (Some(Ask::Change(-1) | Ask::Reset), _) => {
                match self.here.as_deref().and_then(Path::parent) {
                    Some(above) => self.enter(context, above.into()),
                    None => *self = Self::new(),
                }
            }
            (Some(Ask::Back), _) if self.here.is_some() => *self = Self::new(),
            (Some(Ask::Back), _) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, _: &mut Context) -> Next {
        if let Some(Ok(found)) = Job::finished(&mut self.search) {
            self.take_in(found);
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Job::next_wake(&self.search, context)
    }

    fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    fn picture(&self, context: &Context) -> PageView {
        let place =
            self.here.as_deref().map_or_else(|| "Where is your music?".into(), shown_briefly);
        let rows = self.rows();
        let leads_to = rows.get(self.cursor.0).map(|(_, to)| *to);
        let is_adding = leads_to.is_some() && leads_to == self.here.as_deref();
        let chosen = self.inside.iter().find(|entry| Some(&*entry.folder) == leads_to);
        let menu = Menu {
            title: "Add music".into(),
            text: self
                .typing
                .0
                .as_ref()
                .map_or(place.clone(), |query| format!("{place} · {query}_")),
            help: match chosen.and_then(|entry| entry.advice) {
                _ if rows.is_empty() => "No folder here has that in its name.",
                Some(advice) => advice,
                None => "Every song in and below the folder is added. None is moved or changed.",
            }
            .into(),
            rows: rows.into_iter().map(|(row, _)| row).collect(),
            selected: self.cursor.0,
        };
        let go = if is_adding { "add" } else { "open" };
        let mut hints = context.menu_hints(&[
            (CONFIRM, go),
            (UP_DOWN, "choose"),
            (LEFT_RIGHT, "out, in"),
            (BACK, "back"),
        ]);
        hints.extend((!context.on_pad).then(|| Hint { keys: "A–Z".into(), does: "search".into() }));
        PageView::still(Screen::Menu(menu), hints)
    }
}
