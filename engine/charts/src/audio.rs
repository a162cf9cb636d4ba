//! Finding and opening a song's audio, which never comes from outside its folder or archive.

use std::cmp::Reverse;
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::folder::{self, same_name};
use crate::{ImportError, osu, plain_text, text};

const AUDIO_EXTENSIONS: [&str; 5] = ["ogg", "oga", "mp3", "wav", "flac"];
/// No file system has longer paths, and a name is compared with every file in the folder.
const NAME_BYTES_MAX: usize = 4_096;
/// What an osu! map names in place of a file.
const NO_MUSIC: &str = "virtual";
/// What sounds together in a Frets on Fire folder, apart from the instruments in [`SPLIT_STEMS`].
const STEMS: [&str; 5] = ["song", "guitar", "rhythm", "bass", "keys"];
/// Each of these comes whole, or in up to four numbered files, which then stand for it.
const SPLIT_STEMS: [&str; 2] = ["drums", "vocals"];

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

/// Whether `path` has the extension of audio that can be played, in any case.
pub fn is_audio_file(path: &Path) -> bool {
    let is_audio = AUDIO_EXTENSIONS.iter().any(|extension| folder::has_extension(path, extension));
    is_audio && !folder::is_attributes(path)
}

/// What a chart file says about its audio.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Music {
    pub chart: PathBuf,
    pub name: String,
    pub search: Search,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    /// The named file, or else the likeliest audio beside the chart.
    Likeliest,
    /// The named file in any audio format. Others may be hit sounds, or another map's song.
    Named,
    /// The same, within the archive that holds the chart.
    Archive,
    /// Every stem in the folder. The name lists those that may be the lead, the best first.
    Stems,
}

impl Music {
    pub fn new(chart: &Path, name: &str, search: Search) -> Self {
        let name = if name.len() <= NAME_BYTES_MAX { name } else { "" };
        Self { chart: chart.into(), name: name.into(), search }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_named_alike = self.name == other.name || self.search == Search::Stems;
        is_named_alike && self.chart.parent() == other.chart.parent()
    }

    pub fn open(&self) -> Result<Vec<AudioFile>, ImportError> {
        let found = match self.search {
            Search::Archive => Vec::from_iter(osu::unpack_audio(&self.chart, &self.name)?),
            Search::Stems => self.stems()?,
            _ => Vec::from_iter(self.single()?.map(|path| open(&path, false)).transpose()?),
        };
        if !found.is_empty() {
            return Ok(found);
        } else if self.name.eq_ignore_ascii_case(NO_MUSIC) {
            return Err(ImportError::OnlyHitSounds(self.chart.clone()));
        }
        let wanted = match plain_text(&self.name) {
            _ if self.search == Search::Stems => "song.ogg or guitar.ogg".into(),
            name if !name.is_empty() => format!("\"{name}\""),
            _ if self.search == Search::Likeliest => "an Ogg, MP3, WAV or FLAC file".into(),
            _ => "the file that its AudioFilename should name".into(),
        };
        let place = if self.search == Search::Archive { "it" } else { "its folder" };
        Err(ImportError::NoAudio { path: self.chart.clone(), wanted, place })
    }

    /// Tells whether a file lies in the chart's folder, once links are followed.
    fn at_home(&self) -> Result<impl Fn(&PathBuf) -> bool, ImportError> {
        let dir = folder::folder_of(&self.chart);
        let home = dir.canonicalize().map_err(|cause| ImportError::from_io(dir, cause))?;
        Ok(move |path: &PathBuf| path.canonicalize().is_ok_and(|real| real.starts_with(&home)))
    }

    fn all_audio(&self) -> Result<impl Iterator<Item = PathBuf>, ImportError> {
        let files = folder::files(folder::folder_of(&self.chart))?;
        Ok(files.filter(|path| is_audio_file(path)).filter(self.at_home()?))
    }

    fn single(&self) -> Result<Option<PathBuf>, ImportError> {
        let named = folder::follow(folder::folder_of(&self.chart), &self.name);
        if let Some(named) = named.filter(|path| path.is_file()).filter(self.at_home()?) {
            return Ok(Some(named));
        }
        // People convert the audio and leave the chart as it was, so the stem is the next best clue.
        // After that, the song is longer than its previews and keysounds.
        let stems = [Path::new(&self.name).file_stem(), self.chart.file_stem()];
        let matches = |path: &PathBuf| stems.map(|stem| same_name(stem, path.file_stem()));
        let likelihood = |path: &PathBuf| {
            let size = path.metadata().map_or(0, |metadata| metadata.len());
            (matches(path), size, Reverse(path.clone()))
        };
        let best = self.all_audio()?.max_by_key(likelihood);
        Ok(best.filter(|path| self.search == Search::Likeliest || matches(path).contains(&true)))
    }

    fn stems(&self) -> Result<Vec<AudioFile>, ImportError> {
        let mut files: Vec<_> = self.all_audio()?.collect();
        files.sort();
        let find =
            |stem: &str| files.iter().find(|file| same_name(file.file_stem(), Some(stem.as_ref())));
        let mut stems: Vec<_> =
            STEMS.iter().filter_map(|&stem| Some((stem, find(stem)?))).collect();
        for stem in SPLIT_STEMS {
            let split: Vec<_> = (1..=4).filter_map(|n| find(&format!("{stem}_{n}"))).collect();
            let whole = find(stem).filter(|_| split.is_empty());
            stems.extend(split.into_iter().chain(whole).map(|file| (stem, file)));
        }
        let is_there = |lead: &&str| stems.iter().any(|(stem, _)| stem == lead);
        let has_backing = |lead: &&str| stems.iter().any(|(stem, _)| stem != lead);
        let lead = self.name.split(' ').find(is_there).filter(has_backing);
        stems.iter().map(|&(stem, file)| open(file, Some(stem) == lead)).collect()
    }
}

fn open(path: &Path, is_lead: bool) -> Result<AudioFile, ImportError> {
    Ok(AudioFile { name: path.into(), file: text::open(path)?, is_lead })
}
