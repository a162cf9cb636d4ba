//! The flow of the game: a stack of pages, each of which takes keys and makes a picture.

mod advice;
mod calibration;
mod cursor;
mod dropped;
mod duel;
mod hot_keys;
mod job;
mod keys;
mod loading;
pub(crate) mod mouse;
mod online;
mod pause;
mod playfield;
mod playing;
mod profile;
mod remembered;
mod replay_list;
mod results;
mod review;
mod setting;
mod settings;
mod songs;
mod story;
mod title;
mod victory;
mod video;
mod watching;

use std::sync::Arc;
use std::time::Instant;

pub(crate) use calibration::CalibrationPage;
pub(crate) use dropped::page_for;
pub(crate) use loading::LoadingPage;
pub(crate) use online::RoomPage;
pub(crate) use playing::PlayPage;
pub(crate) use songs::SongSelectPage;
pub(crate) use story::SlotsPage;
pub(crate) use title::TitlePage;
pub(crate) use watching::WatchPage;

use crate::context::Context;
use crate::play::PlaySession;
use crate::present::MovingScreen;
use crate::request::{DuelOptions, LaneOptions};
use crate::settings::MenuKey;
use downbeat_content::fighters::Fighter;
use downbeat_handles::{Interruption, Key, Motion};
use downbeat_library::{Song, SongGroup};
use downbeat_sim::{Replay, Side};
use downbeat_view::{Hint, Menu, Pointing, Screen, Transport};

pub(crate) trait Page {
    /// Called on opening, and on coming back from a page above.
    fn shown(&mut self, _context: &mut Context) {}

    fn key(&mut self, context: &mut Context, press: Press) -> Next;

    /// A click or drag on something that is no row or hint, which reach `key` instead.
    fn point(&mut self, _context: &mut Context, _pointing: Pointing) -> Next {
        Next::Stay
    }

    fn paste(&mut self, _text: &str) {}

    /// Called after every event, and at `next_wake`.
    fn update(&mut self, _context: &mut Context) -> Next {
        Next::Stay
    }

    /// A page that names a time is drawn anew after every update, and others only after a key.
    fn next_wake(&self, _context: &Context) -> Option<Instant> {
        None
    }

    fn interrupt(&mut self, _context: &mut Context, _why: Interruption) {}

    /// The audio device is back after `Interruption::SoundLost`.
    fn sound_is_back(&mut self, _context: &mut Context) {}

    /// What is being played, for a bot that presses keys.
    fn play(&self) -> Option<&downbeat_sim::Play> {
        None
    }

    /// What is being played or watched, whose samples have to be loaded before the page is shown.
    fn session(&self) -> Option<&PlaySession> {
        None
    }

    /// Called however the page goes, quitting included. The page below gets what it returns.
    fn closed(&mut self, _context: &mut Context) -> Option<Reply> {
        None
    }

    fn answered(&mut self, _reply: Reply) {}

    /// Whether it is waiting for a `Job`.
    fn is_busy(&self) -> bool {
        false
    }

    fn picture(&self, context: &Context) -> PageView;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub at: Instant,
    pub key: Key,
    pub motion: Motion,
    /// What it means in a menu. Only the arrows repeat.
    pub menu: Option<MenuKey>,
    /// It came so soon after the same key, in a terminal that cannot say, that it is auto-repeat.
    pub is_rapid: bool,
    /// What it types, if Shift or an accent makes that other than the key itself.
    pub typed: Option<char>,
    /// The row that the mouse has chosen, before `menu` acts on it.
    pub row: Option<usize>,
}

impl Press {
    pub fn of_mouse(at: Instant, row: Option<usize>, menu: Option<MenuKey>) -> Self {
        Self { at, key: Key::Mouse, motion: Motion::Down, menu, is_rapid: false, typed: None, row }
    }
}

/// What a page leaves for the one below it.
pub(crate) enum Reply {
    /// The song for a duel.
    Picked(Arc<Song>),
    /// The chart for a race.
    PickedChart(Arc<Song>, LaneOptions),
    Chose(Box<LastChoices>),
    /// What the song list is to show.
    Group(SongGroup),
    /// The chosen song has a new tempo.
    Tapped,
    /// The duel's lesson was finished.
    Taught,
    /// A fight of a ladder has ended, or been left.
    Fought(Arc<Replay>),
    Section {
        is_won: bool,
    },
}

/// How the song list and the duel's page were left, to be so again next time.
#[derive(Clone, Default)]
pub(crate) struct LastChoices {
    lanes: LaneOptions,
    duel: Option<(Arc<Song>, DuelOptions)>,
}

impl LastChoices {
    fn own_fighter(&self) -> Fighter {
        self.duel.as_ref().map_or(Fighter::default_pair(), |(_, it)| it.fighters)[Side::One]
    }
}

pub(crate) enum Next {
    Stay,
    Open(Box<dyn Page>),
    Replace(Box<dyn Page>),
    /// Closing the last page ends the game.
    Close,
}

impl Next {
    /// Shows the error and stays, if the page could not be made.
    fn open(context: &mut Context, page: anyhow::Result<impl Page + 'static>) -> Self {
        context.tried(page).map_or(Self::Stay, |page| Self::Open(Box::new(page)))
    }

    fn replace(context: &mut Context, page: anyhow::Result<impl Page + 'static>) -> Self {
        context.tried(page).map_or(Self::Stay, |page| Self::Replace(Box::new(page)))
    }
}

/// A page at any instant until its next change.
pub(crate) struct PageView {
    pub subject: PageContent,
    pub hints: Vec<Hint>,
    pub menu: Option<Menu>,
    /// The menu stands beside the subject, and does not cover it.
    pub is_menu_beside: bool,
    pub count_in: Option<pause::CountIn>,
    pub transport: Option<Transport>,
}

pub(crate) enum PageContent {
    Still(Box<Screen>),
    Moving(MovingScreen),
}

impl PageView {
    fn still(screen: Screen, hints: Vec<Hint>) -> Self {
        Self::of(PageContent::Still(Box::new(screen)), hints)
    }

    fn of(subject: PageContent, hints: Vec<Hint>) -> Self {
        Self { subject, hints, menu: None, is_menu_beside: false, count_in: None, transport: None }
    }
}
