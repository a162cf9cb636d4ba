//! The duel's lesson, or a drill: a play with no end of its own and no results.

use anyhow::Result;
use downbeat_library::Stems;
use downbeat_view::{Hint, Menu};

use super::live::{LivePlay, MusicEntry};
use super::{PlayPage, Purpose};
use crate::context::Context;
use crate::pages::cursor::{Ask, button};
use crate::pages::{Next, Reply};
use crate::play::keep;
use crate::present::{Comparison, topic_text};
use crate::request::Request;

pub(super) struct Tuition;

impl Tuition {
    pub fn start(context: &mut Context, request: Request, stems: Stems) -> Result<LivePlay> {
        let play = request.fresh_play(false, &mut context.dice)?;
        Ok(LivePlay::start(context, (request, play), Comparison::None, (stems, MusicEntry::Top)))
    }
}

fn is_finished(live: &LivePlay) -> bool {
    live.session.play.prediction().tutor().is_some_and(|tutor| tutor.is_finished)
}

impl Purpose for Tuition {
    fn menu(&self, _: &Context, live: &LivePlay) -> Menu {
        let tutor = live.session.play.prediction().tutor();
        let text = tutor.map_or("", |tutor| topic_text(tutor.topic)).into();
        let rows = ["Resume", "Start again", "Quit"].map(button).into();
        Menu { title: "Paused".into(), text, rows, ..Menu::default() }
    }

    fn choose(&mut self, context: &mut Context, live: &mut LivePlay, row: usize, ask: Ask) -> Next {
        match (row, ask) {
            (1, Ask::Confirm) => {
                let again = PlayPage::new(context, live.request.clone());
                Next::replace(context, again)
            }
            (_, Ask::Confirm) => Next::Close,
            _ => Next::Stay,
        }
    }

    /// One stray key must not undo a lesson.
    fn retry(&mut self, context: &mut Context, live: &mut LivePlay) -> Next {
        live.pause(context, None);
        Next::Stay
    }

    fn change_rate(&mut self, _: &mut Context, _: &mut LivePlay, _: i64) -> Next {
        Next::Stay
    }

    fn is_over(&self, live: &LivePlay) -> bool {
        is_finished(live)
    }

    fn follow_ending(&mut self, _: &mut Context, _: &mut LivePlay) -> Next {
        Next::Close
    }

    fn closed(&mut self, context: &mut Context, live: &mut LivePlay) -> Option<Reply> {
        live.commit(context);
        keep(context, &live.request, &live.session.play);
        is_finished(live).then_some(Reply::Taught)
    }

    fn hints(&self, _: &Context, _: &LivePlay) -> Vec<Hint> {
        Vec::new()
    }
}
