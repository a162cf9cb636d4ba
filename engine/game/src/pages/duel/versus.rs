//! Setting up one match: each side's fighter in turn, and then who plays, the song and the stage.

use std::sync::Arc;

use downbeat_content::fighters::Stage;
use downbeat_content::songs::{DUEL_DEFAULT, SONGS};
use downbeat_library::{Song, built_in};
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{DuelRules, Move, PlayerKind, Side, Time};
use downbeat_text::{every_beats, thousands};
use downbeat_view::{Menu, Pointing, Screen, Versus, VersusCorner};

use super::picking::{self, Pick, play_theme};
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN};
use crate::pages::cursor::{button, choice, cycle, row, stepped};
use crate::pages::remembered::remember_duel;
use crate::pages::{LastChoices, Next, Page, PageView, PlayPage, Press, Reply};
use crate::present::player_label;
use crate::request::{DuelOptions, Mode, Request};
use crate::settings::Control;

#[derive(Clone, Copy)]
enum VersusRow {
    Fight,
    Player(Side),
    Song,
    Stage,
    Pace,
}

const ITEMS: [VersusRow; 6] = [
    VersusRow::Fight,
    VersusRow::Player(Side::One),
    VersusRow::Player(Side::Two),
    VersusRow::Song,
    VersusRow::Stage,
    VersusRow::Pace,
];

/// Opens a list on a song, which replies with the one picked.
pub(super) type SongPicker = fn(&Context, &Song) -> Box<dyn Page>;

pub(crate) struct VersusPage {
    picker: SongPicker,
    song: Arc<Song>,
    /// Until a song is chosen, it is the right-hand fighter's theme.
    is_song_chosen: bool,
    options: DuelOptions,
    choices: LastChoices,
    /// `None` once both have their fighters.
    picking: Option<Side>,
    cursor: Cursor,
}

/// With a person's keys as their note.
pub(super) fn corners(context: &Context, options: &DuelOptions) -> [VersusCorner; 2] {
    Side::BOTH.map(|side| {
        let key = |(index, played): (u8, Move)| {
            let key = context.settings.keys.label(Control::Fight(side, index), context.on_pad);
            format!("{key} {}", played.name())
        };
        let keys =
            (0..).zip(Move::ALL).map(key).filter(|_| options.players[side] == PlayerKind::Human);
        VersusCorner {
            fighter: options.fighters[side],
            costume: options.costumes[side],
            player: player_label(&options.player_info()[side], side),
            note: keys.collect::<Vec<_>>().join(" · "),
        }
    })
}

fn about(player: PlayerKind) -> &'static str {
    match player {
        PlayerKind::Human => "On the keyboard or a pad. Two people can share a keyboard.",
        PlayerKind::Trainer => "Sparring: a partner who repeats, a beat guide and your timing.",
        PlayerKind::Bot(BotLevel::Easy) => "Loose with the beat, and fond of Jabs.",
        PlayerKind::Bot(BotLevel::Normal) => {
            "Keeps time, grabs at openings, and repeats what works."
        }
        PlayerKind::Bot(BotLevel::Hard) => "Sharp, and learns your habits.",
        PlayerKind::Bot(BotLevel::Master) => "Has no habits, and punishes any of yours.",
        PlayerKind::Nobody | PlayerKind::Guest | PlayerKind::Auto => "",
    }
}

impl VersusPage {
    /// As it was last left, but for `song`.
    pub fn new(choices: LastChoices, song: Option<Arc<Song>>, picker: SongPicker) -> Self {
        let (last, options) = choices.duel.clone().unwrap_or_else(|| {
            let players = [PlayerKind::Human, PlayerKind::Bot(BotLevel::Easy)];
            let song = built_in(DUEL_DEFAULT).expect("it is built in");
            (song.into(), DuelOptions { players, ..DuelOptions::default() })
        });
        let is_usual = [DUEL_DEFAULT, &options.fighters[Side::Two].theme].contains(&&*last.id);
        let (is_song_chosen, song) = (song.is_some() || !is_usual, song.unwrap_or(last));
        Self {
            picker,
            song,
            is_song_chosen,
            options,
            choices,
            picking: Some(Side::One),
            cursor: Cursor(0),
        }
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

    fn pick(&mut self, side: Side) -> Pick<'_> {
        Pick {
            fighter: &mut self.options.fighters[side],
            costume: &mut self.options.costumes[side],
        }
    }

    fn after_picking(&mut self, context: &mut Context, side: Side, ask: Option<Ask>) -> Next {
        match (ask, side) {
            (Some(Ask::More), _) => {
                cycle(&mut self.options.players[side], 1, &PlayerKind::DUELLISTS)
            }
            (Some(Ask::Back), Side::One) => return Next::Close,
            (Some(Ask::Confirm), Side::Two) => {
                self.picking = None;
                if !self.is_song_chosen {
                    let song = built_in(self.options.usual_song());
                    self.song = song.expect("a theme is built in").into();
                }
            }
            (Some(Ask::Back | Ask::Confirm), _) => self.picking = Some(side.other()),
            _ => {}
        }
        self.shown(context);
        Next::Stay
    }

    fn change(&mut self, context: &mut Context, step: i64) {
        let (is_relaxed, options) = (self.options().is_relaxed(), &mut self.options);
        match ITEMS[self.cursor.0] {
            VersusRow::Fight => {}
            VersusRow::Player(side) => {
                cycle(&mut options.players[side], step, &PlayerKind::DUELLISTS)
            }
            VersusRow::Pace => options.relaxed = Some(!is_relaxed),
            VersusRow::Stage => {
                let (home, mut stage) = (options.fighters[Side::Two].stage, options.stage());
                cycle(&mut stage, step, &Stage::ALL);
                options.stage = (stage != home).then_some(stage);
            }
            VersusRow::Song => {
                let now = SONGS.iter().position(|song| song.id == self.song.id);
                let next = now.map_or(0, |now| stepped(now, step, SONGS.len()));
                self.answered(Reply::Picked(Song::built_in(&SONGS[next]).into()));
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
            VersusRow::Player(side) => about(self.options.players[side]).into(),
            VersusRow::Stage => "It changes only the look.".into(),
            VersusRow::Song => {
                format!("{:.0} BPM. Any song in the list will do, your own too.", self.song.bpm())
            }
            VersusRow::Pace => {
                format!(
                    "Full is a move on {}, and Relaxed on {}.",
                    self.pace(false),
                    self.pace(true)
                )
            }
        }
    }

    fn menu(&self, context: &Context) -> Menu {
        let options = self.options();
        let player = |side: Side| player_label(&options.players[side].into(), side);
        let rows = ITEMS.map(|item| match item {
            VersusRow::Fight => button("Fight!"),
            VersusRow::Player(side) => row(["Left", "Right"][side], choice(player(side))),
            VersusRow::Song => row("Song", choice(&self.song.title)),
            VersusRow::Stage => row("Stage", choice(options.stage().name())),
            VersusRow::Pace => {
                row("Pace", choice(if options.is_relaxed() { "Relaxed" } else { "Full" }))
            }
        });
        Menu {
            rows: rows.into(),
            selected: self.cursor.0,
            help: self.help(context),
            ..Menu::default()
        }
    }
}

impl Page for VersusPage {
    fn shown(&mut self, context: &mut Context) {
        if let Some(side) = self.picking {
            return play_theme(context, self.options.fighters[side]);
        }
        let played = context.play_preview(&self.song, None);
        context.tried(played);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if let Some(side) = self.picking {
            let ask = self.pick(side).key(context, press);
            return self.after_picking(context, side, ask);
        }
        match (self.cursor.key(context, press, ITEMS.len()), ITEMS[self.cursor.0]) {
            (Some(Ask::Confirm), VersusRow::Song) => {
                return Next::Open((self.picker)(context, &self.song));
            }
            (Some(Ask::Confirm), _) => {
                let playing = PlayPage::new(context, self.request());
                return Next::open(context, playing);
            }
            (Some(Ask::Change(step)), _) => self.change(context, step),
            (Some(Ask::Back), _) => {
                self.picking = Some(Side::Two);
                self.shown(context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        let Some(side) = self.picking else { return Next::Stay };
        let ask = self.pick(side).point(context, pointing);
        self.after_picking(context, side, ask)
    }

    fn answered(&mut self, reply: Reply) {
        if let Reply::Picked(song) = reply {
            (self.song, self.is_song_chosen) = (song, true);
        }
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        remember_duel(context, &self.song, &self.options);
        let duel = Some((self.song.clone(), self.options));
        Some(Reply::Chose(LastChoices { duel, ..self.choices }.into()))
    }

    fn picture(&self, context: &Context) -> PageView {
        let (options, picking) = (self.options(), self.picking);
        let corners = corners(context, &options);
        let (stage, menu, hints) = match picking {
            Some(side) => {
                let fighter = options.fighters[side];
                let title = format!("Choose for {}", corners[side].player);
                let menu = Menu { title, help: picking::help(context, fighter), ..Menu::default() };
                (fighter.stage, menu, picking::hints(context, fighter, "who plays"))
            }
            None => {
                let go =
                    if let VersusRow::Song = ITEMS[self.cursor.0] { "all songs" } else { "fight" };
                let hints = [
                    (CONFIRM, go),
                    (UP_DOWN, "choose"),
                    (LEFT_RIGHT, "change"),
                    (BACK, "fighters"),
                ];
                (options.stage(), self.menu(context), context.menu_hints(&hints))
            }
        };
        let versus = Versus { corners, stage, picking, speech: Vec::new(), winner: None, menu };
        PageView::still(Screen::Versus(versus), hints)
    }
}
