//! Reads written scores, and plays them as stems on synthesized instruments.
//!
//! `score` reads the text, `charting` hands its onsets to the chart generator, `instruments` turn
//! notes into voices and `mix` streams those as mastered stems. `playable` puts them together, and
//! `sound` has the effects. docs/writing-songs.md describes the format.

mod charting;
mod dsp;
mod instruments;
mod mix;
mod playable;
mod score;
mod sound;
#[cfg(test)]
mod tests;

pub use mix::Stem;
pub use playable::Score;
pub use score::{Part, SCORE_BYTES_MAX, ScoreError, shape_of_bars};
pub use sound::{CALL_BEAT_SECONDS, Sound};

pub const SAMPLE_RATE: u32 = 48_000;

/// One sample for the left and one for the right.
type Frame = [f32; 2];
