//! Listens to a recording ahead of play: `beats` finds its tempo and bars, `onsets` the notes that
//! a chart can ask for, and `sync` how late it is for a chart that it has.
//! `docs/contributing/audio.md` has the methods.

mod beats;
mod curve;
mod mono;
mod onsets;
mod spectrum;
mod sync;
#[cfg(test)]
mod test_band;

pub use beats::{BeatError, BeatGrid, Correction, TappedTempo, find_beats};
pub use onsets::{ChartingError, make_charts};
pub use sync::{Accents, measure_lag};
