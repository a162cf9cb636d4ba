//! Watching an online match, a little behind what its players have confirmed.

use std::time::{Duration, Instant};

use downbeat_sim::{Input, Play, Tick, Time};

use super::cueing::session_for;
use super::standings::{StandingsPage, with_placings};
use crate::context::Context;
use crate::online::Fixture;
use crate::pages::cursor::{BACK, LEFT_RIGHT, stepped};
use crate::pages::results::ResultsPage;
use crate::pages::{Next, Page, PageContent, PageView, Press};
use crate::play::PlaySession;
use crate::settings::MenuKey;

/// How far behind the show goes on from. A move stays sealed for most of a second.
const DELAY: Time = Time::from_millis(1_500);
/// Further behind than this, it skips ahead.
const DELAY_MAX: Time = Time::from_seconds(4);

pub(super) struct SpectatingPage {
    fixture: Fixture,
    /// Whose race is shown.
    seat: usize,
    session: PlaySession,
    inputs_fed: usize,
    /// How far the play is final, whether that is its ending, and whether no more will come.
    known: Tick,
    is_finished: bool,
    is_closed: bool,
}

impl SpectatingPage {
    pub fn new(fixture: Fixture, session: PlaySession) -> Self {
        let (seat, inputs_fed, is_finished, is_closed) = <_>::default();
        Self { fixture, seat, session, inputs_fed, known: Tick::FIRST, is_finished, is_closed }
    }

    fn time(&self, context: &Context) -> Time {
        self.session.time(context, context.now)
    }

    fn feed(&mut self, context: &Context) {
        let visit = context.visit.as_ref();
        let Some(bout) = visit.and_then(|visit| visit.bout(self.fixture.number)) else {
            self.is_closed = true;
            return;
        };
        let play = bout.play(self.seat);
        for &Input { time, side, action, down } in &play.inputs()[self.inputs_fed..] {
            self.session.input(time, (side, action), down);
        }
        (self.inputs_fed, self.known) = (play.inputs().len(), play.sim().tick());
        self.is_finished = play.sim().is_over();
        self.is_closed = self.is_finished
            || bout.has_ended(self.seat)
            || visit.is_some_and(|visit| visit.ending().is_some());
    }

    /// Shows the play as it stood at the music's time, without sounding what came before.
    fn catch_up(&mut self, context: &mut Context) {
        self.session.play = Play::new(self.session.play.setup().clone());
        self.inputs_fed = 0;
        self.feed(context);
        let (play, time) = (self.session.play.clone(), self.time(context).min(self.known.start()));
        self.session.jump(&mut context.audio, play, time);
    }

    fn follow_another(&mut self, context: &mut Context, step: i64) {
        let bout = context.visit.as_ref().and_then(|visit| visit.bout(self.fixture.number));
        let Some(bout) = bout.filter(|bout| !bout.is_duel()) else { return };
        self.seat = stepped(self.seat, step, bout.card.seats.len());
        let next = session_for(context, (&self.fixture, bout), self.seat);
        (self.session.play, self.session.presenter) = (next.play, next.presenter);
        self.catch_up(context);
    }

    fn ending(&self, context: &Context) -> Next {
        if self.fixture.request.chart().is_some() {
            return Next::Replace(Box::new(StandingsPage::online(
                context,
                (self.fixture.number, None),
                None,
            )));
        } else if !self.is_finished {
            return Next::Close;
        }
        Next::Replace(Box::new(ResultsPage::of_match(context, &self.session)))
    }
}

impl Page for SpectatingPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match press.menu {
            Some(MenuKey::Back) => return Next::Close,
            Some(MenuKey::Left) => self.follow_another(context, -1),
            Some(MenuKey::Right) => self.follow_another(context, 1),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.feed(context);
        let (time, known) = (self.time(context), self.known.start());
        if known > time + DELAY_MAX {
            context.audio.conductor.seek(known - DELAY);
            self.catch_up(context);
        } else if time >= known && !self.is_closed && !context.audio.conductor.is_paused() {
            context.audio.conductor.pause();
            self.session.forget_sounds_after(time);
        }
        if context.audio.conductor.is_paused() && (known >= time + DELAY || self.is_closed) {
            context.audio.conductor.resume(Duration::ZERO);
            context.notice = None;
        } else if context.audio.conductor.is_paused() {
            context.tell("Waiting for the players…");
        }
        self.session.update(&mut context.audio, context.now, known);
        let linger = if self.is_finished { self.session.linger() } else { Time::ZERO };
        if self.is_closed && time > known + linger { self.ending(context) } else { Next::Stay }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Some(self.session.next_wake(&context.audio.conductor.clock(), context.now))
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.session)
    }

    fn picture(&self, context: &Context) -> PageView {
        let bout = context.visit.as_ref().and_then(|visit| visit.bout(self.fixture.number));
        let paint =
            with_placings(self.session.painter(context, self.known.start()), bout, self.seat);
        let hints = [(BACK, "back to the room"), (LEFT_RIGHT, "another racer")];
        let hints = &hints[..1 + usize::from(self.fixture.request.chart().is_some())];
        PageView::of(PageContent::Moving(paint), context.menu_hints(hints))
    }
}
