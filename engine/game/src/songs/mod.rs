//! Songs: the built-in ones, the player's own scores, imported charts and bare audio.

mod bare_audio;
mod gather;
mod identity;
mod left_out;
mod library;
mod listening;
mod listing;
mod making;
mod marks;
mod mixdown;
mod opening;
mod played;
mod released;
mod scan;
mod scores;
mod shelf;
mod song;
mod walk;

pub use left_out::{LeftOut, Omission};
pub use library::{Added, Library};
pub use listening::{Listener, Need};
pub use listing::{Listing, Order};
pub(crate) use listing::{search_words, searchable};
pub use making::make_chart;
pub use scores::ListedScore;
pub(crate) use scores::scored_chart;
pub use shelf::Shelf;
pub(crate) use shelf::{Place, built_in, known_by_heart};
pub use song::Song;
pub(crate) use song::{Stems, usual_bpm};
