//! Songs: the built-in ones, the player's own scores, and imported charts.

mod library;
mod played;
mod song;

pub use library::{Library, Listing, Shelf};
pub(crate) use library::{built_in, known_by_heart};
pub use song::Song;
pub(crate) use song::Stems;
