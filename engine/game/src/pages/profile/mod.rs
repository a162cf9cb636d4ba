//! The player's profile: their rating, their plays, and charts to train on.

mod picture;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use downbeat_sim::Rate;

use super::cursor::{Ask, Cursor, cycle, stepped};
use super::job::Job;
use super::{Next, Page, PageView, PlayPage, Press, WatchPage};
use crate::context::Context;
use crate::request::{LaneOptions, Mode, Request};
use crate::settings::MenuKey;
use downbeat_library::{
    Library, Need, Pattern, Profile, ProfilePlay, Progress, Suggestion, replays,
};
use downbeat_text::counted;
use downbeat_view::{Pointing, Target};

/// So few new plays are measured before the page shows.
const AT_ONCE_MAX: usize = 8;
/// How often the page takes in what has been measured meanwhile.
const CATCH_UP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum List {
    Top,
    Recent,
    Training,
}

const LISTS: [List; 3] = [List::Top, List::Recent, List::Training];

pub(super) struct ProfilePage {
    /// As the song list has them.
    options: LaneOptions,
    profile: Profile,
    read_at: Option<Instant>,
    /// Gives how many scores had no replay.
    measuring: Option<Job<usize>>,
    has_told_of_unread: bool,
    /// Looked for when the list is first opened, since that takes the whole library.
    training: Option<[Vec<Suggestion>; 4]>,
    choosing: Option<Job<[Vec<Suggestion>; 4]>>,
    /// Unless one has been chosen, the weakest is trained.
    pattern: Option<Pattern>,
    /// An index into the profile's lanes.
    lanes: usize,
    list: List,
    cursor: Cursor,
    loading: Option<Job<Request>>,
}

impl ProfilePage {
    pub fn new(options: LaneOptions) -> Self {
        Self {
            options: LaneOptions { auto: false, practice: false, tips: false, ..options },
            profile: Profile::default(),
            read_at: None,
            measuring: None,
            has_told_of_unread: false,
            training: None,
            choosing: None,
            pattern: None,
            lanes: 0,
            list: List::Top,
            cursor: Cursor(0),
            loading: None,
        }
    }

    fn read(&mut self, context: &mut Context) {
        let profile = context.library.profile();
        (self.profile, self.read_at) =
            (context.tried(profile).unwrap_or_default(), Some(context.now));
        self.cursor.0 = self.cursor.0.min(self.count().saturating_sub(1));
    }

    fn measured(&mut self, context: &mut Context, unread: Result<usize>) {
        if let Some(unread @ 1..) = context.tried(unread)
            && !std::mem::replace(&mut self.has_told_of_unread, true)
        {
            context.tell(format!(
                "Left out, with no replay to measure: {}.",
                counted(unread, "score")
            ));
        }
    }

    fn pattern(&self) -> Pattern {
        self.pattern.or(self.profile.weakest()).unwrap_or(Pattern::Streams)
    }

    fn plays(&self) -> &[ProfilePlay] {
        match self.list {
            List::Top => &self.profile.top,
            List::Recent => &self.profile.recent,
            List::Training => &[],
        }
    }

    fn suggestions(&self) -> &[Suggestion] {
        let training = self.training.as_ref().filter(|_| self.list == List::Training);
        training.map_or(&[], |training| &training[self.pattern() as usize])
    }

    fn count(&self) -> usize {
        self.plays().len() + self.suggestions().len()
    }

    fn turn_to(&mut self, list: List, pattern: Option<Pattern>) {
        (self.list, self.pattern, self.cursor) = (list, pattern, Cursor(0));
    }

    fn watch(&mut self, context: &mut Context) -> Next {
        let Some(play) = self.plays().get(self.cursor.0) else { return Next::Stay };
        let replay = replays::read_own(&context.folders, &play.replay);
        let watching = replay.map(|replay| WatchPage::new(context, Arc::new(replay), None));
        self.open(context, watching)
    }

    /// The selected chart, at the rate that it was played at or chosen for.
    fn start_loading(&mut self, context: &Context) {
        let played = self.plays().get(self.cursor.0);
        let played = played.map(|it| (&it.song, &it.title, &it.chart, it.lanes, it.rate));
        let suggested = self.suggestions().get(self.cursor.0);
        let suggested =
            suggested.map(|it| (&it.song, &it.title, &it.chart, it.facts.lanes, Rate::NORMAL));
        let Some((id, title, chart, lanes, rate)) = played.or(suggested) else { return };
        let (id, title, chart) = (id.clone(), title.clone(), format!("{chart} {lanes}k"));
        let (folders, options) = (context.folders.clone(), LaneOptions { rate, ..self.options });
        self.loading = Some(Job::start(move |_| {
            let song = Library::open(&folders).song_with_id(&id, Need::Charts).ok();
            let song = song.with_context(|| format!("{title} is no longer in your library."))?;
            let chart = song.chart_named(Some(&chart))?;
            Ok(Request { song: song.into(), mode: Mode::Lanes(LaneOptions { chart, ..options }) })
        }));
    }

    /// Slow work stops meanwhile, so that it takes nothing from a play.
    fn open(&mut self, context: &mut Context, page: Result<impl Page + 'static>) -> Next {
        if page.is_ok() {
            (self.measuring, self.choosing, self.loading) = (None, None, None);
        }
        Next::open(context, page)
    }

    fn look_after_training(&mut self, context: &mut Context) {
        if let Some(training) = Job::finished(&mut self.choosing) {
            self.training = Some(context.tried(training).unwrap_or_default());
        }
        if self.list == List::Training && self.training.is_none() && self.choosing.is_none() {
            let (folders, profile) = (context.folders.clone(), self.profile.clone());
            self.choosing = Some(Job::start(move |progress| {
                let library = Library::open(&folders);
                library.training(&library.song_index(progress)?, &profile)
            }));
        }
    }
}

impl Page for ProfilePage {
    fn shown(&mut self, context: &mut Context) {
        context.play_title_loop();
        match context.library.unmeasured_count() {
            0 => {}
            1..=AT_ONCE_MAX => {
                let unread = context.library.measure_plays(&Progress::default());
                self.measured(context, unread);
            }
            _ => {
                let folders = context.folders.clone();
                let measure =
                    move |progress: &Arc<_>| Library::open(&folders).measure_plays(progress);
                self.measuring = Some(Job::start(measure));
            }
        }
        self.read(context);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let count = self.count();
        match (self.cursor.key(context, press, count), self.list) {
            (Some(Ask::Back), _) => return Next::Close,
            (Some(Ask::Change(step)), mut list) => {
                cycle(&mut list, step, &LISTS);
                self.turn_to(list, self.pattern);
            }
            (Some(Ask::More), List::Training) => {
                let mut pattern = self.pattern();
                cycle(&mut pattern, 1, &Pattern::ALL);
                self.turn_to(List::Training, Some(pattern));
            }
            (Some(Ask::Confirm), List::Training) | (Some(Ask::More), _) => {
                self.start_loading(context)
            }
            (Some(Ask::Confirm), _) => return self.watch(context),
            (Some(Ask::Reset), _) => self.lanes = stepped(self.lanes, 1, self.profile.lanes.len()),
            (None, _) => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        match pointing.target {
            Some(Target::Song(row)) => {
                let opens = (row == self.cursor.0).then_some(MenuKey::Confirm);
                return self.key(context, Press::of_mouse(context.now, Some(row), opens));
            }
            Some(Target::Tab(tab)) => {
                self.turn_to(*LISTS.get(tab).unwrap_or(&self.list), self.pattern)
            }
            Some(Target::Strength(bar)) => {
                self.turn_to(List::Training, Pattern::ALL.get(bar).copied())
            }
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if let Some(unread) = Job::finished(&mut self.measuring) {
            self.measured(context, unread);
            (self.training, self.choosing) = (None, None);
            self.read(context);
        } else if self.measuring.is_some()
            && self.read_at.is_some_and(|at| at + CATCH_UP <= context.now)
        {
            self.read(context);
        }
        self.look_after_training(context);
        let Some(request) = Job::finished(&mut self.loading) else { return Next::Stay };
        let playing = request.and_then(|request| PlayPage::new(context, request));
        self.open(context, playing)
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let wake =
            Job::next_wake(&self.measuring, context).or(Job::next_wake(&self.choosing, context));
        wake.or(Job::next_wake(&self.loading, context))
    }

    fn is_busy(&self) -> bool {
        self.measuring.is_some() || self.choosing.is_some() || self.loading.is_some()
    }

    fn picture(&self, context: &Context) -> PageView {
        self.shows(context)
    }
}
