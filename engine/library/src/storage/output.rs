//! A file that the player has asked for by name. It is written whole or not at all, never replaces
//! anything that the command reads, and replaces no file of another kind.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::is_same_file;

use super::whole::{fill_whole, target_of};
use downbeat_text::shown;

/// A file is known by this much of its start.
const START_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// Such as "a replay".
    pub name: &'static str,
    /// Whether a file that is already there is one too, by its path and its first bytes.
    pub is_one: fn(&Path, &[u8]) -> bool,
}

#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: FileKind,
    inputs: Vec<PathBuf>,
}

impl Output {
    /// Fails now, and not after the work, if `path` may not be written. `inputs` are the files that
    /// the command reads.
    pub fn new(path: &Path, kind: FileKind, inputs: Vec<PathBuf>) -> Result<Self> {
        let output = Self { path: path.into(), kind, inputs };
        output.check()?;
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.fill(|draft| Ok(draft.write_all(bytes)?))
    }

    /// For what is too large to hold in memory.
    pub fn fill(&self, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        // Again, because a play or a render takes long enough for a file to arrive.
        self.check()?;
        fill_whole(&self.path, fill).map_err(|error| match error.is::<io::Error>() {
            true => error.context(format!("cannot write {}", shown(&self.path))),
            false => error,
        })
    }

    fn check(&self) -> Result<()> {
        let (path, name) = (&self.path, shown(&self.path));
        let Ok(there) = path.metadata() else {
            let target = target_of(path).context(name.clone())?;
            ensure!(target.parent().is_some_and(Path::is_dir), "{name}: its folder does not exist");
            return Ok(());
        };
        ensure!(!there.is_dir(), "{name}: this is a folder; give a file name");
        if is_stream(there.file_type()) {
            return Ok(());
        }
        let is_it =
            |input: &&PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
        if let Some(input) = self.inputs.iter().find(is_it) {
            bail!(
                "{name} would replace {}, which is being read; choose another name",
                shown(input)
            );
        }
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
        read.with_context(|| format!("{name} is there already, and cannot be read"))?;
        ensure!(
            there.is_file() && (start.is_empty() || (self.kind.is_one)(&target_of(path)?, &start)),
            "{name} is there already and is not {}; choose another name, or delete it first",
            self.kind.name
        );
        ensure!(!there.permissions().readonly(), "{name} is read-only; choose another name");
        Ok(())
    }
}

/// A pipe, a terminal or the null device, which holds nothing to lose. A disk's device does.
fn is_stream(kind: std::fs::FileType) -> bool {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_block_device(&kind) {
        return false;
    }
    !kind.is_file()
}
