//! Choosing the players, fighters and song of a duel.

use std::sync::Arc;

use downbeat_content::songs::{DUEL_DEFAULT, SONGS};
use downbeat_sim::bots::Level;
use downbeat_sim::{Fighter, Side};

use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN};
use super::cursor::{button, choice, cycle, row, stepped};
use super::songs::SongSelectPage;
use super::{Next, Page, Picture, Playing, Press};
use crate::context::Context;
use crate::picture::player_label;
use crate::request::{DuelOptions, Mode, Player, Request};
use crate::songs::{Need, Song, built_in};
use crate::view::{Menu, Screen, Versus, VersusCorner};
use crate::words::thousands;

#[derive(Clone, Copy)]
enum Item {
    Fight,
    Player(Side),
    Fighter(Side),
    Song,
    Pace,
}

const ITEMS: [Item; 7] = [
    Item::Fight,
    Item::Player(Side::One),
    Item::Fighter(Side::One),
    Item::Player(Side::Two),
    Item::Fighter(Side::Two),
    Item::Song,
    Item::Pace,
];

pub(super) struct VersusPage {
    song: Arc<Song>,
    options: DuelOptions,
    cursor: Cursor,
}

impl Default for VersusPage {
    fn default() -> Self {
        Self::new(built_in(DUEL_DEFAULT).expect("it is built in").into())
    }
}

impl VersusPage {
    pub fn new(song: Arc<Song>) -> Self {
        let players = [Player::Human, Player::Bot(Level::Easy)];
        Self { song, options: DuelOptions { players, ..DuelOptions::default() }, cursor: Cursor(0) }
    }

    fn request(&self) -> Request {
        Request { song: self.song.clone(), mode: Mode::Duel(self.options) }
    }

    fn change(&mut self, context: &mut Context, step: i64) {
        let options = &mut self.options;
        match ITEMS[self.cursor.0] {
            Item::Fight => {}
            Item::Player(side) => cycle(&mut options.players[side], step, &Player::ALL),
            Item::Fighter(side) => cycle(&mut options.fighters[side], step, &Fighter::BOTH),
            Item::Pace => options.relaxed = Some(!options.is_relaxed()),
            Item::Song => {
                let now = SONGS.iter().position(|song| song.id == self.song.id);
                let next = now.map_or(0, |now| stepped(now, step, SONGS.len()));
                self.song = Song::built_in(&SONGS[next]).into();
                self.shown(context);
            }
        }
    }

    fn help(&self, context: &Context) -> String {
        let best = || {
            let (category, _) = self.request().category(false)?;
            context.library.database.best(&category).ok()?
        };
        match ITEMS[self.cursor.0] {
            Item::Fight => best().map_or_else(
                || {
                    "Pick a move on each beat: Jab beats Smash, Smash beats Guard, Guard beats Jab."
                        .into()
                },
                |best| format!("Your best win here: {} points.", thousands(best.score)),
            ),
            Item::Player(side) => match self.options.players[side] {
                Player::Human => "On the keyboard or a pad. Two people can share a keyboard.",
                Player::Trainer => "Training: a partner who repeats, a beat guide and your timing.",
                Player::Bot(Level::Easy) => "Loose with the beat, and fond of Jabs.",
                Player::Bot(Level::Normal) => "Keeps time, and notices the plainest habits.",
                Player::Bot(Level::Hard) => "Sharp, and learns your habits.",
                Player::Bot(Level::Master) => "Almost always tight, and punishes any pattern.",
            }
            .into(),
            Item::Fighter(_) => "Play a string's three moves on the beat for its finisher.".into(),
            Item::Song => {
                format!("{:.0} BPM. Any song in the list will do, your own too.", self.song.bpm())
            }
            Item::Pace => "A relaxed pace leaves twice as long to choose.".into(),
        }
    }
}

impl Page for VersusPage {
    fn shown(&mut self, context: &mut Context) {
        self.song = context.picked.take().unwrap_or(self.song.clone());
        let played = context.play_preview(&self.song);
        context.tried(played);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (self.cursor.key(context, press, ITEMS.len()), ITEMS[self.cursor.0]) {
            (Some(Ask::Confirm), Item::Song) => {
                return Next::Open(Box::new(SongSelectPage::new(context, Need::Beat)));
            }
            (Some(Ask::Confirm), _) => {
                let playing = Playing::new(context, self.request());
                return Next::open(context, playing);
            }
            (Some(Ask::Change(step)), _) => self.change(context, step),
            (Some(Ask::Back), _) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> Picture {
        let options = &self.options;
        let player = |side: Side| player_label(options.players[side].name(), side);
        let rows = ITEMS.map(|item| match item {
            Item::Fight => button("Fight!"),
            Item::Player(side) => row(["Left", "Right"][side], choice(player(side))),
            Item::Fighter(side) => row("  plays", choice(options.fighters[side].name())),
            Item::Song => row("Song", choice(&self.song.title)),
            Item::Pace => {
                row("Pace", choice(if options.is_relaxed() { "Relaxed" } else { "Full" }))
            }
        });
        let corners = Side::BOTH.map(|side| {
            let fighter = options.fighters[side];
            let strength = match fighter {
                Fighter::Maestra => "Gains more from tight timing",
                Fighter::Riff => "Gains more from streaks and Smashes",
            };
            VersusCorner { fighter, player: player(side), strength: strength.into() }
        });
        let (selected, help) = (self.cursor.0, self.help(context));
        let menu =
            Menu { title: "Duel".into(), rows: rows.into(), selected, help, ..<_>::default() };
        let go = if let Item::Song = ITEMS[selected] { "all songs" } else { "fight" };
        let hints = [(CONFIRM, go), (UP_DOWN, "choose"), (LEFT_RIGHT, "change"), (BACK, "back")];
        Picture::still(Screen::Versus(Versus { corners, menu }), context.menu_hints(&hints))
    }
}
