//! Choosing one of the three saves.

use super::map::MapPage;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, choice, row, stepped};
use crate::pages::{Next, Page, PageView, Press};
use crate::settings::MenuKey;
use crate::story::{Campaign, DIFFICULTIES, SLOTS};
use downbeat_view::{Menu, Row, Screen, Value};

#[derive(Default)]
pub(crate) struct SlotsPage {
    cursor: Cursor,
    /// For a new game.
    difficulty: usize,
    is_asking_to_erase: bool,
}

impl SlotsPage {
    fn slot(&self) -> u8 {
        SLOTS[self.cursor.0]
    }

    fn open(&self, context: &mut Context) -> Next {
        let campaign = Campaign::load(&context.library, self.slot());
        let Some(mut campaign) = context.tried(campaign) else { return Next::Stay };
        let is_new = campaign.is_new();
        if is_new {
            campaign.save.difficulty = self.difficulty as u8;
        }
        context.campaign = Some(campaign);
        Next::Open(Box::new(MapPage::new(is_new)))
    }
}

impl Page for SlotsPage {
    fn shown(&mut self, context: &mut Context) {
        context.campaign = None;
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let stored = context.library.database.save(self.slot()).ok().flatten();
        if self.is_asking_to_erase {
            // Not the key that asked, which may be repeating, nor the one that is pressed by habit.
            if press.menu == Some(MenuKey::More) {
                let erased =
                    context.library.database.replace_save(self.slot(), stored.as_deref(), None);
                context.tried(erased);
            }
            self.is_asking_to_erase = press.menu.is_none();
            return Next::Stay;
        }
        match self.cursor.key(context, press, SLOTS.len()) {
            Some(Ask::Confirm) => return self.open(context),
            Some(Ask::Back) => return Next::Close,
            Some(Ask::Change(step)) => {
                self.difficulty = stepped(self.difficulty, step, DIFFICULTIES.len())
            }
            Some(Ask::Reset) => self.is_asking_to_erase = stored.is_some(),
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let rows = SLOTS.map(|slot| match Campaign::load(&context.library, slot) {
            Ok(new) if new.is_new() => {
                row(format!("{slot}  New game"), choice(DIFFICULTIES[self.difficulty]))
            }
            Ok(Campaign { save, .. }) => {
                row(format!("{slot}  {}", save.summary()), Value::Text(save.difficulty().into()))
            }
            Err(_) => {
                Row { alert: Some("cannot be read".into()), ..row(slot.to_string(), Value::None) }
            }
        });
        let is_new = matches!(rows[self.cursor.0].value, Value::Choice(_));
        let other =
            if is_new { (LEFT_RIGHT, "difficulty") } else { (&[MenuKey::Reset][..], "erase") };
        let hints = match self.is_asking_to_erase {
            true => context.menu_hints(&[(&[MenuKey::More], "erase it"), (BACK, "keep it")]),
            false => {
                context.menu_hints(&[(CONFIRM, "play"), (UP_DOWN, "slot"), other, (BACK, "back")])
            }
        };
        let help =
            "Saved after every scene and battle. The difficulty can be changed on the map.".into();
        let menu = Menu {
            title: "Story".into(),
            rows: rows.into(),
            selected: self.cursor.0,
            help,
            ..Menu::default()
        };
        let question = self.is_asking_to_erase.then(|| Menu {
            title: format!("Erase slot {}?", self.slot()),
            text: "Its progress cannot be brought back.".into(),
            ..Menu::default()
        });
        PageView { menu: question, ..PageView::still(Screen::Menu(menu), hints) }
    }
}
