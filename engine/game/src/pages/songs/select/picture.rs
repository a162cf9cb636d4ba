//! What the song list shows.

use downbeat_sim::Musician;

use super::SongSelectPage;
use super::tools::Tool;
use crate::context::Context;
use crate::pages::PageView;
use crate::pages::cursor::{BACK, CONFIRM, LEFT_RIGHT, UP_DOWN};
use crate::pages::songs::browse::why_empty;
use crate::pages::songs::cards;
use crate::pages::songs::list::ListEntry;
use crate::pages::songs::options::{self, SongOption};
use crate::pages::songs::song_offset;
use crate::settings::{MenuKey, SongOffset};
use downbeat_library::{Order, Song, SongGroup};
use downbeat_text::thousands;
use downbeat_view::{Hint, Menu, Screen, SongCard, SongSelect, Status};

impl SongSelectPage {
    fn status(&self) -> Option<Status> {
        let text = match self.list.selected() {
            ListEntry::Song(_) => return self.chosen.status(self.need),
            ListEntry::LeftOut(file) => self.list.catalogue.left_out[file].brief_reason(),
            ListEntry::AddMusic if self.list.len() == 1 => self.why_none(),
            ListEntry::AddMusic => {
                "Play your osu!, StepMania, Clone Hero, Quaver, BMS and Taiko songs, or any audio \
                 file. They stay where they are, and are never changed."
                    .into()
            }
        };
        Some(Status { text, progress: None })
    }

    fn why_none(&self) -> String {
        let (query, group) = (&self.list.query, &self.list.group);
        let within =
            if *group == SongGroup::All { String::new() } else { format!(" in {}", group.name()) };
        match &query.mistake {
            Some(mistake) => mistake.clone(),
            None if self.list.typing.0.is_none() => why_empty(group).into(),
            None if query.has_filters() => format!("No song{within} passes those filters."),
            None => format!("No song{within} has all of those words."),
        }
    }

    /// The song's, while its row of the options is selected.
    fn selected_offset(&self, context: &Context) -> Option<SongOffset> {
        self.item().filter(|item| *item == SongOption::Offset)?;
        song_offset::known(context, self.chosen.song.as_deref(), self.chart_index())
    }

    /// Whether the selected option has a value of the player's in place of one that was found.
    fn is_overruled(&self, context: &Context) -> bool {
        let song = self.chosen.song.as_ref().filter(|_| self.item() == Some(SongOption::Tap));
        song.is_some_and(|song| context.library.listener(song).correction.tapped.is_some())
            || matches!(self.selected_offset(context), Some(SongOffset::Own(_)))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let go = match (self.item(), self.list.selected()) {
            (Some(item), _) if item.opens_page() => "open",
            (_, ListEntry::AddMusic) => "open",
            _ if self.chosen.needs_tapping => "tap the tempo",
            _ if self.is_picking => "pick",
            _ => "play",
        };
        if self.option.is_some() {
            let hints =
                [(CONFIRM, go), (UP_DOWN, "option"), (LEFT_RIGHT, "change"), (BACK, "songs")];
            let mut hints = context.menu_hints(&hints);
            if self.is_overruled(context) {
                hints.splice(1..2, context.menu_hints(&[(&[MenuKey::Reset], "automatic")]));
            }
            return hints;
        }
        let mut hints = context.menu_hints(&[
            (CONFIRM, go),
            (UP_DOWN, "song"),
            (LEFT_RIGHT, "chart"),
            (&[MenuKey::More], "options"),
            (BACK, self.list.typing.back()),
        ]);
        hints.extend(self.list.typing.hint(context));
        hints
    }

    pub(super) fn shows(&self, context: &Context) -> PageView {
        let (song, list) = (self.chosen.song.as_deref(), &self.list);
        let reading = self.refresh.as_ref().map(|job| &job.progress).filter(|it| it.total() > 0);
        let card =
            |row| SongCard { thumbnail: self.gallery.thumbnail(list.art(row)), ..list.card(row) };
        let mut cards: Vec<_> = list.in_sight().map(card).collect();
        if let (Some(song), Some((chart, _))) = (song, self.charts.get(self.chart)) {
            let card = &mut cards[list.cursor.0 - list.in_sight().start];
            cards::time(card, song, *chart, self.options.rate);
        }
        let select = SongSelect {
            heading: if list.group == SongGroup::All { "Songs".into() } else { list.group.name() },
            tools: Tool::hints(context.on_pad),
            cards,
            first: list.in_sight().start,
            count: list.len(),
            selected: list.cursor.0,
            search: list.typing.0.clone(),
            caption: match (reading, (list.cursor.0 as i64 + 1, list.len() as i64 - 1)) {
                (Some(progress), _) => {
                    format!("Reading new songs: {:.0}%", progress.share() * 100.0)
                }
                (None, (at, of)) => {
                    let place = format!("{} / {}", thousands(at.min(of)), thousands(of));
                    if list.order == Order::Title || list.group == SongGroup::Recent {
                        place
                    } else {
                        format!("{place} · by {:?}", list.order)
                    }
                }
            },
            charts: self.charts.iter().map(|(_, card)| card.clone()).collect(),
            chart: self.chart,
            status: self.status(),
            options: options::unusual(&self.options),
            musician: song.map_or(Musician::Drummer, Song::musician),
            scenery: song.map_or_else(|| "rooftops".into(), Song::scenery),
            cover: self.gallery.cover(),
            backdrop: self.gallery.backdrop.clone(),
        };
        let row = |item: SongOption| {
            item.row(context, &self.options, list.order, song, self.chart_index())
        };
        let menu = self.option.map(|cursor| Menu {
            title: "Options".into(),
            rows: self.items().into_iter().map(row).collect(),
            selected: cursor.0,
            help: match self.selected_offset(context) {
                Some(offset) => format!("{} {}", offset.reason(), SongOption::Offset.help()),
                None => self.item().map_or("", SongOption::help).into(),
            },
            ..Menu::default()
        });
        PageView { menu, ..PageView::still(Screen::Songs(select), self.hints(context)) }
    }
}
