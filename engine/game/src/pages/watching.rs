//! Watching a replay, with pause, seek and speed.

use std::sync::Arc;
use std::time::Instant;

use downbeat_sim::{Rate, Replay, Setup, Time};

use super::cursor::{BACK, LEFT_RIGHT, UP_DOWN};
use super::results::ResultsPage;
use super::{Next, Page, PageContent, PageView, Press};
use crate::context::Context;
use crate::pages::Reply;
use crate::play::Kept;
use crate::play::{PlaySession, SessionOptions};
use crate::present::{Comparison, summary};
use crate::request::Request;
use crate::settings::MenuKey;
use crate::story::built_in_or_section;
use downbeat_handles::{Interruption, Key, Motion, Named};
use downbeat_library::Need;
use downbeat_text::{clock, seconds};
use downbeat_view::{Pointing, Target, Transport};

const SEEK_STEP: Time = Time::from_seconds(5);
const SPEED_STEP_PERCENT: i16 = 25;

pub(crate) struct WatchPage {
    replay: Arc<Replay>,
    session: PlaySession,
    /// Of the song, which for a faithful showing is the rate that it was played at.
    speed: Rate,
    paused: bool,
    /// Whether the results are on the page below.
    just_played: bool,
}

impl WatchPage {
    /// `request` is what was just played, if this is its replay. Otherwise the song is looked up.
    pub fn new(context: &mut Context, replay: Arc<Replay>, request: Option<&Request>) -> Self {
        let id = &replay.about.song;
        let find = || {
            built_in_or_section(id).or_else(|| context.library.song_with_id(id, Need::Beat).ok())
        };
        let song = request.map(|request| request.song.clone()).or_else(|| find().map(Arc::new));
        let (song, chart) = (song.as_deref(), Some(&*replay.about.chart));
        let stems = song.and_then(|song| song.stems_for(song.chart_named(chart).ok()).ok());
        if stems.is_none() {
            context.tell("This song's music is not in your library, so the replay has none.");
        }
        let (about, style) = (replay.about.clone(), request.and_then(Request::style));
        let options =
            SessionOptions { about, song, style, foreseeable: true, comparison: Comparison::None };
        let mut session = PlaySession::new(context, replay.play(), options);
        session.start_music(context, song, stems.unwrap_or_default());
        let (speed, just_played) = (replay.about.rate, request.is_some());
        Self { replay, session, speed, paused: false, just_played }
    }

    /// Of the timeline. A pass of practice starts in the middle of its song.
    fn start(&self) -> Time {
        self.session.start.max(Time::ZERO)
    }

    fn end(&self) -> Time {
        self.replay.end.start()
    }

    fn time(&self, context: &Context) -> Time {
        self.session.time(&context.audio.conductor.clock(), context.now)
    }

    fn seek(&mut self, context: &mut Context, to: Time) {
        let to = to.min(self.end()).max(self.session.start);
        context.audio.conductor.seek(self.session.rate().song_time(to));
        let time = self.time(context);
        self.session.jump(&mut context.audio, self.replay.play(), time.min(self.end()));
    }

    fn set_paused(&mut self, context: &mut Context, paused: bool) {
        match (std::mem::replace(&mut self.paused, paused), paused) {
            (false, true) => context.audio.conductor.pause(),
            (true, false) => context.audio.conductor.resume(std::time::Duration::ZERO),
            _ => {}
        }
        self.session.forget_sounds_after(self.time(context));
    }

    fn change_speed(&mut self, context: &mut Context, step: i16) {
        let percent = self.speed.percent().saturating_add_signed(step * SPEED_STEP_PERCENT);
        self.speed = Rate::from_percent(percent).unwrap_or(self.speed);
        context.audio.conductor.set_rate(self.speed);
    }
}

impl Page for WatchPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (press.menu, press.key, press.motion) {
            (Some(MenuKey::Back), ..) => return Next::Close,
            (Some(MenuKey::Confirm), ..) => self.set_paused(context, !self.paused),
            (Some(MenuKey::Left), ..) => self.seek(context, self.time(context) - SEEK_STEP),
            (Some(MenuKey::Right), ..) => self.seek(context, self.time(context) + SEEK_STEP),
            (Some(MenuKey::Up), ..) => self.change_speed(context, 1),
            (Some(MenuKey::Down), ..) => self.change_speed(context, -1),
            (_, Key::Named(Named::Home), Motion::Down) => self.seek(context, -Time::LIMIT),
            (_, Key::Named(Named::End), Motion::Down) => self.seek(context, Time::LIMIT),
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, Pointing { target, along, .. }: Pointing) -> Next {
        let start = self.start();
        match target {
            Some(Target::Timeline) => {
                self.seek(context, start + (self.end() - start) * (along * 1e4) as i64 / 10_000)
            }
            _ => self.set_paused(context, !self.paused),
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let end = self.end();
        self.session.update(&mut context.audio, context.now, end);
        let over = self.session.play.sim().is_over();
        let linger = if over { self.session.linger() } else { Time::from_millis(300) };
        if self.time(context) < end + linger {
            Next::Stay
        } else if self.just_played || !over && matches!(self.replay.setup, Setup::Duel(_)) {
            // The results are below, or else nobody won.
            Next::Close
        } else {
            let kept = Kept { replay: self.replay.clone(), new_best: false, spoils: None };
            Next::Replace(Box::new(ResultsPage::new(context, &self.session, kept, None)))
        }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let wake = self.session.next_wake(&context.audio.conductor.clock(), context.now);
        Some(wake).filter(|_| !self.paused)
    }

    fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        if !matches!(why, Interruption::FocusLost | Interruption::PadLost) {
            self.set_paused(context, true);
        }
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.session)
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        if !self.just_played {
            let watched = self.time(context).min(self.end());
            self.session.play.commit(watched.tick());
            context.exit_report.lines = vec![summary(&self.replay.about, self.session.play.sim())];
        }
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let (time, end) = (seconds(self.time(context).min(self.end())), seconds(self.end()));
        let start = seconds(self.start());
        let transport = Transport {
            paused: self.paused,
            progress: ((time - start) / (end - start).max(1e-3)).clamp(0.0, 1.0) as f32,
            label: format!("{} / {}  {}", clock(time), clock(end), self.speed),
        };
        let hints = context.menu_hints(&[
            (&[MenuKey::Confirm], if self.paused { "play" } else { "pause" }),
            (LEFT_RIGHT, "seek"),
            (UP_DOWN, "speed"),
            (BACK, "leave"),
        ]);
        let subject = PageContent::Moving(self.session.painter(context, self.end()));
        PageView { transport: Some(transport), ..PageView::of(subject, hints) }
    }
}
