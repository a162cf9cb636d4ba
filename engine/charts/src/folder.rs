//! Finding the files of a song. A name from a chart is only ever compared with what a folder lists,
//! and never made into a path.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::{ImportError, plain_text};

const AUDIO_EXTENSIONS: [&str; 5] = ["ogg", "oga", "mp3", "wav", "flac"];
/// No file system has longer paths, and a name is compared with every file in the folder.
const NAME_BYTES_MAX: usize = 4_096;

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// What is in `dir`, less the `._` files in which macOS archives keep the attributes of others.
fn entries(dir: &Path) -> Result<impl Iterator<Item = PathBuf> + use<>, ImportError> {
    let listing = dir.read_dir().map_err(|cause| ImportError::from_io(dir, cause))?;
    let real = listing.flatten().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b"._"));
    Ok(real.map(|entry| entry.path()))
}

pub(crate) fn files(dir: &Path) -> Result<impl Iterator<Item = PathBuf>, ImportError> {
    Ok(entries(dir)?.filter(|path| path.is_file()))
}

/// The audio for the chart file `chart`, which calls it `music`.
pub(crate) fn find_audio(chart: &Path, music: &str) -> Result<PathBuf, ImportError> {
    let music = if music.len() <= NAME_BYTES_MAX { music } else { "" };
    let dir = chart.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let home = dir.canonicalize().map_err(|cause| ImportError::from_io(dir, cause))?;
    let at_home = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real.starts_with(&home));
    if let Some(named) = follow(dir, music).filter(|path| path.is_file() && at_home(path)) {
        return Ok(named);
    }
    // People convert the audio and leave the chart as it was, so the stem is the next best clue.
    // After that, the song is longer than its previews and keysounds.
    let stems = [Path::new(music).file_stem(), chart.file_stem()];
    let likelihood = |path: &PathBuf| {
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        (stems.map(|stem| same_name(stem, path.file_stem())), size, Reverse(path.clone()))
    };
    let is_audio = |path: &PathBuf| AUDIO_EXTENSIONS.iter().any(|e| has_extension(path, e));
    files(dir)?.filter(is_audio).filter(at_home).max_by_key(likelihood).ok_or_else(|| {
        let wanted = match plain_text(music) {
            name if name.is_empty() => "an Ogg, MP3, WAV or FLAC file".into(),
            name => format!("\"{name}\""),
        };
        ImportError::NoAudio { path: chart.into(), wanted }
    })
}

/// Walks down from `dir` by the parts of `name`, in any case, the exact one first.
fn follow(dir: &Path, name: &str) -> Option<PathBuf> {
    let mut parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.try_fold(dir.to_path_buf(), |dir, part| {
        let part = Some(OsStr::new(part));
        let alike = entries(&dir).ok()?.filter(|path| same_name(path.file_name(), part));
        alike.min_by_key(|path| (path.file_name() != part, path.clone()))
    })
}

fn same_name(a: Option<&OsStr>, b: Option<&OsStr>) -> bool {
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    a.zip(b).is_some_and(|(a, b)| lower(a) == lower(b))
}
