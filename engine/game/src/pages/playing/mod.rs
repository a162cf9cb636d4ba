//! The page of a lane level or a duel that is being played. `LivePlay` is the play itself, and a
//! `Purpose` decides what comes of it.

mod attempt;
mod coach;
mod hands;
mod live;
mod panel;
mod practice;
mod tuition;

use std::time::Instant;

use anyhow::Result;
use downbeat_sim::Setup;

use super::cursor::Ask;
use super::hot_keys::{HotKey, change_offset, change_scroll_speed};
use super::{Next, Page, PageView, Press, Reply};
use crate::context::Context;
use crate::play::PlaySession;
use crate::request::{Bout, Mode, Request};
use crate::settings::Control;
use attempt::Attempt;
use coach::Coach;
use downbeat_handles::{Interruption, Motion};
use downbeat_library::Stems;
use downbeat_view::{Hint, Menu};
pub(super) use hands::Hands;
use live::{LivePlay, MusicEntry};
use practice::Practice;
use tuition::Tuition;

/// An attempt at the whole song, or practice at a part of it.
trait Purpose {
    /// What a pause offers. The first row resumes.
    fn menu(&self, context: &Context, live: &LivePlay) -> Menu;

    fn choose(&mut self, context: &mut Context, live: &mut LivePlay, row: usize, ask: Ask) -> Next;

    fn retry(&mut self, context: &mut Context, live: &mut LivePlay) -> Next;

    /// By a hot key.
    fn change_rate(&mut self, context: &mut Context, live: &mut LivePlay, step: i64) -> Next;

    /// Offers a key that means nothing to the play, and returns whether it was taken.
    fn take_key(&mut self, _context: &mut Context, _live: &mut LivePlay, _press: Press) -> bool {
        false
    }

    fn is_over(&self, live: &LivePlay) -> bool {
        live.session.play.sim().is_over()
    }

    /// Called on every update once it is over.
    fn follow_ending(&mut self, context: &mut Context, live: &mut LivePlay) -> Next;

    fn closed(&mut self, context: &mut Context, live: &mut LivePlay) -> Option<Reply>;

    /// Beside those of the lanes and the pause.
    fn hints(&self, context: &Context, live: &LivePlay) -> Vec<Hint>;
}

pub(crate) struct PlayPage {
    live: LivePlay,
    purpose: Box<dyn Purpose>,
    coach: Coach,
}

impl PlayPage {
    /// Starts the music.
    pub fn new(context: &mut Context, request: Request) -> Result<Self> {
        Self::entering(context, request, MusicEntry::Top)
    }

    /// The same, with the music already opened by `Request::prepare`.
    pub fn prepared(context: &mut Context, request: Request, stems: Stems) -> Result<Self> {
        Self::with(context, request, stems, MusicEntry::Top)
    }

    /// The page is to be opened once the music has come in.
    pub fn on_next_bar(context: &mut Context, request: Request) -> Result<Self> {
        Self::entering(context, request, MusicEntry::NextBar)
    }

    fn entering(context: &mut Context, request: Request, entry: MusicEntry) -> Result<Self> {
        let stems = request.prepare(&context.settings.keys)?;
        Self::with(context, request, stems, entry)
    }

    fn with(
        context: &mut Context,
        request: Request,
        stems: Stems,
        entry: MusicEntry,
    ) -> Result<Self> {
        let request = request.dealt(&mut context.dice).settled(context.settings.judge);
        Ok(match request.practised()? {
            Some(bars) => {
                let (practice, live) = Practice::start(context, request, bars, stems)?;
                Self { live, purpose: Box::new(practice), coach: Coach::default() }
            }
            None if matches!(request.bout(), Bout::Tuition(_)) => {
                let live = Tuition::start(context, request, stems)?;
                Self { live, purpose: Box::new(Tuition), coach: Coach::default() }
            }
            None => {
                let (attempt, live) = Attempt::start(context, request, stems, entry)?;
                let is_coached =
                    matches!(live.request.mode, Mode::Lanes(it) if it.tips && !it.auto);
                let coach = match live.session.play.setup() {
                    Setup::Lanes(setup) if is_coached => Coach::new(setup),
                    _ => Coach::default(),
                };
                Self { live, purpose: Box::new(attempt), coach }
            }
        })
    }

    fn hot_key(&mut self, context: &mut Context, key: HotKey) -> Next {
        let Self { live, purpose, .. } = self;
        match key {
            HotKey::ScrollSpeed(step) => change_scroll_speed(context, step),
            HotKey::Offset(step) => {
                change_offset(context, &live.request.song.id, live.session.lag, step);
                live.session.follow_song_offset(context);
            }
            HotKey::Rate(step) => return purpose.change_rate(context, live, step),
        }
        Next::Stay
    }

    fn menu_key(&mut self, context: &mut Context, press: Press) -> Next {
        let Self { live, purpose, .. } = self;
        let rows = purpose.menu(context, live).rows.len();
        let Some(pause) = live.pause_mut() else { return Next::Stay };
        match (pause.cursor.key(context, press, rows), pause.cursor.0) {
            // Q quits, as it does everywhere. A pad's Back must not end a play by accident.
            (Some(Ask::Back), _) if !press.key.is_pad() => return Next::Close,
            (Some(Ask::Back), _) | (Some(Ask::Confirm), 0) => live.resume(context),
            (Some(ask), row) => return purpose.choose(context, live, row, ask),
            (None, _) => {}
        }
        Next::Stay
    }
}

impl Page for PlayPage {
    fn shown(&mut self, context: &mut Context) {
        self.live.count_opening_in(context);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let Self { live, purpose, .. } = self;
        let control = live.control(context, press.key);
        // The lanes have the first claim on a key, and then the pause menu.
        let is_free = control.is_none() && (!live.is_paused() || press.menu.is_none());
        if let Some(key) = HotKey::of(context, press).filter(|_| is_free) {
            return self.hot_key(context, key);
        }
        // The lanes have a rule of their own for auto-repeat.
        let is_lane = matches!(control, Some(Control::Lane { .. } | Control::Deck(..)));
        if press.is_rapid && control.is_some() && !is_lane {
            return Next::Stay;
        }
        let is_for_play = match control {
            Some(control) => live.act(context, press, control),
            None => purpose.take_key(context, live, press),
        };
        match (control.filter(|_| press.motion == Motion::Down), live.is_paused()) {
            // One stray finger must not wipe out a friend's lead.
            (Some(Control::Retry), false) if live.request.is_between_friends() => {
                live.pause(context, None)
            }
            (Some(Control::Retry), _) if matches!(live.request.bout(), Bout::Ladder { .. }) => {}
            (Some(Control::Retry), _) => return purpose.retry(context, live),
            (Some(Control::Pause), true) => live.resume(context),
            (Some(Control::Pause), false) => live.pause(context, None),
            (_, true) if !is_for_play => return self.menu_key(context, press),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.live.update(context);
        if self.purpose.is_over(&self.live) {
            self.coach.leave(context);
            return self.purpose.follow_ending(context, &mut self.live);
        }
        self.coach.speak(context, self.live.time(context, context.now));
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let clock = context.audio.conductor.clock();
        (!self.live.is_paused()).then(|| self.live.session.next_wake(&clock, context.now))
    }

    fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        self.live.interrupt(context, why);
    }

    fn sound_is_back(&mut self, context: &mut Context) {
        self.live.sound_is_back(context);
    }

    fn play(&self) -> Option<&downbeat_sim::Play> {
        Some(&self.live.session.play)
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.live.session)
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        self.coach.leave(context);
        self.purpose.closed(context, &mut self.live)
    }

    fn picture(&self, context: &Context) -> PageView {
        let Self { live, purpose, .. } = self;
        let mut picture = live.picture(context, || purpose.menu(context, live));
        picture.hints.extend(purpose.hints(context, live));
        picture
    }
}
