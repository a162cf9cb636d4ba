//! The player's songs: built in, in the songs folder, added, or played before from anywhere else.

mod cataloguing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use downbeat_analysis::Correction;
use downbeat_charts::{is_pack, pack_of, real_path};
use rayon::prelude::*;

use crate::Progress;
use crate::scan::gather::gather;
use crate::scan::identity::{Identified, Sighting, identify};
use crate::scan::refresh::{FileReading, Scan, ScannedFile, Scope};
use crate::scan::{LeftOut, SongIndex};
use crate::song::SongFiles;
use crate::song::marks::ContentKind;
use crate::song::{Listener, Need, Song, built_in};
use crate::storage::{Database, Folders, ScanCache, stamp};
pub use cataloguing::LibraryState;
use cataloguing::files_digest;
use downbeat_text::{counted, shown};

/// The names of choices. This one is followed by the hash of the sound, or in 0.2.0 by the id.
pub(crate) const BEAT_OF: &str = "beat of ";
const UNTOLD_RESCUE: &str = "rescue";

pub struct Library {
    pub(crate) folders: Folders,
    pub database: Database,
    cache: ScanCache,
    /// Why scores and songs are not being kept, if they are not.
    pub problem: Option<String>,
}

/// What came of adding a folder.
pub struct Added {
    pub songs: usize,
    pub left_out: Vec<LeftOut>,
}

impl Library {
    /// A damaged database is rescued. One that still cannot be opened is left alone, and the game
    /// plays on without it.
    pub fn open(folders: &Folders) -> Self {
        let (database, problem) = match Database::open(&folders.database()) {
            Ok(database) => (database, None),
            Err(error) => (Database::in_memory(), Some(format!("{error:#}"))),
        };
        let cache = ScanCache(folders.index());
        let library = Self { folders: folders.clone(), database, cache, problem };
        if let Err(error) = library.upgrade() {
            tracing::warn!("the upgrade will be tried again: {error:#}");
        }
        library.finish_rescue();
        library
    }

    /// What the player has yet to be told about damage to the database. It is said only once.
    pub fn take_notice(&self) -> Option<String> {
        self.finish_rescue();
        let notice: String = self.database.choice(UNTOLD_RESCUE)?;
        _ = self.database.keep_choice(UNTOLD_RESCUE, &());
        Some(notice)
    }

    fn finish_rescue(&self) {
        let Some(rescue) = self.database.take_rescue() else { return };
        let restored = match self.restore_scores() {
            Ok(0) | Err(_) => String::new(),
            Ok(count) => format!(", with {} from replays", counted(count, "score")),
        };
        let notice = match rescue.damaged {
            Some(file) => format!(
                "The scores file was damaged, and has been rebuilt{restored}. The old one is {}",
                shown(&file)
            ),
            None => format!("The scores file was lost, and is back from its backup{restored}."),
        };
        tracing::warn!("{notice}");
        _ = self.database.keep_choice(UNTOLD_RESCUE, &notice);
    }

    /// The song that a command line's `SONG` names: a file, a folder or an id.
    pub fn find(name: &Path, folders: &Folders) -> Result<Song> {
        built_in_named(name).map_or_else(|| Self::open(folders).song(name), Ok)
    }

    /// The same for only looking at it. A file is given no id, and nothing is stored.
    pub fn peek(name: &Path, folders: &Folders) -> Result<Song> {
        let read = || if is_path(name) { Song::read(name) } else { Self::find(name, folders) };
        built_in_named(name).map_or_else(read, Ok)
    }

    pub(crate) fn song(&self, name: &Path) -> Result<Song> {
        match built_in_named(name) {
            Some(song) => Ok(song),
            None if is_path(name) => Ok(self.identified(Song::read(name)?)),
            None => self.listed(&shown(name)),
        }
    }

    /// With the id that it has had before, if it has been seen in any place or version.
    pub fn identified(&self, song: Song) -> Song {
        let ids = self.identify(&[Sighting::of(&song.marks, &song.files)]);
        match ids.into_iter().next().flatten() {
            Some(Identified { id, .. }) => song.named(&id),
            None => song,
        }
    }

    fn identify(&self, songs: &[Sighting]) -> Vec<Option<Identified>> {
        let warn = |error| tracing::warn!("the songs' ids were not kept: {error:#}");
        let known = self.database.identities().map_err(warn);
        let may_store = known.is_ok();
        let (ids, changed) =
            identify(songs, known.unwrap_or_default(), |known| self.add_released_ids(known));
        if may_store && !changed.is_empty() {
            self.database.keep_identities(&changed).unwrap_or_else(warn);
            self.cache.outdate_catalogue();
        }
        ids
    }

    /// For a replay. Never takes `id` for a path, so it may come from a file.
    pub fn song_with_id(&self, id: &str, need: Need) -> Result<Song> {
        let song = built_in(id).map_or_else(|| self.listed(id), Ok)?;
        self.listener(&song).listen(song, need, &<_>::default())
    }

    fn listed(&self, id: &str) -> Result<Song> {
        // Once ids have moved, the catalogue may have this one on another song's file.
        let (catalogue, state) = self.last_catalogue()?;
        let listed = catalogue.songs.iter().find(|song| state.is_some() && song.id() == id);
        let listed = listed.and_then(|it| it.load().ok());
        let last = || listed.map_or_else(|| self.last_index()?.load(id), Ok);
        last().or_else(|_| self.song_index(&Progress::default())?.load(id))
    }

    /// The songs as they were at the last look, which reads none of their files.
    pub fn last_index(&self) -> Result<SongIndex> {
        let (scope, mut files): (_, Vec<ScannedFile>) = (self.scope()?, self.cache.files());
        files.retain(|file| {
            let is_song = !file.is_short_audio() || scope.played.contains(&file.path);
            !file.is_away && is_song && scope.has(&file.path)
        });
        Ok(self.index_of(files, Vec::new()))
    }

    /// The songs as they are now. Reads only the files that are new or have changed.
    pub fn song_index(&self, progress: &Progress) -> Result<SongIndex> {
        let scope = &self.scope()?;
        let (files, left_out) =
            Scan { cache: &self.cache, scope, retried: None, progress }.run()?;
        Ok(self.index_of(files, left_out))
    }

    fn index_of(&self, files: Vec<ScannedFile>, mut left_out: Vec<LeftOut>) -> SongIndex {
        let songs = gather(files, &mut left_out);
        let ids = self.identify(&songs.iter().map(|song| song.sighting()).collect::<Vec<_>>());
        let songs = songs.into_iter().zip(ids).filter_map(|(song, id)| Some((song, id?)));
        SongIndex::new(songs.collect(), left_out)
    }

    pub(crate) fn roots(&self) -> Result<Vec<PathBuf>> {
        let mut roots = self.added_folders()?;
        roots.extend(self.folders.songs().canonicalize());
        Ok(roots)
    }

    fn scope(&self) -> Result<Scope> {
        let played = self.database.played_files().context("cannot read the song list")?;
        Ok(Scope { roots: self.roots()?, played: played.into_iter().collect() })
    }

    /// Adds the song at `path` to the list. `None` for a folder that may hold more than one.
    pub fn song_alone_at(&self, path: &Path) -> Result<Option<Song>> {
        let song = match Song::read(path) {
            Err(_) if path.is_dir() || is_pack(path) => return Ok(None),
            song => song?,
        };
        let inside: Vec<_> =
            path.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
        let has_songs_below = song.is_bare_audio() && inside.iter().any(|path| path.is_dir());
        if has_songs_below || SongFiles::among(&inside).charts.len() > song.files.len() {
            return Ok(None);
        }
        let song = self.identified(song);
        self.remember(&song);
        Ok(Some(song))
    }

    /// Adds a song that was played by its path to the list.
    pub fn remember(&self, song: &Song) {
        let Ok(scope) = self.scope() else { return };
        let files: Vec<_> = song.files.iter().filter_map(|it| real_path(it).ok()).collect();
        // Below a folder, audio may have been passed over.
        let is_listed = |file: &&PathBuf| match song.marks.content {
            ContentKind::Audio => scope.played.contains(*file),
            _ => scope.has(file),
        };
        let new: Vec<_> = files.iter().filter(|file| !is_listed(file)).cloned().collect();
        if let Some(Err(error)) = (!new.is_empty()).then(|| self.database.add_played_files(&new)) {
            tracing::warn!("the song did not join the list: {error:#}");
        }
        match &files[..] {
            [file] => self.index_as(song, file),
            _ => {
                let read = |file: PathBuf| stamp(&file).map(|it| ScannedFile::read(file, it));
                self.cache.keep(&new.into_par_iter().filter_map(read).collect::<Vec<_>>());
            }
        }
    }

    /// Tells the list what was heard in one of its songs.
    pub fn update_listing(&self, song: &Song) {
        if let [file] = &song.files[..] {
            self.index_as(song, file);
        }
    }

    fn index_as(&self, song: &Song, file: &Path) {
        let (path, reading) = (file.to_owned(), FileReading::of(song));
        let indexed = stamp(file).map(|stamp| ScannedFile { path, stamp, reading, is_away: false });
        self.cache.keep(indexed.as_slice());
    }

    /// Adds every song in and below `folder`, and any that is put there later.
    pub fn add(&self, folder: &Path, progress: &Progress) -> Result<Added> {
        self.check_keeping()?;
        let (root, mut scope) =
            (folder.canonicalize().with_context(|| shown(folder))?, self.scope()?);
        scope.roots.push(root.clone());
        let digest = files_digest(&scope, progress);
        let scan = Scan { cache: &self.cache, scope: &scope, retried: Some(&root), progress };
        let (files, left_out) = scan.run()?;
        let mut song_index = self.index_of(files, left_out);
        self.keep_catalogue(&song_index, digest);
        song_index.left_out.retain(|it| it.file.starts_with(&root));
        let added = Added { songs: song_index.count_below(&root), left_out: song_index.left_out };
        ensure!(
            added.songs + added.left_out.len() > 0,
            "{}: no chart, score or audio is in or below it",
            shown(folder)
        );
        self.database.add_folder(&root).context("the folder was not added")?;
        Ok(added)
    }

    /// Takes the songs at or below `folder` off the list. Their files and scores stay. Returns how
    /// many there were.
    pub fn remove(&self, folder: &Path) -> Result<usize> {
        self.check_keeping()?;
        let root = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
        let is_added = self.added_folders()?.contains(&root);
        let is_wider = |wider: &PathBuf| root.starts_with(wider) && !(is_added && *wider == root);
        if let Some(wider) = self.roots()?.into_iter().find(is_wider) {
            bail!("{} is listed as part of {}", shown(folder), shown(&wider));
        }
        let songs = self.last_catalogue()?.0.count_below(&root);
        ensure!(self.database.forget_below(&root)?, "{} is not in the library", shown(folder));
        self.cache.forget_below(&root);
        Ok(songs)
    }

    pub fn added_folders(&self) -> Result<Vec<PathBuf>> {
        self.database.added_folders().context("cannot read the song list")
    }

    /// With the player's correction of this song's beat.
    pub fn listener(&self, song: &Song) -> Listener {
        let released = || {
            let of = |id| self.database.choice::<Correction>(&format!("{BEAT_OF}{id}"));
            let correction = of(&song.id).or_else(|| of(&song.marks.released_id))?;
            // From now on it goes with the sound.
            _ = self.correct_beat(song, correction);
            Some(correction)
        };
        let own = || self.database.choice(&beat_of(song)).or_else(released);
        let correction = song.is_bare_audio().then(own).flatten().unwrap_or_default();
        Listener { cache: self.folders.beats(), correction }
    }

    pub fn correct_beat(&self, song: &Song, correction: Correction) -> Result<()> {
        let kept = self.database.keep_choice(&beat_of(song), &correction);
        kept.and_then(|()| self.check_keeping()).context("the corrected beat was not saved")
    }

    /// Fails if nothing that is stored now will outlast this run.
    pub fn check_keeping(&self) -> Result<()> {
        self.problem.as_ref().map_or(Ok(()), |problem| bail!("{problem}"))
    }
}

/// An id wins over a folder that only happens to share it.
fn built_in_named(name: &Path) -> Option<Song> {
    name.to_str().filter(|_| !name.is_file()).and_then(built_in)
}

fn is_path(name: &Path) -> bool {
    name.exists() || name.extension().is_some() || pack_of(name).is_some()
}

fn beat_of(song: &Song) -> String {
    format!("{BEAT_OF}{:016x}", song.marks.shapes())
}
