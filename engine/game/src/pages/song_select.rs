//! Choosing a song, a chart and how to play it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use downbeat_sim::{Chart, Rate, Time};

use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN};
use super::cursor::{choice, row, stepped, switch};
use super::{Next, Page, Picture, Playing, Press};
use crate::context::Context;
use crate::request::{LaneOptions, Mode, Request};
use crate::settings::MenuKey;
use crate::songs::{Shelf, Song};
use crate::view::{ChartCard, LaneStyle, Row, Screen, SongCard, SongSelect};
use crate::words::{clock, seconds};

/// Scrolling past a song does not start its music.
const PREVIEW_WAIT: Duration = Duration::from_millis(180);
const DENSITY_PARTS: usize = 48;

pub(super) struct SongSelectPage {
    shelf: Shelf,
    cards: Vec<SongCard>,
    cursor: Cursor,
    /// The selected song, unless it cannot be read.
    song: Option<Arc<Song>>,
    /// Its charts' indices, gentlest first, each with its card.
    charts: Vec<(usize, ChartCard)>,
    chart: usize,
    options: LaneOptions,
    /// While the options have the keys.
    option: Option<Cursor>,
    preview_at: Option<Instant>,
}

impl SongSelectPage {
    pub fn new(context: &mut Context) -> Self {
        let shelf = context.library.shelf();
        if let Some(problem) = shelf.problems.first() {
            context.tell(format!("Left out: {problem}"));
        }
        Self {
            shelf,
            cards: Vec::new(),
            cursor: Cursor(0),
            song: None,
            charts: Vec::new(),
            chart: 0,
            options: LaneOptions::default(),
            option: None,
            preview_at: None,
        }
    }

    fn list_songs(&mut self, context: &Context) {
        let conditions = self.options.conditions(context.is_tap_only());
        let cards = self.shelf.songs.iter().map(|song| SongCard {
            title: song.title.clone(),
            artist: song.artist.clone(),
            style: song.style.clone(),
            bpm: format!("{:.0} BPM", song.bpm),
            length: clock(song.seconds),
            rank: context.library.database.best_rank(&song.id, &conditions).ok().flatten(),
        });
        self.cards = cards.collect();
    }

    fn load_song(&mut self, context: &mut Context) {
        let song = self.shelf.load(&self.shelf.songs[self.cursor.0].id);
        self.song = context.tried(song).map(Arc::new);
        self.preview_at = Some(context.now + PREVIEW_WAIT);
        self.list_charts(context);
    }

    fn list_charts(&mut self, context: &Context) {
        let Some(song) = &self.song else { return self.charts.clear() };
        let card = |chart: usize| {
            let mode = Mode::Lanes(LaneOptions { chart, auto: false, ..self.options });
            let category = Request { song: song.clone(), mode }.category(context.is_tap_only());
            let best = category.and_then(|(of, _)| context.library.database.best(&of).ok()?);
            let (name, notes) = (song.charts[chart].name.clone(), &song.charts[chart].chart);
            let graded = notes.notes().iter().filter(|note| note.kind.is_graded()).count();
            let density = density(notes, song.length());
            (chart, ChartCard { name, lanes: notes.lanes(), notes: graded, density, best })
        };
        self.charts = song.charts_in_order().into_iter().map(card).collect();
        self.chart = self.chart.min(self.charts.len().saturating_sub(1));
    }

    fn style(&self) -> LaneStyle {
        let usual = self.song.as_deref().map_or(LaneStyle::Highway, Song::usual_style);
        self.options.style.unwrap_or(usual)
    }

    /// The last is the terminal's alone.
    fn option_rows(&self, context: &Context) -> Vec<Row> {
        let song = &self.shelf.songs[self.cursor.0].id;
        let offset = context.settings.song_offsets_ms.get(song).copied().unwrap_or_default();
        let mut rows = vec![
            row("Rate", choice(self.options.rate)),
            row("No fail", switch(self.options.no_fail)),
            row("Autoplay", switch(self.options.auto)),
            row("Song offset", choice(offset)),
        ];
        let view = row("View", choice(format!("{:?}", self.style())));
        rows.extend((!context.has_window()).then_some(view));
        rows
    }

    fn change_option(&mut self, context: &mut Context, option: usize, step: i64) {
        let (style, options) = (self.style(), &mut self.options);
        match option {
            0 => {
                let percent = i64::from(options.rate.percent()) + 5 * step;
                options.rate = Rate::from_percent(percent as u16).unwrap_or(options.rate);
            }
            1 => options.no_fail ^= true,
            2 => options.auto ^= true,
            3 => {
                let (song, step) =
                    (self.shelf.songs[self.cursor.0].id.clone(), Time::from_millis(step));
                context.change_settings(|settings| {
                    settings.song_offsets_ms.entry(song).or_default().add(step)
                });
            }
            _ if style == LaneStyle::Scene => options.style = Some(LaneStyle::Highway),
            _ => options.style = Some(LaneStyle::Scene),
        }
        self.list_songs(context);
        self.list_charts(context);
    }

    fn start(&mut self, context: &mut Context) -> Next {
        let (Some(song), Some((chart, _))) = (&self.song, self.charts.get(self.chart)) else {
            context.tell("This song has no chart to play.");
            return Next::Stay;
        };
        let mode = Mode::Lanes(LaneOptions { chart: *chart, ..self.options });
        let playing = Playing::new(context, Request { song: song.clone(), mode });
        Next::open(context, playing)
    }
}

fn density(chart: &Chart, length: Time) -> Vec<f32> {
    let part = seconds(length).max(1.0) / DENSITY_PARTS as f64;
    let mut density = vec![0.0; DENSITY_PARTS];
    for note in chart.notes().iter().filter(|note| note.kind.is_graded()) {
        density[((seconds(note.time) / part) as usize).min(DENSITY_PARTS - 1)] += 1.0 / part as f32;
    }
    density
}

impl Page for SongSelectPage {
    fn shown(&mut self, context: &mut Context) {
        self.list_songs(context);
        self.load_song(context);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let (before, options) = (self.cursor, self.option_rows(context).len());
        let ask = match &mut self.option {
            Some(cursor) => cursor.key(context, press, options),
            None => self.cursor.key(context, press, self.cards.len()),
        };
        match (ask, self.option) {
            (Some(Ask::Confirm), _) => return self.start(context),
            (Some(Ask::Back), None) => return Next::Close,
            (Some(Ask::Back | Ask::More), Some(_)) => self.option = None,
            (Some(Ask::More), None) => self.option = Some(Cursor(0)),
            (Some(Ask::Change(step)), Some(option)) => self.change_option(context, option.0, step),
            (Some(Ask::Change(step)), None) => {
                self.chart = stepped(self.chart, step, self.charts.len());
            }
            _ if self.cursor != before => self.load_song(context),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if self.preview_at.take_if(|at| *at <= context.now).is_some() {
            match &self.song {
                Some(song) => context.play_preview(song),
                None => context.speakers.stop(),
            }
        }
        Next::Stay
    }

    fn next_wake(&self, _: &Context) -> Option<Instant> {
        self.preview_at
    }

    fn picture(&self, context: &Context) -> Picture {
        let song = self.song.as_deref();
        let select = SongSelect {
            songs: self.cards.clone(),
            selected: self.cursor.0,
            charts: self.charts.iter().map(|(_, card)| card.clone()).collect(),
            chart: self.chart,
            options: self.option_rows(context),
            option: self.option.map(|cursor| cursor.0),
            musician: song.map_or(crate::view::Musician::Drummer, Song::musician),
            scenery: song.map(Song::scenery).unwrap_or_default(),
        };
        let [vertical, sideways, more] = match self.option {
            Some(_) => ["option", "change", "songs"],
            None => ["song", "chart", "options"],
        };
        let hints = context.menu_hints(&[
            (CONFIRM, "play"),
            (UP_DOWN, vertical),
            (LEFT_RIGHT, sideways),
            (&[MenuKey::More], more),
            (BACK, "back"),
        ]);
        Picture::still(Screen::Songs(select), hints)
    }
}
