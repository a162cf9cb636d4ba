//! Songs that are made of samples. `bank` loads them, and `track` plays them as stems.

mod bank;
mod track;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use downbeat_audio::Mp3Start;
use downbeat_charts::{Imported, KeySample};
use downbeat_sim::Chart;
use downbeat_synth::Part;

use super::Stems;
pub use bank::{SAMPLE_MEMORY_MAX, SampleBank};
use track::SampleTrack;

/// The bank that a song last used, so that starting again or choosing another chart loads little.
#[derive(Default)]
pub(crate) struct LastBank(Mutex<Option<Arc<SampleBank>>>);

impl LastBank {
    /// `None` if the chart has no samples, or none of their files is there.
    pub fn of(
        &self,
        song: &Imported,
        chart: Option<usize>,
        start: Mp3Start,
    ) -> Result<Option<Arc<SampleBank>>> {
        let Some(keysounds) = song.keysounds(chart) else { return Ok(None) };
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !last.as_ref().is_some_and(|bank| bank.is_of(keysounds)) {
            let files = song.find_samples(chart)?;
            if files.iter().all(Option::is_none) {
                return Ok(None);
            }
            *last = Some(SampleBank::new(keysounds.clone(), files, start, last.as_deref()).into());
        }
        Ok(last.clone())
    }
}

impl Stems {
    /// Adds the background, and then the keys' samples as a perfect player of `chart` would play them.
    pub(crate) fn add_samples(&mut self, bank: Arc<SampleBank>, chart: Option<&Chart>) {
        let notes = chart.into_iter().flat_map(Chart::notes).filter(|it| it.kind.is_graded());
        let notes: HashSet<_> = notes.map(|note| (note.time.micros(), note.lane)).collect();
        let has_note = |key: &&KeySample| notes.contains(&(key.sample.time.micros(), key.lane));
        let keys = bank.keysounds().keys.iter().filter(has_note);
        let keys: Vec<_> = keys.map(|key| key.sample).collect();
        self.has_music = !self.sources.is_empty();
        let sample_rate = bank.usual_sample_rate();
        for (part, samples) in
            [(Part::Backing, bank.keysounds().background.clone()), (Part::Lead, keys)]
        {
            if !samples.is_empty() {
                self.sources.push(Box::new(SampleTrack::new(bank.clone(), samples, sample_rate)));
                self.parts.push(part);
                self.has_keys = part == Part::Lead;
            }
        }
        self.samples = Some(bank);
    }

    /// Whether it has keys' samples, and no music file.
    pub fn is_all_samples(&self) -> bool {
        self.has_keys && !self.has_music
    }

    /// Leaves the keys' samples out, for presses to play. Returns whether there were any.
    pub fn remove_keys(&mut self) -> bool {
        let had_keys = std::mem::take(&mut self.has_keys);
        if had_keys {
            self.sources.pop();
            self.parts.pop();
        }
        had_keys
    }
}
