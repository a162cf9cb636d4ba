//! Writes music to a WAV file.

use std::io::{BufWriter, Seek, Write};
use std::path::Path;

use downbeat_sim::{Rate, Time};

use crate::feed::SourceReader;
use crate::mixer::OutputLimiter;
use crate::source::{AudioError, SILENCE, Source, add_scaled};

/// A WAV file cannot pass 4 GiB.
const FRAMES_MAX: u64 = 1_000_000_000;

/// Writes the sum of `stems`, through the mixer's limiter, as 16-bit stereo at the highest of
/// their sample rates. The file is as long as the longest stem. Messages call it `path`.
pub fn write_wav(
    path: &Path,
    file: impl Write + Seek,
    stems: Vec<Box<dyn Source>>,
) -> Result<(), AudioError> {
    let failed = |error: hound::Error| AudioError::writing(path, error);
    let sample_rate = stems.iter().map(|stem| stem.sample_rate()).max().unwrap_or(48_000);
    let mut stems: Vec<SourceReader> =
        stems.into_iter().map(|source| SourceReader::new(source, None)).collect();
    for stem in &mut stems {
        stem.cue(Time::ZERO, Rate::NORMAL, sample_rate);
    }
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::new(BufWriter::new(file), spec).map_err(failed)?;
    let mut limiter = OutputLimiter::new(sample_rate);
    let mut block = [SILENCE; 4_096];
    for start in (0..FRAMES_MAX).step_by(block.len()) {
        let mut sum = [SILENCE; 4_096];
        let mut end = 0;
        for stem in &mut stems {
            stem.fill(&mut block);
            stem.take_error().map_or(Ok(()), Err)?;
            sum.iter_mut().zip(block).for_each(|(sum, frame)| add_scaled(sum, frame, 1.0));
            end = end.max(stem.length(sample_rate).unwrap_or(u64::MAX));
        }
        let count = end.saturating_sub(start).min(sum.len() as u64) as usize;
        if count == 0 {
            return writer.finalize().map_err(failed);
        }
        limiter.apply(&mut sum);
        for sample in sum[..count].as_flattened() {
            writer.write_sample((sample * 32_768.0).round() as i16).map_err(failed)?;
        }
    }
    Err(AudioError::writing(path, "the music is too long for a WAV file"))
}
