//! The best plays of one chart, each of which can be watched.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::cards;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use crate::pages::{Next, Page, PageView, Press, WatchPage};
use crate::request::LaneOptions;
use downbeat_library::Song;
use downbeat_library::{KeptScore, replays};
use downbeat_text::{percent, thousands};
use downbeat_view::{Menu, Screen, Value};

const LISTED_MAX: usize = 50;

pub(super) struct ScoresPage {
    subject: String,
    /// Each with whether it is of an earlier version of the chart.
    scores: Vec<(KeptScore, bool)>,
    cursor: Cursor,
}

impl ScoresPage {
    pub fn new(context: &Context, song: &Arc<Song>, options: LaneOptions) -> Result<Self> {
        let (earlier, current): (Vec<_>, _) =
            cards::scores(context, song, options).into_iter().partition(|(_, it)| *it);
        let scores: Vec<_> =
            [current, earlier].into_iter().flat_map(|it| it.into_iter().take(LISTED_MAX)).collect();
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
                let name =
                    self.scores[self.cursor.0].0.replay.as_ref().context("It has no replay.");
                let replay = name.and_then(|name| replays::read_own(&context.folders, name));
                let watching = replay.map(|replay| WatchPage::new(context, Arc::new(replay), None));
                Next::open(context, watching)
            }
            Some(Ask::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn picture(&self, context: &Context) -> PageView {
        let score = |(place, (score, is_earlier)): (usize, &(KeptScore, bool))| {
            let combo = if score.full_combo { " · full combo" } else { "" };
            let (points, rank) = (thousands(score.score), score.rank.name());
            let place = if *is_earlier { "–".into() } else { format!("{}.", place + 1) };
            let label = format!("{place}  {points} · {rank} · {}{combo}", percent(score.accuracy));
            let minute = score.played_at.as_deref().and_then(|time| time.rsplit_once(':'));
            let when = if *is_earlier { "earlier version" } else { minute.unwrap_or_default().0 };
            row(label, Value::Text(when.into()))
        };
        let menu = Menu {
            title: "Best scores".into(),
            text: self.subject.clone(),
            rows: self.scores.iter().enumerate().map(score).collect(),
            selected: self.cursor.0,
            help: match self.scores[self.cursor.0].1 {
                true => "The chart's notes have changed since, so this is not ranked.".into(),
                false => String::new(),
            },
        };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "watch"), (BACK, "back")]);
        PageView::still(Screen::Menu(menu), hints)
    }
}
