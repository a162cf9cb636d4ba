//! Conversions that every layer above the simulation needs: text that is safe to show, times as
//! seconds, and the words for numbers.

mod printable;
mod seconds;
mod words;

pub use printable::{harmless, printable, shown};
pub use seconds::{millis, seconds, time_of_seconds};
pub use words::*;
