//! The ways to duel: the lesson, the arcade, survival, a single match and training.

mod ladder;
mod menu;
mod picking;
mod records;
mod run;
mod training;
mod versus;

pub(crate) use menu::DuelMenuPage;
pub(super) use versus::VersusPage;
