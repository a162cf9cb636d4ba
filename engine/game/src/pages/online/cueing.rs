//! A player's music in an online match. It starts and stops when the room says so, and no key pauses it.

use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_handles::Motion;
use downbeat_net::{Cue, Match};
use downbeat_sim::Play;
use downbeat_view::Hint;

use crate::context::Context;
use crate::online::{Fixture, Visit};
use crate::pages::Press;
use crate::pages::pause::CountIn;
use crate::play::{PlaySession, SessionOptions};
use crate::present::Comparison;
use crate::settings::Control;

/// A second press within this gives the match up.
const GIVING_UP_TIME: Duration = Duration::from_secs(2);

/// A fresh play of `seat`, with no music yet.
pub(super) fn session_for(
    context: &Context,
    (fixture, bout): (&Fixture, &Match),
    seat: usize,
) -> PlaySession {
    let Fixture { request, .. } = fixture;
    let options = SessionOptions {
        about: fixture.about(bout, seat),
        song: Some(&request.song),
        chart: request.chart(),
        style: None,
        foreseeable: fixture.seat.is_none(),
        comparison: Comparison::None,
    };
    PlaySession::new(context, Play::new(bout.play(seat).setup().clone()), options)
}

/// Loads the music, and holds it at its start.
pub(super) fn cue_up(
    context: &mut Context,
    fixture: &Fixture,
    session: &mut PlaySession,
) -> Result<()> {
    let stems = fixture.request.prepare(&context.settings.keys)?;
    session.start_music(context, Some(&fixture.request.song), stems);
    context.audio.conductor.pause();
    Ok(())
}

#[derive(Default)]
pub(super) struct Cueing {
    /// `None` while the music is held.
    pub count_in: Option<CountIn>,
    asked_to_give_up: Option<Instant>,
}

impl Cueing {
    pub fn follow(&mut self, context: &mut Context, session: &mut PlaySession) {
        let now = session.time(context, context.now);
        match context.visit.as_mut().and_then(|visit| visit.guest.cue(now)) {
            Some(Cue::Go(wait)) => {
                (self.count_in, context.notice) =
                    (Some(CountIn::ending_with_others(context, wait)), None);
            }
            Some(Cue::Hold) => {
                context.audio.conductor.pause();
                self.count_in = None;
            }
            None => {}
        }
        let place = session.time(context, context.now);
        let Some(visit) = &mut context.visit else { return };
        if self.count_in.is_none() {
            visit.guest.wait(place);
            session.forget_sounds_after(place);
        }
        if !visit.guest.is_connected() {
            context.tell("Your connection is lost. Trying again for 30 seconds.");
        } else if self.count_in.is_none() && self.asked_to_give_up.is_none() {
            let line = waiting_for(visit);
            context.tell(line);
        }
        self.asked_to_give_up.take_if(|at| *at + GIVING_UP_TIME < context.now);
    }

    pub fn counts(&self, press: Press) -> bool {
        self.count_in.is_some_and(|count_in| count_in.lets_in(press.at))
    }

    /// Returns whether this press of the pause key gave the match up.
    pub fn gives_up(&mut self, context: &mut Context, press: Press) -> bool {
        if press.motion != Motion::Down || press.is_rapid {
            return false;
        }
        let is_sure = self.asked_to_give_up.replace(context.now).is_some();
        let key = context.hint(&[Control::Pause], "").keys;
        match context.visit.as_mut().filter(|_| is_sure) {
            Some(visit) => {
                visit.guest.quit();
                context.notice = None;
            }
            None => context.tell(format!("An online match has no pause. {key} again gives it up.")),
        }
        is_sure
    }

    pub fn hint(context: &Context) -> Hint {
        context.hint(&[Control::Pause], "give up")
    }
}

fn waiting_for(visit: &Visit) -> String {
    let (room, own) = (visit.guest.room(), visit.guest.own().map(|own| own.id));
    let seats = room.card.iter().flat_map(|card| &card.seats);
    let others: Vec<_> = seats.filter(|seat| Some(seat.member) != own).collect();
    match others[..] {
        [seat] if room.member(seat.member).is_some_and(|it| it.is_away) => {
            format!("{} lost their connection, and has 30 seconds to come back.", seat.name)
        }
        [seat] => format!("Waiting for {}…", seat.name),
        _ => "Waiting for the others…".into(),
    }
}
