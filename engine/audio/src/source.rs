//! Streams of sound.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use downbeat_sim::{Rate, Time};
use downbeat_text::{printable, shown};

/// One sample for the left ear and one for the right, from -1 to 1.
pub type Frame = [f32; 2];

pub const SILENCE: Frame = [0.0; 2];

/// The sample rates that can be played, in hertz.
pub const SAMPLE_RATES: RangeInclusive<u32> = 4_000..=384_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AudioError {
    #[error("cannot read {}: {cause}", shown(path))]
    Read { path: PathBuf, cause: String },
    #[error("cannot write {}: {cause}", shown(path))]
    Write { path: PathBuf, cause: String },
}

impl AudioError {
    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        Self::Read { path: path.to_owned(), cause: printable(cause) }
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Write { path: path.to_owned(), cause: printable(cause) }
    }
}

/// A seekable stream of sound, which is read on a thread of its own and so may be slow.
pub trait Source: Send {
    /// From 4 kHz to 384 kHz.
    fn sample_rate(&self) -> u32;
    /// The length, if it is known.
    fn frames(&self) -> Option<u64>;
    /// Makes the next read start at exactly `frame`, which may lie past the end.
    fn seek(&mut self, frame: u64) -> Result<(), AudioError>;
    /// Fills the start of `out` and returns the number of frames, which is zero only at the end.
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError>;
}

/// A source held in memory. Clones share the frames.
#[derive(Clone, Debug)]
pub struct SoundClip {
    frames: Arc<[Frame]>,
    sample_rate: u32,
    next: usize,
}

impl SoundClip {
    pub fn new(frames: impl Into<Arc<[Frame]>>, sample_rate: u32) -> Self {
        Self { frames: frames.into(), sample_rate, next: 0 }
    }
}

impl Source for SoundClip {
    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn frames(&self) -> Option<u64> {
        Some(self.frames.len() as u64)
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.next = frame.min(self.frames.len() as u64) as usize;
        Ok(())
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        let count = out.len().min(self.frames.len() - self.next);
        out[..count].copy_from_slice(&self.frames[self.next..][..count]);
        self.next += count;
        Ok(count)
    }
}

/// The frame nearest to `time` in a song that is played at `rate`.
pub(crate) fn frame_at(time: Time, rate: Rate, sample_rate: u32) -> i64 {
    let unit = 10_000 * i128::from(rate.percent());
    (i128::from(time.micros()) * i128::from(sample_rate) + unit / 2).div_euclid(unit) as i64
}

pub(crate) fn add_scaled(sum: &mut Frame, frame: Frame, gain: f32) {
    sum[0] += frame[0] * gain;
    sum[1] += frame[1] * gain;
}
