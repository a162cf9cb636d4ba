//! A folder or a zip of files, such as a skin, read alike and within limits.

use std::cell::Cell;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::archive::{Archive, ENTRIES_MAX, LIST_BYTES_MAX, ZipEntry};
use super::pictures::PictureFile;
use crate::names::{self, Stored};
use crate::{FILE_BYTES_MAX, ImportError, folder, plain_text, text};

/// Skins sort their images into a few levels of folders. A link that leads in a circle ends here too.
const DEPTH_MAX: usize = 6;
/// Of all that is read from one archive.
const PACKED_BYTES_MAX: u64 = 256 << 20;

/// Its files go by tidy paths: in small letters, with `/` between their parts.
pub struct Bundle<'a> {
    path: &'a Path,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Folder(Vec<(Stored, PathBuf)>),
    Zip(Box<Archive<'a, File>>),
}

impl Bundle<'_> {
    pub fn read<T>(path: &Path, using: impl FnOnce(&mut Bundle) -> T) -> Result<T, ImportError> {
        let allowance = Cell::new(LIST_BYTES_MAX);
        let contents = match path.is_dir() {
            true => Contents::Folder(listed(path)?),
            false => Contents::Zip(Archive::open(path, text::open(path)?, &allowance)?.into()),
        };
        allowance.set(PACKED_BYTES_MAX);
        Ok(using(&mut Bundle { path, contents }))
    }

    pub fn names(&self) -> Vec<&str> {
        match &self.contents {
            Contents::Folder(files) => files.iter().map(|(name, _)| &*name.plain).collect(),
            Contents::Zip(zip) => zip.entries.iter().map(|(name, _)| &*name.plain).collect(),
        }
    }

    /// The file at `name`, which is written in any case and with either separator.
    pub fn file(&mut self, name: &str) -> Option<Result<PictureFile, ImportError>> {
        let wanted = Stored::new(name.as_bytes()).plain;
        match &mut self.contents {
            Contents::Folder(files) => {
                names::find(files.iter(), |it| it == wanted).map(|path| PictureFile::read(path))
            }
            Contents::Zip(zip) => {
                let entry: ZipEntry = names::find(zip.entries.iter(), |it| it == wanted)?.clone();
                let (name, mut bytes) = (self.path.join(plain_text(&entry.shown)), Vec::new());
                let unpacked = zip.unpack(&entry, |_| FILE_BYTES_MAX as u64, &mut bytes);
                Some(unpacked.map(|()| PictureFile { name, bytes }))
            }
        }
    }

    /// The same as text, in whatever encoding.
    pub fn text(&mut self, name: &str) -> Option<Result<String, ImportError>> {
        Some(self.file(name)?.map(|file| text::guessed(&file.bytes).into_owned()))
    }
}

fn listed(root: &Path) -> Result<Vec<(Stored, PathBuf)>, ImportError> {
    let (mut files, mut level, mut seen) = (Vec::new(), vec![root.to_owned()], 0);
    for _ in 0..DEPTH_MAX {
        for dir in std::mem::take(&mut level) {
            for path in folder::entries(&dir).into_iter().flatten() {
                seen += 1;
                ImportError::check_count(root, seen, ENTRIES_MAX, "files")?;
                if path.is_dir() { level.push(path) } else { files.push(path) }
            }
        }
    }
    files.sort();
    let named = |path: PathBuf| {
        let within = path.strip_prefix(root).unwrap_or(&path);
        (Stored::new(within.as_os_str().as_encoded_bytes()), path)
    };
    Ok(files.into_iter().map(named).collect())
}
