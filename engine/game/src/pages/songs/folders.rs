//! Finding a folder of music to add.

use std::path::{Path, PathBuf};

use directories::{BaseDirs, UserDirs};

use super::adding::AddingPage;
use super::typing::Typing;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, row};
use crate::pages::{Next, Page, PageView, Press};
use downbeat_text::{shown, shown_briefly};
use downbeat_view::{Hint, Menu, Row, Screen, Value};

/// A folder with more is searched by typing.
const LISTED_MAX: usize = 300;
/// Where other games keep their songs, below the home folder or the local data folder.
const USUAL: [(&str, &str); 7] = [
    ("osu!", "osu!/Songs"),
    ("osu!", "osu-wine/osu!/Songs"),
    ("StepMania", ".stepmania-5.1/Songs"),
    ("StepMania", ".stepmania-5.0/Songs"),
    ("ITGmania", ".itgmania/Songs"),
    ("Etterna", ".etterna/Songs"),
    ("Frets on Fire", ".fretsonfire/songs"),
];

pub(super) struct FoldersPage {
    /// `None` on the list of likely places.
    here: Option<PathBuf>,
    /// Each with its name and what kind of place it is.
    inside: Vec<(String, String, PathBuf)>,
    typing: Typing,
    cursor: Cursor,
}

impl FoldersPage {
    pub fn new() -> Self {
        let user = UserDirs::new();
        let bases =
            BaseDirs::new().map(|dirs| [dirs.home_dir(), dirs.data_local_dir()].map(PathBuf::from));
        let games =
            bases.iter().flatten().flat_map(|base| USUAL.map(|(game, at)| (game, base.join(at))));
        let own = user.iter().flat_map(|user| {
            let home = user.home_dir();
            let music = user.audio_dir().map_or(home.join("Music"), Into::into);
            let downloads = user.download_dir().map_or(home.join("Downloads"), Into::into);
            [("Music", music), ("Downloads", downloads), ("Home", home.into())]
        });
        let current = std::env::current_dir().map(|folder| ("Where you started", folder));
        let top = current.iter().filter_map(|(_, folder)| folder.ancestors().last());
        let top: Vec<_> = top.map(|top| ("Everything", top.into())).collect();
        let mut inside: Vec<(String, String, PathBuf)> = Vec::new();
        for (kind, folder) in games.chain(own).chain(current).chain(top) {
            if folder.is_dir() && inside.iter().all(|(.., other)| *other != folder) {
                inside.push((kind.into(), shown_briefly(&folder), folder));
            }
        }
        Self { here: None, inside, typing: Typing::default(), cursor: Cursor(0) }
    }

    fn enter(&mut self, context: &mut Context, folder: PathBuf) {
        let listing =
            folder.read_dir().map_err(|error| anyhow::anyhow!("{}: {error}", shown(&folder)));
        let Some(listing) = context.tried(listing) else { return };
        let folders = listing.flatten().filter(|entry| entry.path().is_dir());
        let named = |entry: std::fs::DirEntry| {
            (shown(entry.file_name().as_ref()), String::new(), entry.path())
        };
        self.inside = folders.map(named).collect();
        self.inside.sort_by_cached_key(|(name, ..)| (name.starts_with('.'), name.to_lowercase()));
        let left = self.here.replace(folder);
        self.typing = Typing::default();
        let came_from = self.rows().iter().position(|(_, folder)| Some(*folder) == left.as_deref());
        self.cursor = Cursor(came_from.unwrap_or(0));
    }

    /// Each with the folder that it leads to. The one that leads here adds this folder.
    fn rows(&self) -> Vec<(Row, &Path)> {
        let query = self.typing.query();
        let found = self.inside.iter().filter(|(name, ..)| name.to_lowercase().contains(query));
        let found = found.take(LISTED_MAX).map(|(name, kind, folder)| {
            (
                row(name, if kind.is_empty() { Value::None } else { Value::Text(kind.clone()) }),
                &**folder,
            )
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

    fn picture(&self, context: &Context) -> PageView {
        let place =
            self.here.as_deref().map_or_else(|| "Where is your music?".into(), shown_briefly);
        let rows = self.rows();
        let is_adding =
            rows.get(self.cursor.0).is_some_and(|(_, to)| Some(*to) == self.here.as_deref());
        let menu = Menu {
            title: "Add music".into(),
            text: self
                .typing
                .0
                .as_ref()
                .map_or(place.clone(), |query| format!("{place} · {query}_")),
            help: match rows.is_empty() {
                true => "No folder here has that in its name.",
                false => "Every song in and below the folder is added. None is moved or changed.",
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
