//! Downbeat's Conductor, mixer, output device and decoders.
//!
//! The [`Conductor`] lives on the game thread. A feeder thread for each piece of music reads its
//! stems ahead, and the mixer plays them in the device's callback. `docs/audio.md` has the design.

mod beats;
mod bench;
mod charting;
mod clock;
mod conductor;
mod device;
mod feed;
mod file;
mod mixer;
mod mono;
mod source;
mod spectrum;
#[cfg(test)]
mod tests;

pub use beats::{BeatError, Correction, Grid, find_beats};
pub use bench::{Bench, BenchDevice, Heard};
pub use charting::{ChartingError, make_charts};
pub use clock::{Clock, Offsets};
pub use conductor::{Conductor, Cue, Music, SoundId};
pub use device::{DeviceChange, Output};
pub use file::{Described, Mp3Start, describe, open, open_file, write_wav};
pub use mixer::Volumes;
pub use source::{AudioError, Clip, Frame, Source};
