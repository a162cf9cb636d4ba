//! The pedlar, who sells charms for grace notes.

use downbeat_sim::{CHARM_SLOTS, Charm};
use downbeat_synth::Sound;
use downbeat_view::{Menu, Screen, Value};

use super::{purse, save};
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use crate::pages::{Next, Page, PageView, Press};
use crate::story::Chapter;

/// The first chapter has this many on sale, and each one after has two more.
const FIRST_STOCK: usize = 4;

pub(super) struct ShopPage {
    stock: &'static [Charm],
    cursor: Cursor,
    behind: Screen,
}

pub(super) fn terms(charm: Charm) -> String {
    format!("Gain: {}. Cost: {}.", charm.gain(), charm.cost())
}

impl ShopPage {
    pub fn new(chapter: &Chapter, behind: Screen) -> Self {
        Self { stock: &Charm::ALL[..FIRST_STOCK + 2 * chapter.index], cursor: Cursor(0), behind }
    }

    fn buy(&self, context: &mut Context) {
        let charm = self.stock[self.cursor.0];
        let bought = context.change_campaign(|it| it.save.change_party(|party| party.buy(charm)));
        context.audio.sound(if bought == Some(true) { Sound::Collect } else { Sound::Miss });
        if bought == Some(true) && !save(context).party().worn.has(charm) {
            context.tell(format!("Only {CHARM_SLOTS} are worn at once. Choose them under Party."));
        }
    }
}

impl Page for ShopPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, self.stock.len()) {
            Some(Ask::Back) => return Next::Close,
            Some(Ask::Confirm) => self.buy(context),
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let party = save(context).party();
        let rows = self.stock.iter().map(|charm| {
            let price = format!("{} grace notes", charm.price());
            row(
                charm.name(),
                Value::Text(if party.owned.has(*charm) { "Yours".into() } else { price }),
            )
        });
        let menu = Menu {
            title: "The pedlar".into(),
            text: format!(
                "You have {} grace notes. \"Every one's got a catch, dear.\"",
                party.unspent()
            ),
            rows: rows.collect(),
            selected: self.cursor.0,
            help: terms(self.stock[self.cursor.0]),
        };
        let hints = context.menu_hints(&[(CONFIRM, "buy"), (UP_DOWN, "choose"), (BACK, "back")]);
        let behind = purse::recounted(&self.behind, &party);
        PageView { menu: Some(menu), ..PageView::still(behind, hints) }
    }
}
