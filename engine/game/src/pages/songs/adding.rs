//! Reading a folder's songs into the library, then any osu! replays beside them, and what came of it.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use downbeat_synth::Sound;

use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, row};
use crate::pages::job::Job;
use crate::pages::{Next, Page, PageView, Press};
use downbeat_library::{Added, ImportReport, Library, PlayerReplays, Progress};
use downbeat_text::{capitalised, counted, shown, shown_briefly, thousands};
use downbeat_view::{Menu, Row, Screen, Value};

/// The song list has the rest.
const LEFT_OUT_SHOWN_MAX: usize = 100;
/// The player is among those with most replays, under an old name if need be.
const OFFERS_MAX: usize = 4;
const OFFER_HELP: &str =
    "They become your scores and ghosts, with their dates. osu! keeps its own.";

enum Done {
    Adding(Added, Vec<PlayerReplays>),
    Importing(ImportReport),
}

pub(crate) struct AddingPage {
    job: Option<Job<Done>>,
    is_importing: bool,
    text: String,
    /// Each has a row, before the one that closes the page.
    offers: Vec<PlayerReplays>,
    /// The name and the reason of each file that was left out.
    left_out: Vec<(String, String)>,
    cursor: Cursor,
}

impl AddingPage {
    pub fn new(context: &Context, folder: PathBuf) -> Self {
        let (text, folders) = (shown_briefly(&folder), context.folders.clone());
        let add = move |progress: &Progress| {
            let library = Library::open(&folders);
            let added = library.add(&folder, progress)?;
            Ok(Done::Adding(added, library.osu_history(&folder, progress)?.players))
        };
        let (job, (offers, left_out)) = (Some(Job::start(move |it| add(it))), Default::default());
        Self { job, is_importing: false, text, offers, left_out, cursor: Cursor(0) }
    }

    fn import(&mut self, context: &Context) {
        let (own, folders) = (self.offers.remove(self.cursor.0), context.folders.clone());
        (self.text, self.is_importing, self.cursor) = (own.words(), true, Cursor(0));
        self.left_out.clear();
        self.job = Some(Job::start(move |progress| {
            Library::open(&folders).import_history(&own, progress).map(Done::Importing)
        }));
    }

    fn finish(&mut self, context: &mut Context, done: Result<Done>) {
        match done {
            Ok(Done::Adding(Added { songs, left_out }, players)) => {
                let rest = format!(" {} left out.", thousands(left_out.len() as i64));
                let rest = if left_out.is_empty() { "" } else { &rest };
                self.text = format!("{} added from {}.{rest}", counted(songs, "song"), self.text);
                let listed = left_out.into_iter().take(LEFT_OUT_SHOWN_MAX);
                self.left_out = listed.map(|file| (file.name(), file.brief_reason())).collect();
                // Enter must not take somebody else's replays.
                let has_own = players.first().is_some_and(|own| own.count() > 0);
                let players = players.into_iter().filter(|player| player.count() > 0);
                self.offers = players.take(OFFERS_MAX).collect();
                self.cursor = Cursor(if has_own { 0 } else { self.offers.len() });
            }
            Ok(Done::Importing(report)) => {
                (self.text, self.cursor) = (report.words(), Cursor(self.offers.len()));
                let named = |(file, why): (PathBuf, String)| {
                    (shown(file.file_name().unwrap_or_default().as_ref()), capitalised(&why) + ".")
                };
                let listed = report.refused.into_iter().take(LEFT_OUT_SHOWN_MAX);
                self.left_out = listed.map(named).collect();
            }
            Err(error) => {
                self.offers.clear();
                return self.text = format!("{error:#}");
            }
        }
        context.audio.sound(Sound::MenuConfirm);
    }

    /// Each with its help.
    fn rows(&self) -> Vec<(Row, &str)> {
        if let Some(Job { progress, .. }) = &self.job {
            let [done, total] = [progress.done(), progress.total()].map(|n| thousands(n as i64));
            let (doing, count) = match (self.is_importing, progress.total()) {
                (false, 0) => ("Looking for songs", String::new()),
                (false, _) => ("Reading", format!("{done} / {total}")),
                (true, _) => ("Importing", format!("{done} / {total}")),
            };
            return vec![(row(doing, Value::Progress(count, progress.share())), "")];
        }
        let offers =
            self.offers.iter().map(|it| (button(format!("Import {}", it.words())), OFFER_HELP));
        let left_out = self.left_out.iter().map(|(name, why)| {
            (Row { alert: Some("left out".into()), ..button(name) }, why.as_str())
        });
        offers.chain([(button("Done"), "")]).chain(left_out).collect()
    }
}

impl Page for AddingPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.rows().len()) {
            Some(Ask::Back) => return Next::Close,
            Some(Ask::Confirm) if self.job.is_some() => {}
            Some(Ask::Confirm) if self.cursor.0 < self.offers.len() => self.import(context),
            Some(Ask::Confirm) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if let Some(done) = Job::finished(&mut self.job) {
            self.finish(context, done);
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
        let (rows, helps): (Vec<_>, Vec<_>) = self.rows().into_iter().unzip();
        let go = if self.cursor.0 < self.offers.len() { "import" } else { "done" };
        let hints = match (&self.job, self.offers.len(), self.left_out.len()) {
            (Some(_), ..) => context.menu_hints(&[(BACK, "stop")]),
            (None, 0, 0) => context.menu_hints(&[(CONFIRM, go)]),
            (None, 0, _) => context.menu_hints(&[(CONFIRM, go), (UP_DOWN, "see why")]),
            (None, ..) => context.menu_hints(&[(CONFIRM, go), (UP_DOWN, "choose")]),
        };
        let (title, text, selected) = ("Add music".into(), self.text.clone(), self.cursor.0);
        let menu = Menu { title, text, rows, selected, help: helps[selected].into() };
        PageView::still(Screen::Menu(menu), hints)
    }
}
