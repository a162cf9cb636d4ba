//! An .osz, which is a zip of maps and their media.

use std::cell::Cell;
use std::io::{Read, Seek};
use std::path::Path;

use crate::formats::archive::{Archive, LIST_BYTES_MAX, folder_in};
use crate::formats::audio::AudioSearch;
use crate::{FILE_BYTES_MAX, ImportError, Imported, plain_text};

const MAPS_BYTES_MAX: u64 = 64 << 20;

pub(crate) fn import_archive(path: &Path, file: impl Read + Seek) -> Result<Imported, ImportError> {
    let allowance = Cell::new(LIST_BYTES_MAX);
    let mut archive = Archive::open(path, file, &allowance)?;
    let maps = archive.entries.iter().filter(|(_, entry)| entry.is_map());
    let maps: Vec<_> =
        maps.map(|(name, it)| (folder_in(&name.plain).to_owned(), it.clone())).collect();
    let outside = archive.outside.take();
    let outside = outside.map(|entry| ImportError::LeadsOutside { path: path.into(), entry });
    if maps.is_empty() {
        return Err(outside.unwrap_or(ImportError::NoMaps(path.into())));
    }
    allowance.set(2 * MAPS_BYTES_MAX);
    let mut left = MAPS_BYTES_MAX;
    let maps = maps.into_iter().map(|(inside, entry)| {
        let (shown, mut bytes) = (path.join(plain_text(&entry.shown)), Vec::new());
        let unpacked = archive.unpack(&entry, |_| left.min(FILE_BYTES_MAX as u64), &mut bytes);
        left = left.saturating_sub(bytes.len() as u64);
        unpacked?;
        let mut map = crate::read_bytes(&shown.with_extension("osu"), &bytes)?;
        for music in map.music_mut() {
            (music.chart, music.inside, music.search) =
                (path.into(), inside.clone(), AudioSearch::Archive);
        }
        Ok(map)
    });
    let mut song = super::merged(path, maps)?;
    song.skipped.extend(outside.map(|error| error.to_string()));
    Ok(song)
}
