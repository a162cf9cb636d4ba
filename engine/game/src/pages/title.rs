//! The title screen, from which everything else is reached.

use super::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button};
use super::duel::DuelMenuPage;
use super::online::OnlinePage;
use super::profile::ProfilePage;
use super::replay_list::ReplaysPage;
use super::settings::SettingsPage;
use super::songs::SongSelectPage;
use super::{CalibrationPage, LastChoices, Next, Page, PageView, Press, Reply};
use crate::context::Context;
use crate::settings::Settings;
use downbeat_view::{Menu, Row, Screen};

type Opens = fn(&mut Context, LastChoices) -> Next;

const CALIBRATE: &str = "Calibrate";
const ROWS: [(&str, &str, Opens); 9] = [
    (
        "Play",
        "Hit the notes of a song, ours or your own. New to this? Story teaches it.",
        |context, last| Next::Open(Box::new(SongSelectPage::new(context, last))),
    ),
    ("Story", "Three musicians cross a silenced city. It teaches the game as it goes.", |_, _| {
        Next::Open(Box::<super::SlotsPage>::default())
    }),
    (
        "Duel",
        "Fight for the limelight: a lesson, an arcade, a bot or a friend.",
        |context, last| {
            Next::Open(Box::new(DuelMenuPage::new(context, last, SongSelectPage::for_duel)))
        },
    ),
    ("Online", "Duel, race or watch your friends, on their machines or on this one.", |_, last| {
        Next::Open(Box::new(OnlinePage::new(last.own_fighter())))
    }),
    ("Profile", "Your skill rating, your best plays, and what to train next.", |_, last| {
        Next::Open(Box::new(ProfilePage::new(last.lanes)))
    }),
    ("Replays", "Watch an earlier play.", |context, _| {
        let page = ReplaysPage::new(context);
        Next::open(context, page)
    }),
    (CALIBRATE, "Tap along for half a minute, to be judged by what you hear.", |_, _| {
        Next::Open(Box::<CalibrationPage>::default())
    }),
    ("Settings", "Sound, picture and keys.", |_, _| Next::Open(Box::<SettingsPage>::default())),
    ("Quit", "", |_, _| Next::Close),
];

#[derive(Default)]
pub(crate) struct TitlePage {
    cursor: Cursor,
    /// `None` until a page has been left in this run.
    choices: Option<LastChoices>,
}

impl TitlePage {
    /// Needs no audio device, so that it can be shown while one is being opened.
    pub fn picture_for(&self, settings: &Settings, calibrated: bool, on_pad: bool) -> PageView {
        let rows = ROWS.map(|(label, ..)| Row {
            alert: (label == CALIBRATE && !calibrated).then(|| "suggested".into()),
            ..button(label)
        });
        let (selected, help) = (self.cursor.0, ROWS[self.cursor.0].1.into());
        let menu =
            Menu { title: "Downbeat".into(), rows: rows.into(), selected, help, ..<_>::default() };
        let hints = [(UP_DOWN, "choose"), (CONFIRM, "go"), (BACK, "quit")];
        PageView::still(Screen::Title(menu), settings.keys.menu_hints(&hints, on_pad))
    }
}

impl Page for TitlePage {
    fn shown(&mut self, context: &mut Context) {
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, ROWS.len()) {
            Some(Ask::Confirm) => {
                let last = self.choices.clone().unwrap_or_else(|| LastChoices::remembered(context));
                ROWS[self.cursor.0].2(context, last)
            }
            Some(Ask::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn answered(&mut self, reply: Reply) {
        if let Reply::Chose(choices) = reply {
            self.choices = Some(*choices);
        }
    }

    fn picture(&self, context: &Context) -> PageView {
        let calibrated = context.settings.offsets.contains_key(context.audio.device());
        self.picture_for(&context.settings, calibrated, context.on_pad)
    }
}
