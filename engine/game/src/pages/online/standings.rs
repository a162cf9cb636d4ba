//! Who is ahead in a race, while it runs and afterwards.

use std::time::Instant;

use downbeat_net::Match;
use downbeat_sim::{Sim, SimState};
use downbeat_text::{percent, thousands};
use downbeat_view::{Menu, Placing, RoomRow, RoomView, Screen};

use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button};
use crate::pages::results::DEAF_TIME;
use crate::pages::{Next, Page, PageView, Press};
use crate::present::MovingScreen;

/// Adds the live standings to a race's picture, with `own` seat marked.
pub(super) fn with_placings(paint: MovingScreen, bout: Option<&Match>, own: usize) -> MovingScreen {
    let Some(bout) = bout.filter(|bout| !bout.is_duel()) else { return paint };
    let placing = |seat: usize| Placing {
        name: bout.card.seats[seat].name.clone(),
        score: if has_left(bout, seat) { "left".into() } else { thousands(bout.score(seat)) },
        is_own: seat == own,
    };
    let placings: Vec<_> = bout.standings().into_iter().map(placing).collect();
    Box::new(move |clock, at| {
        let mut screen = paint(clock, at);
        if let Screen::Lanes(scene) = &mut screen {
            scene.placings.clone_from(&placings);
        }
        screen
    })
}

fn has_left(bout: &Match, seat: usize) -> bool {
    bout.has_ended(seat) && !bout.play(seat).sim().is_over()
}

/// `place` counts from zero.
pub(super) fn table_row(place: usize, name: &str, sim: &Sim, is_own: bool) -> RoomRow {
    let cells = match sim.state() {
        SimState::Lanes(lanes) => {
            let (tally, letter) = (lanes.tally(), lanes.scorecard().letter.word);
            let accuracy = format!("{} {letter}", percent(tally.accuracy()));
            [thousands(tally.score()), accuracy, thousands(tally.best_combo)]
        }
        SimState::Duel(_) => <_>::default(),
    };
    RoomRow { name: format!("{}. {name}", place + 1), cells, is_own, is_lit: place == 0 }
}

pub(super) struct StandingsPage {
    heading: String,
    /// What was raced.
    song: String,
    rows: Vec<RoomRow>,
    /// The number of an online race that is still being followed, and this machine's seat in it.
    followed: Option<(u32, Option<usize>)>,
    /// This player's own results.
    details: Option<Box<dyn Page>>,
    cursor: Cursor,
    opened: Instant,
}

impl StandingsPage {
    pub fn of(context: &Context, heading: String, song: String, rows: Vec<RoomRow>) -> Self {
        let (followed, details, cursor) = <_>::default();
        Self { heading, song, rows, followed, details, cursor, opened: context.now }
    }

    pub fn online(
        context: &Context,
        race: (u32, Option<usize>),
        details: Option<Box<dyn Page>>,
    ) -> Self {
        let empty = Self::of(context, String::new(), String::new(), Vec::new());
        let mut page = Self { followed: Some(race), details, ..empty };
        page.follow(context);
        page
    }

    fn follow(&mut self, context: &Context) {
        let Some(((number, own), visit)) = self.followed.zip(context.visit.as_ref()) else {
            return;
        };
        let Some(bout) = visit.bout(number) else { return };
        let row = |(place, seat): (usize, usize)| {
            let (name, sim) = (&bout.card.seats[seat].name, bout.play(seat).sim());
            let mut row = table_row(place, name, sim, own == Some(seat));
            if !sim.is_over() {
                row.cells[2] = if has_left(bout, seat) { "left" } else { "playing" }.into();
            }
            row
        };
        self.rows = bout.standings().into_iter().enumerate().map(row).collect();
        self.song = crate::online::describe(&bout.card.terms);
        self.heading = match bout.winner() {
            Some(seat) => format!("{} wins", bout.card.seats[seat].name),
            None if bout.is_over() => "A tie".into(),
            None => "So far".into(),
        };
    }

    fn labels(&self) -> Vec<&'static str> {
        ["Continue"]
            .into_iter()
            .chain(self.details.as_ref().map(|_| "Your play in detail"))
            .collect()
    }
}

impl Page for StandingsPage {
    fn shown(&mut self, context: &mut Context) {
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if press.at < self.opened + DEAF_TIME {
            return Next::Stay;
        }
        let rows = self.labels().len();
        match (self.cursor.key(context, press, rows), self.cursor.0) {
            (Some(Ask::Confirm), 1) => self.details.take().map_or(Next::Stay, Next::Replace),
            (Some(Ask::Confirm | Ask::Back), _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.follow(context);
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let (title, text, selected) = (self.heading.clone(), self.song.clone(), self.cursor.0);
        let rows = self.labels().into_iter().map(button).collect();
        let view = RoomView {
            menu: Menu { title, text, rows, selected, ..Menu::default() },
            columns: ["Score", "Accuracy", "Combo"],
            people: self.rows.clone(),
            ..RoomView::default()
        };
        let hints = [(UP_DOWN, "choose"), (CONFIRM, "go"), (BACK, "continue")];
        PageView::still(Screen::Room(view.into()), context.menu_hints(&hints))
    }
}
