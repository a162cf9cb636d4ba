//! A lane level or a duel, being played.

use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_sim::{Action, Ending, Setup, Side, State, Time};

use downbeat_synth::Sound;

use super::cursor::{Ask, CONFIRM, Cursor, UP_DOWN};
use super::pause::{Choice, CountIn, Pause};
use super::results::ResultsPage;
use super::{Next, Page, Picture, Press, Subject};
use crate::context::Context;
use crate::keeping::{Kept, keep};
use crate::performance::Performance;
use crate::request::{Mode, Player, Request};
use crate::settings::{Control, Group};
use crate::{Interruption, Key, Motion};

/// A press this near the end of a count-in is meant for the first note after it.
const EAGER: Duration = Duration::from_millis(100);

enum Flow {
    Running,
    Paused(Pause),
    CountIn(CountIn),
}

pub(crate) struct Playing {
    request: Request,
    performance: Performance,
    flow: Flow,
    /// The keys that are down, and what each is holding.
    held: Vec<(Key, (Side, Action))>,
    kept: Option<Kept>,
}

impl Playing {
    /// Starts the music.
    pub fn new(context: &mut Context, request: Request) -> Result<Self> {
        request.check_keys(&context.settings.keys)?;
        let (play, stems) = (request.play(context.is_tap_only())?, request.stems()?);
        let about = (request.about(), !request.has_human());
        let music = (Some(&*request.song), Some(stems));
        let performance = Performance::start(context, play, about, music, request.style());
        let playing =
            Self { request, performance, flow: Flow::Running, held: Vec::new(), kept: None };
        if let Some((end, beat)) = playing.opening_count() {
            (1..=3)
                .for_each(|n| context.speakers.sound_at(Sound::CountIn, 1.0, Some(end - beat * n)));
        }
        Ok(playing)
    }

    /// With the control of each lane.
    fn controls(&self) -> (Group, Vec<Control>) {
        match self.performance.play.setup() {
            Setup::Lanes(setup) => {
                Group::of_lanes(setup.chart.lanes(), self.request.song.section.is_some())
            }
            Setup::Duel(_) => (Group::Duel, Vec::new()),
        }
    }

    /// A section of the story starts with its music, so its first note is counted in: when that
    /// count ends, and how long a beat is.
    fn opening_count(&self) -> Option<(Time, Time)> {
        let section = self.request.song.section.filter(|section| !section.is_duel())?;
        let tempo = self.performance.play.setup().tempo();
        Some((section.first_note(tempo), tempo.tempo_at(Time::ZERO).beat.time()))
    }

    fn time(&self, context: &Context, at: Instant) -> Time {
        self.performance.time(&context.speakers.conductor.clock(), at)
    }

    /// Who acts when this control is pressed. Someone alone in a duel may use either side's keys.
    fn actor(&self, control: Control) -> Option<(Side, Action)> {
        let (side, action) = match control.action()? {
            (side, Action::Lane(_)) => (
                side,
                Action::Lane(self.controls().1.iter().position(|own| *own == control)? as u8),
            ),
            (_, Action::Skill) if self.request.song.section.is_none() => return None,
            actor => actor,
        };
        let side = match self.request.mode {
            Mode::Lanes(options) => Some(side).filter(|_| !options.auto),
            Mode::Duel(options) => [side, side.other()]
                .into_iter()
                .find(|side| options.players[*side] == Player::Human),
        };
        Some((side?, action))
    }

    /// Keeps `held` true even in a pause, and passes on what the simulation should know.
    fn track(&mut self, context: &Context, press: Press, actor: (Side, Action)) {
        let down = press.motion == Motion::Down;
        self.held.retain(|(key, _)| *key != press.key);
        let held_by_another = self.held.iter().any(|(_, other)| *other == actor);
        // With no release to come, nothing is known to be held.
        if down && (press.key.is_pad() || !context.is_tap_only()) {
            self.held.push((press.key, actor));
        }
        let counts = match &self.flow {
            Flow::Running => true,
            Flow::CountIn(count_in) => press.at + EAGER >= count_in.end(),
            Flow::Paused(_) => false,
        };
        let is_lane = matches!(actor.1, Action::Lane(_));
        if counts && (down || is_lane && !held_by_another) {
            self.performance.input(self.time(context, press.at), actor, down);
        }
    }

    fn pause(&mut self, context: &mut Context, why: Option<Interruption>) {
        if let Flow::Paused(pause) = &mut self.flow {
            // The sound coming back must not resume a play that the player has since left.
            if pause.why == Some(Interruption::SoundLost) {
                pause.why = why;
            }
        } else if !self.performance.play.sim().is_over() {
            context.speakers.conductor.pause();
            self.performance.forget_sounds_after(self.time(context, context.now));
            self.flow = Flow::Paused(Pause { why, since: context.now, cursor: Cursor(0) });
        }
    }

    fn resume(&mut self, context: &mut Context) {
        let (tempo, time) =
            (self.performance.play.setup().tempo(), self.time(context, context.now));
        self.flow = Flow::CountIn(CountIn::start(context, tempo, time));
    }

    /// Releases the lanes whose keys came up during a pause, and takes hold again of what had slipped.
    fn catch_up_with_keys(&mut self, time: Time) {
        let now = self.performance.play.outlook().at(time.tick(), &mut Vec::new());
        let (State::Lanes(lanes), true) = (now.sim().state(), self.request.has_human()) else {
            return;
        };
        for lane in 0..lanes.setup().chart.lanes() {
            let actor = (Side::One, Action::Lane(lane));
            let is_held = self.held.iter().any(|(_, held)| *held == actor);
            let differs = if is_held { lanes.is_slipping(lane) } else { lanes.is_down(lane) };
            if differs {
                self.performance.input(time, actor, is_held);
            }
        }
    }

    fn retry(&mut self, context: &mut Context) -> Next {
        self.closed(context);
        let again = Self::new(context, self.request.clone());
        context.tried(again).map_or(Next::Close, |again| Next::Replace(Box::new(again)))
    }

    fn pause_key(&mut self, context: &mut Context, press: Press, pauses: bool) -> Next {
        let Flow::Paused(pause) = &mut self.flow else { return Next::Stay };
        let ask = pause.cursor.key(context, press, Pause::CHOICES.len());
        let choice = match ask {
            _ if pauses => Choice::Resume,
            Some(Ask::Confirm) => Pause::CHOICES[pause.cursor.0],
            // Q quits, as it does everywhere. A pad's Back must not end a play by accident.
            Some(Ask::Back) if !press.key.is_pad() => Choice::Quit,
            Some(Ask::Back) => Choice::Resume,
            _ => return Next::Stay,
        };
        match choice {
            Choice::Resume => self.resume(context),
            Choice::Retry => return self.retry(context),
            Choice::Quit => return Next::Close,
        }
        Next::Stay
    }

    fn keep(&mut self, context: &mut Context) -> &Kept {
        self.kept.get_or_insert_with(|| keep(context, &self.request, &self.performance.play))
    }
}

impl Page for Playing {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let control = context.settings.keys.control(self.controls().0, press.key);
        let actor = control.and_then(|control| self.actor(control));
        // The lanes have a rule of their own for auto-repeat.
        if press.is_rapid && control.is_some_and(|control| !matches!(control, Control::Lane { .. }))
        {
            return Next::Stay;
        }
        if let Some(actor) = actor.filter(|_| press.motion != Motion::Repeat) {
            self.track(context, press, actor);
        }
        match (&self.flow, control.filter(|_| press.motion == Motion::Down)) {
            (_, Some(Control::Retry)) => return self.retry(context),
            (Flow::Paused(pause), _) if actor.is_some() && pause.is_sudden(press.at) => {}
            (Flow::Paused(_), control) => {
                return self.pause_key(context, press, control == Some(Control::Pause));
            }
            (_, Some(Control::Pause)) => self.pause(context, None),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let time = self.time(context, context.now);
        let clock = context.speakers.conductor.clock();
        if matches!(self.flow, Flow::CountIn(_)) && clock.is_running(context.now) {
            self.flow = Flow::Running;
            self.catch_up_with_keys(time);
        }
        self.performance.update(&mut context.speakers, context.now, Time::LIMIT);
        let sim = self.performance.play.sim();
        if !sim.is_over() {
            return Next::Stay;
        }
        let failed = matches!(sim.state(), State::Lanes(l) if l.ending() == Some(Ending::Failed));
        if failed && self.kept.is_none() {
            self.performance.fade_music(&mut context.speakers);
        }
        let is_done = time >= sim.tick().end() + self.performance.linger();
        let kept = self.keep(context).clone();
        if !is_done {
            return Next::Stay;
        }
        let request = Some(self.request.clone());
        Next::Replace(Box::new(ResultsPage::new(context, &self.performance, kept, request)))
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let wake = self.performance.next_wake(&context.speakers.conductor.clock(), context.now);
        Some(wake).filter(|_| !matches!(self.flow, Flow::Paused(_)))
    }

    fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        // Releases may never come.
        if why != Interruption::SoundLost {
            self.held.clear();
        }
        // Nobody's score is at stake while bots play in the background.
        if self.request.has_human()
            || !matches!(why, Interruption::FocusLost | Interruption::PadLost)
        {
            self.pause(context, Some(why));
        }
    }

    fn sound_is_back(&mut self, context: &mut Context) {
        let waiting = |p: &Pause| p.why == Some(Interruption::SoundLost) && p.cursor == Cursor(0);
        if matches!(&self.flow, Flow::Paused(pause) if waiting(pause)) {
            self.resume(context);
        }
    }

    fn play(&self) -> Option<&downbeat_sim::Play> {
        Some(&self.performance.play)
    }

    fn closed(&mut self, context: &mut Context) {
        if self.kept.is_none() {
            self.performance.play.commit(self.time(context, context.now).tick());
            self.keep(context);
        }
    }

    fn picture(&self, context: &Context) -> Picture {
        let hint = |control, does| context.hint(&[control], does);
        let hints = match (&self.flow, self.controls().1) {
            (Flow::Paused(_), _) => {
                let menu = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "go")]);
                [menu, vec![hint(Control::Pause, "resume")]].concat()
            }
            (_, lanes) => {
                let lanes = (self.request.has_human() && !lanes.is_empty())
                    .then(|| context.hint(&lanes, "hit"));
                let others = [hint(Control::Pause, "pause"), hint(Control::Retry, "start again")];
                lanes.into_iter().chain(others).collect()
            }
        };
        let opening = self.opening_count().and_then(|(end, beat)| {
            let start = context.speakers.conductor.clock().instant_of(end - beat * 3)?;
            (start <= context.now).then(|| CountIn::from(start, beat))
        });
        Picture {
            menu: if let Flow::Paused(pause) = &self.flow { Some(pause.menu()) } else { None },
            count_in: if let Flow::CountIn(count_in) = self.flow {
                Some(count_in)
            } else {
                opening
            },
            ..Picture::of(Subject::Moving(self.performance.painter(Time::LIMIT)), hints)
        }
    }
}
