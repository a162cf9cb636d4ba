//! Songs: the built-in ones, the player's own scores, and imported charts.

mod library;
mod song;

pub(crate) use library::built_in;
pub use library::{Library, Listing, Shelf};
pub use song::Song;
pub(crate) use song::Stems;
