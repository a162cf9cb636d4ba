//! Other games' chart files. Each format is a module that turns a file's contents into an
//! [`Imported`] song. `kind` tells them apart, and `audio` finds the sound that they name.

mod archive;
mod audio;
mod bms;
mod bundle;
mod frets;
mod grid;
mod kind;
mod lag;
mod lanes;
mod number;
mod osu;
mod pack;
mod pictures;
mod quaver;
mod scroll;
mod sets;
mod sng;
mod stepmania;
mod tja;
mod unread;

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use downbeat_sim::{Chart, TempoMap, Time};

use crate::folder::{self, has_extension};
use crate::text::Region;
use crate::{ImportError, Judging, Keysounds, text};
pub use audio::{AudioFile, is_audio_file, is_stem, is_unplayable_audio};
use audio::{AudioReference, AudioSearch};
pub use audio::{SAMPLE_BYTES_MAX, SampleFile};
pub use bms::scratch_lanes;
pub use bundle::Bundle;
use kind::{CHART_FILE, ChartFileKind, kind};
pub use kind::{chart_files_among, is_bms, is_chart_file, is_difficulty, is_pack, is_stems_chart};
pub use osu::{HashedMap, map_hashes, map_with_hash};
pub use pack::{pack_of, packed_charts, read_packed, real_path};
use pictures::PictureNames;
pub use pictures::{PictureFile, PictureKind, SongPictures, is_image};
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
    /// And the other games that have a track for each instrument, such as YARG.
    CloneHero,
    Quaver,
    Bms,
    Taiko,
}

/// A song as its chart file describes it. All of its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub format: Format,
    /// With none given, the name of the file or of a Frets on Fire folder, but for osu! empty.
    pub title: String,
    pub artist: String,
    /// Empty if unknown. With the title and artist, it says which .osu or .qua files are one song.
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
    /// The path of its chart, if that leads into a pack.
    packed_as: Option<PathBuf>,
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
    /// With no names, and with `music` for every chart.
    fn new(
        format: Format,
        tempo: TempoMap,
        charts: Vec<NamedChart>,
        music: AudioReference,
    ) -> Self {
        Self {
            format,
            title: String::new(),
            artist: String::new(),
            charter: String::new(),
            keywords: String::new(),
            tempo,
            length: length(&charts),
            preview: None,
            skipped: Vec::new(),
            chart_music: vec![music.clone(); charts.len()],
            charts,
            music,
            packed_as: None,
            pictures: PictureNames::default(),
        }
    }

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
        if let Some(chart) = &self.packed_as {
            return vec![chart.clone()];
        }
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

    /// The audio that its charts name, as they write it, which may be blank, and an osu! map's
    /// samples. It touches no file. There is none for a folder of stems or an archive.
    pub fn audio_names(&self) -> Vec<String> {
        let is_named = |music: &&AudioReference| {
            matches!(music.search, AudioSearch::Likeliest | AudioSearch::Named)
        };
        let samples = self.music.keysounds.iter().filter(|_| self.format == Format::Osu);
        let music = self.all_music().filter(is_named).map(|music| &music.name);
        music.chain(samples.flat_map(|samples| &samples.files)).cloned().collect()
    }

    fn music_mut(&mut self) -> impl Iterator<Item = &mut AudioReference> {
        [&mut self.music].into_iter().chain(&mut self.chart_music)
    }

    fn all_music(&self) -> impl Iterator<Item = &AudioReference> {
        let others = (0..self.chart_music.len()).filter(|&it| self.other_audio(it) == Some(it));
        [&self.music].into_iter().chain(others.map(|chart| &self.chart_music[chart]))
    }
}

/// Reads one chart file, all the maps of an .osz or a .qp, by its notes or song.ini a Clone Hero
/// folder, or one song of a [pack](is_pack). Any other name but that of an audio file is tried as an
/// .sm, unless it is that of a format that is not read. The song's audio need not exist.
pub fn read(path: &Path) -> Result<Imported, ImportError> {
    if let Some(pack) = pack_of(path) {
        return pack::read_one(pack, path);
    }
    let file = text::open(path)?;
    match kind(path) {
        Some(ChartFileKind::Osz) => sets::import_archive(path, file, "osu"),
        Some(ChartFileKind::Osu) => {
            osu::with_storyboard(path, read_bytes(path, &text::read_open(path, file)?)?)
        }
        Some(ChartFileKind::Qp) => sets::import_archive(path, file, "qua"),
        Some(ChartFileKind::Sng) => frets::import_sng(path, file),
        Some(ChartFileKind::Pack) => pack::read_one(path, path),
        Some(ChartFileKind::Unread(format)) => Err(format.refusal(path)),
        None if is_audio_file(path) || is_unplayable_audio(path) => {
            Err(ImportError::NotAChart(path.into()))
        }
        _ => read_bytes(path, &text::read_open(path, file)?),
    }
}

/// Reads `bytes` as if they were the chart file at `path`.
pub fn read_bytes(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    let from_text = |region, import: fn(&Path, &str) -> Result<Imported, ImportError>| {
        let (text, encoding) = text::decode_from(region, path, bytes)?;
        let mut song = import(path, &text)?;
        song.music_mut().for_each(|music| music.encoding = encoding.output_encoding());
        Ok(song)
    };
    match kind(path) {
        Some(ChartFileKind::Ssc) => from_text(Region::West, stepmania::import_ssc),
        Some(ChartFileKind::Sm) | None => from_text(Region::West, stepmania::import_sm),
        Some(ChartFileKind::Osu) => from_text(Region::West, osu::import),
        Some(ChartFileKind::Qua) => from_text(Region::West, quaver::import),
        Some(ChartFileKind::Bms) if has_extension(path, "bmson") => {
            from_text(Region::Japan, bms::import_bmson)
        }
        Some(ChartFileKind::Bms) => from_text(Region::Japan, bms::import),
        Some(ChartFileKind::Tja) => from_text(Region::Japan, tja::import),
        Some(ChartFileKind::Midi) => frets::import_notes(path, bytes),
        Some(ChartFileKind::FretsText) => match frets::import_notes(path, bytes) {
            // One that is not called notes.chart may yet be an .sm under another name.
            Err(ImportError::NotAChart(_)) if !folder::is_named(path, CHART_FILE) => {
                from_text(Region::West, stepmania::import_sm)
            }
            other => other,
        },
        Some(ChartFileKind::SongIni) => frets::import_ini(path, bytes),
        Some(ChartFileKind::Osz) => sets::import_archive(path, Cursor::new(bytes), "osu"),
        Some(ChartFileKind::Qp) => sets::import_archive(path, Cursor::new(bytes), "qua"),
        Some(ChartFileKind::Sng) => frets::import_sng(path, Cursor::new(bytes)),
        Some(ChartFileKind::Pack) => Err(ImportError::NotAChart(path.into())),
        Some(ChartFileKind::Unread(format)) => Err(format.refusal(path)),
    }
}

/// The song in `dir`, with its difficulties merged. `None` if it holds no chart file.
pub fn read_folder(dir: &Path) -> Result<Option<Imported>, ImportError> {
    let mut files = song_files(dir)?;
    match files.first().cloned() {
        Some(first) if is_difficulty(&first) => {
            sort_difficulties(&mut files);
            sets::merged(dir, files.iter().map(|file| read(file))).map(Some)
        }
        first => first.map(|file| read(&file)).transpose(),
    }
}

/// Puts first the difficulty that should speak for its song. Copies at other rates, which have audio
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

fn time_from_millis(millis: f64) -> Option<Time> {
    time_from_seconds(millis / 1e3)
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
    fn new(name: String, style: String, judging: Judging, chart: Chart) -> Self {
        Self { name, style, meter: None, judging, chart }
    }

    fn events(&self) -> usize {
        let (tempos, scrolls) = (self.chart.tempo().tempos(), self.chart.scroll().changes());
        self.chart.notes().len() + tempos.len() + scrolls.len()
    }
}

fn length(charts: &[NamedChart]) -> Time {
    charts.iter().map(|named| named.chart.end()).max().unwrap_or_default()
}
