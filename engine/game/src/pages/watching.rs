//! Watching a replay, with pause, seek and speed.

use std::sync::Arc;
use std::time::Instant;

use downbeat_sim::{Rate, Replay, Setup, Time};

use super::cursor::{BACK, LEFT_RIGHT, UP_DOWN};
use super::hot_keys::{HotKey, change_scroll_speed};
use super::results::ResultsPage;
use super::{Next, Page, PageContent, PageView, Press};
use crate::context::Context;
use crate::pages::Reply;
use crate::play::{Kept, PlaySession, Playback};
use crate::present::summary;
use crate::request::Request;
use crate::settings::MenuKey;
use downbeat_handles::{Interruption, Key, Motion, Named};
use downbeat_text::{clock, seconds};
use downbeat_view::{Pointing, Target, Transport};

const SEEK_STEP: Time = Time::from_seconds(5);
const SPEED_STEP_PERCENT: i16 = 25;

pub(crate) struct WatchPage {
    playback: Playback,
    /// Of the song, which for a faithful showing is the rate that it was played at.
    speed: Rate,
    paused: bool,
    /// Whether the results are on the page below.
    just_played: bool,
}

impl WatchPage {
    /// `request` is what was just played, if this is its replay. Otherwise the song is looked up.
    pub fn new(context: &mut Context, replay: Arc<Replay>, request: Option<&Request>) -> Self {
        let (song, style) = (request.map(|it| it.song.clone()), request.and_then(Request::style));
        let (speed, just_played) = (replay.about.rate, request.is_some());
        Self {
            playback: Playback::start(context, replay, song, style),
            speed,
            paused: false,
            just_played,
        }
    }

    /// Of the timeline. A pass of practice starts in the middle of its song.
    fn start(&self) -> Time {
        self.playback.session.start.max(Time::ZERO)
    }

    fn set_paused(&mut self, context: &mut Context, paused: bool) {
        match (std::mem::replace(&mut self.paused, paused), paused) {
            (false, true) => context.audio.conductor.pause(),
            (true, false) => context.audio.conductor.resume(std::time::Duration::ZERO),
            _ => {}
        }
        self.playback.session.forget_sounds_after(self.playback.time(context));
    }

    fn change_speed(&mut self, context: &mut Context, step: i16) {
        let percent = self.speed.percent().saturating_add_signed(step * SPEED_STEP_PERCENT);
        self.speed = Rate::from_percent(percent).unwrap_or(self.speed);
        context.audio.conductor.set_rate(self.speed);
    }
}

impl Page for WatchPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let playback = &mut self.playback;
        match (press.menu, press.key, press.motion) {
            (Some(MenuKey::Back), ..) => return Next::Close,
            (Some(MenuKey::Confirm), ..) => self.set_paused(context, !self.paused),
            (Some(MenuKey::Left), ..) => playback.seek(context, playback.time(context) - SEEK_STEP),
            (Some(MenuKey::Right), ..) => {
                playback.seek(context, playback.time(context) + SEEK_STEP)
            }
            (Some(MenuKey::Up), ..) => self.change_speed(context, 1),
            (Some(MenuKey::Down), ..) => self.change_speed(context, -1),
            (_, Key::Named(Named::Home), Motion::Down) => playback.seek(context, -Time::LIMIT),
            (_, Key::Named(Named::End), Motion::Down) => playback.seek(context, Time::LIMIT),
            _ if let Some(HotKey::ScrollSpeed(step)) = HotKey::of(context, press) => {
                change_scroll_speed(context, step)
            }
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, Pointing { target, along, .. }: Pointing) -> Next {
        let start = self.start();
        match target {
            Some(Target::Timeline) => self.playback.seek(
                context,
                start + (self.playback.end() - start) * (along * 1e4) as i64 / 10_000,
            ),
            _ => self.set_paused(context, !self.paused),
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.playback.update(context);
        let over = self.playback.session.play.sim().is_over();
        if self.playback.time(context) < self.playback.last() {
            Next::Stay
        } else if self.just_played || !over && matches!(self.playback.replay.setup, Setup::Duel(_))
        {
            // The results are below, or else nobody won.
            Next::Close
        } else {
            let kept = Kept { replay: self.playback.replay.clone(), new_best: false, spoils: None };
            Next::Replace(Box::new(ResultsPage::new(context, &self.playback.session, kept, None)))
        }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let wake = self.playback.session.next_wake(&context.audio.conductor.clock(), context.now);
        Some(wake).filter(|_| !self.paused)
    }

    fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        if !matches!(why, Interruption::FocusLost | Interruption::PadLost) {
            self.set_paused(context, true);
        }
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.playback.session)
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        if !self.just_played {
            let watched = self.playback.time(context).min(self.playback.end());
            self.playback.session.play.commit(watched.tick());
            context.exit_report.lines =
                vec![summary(&self.playback.replay.about, self.playback.session.play.sim())];
        }
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let (time, end) = (
            seconds(self.playback.time(context).min(self.playback.end())),
            seconds(self.playback.end()),
        );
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
        let subject =
            PageContent::Moving(self.playback.session.painter(context, self.playback.end()));
        PageView { transport: Some(transport), ..PageView::of(subject, hints) }
    }
}
