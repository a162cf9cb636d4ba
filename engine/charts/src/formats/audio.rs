//! Finding and opening a song's audio.

mod kinds;
mod packed;
mod samples;
mod search;
mod stems;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

pub use self::kinds::{is_audio_file, is_unplayable_audio};
pub use self::samples::{SAMPLE_BYTES_MAX, SampleFile};
pub(super) use self::search::FolderCache;
pub use self::stems::is_stem;
use super::kind::is_pack;
use super::sng::Sng;
use crate::{ImportError, Keysounds, folder, names, plain_text, text};

/// No file system has longer paths, and a name is compared with every file in the folder.
const NAME_BYTES_MAX: usize = 4_096;
/// What an osu! map names in place of a file.
const NO_MUSIC: &str = "virtual";

/// Whether `name`, as a chart gives it, names no file.
pub(crate) fn is_no_music(name: &str) -> bool {
    name.trim().is_empty() || name.eq_ignore_ascii_case(NO_MUSIC)
}

/// One of the files that sound together as a song.
#[derive(Debug)]
pub struct AudioFile {
    /// For messages. That of an archive's entry leads nowhere.
    pub name: PathBuf,
    /// At its start. An archive's entry is a temporary file that has no name.
    pub file: File,
    /// Whether this is the part that the player plays, over others.
    pub is_lead: bool,
}

/// What a chart file says about its audio.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AudioReference {
    pub chart: PathBuf,
    pub name: String,
    /// What the name was decoded from, which may be a wrong guess.
    pub encoding: &'static Encoding,
    /// The chart's folder within its archive, as a tidy path.
    pub inside: String,
    pub search: AudioSearch,
    /// They sound with the named file. With none named, they are the whole song.
    pub keysounds: Option<Arc<Keysounds>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AudioSearch {
    /// The named file, or else the likeliest audio beside the chart.
    Likeliest,
    /// The named file in any audio format. Others may be hit sounds, or another map's song.
    Named,
    /// The same, within the archive that holds the chart.
    Archive,
    /// Every stem in the folder. The name lists those that may be the lead, the best first.
    Stems,
    /// The same, within the .sng that holds the chart.
    Sng,
}

impl AudioReference {
    pub fn new(chart: &Path, name: &str, search: AudioSearch) -> Self {
        let name = if name.len() <= NAME_BYTES_MAX { name } else { "" };
        Self {
            chart: chart.into(),
            name: name.into(),
            encoding: UTF_8,
            inside: String::new(),
            search,
            keysounds: None,
        }
    }

    /// Refuses more samples than the limits allow.
    pub fn with_keysounds(self, keysounds: Keysounds) -> Result<Self, ImportError> {
        Ok(Self { keysounds: keysounds.checked(&self.chart)?.map(Arc::new), ..self })
    }

    pub fn find_samples(&self) -> Result<Vec<Option<SampleFile>>, ImportError> {
        let Some(keysounds) = &self.keysounds else { return Ok(Vec::new()) };
        let found = samples::find(self, &keysounds.files)?;
        if is_no_music(&self.name) && found.iter().all(Option::is_none) {
            let first = plain_text(&keysounds.files[0]);
            return Err(self.lacks(format!("\"{first}\" and its other samples")));
        }
        Ok(found)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_named_alike = self.name == other.name || self.is_stems();
        is_named_alike && self.inside == other.inside && self.chart.parent() == other.chart.parent()
    }

    pub fn open(&self) -> Result<Vec<AudioFile>, ImportError> {
        let found = match self.search {
            _ if self.keysounds.is_some() && is_no_music(&self.name) => return Ok(Vec::new()),
            AudioSearch::Archive => Vec::from_iter(packed::unpack_audio(self)?),
            AudioSearch::Stems => self.stems(stem_files(&self.chart)?, open)?,
            AudioSearch::Sng => self.sng_stems()?,
            _ => Vec::from_iter(self.single()?.map(|path| open(&path, false)).transpose()?),
        };
        if !found.is_empty() {
            return Ok(found);
        } else if self.name.eq_ignore_ascii_case(NO_MUSIC) {
            return Err(ImportError::OnlyHitSounds(self.chart.clone()));
        }
        let wanted = match plain_text(&self.name) {
            _ if self.is_stems() => "song.ogg or guitar.ogg".into(),
            name if !name.is_empty() => format!("\"{name}\""),
            _ if self.search == AudioSearch::Likeliest || is_pack(&self.chart) => {
                "an Ogg, MP3, WAV or FLAC file".into()
            }
            _ => "the file that it should name as its audio".into(),
        };
        Err(self.lacks(wanted))
    }

    fn lacks(&self, wanted: String) -> ImportError {
        let place = if self.is_packed() { "it" } else { "its folder" };
        ImportError::NoAudio { path: self.chart.clone(), wanted, place }
    }

    /// The tidy paths that the name may stand for, the likeliest first. A blank has none.
    pub fn meanings(&self) -> Vec<String> {
        let mut meanings = names::meanings(&self.name, self.encoding);
        meanings.retain(|path| !path.is_empty());
        meanings
    }

    fn single(&self) -> Result<Option<PathBuf>, ImportError> {
        let mut folders = FolderCache::new(&self.chart, &self.name)?;
        let named = folders.named(&self.meanings());
        if named.as_ref().is_some_and(|path| !is_unplayable_audio(path)) {
            return Ok(named);
        }
        let likeliest = |folders: FolderCache| {
            folders.likeliest().filter(|_| self.search == AudioSearch::Likeliest)
        };
        // Whatever its name says, only its bytes tell whether it can be played.
        Ok(folders.named_as_chart().or(named).or_else(|| likeliest(folders)))
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.search, AudioSearch::Archive | AudioSearch::Sng)
    }

    fn is_stems(&self) -> bool {
        matches!(self.search, AudioSearch::Stems | AudioSearch::Sng)
    }

    fn sng_stems(&self) -> Result<Vec<AudioFile>, ImportError> {
        let whole = text::open(&self.chart)?;
        let sng = Sng::open(&self.chart, &whole)?;
        self.stems(stems_among(sng.files.iter().map(|file| sng.path_of(file))), |name, is_lead| {
            let stem = sng.files.iter().find(|file| sng.path_of(file) == name);
            let stem = stem.ok_or_else(|| ImportError::Missing(name.into()))?;
            let unpack = |to: &mut File| sng.unpack(&whole, stem, packed::AUDIO_BYTES_MAX, to);
            Ok(AudioFile { name: name.into(), file: packed::temporary(unpack)?, is_lead })
        })
    }

    fn stems(
        &self,
        files: Vec<PathBuf>,
        open: impl Fn(&Path, bool) -> Result<AudioFile, ImportError>,
    ) -> Result<Vec<AudioFile>, ImportError> {
        let (stems, unplayable): (Vec<_>, Vec<_>) =
            stems::sounding(&files).into_iter().partition(|(_, file)| is_audio_file(file));
        if let ([], [(_, file), ..]) = (&stems[..], &unplayable[..]) {
            return Err(ImportError::unplayable_audio(file));
        }
        let is_there = |lead: &&str| stems.iter().any(|(stem, _)| stem == lead);
        let has_backing = |lead: &&str| stems.iter().any(|(stem, _)| stem != lead);
        let lead = self.name.split(' ').find(is_there).filter(has_backing);
        stems.iter().map(|&(stem, file)| open(file, Some(stem) == lead)).collect()
    }
}

/// With those that can be played first.
fn stems_among(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let is_audio = |file: &Path| is_audio_file(file) || is_unplayable_audio(file);
    let mut files: Vec<_> = files.filter(|it| is_stem(it) && is_audio(it)).collect();
    files.sort_by_key(|file| (!is_audio_file(file), file.clone()));
    files
}

fn stem_files(chart: &Path) -> Result<Vec<PathBuf>, ImportError> {
    let mut files = stems_among(folder::entries(folder::folder_of(chart))?);
    files.retain(|file| file.is_file());
    Ok(files)
}

/// Whether any stem that sounds lies beside `chart`.
pub(crate) fn has_stems(chart: &Path) -> bool {
    !stems::sounding(&stem_files(chart).unwrap_or_default()).is_empty()
}

/// Why each stem is left out that the song beside `chart` has to play without.
pub(crate) fn skipped_stems(chart: &Path) -> Vec<String> {
    let files = stem_files(chart).unwrap_or_default();
    let sounding = stems::sounding(&files).into_iter().map(|(_, file)| file);
    let (playable, others): (Vec<_>, Vec<_>) = sounding.partition(|file| is_audio_file(file));
    let others = others.into_iter().filter(|_| !playable.is_empty());
    others.map(|file| ImportError::unplayable_audio(file).to_string()).collect()
}

fn open(path: &Path, is_lead: bool) -> Result<AudioFile, ImportError> {
    Ok(AudioFile { name: path.into(), file: text::open(path)?, is_lead })
}
