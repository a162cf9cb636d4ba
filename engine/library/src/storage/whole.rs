//! Replacing a file whole or not at all (write a draft, then rename it), so that a crash or a full
//! disk loses nothing.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

const DRAFT_PREFIX: &str = ".downbeat-draft-";
/// As many links as Linux follows.
const LINKS_MAX: usize = 40;

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fill_whole(path, |draft| draft.write_all(bytes))
}

/// Nothing at `path` changes unless `fill` succeeds. A link is written through, and not replaced.
pub(super) fn fill_whole<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let (there, target) = (path.metadata().ok(), target_of(path)?);
    // A pipe or a device cannot be replaced, nor can standard output's file once it has no name.
    if there.is_some() && !target.is_file() {
        let mut draft = tempfile::tempfile()?;
        fill(&mut draft)?;
        draft.rewind()?;
        io::copy(&mut draft, &mut File::create(path)?)?;
        return Ok(());
    }
    let folder = target.parent().unwrap_or(&target);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    fill(draft.as_file_mut())?;
    // Not every file system has permissions to keep.
    there.map(|there| draft.as_file().set_permissions(there.permissions()));
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(io::Error::from)?;
    // The new name must outlast a power cut too. Not every system lets a folder be opened.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Where `path` leads through any links, whether or not a file is there yet.
pub(super) fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..LINKS_MAX {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(link);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

/// Whether it is what a write left behind when the game was killed.
pub fn is_draft(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()))
}

/// Copies `file` to the first free name of `file.LABEL1`, `file.LABEL2` and so on.
pub fn keep_aside(file: &Path, label: &str) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| file.with_added_extension(format!("{label}{number}")));
    let free = names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end");
    fill_whole(&free, |draft| io::copy(&mut File::open(file)?, draft).map(drop))?;
    Ok(free)
}

/// Another copy of the game waits at `lock` until the result is dropped.
pub fn take_turn(lock: &Path) -> io::Result<File> {
    lock.parent().map(fs::create_dir_all).transpose()?;
    let turn = File::create(lock)?;
    turn.lock()?;
    Ok(turn)
}
