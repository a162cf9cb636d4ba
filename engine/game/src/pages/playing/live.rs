//! A performance that takes keys, and can be paused and counted back in.

use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_sim::{Play, State, Time};
use downbeat_synth::Sound;

use super::hands::Hands;
use crate::context::Context;
use crate::pages::cursor::{CONFIRM, Cursor, UP_DOWN};
use crate::pages::pause::{CountIn, Pause};
use crate::pages::{Picture, Press, Subject};
use crate::performance::{Billing, Performance};
use crate::picture::Company;
use crate::request::Request;
use crate::settings::Control;
use crate::songs::Stems;
use crate::view::Menu;
use crate::{Interruption, Key, Motion};

/// A press this near the end of a count-in is meant for the first note after it.
const EAGER: Duration = Duration::from_millis(100);

/// How the music comes in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Top,
    /// A bar or two before the first note, if that saves any waiting.
    PastIntro,
    /// On the next bar of what is playing.
    NextBar,
}

enum Flow {
    Running,
    Paused(Pause),
    CountIn(CountIn),
}

pub(super) struct Live {
    pub request: Request,
    pub performance: Performance,
    hands: Hands,
    flow: Flow,
}

fn perform(context: &Context, request: &Request, play: Play, company: Company) -> Performance {
    let (about, song, style) = (request.about(), Some(&*request.song), request.style());
    let foreseeable = !request.has_human();
    Performance::new(context, play, Billing { about, song, style, foreseeable, company })
}

impl Live {
    pub fn start(
        context: &mut Context,
        (request, play): (Request, Play),
        company: Company,
        (stems, entry): (Stems, Entry),
    ) -> Self {
        let hands = Hands::new(&request, play.setup());
        let mut performance = perform(context, &request, play, company);
        if entry == Entry::PastIntro {
            performance.skip_intro();
        }
        match entry {
            Entry::NextBar => performance.start_music_on_next_bar(context, stems),
            _ => performance.start_music(context, Some(&request.song), stems),
        }
        Self { request, performance, hands, flow: Flow::Running }
    }

    /// Starts `request` afresh on the same music, to be heard `at`, or else when a pause ends.
    pub fn start_over(
        &mut self,
        context: &mut Context,
        company: Company,
        at: Instant,
    ) -> Result<()> {
        let play = self.request.play(context.is_tap_only())?;
        let next = perform(context, &self.request, play, company);
        self.performance.give_way_to(&mut context.speakers, next);
        match self.pause_mut() {
            Some(pause) => pause.needs_count_in = false,
            None => self.run(context, at),
        }
        Ok(())
    }

    /// A section of the story starts with its music, so its first note is counted in: when that
    /// count ends, and how long a beat is.
    fn opening_count(&self) -> Option<(Time, Time)> {
        let section = self.request.song.section.filter(|section| !section.is_duel())?;
        let tempo = self.performance.play.setup().tempo();
        Some((section.first_note(tempo), tempo.tempo_at(Time::ZERO).beat.time()))
    }

    pub fn count_opening_in(&self, context: &mut Context) {
        let Some((end, beat)) = self.opening_count() else { return };
        (1..=3).for_each(|n| context.speakers.sound_at(Sound::CountIn, 1.0, Some(end - beat * n)));
    }

    pub fn time(&self, context: &Context, at: Instant) -> Time {
        self.performance.time(&context.speakers.conductor.clock(), at)
    }

    /// Makes the play final as it now stands.
    pub fn commit(&mut self, context: &Context) {
        self.performance.play.commit(self.time(context, context.now).tick());
    }

    pub fn control(&self, context: &Context, key: Key) -> Option<Control> {
        context.settings.keys.control(self.hands.group, key)
    }

    /// Passes on what the simulation should know, and returns whether the press was meant for it.
    pub fn act(&mut self, context: &Context, press: Press, control: Control) -> bool {
        let Some(actor) = self.hands.actor(control) else { return false };
        // Keys are tracked even in a pause.
        let is_news = press.motion != Motion::Repeat && self.hands.track(context, press, actor);
        let counts = match &self.flow {
            Flow::Running => true,
            Flow::CountIn(count_in) => press.at + EAGER >= count_in.end(),
            Flow::Paused(pause) => return pause.is_sudden(press.at),
        };
        if is_news && counts {
            let down = press.motion == Motion::Down;
            self.performance.input(self.time(context, press.at), actor, down);
        }
        true
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.flow, Flow::Paused(_))
    }

    pub fn pause_mut(&mut self) -> Option<&mut Pause> {
        if let Flow::Paused(pause) = &mut self.flow { Some(pause) } else { None }
    }

    pub fn pause(&mut self, context: &mut Context, why: Option<Interruption>) {
        // A loop goes on after its ending, and so can still be paused.
        let is_over = self.performance.play.sim().is_over() && !self.request.is_practice();
        if let Flow::Paused(pause) = &mut self.flow {
            // The sound coming back must not resume a play that the player has since left.
            if pause.why == Some(Interruption::SoundLost) {
                pause.why = why;
            }
        } else if !is_over {
            context.speakers.conductor.pause();
            self.performance.forget_sounds_after(self.time(context, context.now));
            self.flow = Flow::Paused(Pause::new(why, context.now));
        }
    }

    pub fn resume(&mut self, context: &mut Context) {
        let Flow::Paused(pause) = &self.flow else { return };
        if !pause.needs_count_in {
            return self.run(context, context.now);
        }
        let (tempo, time) =
            (self.performance.play.setup().tempo(), self.time(context, context.now));
        self.flow = Flow::CountIn(CountIn::start(context, tempo, time));
    }

    fn run(&mut self, context: &mut Context, at: Instant) {
        context.speakers.conductor.resume_at(at);
        self.flow = Flow::Running;
    }

    pub fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        if why != Interruption::SoundLost {
            self.hands.let_go();
        }
        // Nobody's score is at stake while bots play in the background.
        if self.request.has_human()
            || !matches!(why, Interruption::FocusLost | Interruption::PadLost)
        {
            self.pause(context, Some(why));
        }
    }

    pub fn sound_is_back(&mut self, context: &mut Context) {
        let waiting = |p: &Pause| p.why == Some(Interruption::SoundLost) && p.cursor == Cursor(0);
        if matches!(&self.flow, Flow::Paused(pause) if waiting(pause)) {
            self.resume(context);
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        let clock = context.speakers.conductor.clock();
        if matches!(self.flow, Flow::CountIn(_)) && clock.is_running(context.now) {
            self.flow = Flow::Running;
            let time = self.time(context, context.now);
            let now = self.performance.play.outlook().at(time.tick(), &mut Vec::new());
            if let State::Lanes(lanes) = now.sim().state() {
                for (actor, down) in self.hands.catch_up(lanes) {
                    self.performance.input(time, actor, down);
                }
            }
        }
        self.performance.update(&mut context.speakers, context.now, Time::LIMIT);
    }

    /// `menu` is what a pause offers.
    pub fn picture(&self, context: &Context, menu: impl FnOnce() -> Menu) -> Picture {
        let subject = Subject::Moving(self.performance.painter(context, Time::LIMIT));
        if let Flow::Paused(pause) = &self.flow {
            let mut hints = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "go")]);
            hints.push(context.hint(&[Control::Pause], "resume"));
            return Picture { menu: Some(pause.dress(menu())), ..Picture::of(subject, hints) };
        }
        let has_lanes = self.request.has_human() && !self.hands.lanes.is_empty();
        let lanes = has_lanes.then(|| context.hint(&self.hands.lanes, "hit"));
        let pause = if self.request.is_practice() { "set loop" } else { "pause" };
        let hints = lanes.into_iter().chain([context.hint(&[Control::Pause], pause)]).collect();
        let opening = self.opening_count().and_then(|(end, beat)| {
            let start = context.speakers.conductor.clock().instant_of(end - beat * 3)?;
            (start <= context.now).then(|| CountIn::from(start, beat))
        });
        let count_in =
            if let Flow::CountIn(count_in) = self.flow { Some(count_in) } else { opening };
        Picture { count_in, ..Picture::of(subject, hints) }
    }
}
