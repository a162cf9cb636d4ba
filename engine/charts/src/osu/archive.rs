//! An .osz, which is a zip of maps and their media. No entry's name ever becomes a path on disk.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::audio::{AudioFile, Music, Search};
use crate::folder::{self, Kind};
use crate::{FILE_BYTES_MAX, ImportError, Imported, is_audio_file, plain_text, text};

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
    let is_map =
        |name: &Path| folder::kind(name) == Some(Kind::Osu) && !folder::is_attributes(name);
    let mut maps: Vec<_> = archive.names.iter().cloned().enumerate().collect();
    maps.retain(|(_, name)| is_map(name.as_ref()));
    allowance.set(2 * MAPS_BYTES_MAX);
    let mut left = MAPS_BYTES_MAX;
    let maps = maps.into_iter().map(|(index, name)| {
        let (shown, mut bytes) = (path.join(plain_text(&name)), Vec::new());
        let unpacked = archive.unpack(index, |_| left.min(FILE_BYTES_MAX as u64), &mut bytes);
        left = left.saturating_sub(bytes.len() as u64);
        match unpacked {
            Err(error @ ImportError::Swells { .. }) => return Err(error),
            Err(error) => return Ok(Err(error)),
            Ok(()) => {}
        }
        Ok(crate::read_bytes(&shown.with_extension("osu"), &bytes).map(|mut map| {
            let inner = name.rfind('/').map_or("", |slash| &name[..=slash]);
            map.music = Music::new(path, &format!("{inner}{}", map.music.name), Search::Archive);
            map.chart_music.fill(map.music.clone());
            map
        }))
    });
    super::merged(path, maps)
}

/// The entry called `name` in any case, or else the same in another audio format.
pub(crate) fn unpack_audio(path: &Path, name: &str) -> Result<Option<AudioFile>, ImportError> {
    let allowance = Cell::new(LIST_BYTES_MAX);
    let mut archive = Archive::open(path, text::open(path)?, &allowance)?;
    let wanted = PathBuf::from(tidy(name).to_lowercase());
    let names: Vec<PathBuf> = archive.names.iter().map(|name| name.to_lowercase().into()).collect();
    let is_converted = |name: &PathBuf| {
        is_audio_file(name) && name.with_extension("") == wanted.with_extension("")
    };
    let exact = names.iter().position(|name| *name == wanted && !name.as_os_str().is_empty());
    let Some(index) = exact.or_else(|| names.iter().position(is_converted)) else {
        return Ok(None);
    };
    allowance.set(2 * AUDIO_BYTES_MAX);
    let limit = |packed: u64| {
        packed.saturating_mul(AUDIO_SWELL_MAX).clamp(FILE_BYTES_MAX as u64, AUDIO_BYTES_MAX)
    };
    let no_room = |cause| ImportError::Unreadable { path: std::env::temp_dir(), cause };
    let mut file = tempfile::tempfile().map_err(no_room)?;
    archive.unpack(index, limit, &mut file)?;
    file.rewind().map_err(no_room)?;
    Ok(Some(AudioFile { name: path.join(plain_text(&archive.names[index])), file, is_lead: false }))
}

fn tidy(name: &str) -> String {
    folder::parts(name).collect::<Vec<_>>().join("/")
}

fn leads_outside(name: &str) -> bool {
    let is_absolute = name.starts_with(['/', '\\']) || matches!(name.get(1..3), Some(":/" | ":\\"));
    is_absolute || folder::parts(name).any(|part| part == "..")
}

struct Archive<'a, R> {
    path: &'a Path,
    zip: ZipArchive<Metered<'a, BufReader<R>>>,
    /// By index, with `/` between their parts.
    names: Vec<String>,
}

impl<'a, R: Read + Seek> Archive<'a, R> {
    fn open(path: &'a Path, file: R, allowance: &'a Cell<u64>) -> Result<Self, ImportError> {
        let zip = ZipArchive::new(Metered { inner: BufReader::new(file), allowance });
        let count =
            if allowance.get() == 0 { usize::MAX } else { zip.as_ref().map_or(0, ZipArchive::len) };
        ImportError::check_count(path, count, ENTRIES_MAX, "entries")?;
        let zip = zip.map_err(|_| ImportError::NotAnArchive(path.into()))?;
        let name = |raw: &[u8]| match text::guessed(raw) {
            name if leads_outside(&name) => {
                Err(ImportError::LeadsOutside { path: path.into(), entry: plain_text(&name) })
            }
            name => Ok(tidy(&name)),
        };
        let names = zip.file_names_raw().map(name).collect::<Result<_, _>>()?;
        Ok(Self { path, zip, names })
    }

    /// `limit` gives the most bytes that an entry of some packed size may unpack to.
    fn unpack(
        &mut self,
        index: usize,
        limit: impl FnOnce(u64) -> u64,
        out: &mut impl Write,
    ) -> Result<(), ImportError> {
        let (path, entry) = (self.path.to_owned(), plain_text(&self.names[index]));
        let damaged = |cause: io::Error| ImportError::Unpacking {
            path: path.clone(),
            entry: entry.clone(),
            cause: plain_text(&cause.to_string()),
        };
        let file = self.zip.by_index(index).map_err(|cause| damaged(cause.into()))?;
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
