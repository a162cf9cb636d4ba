//! The .osb: a storyboard that all the maps in a folder share, and whose samples sound in each.

use std::collections::HashMap;
use std::io::{Read, Seek};
use std::path::Path;

use super::map::is_sample_event;
use super::samples::storyboard_sample;
use crate::formats::archive::{Archive, folder_in};
use crate::formats::audio::{AudioReference, is_no_music};
use crate::formats::time_from_millis;
use crate::{FILE_BYTES_MAX, Format, ImportError, Imported, Keysounds, TimedSample};
use crate::{folder, has_extension, text};

/// `song` is the one map at `path`.
pub(crate) fn with_storyboard(path: &Path, mut song: Imported) -> Result<Imported, ImportError> {
    let read = || {
        let files = folder::entries(folder::folder_of(path)).ok()?;
        text::read_text(&files.filter(|file| has_extension(file, "osb")).min()?).ok()
    };
    if let Some(storyboard) = is_sampled(&song.music).then(read).flatten() {
        song.music_mut().try_for_each(|music| add_samples(music, &storyboard))?;
    }
    Ok(song)
}

/// `song` is made of the maps in `archive`, of which `bytes_left` more may be unpacked.
pub(crate) fn with_packed_storyboards(
    mut song: Imported,
    archive: &mut Archive<impl Read + Seek>,
    bytes_left: u64,
) -> Result<Imported, ImportError> {
    let is_osu = song.format == Format::Osu;
    // Each map gets a copy, so each counts against what is left.
    let mut left = bytes_left.min(FILE_BYTES_MAX as u64);
    for music in song.music_mut().filter(|music| is_osu && is_sampled(music)) {
        let beside = archive.entries.iter().filter(|(it, _)| folder_in(&it.plain) == music.inside);
        let entry = beside.map(|(_, entry)| entry).find(|it| has_extension(it.path(), "osb"));
        let (Some(entry), mut bytes) = (entry.cloned(), Vec::new()) else { continue };
        if archive.unpack(&entry, |_| left, &mut bytes).is_ok() {
            add_samples(music, &text::guessed(&bytes))?;
        }
        left = left.saturating_sub(bytes.len() as u64);
    }
    Ok(song)
}

/// The samples of any other map's storyboard only decorate it.
fn is_sampled(music: &AudioReference) -> bool {
    music.keysounds.is_some() || is_no_music(&music.name)
}

fn add_samples(music: &mut AudioReference, storyboard: &str) -> Result<(), ImportError> {
    let mut all = music.keysounds.as_deref().cloned().unwrap_or_default();
    let (Keysounds { files, background, .. }, mut places) = (&mut all, HashMap::new());
    let events = storyboard.split(['\n', '\r']).map(str::trim_end).filter(|it| is_sample_event(it));
    for (millis, name, volume_percent) in events.filter_map(storyboard_sample) {
        let Some(time) = time_from_millis(millis) else { continue };
        let file = *places.entry(name).or_insert_with(|| {
            files.push(name.into());
            files.len() - 1
        });
        background.push(TimedSample { volume_percent, ..TimedSample::whole(time, file) });
    }
    *music = music.clone().with_keysounds(all)?;
    Ok(())
}
