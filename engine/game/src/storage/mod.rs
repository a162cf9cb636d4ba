//! Everything that the game keeps between runs, apart from the settings.

mod database;
mod folders;
mod index;
pub mod replays;
#[cfg(test)]
mod tests;
mod whole;

use anyhow::{Context, Result, ensure};
pub(crate) use database::{Category, Database, Ranked, Score, rank_named};
pub use folders::Folders;
pub(crate) use index::Indexed;
pub(crate) use whole::is_draft;
pub use whole::write_whole;

use crate::words::shown;

/// Fails now, and not after the work, if `path` could never be written.
pub fn check_destination(path: &std::path::Path) -> Result<()> {
    let full = std::path::absolute(path).with_context(|| shown(path))?;
    ensure!(!full.is_dir(), "{}: this is a folder; give a file name", shown(path));
    let has_folder = full.parent().is_some_and(|folder| folder.is_dir());
    ensure!(has_folder, "{}: its folder does not exist", shown(path));
    Ok(())
}
