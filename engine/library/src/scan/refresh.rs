//! Bringing the index up to date with the player's folders. Songs are read where they lie, and never
//! changed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use downbeat_charts::{is_audio_file, pack_of, read_packed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::LeftOut;
use super::bare_audio::{SONG_SECONDS_MIN, bare_audio};
use super::walk::{Walked, walk};
use crate::Progress;
use crate::song::marks::Marks;
use crate::song::{Listing, Song};
use crate::storage::{ScanCache, stamp};

/// So many files are read between writes to the index, and so no more work is ever lost.
const BATCH: usize = 1_000;

pub(crate) type ScannedFile = crate::storage::CachedFile<FileReading>;

/// What came of reading a file.
#[derive(Serialize, Deserialize)]
pub(crate) enum FileReading {
    Song(Box<SongSummary>),
    Broken(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SongSummary {
    pub listing: Listing,
    pub marks: Marks,
    /// As its charts name it.
    pub audio: Vec<String>,
    /// Why any chart in the file was left out.
    pub skipped: Vec<String>,
}

/// Where songs are looked for.
pub(crate) struct Scope {
    pub roots: Vec<PathBuf>,
    /// Files that were played by their path. They are songs however short they are.
    pub played: HashSet<PathBuf>,
}

impl Scope {
    pub fn has(&self, file: &Path) -> bool {
        self.roots.iter().any(|root| file.starts_with(root)) || self.played.contains(file)
    }
}

pub(crate) struct Scan<'a> {
    pub cache: &'a ScanCache,
    pub scope: &'a Scope,
    /// What was broken at or below here is tried again: the fault may have lain outside the file.
    pub retried: Option<&'a Path>,
    pub progress: &'a Progress,
}

impl Scan<'_> {
    /// The files that are songs or should be, and what else is left out. It reads only the files
    /// that are new or have changed, and fails only if the work is called off.
    pub fn run(&self) -> Result<(Vec<ScannedFile>, Vec<LeftOut>)> {
        let (known, Walked { folders, packed, mut left_out }) =
            rayon::join(|| self.cache.files(), || walk(&self.scope.roots, self.progress));
        let mut known: HashMap<_, ScannedFile> =
            known.into_iter().map(|it| (it.path.clone(), it)).collect();
        let charts = folders.iter().flat_map(|folder| &folder.charts).chain(&packed);
        let mut paths: HashSet<_> = charts.chain(&self.scope.played).cloned().collect();
        let mut files = self.current(paths.iter().cloned(), &mut known)?;

        let named = files.iter().filter_map(|it| Some((&*it.path, &it.reading.song()?.audio[..])));
        let mut bare = bare_audio(&folders, &named.collect());
        let long =
            bare.iter().flat_map(|bare| &bare.long).filter(|it| paths.insert(it.to_path_buf()));
        let audio = self.current(long.cloned(), &mut known)?;
        let (short, long): (Vec<_>, _) = audio.into_iter().partition(ScannedFile::is_short_audio);
        files.extend(long);
        let short: HashSet<_> = short.into_iter().map(|file| file.path).collect();
        for bare in &mut bare {
            bare.short.extend(bare.long.extract_if(.., |file| short.contains(file)));
            bare.short.retain(|file| !self.scope.played.contains(file));
        }
        left_out.extend(bare.into_iter().flat_map(|bare| bare.short_ones()));

        let gone = known.into_values().filter(|file| !file.is_away && self.scope.has(&file.path));
        self.cache
            .keep(&gone.map(|file| ScannedFile { is_away: true, ..file }).collect::<Vec<_>>());
        Ok((files, left_out))
    }

    /// Those of `paths` that are there, each of which is taken out of `known`.
    fn current(
        &self,
        paths: impl Iterator<Item = PathBuf>,
        known: &mut HashMap<PathBuf, ScannedFile>,
    ) -> Result<Vec<ScannedFile>> {
        let paths: Vec<_> = paths.collect();
        let going = paths.into_par_iter().filter(|_| !self.progress.is_stopped());
        let stamped: Vec<_> = going.filter_map(|path| Some((stamp(&path)?, path))).collect();
        let (mut kept, mut back, mut stale) = (Vec::new(), Vec::new(), Vec::new());
        for (stamp, path) in stamped {
            let is_retried = self.retried.is_some_and(|folder| path.starts_with(folder));
            let holds = |it: &ScannedFile| {
                it.stamp == stamp && !(is_retried && it.reading.song().is_none())
            };
            match known.remove(&path).filter(holds) {
                Some(file) if file.is_away => back.push(ScannedFile { is_away: false, ..file }),
                Some(file) => kept.push(file),
                None => stale.push((path, stamp)),
            }
        }
        self.cache.keep(&back);
        kept.append(&mut back);
        stale.par_sort_unstable();
        self.progress.expect(self.progress.total() + stale.len() as u64);
        for batch in stale.chunks(BATCH) {
            let together =
                batch.chunk_by(|a, b| pack_of(&a.0).is_some_and(|it| b.0.starts_with(it)));
            let going = together.collect::<Vec<_>>().into_par_iter().with_max_len(4);
            let going = going.filter(|_| !self.progress.is_stopped());
            let read = going.flat_map_iter(ScannedFile::read_together);
            let mut read: Vec<_> = read.inspect(|_| self.progress.advance(1)).collect();
            self.cache.keep(&read);
            kept.append(&mut read);
        }
        ensure!(!self.progress.is_stopped(), "stopped");
        Ok(kept)
    }
}

impl ScannedFile {
    pub(crate) fn read(path: PathBuf, stamp: String) -> Self {
        Self { reading: FileReading::from(Song::read(&path)), path, stamp, is_away: false }
    }

    /// Either one file with its stamp, or songs of one pack, which is then opened only once.
    fn read_together(files: &[(PathBuf, String)]) -> Vec<Self> {
        let Some(pack) = pack_of(&files[0].0) else {
            return files.iter().cloned().map(|(path, stamp)| Self::read(path, stamp)).collect();
        };
        let paths: Vec<_> = files.iter().map(|(path, _)| &**path).collect();
        let readings = read_packed(pack, &paths, |song| {
            FileReading::from(song.map(Song::of_imported).map_err(Into::into))
        });
        let readings = readings.unwrap_or_else(|error| {
            paths.iter().map(|_| FileReading::Broken(error.to_string())).collect()
        });
        let scanned = |((path, stamp), reading)| Self { path, stamp, reading, is_away: false };
        files.iter().cloned().zip(readings).map(scanned).collect()
    }

    pub(crate) fn is_short_audio(&self) -> bool {
        // A length of zero is one that the file does not give.
        let is_short =
            |it: &SongSummary| (f64::EPSILON..SONG_SECONDS_MIN).contains(&it.listing.seconds);
        is_audio_file(&self.path) && self.reading.song().is_some_and(is_short)
    }

    /// When the file was last written, in seconds.
    pub(crate) fn changed(&self) -> i64 {
        self.stamp.split_once('.').and_then(|(seconds, _)| seconds.parse().ok()).unwrap_or_default()
    }
}

impl From<Result<Song>> for FileReading {
    fn from(song: Result<Song>) -> Self {
        song.map_or_else(|error| Self::Broken(format!("{error:#}")), |song| Self::of(&song))
    }
}

impl FileReading {
    pub fn of(song: &Song) -> Self {
        let (listing, marks, audio) = (song.listing(), song.marks.clone(), song.audio_names());
        Self::Song(SongSummary { listing, marks, audio, skipped: song.skipped.clone() }.into())
    }

    pub(super) fn song(&self) -> Option<&SongSummary> {
        if let Self::Song(summary) = self { Some(summary) } else { None }
    }
}
