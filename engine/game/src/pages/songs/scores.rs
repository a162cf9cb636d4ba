//! The best plays of one chart under any judge, each of which can be watched.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};
use downbeat_sim::{Judge, LaneRules, Replay, Setup};
use rayon::prelude::*;

use super::cards;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use crate::pages::job::Job;
use crate::pages::{Next, Page, PageView, Press, WatchPage};
use crate::request::{LaneOptions, Mode, Request};
use crate::settings::MenuKey;
use downbeat_library::{KeptScore, LaneConditions, Song, replay_under, replays, score_under};
use downbeat_text::{percent, thousands};
use downbeat_view::{Menu, Row, Screen, Value};

/// Of each `Table`.
const LISTED_MAX: usize = 50;

/// In the order in which they are listed. Only the first is numbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Table {
    Chosen,
    /// At another rate, say.
    OtherConditions,
    EarlierVersion,
}

#[derive(Clone)]
struct Entry {
    earned: KeptScore,
    table: Table,
    /// Under the judge that is shown. `None` if that needs a replay, and it has none.
    judged: Option<KeptScore>,
}

pub(super) struct ScoresPage {
    subject: String,
    chosen: LaneConditions,
    /// What the entries have been judged by.
    rules: LaneRules,
    /// The judge last asked for, which `job` may still be working on.
    wanted: Judge,
    entries: Vec<Entry>,
    job: Option<Job<Vec<Entry>>>,
    /// Whether the entries have still to be judged and put in order for the first time.
    is_opening: bool,
    cursor: Cursor,
}

impl ScoresPage {
    pub fn new(context: &Context, song: &Arc<Song>, options: LaneOptions) -> Result<Self> {
        let options = options.settled(song, context.settings.judge);
        let chosen = options.conditions(context.is_tap_only());
        let entry = |(earned, is_earlier): (KeptScore, bool)| {
            let table = match earned.category.conditions.lanes() {
                _ if is_earlier => Table::EarlierVersion,
                Some(conditions) if conditions.is_like(&chosen) => Table::Chosen,
                _ => Table::OtherConditions,
            };
            Entry { judged: Some(earned.clone()), earned, table }
        };
        let mut all: Vec<_> =
            cards::scores(context, song, options).into_iter().map(entry).collect();
        ensure!(!all.is_empty(), "No scores yet. Clear this chart to make one.");
        all.sort_by_key(|entry| entry.table);
        let tables = all.chunk_by(|one, next| one.table == next.table);
        let entries = tables.flat_map(|table| table.iter().take(LISTED_MAX)).cloned().collect();
        let mode = Mode::Lanes(LaneOptions { auto: false, practice: false, ..options });
        let play = Request { song: song.clone(), mode }.play(context.is_tap_only())?;
        let Setup::Lanes(setup) = play.setup() else { bail!("a duel has no chart") };
        let (rules, wanted) = (setup.rules, setup.rules.judge);
        let mut page = Self {
            subject: format!("{} · {}", song.title, song.charts[options.chart].name),
            chosen,
            rules,
            wanted,
            entries,
            job: None,
            is_opening: true,
            cursor: Cursor(0),
        };
        page.judge_by(context, wanted);
        Ok(page)
    }

    fn judge_by(&mut self, context: &Context, judge: Judge) {
        let (folders, mut entries) = (context.folders.clone(), self.entries.clone());
        let rules = LaneRules { judge, ..self.rules };
        self.wanted = judge;
        self.job = Some(Job::start(move |progress| {
            let going = entries.par_iter_mut().filter(|_| !progress.is_stopped());
            going.for_each(|entry| entry.judged = score_under(&folders, &entry.earned, &rules));
            entries
                .sort_by_key(|entry| (entry.table, entry.judged.is_none(), -entry.shown().score));
            Ok(entries)
        }));
    }

    /// Under the judge that is shown.
    fn selected_replay(&self, context: &Context) -> Result<Replay> {
        let earned = &self.entries[self.cursor.0].earned;
        let name = earned.replay.as_ref().context("It has no replay.")?;
        // Reading it again says what is wrong with it.
        replay_under(&context.folders, earned, &self.rules)
            .map_or_else(|| replays::read_own(&context.folders, name), Ok)
    }

    fn row(&self, (place, entry): (usize, &Entry)) -> Row {
        let (score, conditions) = (entry.shown(), entry.conditions());
        let is_ranked = entry.table == Table::Chosen && entry.judged.is_some();
        let place = if is_ranked { format!("{}.", place + 1) } else { "–".into() };
        let parts = [
            Some(format!("{place}  {}", thousands(score.score))),
            Some(score.letter.word.into()),
            Some(percent(score.accuracy)),
            (conditions.rate != self.chosen.rate).then(|| conditions.rate.to_string()),
            entry.judged.is_none().then(|| conditions.judge.title().into()),
            score.full_combo.then(|| "full combo".into()),
        ];
        let switches = conditions.switches().filter(|_| entry.table != Table::Chosen);
        let parts: Vec<String> =
            parts.into_iter().flatten().chain(switches.map(Into::into)).collect();
        let minute = score.played_at.as_deref().and_then(|time| time.rsplit_once(':'));
        let is_earlier = entry.table == Table::EarlierVersion;
        let when = if is_earlier { "earlier version" } else { minute.unwrap_or_default().0 };
        row(parts.join(" · "), Value::Text(when.into()))
    }

    fn help(&self, entry: &Entry) -> String {
        let (KeptScore { score, letter, accuracy, .. }, conditions) =
            (&entry.earned, entry.conditions());
        let judge = conditions.judge.title();
        let with: Vec<_> = conditions.switches().collect();
        let with =
            if with.is_empty() { String::new() } else { format!(", with {}", with.join(", ")) };
        match entry.table {
            _ if entry.judged.is_none() => {
                format!("Its replay is gone, so it stays as it was earned under {judge}.")
            }
            Table::EarlierVersion => {
                "The chart's notes have changed since, so this is not ranked.".into()
            }
            _ if !conditions.is_judged_by(&self.rules) => {
                let (score, accuracy) = (thousands(*score), percent(*accuracy));
                format!("Earned as {score} · {} · {accuracy} under {judge}{with}.", letter.word)
            }
            Table::OtherConditions => "Played with other options, and so ranked apart.".into(),
            Table::Chosen => format!("Earned under {judge}{with}."),
        }
    }
}

impl Entry {
    fn shown(&self) -> &KeptScore {
        self.judged.as_ref().unwrap_or(&self.earned)
    }

    fn conditions(&self) -> LaneConditions {
        self.earned.category.conditions.lanes().copied().unwrap_or_default()
    }
}

impl Page for ScoresPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.entries.len()) {
            Some(Ask::Confirm) => {
                let replay = self.selected_replay(context);
                let watching = replay.map(|replay| WatchPage::new(context, Arc::new(replay), None));
                return Next::open(context, watching);
            }
            Some(Ask::More) => {
                self.judge_by(context, context.settings.judge.after(self.wanted, self.rules.judge))
            }
            Some(Ask::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if let Some(entries) = Job::finished(&mut self.job).and_then(|done| context.tried(done)) {
            // The selection follows its play up or down the table.
            let selected = &self.entries[self.cursor.0].earned;
            let place = entries.iter().position(|entry| entry.earned == *selected);
            let place = place.filter(|_| !std::mem::take(&mut self.is_opening));
            (self.cursor, self.rules.judge) = (Cursor(place.unwrap_or(0)), self.wanted);
            self.entries = entries;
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
        let (rate, judge) = (self.chosen.rate, self.rules.judge.title());
        let menu = Menu {
            title: "Best scores".into(),
            text: format!("{} · {rate} · judged by {judge}", self.subject),
            rows: self.entries.iter().enumerate().map(|entry| self.row(entry)).collect(),
            selected: self.cursor.0,
            help: self.help(&self.entries[self.cursor.0]),
        };
        let hints = context.menu_hints(&[
            (UP_DOWN, "choose"),
            (CONFIRM, "watch"),
            (&[MenuKey::More], "judge"),
            (BACK, "back"),
        ]);
        PageView::still(Screen::Menu(menu), hints)
    }
}
