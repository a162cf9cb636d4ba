//! Chart formats, read into Downbeat's charts.
//!
//! Each format is a module that turns text into an [`Imported`] song and touches no file. What they
//! share is here beside them: reading and decoding, finding files, and errors.

mod error;
mod folder;
mod stepmania;
mod text;

use std::path::{Path, PathBuf};

use downbeat_sim::{Chart, TempoMap, Time};

pub use error::{Flaw, ImportError};
pub use text::{FILE_BYTES_MAX, plain_text, read_text};

/// Where a chart comes from. Its audio has to start where that game starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    StepMania,
}

/// A song as its chart file describes it. All of its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub format: Format,
    /// The file's stem if it gives no title.
    pub title: String,
    pub artist: String,
    /// The song's own tempo. A chart may have another.
    pub tempo: TempoMap,
    /// Where to start a preview of the audio.
    pub preview: Option<Time>,
    /// In the file's order. There is at least one.
    pub charts: Vec<NamedChart>,
    /// Why any chart in the file was left out.
    pub skipped: Vec<String>,
    path: PathBuf,
    music: String,
    /// For each chart, the audio of its own that it names, if any.
    chart_music: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedChart {
    /// Its difficulty, such as "Hard". Several charts of a song may share it.
    pub name: String,
    /// What it was made to be played on, such as "dance-single".
    pub style: String,
    /// The charter's rating.
    pub meter: Option<u32>,
    pub chart: Chart,
}

impl Imported {
    /// The audio file that the chart names, or else the likeliest one beside it. The result always
    /// lies within the song's folder.
    pub fn find_audio(&self) -> Result<PathBuf, ImportError> {
        folder::find_audio(&self.path, &self.music)
    }

    /// The same for `charts[index]`, which may have audio of its own, such as a remix.
    pub fn find_chart_audio(&self, index: usize) -> Result<PathBuf, ImportError> {
        let own = self.chart_music.get(index).filter(|music| !music.is_empty());
        folder::find_audio(&self.path, own.unwrap_or(&self.music))
    }
}

type Importer = fn(&Path, &str) -> Result<Imported, ImportError>;

/// By extension. Of several in one folder, the earliest here wins.
const IMPORTERS: [(&str, Importer); 2] =
    [("ssc", stepmania::import_ssc), ("sm", stepmania::import_sm)];

fn importer_index(path: &Path) -> Option<usize> {
    IMPORTERS.iter().position(|(extension, _)| folder::has_extension(path, extension))
}

fn importer(path: &Path) -> Result<Importer, ImportError> {
    let index = importer_index(path).ok_or_else(|| ImportError::NotAChart(path.into()))?;
    Ok(IMPORTERS[index].1)
}

/// Reads a chart file. Its audio need not exist.
pub fn read(path: &Path) -> Result<Imported, ImportError> {
    let file = text::open(path)?;
    importer(path)?(path, &text::read_open(path, file)?)
}

/// Reads `bytes` as if they were the chart file at `path`.
pub fn read_bytes(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    importer(path)?(path, &text::decode(path, bytes)?)
}

/// Whether `path` has the extension of a chart file, in any case.
pub fn is_chart_file(path: &Path) -> bool {
    importer_index(path).is_some()
}

/// The chart file of the song in `dir`. An .ssc wins over an .sm.
pub fn chart_in_folder(dir: &Path) -> Result<Option<PathBuf>, ImportError> {
    let charts = folder::files(dir)?.filter_map(|path| Some((importer_index(&path)?, path)));
    Ok(charts.min().map(|(_, path)| path))
}
