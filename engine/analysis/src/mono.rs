//! A song's stems as one signal, for analysis.

use std::ops::Range;

use downbeat_audio::{AudioError, Frame, SAMPLE_RATES, SILENCE, Source, SourceReader};
use downbeat_sim::{Rate, Time};
use downbeat_text::seconds;
use rayon::prelude::*;

/// Streams the sum of some stems from their start, at the highest of their sample rates.
pub(crate) struct Mono {
    stems: Vec<(SourceReader, Vec<Frame>)>,
    sample_rate: u32,
    position: u64,
}

impl Mono {
    pub fn new(sources: Vec<Box<dyn Source>>) -> Self {
        let rates = sources.iter().map(|source| source.sample_rate());
        let sample_rate = rates.max().unwrap_or(*SAMPLE_RATES.start());
        let stems = sources.into_iter().map(|source| (SourceReader::new(source, None), Vec::new()));
        let mut mono = Self { stems: stems.collect(), sample_rate, position: 0 };
        mono.cue(Time::ZERO);
        mono
    }

    fn cue(&mut self, from: Time) {
        self.stems.iter_mut().for_each(|(stem, _)| stem.cue(from, Rate::NORMAL, self.sample_rate));
    }

    /// The samples of `span`, which are silent outside the song. It leaves `read` with no place.
    pub fn excerpt(&mut self, span: Range<Time>) -> Result<Vec<f32>, AudioError> {
        let count = seconds(span.end - span.start) * f64::from(self.sample_rate);
        let mut samples = vec![0.0; count as usize];
        self.cue(span.start);
        self.read(&mut samples)?;
        Ok(samples)
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Fills `out` and returns the number of samples, which falls short only where the longest
    /// stem ends. Stems are decoded side by side, which pays from some thousands of samples up.
    pub fn read(&mut self, out: &mut [f32]) -> Result<usize, AudioError> {
        self.stems.par_iter_mut().for_each(|(stem, frames)| {
            frames.resize(out.len(), SILENCE);
            stem.fill(frames);
        });
        out.fill(0.0);
        let mut left = 0;
        for (stem, frames) in &mut self.stems {
            if let Some(error) = stem.take_error() {
                return Err(error);
            }
            for (sum, frame) in out.iter_mut().zip(frames) {
                *sum += 0.5 * (frame[0] + frame[1]);
            }
            let length = stem.length(self.sample_rate).unwrap_or(u64::MAX);
            left = length.saturating_sub(self.position).max(left);
        }
        let count = left.min(out.len() as u64);
        self.position += count;
        Ok(count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use downbeat_audio::SoundClip;

    fn click(at: usize, frames: usize, sample_rate: u32) -> Box<dyn Source> {
        let frames = (0..frames).map(|frame| if frame == at { [1.0, 0.5] } else { SILENCE });
        Box::new(SoundClip::new(frames.collect::<Vec<_>>(), sample_rate))
    }

    #[test]
    fn stems_of_two_rates_line_up_and_last_as_long_as_the_longer() {
        let mut mono = Mono::new(vec![click(500, 8_000, 8_000), click(3_000, 4_000, 16_000)]);
        let (mut all, mut block) = (Vec::<f32>::new(), [0.0; 1_500]);
        while let count @ 1.. = mono.read(&mut block).unwrap() {
            all.extend(&block[..count]);
        }
        let loud: Vec<_> = (0..all.len()).filter(|&at| all[at] > 0.6).collect();
        assert_eq!((mono.sample_rate(), all.len(), loud), (16_000, 16_000, vec![1_000, 3_000]));
    }
}
