//! Listens to a whole recording ahead of play: `beats` finds its tempo and bars, and `onsets` the
//! notes that a chart can ask for. `docs/contributing/audio.md` has both methods.

mod beats;
mod mono;
mod onsets;
mod spectrum;

pub use beats::{BeatError, BeatGrid, Correction, find_beats};
pub use onsets::{ChartingError, make_charts};
