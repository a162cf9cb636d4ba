//! The maps that osu! replays were played on, by their hashes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use downbeat_charts::{HashedMap, MapHash, NamedChart, has_extension, map_hashes, map_with_hash};
use downbeat_sim::Time;
use downbeat_text::shown;
use rayon::prelude::*;

use crate::song::Song;
use crate::storage::{CachedFile, ScanCache, stamp};
use crate::{Library, Progress};

/// One difficulty of an osu!mania song.
pub(super) struct PlayedMap {
    pub song: String,
    pub title: String,
    pub artist: String,
    pub named: NamedChart,
    /// To be added to a replay's times.
    pub shift: Time,
}

/// Where in the library a map is.
#[derive(Clone)]
pub(super) struct MapPlace {
    pub file: PathBuf,
    song: String,
    title: String,
}

impl PlayedMap {
    /// From an .osu, an .osz or a folder, which need not be in the library.
    pub fn read(file: &Path, hash: MapHash) -> Result<Self> {
        let Some(HashedMap { song, shift }) = map_with_hash(file, hash)? else {
            bail!(
                "it was played on a different chart, or another version of it: no map in {} has \
                 the MD5 {hash}",
                shown(file)
            )
        };
        let Song { id, title, artist, mut charts, .. } = Song::of_imported(song);
        let named = charts.pop().filter(|named| named.style == "mania").context(
            "it was played on a map converted from another mode, whose notes Downbeat cannot \
             reproduce",
        )?;
        Ok(Self { song: id, title, artist, named, shift })
    }
}

impl MapPlace {
    pub fn read(&self, hash: MapHash) -> Result<PlayedMap> {
        let (song, title) = (self.song.clone(), self.title.clone());
        Ok(PlayedMap { song, title, ..PlayedMap::read(&self.file, hash)? })
    }
}

impl Library {
    /// Every osu! map in the list. Only files that are new or have changed are hashed.
    pub(super) fn osu_maps(&self, progress: &Progress) -> Result<HashMap<MapHash, MapPlace>> {
        let song_index = self.song_index(progress)?;
        let mut places = Vec::new();
        for (listing, file) in song_index.files() {
            if has_extension(file, "osu") || has_extension(file, "osz") {
                let (song, title) = (listing.id.clone(), listing.title.clone());
                places.push(MapPlace { file: file.into(), song, title });
            }
        }
        let cache = ScanCache(self.folders.map_hashes());
        let known: HashMap<_, CachedFile<Vec<u128>>> =
            cache.files().into_iter().map(|file| (file.path.clone(), file)).collect();
        progress.expect(progress.total() + places.len() as u64);
        let hash_if_new = |MapPlace { file, .. }: &MapPlace| {
            progress.advance(1);
            let is_new = |stamp: &String| known.get(file).is_none_or(|it| it.stamp != *stamp);
            let stamp = stamp(file).filter(|it| !progress.is_stopped() && is_new(it))?;
            let reading = map_hashes(file).ok()?.into_iter().map(|hash| hash.0).collect();
            Some(CachedFile { path: file.clone(), stamp, reading, is_away: false })
        };
        let new: Vec<CachedFile<Vec<_>>> = places.par_iter().filter_map(hash_if_new).collect();
        cache.keep(&new);
        ensure!(!progress.is_stopped(), "stopped");
        let hashes: HashMap<_, _> =
            known.values().chain(&new).map(|file| (&file.path, &file.reading)).collect();
        let mut maps = HashMap::new();
        for place in &places {
            let own = hashes.get(&place.file).copied().into_iter().flatten();
            maps.extend(own.map(|hash| (MapHash(*hash), place.clone())));
        }
        Ok(maps)
    }
}
