//! One's own play in an online race. It is judged here, as it would be offline, and passed on.

use std::time::Instant;

use downbeat_handles::{Interruption, Motion};
use downbeat_sim::Time;

use super::cueing::Cueing;
use super::standings::{StandingsPage, with_placings};
use crate::context::Context;
use crate::online::Fixture;
use crate::pages::hot_keys::{HotKey, change_scroll_speed};
use crate::pages::playing::Hands;
use crate::pages::results::ResultsPage;
use crate::pages::{Next, Page, PageContent, PageView, Press};
use crate::play::PlaySession;
use crate::settings::Control;

pub(super) struct OnlineRacePage {
    fixture: Fixture,
    seat: usize,
    session: PlaySession,
    hands: Hands,
    cueing: Cueing,
}

impl OnlineRacePage {
    pub fn new(fixture: Fixture, seat: usize, session: PlaySession) -> Self {
        let hands = Hands::new(&fixture.request, session.play.setup());
        Self { fixture, seat, session, hands, cueing: Cueing::default() }
    }
}

impl Page for OnlineRacePage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let control = context.settings.keys.control(self.hands.group, press.key);
        if let Some(actor) = control.and_then(|control| self.hands.actor(control)) {
            let is_news = press.motion != Motion::Repeat && self.hands.track(context, press, actor);
            if is_news && self.cueing.counts(press) {
                self.session.input(
                    self.session.time(context, press.at),
                    actor,
                    press.motion == Motion::Down,
                );
            }
        } else if control == Some(Control::Pause) && !self.session.play.sim().is_over() {
            return if self.cueing.gives_up(context, press) { Next::Close } else { Next::Stay };
        } else if let Some(HotKey::ScrollSpeed(step)) = HotKey::of(context, press) {
            change_scroll_speed(context, step);
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.session.update(&mut context.audio, context.now, Time::LIMIT);
        self.cueing.follow(context, &mut self.session);
        let (play, time) = (&self.session.play, self.session.time(context, context.now));
        let (sim, number) = (play.sim(), self.fixture.number);
        let is_on = |visit: &&mut crate::online::Visit| {
            visit.ending().is_none() && visit.bout(number).is_some()
        };
        match context.visit.as_mut().filter(is_on) {
            Some(visit) if self.cueing.count_in.is_some() => {
                visit.guest.race(play.inputs(), sim.tick(), sim.is_over());
                visit.send(context.now);
            }
            None if !sim.is_over() => return Next::Close,
            _ => {}
        }
        if !sim.is_over() || time < sim.tick().end() + self.session.linger() {
            return Next::Stay;
        }
        let details = Box::new(ResultsPage::of_match(context, &self.session));
        Next::Replace(Box::new(StandingsPage::online(
            context,
            (number, Some(self.seat)),
            Some(details),
        )))
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Some(self.session.next_wake(&context.audio.conductor.clock(), context.now))
    }

    fn interrupt(&mut self, _: &mut Context, why: Interruption) {
        if why != Interruption::SoundLost {
            self.hands.let_go();
        }
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.session)
    }

    fn picture(&self, context: &Context) -> PageView {
        let bout = context.visit.as_ref().and_then(|visit| visit.bout(self.fixture.number));
        let paint = with_placings(self.session.painter(context, Time::LIMIT), bout, self.seat);
        let hints = vec![context.hint(&self.hands.lanes, "hit"), Cueing::hint(context)];
        PageView {
            count_in: self.cueing.count_in,
            ..PageView::of(PageContent::Moving(paint), hints)
        }
    }
}
