//! The rooms on the local network.

use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_content::fighters::Fighter;
use downbeat_link::{Errand, LinkEvent, LocalRoom};
use downbeat_text::capitalised;
use downbeat_view::{Menu, Screen};

use super::room::RoomPage;
use crate::context::Context;
use crate::online::{Arrival, Line, Way};
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button};
use crate::pages::{Next, Page, PageView, Press};

const LOOK_IN: Duration = Duration::from_millis(200);

pub(super) struct NearbyPage {
    line: Box<dyn Line>,
    rooms: Vec<LocalRoom>,
    failure: Option<String>,
    fighter: Fighter,
    cursor: Cursor,
}

impl NearbyPage {
    pub fn new(context: &Context, fighter: Fighter) -> Result<Self> {
        let line = context.dial.open(&context.settings, Errand::Browse)?;
        Ok(Self { line, rooms: Vec::new(), failure: None, fighter, cursor: Cursor(0) })
    }
}

impl Page for NearbyPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (self.cursor.key(context, press, self.rooms.len() + 1), self.rooms.get(self.cursor.0))
        {
            (Some(Ask::Confirm), Some(room)) => {
                let way = Way::Join { invite: room.invite.clone(), is_watching: false };
                let room =
                    RoomPage::new(context, Arrival { way, name: None, fighter: self.fighter });
                Next::replace(context, room)
            }
            (Some(Ask::Confirm | Ask::Back), _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn update(&mut self, _: &mut Context) -> Next {
        while let Some(event) = self.line.next_event() {
            match event {
                LinkEvent::Nearby(rooms) => self.rooms = rooms,
                LinkEvent::Failed(why) => self.failure = Some(format!("{}.", capitalised(&why))),
                _ => {}
            }
        }
        self.cursor.0 = self.cursor.0.min(self.rooms.len());
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Some(context.now + LOOK_IN)
    }

    fn picture(&self, context: &Context) -> PageView {
        let rooms = self.rooms.iter().map(|room| button(format!("{}'s room", room.name)));
        let usual = if self.rooms.is_empty() {
            "Looking for rooms on this network…"
        } else {
            "Choose one, and its host lets you in."
        };
        let menu = Menu {
            title: "Nearby".into(),
            text: self.failure.clone().unwrap_or(usual.into()),
            rows: rooms.chain([button("Back")]).collect(),
            selected: self.cursor.0,
            ..Menu::default()
        };
        let hints = [(UP_DOWN, "choose"), (CONFIRM, "go"), (BACK, "back")];
        PageView::still(Screen::Menu(menu), context.menu_hints(&hints))
    }
}
