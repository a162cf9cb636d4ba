//! Reading the playfield's background and skin beside the game thread. What is asked for again,
//! as on a retry, is neither read nor complained of twice.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use downbeat_library::{Fit, Folders, PictureKind, SongPictures, read_picture, read_skin};
use downbeat_text::shown;
use downbeat_view::{Picture, PlayfieldArt, Skin};

use crate::job::Job;
use crate::settings::Settings;

const WINDOW_FIT: Fit = Fit::Within([1920, 1440]);
/// Half-block pixels of a very large terminal.
const TERMINAL_FIT: Fit = Fit::Within([320, 240]);

/// What was read, and a line about anything that was wrong.
type Reading<T> = (Option<T>, Option<String>);

#[derive(Default)]
pub(crate) struct Dressing {
    background: Slot<SongPictures, Picture>,
    skin: Slot<(PathBuf, u8), Arc<Skin>>,
}

struct Slot<Source, T> {
    source: Option<Source>,
    job: Option<Job<Reading<T>>>,
    value: Option<T>,
}

impl<Source, T> Default for Slot<Source, T> {
    fn default() -> Self {
        Self { source: None, job: None, value: None }
    }
}

impl<Source: Clone + PartialEq + Send + 'static, T: Send + 'static> Slot<Source, T> {
    fn want(
        &mut self,
        source: Option<Source>,
        read: impl FnOnce(Source) -> Reading<T> + Send + 'static,
    ) {
        if source != self.source {
            let job = source.clone().map(|source| Job::start(move |_| Ok(read(source))));
            *self = Self { source, job, value: None };
        }
    }

    fn look_in(&mut self) -> Option<String> {
        let fault;
        (self.value, fault) =
            Job::finished(&mut self.job)?.unwrap_or_else(|it| (None, Some(it.to_string())));
        fault
    }
}

impl Dressing {
    pub fn want(
        &mut self,
        pictures: Option<SongPictures>,
        skin: Option<(PathBuf, u8)>,
        has_window: bool,
    ) {
        let fit = if has_window { WINDOW_FIT } else { TERMINAL_FIT };
        self.background.want(pictures, move |pictures| background(&pictures, fit));
        self.skin.want(skin.filter(|_| has_window), |(path, lanes)| self::skin(&path, lanes));
    }

    /// Takes in what has been read. Gives one line if anything was wrong with it.
    pub fn look_in(&mut self) -> Option<String> {
        let [background, skin] = [self.background.look_in(), self.skin.look_in()];
        skin.or(background)
    }

    pub fn is_busy(&self) -> bool {
        self.background.job.is_some() || self.skin.job.is_some()
    }

    pub fn art(&self) -> PlayfieldArt {
        PlayfieldArt { background: self.background.value.clone(), skin: self.skin.value.clone() }
    }
}

/// Where the chosen skin is. Joining leaves a whole path as it is.
pub(crate) fn skin_path(settings: &Settings, folders: &Folders) -> Option<PathBuf> {
    let name = &settings.playfield.skin;
    (!name.is_empty()).then(|| folders.skins().join(name))
}

/// The same for a picture or a video, which waits for it. Also gives a line for each fault.
pub(crate) fn read_art(
    pictures: Option<SongPictures>,
    skin: Option<(PathBuf, u8)>,
) -> (PlayfieldArt, Vec<String>) {
    let (background, first) =
        pictures.map(|it| self::background(&it, WINDOW_FIT)).unwrap_or_default();
    let (skin, second) = skin.map(|(path, lanes)| self::skin(&path, lanes)).unwrap_or_default();
    (PlayfieldArt { background, skin }, first.into_iter().chain(second).collect())
}

fn background(pictures: &SongPictures, fit: Fit) -> Reading<Picture> {
    match read_picture(pictures, &[PictureKind::Background, PictureKind::Cover], fit) {
        Ok(picture) => (picture, None),
        Err(error) => (None, Some(briefly(format!("No background: {error:#}"), pictures.folder()))),
    }
}

fn skin(path: &Path, lanes: u8) -> Reading<Arc<Skin>> {
    let (skin, fault) = match read_skin(path, lanes) {
        Ok((skin, fault)) => (Some(skin.into()), fault.map(|it| format!("Skin partly used: {it}"))),
        Err(error) => (None, Some(format!("Skin not used: {error:#}"))),
    };
    (skin, fault.map(|fault| briefly(fault, path.parent().unwrap_or(path))))
}

/// Without the path of `folder`, which would push the cause off the screen.
pub(crate) fn briefly(line: String, folder: &Path) -> String {
    line.replacen(&format!(" {}{MAIN_SEPARATOR}", shown(folder)), " ", 1)
}
