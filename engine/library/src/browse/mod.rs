//! Finding one's way among many songs: groups, filters and pictures.

mod art;
mod groups;
mod query;

pub use art::{ArtSize, ArtSource};
pub use groups::{GroupSummary, SongGroup};
pub use query::Query;
