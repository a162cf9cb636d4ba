//! The story's pages: the save slots, the map, the party's lists, its streets, and the telling itself.

mod chapter;
mod dialogue;
mod encore;
mod knocking;
mod map;
mod memories;
mod party;
mod purse;
mod shop;
mod slots;
mod street;

pub(crate) use slots::SlotsPage;

use crate::context::Context;
use crate::story::Save;

fn save(context: &Context) -> &Save {
    &context.campaign.as_ref().expect("a slot is opened before any other story page").save
}
