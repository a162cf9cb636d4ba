//! From the player's folders to a list of songs, each with its id.

mod bare_audio;
pub(crate) mod gather;
pub(crate) mod identity;
mod left_out;
pub(crate) mod refresh;
mod song_index;
mod walk;

pub use left_out::{LeftOut, Omission};
pub use song_index::{SongIndex, SongPlace};
