//! The player's latest replays.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use downbeat_sim::{Replay, SimState};

use super::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use super::{Next, Page, PageView, Press, WatchPage};
use crate::context::Context;
use downbeat_library::replays;
use downbeat_text::{shown, thousands};
use downbeat_view::{Menu, Row, Screen, Value};

const LISTED_MAX: usize = 200;

pub(super) struct ReplaysPage {
    entries: Vec<(PathBuf, Row)>,
    cursor: Cursor,
}

impl ReplaysPage {
    pub fn new(context: &Context) -> Result<Self> {
        let folder = context.folders.replays();
        let files = if folder.is_dir() { replays::find(&folder)? } else { Vec::new() };
        ensure!(!files.is_empty(), "No replays yet. Every play that you make is kept as one.");
        let entry = |path: PathBuf| {
            let row = replays::read(&path).map(|replay| describe(&replay)).unwrap_or_else(|_| {
                let name = shown(path.file_name().unwrap_or_default().as_ref());
                Row { alert: Some("cannot be read".into()), ..row(name, Value::None) }
            });
            (path, row)
        };
        let entries = files.into_iter().rev().take(LISTED_MAX).map(entry).collect();
        Ok(Self { entries, cursor: Cursor(0) })
    }
}

fn describe(replay: &Replay) -> Row {
    let (sim, _) = replay.simulate();
    let (what, outcome) = match sim.state() {
        SimState::Lanes(lanes) => {
            let (score, rank) = (thousands(lanes.tally().score()), lanes.scorecard().letter.word);
            (replay.about.chart_with_mods(), format!("{score}  {rank}"))
        }
        SimState::Duel(duel) => {
            let winner = duel.winner().map(|side| duel.corner(side).fighter.name());
            ("Duel".into(), format!("{} won", winner.unwrap_or_default()))
        }
    };
    let outcome = if sim.is_over() { outcome } else { "unfinished".into() };
    row(format!("{} · {what}", replay.about.title), Value::Text(outcome))
}

impl Page for ReplaysPage {
    fn shown(&mut self, context: &mut Context) {
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.entries.len()) {
            Some(Ask::Confirm) => {
                let replay = replays::read(&self.entries[self.cursor.0].0);
                let watching = replay.map(|replay| WatchPage::new(context, Arc::new(replay), None));
                Next::open(context, watching)
            }
            Some(Ask::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn picture(&self, context: &Context) -> PageView {
        let file = self.entries[self.cursor.0].0.file_name().unwrap_or_default();
        let menu = Menu {
            title: "Replays".into(),
            text: String::new(),
            rows: self.entries.iter().map(|(_, row)| row.clone()).collect(),
            selected: self.cursor.0,
            help: shown(file.as_ref()),
        };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "watch"), (BACK, "back")]);
        PageView::still(Screen::Menu(menu), hints)
    }
}
