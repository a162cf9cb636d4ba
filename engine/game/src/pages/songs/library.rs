//! The folders that the player has added.

use std::path::PathBuf;

use super::adding::AddingPage;
use super::folders::FoldersPage;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, row};
use crate::pages::{Next, Page, PageView, Press};
use crate::settings::MenuKey;
use downbeat_text::{counted, shown_briefly};
use downbeat_view::{Menu, Row, Screen, Value};

#[derive(Default)]
pub(super) struct LibraryPage {
    folders: Vec<(PathBuf, Row)>,
    /// The first row adds a folder.
    cursor: Cursor,
}

impl LibraryPage {
    /// With no folder to show, goes straight to choosing one.
    pub fn or_browser(context: &Context) -> Box<dyn Page> {
        match context.library.added_folders() {
            Ok(folders) if folders.is_empty() => Box::new(FoldersPage::new()),
            _ => Box::<Self>::default(),
        }
    }

    fn selected(&self) -> Option<&PathBuf> {
        Some(&self.folders[self.cursor.0.checked_sub(1)?].0)
    }
}

impl Page for LibraryPage {
    fn shown(&mut self, context: &mut Context) {
        let library = &context.library;
        let both =
            library.added_folders().and_then(|added| Ok((added, library.last_catalogue()?.0)));
        let (added, catalogue) = context.tried(both).unwrap_or_default();
        let describe = |folder: PathBuf| {
            let songs = Value::Text(counted(catalogue.count_below(&folder), "song"));
            let alert = (!folder.exists()).then(|| "not there".into());
            let row = Row { alert, ..row(shown_briefly(&folder), songs) };
            (folder, row)
        };
        self.folders = added.into_iter().map(describe).collect();
        self.cursor.0 = self.cursor.0.min(self.folders.len());
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (self.cursor.key(context, press, self.folders.len() + 1), self.selected()) {
            (Some(Ask::Confirm), None) => return Next::Open(Box::new(FoldersPage::new())),
            (Some(Ask::Confirm), Some(folder)) => {
                return Next::Open(Box::new(AddingPage::new(context, folder.clone())));
            }
            (Some(Ask::Reset), Some(folder)) => {
                let removed = context.library.remove(folder);
                if context.tried(removed).is_some() {
                    context.tell(format!(
                        "{} is off the list. Its files and scores are kept.",
                        shown_briefly(folder)
                    ));
                }
                self.shown(context);
            }
            (Some(Ask::Back), _) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let folders = self.folders.iter().map(|(_, row)| row.clone());
        let menu = Menu {
            title: "Library".into(),
            text: String::new(),
            rows: [button("Add a folder")].into_iter().chain(folders).collect(),
            selected: self.cursor.0,
            help: "Songs that you put in these folders later join the list by themselves.".into(),
        };
        let hints: &[(&[MenuKey], &str)] = match self.selected() {
            Some(_) => &[
                (UP_DOWN, "choose"),
                (CONFIRM, "read again"),
                (&[MenuKey::Reset], "remove"),
                (BACK, "back"),
            ],
            None => &[(UP_DOWN, "choose"), (CONFIRM, "go"), (BACK, "back")],
        };
        PageView::still(Screen::Menu(menu), context.menu_hints(hints))
    }
}
