//! Finding and reading the files of a chart's keysounds, on disk or in its archive.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;

use super::search::FolderCache;
use super::{AudioReference, AudioSearch, NAME_BYTES_MAX, is_audio_file};
use crate::formats::archive::{Archive, LIST_BYTES_MAX, PackedPlace};
use crate::names::{self, Stored, file_name, stem};
use crate::{ImportError, plain_text, text};

/// Twelve minutes of CD audio, for a backing track that is one sample.
pub const SAMPLE_BYTES_MAX: u64 = 128 << 20;

/// One sample's file. Any number may be read at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SampleFile {
    /// For messages. That of an archive's entry leads nowhere.
    pub name: PathBuf,
    /// Its size, unpacked.
    pub bytes: u64,
    /// The archive that holds it, and where.
    packed: Option<(PathBuf, PackedPlace)>,
}

impl SampleFile {
    pub fn read(&self) -> Result<Vec<u8>, ImportError> {
        let limit = (SAMPLE_BYTES_MAX >> 20) as usize;
        ImportError::check_count(&self.name, self.bytes.div_ceil(1 << 20) as usize, limit, "MiB")?;
        let mut file = text::open(self.packed.as_ref().map_or(&self.name, |(archive, _)| archive))?;
        let mut bytes = Vec::new();
        let mut read = || -> io::Result<usize> {
            let Some((_, place)) = &self.packed else {
                bytes.reserve(self.bytes as usize);
                return (&file).take(self.bytes).read_to_end(&mut bytes);
            };
            file.seek(SeekFrom::Start(place.start))?;
            let packed = (&file).take(place.packed_bytes);
            match place.is_deflated {
                true => DeflateDecoder::new(packed).take(self.bytes).read_to_end(&mut bytes),
                false => packed.take(self.bytes).read_to_end(&mut bytes),
            }
        };
        read().map_err(|cause| ImportError::from_io(&self.name, cause))?;
        Ok(bytes)
    }
}

/// For each of `names`, the file that `music`'s chart means by it.
pub(super) fn find(
    music: &AudioReference,
    names: &[String],
) -> Result<Vec<Option<SampleFile>>, ImportError> {
    let meanings = names.iter().map(|name| match name.len() <= NAME_BYTES_MAX {
        true => names::meanings(name, music.encoding),
        false => Vec::new(),
    });
    match music.search {
        AudioSearch::Archive => in_archive(music, meanings),
        _ => on_disk(&music.chart, meanings),
    }
}

fn on_disk(
    chart: &Path,
    meanings: impl Iterator<Item = Vec<String>>,
) -> Result<Vec<Option<SampleFile>>, ImportError> {
    let (mut folders, mut indexes) = (FolderCache::new(chart, "")?, HashMap::new());
    let mut look = |folder: &str, name: &str| {
        let index = indexes.entry(folder.to_owned()).or_insert_with(|| {
            let mut index = NameIndex::default();
            for dir in folders.folders(folder) {
                for (name, path) in folders.listing_of(&dir) {
                    index.add(name, is_audio_file(path), path.clone());
                }
            }
            index
        });
        let name = index.get(name)?.clone();
        let facts = name.metadata().ok().filter(|facts| facts.is_file())?;
        Some(SampleFile { name, bytes: facts.len(), packed: None })
    };
    let find = |paths: Vec<String>| {
        let at_path = paths.iter().find_map(|path| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            look(folder, name)
        });
        at_path.or_else(|| paths.iter().find_map(|path| look("", file_name(path))))
    };
    Ok(meanings.map(find).collect())
}

fn in_archive(
    music: &AudioReference,
    meanings: impl Iterator<Item = Vec<String>>,
) -> Result<Vec<Option<SampleFile>>, ImportError> {
    let (path, allowance) = (&music.chart, Cell::new(LIST_BYTES_MAX));
    let mut archive = Archive::open(path, text::open(path)?, &allowance)?;
    let mut index = NameIndex::default();
    for (name, entry) in &archive.entries {
        index.add(name, is_audio_file(entry.path()), entry.clone());
    }
    // Only a header is read of each entry, and their number is bounded.
    allowance.set(u64::MAX);
    let get =
        |name: &str| index.get(&Stored::new(format!("{}/{name}", music.inside).as_bytes()).plain);
    let find = |paths: Vec<String>| {
        let entry = paths.iter().find_map(|path| get(path));
        let entry = entry.or_else(|| paths.iter().find_map(|path| get(file_name(path))))?;
        let place = archive.place_of(entry)?;
        let name = path.join(plain_text(&entry.shown));
        Some(SampleFile { name, bytes: place.bytes, packed: Some((path.clone(), place)) })
    };
    Ok(meanings.map(find).collect())
}

/// Files by their tidy names, so that a thousand are found as quickly as they are listed.
struct NameIndex<T> {
    files: Vec<T>,
    /// Each with whether it is the name as it stands, and not some other reading of it.
    whole: HashMap<String, (usize, bool)>,
    /// Of audio files alone, without the extension: charts name a .wav, and ship an .ogg.
    stems: HashMap<String, (usize, bool)>,
}

impl<T> Default for NameIndex<T> {
    fn default() -> Self {
        Self { files: Vec::new(), whole: HashMap::new(), stems: HashMap::new() }
    }
}

impl<T> NameIndex<T> {
    fn add(&mut self, name: &Stored, is_audio: bool, file: T) {
        let others = name.others().iter().map(|reading| (reading, false));
        for (reading, is_plain) in [(&name.plain, true)].into_iter().chain(others) {
            let enter = |names: &mut HashMap<String, (usize, bool)>, key: &str| {
                let own = (self.files.len(), is_plain);
                let kept = names.entry(key.into()).or_insert(own);
                *kept = if is_plain && !kept.1 { own } else { *kept };
            };
            enter(&mut self.whole, reading);
            if is_audio {
                enter(&mut self.stems, stem(reading));
            }
        }
        self.files.push(file);
    }

    fn get(&self, name: &str) -> Option<&T> {
        // With no extension, what looks like one may be part of the name.
        let converted = || self.stems.get(name).or_else(|| self.stems.get(stem(name)));
        self.whole.get(name).or_else(converted).map(|&(index, _)| &self.files[index])
    }
}
