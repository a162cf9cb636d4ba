//! The world map: going on, replaying a chapter, and everything between chapters.

use downbeat_sim::MEMORY_PRICES;

use super::chapter::ChapterPage;
use super::encore::EncorePage;
use super::memories::Memories;
use super::party::PartyPage;
use super::{purse, save};
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN};
use crate::pages::cursor::{button, choice, row, stepped, switch};
use crate::pages::{Next, Page, PageView, Press};
use crate::story::{Chapter, DIFFICULTIES, Save, chapters};
use downbeat_view::{Menu, Place, Pointing, Reached, Screen, Target, Value, WorldMap};

#[derive(Clone, Copy)]
enum MapRow {
    Go,
    Party,
    Memories,
    Difficulty,
    Assist,
    /// Once the story has been finished, it is the encore instead.
    Leave,
}

const ITEMS: [(MapRow, &str); 6] = [
    (MapRow::Go, "Go on from where you are, or choose a finished chapter to play it again."),
    (MapRow::Party, "Choose who leads, and which charms are worn."),
    (MapRow::Memories, "Grace notes also bring back the past."),
    (MapRow::Difficulty, "Takes effect from the next battle."),
    (MapRow::Assist, "With the assist on, no battle or duel can be lost."),
    (MapRow::Leave, "Everything is saved."),
];

pub(super) struct MapPage {
    cursor: Cursor,
    place: usize,
    /// A new game goes straight to its first scene.
    sets_off: bool,
    /// Whether the run had ended, when it was last shown.
    was_over: Option<bool>,
}

fn reached(save: &Save, chapter: &Chapter) -> Reached {
    match chapter.steps() {
        steps if steps.end <= save.progress() => Reached::Done,
        steps if steps.start <= save.progress() => Reached::Here,
        _ => Reached::Ahead,
    }
}

fn furthest(save: &Save) -> usize {
    save.chapter().map_or(chapters().len() - 1, |chapter| chapter.index)
}

impl MapPage {
    pub fn new(sets_off: bool) -> Self {
        Self { cursor: Cursor(0), was_over: None, place: 0, sets_off }
    }

    fn screen(&self, context: &Context) -> Screen {
        let (save, chapter) = (save(context), &chapters()[self.place]);
        let party = save.party();
        let places = chapters().iter().map(|chapter| {
            let standing = reached(save, chapter);
            let name = if standing == Reached::Ahead { "???" } else { &chapter.name };
            let rank = save.rank(chapter).filter(|_| standing == Reached::Done);
            Place { name: name.into(), scenery: chapter.scenery.clone(), standing, rank }
        });
        let rows = ITEMS.map(|(item, _)| match item {
            MapRow::Go if reached(save, chapter) == Reached::Done => button("Play it again"),
            MapRow::Go => button("Go on"),
            MapRow::Party => button("Party"),
            MapRow::Memories => row(
                "Memories",
                Value::Text(format!("{} of {}", party.memories(), MEMORY_PRICES.len())),
            ),
            MapRow::Difficulty => row("Difficulty", choice(save.difficulty())),
            MapRow::Assist => row("Assist", switch(save.assist)),
            MapRow::Leave if save.has_finished_once() => button("Encore"),
            MapRow::Leave => button("Leave"),
        });
        let menu = Menu {
            title: chapter.name.clone(),
            text: chapter.about.clone(),
            rows: rows.into(),
            selected: self.cursor.0,
            help: match ITEMS[self.cursor.0] {
                (MapRow::Leave, _) if save.has_finished_once() => {
                    "A boss rush, and a harder second run.".into()
                }
                (_, help) => help.into(),
            },
        };
        Screen::Map(WorldMap {
            places: places.collect(),
            selected: self.place,
            party: save.joined(),
            figures: purse::figures(&party),
            menu,
        })
    }

    fn go(&self, context: &Context) -> Next {
        let (mut steps, save) = (chapters()[self.place].steps(), save(context));
        if steps.contains(&save.progress()) {
            steps.start = save.progress();
        }
        Next::Open(Box::new(ChapterPage::new(steps, context)))
    }
}

impl Page for MapPage {
    fn shown(&mut self, context: &mut Context) {
        self.place = furthest(save(context));
        // The credits lead to the encore, and a second run to the road.
        let is_over = save(context).chapter().is_none();
        if self.was_over.replace(is_over) == Some(!is_over) {
            self.cursor = Cursor(if is_over { ITEMS.len() - 1 } else { 0 });
        }
        context.play_backing(&chapters()[self.place]);
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if std::mem::take(&mut self.sets_off) { self.go(context) } else { Next::Stay }
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let ask = self.cursor.key(context, press, ITEMS.len());
        let step = if let Some(Ask::Change(step)) = ask { step } else { 1 };
        match (ask, ITEMS[self.cursor.0].0) {
            (Some(Ask::Confirm), MapRow::Leave) if save(context).has_finished_once() => {
                return Next::Open(Box::new(EncorePage::new(self.screen(context))));
            }
            (Some(Ask::Back), _) | (Some(Ask::Confirm), MapRow::Leave) => return Next::Close,
            (Some(Ask::Confirm), MapRow::Go) => return self.go(context),
            (Some(Ask::Confirm), MapRow::Party) => {
                return Next::Open(Box::new(PartyPage::new(self.screen(context))));
            }
            (Some(Ask::Confirm), MapRow::Memories) => {
                return Next::Open(Box::new(Memories::new(self.screen(context))));
            }
            (Some(Ask::Confirm | Ask::Change(_)), MapRow::Difficulty) => {
                let next = stepped(save(context).difficulty.into(), step, DIFFICULTIES.len());
                context.change_campaign(|campaign| campaign.save.difficulty = next as u8);
            }
            (Some(Ask::Confirm | Ask::Change(_)), MapRow::Assist) => {
                context.change_campaign(|campaign| campaign.save.assist ^= true);
            }
            (Some(Ask::Change(_)), _) => {
                self.place = stepped(self.place, step, furthest(save(context)) + 1)
            }
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        match pointing.target {
            Some(Target::Place(place)) if place == self.place => return self.go(context),
            Some(Target::Place(place)) if place <= furthest(save(context)) => self.place = place,
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let changes = matches!(ITEMS[self.cursor.0].0, MapRow::Difficulty | MapRow::Assist);
        let sideways = (LEFT_RIGHT, if changes { "change" } else { "place" });
        let hints =
            context.menu_hints(&[(CONFIRM, "go"), (UP_DOWN, "choose"), sideways, (BACK, "leave")]);
        PageView::still(self.screen(context), hints)
    }
}
