//! Measuring a song's lag once, and keeping it until its files change.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use downbeat_analysis::{Accents, measure_lag};
use downbeat_charts::Imported;
use downbeat_sim::Time;
use xxhash_rust::xxh3::xxh3_64;

use super::Song;
use super::lag::Lag;
use super::listening::GENERATED;
use super::marks::hash_of;
use crate::storage::{Folders, stamp};

/// Raise it when the measurement has changed.
const EDITION: u32 = 1;

impl Song {
    /// That of `charts[chart]`, or of the song's own audio. The first call for a song listens to it.
    pub fn lag(&self, chart: Option<usize>, folders: &Folders) -> Lag {
        let Some(imported) = self.with_lag(chart) else { return Lag::InStep };
        let audio = chart.and_then(|chart| self.other_audio(chart));
        *self.lags.slot(audio).get_or_init(|| {
            let usual = imported.usual_lag();
            let found = self.measure(imported, audio, usual, &folders.lags());
            let found = found.inspect_err(|error| tracing::warn!("no sync: {error:#}"));
            found.ok().flatten().map_or(Lag::Usual(usual), Lag::Measured)
        })
    }

    /// The same, if it takes no waiting.
    pub fn known_lag(&self, chart: Option<usize>) -> Option<Lag> {
        let audio = chart.and_then(|chart| self.other_audio(chart));
        self.with_lag(chart).map_or(Some(Lag::InStep), |_| self.lags.slot(audio).get().copied())
    }

    fn with_lag(&self, chart: Option<usize>) -> Option<&Imported> {
        self.imported().filter(|imported| imported.keysounds(chart).is_none())
    }

    fn measure(
        &self,
        imported: &Imported,
        audio: Option<usize>,
        usual: Time,
        cache: &Path,
    ) -> Result<Option<Time>> {
        let charts = self.charts.iter().enumerate();
        let charts =
            charts.filter(|(at, it)| it.style != GENERATED && self.other_audio(*at) == audio);
        let charts: Vec<_> = charts.map(|(_, named)| &named.chart).collect();
        let accents = match charts.is_empty() {
            true => Accents::of_beats(self.tempo(), self.length()),
            false => Accents::of_charts(charts),
        };
        let names = imported.open_audio(audio)?.into_iter().map(|sound| sound.name);
        let file = cache.join(cache_name(self.files.iter().cloned().chain(names), &accents, usual));
        let kept = fs::read(&file)
            .ok()
            .and_then(|it| serde_json::from_slice::<[Option<i32>; 1]>(&it).ok());
        if let Some([micros]) = kept {
            return Ok(micros.map(|micros| Time::from_micros(micros.into())));
        }
        let lag = measure_lag(self.stems_for(audio)?.sources, &accents, usual)?;
        // What cannot be kept is measured again, and a list that is cut short does not parse.
        let text = serde_json::to_string(&[lag.map(Time::micros)])?;
        if let Err(error) = fs::create_dir_all(cache).and_then(|()| fs::write(file, text)) {
            tracing::warn!("the song's sync was not cached: {error}");
        }
        Ok(lag)
    }
}

/// It changes with any of `files`, and with the notes, which a file beside them may move.
fn cache_name(files: impl Iterator<Item = PathBuf>, accents: &Accents, usual: Time) -> String {
    let files: Vec<_> = files.map(|it| (stamp(&it), it.canonicalize().unwrap_or(it))).collect();
    let notes = hash_of(accents.times().map(|time| time.micros() as u64));
    format!("{:016x}.json", xxh3_64(format!("{files:?} {notes} {usual:?} {EDITION}").as_bytes()))
}
