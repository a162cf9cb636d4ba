//! One song: built in, a score of the player's own, an imported chart, or bare audio.

mod facts;
mod folder;
mod keysounds;
mod lag;
mod listening;
mod listing;
pub(crate) mod loaded;
pub(crate) mod marks;
mod mixdown;
mod opening;
mod played;
mod shape;
mod syncing;

pub use facts::{ChartFacts, SourceRating};
pub(crate) use folder::SongFiles;
pub use keysounds::{SAMPLE_MEMORY_MAX, SampleBank};
pub use lag::Lag;
pub use listening::{Listener, Need, found_no_beat};
pub use listing::{Listing, Order, search_words, searchable};
pub use loaded::{Excerpt, Song, Stems, usual_bpm};
pub use opening::built_in;
pub use played::part_of;
