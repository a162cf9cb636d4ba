//! The synthesizer as one of the mixer's sources.

use downbeat_audio::{AudioError, Frame, Source};
use downbeat_content::fighters::{DuelPart, Fighter};
use downbeat_synth::{Part, SAMPLE_RATE, Stem};

/// The stem that `fighter` plays in a duel.
pub fn part_of(fighter: Fighter) -> Part {
    match fighter.sound.part {
        DuelPart::Violin => Part::Violin,
        DuelPart::Guitar => Part::Guitar,
        DuelPart::Sax => Part::Sax,
        DuelPart::Synth => Part::Synth,
    }
}

pub(crate) struct SynthSource {
    stem: Stem,
    /// The stem's frame that is this source's first.
    skipped: u64,
    /// Seeking takes a while, so it is left to the thread that reads.
    has_sought: bool,
}

impl SynthSource {
    pub fn from(stem: Stem, skipped: u64) -> Box<dyn Source> {
        Box::new(Self { stem, skipped, has_sought: skipped == 0 })
    }
}

impl Source for SynthSource {
    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn frames(&self) -> Option<u64> {
        Some(self.stem.frames().saturating_sub(self.skipped))
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.stem.seek(self.skipped + frame);
        self.has_sought = true;
        Ok(())
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        if !self.has_sought {
            self.seek(0)?;
        }
        Ok(self.stem.read(out))
    }
}
