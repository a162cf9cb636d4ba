//! The campaign: its plan, its script, the charts of its sections, and a player's progress.

mod arranging;
mod campaign;
mod direction;
mod foes;
mod plan;
mod read_through;
mod rush;
mod script;
mod staging;
#[cfg(test)]
mod tests;

pub(crate) use arranging::built_in_or_section;
pub(crate) use campaign::{Campaign, DIFFICULTIES, Reward, SLOTS, Save};
pub(crate) use direction::{Deed, Direction, Mark, Role};
pub(crate) use foes::TRICKS_FROM_BAR;
#[cfg(test)]
use plan::sections;
pub(crate) use plan::{Chapter, Section, Spot, Step, chapters, memory_scenery, section, steps};
pub use read_through::read_through;
pub(crate) use rush::Rush;
pub(crate) use script::{Scene, Spoken, Variable, Variables};
pub(crate) use staging::Staging;
