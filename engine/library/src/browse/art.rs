//! The picture that stands for a song or a pack in the list.

use std::path::{Path, PathBuf};

use anyhow::Result;
use downbeat_charts::PictureKind::{Background, Banner, Cover};
use downbeat_charts::{PictureFile, folded_name, has_extension, is_audio_file, is_image};
use downbeat_view::Picture;

use crate::picture::{Fit, decode_picture, read_picture};
use crate::scan::ListedSong;

/// What music players and StepMania's packs call a folder's own image.
const FOLDER_IMAGES: [&str; 6] = ["banner", "bn", "cover", "folder", "front", "album"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArtSource {
    /// The song's chart or bare audio.
    file: PathBuf,
    /// A folder whose own image comes before the song's.
    pub(super) pack: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArtSize {
    /// Square, for a row of the list.
    Thumbnail,
    /// In its own shape.
    Whole,
    /// To lie dimmed behind the list.
    Backdrop,
}

impl ArtSource {
    /// `None` for a built-in song.
    pub fn of(song: &ListedSong) -> Option<Self> {
        song.file().map(Self::of_file)
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    pub fn of_file(file: &Path) -> Self {
        Self { file: file.into(), pack: None }
    }

    /// `None` if there is no picture. It is slow, as [`read_picture`] is.
    pub fn read(&self, size: ArtSize) -> Result<Option<Picture>> {
        let (kinds, fit) = match size {
            ArtSize::Thumbnail => ([Cover, Background, Banner], Fit::Filling([96, 96])),
            ArtSize::Whole => ([Banner, Cover, Background], Fit::Within([512, 256])),
            ArtSize::Backdrop => ([Background, Cover, Banner], Fit::Filling([640, 360])),
        };
        let is_bare = is_audio_file(&self.file) || has_extension(&self.file, "score");
        let of_folder = match &self.pack {
            Some(pack) => {
                images_in(pack).into_iter().min_by_key(|it| (!is_folder_image(it), it.clone()))
            }
            None => {
                let beside = self.file.parent().filter(|_| is_bare).map(images_in);
                beside.into_iter().flatten().filter(|it| is_folder_image(it)).min()
            }
        };
        match of_folder {
            Some(image) => decode_picture(&PictureFile::read(&image)?, fit).map(Some),
            None if is_bare => Ok(None),
            // A chart that cannot be read says so when it is chosen.
            None => downbeat_charts::read(&self.file)
                .map_or(Ok(None), |song| read_picture(&song.pictures(None), &kinds, fit)),
        }
    }
}

fn images_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries.filter(|path| is_image(path) && path.is_file()).collect()
}

fn is_folder_image(image: &Path) -> bool {
    FOLDER_IMAGES.contains(&folded_name(image.file_stem().unwrap_or_default()).as_str())
}
