//! Replacing a file whole or not at all, so that a crash or a full disk loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

const DRAFT_PREFIX: &str = ".downbeat-draft-";

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write through a link, and into a pipe or device, rather than replacing it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // The new name must outlast a power cut too. Not every system lets a folder be opened.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Whether it is what a write left behind when the game was killed.
pub(crate) fn is_draft(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()))
}
