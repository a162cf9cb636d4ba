//! Two people racing one chart at one machine. They halve the keys of twice as many lanes, or take a
//! pad each.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use downbeat_handles::{Interruption, Key, Motion};
use downbeat_sim::{Action, LANES_MAX, PlayerInfo, PlayerKind, Side, SimState, Time};
use downbeat_view::{LaneStyle, Menu, Screen};

use super::standings::{StandingsPage, table_row};
use crate::context::Context;
use crate::pages::cursor::{Ask, CONFIRM, UP_DOWN, button};
use crate::pages::pause::{CountIn, Pause};
use crate::pages::{Next, Page, PageContent, PageView, Press, Reply};
use crate::play::{PlaySession, SessionOptions, keep_replay};
use crate::present::Comparison;
use crate::request::Request;
use crate::settings::{Control, Group};

const NAMES: [&str; 2] = ["Player 1", "Player 2"];
/// For the music to be heard, once it has been opened.
const OPENING_TIME: Duration = Duration::from_secs(2);

pub(super) struct SideBySidePage {
    /// The first has the music.
    sessions: [PlaySession; 2],
    lanes: u8,
    pause: Option<Pause>,
    /// `None` until the page is first shown.
    count_in: Option<CountIn>,
}

impl SideBySidePage {
    pub fn new(context: &mut Context, request: &Request) -> Result<Self> {
        let chart = request.chart().map(|chart| &request.song.charts[chart].chart);
        let lanes = chart.map(|chart| chart.lanes()).filter(|lanes| 2 * lanes <= LANES_MAX);
        let lanes = lanes.context("one keyboard has room for two players of up to nine lanes")?;
        let (play, stems) =
            (request.play(context.is_tap_only())?, request.song.stems_for(request.chart())?);
        let mut sessions = NAMES.map(|name| {
            let mut about = request.about();
            about.players[0] = PlayerInfo { kind: PlayerKind::Guest, name: name.into() };
            let (song, chart, style) =
                (Some(&*request.song), request.chart(), Some(LaneStyle::Highway));
            let comparison = Comparison::None;
            let options =
                SessionOptions { about, song, chart, style, foreseeable: false, comparison };
            PlaySession::new(context, play.clone(), options)
        });
        sessions[0].start_music(context, Some(&request.song), stems);
        context.audio.conductor.pause();
        Ok(Self { sessions, lanes, pause: None, count_in: None })
    }

    fn time(&self, context: &Context, at: Instant) -> Time {
        self.sessions[0].time(context, at)
    }

    /// Whose key this is, and for which lane.
    fn lane_of(&self, context: &Context, key: Key) -> Option<(usize, u8)> {
        let (lanes, pad, key) = match key {
            Key::Pad { pad, button } => (self.lanes, Some(pad > 1), Key::Pad { pad: 1, button }),
            key => (2 * self.lanes, None, key),
        };
        let Control::Lane { lane, .. } = context.settings.keys.control(Group::Lanes(lanes), key)?
        else {
            return None;
        };
        Some((pad.unwrap_or(lane >= self.lanes).into(), lane % self.lanes))
    }

    fn labels(&self, context: &Context, player: u8) -> Vec<String> {
        let (lanes, first) =
            if context.on_pad { (self.lanes, 0) } else { (2 * self.lanes, player * self.lanes) };
        let label =
            |lane| context.settings.keys.label(Control::Lane { lanes, lane }, context.on_pad);
        (first..first + self.lanes).map(label).collect()
    }

    fn is_over(&self) -> bool {
        self.sessions.iter().all(|session| session.play.sim().is_over())
    }

    fn hold(&mut self, context: &mut Context, why: Option<Interruption>) {
        if self.pause.is_none() && !self.is_over() {
            context.audio.conductor.pause();
            let time = self.time(context, context.now);
            self.sessions.iter_mut().for_each(|session| session.forget_sounds_after(time));
            self.pause = Some(Pause::new(why, context.now));
        }
    }

    fn go_on(&mut self, context: &mut Context) {
        (self.pause, self.count_in) = (None, Some(CountIn::ending_after(context, OPENING_TIME)));
    }

    fn standings(&self, context: &Context) -> StandingsPage {
        let merit = |player: usize| match self.sessions[player].play.sim().state() {
            SimState::Lanes(lanes) => Some((lanes.tally().score(), lanes.tally().exact_accuracy())),
            SimState::Duel(_) => None,
        };
        let order = if merit(1) > merit(0) { [1, 0] } else { [0, 1] };
        let heading =
            if merit(0) == merit(1) { "A tie".into() } else { format!("{} wins", NAMES[order[0]]) };
        let row = |place: usize| {
            table_row(place, NAMES[order[place]], self.sessions[order[place]].play.sim(), false)
        };
        let about = &self.sessions[0].presenter.about;
        StandingsPage::of(
            context,
            heading,
            format!("{}, {}", about.title, about.chart),
            [0, 1].map(row).into(),
        )
    }
}

impl Page for SideBySidePage {
    fn shown(&mut self, context: &mut Context) {
        if self.pause.is_none() {
            self.go_on(context);
        }
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let control = context.settings.keys.control(Group::Lanes(2 * self.lanes), press.key);
        let is_pause =
            control == Some(Control::Pause) && press.motion == Motion::Down && !press.is_rapid;
        let counts = self.pause.is_none() && self.count_in.is_some_and(|it| it.lets_in(press.at));
        match (self.lane_of(context, press.key), &mut self.pause) {
            // A key that comes up during a pause must not stay down.
            (Some((player, lane)), _)
                if press.motion == Motion::Up || counts && press.motion == Motion::Down =>
            {
                let (time, down) = (self.time(context, press.at), press.motion == Motion::Down);
                self.sessions[player].input(time, (Side::One, Action::Lane(lane)), down);
            }
            (_, None) if is_pause => self.hold(context, None),
            (_, Some(_)) if is_pause => self.go_on(context),
            (_, Some(pause)) if !pause.is_sudden(press.at) => {
                match (pause.cursor.key(context, press, 2), pause.cursor.0) {
                    (Some(Ask::Confirm), 0) => self.go_on(context),
                    (Some(Ask::Confirm), _) => return Next::Close,
                    _ => {}
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        for session in &mut self.sessions {
            session.update(&mut context.audio, context.now, Time::LIMIT);
        }
        let has_lingered = |it: &PlaySession| {
            self.time(context, context.now) > it.play.sim().tick().end() + it.linger()
        };
        match self.is_over() && self.sessions.iter().all(has_lingered) {
            true => Next::Replace(Box::new(self.standings(context))),
            false => Next::Stay,
        }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let clock = context.audio.conductor.clock();
        let wakes = self.sessions.iter().map(|session| session.next_wake(&clock, context.now));
        wakes.min().filter(|_| self.pause.is_none())
    }

    fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        self.hold(context, Some(why));
    }

    fn session(&self) -> Option<&PlaySession> {
        Some(&self.sessions[0])
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        let time = self.time(context, context.now);
        for PlaySession { play, presenter, .. } in &mut self.sessions {
            play.commit(time.tick());
            keep_replay(context, play, presenter.about.clone());
        }
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let painters =
            self.sessions.each_ref().map(|session| session.painter(context, Time::LIMIT));
        let labels = [0, 1].map(|player| self.labels(context, player));
        let subject = PageContent::Moving(Box::new(move |clock, at| {
            Screen::SideBySide(Box::new([0, 1].map(|player| {
                let Screen::Lanes(mut scene) = painters[player](clock, at) else {
                    unreachable!("a chart makes lanes")
                };
                scene
                    .keys
                    .iter_mut()
                    .zip(&labels[player])
                    .for_each(|(key, label)| key.label.clone_from(label));
                scene.artist = std::mem::replace(&mut scene.title, NAMES[player].into());
                scene.badges.clear();
                *scene
            })))
        }));
        let Some(pause) = &self.pause else {
            let hints = vec![context.hint(&[Control::Pause], "pause")];
            return PageView { count_in: self.count_in, ..PageView::of(subject, hints) };
        };
        let menu = Menu {
            title: "Paused".into(),
            rows: ["Resume", "Quit"].map(button).into(),
            ..<_>::default()
        };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "go")]);
        PageView { menu: Some(pause.dress(menu)), ..PageView::of(subject, hints) }
    }
}
