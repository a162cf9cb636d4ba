//! Reading a folder's songs into the library, and what came of it.

use std::path::PathBuf;
use std::time::Instant;

use downbeat_synth::Sound;

use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, row};
use crate::pages::job::Job;
use crate::pages::{Next, Page, PageView, Press};
use downbeat_library::{Added, Library};
use downbeat_text::{counted, shown_briefly, thousands};
use downbeat_view::{Menu, Row, Screen, Value};

/// The song list has the rest.
const LEFT_OUT_SHOWN_MAX: usize = 100;

pub(crate) struct AddingPage {
    job: Option<Job<Added>>,
    text: String,
    /// The name and the reason of each file that was left out.
    left_out: Vec<(String, String)>,
    cursor: Cursor,
}

impl AddingPage {
    pub fn new(context: &Context, folder: PathBuf) -> Self {
        let (text, folders) = (shown_briefly(&folder), context.folders.clone());
        let job = Some(Job::start(move |progress| Library::open(&folders).add(&folder, progress)));
        Self { job, text, left_out: Vec::new(), cursor: Cursor(0) }
    }
}

impl Page for AddingPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.left_out.len() + 1) {
            Some(Ask::Back) => Next::Close,
            Some(Ask::Confirm) if self.job.is_none() => Next::Close,
            _ => Next::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Next {
        match Job::finished(&mut self.job) {
            Some(Ok(Added { songs, left_out })) => {
                let rest = format!(" {} left out.", thousands(left_out.len() as i64));
                let rest = if left_out.is_empty() { "" } else { &rest };
                self.text = format!("{} added from {}.{rest}", counted(songs, "song"), self.text);
                let listed = left_out.into_iter().take(LEFT_OUT_SHOWN_MAX);
                self.left_out = listed.map(|file| (file.name(), file.brief_reason())).collect();
                context.audio.sound(Sound::MenuConfirm);
            }
            Some(Err(error)) => self.text = format!("{error:#}"),
            None => {}
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Job::next_wake(&self.job, context)
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn picture(&self, context: &Context) -> PageView {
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
        let reason = self.cursor.0.checked_sub(1).map(|file| self.left_out[file].1.clone());
        let menu = Menu {
            title: "Add music".into(),
            text: self.text.clone(),
            rows: [first].into_iter().chain(self.left_out.iter().map(left_out)).collect(),
            selected: self.cursor.0,
            help: reason.unwrap_or_default(),
        };
        let hints = match (&self.job, self.left_out.len()) {
            (Some(_), _) => context.menu_hints(&[(BACK, "stop")]),
            (None, 0) => context.menu_hints(&[(CONFIRM, "done")]),
            (None, _) => context.menu_hints(&[(CONFIRM, "done"), (UP_DOWN, "see why")]),
        };
        PageView::still(Screen::Menu(menu), hints)
    }
}
