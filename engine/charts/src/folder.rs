//! Finding the files of a song. A name from a chart is only ever compared with what a folder lists,
//! and never made into a path.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::ImportError;

/// Of several kinds of chart file in one song's folder, the earliest here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Ssc,
    Sm,
    Osu,
    Midi,
    Osz,
    SongIni,
}

pub(crate) const NOTES_FILE: &str = "notes.mid";
pub(crate) const INI_FILE: &str = "song.ini";

pub(crate) fn kind(path: &Path) -> Option<Kind> {
    use Kind::{Midi, Osu, Osz, Sm, SongIni, Ssc};
    let kinds = [("ssc", Ssc), ("sm", Sm), ("osu", Osu), ("osz", Osz), ("mid", Midi)];
    let known = kinds.into_iter().find(|(extension, _)| has_extension(path, extension));
    known.map(|(_, kind)| kind).or(is_named(path, INI_FILE).then_some(SongIni))
}

/// Of one folder's files, those to [`read`](crate::read), sorted. An .ssc stands for the .sm of the
/// same stem, or for any .sm if the folder has just one of each.
pub fn chart_files_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let real = files.iter().filter(|file| !is_attributes(file));
    let charts: Vec<_> = real.filter_map(|file| Some((kind(file)?, file))).collect();
    let all = |wanted| charts.iter().filter(move |(kind, _)| *kind == wanted);
    let stem = |file: &Path| file.file_stem().map(folded_name);
    let ssc_stems: HashSet<_> = all(Kind::Ssc).map(|(_, file)| stem(file)).collect();
    let is_pair = all(Kind::Ssc).count() == 1 && all(Kind::Sm).count() == 1;
    let wanted = charts.iter().filter(|(kind, file)| match kind {
        Kind::Ssc | Kind::Osu | Kind::Osz => true,
        Kind::Sm => !is_pair && !ssc_stems.contains(&stem(file)),
        Kind::Midi => is_named(file, NOTES_FILE),
        Kind::SongIni => false,
    });
    let mut wanted: Vec<PathBuf> = wanted.map(|&(_, file)| file.clone()).collect();
    wanted.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    wanted
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Whether this is a `._` file, in which a macOS archive keeps the attributes of another.
pub(crate) fn is_attributes(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

fn entries(dir: &Path) -> Result<impl Iterator<Item = PathBuf> + use<>, ImportError> {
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

/// Walks down from `dir` by the parts of `name`, in any case, the exact one first.
pub(crate) fn follow(dir: &Path, name: &str) -> Option<PathBuf> {
    parts(name).try_fold(dir.to_path_buf(), |dir, part| {
        let part = Some(OsStr::new(part));
        let alike = entries(&dir).ok()?.filter(|path| same_name(path.file_name(), part));
        alike.min_by_key(|path| (path.file_name() != part, path.clone()))
    })
}

pub(crate) fn same_name(a: Option<&OsStr>, b: Option<&OsStr>) -> bool {
    a.zip(b).is_some_and(|(a, b)| folded_name(a) == folded_name(b))
}

/// The same for two names that count as one.
pub fn folded_name(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}
