//! A duel against someone on another machine. One's own presses are answered at once, and a blow is
//! shown only when both sides have confirmed it.

use std::mem::{Discriminant, discriminant};
use std::time::{Duration, Instant};

use downbeat_handles::Motion;
use downbeat_net::{STAMP_LAG, Sight, is_blow};
use downbeat_sim::{Event, EventKind, Sim, Time};

use super::cueing::Cueing;
use crate::context::Context;
use crate::online::Fixture;
use crate::pages::results::ResultsPage;
use crate::pages::{Next, Page, PageContent, PageView, Press};
use crate::play::PlaySession;
use crate::present::recent;
use crate::settings::{Control, Group};

/// The rival waits on this side's confirmations, so they go out often.
const WAKE: Duration = Duration::from_millis(3);
/// An event may be foreseen, and then confirmed, this much later.
const SOUNDED_MEMORY: Time = Time::from_seconds(5);

pub(super) struct OnlineDuelPage {
    fixture: Fixture,
    seat: usize,
    /// Its play is filled in only at the end.
    session: PlaySession,
    cueing: Cueing,
    sim: Sim,
    /// The confirmed events, with each blow dated from when it was learnt of, so that all of it is seen.
    confirmed: Vec<Event>,
    foreseen: Vec<Event>,
    sounded: Vec<(Time, Discriminant<EventKind>)>,
    /// When the results follow, once it has been won.
    ends_at: Option<Time>,
}

impl OnlineDuelPage {
    pub fn new(fixture: Fixture, seat: usize, session: PlaySession) -> Self {
        let (sim, (cueing, confirmed, foreseen, sounded, ends_at)) =
            (session.play.sim().clone(), <_>::default());
        Self { fixture, seat, session, cueing, sim, confirmed, foreseen, sounded, ends_at }
    }

    /// Never before those that are already shown, since a picture wants them in order.
    fn dated(&self, event: &Event, now: Time) -> Event {
        let time = if is_blow(event) { event.time.max(now) } else { event.time };
        Event { time: self.confirmed.last().map_or(time, |last| last.time.max(time)), ..*event }
    }

    /// Returns whether there is still a duel to show.
    fn look(&mut self, context: &mut Context, time: Time) -> bool {
        let Some(visit) = &mut context.visit else { return false };
        if context.audio.conductor.clock().is_running(context.now) {
            visit.guest.confirm((time - STAMP_LAG).tick());
        }
        visit.send(context.now);
        let Some(bout) = visit.bout(self.fixture.number) else { return false };
        let (play, Sight { sim, foreseen, answers }) =
            (bout.play(self.seat), bout.sight(self.seat, time));
        let new = &play.events()[self.confirmed.len()..];
        for event in answers.iter().chain(new).chain(&foreseen) {
            let mark = (event.time, discriminant(&event.what));
            if !self.sounded.contains(&mark) {
                self.session.sound(&mut context.audio, event);
                self.sounded.push(mark);
            }
        }
        let settled = play.sim().tick().end();
        self.sounded.retain(|(at, _)| *at + SOUNDED_MEMORY > settled);
        for event in new.iter().filter(|event| matches!(event.what, EventKind::Fired(_))) {
            tracing::info!("a blow was late by {:.0} ms", downbeat_text::millis(time - event.time));
        }
        new.iter().for_each(|event| self.confirmed.push(self.dated(event, time)));
        self.foreseen = foreseen.iter().map(|event| self.dated(event, time)).collect();
        self.sim = sim;
        if play.sim().is_over() {
            (self.session.play, self.ends_at) = (play.clone(), Some(time + self.session.linger()));
        }
        self.ends_at.is_some() || !bout.has_ended(self.seat) && visit.ending().is_none()
    }
}

impl Page for OnlineDuelPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let control = context.settings.keys.control(Group::Duel, press.key);
        let time = self.session.time(context, press.at);
        let is_press = press.motion == Motion::Down && !press.is_rapid && self.cueing.counts(press);
        let action = control.and_then(Control::action).filter(|_| is_press);
        if self.ends_at.is_some() {
            return Next::Stay;
        } else if control == Some(Control::Pause) && self.cueing.gives_up(context, press) {
            return Next::Close;
        } else if let Some(((_, action), visit)) = action.zip(context.visit.as_mut()) {
            visit.guest.press(time, action);
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        match self.ends_at {
            Some(end) if self.session.time(context, context.now) < end => return Next::Stay,
            Some(_) => {
                return Next::Replace(Box::new(ResultsPage::of_match(context, &self.session)));
            }
            None => self.cueing.follow(context, &mut self.session),
        }
        if !self.look(context, self.session.time(context, context.now)) {
            context.notice = None;
            return Next::Close;
        }
        if self.ends_at.is_some() {
            // The last blow may have come during a hold.
            context.audio.conductor.resume(Duration::ZERO);
        }
        self.session.click_ahead(&mut context.audio, self.sim.state(), context.now);
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Some(context.now + WAKE)
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.session)
    }

    fn picture(&self, context: &Context) -> PageView {
        let events = [recent(&self.confirmed), &self.foreseen].concat();
        let subject =
            PageContent::Moving(self.session.painter_of(context, self.sim.clone(), events));
        PageView {
            count_in: self.cueing.count_in,
            ..PageView::of(subject, vec![Cueing::hint(context)])
        }
    }
}
