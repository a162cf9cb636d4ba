//! Reading a folder's songs into the library, and what came of it.

use std::path::PathBuf;
use std::time::Instant;

use downbeat_synth::Sound;

use crate::context::Context;
use crate::job::Job;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, row};
use crate::pages::{Next, Page, Picture, Press};
use crate::songs::{Added, Library};
use crate::view::{Menu, Row, Screen, Value};
use crate::words::{counted, shown_briefly, thousands};

/// The song list has the rest.
const BROKEN_SHOWN_MAX: usize = 100;

pub(super) struct AddingPage {
    job: Option<Job<Added>>,
    text: String,
    /// The name and the reason of each file that was left out.
    broken: Vec<(String, String)>,
    cursor: Cursor,
}

impl AddingPage {
    pub fn new(context: &Context, folder: PathBuf) -> Self {
        let (text, folders) = (shown_briefly(&folder), context.folders.clone());
        let job = Some(Job::start(move |progress| Library::open(&folders).add(&folder, progress)));
        Self { job, text, broken: Vec::new(), cursor: Cursor(0) }
    }
}

impl Page for AddingPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.broken.len() + 1) {
            Some(Ask::Back) => Next::Close,
            Some(Ask::Confirm) if self.job.is_none() => Next::Close,
            _ => Next::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Next {
        match Job::finished(&mut self.job, context) {
            Some(Ok(Added { songs, broken })) => {
                let left_out = format!(" {} cannot be played.", counted(broken.len(), "file"));
                let left_out = if broken.is_empty() { "" } else { &left_out };
                self.text =
                    format!("{} added from {}.{left_out}", counted(songs, "song"), self.text);
                let listed = broken.into_iter().take(BROKEN_SHOWN_MAX);
                self.broken = listed.map(|file| (file.name(), file.brief_reason())).collect();
                context.speakers.sound(Sound::MenuConfirm);
            }
            Some(Err(error)) => self.text = format!("{error:#}"),
            None => {}
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Job::next_wake(&self.job, context)
    }

    fn picture(&self, context: &Context) -> Picture {
        let first = match self.job.as_ref().map(|job| &job.progress) {
            Some(progress) if progress.total() == 0 => {
                row("Looking for songs", Value::Progress(String::new(), 0.0))
            }
            Some(progress) => {
                let [done, total] =
                    [progress.done(), progress.total()].map(|n| thousands(n as i64));
                row("Reading", Value::Progress(format!("{done} / {total}"), progress.share()))
            }
            None => button("Done"),
        };
        let left_out =
            |(name, _): &(String, _)| Row { alert: Some("left out".into()), ..button(name) };
        let reason = self.cursor.0.checked_sub(1).map(|file| self.broken[file].1.clone());
        let menu = Menu {
            title: "Add music".into(),
            text: self.text.clone(),
            rows: [first].into_iter().chain(self.broken.iter().map(left_out)).collect(),
            selected: self.cursor.0,
            help: reason.unwrap_or_default(),
        };
        let hints = match (&self.job, self.broken.len()) {
            (Some(_), _) => context.menu_hints(&[(BACK, "stop")]),
            (None, 0) => context.menu_hints(&[(CONFIRM, "done")]),
            (None, _) => context.menu_hints(&[(CONFIRM, "done"), (UP_DOWN, "see why")]),
        };
        Picture::still(Screen::Menu(menu), hints)
    }
}
