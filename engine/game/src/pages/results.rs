//! The screen after a play, with advice when the play was steadily early or late.

use std::sync::Arc;
use std::time::{Duration, Instant};

use downbeat_sim::{Ending, Judge, Replay, SimState, Time};

use super::advice::{advice, steady_lean};
use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, stepped};
use super::video::VideoPage;
use super::{Next, Page, PageView, PlayPage, Press, WatchPage};
use crate::context::Context;
use crate::play::Kept;
use crate::play::PlaySession;
use crate::present::{Presenter, results};
use crate::request::Loop;
use crate::request::{Bout, LaneOptions, Mode, Request};
use crate::settings::MenuKey;
use downbeat_library::Lag;
use downbeat_view::{Menu, Outcome, Results, Screen};

/// Keys still being mashed as the play ends must not skip the result.
pub(super) const DEAF_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
enum ResultChoice {
    Continue,
    Again,
    NoFail,
    Watch,
    Video,
    Practise,
    FixDevice,
    FixSong,
}

pub(super) struct ResultsPage {
    results: Results,
    kept: Kept,
    presenter: Arc<Presenter>,
    /// The play under the judge that is shown. It is `None` for a duel or a battle, which have one.
    judged: Option<Arc<Replay>>,
    /// `None` after watching a replay.
    request: Option<Request>,
    /// How late the play was, while that is worth correcting.
    lean: Option<Time>,
    lag: Lag,
    /// Whether the song is likelier than the device to be the cause of a lean.
    doubts_song: bool,
    /// Where most was lost, in a level that can be practised.
    weakest: Option<Loop>,
    /// This was a section of the story, which has still to be won.
    is_setback: bool,
    /// For a level that was failed, with how many stumbles.
    failure: Option<i64>,
    can_draw_video: bool,
    cursor: Cursor,
    opened: Instant,
}

impl ResultsPage {
    /// Of an online match, which is stored apart from its page.
    pub fn of_match(context: &Context, session: &PlaySession) -> Self {
        let replay = session.play.replay(session.presenter.about.clone()).into();
        Self::new(context, session, Kept { replay, new_best: false, spoils: None }, None)
    }

    pub fn new(
        context: &Context,
        PlaySession { play, presenter, lag, .. }: &PlaySession,
        kept: Kept,
        request: Option<Request>,
    ) -> Self {
        let lean = match (play.sim().state(), &request) {
            (SimState::Lanes(lanes), Some(request)) if request.has_human() => {
                steady_lean(lanes, play.events())
            }
            _ => None,
        };
        let results =
            Results { new_best: kept.new_best, ..results(presenter, play.sim(), play.events()) };
        let in_story = request.as_ref().is_some_and(|request| request.section().is_some());
        let is_setback = in_story && kept.spoils.is_none();
        let chart = request.as_ref().and_then(Request::practisable);
        let weakest = chart.and_then(|chart| Loop::weakest(chart, play.events()));
        let lanes =
            if let SimState::Lanes(lanes) = play.sim().state() { Some(lanes) } else { None };
        let failed =
            lanes.filter(|lanes| lanes.ending() == Some(Ending::Failed) && request.is_some());
        let failure = failed.map(|lanes| lanes.tally().stumbles);
        let is_level = lanes.is_some_and(|lanes| lanes.setup().rules.foe_health == 0) && !in_story;
        let doubts_song = context.settings.song_offset(&presenter.about.song, *lag).is_in_doubt();
        let mut page = Self {
            results,
            judged: is_level.then(|| kept.replay.clone()),
            kept,
            presenter: presenter.clone(),
            request,
            lean,
            lag: *lag,
            doubts_song,
            weakest,
            is_setback,
            failure,
            can_draw_video: context.draw_frames.is_some(),
            cursor: Cursor(0),
            opened: context.now,
        };
        let is_rivalry = page.request.as_ref().is_some_and(Request::is_between_friends);
        if failure.is_some() || is_rivalry {
            page.select_again();
        }
        page
    }

    /// Plays the same presses again under the next judge. How the play ended stays as it was.
    fn switch_judge(&mut self, context: &Context) {
        let (Some(shown), Some(own)) = (self.judge(), self.kept.replay.judge()) else { return };
        let next = context.settings.judge.after(shown, own);
        let is_own = next == own;
        let replay = self.kept.replay.rejudged(next);
        let (sim, events) = replay.simulate();
        let Results { subtitle, mut outcome, .. } = results(&self.presenter, &sim, &events);
        if let Outcome::Lanes(result) = &mut outcome {
            // The ghost's points are the play's own judge's.
            result.race = result.race.filter(|_| is_own);
        }
        let new_best = self.kept.new_best && is_own;
        self.results = Results { subtitle, outcome, new_best, ..self.results.clone() };
        self.judged = Some(replay.into());
    }

    pub fn has_advice(&self) -> bool {
        self.lean.is_some()
    }

    fn judge(&self) -> Option<Judge> {
        self.judged.as_ref()?.judge()
    }

    /// A ladder decides for itself what comes next.
    fn may_repeat(&self) -> bool {
        self.request.as_ref().is_some_and(|request| request.bout() == Bout::Match)
    }

    fn select_again(&mut self) {
        self.cursor =
            Cursor(self.choices().iter().position(|c| *c == ResultChoice::Again).unwrap_or(0));
    }

    fn choices(&self) -> Vec<ResultChoice> {
        let mut choices = vec![ResultChoice::Continue];
        choices.extend(self.may_repeat().then_some(ResultChoice::Again));
        choices.rotate_left(self.is_setback.into());
        // Someone who leans steadily needs the offset more, and there is room for only six.
        let needs_help = self.failure.is_some() && !self.is_setback && self.lean.is_none();
        choices.extend(needs_help.then_some(ResultChoice::NoFail));
        choices.push(ResultChoice::Watch);
        choices.extend(
            self.request.as_ref().and_then(Request::practisable).map(|_| ResultChoice::Practise),
        );
        let mut fixes = [ResultChoice::FixDevice, ResultChoice::FixSong];
        fixes.rotate_left(self.doubts_song.into());
        choices.extend(self.lean.iter().flat_map(|_| fixes));
        choices.extend(self.can_draw_video.then_some(ResultChoice::Video));
        choices
    }

    fn correct(&mut self, context: &mut Context, whole_device: bool) {
        let Some(lean) = self.lean.take() else { return };
        let (about, device) = (&self.kept.replay.about, context.audio.device().to_owned());
        let is_saved = context.change_settings(|settings| match whole_device {
            true => settings.device_offsets_mut(&device).audio_ms.add(lean),
            false => settings.move_song_offset(&about.song, self.lag, about.rate.song_time(lean)),
        });
        if is_saved {
            context.tell("Corrected: the same playing will now be judged on time.");
        }
        self.select_again();
    }

    fn label(&self, choice: ResultChoice) -> &'static str {
        let is_duel = self.request.as_ref().is_some_and(|r| matches!(r.mode, Mode::Duel(_)));
        match choice {
            ResultChoice::Continue if self.is_setback => "To the map",
            ResultChoice::Continue => "Continue",
            ResultChoice::Again if is_duel => "Rematch",
            ResultChoice::Again => "Play again",
            ResultChoice::NoFail => "No fail",
            ResultChoice::Watch => "Watch replay",
            ResultChoice::Video => "Save video",
            ResultChoice::Practise => "Practice",
            ResultChoice::FixDevice => "Fix all songs",
            ResultChoice::FixSong => "Fix this song",
        }
    }

    fn help(&self, choice: ResultChoice) -> String {
        match (choice, self.weakest) {
            (ResultChoice::Practise, Some(bars)) => {
                format!("Loops {}, where you lost most.", bars.words())
            }
            (ResultChoice::NoFail, _) => "Play again, to the end however it goes.".into(),
            (ResultChoice::FixDevice, _) if self.doubts_song => {
                "Only if other songs feel the same: it moves this device's offset.".into()
            }
            (ResultChoice::FixDevice, _) => "Moves this audio device's offset to suit you.".into(),
            (ResultChoice::FixSong, _) => "For a song whose chart is out of step with it.".into(),
            _ => String::new(),
        }
    }
}

impl Page for ResultsPage {
    fn shown(&mut self, context: &mut Context) {
        match self.request.as_ref().and_then(|request| request.section()) {
            Some(section) => context.play_backing(section.chapter()),
            None => context.play_title_loop(),
        }
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if press.at < self.opened + DEAF_TIME {
            return Next::Stay;
        }
        let choices = self.choices();
        let choice = match self.cursor.key(context, press, choices.len()) {
            Some(Ask::Confirm) => choices[self.cursor.0],
            Some(Ask::Back) => ResultChoice::Continue,
            Some(Ask::Reset) if self.may_repeat() => ResultChoice::Again,
            Some(Ask::More) => {
                self.switch_judge(context);
                return Next::Stay;
            }
            Some(Ask::Change(step)) => {
                self.cursor.0 = stepped(self.cursor.0, step, choices.len());
                return Next::Stay;
            }
            _ => return Next::Stay,
        };
        match (choice, self.request.clone()) {
            (ResultChoice::Continue, _) => return Next::Close,
            (ResultChoice::Again, Some(request)) => {
                // The party may have gained a level.
                let anew = request.section().zip(context.campaign.as_ref());
                let anew =
                    anew.map(|(section, campaign)| Request::for_section(section, &campaign.save));
                let playing =
                    anew.unwrap_or(Ok(request)).and_then(|request| PlayPage::new(context, request));
                return Next::replace(context, playing);
            }
            (ResultChoice::NoFail, Some(request)) => {
                let request = request.with(|options| LaneOptions { no_fail: true, ..options });
                let playing = PlayPage::new(context, request);
                return Next::replace(context, playing);
            }
            (ResultChoice::Practise, Some(request)) => {
                let playing = PlayPage::new(context, request.practising(self.weakest));
                return Next::replace(context, playing);
            }
            (ResultChoice::Watch, request) => {
                let watching = WatchPage::new(
                    context,
                    self.judged.as_ref().unwrap_or(&self.kept.replay).clone(),
                    request.as_ref(),
                );
                let leads_back = request.is_some();
                return if leads_back { Next::Open } else { Next::Replace }(Box::new(watching));
            }
            (ResultChoice::Video, request) => {
                let (replay, song) = (self.kept.replay.clone(), request.map(|it| it.song));
                return Next::Open(Box::new(VideoPage::new(context, replay, song)));
            }
            (ResultChoice::FixDevice | ResultChoice::FixSong, _) => {
                self.correct(context, choice == ResultChoice::FixDevice)
            }
            (ResultChoice::Again | ResultChoice::NoFail | ResultChoice::Practise, None) => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let choices = self.choices();
        let advice = |lean| advice(lean, self.doubts_song);
        let comfort = self.is_setback.then(|| "The map has an assist, and the difficulty.".into());
        let stumbled = self.failure.filter(|stumbles| *stumbles > 0);
        let stumbled = stumbled
            .map(|_| "Many wrong keys around the notes are stumbles, and cost health.".into());
        let text = [stumbled, comfort, self.lean.map(advice)];
        let menu = Menu {
            title: String::new(),
            text: text.into_iter().flatten().collect::<Vec<_>>().join(" "),
            rows: choices.iter().map(|choice| button(self.label(*choice))).collect(),
            selected: self.cursor.0,
            help: self.help(choices[self.cursor.0]),
        };
        let mut hints = context.menu_hints(&[
            (if context.has_window() { LEFT_RIGHT } else { UP_DOWN }, "choose"),
            (CONFIRM, "go"),
            (BACK, if self.is_setback { "map" } else { "continue" }),
        ]);
        if self.judged.is_some() {
            hints.splice(2..2, context.menu_hints(&[(&[MenuKey::More], "another judge")]));
        }
        PageView::still(Screen::Results(Results { menu, ..self.results.clone() }), hints)
    }
}
