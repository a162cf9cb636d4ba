//! The parts of the library that can be shown alone: packs, folders, collections and recent songs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::ArtSource;
use crate::collection::Library;
use crate::scan::Catalogue;
use crate::storage::PlayerLists;
use downbeat_text::{shown, shown_briefly};

const TITLES_MAX: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SongGroup {
    #[default]
    All,
    /// The latest first.
    Recent,
    Collection(String),
    BuiltIn,
    /// With all below it. As a path it could not be stored unless it were Unicode.
    Folder(OsString),
}

pub struct GroupSummary {
    pub group: SongGroup,
    /// For a folder, where it is.
    pub within: String,
    pub songs: usize,
    /// Of its first few songs.
    pub titles: Vec<String>,
    pub art: Option<ArtSource>,
}

impl SongGroup {
    pub fn name(&self) -> String {
        match self {
            Self::All => "All songs".into(),
            Self::Recent => "Recently played".into(),
            Self::Collection(name) => name.clone(),
            Self::BuiltIn => "Built in".into(),
            Self::Folder(path) => shown(Path::new(path).file_name().unwrap_or(path).as_ref()),
        }
    }

    /// Those of `songs`, which are indices, that are in it.
    pub fn songs(
        &self,
        catalogue: &Catalogue,
        lists: &PlayerLists,
        mut songs: Vec<usize>,
    ) -> Vec<usize> {
        let id = |song: usize| catalogue.songs[song].id();
        songs.retain(|&song| match self {
            _ if catalogue.songs[song].is_charted => false,
            Self::All => true,
            Self::Recent => lists.last_played.contains_key(id(song)),
            Self::Collection(name) => lists.has(name, id(song)),
            Self::BuiltIn => catalogue.songs[song].file().is_none(),
            Self::Folder(path) => {
                catalogue.songs[song].file().is_some_and(|it| it.starts_with(path))
            }
        });
        if *self == Self::Recent {
            songs.sort_by_cached_key(|&song| Reverse(lists.last_played[id(song)]));
        }
        songs
    }
}

impl Library {
    /// The player's own lists, and then every folder before those inside it.
    pub fn groups(&self, catalogue: &Catalogue, lists: &PlayerLists) -> Result<Vec<GroupSummary>> {
        let (roots, all) = (self.roots()?, Vec::from_iter(0..catalogue.songs.len()));
        let collections = lists.collection_names().map(|name| SongGroup::Collection(name.into()));
        let own = [SongGroup::All, SongGroup::Recent].into_iter().chain(collections);
        let own = own.chain([SongGroup::BuiltIn]).map(|group| {
            let songs = group.songs(catalogue, lists, all.clone());
            summary(group, catalogue, &songs)
        });
        let folders = folders(catalogue, &roots).into_iter().map(|(folder, songs)| {
            let (mut summary, parent) =
                (summary(SongGroup::Folder(folder.into()), catalogue, &songs), folder.parent());
            summary.within = parent.map(shown_briefly).unwrap_or_default();
            summary.art.iter_mut().for_each(|art| art.pack = Some(folder.into()));
            summary
        });
        Ok(own.chain(folders).collect())
    }
}

fn summary(group: SongGroup, catalogue: &Catalogue, songs: &[usize]) -> GroupSummary {
    let titles = songs.iter().take(TITLES_MAX).map(|&song| catalogue.songs[song].title().into());
    let art = songs.iter().find_map(|&song| ArtSource::of(&catalogue.songs[song]));
    GroupSummary { group, within: String::new(), songs: songs.len(), titles: titles.collect(), art }
}

/// Each folder at or below a root with the songs below it, but for those that are one song's own.
fn folders<'a>(catalogue: &'a Catalogue, roots: &[PathBuf]) -> Vec<(&'a Path, Vec<usize>)> {
    let mut below = HashMap::<&Path, Vec<usize>>::new();
    for (song, listed) in catalogue.songs.iter().enumerate().filter(|(_, it)| !it.is_charted) {
        let Some(file) = listed.file() else { continue };
        let depths =
            roots.iter().filter_map(|root| Some(file.strip_prefix(root).ok()?.iter().count()));
        for folder in file.ancestors().skip(1).take(depths.max().unwrap_or(0)) {
            below.entry(folder).or_default().push(song);
        }
    }
    let is_a_songs_own = |folder: &Path, songs: &[usize]| {
        songs.len() == 1 && catalogue.songs[songs[0]].file().and_then(Path::parent) == Some(folder)
    };
    below.retain(|folder, songs| {
        !is_a_songs_own(folder, songs) || roots.iter().any(|it| it == folder)
    });
    let mut folders: Vec<_> = below.into_iter().collect();
    folders.sort_by_cached_key(|(folder, _)| {
        (PathBuf::from(folder.to_string_lossy().to_lowercase()), *folder)
    });
    folders
}
