//! The campaign: its plan, its script, the charts of its sections, and a player's progress.

mod arranging;
mod campaign;
mod plan;
mod script;
#[cfg(test)]
mod tests;
mod tourist;

pub(crate) use campaign::{Campaign, DIFFICULTIES, SLOTS, Save};
pub use plan::speaker_of;
pub(crate) use plan::{Chapter, Section, Step, chapters, section, steps};
pub(crate) use script::{Scene, Spoken, Variables};
pub use tourist::{Tour, Tourist};
