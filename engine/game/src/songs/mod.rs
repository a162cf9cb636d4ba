//! Songs: the built-in ones, the player's own scores, imported charts and bare audio.

mod library;
mod listening;
mod listing;
mod making;
mod mixdown;
mod opening;
mod played;
mod scan;
mod shelf;
mod song;

pub use library::{Added, Library};
pub use listening::{Listener, Need};
pub use listing::{Listing, Order};
pub(crate) use listing::{Reading, search_words, searchable};
pub use making::make_chart;
pub use shelf::{Broken, Shelf};
pub(crate) use shelf::{Place, built_in, known_by_heart};
pub use song::Song;
pub(crate) use song::{Stems, usual_bpm};
