//! Everything that the game keeps between runs, apart from the settings.

mod collection;
mod database;
mod folders;
mod index;
mod output;
pub mod replays;
mod rescue;
mod schema;
mod scores;
#[cfg(test)]
mod tests;
mod whole;

pub(crate) use collection::{Identity, ReleasedFile};
pub(crate) use database::Database;
pub use folders::Folders;
pub(crate) use index::{Index, Indexed};
pub use output::{FileKind, Output};
pub(crate) use scores::rank_named;
pub use scores::{Category, Score, ScoredChart};
pub(crate) use whole::{is_draft, keep_aside, take_turn, write_whole};
