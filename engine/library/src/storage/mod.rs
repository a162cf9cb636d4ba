//! Everything that the game keeps between runs, apart from the settings.

pub mod any_path;
mod collection;
mod conditions;
mod database;
mod figures;
mod folders;
mod lists;
mod output;
pub mod replays;
mod rescue;
mod scan_cache;
mod schema;
mod scores;
mod stamp;
mod whole;

pub use collection::{ReleasedFile, StoredIdentity};
pub use conditions::{Conditions, LaneConditions};
pub use database::Database;
pub use figures::{RatedPlay, Ratings, ScoredPlay};
pub use folders::Folders;
pub use lists::{FAVOURITES, PlayerLists};
pub use output::{FileKind, Output};
pub use scan_cache::{CachedFile, ScanCache};
pub use scores::rank_named;
pub use scores::{Category, KeptScore, ScoredChart};
pub use stamp::stamp;
pub use whole::{is_draft, keep_aside, take_turn, write_whole};
