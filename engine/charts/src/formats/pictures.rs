//! Finding a song's background, banner and cover. Decoding them is the library's work.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::archive::{Archive, LIST_BYTES_MAX};
use super::audio::{AudioReference, AudioSearch, FolderCache};
use super::sng::{Sng, SngFile};
use super::{Format, Imported};
use crate::names::{self, Stored, file_name, stem};
use crate::{FILE_BYTES_MAX, ImportError, folded_name, folder, plain_text, text};

const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "bmp", "gif"];
/// A folder with more holds a storyboard or an animation, and not a song's few pictures.
const UNNAMED_MAX: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PictureKind {
    /// It fills the screen.
    Background,
    /// A wide strip with the title on it.
    Banner,
    /// Square, as a record's sleeve. StepMania calls it a jacket.
    Cover,
}

/// What a chart file calls its pictures. Any may be blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PictureNames {
    /// In the order of [`PictureKind::ALL`].
    pub song: [String; 3],
    /// For each chart, where difficulties have their own. It may stop short.
    pub backgrounds: Vec<String>,
}

/// Where one song's pictures are to be looked for. It is small, and making it touches no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SongPictures {
    /// Says where the chart is, and how its text was decoded.
    beside: AudioReference,
    names: [String; 3],
    /// An osu! or BMS folder's other images are sprites, whatever they are called.
    may_guess: bool,
}

/// An image that has been read, but not decoded.
pub struct PictureFile {
    /// For messages. That of an archive's entry leads nowhere.
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

impl PictureKind {
    pub const ALL: [Self; 3] = [Self::Background, Self::Banner, Self::Cover];

    /// Whether StepMania or a guitar game would take a file of this folded stem as this kind.
    fn is_hinted_by(self, stem: &str) -> bool {
        let has = |words: &[&str]| words.iter().any(|word| stem.contains(word));
        match self {
            Self::Background => has(&["background"]) || stem.ends_with("bg"),
            Self::Banner => {
                has(&["banner"])
                    || stem.rsplit([' ', '-', '_']).next() == Some("bn")
                    || stem == "label"
            }
            Self::Cover => {
                has(&["jacket", "albumart"])
                    || stem.starts_with("jk_")
                    || matches!(stem, "album" | "cover")
            }
        }
    }

    /// What StepMania takes an image of this size to be, if its name says nothing.
    pub fn of_size([width, height]: [u32; 2]) -> Option<Self> {
        match (width, height) {
            _ if width == height && width >= 200 => Some(Self::Cover),
            (201.., _) if width / 2 > height => Some(Self::Banner),
            (320.., 240..) => Some(Self::Background),
            (100.., 50..) if width > height && width <= 320 => Some(Self::Banner),
            _ => None,
        }
    }
}

impl PictureNames {
    /// Those of a file with one background for its `charts`.
    pub fn background(name: &str, charts: usize) -> Self {
        let song = [name.into(), String::new(), String::new()];
        Self { song, backgrounds: vec![name.into(); charts] }
    }

    /// Those of a file that names one of each kind, in the order of [`PictureKind::ALL`].
    pub fn of_chart(names: [&str; 3]) -> Self {
        Self { song: names.map(Into::into), backgrounds: vec![names[0].into()] }
    }

    /// Adds those of a difficulty whose charts come after the first `charts`.
    pub fn merge(&mut self, charts: usize, other: Self) {
        self.backgrounds.resize(charts, String::new());
        self.backgrounds.extend(other.backgrounds);
        for (own, other) in self.song.iter_mut().zip(other.song).filter(|(own, _)| own.is_empty()) {
            *own = other;
        }
    }
}

impl Imported {
    /// Those of the song, or of `charts[chart]`, which may have a background of its own.
    pub fn pictures(&self, chart: Option<usize>) -> SongPictures {
        let mut names = self.pictures.song.clone();
        let own = chart.and_then(|chart| self.pictures.backgrounds.get(chart));
        if let Some(own) = own.filter(|own| !own.is_empty()) {
            names[PictureKind::Background as usize] = own.clone();
        }
        let beside = chart.and_then(|chart| self.chart_music.get(chart)).unwrap_or(&self.music);
        let may_guess = !matches!(self.format, Format::Osu | Format::Bms);
        SongPictures { beside: beside.clone(), names, may_guess }
    }
}

impl SongPictures {
    /// That of the chart file.
    pub fn folder(&self) -> &Path {
        folder::folder_of(&self.beside.chart)
    }

    /// The image that the chart names, or else one whose name says that it is of this kind. `None`
    /// if there is neither, and an error if the named one is missing.
    pub fn open(&self, kind: PictureKind) -> Result<Option<PictureFile>, ImportError> {
        let named = self.reference(kind);
        let found = match self.beside.search {
            AudioSearch::Archive => unpacked(&named)?,
            AudioSearch::Sng => in_sng(&named.chart, kind)?,
            _ => self.on_disk(kind)?.as_deref().map(PictureFile::read).transpose()?,
        };
        match found {
            None if !named.meanings().is_empty() => {
                Err(ImportError::NoPicture { path: named.chart, wanted: plain_text(&named.name) })
            }
            found => Ok(found),
        }
    }

    /// The images beside the chart that no name explains. Their [sizes](PictureKind::of_size) may.
    pub fn unnamed(&self) -> Vec<PathBuf> {
        let claimed = PictureKind::ALL.map(|kind| self.on_disk(kind).ok().flatten());
        let mut images = self.guessable();
        images.retain(|image| {
            !claimed.iter().flatten().any(|it| it == image) && !stem_of(image).contains("cdtitle")
        });
        if images.len() <= UNNAMED_MAX { images } else { Vec::new() }
    }

    fn reference(&self, kind: PictureKind) -> AudioReference {
        let AudioReference { chart, search, .. } = &self.beside;
        let name = AudioReference::new(chart, &self.names[kind as usize], *search).name;
        AudioReference { name, ..self.beside.clone() }
    }

    fn on_disk(&self, kind: PictureKind) -> Result<Option<PathBuf>, ImportError> {
        let named = self.reference(kind);
        let found =
            FolderCache::new(&named.chart, &named.name)?.named_such(&named.meanings(), is_image);
        let hinted = || self.guessable().into_iter().find(|it| kind.is_hinted_by(&stem_of(it)));
        Ok(found.or_else(hinted))
    }

    fn guessable(&self) -> Vec<PathBuf> {
        if !self.may_guess || self.beside.is_packed() {
            return Vec::new();
        }
        let entries = folder::entries(folder::folder_of(&self.beside.chart)).into_iter().flatten();
        let mut images: Vec<_> = entries.filter(|it| is_image(it) && it.is_file()).collect();
        images.sort();
        images
    }
}

impl PictureFile {
    pub fn read(path: &Path) -> Result<Self, ImportError> {
        Ok(Self { name: path.into(), bytes: text::read_bytes(path)? })
    }
}

pub fn is_image(path: &Path) -> bool {
    EXTENSIONS.iter().any(|it| folder::has_extension(path, it)) && !folder::is_attributes(path)
}

fn stem_of(path: &Path) -> String {
    folded_name(path.file_stem().unwrap_or_default())
}

fn in_sng(path: &Path, kind: PictureKind) -> Result<Option<PictureFile>, ImportError> {
    let (whole, mut bytes) = (text::open(path)?, Vec::new());
    let sng = Sng::open(path, &whole)?;
    let is_wanted = |it: &&SngFile| is_image(&it.name) && kind.is_hinted_by(&stem_of(&it.name));
    let Some(image) = sng.files.iter().find(is_wanted) else { return Ok(None) };
    sng.unpack(&whole, image, FILE_BYTES_MAX as u64, &mut bytes)?;
    Ok(Some(PictureFile { name: sng.path_of(image), bytes }))
}

/// The archive's image at the named path, or the same in another format, or one of that name anywhere.
fn unpacked(named: &AudioReference) -> Result<Option<PictureFile>, ImportError> {
    let within = |it: String| Stored::new(format!("{}/{it}", named.inside).as_bytes()).plain;
    let paths: Vec<_> = named.meanings().into_iter().map(within).collect();
    if paths.is_empty() {
        return Ok(None);
    }
    let (path, allowance) = (&named.chart, Cell::new(LIST_BYTES_MAX));
    let mut archive = Archive::open(path, text::open(path)?, &allowance)?;
    let images = archive.entries.iter().filter(|(_, entry)| is_image(entry.path()));
    let keys: [fn(&str) -> &str; 3] = [|it| it, stem, file_name];
    let found = keys.into_iter().find_map(|key| {
        names::find(images.clone(), |name| paths.iter().any(|path| key(path) == key(name)))
    });
    let Some(entry) = found.cloned() else { return Ok(None) };
    allowance.set(2 * FILE_BYTES_MAX as u64);
    let mut bytes = Vec::new();
    archive.unpack(&entry, |_| FILE_BYTES_MAX as u64, &mut bytes)?;
    Ok(Some(PictureFile { name: path.join(plain_text(&entry.shown)), bytes }))
}
