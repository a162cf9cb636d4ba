//! Hearing in a song's audio what no chart says: its beat, and notes to play.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use downbeat_analysis::{BeatError, BeatGrid, Correction};
use downbeat_audio::{AudioError, Frame, Source};
use downbeat_charts::{Judging, NamedChart};
use xxhash_rust::xxh3::xxh3_64;

use super::Song;
use super::loaded::{BareAudio, Origin};
use crate::Progress;
use crate::storage::{stamp, write_whole};
use downbeat_text::shown;

/// Raise it when the beat finder has changed.
const EDITION: u32 = 3;
/// The style of a chart that was made by listening.
pub(super) const GENERATED: &str = "generated";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Enough for a duel.
    Beat,
    Charts,
}

pub struct Listener {
    pub(crate) cache: PathBuf,
    pub correction: Correction,
}

impl Listener {
    /// Gives back at once a song that lacks nothing.
    pub fn listen(&self, mut song: Song, need: Need, progress: &Arc<Progress>) -> Result<Song> {
        let lacks_charts = need == Need::Charts && song.lacks(need);
        let cached = song.recording().and_then(|recording| self.cached(recording));
        let passes =
            u64::from(lacks_charts) + u64::from(song.lacks(Need::Beat) && cached.is_none());
        let stems = |song: &Song| anyhow::Ok(watched(song.stems()?.sources, passes, progress));
        let name = song.files.first().map_or_else(|| song.title.clone(), |file| shown(file));
        if let Some(recording) = song.recording() {
            let grid = match cached {
                Some(grid) => grid,
                None => {
                    let grid = downbeat_analysis::find_beats(stems(&song)?, self.correction.tapped)
                        .context(name.clone())?;
                    ensure!(!progress.is_stopped(), "stopped");
                    self.keep(recording, &grid);
                    grid
                }
            };
            let grid = grid.corrected(self.correction);
            let (tempo, length) = (grid.tempo().context(name.clone())?, grid.length());
            let heard = BareAudio { tempo, length, grid: Some(grid), ..recording.clone() };
            song.origin = Origin::Recorded(heard);
        }
        if lacks_charts {
            let charts =
                downbeat_analysis::make_charts(stems(&song)?, song.tempo()).context(name)?;
            let named = |(name, chart)| NamedChart {
                name,
                style: GENERATED.into(),
                meter: None,
                judging: Judging::EASYGOING,
                chart,
            };
            song.charts = charts.into_iter().map(named).collect();
        }
        Ok(song)
    }

    fn cached(&self, recording: &BareAudio) -> Option<BeatGrid> {
        serde_json::from_slice(&fs::read(self.cache_file(recording)?).ok()?).ok()
    }

    /// What cannot be kept is found again next time.
    fn keep(&self, recording: &BareAudio, grid: &BeatGrid) {
        let write = |file: &Path| {
            fs::create_dir_all(&self.cache)?;
            anyhow::Ok(write_whole(file, &serde_json::to_vec(grid)?)?)
        };
        if let Some(Err(error)) = self.cache_file(recording).as_deref().map(write) {
            tracing::warn!("the beat was not cached: {error:#}");
        }
    }

    fn cache_file(&self, BareAudio { file, start, .. }: &BareAudio) -> Option<PathBuf> {
        let (file, stamp) = (file.canonicalize().ok()?, stamp(file)?);
        let tapped = self.correction.tapped.map(|it| format!(" {it:?}")).unwrap_or_default();
        let key = xxh3_64(format!("{file:?} {stamp} {start:?} {EDITION}{tapped}").as_bytes());
        Some(self.cache.join(format!("{key:016x}.json")))
    }
}

/// Whether listening failed for want of a tempo, which the player can tap.
pub fn found_no_beat(error: &anyhow::Error) -> bool {
    error.downcast_ref() == Some(&BeatError::NoBeat)
}

/// `stems`, which will be read through `passes` times in all, reporting to `progress`.
fn watched(
    stems: Vec<Box<dyn Source>>,
    passes: u64,
    progress: &Arc<Progress>,
) -> Vec<Box<dyn Source>> {
    progress.expect(passes * stems.iter().filter_map(|stem| stem.frames()).sum::<u64>());
    let watch =
        |stem| Box::new(CountedSource { stem, progress: progress.clone() }) as Box<dyn Source>;
    stems.into_iter().map(watch).collect()
}

/// It ends early if the work is called off.
struct CountedSource {
    stem: Box<dyn Source>,
    progress: Arc<Progress>,
}

impl Source for CountedSource {
    fn sample_rate(&self) -> u32 {
        self.stem.sample_rate()
    }

    fn frames(&self) -> Option<u64> {
        self.stem.frames()
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.stem.seek(frame)
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        let count = if self.progress.is_stopped() { 0 } else { self.stem.read(out)? };
        self.progress.advance(count as u64);
        Ok(count)
    }
}
