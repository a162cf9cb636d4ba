//! One source, as the device needs it: looped, at the song's rate and at the device's sample rate.

use std::ops::Range;

use downbeat_sim::{Rate, Time};

use super::looped::LoopedSource;
use super::resample::Resampler;
use super::stretch::Stretcher;
use crate::source::{AudioError, Frame, Source};

/// Reads a [`Source`] without end, at any speed and sample rate.
pub struct SourceReader {
    track: LoopedSource,
    stretcher: Option<Stretcher>,
    resampler: Option<Resampler>,
}

impl SourceReader {
    pub fn new(source: Box<dyn Source>, lap: Option<Range<Time>>) -> Self {
        Self { track: LoopedSource::new(source, lap), stretcher: None, resampler: None }
    }

    /// Makes the next frame out the one at `from`.
    pub fn cue(&mut self, from: Time, rate: Rate, sample_rate: u32) {
        let own = self.track.sample_rate;
        self.track.next = self.track.frame_at(from);
        self.stretcher = (rate != Rate::NORMAL).then(|| Stretcher::new(rate, own));
        self.resampler = (own != sample_rate).then(|| Resampler::new(own, sample_rate));
    }

    pub fn fill(&mut self, out: &mut [Frame]) {
        let Self { track, stretcher, resampler } = self;
        let mut stretched = |out: &mut [Frame]| match stretcher {
            Some(stretcher) => stretcher.fill(out, &mut |out| track.fill(out)),
            None => track.fill(out),
        };
        match resampler {
            Some(resampler) => resampler.fill(out, &mut stretched),
            None => stretched(out),
        }
    }

    /// The source's length at `sample_rate`, once it has been read to its end.
    pub fn length(&self, sample_rate: u32) -> Option<u64> {
        let own = u64::from(self.track.sample_rate);
        self.track.end.map(|end| (end as u64 * u64::from(sample_rate)).div_ceil(own))
    }

    pub fn take_error(&mut self) -> Option<AudioError> {
        self.track.error.take()
    }
}
