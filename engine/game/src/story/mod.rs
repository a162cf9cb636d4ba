//! The campaign: its plan, its script, the charts of its sections, and a player's progress.

mod arranging;
mod campaign;
mod plan;
mod script;
#[cfg(test)]
mod tests;

pub(crate) use arranging::built_in_or_section;
pub(crate) use campaign::{Campaign, DIFFICULTIES, SLOTS, Save};
pub(crate) use plan::{Chapter, Section, Step, chapters, section, steps};
pub(crate) use script::{Scene, Spoken, Variable, Variables};
