//! Other games' chart files. Each format is a module that turns a file's contents into an
//! [`Imported`] song. `kind` tells them apart, and `audio` finds the sound that they name.

mod archive;
mod audio;
mod frets;
mod kind;
mod lag;
mod lanes;
mod number;
mod osu;
mod pictures;
mod scroll;
mod stepmania;
mod unread;

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use downbeat_sim::{Chart, TempoMap, Time};

use crate::folder::{self, has_extension};
use crate::{ImportError, Judging, Keysounds, text};
pub use audio::{AudioFile, is_audio_file, is_stem, is_unplayable_audio};
use audio::{AudioReference, AudioSearch};
pub use audio::{SAMPLE_BYTES_MAX, SampleFile};
use kind::{ChartFileKind, NOTES_FILE, Unread, kind};
pub use kind::{chart_files_among, is_stems_chart};
use pictures::PictureNames;
pub use pictures::{PictureFile, PictureKind, SongPictures};
pub use scroll::usual_beat;
pub use stepmania::write_sm;

/// Songs with every style and many edits reach about a hundred.
const CHARTS_MAX: usize = 1_000;
/// Every chart carries its own tempo map, so charts times tempo changes needs a bound of its own.
const EVENTS_MAX: usize = 4_000_000;

/// Where a chart comes from. Its audio has to start where that game starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    StepMania,
    Osu,
    FretsOnFire,
}

/// A song as its chart file describes it. All of its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub format: Format,
    /// With none given, the name of the file or of a Frets on Fire folder, but for osu! empty.
    pub title: String,
    pub artist: String,
    /// Empty if unknown. With the title and artist, it says which .osu files are one song.
    pub charter: String,
    /// Further words to find it by, such as its title in its own script.
    pub keywords: String,
    /// The song's own tempo. A chart may have another.
    pub tempo: TempoMap,
    /// Up to the end of the last note, or of the last object in a mode that gives no chart.
    pub length: Time,
    /// Where to start a preview of the audio.
    pub preview: Option<Time>,
    /// In the file's order. Only osu! standard and catch maps give none.
    pub charts: Vec<NamedChart>,
    /// What in the file was left out or passed over, and why.
    pub skipped: Vec<String>,
    pictures: PictureNames,
    music: AudioReference,
    /// For each chart.
    chart_music: Vec<AudioReference>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedChart {
    /// Its difficulty, such as "Hard". Charts of different styles may share it.
    pub name: String,
    /// What it was made to be played on, such as "dance-single".
    pub style: String,
    /// The charter's rating.
    pub meter: Option<u32>,
    pub judging: Judging,
    pub chart: Chart,
}

impl Imported {
    /// Adds another difficulty of the same song, whose charts keep their own audio.
    pub fn merge(&mut self, other: Self) {
        self.length = self.length.max(other.length);
        if (&self.music.name, &self.music.inside) == (&other.music.name, &other.music.inside) {
            self.preview = self.preview.or(other.preview);
        }
        self.pictures.merge(self.charts.len(), other.pictures);
        self.charts.extend(other.charts);
        self.chart_music.extend(other.chart_music);
        self.skipped.extend(other.skipped);
    }

    /// For a chart with audio other than the song's, the first chart that has the same.
    pub fn other_audio(&self, chart: usize) -> Option<usize> {
        let own = self.chart_music.get(chart).filter(|own| !own.is_same_as(&self.music))?;
        self.chart_music.iter().position(|other| other.is_same_as(own))
    }

    /// The files that sound together for the song or for `charts[chart]`, which may have audio of
    /// its own. Each comes from the song's folder, pack or archive. There is at least one, unless
    /// it has [`keysounds`](Self::keysounds).
    pub fn open_audio(&self, chart: Option<usize>) -> Result<Vec<AudioFile>, ImportError> {
        self.music_of(chart).open()
    }

    /// The samples of `charts[chart]`, or of the chart that speaks for the song, in order of time.
    pub fn keysounds(&self, chart: Option<usize>) -> Option<&Arc<Keysounds>> {
        self.music_of(chart).keysounds.as_ref()
    }

    /// For each of the keysounds' files, what is there to be read. Some are, or else there is music.
    pub fn find_samples(
        &self,
        chart: Option<usize>,
    ) -> Result<Vec<Option<SampleFile>>, ImportError> {
        self.music_of(chart).find_samples()
    }

    fn music_of(&self, chart: Option<usize>) -> &AudioReference {
        chart.and_then(|chart| self.chart_music.get(chart)).unwrap_or(&self.music)
    }

    /// The chart files that it was read from.
    pub fn files(&self) -> Vec<PathBuf> {
        let all = [&self.music].into_iter().chain(&self.chart_music);
        let mut files: Vec<_> = all.map(|music| music.chart.clone()).collect();
        files.dedup();
        files
    }

    /// Every file on disk that sounds for the song or for one of its charts.
    pub fn audio_paths(&self) -> Vec<PathBuf> {
        let opened = self.all_music().flat_map(|music| music.open().unwrap_or_default());
        opened.map(|audio| audio.name).collect()
    }

    /// The audio that its charts name, as they write it, which may be blank. It touches no file.
    /// There is none for a folder of stems or an archive.
    pub fn audio_names(&self) -> Vec<String> {
        let is_named = |music: &&AudioReference| {
            matches!(music.search, AudioSearch::Likeliest | AudioSearch::Named)
        };
        self.all_music().filter(is_named).map(|music| music.name.clone()).collect()
    }

    fn music_mut(&mut self) -> impl Iterator<Item = &mut AudioReference> {
        [&mut self.music].into_iter().chain(&mut self.chart_music)
    }

    fn all_music(&self) -> impl Iterator<Item = &AudioReference> {
        let others = (0..self.chart_music.len()).filter(|&it| self.other_audio(it) == Some(it));
        [&self.music].into_iter().chain(others.map(|chart| &self.chart_music[chart]))
    }
}

/// Reads one chart file: an .sm or .ssc, an .osu alone, all the maps of an .osz, or by its
/// notes.mid or song.ini a Frets on Fire folder. Any other name but that of an audio file is tried
/// as an .sm, unless it is that of a format that is not read. The song's audio need not exist.
pub fn read(path: &Path) -> Result<Imported, ImportError> {
    let file = text::open(path)?;
    match kind(path) {
        Some(ChartFileKind::Osz) => osu::import_archive(path, file),
        Some(ChartFileKind::Unread(format)) => Err(format.refusal(path)),
        None if is_audio_file(path) || is_unplayable_audio(path) => {
            Err(ImportError::NotAChart(path.into()))
        }
        _ => read_bytes(path, &text::read_open(path, file)?),
    }
}

/// Reads `bytes` as if they were the chart file at `path`.
pub fn read_bytes(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    let from_text = |import: fn(&Path, &str) -> Result<Imported, ImportError>| {
        let (text, encoding) = text::decode(path, bytes)?;
        let mut song = import(path, &text)?;
        song.music_mut().for_each(|music| music.encoding = encoding.output_encoding());
        Ok(song)
    };
    match kind(path) {
        Some(ChartFileKind::Ssc) => from_text(stepmania::import_ssc),
        // One that is not called notes.chart may yet be an .sm under another name.
        None if has_extension(path, "chart") => match from_text(stepmania::import_sm) {
            Err(ImportError::NotAChart(_)) => Err(Unread::CloneHero.refusal(path)),
            other => other,
        },
        Some(ChartFileKind::Sm) | None => from_text(stepmania::import_sm),
        Some(ChartFileKind::Osu) => from_text(osu::import),
        Some(ChartFileKind::Osz) => osu::import_archive(path, Cursor::new(bytes)),
        Some(ChartFileKind::Midi) => frets::import_notes(path, bytes),
        Some(ChartFileKind::SongIni) => match folder::file_beside(path, NOTES_FILE) {
            Some(notes) => frets::import_ini(&notes, bytes),
            None => Err(unread::without_midi(path)),
        },
        Some(ChartFileKind::Unread(format)) => Err(format.refusal(path)),
    }
}

/// The song in `dir`, with its .osu difficulties merged. `None` if it holds no chart file.
pub fn read_folder(dir: &Path) -> Result<Option<Imported>, ImportError> {
    let mut files = song_files(dir)?;
    match files.first().cloned() {
        Some(first) if kind(&first) == Some(ChartFileKind::Osu) => {
            sort_difficulties(&mut files);
            osu::merged(dir, files.iter().map(|file| read(file))).map(Some)
        }
        first => first.map(|file| read(&file)).transpose(),
    }
}

/// Puts first the .osu file that should speak for its song. Copies at other rates, which have audio
/// of their own, have longer names.
pub fn sort_difficulties(files: &mut [PathBuf]) {
    files.sort_by_key(|file| file.file_name().map(std::ffi::OsStr::len));
}

/// The chart files in `dir` of the kind that wins.
fn song_files(dir: &Path) -> Result<Vec<PathBuf>, ImportError> {
    let mut files = chart_files_among(&folder::files(dir)?.collect::<Vec<_>>());
    let best = files.iter().filter_map(|file| kind(file)).min();
    files.retain(|file| kind(file) == best);
    Ok(files)
}

/// `None` beyond the times that a play can reach.
fn time_from_seconds(seconds: f64) -> Option<Time> {
    Some(downbeat_text::time_of_seconds(seconds))
        .filter(|time| time.is_within_limit() && seconds.is_finite())
}

/// A bar here has whole beats, so one of 7/8 counts as half of one with seven.
fn beats_per_bar(count: u32, unit: u32) -> Option<u8> {
    (1..=32).find(|&beats| (u32::from(beats) * unit).is_multiple_of(4 * count))
}

/// Refuses a song whose charts hold this many notes and tempo changes, if that is too many.
fn check_events(path: &Path, events: usize) -> Result<(), ImportError> {
    ImportError::check_count(path, events, EVENTS_MAX, "notes and tempo changes")
}

impl NamedChart {
    fn events(&self) -> usize {
        let (tempos, scrolls) = (self.chart.tempo().tempos(), self.chart.scroll().changes());
        self.chart.notes().len() + tempos.len() + scrolls.len()
    }
}

fn length(charts: &[NamedChart]) -> Time {
    charts.iter().map(|named| named.chart.end()).max().unwrap_or_default()
}
