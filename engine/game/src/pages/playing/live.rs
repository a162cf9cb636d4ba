//! A performance that takes keys, and can be paused and counted back in.

use std::time::Instant;

use anyhow::Result;
use downbeat_sim::{Play, SimState, Time};
use downbeat_synth::Sound;

use super::hands::Hands;
use crate::context::Context;
use crate::pages::cursor::{CONFIRM, Cursor, UP_DOWN};
use crate::pages::pause::{CountIn, Pause};
use crate::pages::{PageContent, PageView, Press};
use crate::play::{PlaySession, SessionOptions};
use crate::present::Comparison;
use crate::request::Request;
use crate::settings::Control;
use downbeat_handles::{Interruption, Key, Motion};
use downbeat_library::Stems;
use downbeat_view::{Hint, Menu};

/// How the music comes in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MusicEntry {
    Top,
    /// A bar or two before the first note, if that saves any waiting.
    PastIntro,
    /// On the next bar of what is playing.
    NextBar,
}

enum RunState {
    Running,
    Paused(Pause),
    CountIn(CountIn),
}

pub(super) struct LivePlay {
    pub request: Request,
    pub session: PlaySession,
    hands: Hands,
    state: RunState,
}

fn perform(
    context: &Context,
    request: &Request,
    play: Play,
    comparison: Comparison,
) -> PlaySession {
    let (about, song, style) = (request.about(), Some(&*request.song), request.style());
    let (chart, foreseeable) = (request.chart(), !request.has_human());
    let options = SessionOptions { about, song, chart, style, foreseeable, comparison };
    PlaySession::new(context, play, options)
}

impl LivePlay {
    pub fn start(
        context: &mut Context,
        (request, play): (Request, Play),
        comparison: Comparison,
        (stems, entry): (Stems, MusicEntry),
    ) -> Self {
        let hands = Hands::new(&request, play.setup());
        let mut session = perform(context, &request, play, comparison);
        if entry == MusicEntry::PastIntro {
            session.skip_intro();
        }
        match entry {
            MusicEntry::NextBar => session.start_music_on_next_bar(context, stems),
            _ => session.start_music(context, Some(&request.song), stems),
        }
        Self { request, session, hands, state: RunState::Running }
    }

    /// Starts `request` afresh on the same music, to be heard `at`, or else when a pause ends.
    pub fn start_over(
        &mut self,
        context: &mut Context,
        comparison: Comparison,
        at: Instant,
    ) -> Result<()> {
        let play = self.request.fresh_play(context.is_tap_only(), &mut context.dice)?;
        let next = perform(context, &self.request, play, comparison);
        self.session.give_way_to(&mut context.audio, next);
        match self.pause_mut() {
            Some(pause) => pause.needs_count_in = false,
            None => self.run(context, at),
        }
        Ok(())
    }

    /// A section of the story starts with its music, so its first note is counted in: when that
    /// count ends, and how long a beat is.
    fn opening_count(&self) -> Option<(Time, Time)> {
        let section = self.request.section().filter(|section| !section.is_duel())?;
        let tempo = self.session.play.setup().tempo();
        Some((section.first_note(tempo), tempo.tempo_at(Time::ZERO).beat.time()))
    }

    pub fn count_opening_in(&self, context: &mut Context) {
        let Some((end, beat)) = self.opening_count() else { return };
        (1..=3).for_each(|n| context.audio.sound_at(Sound::CountIn, 1.0, Some(end - beat * n)));
    }

    pub fn time(&self, context: &Context, at: Instant) -> Time {
        self.session.time(context, at)
    }

    /// Makes the play final as it now stands.
    pub fn commit(&mut self, context: &Context) {
        self.session.play.commit(self.time(context, context.now).tick());
    }

    pub fn control(&self, context: &Context, key: Key) -> Option<Control> {
        context.settings.keys.control(self.hands.group, key)
    }

    /// For a pair that go down and up. The lanes have the first claim on every key.
    pub fn hot_key_hint(
        &self,
        context: &Context,
        controls: [Control; 2],
        does: &str,
    ) -> Option<Hint> {
        let is_free =
            |key: &Key| key.is_pad() == context.on_pad && self.control(context, *key).is_none();
        let label = |control| {
            Some(context.settings.keys.keys(control).into_iter().find(is_free)?.short_label())
        };
        let [less, more] = controls.map(label);
        Some(Hint { keys: format!("{} {}", less?, more?), does: does.into() })
    }

    /// Passes on what the simulation should know, and returns whether the press was meant for it.
    pub fn act(&mut self, context: &Context, press: Press, control: Control) -> bool {
        let Some(actor) = self.hands.actor(control) else { return false };
        // Keys are tracked even in a pause.
        let is_news = press.motion != Motion::Repeat && self.hands.track(context, press, actor);
        let counts = match &self.state {
            RunState::Running => true,
            RunState::CountIn(count_in) => count_in.lets_in(press.at),
            RunState::Paused(pause) => return pause.is_sudden(press.at),
        };
        if is_news && counts {
            let down = press.motion == Motion::Down;
            self.session.input(self.time(context, press.at), actor, down);
        }
        true
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.state, RunState::Paused(_))
    }

    pub fn pause_mut(&mut self) -> Option<&mut Pause> {
        if let RunState::Paused(pause) = &mut self.state { Some(pause) } else { None }
    }

    pub fn pause(&mut self, context: &mut Context, why: Option<Interruption>) {
        // A loop goes on after its ending, and so can still be paused.
        let is_over = self.session.play.sim().is_over() && !self.request.is_practice();
        if let RunState::Paused(pause) = &mut self.state {
            // The sound coming back must not resume a play that the player has since left.
            if pause.why == Some(Interruption::SoundLost) {
                pause.why = why;
            }
        } else if !is_over {
            context.audio.conductor.pause();
            self.session.forget_sounds_after(self.time(context, context.now));
            self.state = RunState::Paused(Pause::new(why, context.now));
        }
    }

    pub fn resume(&mut self, context: &mut Context) {
        let RunState::Paused(pause) = &self.state else { return };
        if !pause.needs_count_in {
            return self.run(context, context.now);
        }
        let (tempo, time) = (self.session.play.setup().tempo(), self.time(context, context.now));
        self.state = RunState::CountIn(CountIn::start(context, tempo, time));
    }

    fn run(&mut self, context: &mut Context, at: Instant) {
        context.audio.conductor.resume_at(at);
        self.state = RunState::Running;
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
        if matches!(&self.state, RunState::Paused(pause) if waiting(pause)) {
            self.resume(context);
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        let clock = context.audio.conductor.clock();
        if matches!(self.state, RunState::CountIn(_)) && clock.is_running(context.now) {
            self.state = RunState::Running;
            let time = self.time(context, context.now);
            let now = self.session.play.prediction().at(time.tick(), &mut Vec::new());
            if let SimState::Lanes(lanes) = now.sim().state() {
                for (actor, down) in self.hands.catch_up(lanes) {
                    self.session.input(time, actor, down);
                }
            }
        }
        self.session.update(&mut context.audio, context.now, Time::LIMIT);
    }

    /// `menu` is what a pause offers.
    pub fn picture(&self, context: &Context, menu: impl FnOnce() -> Menu) -> PageView {
        let subject = PageContent::Moving(self.session.painter(context, Time::LIMIT));
        if let RunState::Paused(pause) = &self.state {
            let mut hints = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "go")]);
            hints.push(context.hint(&[Control::Pause], "resume"));
            return PageView { menu: Some(pause.dress(menu())), ..PageView::of(subject, hints) };
        }
        let has_lanes = self.request.has_human() && !self.hands.lanes.is_empty();
        let lanes = has_lanes.then(|| context.hint(&self.hands.lanes, "hit"));
        let pause = if self.request.is_practice() { "set loop" } else { "pause" };
        let hints = lanes.into_iter().chain([context.hint(&[Control::Pause], pause)]).collect();
        let opening = self.opening_count().and_then(|(end, beat)| {
            let start = context.audio.conductor.clock().instant_of(end - beat * 3)?;
            (start <= context.now).then(|| CountIn::from(start, beat))
        });
        let count_in =
            if let RunState::CountIn(count_in) = self.state { Some(count_in) } else { opening };
        PageView { count_in, ..PageView::of(subject, hints) }
    }
}
