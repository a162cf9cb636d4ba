//! Telling whether a file has changed without reading it.

use std::path::Path;
use std::time::UNIX_EPOCH;

use downbeat_charts::{has_extension, pack_of};

/// Raise it when files should be read again, as when an importer or the star rating has changed.
const EDITION: u32 = 3;

/// `None` for a file that is not there.
pub fn stamp(file: &Path) -> Option<String> {
    let written = |file: &std::fs::Metadata| file.modified().ok()?.duration_since(UNIX_EPOCH).ok();
    let facts = pack_of(file).unwrap_or(file).metadata().ok()?;
    let has_ini = has_extension(file, "mid") || has_extension(file, "chart");
    let ini = has_ini.then(|| file.with_file_name("song.ini").metadata().ok());
    let changed = written(&facts).max(ini.flatten().as_ref().and_then(written)).unwrap_or_default();
    // Taggers keep a file's size and date, and a change of permissions does too.
    #[cfg(unix)]
    let touched = std::os::unix::fs::MetadataExt::ctime_nsec(&facts);
    #[cfg(not(unix))]
    let touched = 0;
    let (seconds, nanos, bytes) = (changed.as_secs(), changed.subsec_nanos(), facts.len());
    Some(format!("{seconds}.{nanos} {touched} {bytes} {EDITION}"))
}
