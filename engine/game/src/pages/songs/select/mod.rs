//! Choosing a song, a chart and how to play it.

mod bookmark;
mod picture;
mod tools;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cards;
use super::chosen::Chosen;
use super::collections::CollectionsPage;
use super::gallery::Gallery;
use super::library::LibraryPage;
use super::list::{ListEntry, SongList};
use super::options::{Options, SongOption};
use super::scores::ScoresPage;
use super::song_offset;
use super::tapping::TappingPage;
use crate::context::Context;
use crate::pages::cursor::{Ask, Cursor, stepped};
use crate::pages::duel::VersusPage;
use crate::pages::job::Job;
use crate::pages::playfield::PlayfieldPage;
use crate::pages::remembered::remember_lanes;
use crate::pages::{LastChoices, Next, Page, PageView, PlayPage, Press, Reply};
use crate::request::{DuelOptions, LaneOptions, Mode, Request};
use crate::settings::MenuKey;
use bookmark::Bookmark;
use downbeat_analysis::Correction;
use downbeat_library::{Catalogue, Library, Need, Song};
use downbeat_view::{ChartCard, Pointing, Target};
use tools::Tool;

const CLICK_WAKE: Duration = Duration::from_millis(40);

pub(crate) struct SongSelectPage {
    /// Only the beat, when a song is being picked for a duel.
    need: Need,
    list: SongList,
    /// A song's id.
    opens_on: Option<String>,
    /// Looks for songs that have come, gone or changed.
    refresh: Option<Job<Option<Catalogue>>>,
    /// Whether the page above may have changed the library, or there has been no look yet.
    is_stale: bool,
    /// Whether the page above has given the chosen song a new tempo.
    is_retapped: bool,
    chosen: Chosen,
    gallery: Gallery,
    charts: Vec<(usize, ChartCard)>,
    chart: usize,
    taste: Option<(u8, f32)>,
    options: LaneOptions,
    /// As the duel's page was last left.
    duel: Option<(Arc<Song>, DuelOptions)>,
    /// Whether a song is being chosen for the page below, and not to be played.
    is_picking: bool,
    picked: Option<Reply>,
    /// While the options are open.
    option: Option<Cursor>,
    /// What was asked for before the song had been listened to.
    waiting: Option<Option<SongOption>>,
}

impl SongSelectPage {
    pub fn for_duel(context: &Context, song: &Song) -> Box<dyn Page> {
        Self::picking(context, Need::Beat, Some(song))
    }

    /// With no `song`, it opens where it was left.
    pub fn picking(context: &Context, need: Need, song: Option<&Song>) -> Box<dyn Page> {
        let page = Self::new(context, LastChoices::remembered(context));
        let opens_on = song.map(|song| song.id.clone()).or(page.opens_on);
        Box::new(Self { need, opens_on, is_picking: true, ..page })
    }

    pub fn on(context: &Context, song: &Song) -> Self {
        Self {
            opens_on: Some(song.id.clone()),
            ..Self::new(context, LastChoices::remembered(context))
        }
    }

    pub fn new(context: &Context, last: LastChoices) -> Self {
        let Bookmark { order, group, song, taste } = Bookmark::last(context);
        Self {
            need: Need::Charts,
            opens_on: song,
            list: SongList::new(order, group),
            refresh: None,
            is_stale: true,
            is_retapped: false,
            chosen: Chosen::default(),
            gallery: Gallery::new(),
            charts: Vec::new(),
            chart: 0,
            taste,
            options: last.lanes,
            duel: last.duel,
            is_picking: false,
            picked: None,
            option: None,
            waiting: None,
        }
    }

    fn take_catalogue(&mut self, context: &mut Context, catalogue: Catalogue) {
        let entry = self.list.selected();
        let is_first = self.list.catalogue.songs.is_empty();
        let id = self.opens_on.clone().or(self.list.id());
        self.list.catalogue = catalogue;
        self.list.sort(id.as_deref());
        // The group that it was left on may have been emptied, or lack the song that is wanted.
        let is_empty = self.list.len() == 1 && self.list.typing.0.is_none();
        if is_empty || self.opens_on.is_some() && self.list.id() != id {
            self.list.widen_to(id.as_deref());
        }
        self.opens_on.take_if(|_| self.list.id() == id);
        if entry == ListEntry::AddMusic && !is_first && self.list.typing.0.is_none() {
            self.list.cursor = Cursor(self.list.len() - 1);
        }
        if is_first || self.list.song() != self.chosen.place.as_ref() {
            self.choose(context);
        }
    }

    fn choose(&mut self, context: &Context) {
        (self.chosen, self.waiting) = (Chosen::new(context, self.list.song().cloned()), None);
        self.list_charts(context);
        self.guess_chart();
    }

    /// Call when the selection may have moved.
    fn follow_cursor(&mut self, context: &Context) {
        if self.list.song() != self.chosen.place.as_ref() {
            self.choose(context);
        }
    }

    fn choices(&self) -> LastChoices {
        LastChoices { lanes: self.options, duel: self.duel.clone() }
    }

    fn choose_chart(&mut self, context: &Context, chart: usize) {
        let Some((_, card)) = self.charts.get(chart) else { return };
        (self.chart, self.taste) = (chart, Some((card.lanes, card.stars)));
        self.chosen.preview_soon(context);
    }

    /// Among the song's own. A duel has none.
    fn chart_index(&self) -> Option<usize> {
        self.charts.get(self.chart).filter(|_| self.need == Need::Charts).map(|it| it.0)
    }

    fn guess_chart(&mut self) {
        self.chart = cards::likeliest(
            &self.charts,
            self.chosen.song.as_deref(),
            &self.list.query,
            self.taste,
        );
    }

    fn list_charts(&mut self, context: &Context) {
        let song = self.chosen.song.as_ref();
        self.charts = song.map_or(Vec::new(), |song| cards::of_charts(context, song, self.options));
        self.chart = self.chart.min(self.charts.len().saturating_sub(1));
    }

    /// Call when a score may have been made, or other scores apply.
    fn list_scores(&mut self, context: &Context) {
        let conditions = self.options.conditions(context.is_tap_only());
        self.list.ranks = context.library.database.best_ranks(&conditions).unwrap_or_default();
        self.list.sort(self.list.id().as_deref());
        self.list_charts(context);
    }

    fn items(&self) -> Vec<SongOption> {
        SongOption::all(self.chosen.song.as_deref(), self.need)
    }

    fn item(&self) -> Option<SongOption> {
        self.items().get(self.option?.0).copied()
    }

    fn change(&mut self, context: &mut Context, item: SongOption, step: i64) {
        let (song, chart) = (self.chosen.song.as_deref(), self.chart_index());
        let (lanes, order) = (&mut self.options, &mut self.list.order);
        item.change(context, Options { lanes, order, song, chart }, step);
        match item {
            _ if item.corrects_beat() => self.chosen.listen(context, self.need),
            SongOption::Rate
            | SongOption::NoFail
            | SongOption::Shuffle
            | SongOption::NoHolds
            | SongOption::Sort
                if self.list.song().is_some() =>
            {
                self.list_scores(context)
            }
            SongOption::Sort => {
                self.list_scores(context);
                self.choose(context);
            }
            _ => {}
        }
    }

    fn forget_taps(&mut self, context: &mut Context) {
        let Some(song) = self.chosen.song.clone() else { return };
        let kept = context.library.correct_beat(&song, Correction::default());
        context.tried_saving(kept);
        self.choose(context);
    }

    /// Opens the page of `item`, or with none plays the song.
    fn confirm(&mut self, context: &mut Context, item: Option<SongOption>) -> Next {
        if item == Some(SongOption::Library) || self.list.selected() == ListEntry::AddMusic {
            (self.is_stale, self.option) = (true, None);
            return Next::Open(LibraryPage::or_browser(context));
        }
        if let (Some(SongOption::Collections), Some(song)) = (item, &self.chosen.song) {
            return Next::Open(Box::new(CollectionsPage::new(song, self.list.lists.clone())));
        }
        let taps = item == Some(SongOption::Tap) || self.chosen.needs_tapping;
        if let Some(song) = self.chosen.song.clone().filter(|_| taps) {
            let page = TappingPage::new(context, song);
            return Next::open(context, page);
        }
        let need = if item == Some(SongOption::Duel) { Need::Beat } else { self.need };
        let (Some(song), Some(true)) = (self.chosen.song.clone(), self.chosen.is_ready(need))
        else {
            self.waiting = self.chosen.is_ready(need).is_none().then_some(item);
            return Next::Stay;
        };
        self.keep_bookmark(context);
        let chart = self.charts.get(self.chart);
        let options = chart.map(|(chart, _)| LaneOptions { chart: *chart, ..self.options });
        match (item, options) {
            _ if self.need == Need::Beat => {
                self.picked = Some(Reply::Picked(song));
                Next::Close
            }
            (None, Some(options)) if self.is_picking => {
                self.picked = Some(Reply::PickedChart(song, options));
                Next::Close
            }
            (Some(SongOption::Duel), _) | (_, None) => {
                Next::Open(Box::new(VersusPage::new(self.choices(), Some(song), Self::for_duel)))
            }
            (Some(SongOption::Playfield), Some(LaneOptions { chart, .. })) => {
                let (lanes, pictures) =
                    (song.charts[chart].chart.lanes(), song.pictures(Some(chart)));
                Next::Open(Box::new(PlayfieldPage::new(context, lanes, pictures)))
            }
            (Some(_), Some(options)) => {
                let page = ScoresPage::new(context, &song, options);
                Next::open(context, page)
            }
            (None, Some(options)) => {
                self.option = None;
                let playing = PlayPage::new(context, Request { song, mode: Mode::Lanes(options) });
                Next::open(context, playing)
            }
        }
    }

    fn keep_bookmark(&self, context: &Context) {
        let (order, group) = (self.list.order, self.list.group.clone());
        Bookmark { order, group, song: self.list.id(), taste: self.taste }.keep(context);
        remember_lanes(context, &self.options);
    }
}

impl Page for SongSelectPage {
    fn shown(&mut self, context: &mut Context) {
        self.options.tips = !context.library.database.has_scores();
        self.list.lists = context.library.database.player_lists().unwrap_or_default();
        if std::mem::take(&mut self.is_stale) {
            let last = context.library.last_catalogue();
            let (catalogue, state) =
                context.tried(last).unwrap_or_else(|| (Catalogue::of_built_in(), None));
            self.take_catalogue(context, catalogue);
            let folders = context.folders.clone();
            let look =
                move |progress: &Arc<_>| Library::open(&folders).newer_catalogue(&state, progress);
            self.refresh = Some(Job::start(look));
        }
        if std::mem::take(&mut self.is_retapped) {
            self.choose(context);
        }
        if self.list.song().is_some() {
            self.list_scores(context);
        }
        self.follow_cursor(context);
        self.chosen.preview_soon(context);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        self.opens_on = None;
        if let Some(tool) = Tool::of(press).filter(|_| self.option.is_none()) {
            return self.use_tool(context, tool);
        }
        let (before, items) = (self.list.selected(), self.items().len());
        let ask = match &mut self.option {
            Some(cursor) => cursor.key(context, press, items),
            None if self.list.typing.key(context, press) => {
                self.list.search(self.list.id().as_deref());
                self.guess_chart();
                self.chosen.preview_soon(context);
                None
            }
            None => self.list.cursor.key(context, press, self.list.len()),
        };
        match (ask, self.item()) {
            (Some(Ask::Confirm), item) => {
                return self.confirm(context, item.filter(|it| it.opens_page()));
            }
            (Some(Ask::Back), None) => return Next::Close,
            (Some(Ask::Back | Ask::More), Some(_)) => self.option = None,
            (Some(Ask::More), None) => self.option = Some(Cursor(0)),
            (Some(Ask::Change(step)), Some(item)) => self.change(context, item, step),
            (Some(Ask::Reset), Some(SongOption::Offset)) => {
                self.chosen.song.iter().for_each(|song| song_offset::reset(context, song))
            }
            (Some(Ask::Reset), Some(SongOption::Tap)) => self.forget_taps(context),
            (Some(Ask::Change(step)), None) => {
                self.choose_chart(context, stepped(self.chart, step, self.charts.len()))
            }
            _ if self.list.selected() != before => self.choose(context),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if let Some(newer) =
            Job::finished(&mut self.refresh).and_then(|newer| context.tried(newer)?)
        {
            self.take_catalogue(context, newer);
        }
        if self.chosen.update(context, self.need, self.chart_index()) {
            let is_first = self.charts.is_empty();
            self.list_charts(context);
            if is_first {
                self.guess_chart();
            }
            if let (ListEntry::Song(index), Some(song)) = (self.list.selected(), &self.chosen.song)
            {
                self.list.catalogue.songs[index].describe(&song.listing());
                self.chosen.place = self.list.song().cloned();
            }
        }
        if self.item().is_some_and(SongOption::clicks) {
            self.chosen.click(context);
        }
        self.gallery.follow(context, self.list.cursor.0, |row| self.list.art(row));
        self.waiting.take().map_or(Next::Stay, |item| self.confirm(context, item))
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        let click = self.item().filter(|it| it.clicks()).map(|_| context.now + CLICK_WAKE);
        let wakes = [self.chosen.next_wake(context), Job::next_wake(&self.refresh, context), click];
        wakes.into_iter().flatten().chain(self.gallery.next_wake(context)).min()
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        match pointing.target.filter(|_| self.option.is_none()) {
            // A click on the song that is already chosen plays it.
            Some(Target::Song(row)) => {
                let plays = (row == self.list.cursor.0).then_some(MenuKey::Confirm);
                return self.key(context, Press::of_mouse(context.now, Some(row), plays));
            }
            Some(Target::Chart(chart)) => self.choose_chart(context, chart),
            Some(Target::Tool(tool)) => {
                return Tool::at(tool).map_or(Next::Stay, |tool| self.use_tool(context, tool));
            }
            // So does one outside the options close them.
            _ => self.option = None,
        }
        Next::Stay
    }

    fn is_busy(&self) -> bool {
        self.refresh.is_some() || self.chosen.is_listening() || self.gallery.is_reading()
    }

    fn answered(&mut self, reply: Reply) {
        match reply {
            Reply::Chose(choices) => self.duel = choices.duel,
            Reply::Group(group) => self.list.show(group),
            Reply::Tapped => self.is_retapped = true,
            _ => {}
        }
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        self.keep_bookmark(context);
        Some(self.picked.take().unwrap_or(Reply::Chose(self.choices().into())))
    }

    fn picture(&self, context: &Context) -> PageView {
        self.shows(context)
    }
}
