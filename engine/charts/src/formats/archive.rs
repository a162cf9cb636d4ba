//! Reads a zip within limits. No entry's name ever becomes a path on disk.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use zip::{CompressionMethod, ZipArchive};

use super::kind::is_chart_file;
use crate::names::Stored;
use crate::{ImportError, folder, plain_text, text};

/// Maps with a sound for every note have a few thousand.
pub(super) const ENTRIES_MAX: usize = 20_000;
/// The list of entries is read whole before they can be counted.
pub(super) const LIST_BYTES_MAX: u64 = 8 << 20;

pub(super) fn folder_in(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn leads_outside(name: &str) -> bool {
    let is_absolute = name.starts_with(['/', '\\']) || matches!(name.get(1..3), Some(":/" | ":\\"));
    is_absolute || folder::parts(name).any(|part| part == "..")
}

#[derive(Clone)]
pub(super) struct ZipEntry {
    index: usize,
    /// Its name in the encoding that it seems to have, with `/` between the parts.
    pub shown: String,
}

impl ZipEntry {
    pub fn path(&self) -> &Path {
        self.shown.trim_end().as_ref()
    }

    pub fn is_chart(&self) -> bool {
        is_chart_file(self.path()) && !folder::is_attributes(self.path())
    }
}

/// Where an entry lies, so that it can be read without the archive's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PackedPlace {
    pub start: u64,
    pub packed_bytes: u64,
    /// Unpacked, as it is stated.
    pub bytes: u64,
    pub is_deflated: bool,
}

pub(super) struct Archive<'a, R> {
    path: &'a Path,
    zip: ZipArchive<Metered<'a, BufReader<R>>>,
    pub entries: Vec<(Stored, ZipEntry)>,
    /// The first name that leads outside the archive. No such entry is among the others.
    pub outside: Option<String>,
}

impl<'a, R: Read + Seek> Archive<'a, R> {
    pub fn open(path: &'a Path, file: R, allowance: &'a Cell<u64>) -> Result<Self, ImportError> {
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

    /// `None` for an entry that cannot be unpacked.
    pub fn place_of(&mut self, entry: &ZipEntry) -> Option<PackedPlace> {
        let file = self.zip.by_index(entry.index).ok()?;
        Some(PackedPlace {
            start: file.data_start()?,
            packed_bytes: file.compressed_size(),
            bytes: file.size(),
            is_deflated: file.compression() == CompressionMethod::Deflated,
        })
    }

    /// `limit` gives the most bytes that an entry of some packed size may unpack to.
    pub fn unpack(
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
