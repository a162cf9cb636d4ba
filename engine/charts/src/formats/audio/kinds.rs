//! What a file's name says of it as audio.

use std::path::Path;

use crate::folder::{has_extension, is_attributes};

const PLAYABLE: [&str; 13] = [
    "aac", "aif", "aifc", "aiff", "alac", "flac", "m4a", "m4b", "mp3", "oga", "ogg", "opus", "wav",
];
const UNPLAYABLE: [&str; 19] = [
    "ac3", "amr", "ape", "au", "caf", "dff", "dsf", "midi", "mka", "mogg", "mp2", "mpc", "s3m",
    "spx", "tta", "w64", "wma", "wv", "xm",
];
/// These may be a song, but beside a chart they are mostly its background.
const FILMS: [&str; 2] = ["mp4", "webm"];

/// Whether `path` has the extension of audio that can be played, in any case.
pub fn is_audio_file(path: &Path) -> bool {
    is_among(path, &PLAYABLE)
}

/// Whether `path` has the extension of audio that cannot be played, in any case.
pub fn is_unplayable_audio(path: &Path) -> bool {
    is_among(path, &UNPLAYABLE) || is_film(path)
}

pub(super) fn is_film(path: &Path) -> bool {
    is_among(path, &FILMS)
}

fn is_among(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path, extension)) && !is_attributes(path)
}
