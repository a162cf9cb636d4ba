//! The list of songs: built in, put in the songs folder, or played before from anywhere else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use downbeat_content::songs::SONGS;
use serde::{Deserialize, Serialize};

use super::Song;
use super::song::is_score_file;
use crate::storage::{Database, Folders};
use crate::words::shown;

/// What a list shows of a song. The index keeps it, so that listing reads no chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub artist: String,
    pub style: String,
    pub bpm: f64,
    pub seconds: f64,
    pub charts: Vec<String>,
    /// In all its charts together.
    pub notes: usize,
}

#[derive(Default)]
pub struct Shelf {
    /// The built-in songs in their own order, then the rest by title.
    pub songs: Vec<Listing>,
    /// Why any file was left out.
    pub problems: Vec<String>,
    /// By id, for songs that are not built in.
    files: BTreeMap<String, (PathBuf, Listing)>,
}

impl Shelf {
    /// Copies of a song are listed once. Another charting of the same music gets a number.
    fn put(&mut self, path: PathBuf, listing: Listing) {
        let mut id = listing.id.clone();
        for number in 2.. {
            match self.files.get(&id) {
                Some((_, other)) if *other == listing => return,
                Some(_) => id = format!("{}-{number}", listing.id),
                None => break,
            }
        }
        self.songs.push(Listing { id: id.clone(), ..listing.clone() });
        self.files.insert(id, (path, listing));
    }

    pub(crate) fn load(&self, id: &str) -> Result<Song> {
        match (built_in(id), self.files.get(id)) {
            (Some(song), _) => Ok(song),
            (None, Some((path, _))) => Ok(Song::read(path)?.named(id)),
            (None, None) => bail!("{id}: no such file or song; `downbeat songs` lists the songs"),
        }
    }
}

pub(crate) fn built_in(id: &str) -> Option<Song> {
    SONGS.iter().find(|song| song.id.eq_ignore_ascii_case(id)).map(Song::built_in)
}

/// A built-in song or a section of the story.
pub(crate) fn known_by_heart(id: &str) -> Option<Song> {
    built_in(id).or_else(|| crate::story::section(id).map(Song::of_section))
}

pub struct Library {
    folder: PathBuf,
    pub(crate) database: Database,
    /// Why scores and songs are not being kept, if they are not.
    pub problem: Option<String>,
}

impl Library {
    /// A database that cannot be opened is left alone, and the game plays on without it.
    pub fn open(folders: &Folders) -> Self {
        let (database, problem) = match Database::open(&folders.database()) {
            Ok(database) => (database, None),
            Err(error) => (Database::in_memory(), Some(format!("{error:#}"))),
        };
        Self { folder: folders.songs(), database, problem }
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
            Self::open(folders).shelf().load(&shown(name))
        }
    }

    /// Never takes `id` for a path, so it may come from a file.
    pub(crate) fn song_with_id(&self, id: &str) -> Result<Song> {
        known_by_heart(id).map_or_else(|| self.shelf().load(id), Ok)
    }

    /// Adds a song that was played by its path to the list.
    pub(crate) fn remember(&self, song: &Song) -> Result<()> {
        let Some(file) = &song.file else { return Ok(()) };
        self.database.index_songs(&[(file.canonicalize()?, stamp(file)?, song.listing())])
    }

    /// Adds every song in and below `folder`, where it lies. Returns how many there are, and why any
    /// was left out.
    pub fn add(&self, folder: &Path) -> Result<(usize, Vec<String>)> {
        if let Some(problem) = &self.problem {
            bail!("{problem}");
        }
        let files = song_files(
            &folder
                .canonicalize()
                .map_err(|error| anyhow::Error::new(error).context(shown(folder)))?,
        );
        if files.is_empty() {
            bail!("{}: no .sm, .ssc or .score file is in or below it", shown(folder));
        }
        let (mut songs, mut problems) = (Vec::new(), Vec::new());
        for file in files {
            match entry(file) {
                Ok(song) => songs.push(song),
                Err(error) => problems.push(format!("{error:#}")),
            }
        }
        self.database.index_songs(&songs)?;
        Ok((songs.len(), problems))
    }

    /// Reads only the files that are new or have changed.
    pub fn shelf(&self) -> Shelf {
        let mut shelf = Shelf::default();
        let mut known = BTreeMap::new();
        let in_folder = self.folder.canonicalize().map(|folder| song_files(&folder));
        known.extend(in_folder.into_iter().flatten().map(|path| (path, None)));
        match self.database.indexed_songs() {
            Ok(songs) => known.extend(
                songs
                    .into_iter()
                    .map(|(path, stamp, listing)| (path, listing.map(|listing| (stamp, listing)))),
            ),
            Err(error) => shelf.problems.push(format!("cannot read the song list: {error:#}")),
        }
        let mut fresh = Vec::new();
        for (path, indexed) in known {
            match (stamp(&path), indexed) {
                // It stays in the index: its drive may be back tomorrow.
                (Err(_), _) => {}
                (Ok(now), Some((then, listing))) if now == then => shelf.put(path, listing),
                _ => match entry(path) {
                    Ok((path, stamp, listing)) => {
                        shelf.put(path.clone(), listing.clone());
                        fresh.push((path, stamp, listing));
                    }
                    Err(error) => shelf.problems.push(format!("{error:#}")),
                },
            }
        }
        if let Err(error) = self.database.index_songs(&fresh) {
            tracing::warn!("cannot update the song list: {error:#}");
        }
        shelf.songs.sort_by_cached_key(|song| song.title.to_lowercase());
        shelf.songs.splice(..0, SONGS.iter().map(|song| Song::built_in(song).listing()));
        shelf
    }
}

/// What the index keeps of a file.
fn entry(file: PathBuf) -> Result<(PathBuf, String, Listing)> {
    let (stamp, listing) =
        (stamp(&file).with_context(|| shown(&file))?, Song::read(&file)?.listing());
    Ok((file, stamp, listing))
}

fn stamp(file: &Path) -> Result<String> {
    let metadata = file.metadata()?;
    Ok(format!("{} {:?}", metadata.len(), jiff::Timestamp::try_from(metadata.modified()?)?))
}

/// Every score in and below `folder`, and the one chart file that stands for each song folder.
fn song_files(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let songs = entries.filter_map(|entry| match entry.path() {
        path if entry.file_type().is_dir() => downbeat_charts::chart_in_folder(path).ok()?,
        path if entry.depth() == 0 || is_score_file(path) => Some(path.into()),
        _ => None,
    });
    songs.collect()
}
