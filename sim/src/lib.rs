//! The rules of Downbeat: a pure, deterministic simulation.

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod chart;
mod tempo;
mod time;

pub use chart::{Chart, ChartError, LANES_MAX, NOTES_MAX, NOTES_PER_SECOND_MAX, Note, NoteKind};
pub use tempo::{BeatNanos, Count, Position, Tempo, TempoError, TempoMap};
pub use time::{Rate, Tick, Time};
