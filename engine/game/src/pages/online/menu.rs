//! The way to other people. It says how far the game will reach, and opens no socket by itself.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use downbeat_content::fighters::Fighter;
use downbeat_content::songs::DUEL_DEFAULT;
use downbeat_library::{Need, Song, built_in};
use downbeat_link::Network;
use downbeat_net::NAME_CHARS_MAX;
use downbeat_text::{capitalised, printable};
use downbeat_view::{Menu, Row, Screen, Value};

use super::field::{TextField, Typed};
use super::nearby::NearbyPage;
use super::room::RoomPage;
use super::side_by_side::SideBySidePage;
use crate::context::Context;
use crate::online::{Arrival, Way};
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, choice, cycle, row};
use crate::pages::{Next, Page, PageView, Press, Reply, SongSelectPage};
use crate::request::{LaneOptions, Mode, Request};

/// Of an invite or a relay's URL.
const ADDRESS_CHARS_MAX: usize = 1_000;
const TAIL_CHARS: usize = 28;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Door {
    Host,
    Join,
    Nearby,
    SideBySide,
    Name,
    Network,
}

const ROWS: [(Door, &str, &str); 6] = [
    (Door::Host, "Host a room", "Open a room, and pass its invite to your friends."),
    (Door::Join, "Join", "Paste a friend's invite, and press Enter."),
    (Door::Nearby, "Rooms nearby", "List the rooms on your local network."),
    (Door::SideBySide, "Race side by side", "Two players at this machine, with no network."),
    (Door::Name, "Your name", "What the others see."),
    (
        Door::Network,
        "Network",
        "How far the game may reach. Enter takes the URL of your own relay.",
    ),
];

pub(crate) struct OnlinePage {
    fighter: Fighter,
    cursor: Cursor,
    /// For the selected row.
    field: Option<TextField>,
    picked: Option<(Arc<Song>, LaneOptions)>,
}

impl OnlinePage {
    pub fn new(fighter: Fighter) -> Self {
        Self { fighter, cursor: Cursor(0), field: None, picked: None }
    }

    fn door(&self) -> Door {
        ROWS[self.cursor.0].0
    }

    /// An invite may be pasted wherever the cursor is.
    fn typing(&mut self) -> &mut TextField {
        if self.field.is_none() {
            self.cursor = Cursor(Door::Join as usize);
        }
        self.field.get_or_insert_with(|| TextField::new("", ADDRESS_CHARS_MAX))
    }

    fn enter(&self, context: &mut Context, way: Way) -> Result<Next> {
        let arrival = Arrival { way, name: None, fighter: self.fighter };
        Ok(Next::Open(Box::new(RoomPage::new(context, arrival)?)))
    }

    fn confirm(&mut self, context: &mut Context) -> Result<Next> {
        let field = match self.door() {
            Door::Host => {
                let song = built_in(DUEL_DEFAULT).context("it is built in")?.into();
                return self
                    .enter(context, Way::Host(Request { song, mode: Mode::Duel(<_>::default()) }));
            }
            Door::Nearby => {
                return Ok(Next::Open(Box::new(NearbyPage::new(context, self.fighter)?)));
            }
            Door::SideBySide => {
                return Ok(Next::Open(SongSelectPage::picking(context, Need::Charts, None)));
            }
            Door::Join => TextField::new("", ADDRESS_CHARS_MAX),
            Door::Name => TextField::new("", NAME_CHARS_MAX),
            Door::Network if context.dial.is_forced() => return Ok(Next::Stay),
            Door::Network => TextField::new("https://", ADDRESS_CHARS_MAX),
        };
        self.field = Some(field);
        Ok(Next::Stay)
    }

    fn submit(&self, context: &mut Context, text: &str) -> Result<Next> {
        match self.door() {
            Door::Join => {
                return self
                    .enter(context, Way::Join { invite: text.parse()?, is_watching: false });
            }
            Door::Name if text.is_empty() => {}
            Door::Name => _ = context.change_settings(|it| it.online.name = text.into()),
            _ => {
                let network = text.parse::<Network>()?.to_string();
                context.change_settings(|it| it.online.network = network);
            }
        }
        Ok(Next::Stay)
    }

    fn row(&self, context: &Context, door: Door, label: &str) -> Row {
        let online = &context.settings.online;
        let network =
            context.dial.network(&context.settings).map_or("?".into(), |it| it.to_string());
        match (door, self.field.as_ref().filter(|_| door == self.door())) {
            (_, Some(field)) => row(label, Value::Text(field.tail(TAIL_CHARS))),
            (Door::Name, _) => row(label, Value::Text(printable(&online.name))),
            (Door::Network, _) if context.dial.is_forced() => row(label, Value::Text(network)),
            (Door::Network, _) => row(label, choice(network)),
            _ => button(label),
        }
    }
}

impl Page for OnlinePage {
    fn shown(&mut self, context: &mut Context) {
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        self.field.take_if(|_| press.row.is_some_and(|row| row != self.cursor.0));
        if self.field.is_some() || TextField::is_started_by(press) {
            match self.typing().key(press) {
                Typed::More => {}
                Typed::Cancelled => self.field = None,
                // A paste that was wrapped goes on after its line break, so a refusal keeps the text.
                Typed::Done => {
                    let text = self.typing().text.trim().to_owned();
                    let next = self.submit(context, &text);
                    let Some(next) = context.tried(next) else { return Next::Stay };
                    (self.field, context.notice) =
                        (None, context.notice.take().filter(|_| self.door() != Door::Join));
                    return next;
                }
            }
            return Next::Stay;
        }
        match (self.cursor.key(context, press, ROWS.len()), self.door()) {
            (Some(Ask::Confirm), _) => {
                let next = self.confirm(context);
                return context.tried(next).unwrap_or(Next::Stay);
            }
            (Some(Ask::Back), _) => return Next::Close,
            (Some(Ask::Change(step)), Door::Network) if !context.dial.is_forced() => {
                let all =
                    [Network::Local, Network::Loopback, Network::Public].map(|it| it.to_string());
                context.change_settings(|it| cycle(&mut it.online.network, step, &all));
            }
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        self.typing().add(text);
    }

    fn answered(&mut self, reply: Reply) {
        if let Reply::PickedChart(song, options) = reply {
            self.picked = Some((song, options));
        }
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let Some((song, options)) = self.picked.take() else { return Next::Stay };
        let options = LaneOptions { no_fail: true, auto: false, practice: false, ..options };
        let request = Request { song, mode: Mode::Lanes(options) }
            .dealt(&mut context.dice)
            .settled(context.settings.judge);
        let race = SideBySidePage::new(context, &request);
        Next::open(context, race)
    }

    fn picture(&self, context: &Context) -> PageView {
        let text = match context.dial.network(&context.settings) {
            _ if !downbeat_link::IS_BUILT_IN => {
                "This Downbeat was built without online play.".into()
            }
            Ok(network) => network.describe(),
            Err(error) => format!("{}.", capitalised(&format!("{error:#}"))),
        };
        let help = match self.door() {
            Door::Network if context.dial.is_forced() => {
                format!("{} has set this.", Network::VARIABLE)
            }
            _ => ROWS[self.cursor.0].2.into(),
        };
        let rows = ROWS.map(|(door, label, _)| self.row(context, door, label)).into();
        let menu = Menu { title: "Online".into(), text, rows, selected: self.cursor.0, help };
        let hints = match self.field {
            Some(_) => context.menu_hints(&[(CONFIRM, "done"), (BACK, "cancel")]),
            None => context.menu_hints(&[(UP_DOWN, "choose"), (CONFIRM, "go"), (BACK, "back")]),
        };
        PageView::still(Screen::Menu(menu), hints)
    }
}
