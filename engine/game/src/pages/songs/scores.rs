//! The best plays of one chart, each of which can be watched.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::cards;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use crate::pages::{Next, Page, Picture, Press, Watching};
use crate::request::LaneOptions;
use crate::songs::Song;
use crate::storage::{Ranked, replays};
use crate::view::{Menu, Screen, Value};
use crate::words::thousands;

pub(super) struct ScoresPage {
    subject: String,
    scores: Vec<Ranked>,
    cursor: Cursor,
}

impl ScoresPage {
    pub fn new(context: &Context, song: &Arc<Song>, options: LaneOptions) -> Result<Self> {
        let scores = cards::scores(context, song, options);
        ensure!(!scores.is_empty(), "No scores yet. Clear this chart to make one.");
        let subject =
            format!("{} · {} · {}", song.title, song.charts[options.chart].name, options.rate);
        Ok(Self { subject, scores, cursor: Cursor(0) })
    }
}

impl Page for ScoresPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.scores.len()) {
            Some(Ask::Confirm) => {
                let name = self.scores[self.cursor.0].replay.as_ref().context("It has no replay.");
                let replay = name.and_then(|name| replays::read_own(&context.folders, name));
                let watching = replay.map(|replay| Watching::new(context, Arc::new(replay), None));
                Next::open(context, watching)
            }
            Some(Ask::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn picture(&self, context: &Context) -> Picture {
        let score = |(place, Ranked { best, played_at, .. }): (usize, &Ranked)| {
            let combo = if best.full_combo { " · full combo" } else { "" };
            let (score, rank) = (thousands(best.score), best.rank.name());
            let label = format!("{}.  {score} · {rank} · {}{combo}", place + 1, best.accuracy);
            row(label, Value::Text(played_at.rsplit_once(':').unwrap_or_default().0.into()))
        };
        let menu = Menu {
            title: "Best scores".into(),
            text: self.subject.clone(),
            rows: self.scores.iter().enumerate().map(score).collect(),
            selected: self.cursor.0,
            help: String::new(),
        };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "watch"), (BACK, "back")]);
        Picture::still(Screen::Menu(menu), hints)
    }
}
