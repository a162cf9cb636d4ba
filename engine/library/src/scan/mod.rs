//! From the player's folders to a list of songs, each with its id.

mod bare_audio;
mod catalogue;
mod charted;
pub(crate) mod gather;
pub(crate) mod identity;
mod left_out;
mod listed_song;
pub(crate) mod refresh;
mod song_index;
pub(crate) mod walk;

pub use catalogue::Catalogue;
pub(crate) use catalogue::CatalogueRow;
pub use left_out::{LeftOut, Omission};
pub use listed_song::ListedSong;
pub use song_index::{SongIndex, SongPlace};
