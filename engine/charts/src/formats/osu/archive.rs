//! An .osz, which is a zip of maps and their media. No entry's name ever becomes a path on disk.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use zip::ZipArchive;

use crate::folder;
use crate::formats::audio::{AudioFile, AudioReference, AudioSearch};
use crate::formats::kind::{ChartFileKind, kind};
use crate::names::{self, Stored, file_name, stem};
use crate::{
    FILE_BYTES_MAX, ImportError, Imported, is_audio_file, is_unplayable_audio, plain_text, text,
};

/// Maps with a sound for every note have a few thousand.
const ENTRIES_MAX: usize = 20_000;
/// The list of entries is read whole before they can be counted.
const LIST_BYTES_MAX: u64 = 8 << 20;
const MAPS_BYTES_MAX: u64 = 64 << 20;
/// Two hours of MP3 at its best take 275 MiB.
const AUDIO_BYTES_MAX: u64 = 512 << 20;
/// Real audio hardly packs, so what is larger than a chart file may swell only this many times.
const AUDIO_SWELL_MAX: u64 = 20;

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

fn folder_in(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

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
    let maps = entries.iter().filter(|(_, entry)| entry.is_map());
    let songs: HashSet<_> = maps.map(|(name, _)| folder_in(&name.plain)).collect();
    let found = search(&|_| true, |path| path)
        .or_else(|| search(&|name| folder_in(&name.plain) == music.inside, file_name))
        .or_else(|| search(&|name| !songs.contains(folder_in(&name.plain)), file_name));
    found.cloned()
}

pub(crate) fn unpack_audio(music: &AudioReference) -> Result<Option<AudioFile>, ImportError> {
    let (path, allowance) = (&music.chart, Cell::new(LIST_BYTES_MAX));
    let mut archive = Archive::open(path, text::open(path)?, &allowance)?;
    let Some(entry) = find_audio(&archive.entries, music) else { return Ok(None) };
    let name = path.join(plain_text(&entry.shown));
    if is_unplayable_audio(entry.path()) {
        return Err(ImportError::unplayable_audio(&name));
    }
    allowance.set(2 * AUDIO_BYTES_MAX);
    let limit = |packed: u64| {
        packed.saturating_mul(AUDIO_SWELL_MAX).clamp(FILE_BYTES_MAX as u64, AUDIO_BYTES_MAX)
    };
    let no_room = |cause| ImportError::Unreadable { path: std::env::temp_dir(), cause };
    let mut file = tempfile::tempfile().map_err(no_room)?;
    archive.unpack(&entry, limit, &mut file)?;
    file.rewind().map_err(no_room)?;
    Ok(Some(AudioFile { name, file, is_lead: false }))
}

fn leads_outside(name: &str) -> bool {
    let is_absolute = name.starts_with(['/', '\\']) || matches!(name.get(1..3), Some(":/" | ":\\"));
    is_absolute || folder::parts(name).any(|part| part == "..")
}

#[derive(Clone)]
struct ZipEntry {
    index: usize,
    /// Its name in the encoding that it seems to have, with `/` between the parts.
    shown: String,
}

impl ZipEntry {
    fn path(&self) -> &Path {
        self.shown.trim_end().as_ref()
    }

    fn is_map(&self) -> bool {
        kind(self.path()) == Some(ChartFileKind::Osu) && !folder::is_attributes(self.path())
    }
}

struct Archive<'a, R> {
    path: &'a Path,
    zip: ZipArchive<Metered<'a, BufReader<R>>>,
    entries: Vec<(Stored, ZipEntry)>,
    /// The first name that leads outside the archive. No such entry is among the others.
    outside: Option<String>,
}

impl<'a, R: Read + Seek> Archive<'a, R> {
    fn open(path: &'a Path, file: R, allowance: &'a Cell<u64>) -> Result<Self, ImportError> {
        let zip = ZipArchive::new(Metered { inner: BufReader::new(file), allowance });
        let count =
            if allowance.get() == 0 { usize::MAX } else { zip.as_ref().map_or(0, ZipArchive::len) };
        ImportError::check_count(path, count, ENTRIES_MAX, "entries")?;
        let zip = zip.map_err(|_| ImportError::NotAnArchive(path.into()))?;
        let (mut entries, mut outside) = (Vec::new(), None);
        for (index, raw) in zip.file_names_raw().enumerate() {
            let name = text::guessed(raw);
            if leads_outside(&name) {
                outside.get_or_insert_with(|| plain_text(&name));
            } else if !name.ends_with('/') {
                let shown = folder::parts(&name).collect::<Vec<_>>().join("/");
                entries.push((Stored::new(raw), ZipEntry { index, shown }));
            }
        }
        Ok(Self { path, zip, entries, outside })
    }

    /// `limit` gives the most bytes that an entry of some packed size may unpack to.
    fn unpack(
        &mut self,
        ZipEntry { index, shown }: &ZipEntry,
        limit: impl FnOnce(u64) -> u64,
        out: &mut impl Write,
    ) -> Result<(), ImportError> {
        let (path, entry) = (self.path.to_owned(), plain_text(shown));
        let damaged = |cause: io::Error| ImportError::Unpacking {
            path: path.clone(),
            entry: entry.clone(),
            cause: plain_text(&cause.to_string()),
        };
        let file = self.zip.by_index(*index).map_err(|cause| damaged(cause.into()))?;
        let limit = limit(file.compressed_size());
        // The stated size only spares the wait: it may be a lie.
        if file.size() > limit || io::copy(&mut file.take(limit + 1), out).map_err(damaged)? > limit
        {
            return Err(ImportError::Swells { path, entry });
        }
        Ok(())
    }
}

/// Fails once it has read its allowance, which bounds the work that any archive can cause.
struct Metered<'a, R> {
    inner: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.allowance.get() == 0 {
            return Err(io::Error::other("the archive is too large"));
        }
        let count = self.inner.read(out)?;
        self.allowance.set(self.allowance.get().saturating_sub(count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}
