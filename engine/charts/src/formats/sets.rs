//! Songs that have a file for each difficulty, in a folder or in a zip such as an .osz or a .qp.

use std::cell::Cell;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use super::archive::{Archive, LIST_BYTES_MAX, ZipEntry, folder_in};
use super::audio::AudioSearch;
use super::{CHARTS_MAX, NamedChart, osu};
use crate::{FILE_BYTES_MAX, ImportError, Imported, has_extension, plain_text};

const MAPS_BYTES_MAX: u64 = 64 << 20;

/// The song that the archive's files with this `extension` make.
pub(super) fn import_archive(
    path: &Path,
    file: impl Read + Seek,
    extension: &'static str,
) -> Result<Imported, ImportError> {
    let allowance = Cell::new(LIST_BYTES_MAX);
    let mut archive = Archive::open(path, file, &allowance)?;
    let maps = maps_in(&archive, extension);
    let outside = archive.outside.take();
    let outside = outside.map(|entry| ImportError::LeadsOutside { path: path.into(), entry });
    if maps.is_empty() {
        return Err(outside.unwrap_or(ImportError::NoMaps { path: path.into(), extension }));
    }
    allowance.set(2 * MAPS_BYTES_MAX);
    let mut left = MAPS_BYTES_MAX;
    let maps = maps.into_iter().map(|index| read_entry(path, &mut archive, index, &mut left));
    let song = merged(path, maps)?;
    let mut song = osu::with_packed_storyboards(song, &mut archive, left)?;
    song.skipped.extend(outside.map(|error| error.to_string()));
    Ok(song)
}

/// Reads the chart file that is `archive.entries[index]`, and takes its bytes from those `left`.
pub(super) fn read_entry(
    path: &Path,
    archive: &mut Archive<impl Read + Seek>,
    index: usize,
    left: &mut u64,
) -> Result<Imported, ImportError> {
    let inside = folder_in(&archive.entries[index].0.plain).to_owned();
    let (shown, bytes) = unpack_entry(path, archive, index, left)?;
    let mut song = crate::read_bytes(&shown, &bytes)?;
    for music in song.music_mut() {
        (music.chart, music.inside, music.search) =
            (path.into(), inside.clone(), AudioSearch::Archive);
    }
    Ok(song)
}

/// Gives what messages call it, and its bytes.
fn unpack_entry(
    path: &Path,
    archive: &mut Archive<impl Read + Seek>,
    index: usize,
    left: &mut u64,
) -> Result<(PathBuf, Vec<u8>), ImportError> {
    let entry = archive.entries[index].1.clone();
    let (shown, mut bytes) = (path.join(plain_text(&entry.shown)), Vec::new());
    let unpacked = archive.unpack(&entry, |_| (*left).min(FILE_BYTES_MAX as u64), &mut bytes);
    *left = left.saturating_sub(bytes.len() as u64);
    unpacked?;
    Ok((shown.with_extension(entry.path().extension().unwrap_or_default()), bytes))
}

/// Those of the archive's files with this `extension` that can be unpacked, unread.
pub(super) fn unpack_all(
    path: &Path,
    file: impl Read + Seek,
    extension: &str,
) -> Result<Vec<(PathBuf, Vec<u8>)>, ImportError> {
    let allowance = Cell::new(LIST_BYTES_MAX);
    let mut archive = Archive::open(path, file, &allowance)?;
    allowance.set(2 * MAPS_BYTES_MAX);
    let (maps, mut left) = (maps_in(&archive, extension).into_iter(), MAPS_BYTES_MAX);
    Ok(maps.filter_map(|index| unpack_entry(path, &mut archive, index, &mut left).ok()).collect())
}

/// Indices into its entries.
fn maps_in(archive: &Archive<impl Read + Seek>, extension: &str) -> Vec<usize> {
    let is_map = |entry: &ZipEntry| entry.is_chart() && has_extension(entry.path(), extension);
    (0..archive.entries.len()).filter(|&index| is_map(&archive.entries[index].1)).collect()
}

/// The maps of the folder or archive `home` as one song. A broken map is only left out.
pub(super) fn merged(
    home: &Path,
    maps: impl ExactSizeIterator<Item = Result<Imported, ImportError>>,
) -> Result<Imported, ImportError> {
    ImportError::check_count(home, maps.len(), CHARTS_MAX, "charts")?;
    let (mut song, mut broken, mut events) = (None::<Imported>, Vec::new(), 0);
    for map in maps {
        match map {
            Ok(map) => {
                events += map.charts.iter().map(NamedChart::events).sum::<usize>();
                super::check_events(home, events)?;
                match &mut song {
                    Some(song) => song.merge(map),
                    None => song = Some(map),
                }
            }
            Err(error) => broken.push(error),
        }
    }
    let mut broken = broken.into_iter();
    let mut song = song.ok_or_else(|| broken.next().unwrap_or(ImportError::Empty(home.into())))?;
    song.skipped.extend(broken.map(|error| error.to_string()));
    Ok(song)
}
