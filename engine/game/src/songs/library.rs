//! The player's songs: built in, in the songs folder, added, or played before from anywhere else.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use downbeat_audio::Correction;
use rayon::prelude::*;

use super::{Broken, Listener, Need, Reading, Shelf, Song, built_in, known_by_heart, scan};
use crate::job::Progress;
use crate::storage::{Database, Folders, Indexed};
use crate::words::shown;

/// So many files are read between writes to the index, and so no more work is ever lost.
const BATCH: usize = 1_000;

pub struct Library {
    folders: Folders,
    pub(crate) database: Database,
    /// Why scores and songs are not being kept, if they are not.
    pub problem: Option<String>,
}

/// What came of adding a folder.
pub struct Added {
    pub songs: usize,
    pub broken: Vec<Broken>,
}

impl Library {
    /// A database that cannot be opened is left alone, and the game plays on without it.
    pub fn open(folders: &Folders) -> Self {
        let (database, problem) = match Database::open(&folders.database()) {
            Ok(database) => (database, None),
            Err(error) => (Database::in_memory(), Some(format!("{error:#}"))),
        };
        Self { folders: folders.clone(), database, problem }
    }

    /// The song that a command line's `SONG` names: a file, a folder or an id.
    pub fn find(name: &Path, folders: &Folders) -> Result<Song> {
        // An id wins over a folder that only happens to share it.
        let id = name.to_str().filter(|_| !name.is_file());
        if let Some(song) = id.and_then(built_in) {
            Ok(song)
        } else if name.exists() || name.extension().is_some() {
            Song::read(name)
        } else {
            Self::open(folders).listed(&shown(name))
        }
    }

    /// For a replay. Never takes `id` for a path, so it may come from a file.
    pub(crate) fn song_with_id(&self, id: &str) -> Result<Song> {
        let song = known_by_heart(id).map_or_else(|| self.listed(id), Ok)?;
        self.listener(&song).listen(song, Need::Beat, &<_>::default())
    }

    fn listed(&self, id: &str) -> Result<Song> {
        self.last_shelf()?.load(id).or_else(|_| self.shelf(&Progress::default())?.load(id))
    }

    /// The songs as they were at the last look, which touches none of their files.
    pub(crate) fn last_shelf(&self) -> Result<Shelf> {
        Ok(Shelf::new(self.indexed_files()?))
    }

    /// The songs as they are now. Reads only the files that are new or have changed.
    pub fn shelf(&self, progress: &Progress) -> Result<Shelf> {
        let mut roots = self.added_folders()?;
        roots.extend(self.folders.songs().canonicalize());
        let look = || roots.iter().flat_map(|root| scan::song_files(root)).collect::<Vec<_>>();
        let (known, found) = std::thread::scope(|scope| {
            let found = scope.spawn(look);
            (self.indexed_files(), found.join().expect("walking folders does not panic"))
        });
        Ok(Shelf::new(self.update(known?, found, &roots, progress)))
    }

    fn indexed_files(&self) -> Result<Vec<Indexed>> {
        self.database.indexed_files().context("cannot read the song list")
    }

    /// Brings `known` up to date. Below `roots`, only the files in `found` still count.
    fn update(
        &self,
        known: Vec<Indexed>,
        found: Vec<PathBuf>,
        roots: &[PathBuf],
        progress: &Progress,
    ) -> Vec<Indexed> {
        let mut known: HashMap<_, _> =
            known.into_iter().map(|file| (file.path.clone().into_os_string(), file)).collect();
        let found: HashSet<_> = found.into_iter().map(PathBuf::into_os_string).collect();
        let mut files: Vec<_> =
            found.into_iter().map(|path| (known.remove(&path), path, true)).collect();
        files.extend(known.into_iter().map(|(path, file)| {
            // Audio that is too short to be found is there because it was played.
            let counts = downbeat_charts::is_audio_file(&file.path)
                || !roots.iter().any(|root| file.path.starts_with(root));
            (Some(file), path, counts)
        }));
        let stamps: Vec<_> = files
            .par_iter()
            .map(|(_, path, counts)| scan::stamp(path.as_ref()).filter(|_| *counts))
            .collect();
        let (mut kept, mut moved, mut stale) = (Vec::new(), Vec::new(), Vec::new());
        for ((file, path, _), stamp) in files.into_iter().zip(stamps) {
            let is_away = stamp.is_none();
            let is_current =
                |file: &Indexed| file.reading.is_some() && Some(&file.stamp) == stamp.as_ref();
            let seniority = file.as_ref().map_or(Indexed::NEWCOMER, |file| file.seniority);
            match (file.filter(|file| is_away || is_current(file)), stamp) {
                (Some(file), _) if file.is_away == is_away => kept.push(file),
                (Some(file), _) => moved.push(Indexed { is_away, ..file }),
                (None, stamp) => stale.extend(stamp.map(|it| (PathBuf::from(path), it, seniority))),
            }
        }
        stale.par_sort_unstable();
        self.store(&moved);
        kept.extend(moved);
        progress.expect(stale.len() as u64);
        for batch in stale.chunks(BATCH) {
            let read = batch.par_iter().with_max_len(4).filter(|_| !progress.is_stopped());
            let read = read.map(|(path, stamp, seniority)| Indexed {
                seniority: *seniority,
                ..scan::read(path.clone(), stamp.clone())
            });
            let read: Vec<_> = read.inspect(|_| progress.advance(1)).collect();
            self.store(&read);
            kept.extend(read);
        }
        kept
    }

    /// What is not stored is read again next time.
    fn store(&self, files: &[Indexed]) {
        if let Err(error) = self.database.index(files) {
            tracing::warn!("cannot update the song list: {error:#}");
        }
    }

    /// Adds a song that was played by its path to the list, or tells the list what was heard in it.
    pub(crate) fn remember(&self, song: &Song) {
        let Some(place) = song.file.as_deref().and_then(|file| file.canonicalize().ok()) else {
            return;
        };
        let files: Vec<_> = match place.read_dir() {
            Ok(files) => {
                let files: Vec<_> = files.flatten().map(|file| file.path()).collect();
                let read = |file: PathBuf| scan::stamp(&file).map(|stamp| scan::read(file, stamp));
                scan::songs_among(&files).into_par_iter().filter_map(read).collect()
            }
            Err(_) => {
                let reading = scan::reading(&place, song.listing());
                let stamp = scan::stamp(&place).unwrap_or_default();
                vec![Indexed::new(place, stamp, reading)]
            }
        };
        self.store(&files);
    }

    /// Adds every song in and below `folder`, and any that is put there later.
    pub fn add(&self, folder: &Path, progress: &Progress) -> Result<Added> {
        self.check_keeping()?;
        let root = folder.canonicalize().with_context(|| shown(folder))?;
        let found = scan::song_files(&root);
        let mut known = self.indexed_files()?;
        // What was broken is tried again: the fault may have lain outside the file.
        let is_broken = |file: &Indexed| matches!(file.reading, Some(Reading::Broken(_)));
        known.retain(|file| file.path.starts_with(&root) && !is_broken(file));
        let shelf = Shelf::new(self.update(known, found, std::slice::from_ref(&root), progress));
        let added = Added { songs: shelf.count_below(&root), broken: shelf.broken };
        ensure!(
            added.songs + added.broken.len() > 0,
            "{}: no chart, score or song-length audio is in or below it",
            shown(folder)
        );
        if !progress.is_stopped() {
            self.database.add_folder(&root).context("the folder was not added")?;
        }
        Ok(added)
    }

    /// Takes the songs at or below `folder` off the list. Their files and scores stay. Returns how
    /// many there were.
    pub fn remove(&self, folder: &Path) -> Result<usize> {
        self.check_keeping()?;
        let root = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
        let mut wider = self.added_folders()?;
        wider.retain(|added| *added != root);
        wider.extend(self.folders.songs().canonicalize());
        if let Some(wider) = wider.iter().find(|wider| root.starts_with(wider)) {
            bail!("{} is listed as part of {}", shown(folder), shown(wider));
        }
        let songs = self.last_shelf()?.count_below(&root);
        ensure!(self.database.forget_below(&root)?, "{} is not in the library", shown(folder));
        Ok(songs)
    }

    pub fn added_folders(&self) -> Result<Vec<PathBuf>> {
        self.database.added_folders().context("cannot read the song list")
    }

    /// With the player's correction of this song's beat.
    pub fn listener(&self, song: &Song) -> Listener {
        Listener { cache: self.folders.beats(), correction: self.database.choice(&beat_of(song)) }
    }

    pub fn correct_beat(&self, song: &Song, correction: Correction) -> Result<()> {
        let kept = self.database.keep_choice(&beat_of(song), &correction);
        kept.and_then(|()| self.check_keeping()).context("the corrected beat was not saved")
    }

    /// Fails if nothing that is stored now will outlast this run.
    pub(crate) fn check_keeping(&self) -> Result<()> {
        self.problem.as_ref().map_or(Ok(()), |problem| bail!("{problem}"))
    }
}

fn beat_of(song: &Song) -> String {
    format!("beat of {}", song.id)
}
