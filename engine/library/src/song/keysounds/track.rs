//! Samples that play by themselves, as one of the mixer's sources. So they are addressed by frame
//! as any music is, and are sought, looped, stretched and exported with it.

use std::sync::Arc;

use downbeat_audio::{AudioError, Frame, SILENCE, SampleVoices, Source};
use downbeat_charts::TimedSample;
use downbeat_sim::Time;

use super::SampleBank;

pub(super) struct SampleTrack {
    bank: Arc<SampleBank>,
    /// In order of time.
    samples: Vec<TimedSample>,
    /// How many of them have been started.
    started: usize,
    voices: SampleVoices,
    sample_rate: u32,
    next: i64,
}

impl SampleTrack {
    pub fn new(bank: Arc<SampleBank>, samples: Vec<TimedSample>, sample_rate: u32) -> Self {
        let voices = SampleVoices::new(sample_rate, 0);
        Self { bank, samples, started: 0, voices, sample_rate, next: 0 }
    }
}

impl Source for SampleTrack {
    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn frames(&self) -> Option<u64> {
        None
    }

    /// The next read takes up whatever began earlier and is still sounding.
    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        (self.next, self.started) = (frame.min(1 << 40) as i64, 0);
        self.voices = SampleVoices::new(self.sample_rate, self.next);
        Ok(())
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        let now = Time::from_micros(self.next * 1_000_000 / i64::from(self.sample_rate));
        let horizon = self.next + out.len() as i64 + SampleVoices::NOTICE_FRAMES;
        while let Some(sample) = self.samples.get(self.started)
            && let place = self.voices.place_of(sample.time)
            && place < horizon
        {
            self.started += 1;
            // A preview should not wait for the samples of all that it passes over.
            if self.bank.may_last(sample, now - sample.time)
                && let Some(cue) = self.bank.cue(sample)
            {
                self.voices.start(cue.into(), place);
            }
        }
        let is_last = self.started == self.samples.len();
        let left = if is_last { self.voices.frames_left() } else { usize::MAX };
        let count = out.len().min(left);
        out[..count].fill(SILENCE);
        self.voices.mix(&mut out[..count]);
        self.next += count as i64;
        Ok(count)
    }
}
