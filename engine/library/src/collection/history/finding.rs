//! The replays that osu! has kept, by who played them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use downbeat_charts::{MapHash, OsrError, OsrHeader};
use downbeat_text::{counted, shown};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::converting::{is_osr, start_of};
use super::maps::MapPlace;
use crate::{Library, Progress};

/// Below osu!'s own folder: those of local scores, and those that were exported.
const REPLAY_FOLDERS: [&[&str]; 3] = [&["Data", "r"], &["Replays"], &["exports"]];

/// The osu!mania replays of one folder.
#[derive(Default)]
pub struct OsuHistory {
    /// Whoever has most comes first, and is taken to be the player. Other people's get there by
    /// being downloaded.
    pub players: Vec<PlayerReplays>,
    /// Files that are no replays, each with why. Those of other modes are not among them.
    pub unreadable: Vec<String>,
}

#[derive(Clone, Default)]
pub struct PlayerReplays {
    /// Empty if nobody ever signed in.
    pub name: String,
    /// How many have been dealt with before.
    pub known: usize,
    /// How many are of maps that are not in the library.
    pub without_map: usize,
    pub(super) new: BTreeMap<MapHash, (MapPlace, Vec<FoundFile>)>,
}

#[derive(Clone)]
pub(super) struct FoundFile {
    pub path: PathBuf,
    /// By which it is known next time without being read.
    pub key: u64,
}

impl PlayerReplays {
    /// How many there are to import.
    pub fn count(&self) -> usize {
        self.new.values().map(|(_, files)| files.len()).sum()
    }

    /// Such as "120 osu! replays by Mina".
    pub fn words(&self) -> String {
        let by = if self.name.is_empty() { "" } else { " by " };
        format!("{}{by}{}", counted(self.count(), "osu! replay"), self.name)
    }
}

impl Library {
    /// `place` is osu!'s folder or one of songs within it, a folder of replays, or one replay.
    pub fn osu_history(&self, place: &Path, progress: &Progress) -> Result<OsuHistory> {
        let files = replay_files(&place.canonicalize().with_context(|| shown(place))?);
        let header = |path: PathBuf| {
            let read = || anyhow::Ok(OsrHeader::parse(&start_of(&path, OsrHeader::BYTES_MAX)?)?);
            let header = read().with_context(|| shown(&path))?;
            anyhow::Ok((header, FoundFile { key: key_of(&path), path }))
        };
        let going = files.into_par_iter().filter(|_| !progress.is_stopped());
        let (mut found, mut history) = (Vec::new(), OsuHistory::default());
        for header in going.map(header).collect::<Vec<_>>() {
            let is_other_mode = |error: &anyhow::Error| {
                matches!(error.downcast_ref(), Some(OsrError::OtherMode(_))) && place.is_dir()
            };
            match header {
                Ok(header) => found.push(header),
                Err(error) if is_other_mode(&error) => {}
                Err(error) => history.unreadable.push(format!("{error:#}")),
            }
        }
        if found.is_empty() {
            return Ok(history);
        }
        let (maps, imported) = (self.osu_maps(progress)?, self.database.imported_keys()?);
        let names = by_number(found.iter().map(|(header, _)| &*header.player));
        let places: HashMap<_, _> = names.iter().cloned().zip(0..).collect();
        history.players =
            names.into_iter().map(|name| PlayerReplays { name, ..<_>::default() }).collect();
        for (header, file) in found {
            let player = &mut history.players[places.get(&header.player).copied().unwrap_or(0)];
            match maps.get(&header.map) {
                _ if imported.contains(&file.key) => player.known += 1,
                None => player.without_map += 1,
                Some(map) => {
                    player.new.entry(header.map).or_insert((map.clone(), Vec::new())).1.push(file)
                }
            }
        }
        Ok(history)
    }
}

/// Each name once, the commonest first. Plays under no name go with that one.
fn by_number<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    names.filter(|name| !name.is_empty()).for_each(|name| *counts.entry(name).or_default() += 1);
    let mut names: Vec<_> = counts.keys().map(|name| name.to_string()).collect();
    names.sort_by_key(|name| std::cmp::Reverse(counts[&**name]));
    names.resize(names.len().max(1), String::new());
    names
}

fn key_of(file: &Path) -> u64 {
    let facts = file.metadata().ok().map(|facts| (facts.len(), facts.modified().ok()));
    xxh3_64(format!("{file:?} {facts:?}").as_bytes())
}

fn replay_files(place: &Path) -> Vec<PathBuf> {
    if !place.is_dir() {
        return vec![place.into()];
    }
    let songs = place.ancestors().find(|folder| is_named(folder, "Songs"));
    let homes = [place].into_iter().chain(songs.and_then(Path::parent));
    let below = |home: &Path, names: &[&str]| {
        names.iter().try_fold(home.to_owned(), |at, name| inside(&at).find(|it| is_named(it, name)))
    };
    let folders = homes.flat_map(|home| REPLAY_FOLDERS.map(|names| below(home, names))).flatten();
    let folders = folders.chain([place.into()]);
    let mut files: Vec<_> = folders.flat_map(|it| inside(&it)).filter(|it| is_osr(it)).collect();
    files.sort();
    files
}

fn inside(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}
