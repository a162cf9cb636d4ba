//! Which of a folder's files may be songs.

use std::path::PathBuf;

use downbeat_charts::{chart_files_among, has_extension, is_audio_file, is_unplayable_audio};

#[derive(Default)]
pub(crate) struct SongFiles {
    /// With written scores.
    pub charts: Vec<PathBuf>,
    pub audio: Vec<PathBuf>,
}

impl SongFiles {
    pub fn among(files: &[PathBuf]) -> Self {
        let mut charts = chart_files_among(files);
        charts.extend(files.iter().filter(|file| has_extension(file, "score")).cloned());
        let audio = files.iter().filter(|file| is_audio_file(file) || is_unplayable_audio(file));
        Self { charts, audio: audio.cloned().collect() }
    }
}
