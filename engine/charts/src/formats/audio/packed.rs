//! Finding and unpacking the audio in an archive.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::io::Seek;
use std::path::Path;

use super::search::standing_out_by_size;
use super::{AudioFile, AudioReference, is_audio_file, is_unplayable_audio};
use crate::formats::archive::{Archive, LIST_BYTES_MAX, ZipEntry, folder_in};
use crate::formats::kind::is_pack;
use crate::names::{self, Stored, file_name, stem};
use crate::{FILE_BYTES_MAX, ImportError, plain_text, text};

/// Two hours of MP3 at its best take 275 MiB.
pub(super) const AUDIO_BYTES_MAX: u64 = 512 << 20;
/// Real audio hardly packs, so what is larger than a chart file may swell only this many times.
const AUDIO_SWELL_MAX: u64 = 20;

/// The entry at the path that `music` names, or the same in another format. Failing that, one of
/// that name in the map's folder, and then in one with no maps.
fn find_audio(entries: &[(Stored, ZipEntry)], music: &AudioReference) -> Option<ZipEntry> {
    let meanings = music.meanings();
    let paths = meanings.iter().map(|it| Stored::new(format!("{}/{it}", music.inside).as_bytes()));
    let paths: Vec<_> = paths.map(|path| path.plain).collect();
    let search = |is_near: &dyn Fn(&Stored) -> bool, part: fn(&str) -> &str| {
        let find = |is_kind: fn(&Path) -> bool, key: fn(&str) -> &str| {
            let near =
                entries.iter().filter(|(name, entry)| is_near(name) && is_kind(entry.path()));
            names::find(near, |name| paths.iter().any(|path| key(part(path)) == key(part(name))))
        };
        find(|it| !is_unplayable_audio(it), |it| it)
            .or_else(|| find(is_audio_file, stem))
            .or_else(|| find(is_unplayable_audio, stem))
    };
    // Another folder of maps is another song, whose audio may well have the same name.
    let maps = entries.iter().filter(|(_, entry)| entry.is_chart());
    let songs: HashSet<_> = maps.map(|(name, _)| folder_in(&name.plain)).collect();
    let found = search(&|_| true, |path| path)
        .or_else(|| search(&|name| folder_in(&name.plain) == music.inside, file_name))
        .or_else(|| search(&|name| !songs.contains(folder_in(&name.plain)), file_name));
    found.cloned()
}

pub(super) fn unpack_audio(music: &AudioReference) -> Result<Option<AudioFile>, ImportError> {
    let (path, allowance) = (&music.chart, Cell::new(LIST_BYTES_MAX));
    let mut archive = Archive::open(path, text::open(path)?, &allowance)?;
    let named = find_audio(&archive.entries, music);
    let guessed = || is_pack(path).then(|| likeliest(&mut archive, &music.inside))?;
    let Some(entry) = named.or_else(guessed) else { return Ok(None) };
    let name = path.join(plain_text(&entry.shown));
    allowance.set(2 * AUDIO_BYTES_MAX);
    let limit = |packed: u64| {
        packed.saturating_mul(AUDIO_SWELL_MAX).clamp(FILE_BYTES_MAX as u64, AUDIO_BYTES_MAX)
    };
    let file = temporary(|file| archive.unpack(&entry, limit, file))?;
    Ok(Some(AudioFile { name, file, is_lead: false }))
}

/// The audio in the folder `inside` that is plainly the song, whatever its name.
fn likeliest(archive: &mut Archive<File>, inside: &str) -> Option<ZipEntry> {
    let beside = archive.entries.iter().filter(|(name, _)| folder_in(&name.plain) == inside);
    let audio = beside.map(|(_, entry)| entry.clone()).filter(|it| is_audio_file(it.path()));
    let audio: Vec<_> = audio.collect();
    let sized = audio.iter().filter_map(|it| Some((archive.place_of(it)?.bytes, it.path())));
    let song = standing_out_by_size(sized.collect())?;
    audio.iter().find(|entry| entry.path() == song).cloned()
}

/// A file with no name that holds what `fill` writes, at its start.
pub(super) fn temporary(
    fill: impl FnOnce(&mut File) -> Result<(), ImportError>,
) -> Result<File, ImportError> {
    let no_room = |cause| ImportError::Unreadable { path: std::env::temp_dir(), cause };
    let mut file = tempfile::tempfile().map_err(no_room)?;
    fill(&mut file)?;
    file.rewind().map_err(no_room)?;
    Ok(file)
}
