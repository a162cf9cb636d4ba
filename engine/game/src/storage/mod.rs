//! Everything that the game keeps between runs, apart from the settings.

mod database;
mod folders;
pub mod replays;

use std::io::Write;
use std::path::Path;
use std::{fs, io};

pub(crate) use database::{Category, Database, Score, rank_named};
pub use folders::Folders;

/// Replaces the file whole or not at all, so that a crash or a full disk loses nothing.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write through a link, and into a pipe or device, rather than replacing it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
