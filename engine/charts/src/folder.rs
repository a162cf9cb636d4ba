//! Finding the files of a song. A name from a chart is only ever compared with what a folder lists,
//! and never made into a path.

use std::path::{Path, PathBuf};

use crate::{ImportError, plain_text};

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// What a song or chart with no name of its own is called.
pub(crate) fn shown_stem(path: &Path) -> String {
    plain_text(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// Whether this is a `._` file, in which a macOS archive keeps the attributes of another.
pub(crate) fn is_attributes(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

pub(crate) fn entries(dir: &Path) -> Result<impl Iterator<Item = PathBuf> + use<>, ImportError> {
    let listing = dir.read_dir().map_err(|cause| ImportError::from_io(dir, cause))?;
    Ok(listing.flatten().map(|entry| entry.path()).filter(|path| !is_attributes(path)))
}

pub(crate) fn files(dir: &Path) -> Result<impl Iterator<Item = PathBuf>, ImportError> {
    Ok(entries(dir)?.filter(|path| path.is_file()))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The folders and the file in a name, whichever system's separator it has.
pub(crate) fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// The file called `name` in the folder of `file`, in any case, the exact one first.
pub(crate) fn file_beside(file: &Path, name: &str) -> Option<PathBuf> {
    let alike = entries(folder_of(file)).ok()?.filter(|path| is_named(path, name));
    alike.min_by_key(|path| (!path.ends_with(name), path.clone()))
}
