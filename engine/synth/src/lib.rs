//! Downbeat's instruments, which render a written score into stems.
//!
//! `score` reads the text, `charting` sets its notes in lanes, `instruments` turn notes into
//! voices and `mix` streams those as mastered stems. docs/writing-songs.md describes the format.

mod charting;
mod dsp;
mod instruments;
mod mix;
mod score;
mod sound;

pub use mix::Stem;
pub use score::{Part, SCORE_BYTES_MAX, Score, ScoreError};
pub use sound::Sound;

pub const SAMPLE_RATE: u32 = 48_000;

/// One sample for the left and one for the right.
pub type Frame = [f32; 2];
