//! Choosing the players, fighters and song of a duel.

use std::sync::Arc;

use downbeat_content::fighters::Fighter;
use downbeat_content::songs::{DUEL_DEFAULT, SONGS};
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{DuelRules, Move, PlayerKind, Side, Time};

use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN};
use super::cursor::{button, choice, cycle, row, stepped};
use super::remembered::remember_duel;
use super::{LastChoices, Next, Page, PageView, PlayPage, Press, Reply};
use crate::context::Context;
use crate::present::player_label;
use crate::request::{DuelOptions, Mode, Request};
use crate::settings::Control;
use downbeat_library::{Song, built_in};
use downbeat_text::{every_beats, thousands};
use downbeat_view::{Menu, Screen, Versus, VersusCorner};

#[derive(Clone, Copy)]
enum VersusRow {
    Fight,
    Player(Side),
    Fighter(Side),
    Song,
    Pace,
}

const ITEMS: [VersusRow; 7] = [
    VersusRow::Fight,
    VersusRow::Player(Side::One),
    VersusRow::Fighter(Side::One),
    VersusRow::Player(Side::Two),
    VersusRow::Fighter(Side::Two),
    VersusRow::Song,
    VersusRow::Pace,
];

/// Opens a list on a song, which replies with the one picked.
type SongPicker = fn(&Context, &Song) -> Box<dyn Page>;

pub(super) struct VersusPage {
    picker: SongPicker,
    song: Arc<Song>,
    options: DuelOptions,
    choices: LastChoices,
    cursor: Cursor,
}

impl VersusPage {
    /// As it was last left, but for `song`.
    pub fn new(choices: LastChoices, song: Option<Arc<Song>>, picker: SongPicker) -> Self {
        let (last, options) = choices.duel.clone().unwrap_or_else(|| {
            let players = [PlayerKind::Human, PlayerKind::Bot(BotLevel::Easy)];
            let song = built_in(DUEL_DEFAULT).expect("it is built in");
            (song.into(), DuelOptions { players, ..DuelOptions::default() })
        });
        Self { picker, song: song.unwrap_or(last), options, choices, cursor: Cursor(0) }
    }

    /// Two people start at the relaxed pace, since one of them is often new.
    fn options(&self) -> DuelOptions {
        let are_friends = self.options.players == [PlayerKind::Human; 2];
        DuelOptions {
            relaxed: self.options.relaxed.or(are_friends.then_some(true)),
            ..self.options
        }
    }

    fn request(&self) -> Request {
        Request { song: self.song.clone(), mode: Mode::Duel(self.options()) }
    }

    /// Under a person's name, their keys.
    fn corner(&self, context: &Context, side: Side) -> VersusCorner {
        let (fighter, player) = (self.options.fighters[side], self.options.players[side]);
        let key = |(index, played): (u8, Move)| {
            let key = context.settings.keys.label(Control::Fight(side, index), context.on_pad);
            format!("{key} {}", played.name())
        };
        let keys = (0..).zip(Move::ALL).map(key).collect::<Vec<_>>().join(" · ");
        let strength = if player == PlayerKind::Human { keys } else { fighter.strength.clone() };
        VersusCorner {
            fighter,
            costume: self.options.costumes[side],
            player: player_label(&player.into(), side),
            strength,
        }
    }

    fn change(&mut self, context: &mut Context, step: i64) {
        let (is_relaxed, options) = (self.options().is_relaxed(), &mut self.options);
        match ITEMS[self.cursor.0] {
            VersusRow::Fight => {}
            VersusRow::Player(side) => {
                cycle(&mut options.players[side], step, &PlayerKind::DUELLISTS)
            }
            VersusRow::Fighter(side) => cycle(&mut options.fighters[side], step, Fighter::roster()),
            VersusRow::Pace => options.relaxed = Some(!is_relaxed),
            VersusRow::Song => {
                let now = SONGS.iter().position(|song| song.id == self.song.id);
                let next = now.map_or(0, |now| stepped(now, step, SONGS.len()));
                self.song = Song::built_in(&SONGS[next]).into();
                self.shown(context);
            }
        }
    }

    /// How often this song has an exchange, as it opens.
    fn pace(&self, relaxed: bool) -> String {
        let rules = DuelRules { relaxed, ..DuelRules::default() };
        every_beats(rules.stride(self.song.tempo(), Time::ZERO))
    }

    fn help(&self, context: &Context) -> String {
        let best = || {
            let (category, _) = self.request().category(false)?;
            context.library.database.best(&category).ok()?
        };
        match ITEMS[self.cursor.0] {
            VersusRow::Fight => best().map_or_else(
                || {
                    let pace = self.pace(self.options().is_relaxed());
                    format!("Pick a move on {pace}. Jab beats Smash beats Guard beats Jab.")
                },
                |best| format!("Your best win here: {} points.", thousands(best.score)),
            ),
            VersusRow::Player(side) => match self.options.players[side] {
                PlayerKind::Human => "On the keyboard or a pad. Two people can share a keyboard.",
                PlayerKind::Trainer => {
                    "Training: a partner who repeats, a beat guide and your timing."
                }
                PlayerKind::Bot(BotLevel::Easy) => "Loose with the beat, and fond of Jabs.",
                PlayerKind::Bot(BotLevel::Normal) => "Keeps time, and notices the plainest habits.",
                PlayerKind::Bot(BotLevel::Hard) => "Sharp, and learns your habits.",
                PlayerKind::Bot(BotLevel::Master) => {
                    "Almost always tight, and punishes any pattern."
                }
                PlayerKind::Nobody | PlayerKind::Auto => "",
            }
            .into(),
            VersusRow::Fighter(side) => {
                format!(
                    "{}. Three moves in a string end in a finisher.",
                    self.options.fighters[side].strength
                )
            }
            VersusRow::Song => {
                format!("{:.0} BPM. Any song in the list will do, your own too.", self.song.bpm())
            }
            VersusRow::Pace => format!(
                "Full is a move on {}, and Relaxed on {}.",
                self.pace(false),
                self.pace(true)
            ),
        }
    }
}

impl Page for VersusPage {
    fn shown(&mut self, context: &mut Context) {
        let played = context.play_preview(&self.song, None);
        context.tried(played);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (self.cursor.key(context, press, ITEMS.len()), ITEMS[self.cursor.0]) {
            (Some(Ask::Confirm), VersusRow::Song) => {
                return Next::Open((self.picker)(context, &self.song));
            }
            (Some(Ask::Confirm), _) => {
                let playing = PlayPage::new(context, self.request());
                return Next::open(context, playing);
            }
            (Some(Ask::Change(step)), _) => self.change(context, step),
            (Some(Ask::Back), _) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn answered(&mut self, reply: Reply) {
        if let Reply::Picked(song) = reply {
            self.song = song;
        }
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        remember_duel(context, &self.song, &self.options);
        let duel = Some((self.song.clone(), self.options));
        Some(Reply::Chose(LastChoices { duel, ..self.choices }))
    }

    fn picture(&self, context: &Context) -> PageView {
        let options = self.options();
        let player = |side: Side| player_label(&options.players[side].into(), side);
        let rows = ITEMS.map(|item| match item {
            VersusRow::Fight => button("Fight!"),
            VersusRow::Player(side) => row(["Left", "Right"][side], choice(player(side))),
            VersusRow::Fighter(side) => row("  plays", choice(options.fighters[side].name())),
            VersusRow::Song => row("Song", choice(&self.song.title)),
            VersusRow::Pace => {
                row("Pace", choice(if options.is_relaxed() { "Relaxed" } else { "Full" }))
            }
        });
        let corners = Side::BOTH.map(|side| self.corner(context, side));
        let (selected, help) = (self.cursor.0, self.help(context));
        let menu =
            Menu { title: "Duel".into(), rows: rows.into(), selected, help, ..<_>::default() };
        let go = if let VersusRow::Song = ITEMS[selected] { "all songs" } else { "fight" };
        let hints = [(CONFIRM, go), (UP_DOWN, "choose"), (LEFT_RIGHT, "change"), (BACK, "back")];
        PageView::still(
            Screen::Versus(Versus { corners, stage: options.stage(), menu }),
            context.menu_hints(&hints),
        )
    }
}
