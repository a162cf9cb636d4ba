//! The parts of a file, one after another, at the highest of their sample rates.

use std::path::{Path, PathBuf};

use downbeat_sim::{Rate, Time};

use super::part::FilePart;
use crate::feed::SourceReader;
use crate::source::{AudioError, Frame, SILENCE, Source};

/// A resampler needs this many frames before its sound is settled.
const RUN_UP: u64 = 4_096;

pub(super) struct Chain {
    path: PathBuf,
    parts: Vec<FilePart>,
    /// The frame before which each part ends.
    ends: Vec<u64>,
    sample_rate: u32,
    next: u64,
    /// The part that holds `next`, and is about to read it.
    playing: Option<SourceReader>,
}

impl Chain {
    pub fn new(path: &Path, parts: Vec<FilePart>) -> Self {
        let sample_rate = parts.iter().map(|part| part.sample_rate).max().unwrap_or_default();
        let ends = parts.iter().scan(0, |end, part| {
            *end += part.frames_at(sample_rate);
            Some(*end)
        });
        Self { path: path.into(), ends: ends.collect(), parts, sample_rate, next: 0, playing: None }
    }

    fn cued(&self, index: usize) -> Result<SourceReader, AudioError> {
        let source = self.parts[index].open(&self.path);
        let source = source.map_err(|fault| AudioError::reading(&self.path, fault))?;
        let into_part = self.next - self.ends[..index].last().unwrap_or(&0);
        // On a whole second, the frames of any two rates coincide.
        let seconds = into_part.saturating_sub(RUN_UP) / u64::from(self.sample_rate);
        let mut stem = SourceReader::new(source, None);
        stem.cue(Time::from_seconds(seconds as i64), Rate::NORMAL, self.sample_rate);
        stem.fill(&mut vec![SILENCE; (into_part - seconds * u64::from(self.sample_rate)) as usize]);
        Ok(stem)
    }
}

impl Source for Chain {
    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn frames(&self) -> Option<u64> {
        self.ends.last().copied()
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        (self.next, self.playing) = (frame, None);
        Ok(())
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        let index = self.ends.partition_point(|&end| end <= self.next);
        let Some(&end) = self.ends.get(index) else { return Ok(0) };
        let mut stem = self.playing.take().map_or_else(|| self.cued(index), Ok)?;
        let count = (end - self.next).min(out.len() as u64) as usize;
        stem.fill(&mut out[..count]);
        if let Some(error) = stem.take_error() {
            return Err(error);
        }
        self.next += count as u64;
        self.playing = Some(stem).filter(|_| self.next < end);
        Ok(count)
    }
}
