//! Playback: the Conductor and its clock, the mixer, the output device and decoding.
//!
//! The [`Conductor`] lives on the game thread. A feeder thread for each piece of music reads its
//! stems ahead, and the mixer plays them in the device's callback. `docs/contributing/audio.md` has the design.

mod clock;
mod conductor;
mod device;
mod fake_device;
mod feed;
mod file;
mod mixer;
mod sample;
mod source;
#[cfg(test)]
mod tests;

pub use clock::{Clock, Offsets};
pub use conductor::{Conductor, Cue, Music, SoundId};
pub use device::{BufferSize, BufferSizes, DeviceChange, SoundOutput};
pub use fake_device::{FakeDevice, FakeDeviceSpec, Heard};
pub use feed::SourceReader;
pub use file::{
    Described, Mp3Start, SAMPLE_SECONDS_MAX, decode_sample, describe, open, open_file, write_wav,
};
pub use mixer::Volumes;
pub use sample::{SAMPLE_VOICES_MAX, Sample, SampleCue, SampleVoices};
pub use source::{AudioError, Frame, SAMPLE_RATES, SILENCE, SoundClip, Source};
