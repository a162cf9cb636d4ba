//! Watching a replay, with pause, seek and speed, and reviewing its misses.

use std::sync::Arc;
use std::time::Instant;

use downbeat_sim::{Rate, Replay, Setup, Time};

use super::cursor::{BACK, LEFT_RIGHT, UP_DOWN};
use super::hot_keys::{HotKey, change_scroll_speed};
use super::results::ResultsPage;
use super::review::MissCursor;
use super::{Next, Page, PageContent, PageView, PlayPage, Press};
use crate::context::Context;
use crate::pages::Reply;
use crate::play::{Kept, PlaySession, Playback};
use crate::present::{Comparison, MovingScreen, summary};
use crate::request::Request;
use crate::settings::{Control, Group, MenuKey};
use downbeat_handles::{Interruption, Key, Motion, Named};
use downbeat_text::{clock, seconds};
use downbeat_view::{Hint, LaneStyle, Pointing, Screen, Target, Transport};

const SEEK_STEP: Time = Time::from_seconds(5);
const SPEED_STEP_PERCENT: i16 = 25;
/// Misses nearer together than one part in so many of the timeline share a mark.
const MARKS_MAX: f32 = 500.0;

pub(crate) struct WatchPage {
    playback: Playback,
    /// Of the song, which for a faithful showing is the rate that it was played at.
    speed: Rate,
    paused: bool,
    /// What was just played, if this is its replay. The results are then on the page below.
    played: Option<Request>,
    /// `None` for a duel.
    misses: Option<MissCursor>,
    /// Where to go on from, once the practice on the page above is over.
    left_at: Option<Time>,
}

impl WatchPage {
    /// `request` is what was just played, if this is its replay. Otherwise the song is looked up.
    pub fn new(context: &mut Context, replay: Arc<Replay>, request: Option<&Request>) -> Self {
        let (song, style) = (request.map(|it| it.song.clone()), request.and_then(Request::style));
        let (speed, misses) = (replay.about.rate, MissCursor::new(&replay));
        let presses = misses.as_ref().map(|misses| Comparison::Review(misses.review.clone()));
        let playback =
            Playback::start(context, replay, song, style, presses.unwrap_or(Comparison::None));
        Self { playback, speed, paused: false, played: request.cloned(), misses, left_at: None }
    }

    /// Of the timeline. A pass of practice starts in the middle of its song.
    fn start(&self) -> Time {
        self.playback.session.start.max(Time::ZERO)
    }

    /// From 0 to 1.
    fn along(&self, time: Time) -> f32 {
        let length = seconds(self.playback.end() - self.start()).max(1e-3);
        (seconds(time - self.start()) / length).clamp(0.0, 1.0) as f32
    }

    fn go_to_miss(&mut self, context: &mut Context, step: isize) {
        let Some(misses) = &mut self.misses else { return };
        let (from, words) = misses.step(self.playback.time(context), step, self.paused);
        from.into_iter().for_each(|from| self.playback.seek(context, from));
        context.tell(words);
    }

    fn practise(&mut self, context: &mut Context) -> Next {
        let Some(misses) = &self.misses else { return Next::Stay };
        let now = self.playback.time(context);
        let request = misses.practice(context, &self.playback.replay, self.played.as_ref(), now);
        let playing = request.and_then(|request| PlayPage::new(context, request));
        self.left_at = playing.is_ok().then_some(now);
        Next::open(context, playing)
    }

    /// The same again, paused at `time`, for when another page has had the music.
    fn anew(&self, context: &mut Context, time: Time) -> Self {
        let mut page = Self::new(context, self.playback.replay.clone(), self.played.as_ref());
        page.set_paused(context, true);
        page.playback.seek(context, time);
        Self { misses: self.misses.clone(), ..page }
    }

    /// The scene has no room for the presses, so a review is on the highway.
    fn painter(&self, context: &Context) -> MovingScreen {
        let paint = self.playback.session.painter(context, self.playback.end());
        let is_reviewing = self.misses.as_ref().is_some_and(MissCursor::has_moved);
        Box::new(move |clock, at| {
            let mut screen = paint(clock, at);
            if let (Screen::Lanes(scene), true) = (&mut screen, is_reviewing) {
                scene.style = LaneStyle::Highway;
            }
            screen
        })
    }

    fn hints(&self, context: &Context, has_misses: bool) -> Vec<Hint> {
        let menu = |key, does| context.hint(&[Control::Menu(key)], does);
        let mut hints = vec![menu(MenuKey::Confirm, if self.paused { "play" } else { "pause" })];
        let steps = [(Control::Later, "next miss"), (Control::Earlier, "last")];
        hints.extend(
            steps.iter().filter(|_| has_misses).map(|(it, does)| context.hint(&[*it], does)),
        );
        hints.extend(self.misses.as_ref().map(|_| menu(MenuKey::More, "practise")));
        let others = [(LEFT_RIGHT, "seek"), (UP_DOWN, "speed"), (BACK, "leave")];
        [hints, context.menu_hints(&others)].concat()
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
        let control = context.settings.keys.control(Group::HotKeys, press.key);
        match (press.menu, press.key, press.motion) {
            (Some(MenuKey::Back), ..) => return Next::Close,
            (Some(MenuKey::Confirm), ..) => self.set_paused(context, !self.paused),
            (Some(MenuKey::Left), ..) => playback.seek(context, playback.time(context) - SEEK_STEP),
            (Some(MenuKey::Right), ..) => {
                playback.seek(context, playback.time(context) + SEEK_STEP)
            }
            (Some(MenuKey::Up), ..) => self.change_speed(context, 1),
            (Some(MenuKey::Down), ..) => self.change_speed(context, -1),
            (Some(MenuKey::More), ..) => return self.practise(context),
            (.., Motion::Up) => {}
            _ if control == Some(Control::Earlier) => self.go_to_miss(context, -1),
            _ if control == Some(Control::Later) => self.go_to_miss(context, 1),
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
        if let Some(time) = self.left_at.take() {
            return Next::Replace(Box::new(self.anew(context, time)));
        }
        self.playback.update(context);
        let over = self.playback.session.play.sim().is_over();
        if self.playback.time(context) < self.playback.last() {
            Next::Stay
        } else if self.played.is_some()
            || !over && matches!(self.playback.replay.setup, Setup::Duel(_))
        {
            // The results are below, or else nobody won.
            Next::Close
        } else {
            let kept = Kept { replay: self.playback.replay.clone(), new_best: false, spoils: None };
            Next::Replace(Box::new(ResultsPage::new(context, &self.playback.session, kept, None)))
        }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        if self.left_at.is_some() {
            return Some(context.now);
        }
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
        if self.played.is_none() {
            let watched = self.playback.time(context).min(self.playback.end());
            self.playback.session.play.commit(watched.tick());
            context.exit_report.lines =
                vec![summary(&self.playback.replay.about, self.playback.session.play.sim())];
        }
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let end = self.playback.end();
        let time = self.playback.time(context).min(end);
        let misses = self.misses.iter().flat_map(|misses| &misses.review.misses);
        let mut misses: Vec<_> = misses.map(|miss| self.along(miss.time)).collect();
        misses.dedup_by_key(|along| (*along * MARKS_MAX) as u32);
        let hints = self.hints(context, !misses.is_empty());
        let label = format!("{} / {}  {}", clock(seconds(time)), clock(seconds(end)), self.speed);
        let transport =
            Transport { paused: self.paused, progress: self.along(time), label, misses };
        let subject = PageContent::Moving(self.painter(context));
        PageView { transport: Some(transport), ..PageView::of(subject, hints) }
    }
}
