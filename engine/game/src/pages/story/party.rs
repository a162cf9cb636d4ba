//! Who leads, and which charms are worn.

use downbeat_sim::{CHARM_SLOTS, Charm, Musician};
use downbeat_synth::Sound;
use downbeat_view::{Menu, Screen, Value, speaker_of};

use super::shop::{ShopPage, terms};
use super::{purse, save};
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, choice, cycle, row};
use crate::pages::{Next, Page, PageView, Press};
use crate::story::{Chapter, Save};

#[derive(Clone, Copy)]
enum PartyRow {
    Lead,
    Charm(Charm),
    /// With the stock of the last street that was walked.
    Pedlar(&'static Chapter),
}

pub(super) struct PartyPage {
    cursor: Cursor,
    behind: Screen,
}

fn rows(save: &Save) -> Vec<PartyRow> {
    let charms = save.party().owned.iter().map(PartyRow::Charm);
    [PartyRow::Lead]
        .into_iter()
        .chain(charms)
        .chain(save.last_street().map(PartyRow::Pedlar))
        .collect()
}

fn about(lead: Option<Musician>) -> &'static str {
    match lead {
        None => "Each battle is played by whoever the story gives it to.",
        Some(Musician::Drummer) => {
            "Two lanes, taps and rolls. Rimshot wounds as much as six Perfects."
        }
        Some(Musician::Guitarist) => {
            "Three lanes, with holds. Overdrive doubles the next eight hits."
        }
        Some(Musician::Pianist) => "Four lanes, with chords. Lullaby heals the party.",
    }
}

impl PartyPage {
    pub fn new(behind: Screen) -> Self {
        Self { cursor: Cursor(0), behind }
    }
}

impl Page for PartyPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let rows = rows(save(context));
        let step = match self.cursor.key(context, press, rows.len()) {
            Some(Ask::Back | Ask::More) => return Next::Close,
            Some(Ask::Change(step)) => step,
            Some(Ask::Confirm) => 1,
            _ => return Next::Stay,
        };
        match rows[self.cursor.0] {
            PartyRow::Lead => {
                let (mut lead, joined) = (save(context).lead(), save(context).joined());
                let leads: Vec<_> =
                    [None].into_iter().chain(joined.into_iter().map(Some)).collect();
                cycle(&mut lead, step, &leads);
                context.change_campaign(|campaign| campaign.save.set_lead(lead));
            }
            PartyRow::Charm(charm) => {
                let is_on = !save(context).party().worn.has(charm);
                let changed = context
                    .change_campaign(|it| it.save.change_party(|party| party.wear(charm, is_on)));
                if changed == Some(false) {
                    context.audio.sound(Sound::Miss);
                    context.tell("Every slot is full. Take one off first.");
                }
            }
            PartyRow::Pedlar(chapter) => {
                return Next::Open(Box::new(ShopPage::new(chapter, self.behind.clone())));
            }
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let (save, party) = (save(context), save(context).party());
        let describe = |line: PartyRow| match line {
            PartyRow::Lead => {
                let name = save.lead().map_or("As written", |lead| speaker_of(lead).name());
                (row("Lead", choice(name)), about(save.lead()).into())
            }
            PartyRow::Charm(charm) => {
                let worn = if party.worn.has(charm) { "Worn" } else { "In the bag" };
                (row(charm.name(), Value::Text(worn.into())), terms(charm))
            }
            PartyRow::Pedlar(_) => (button("Call the pedlar"), "Charms, for grace notes.".into()),
        };
        let (rows, mut helps): (Vec<_>, Vec<String>) = rows(save).into_iter().map(describe).unzip();
        let worn = party.worn.iter().count();
        let menu = Menu {
            title: "Party".into(),
            text: format!("Level {}. Wearing {worn} of {CHARM_SLOTS} charms.", party.level()),
            rows,
            selected: self.cursor.0,
            help: helps.swap_remove(self.cursor.0),
        };
        let hints = context.menu_hints(&[(CONFIRM, "change"), (UP_DOWN, "choose"), (BACK, "back")]);
        let behind = purse::recounted(&self.behind, &party);
        PageView { menu: Some(menu), ..PageView::still(behind, hints) }
    }
}
