//! Getting a game ready. All that can be refused is refused here, before any screen is touched.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use downbeat_sim::Replay;

use crate::context::DrawFrames;
use crate::online::Arrival;
use crate::request::Request;
use crate::settings::Settings;
use downbeat_library::{Folders, Output, replays};
use downbeat_library::{Song, Stems};

pub enum Launch {
    Title,
    Story,
    /// The story, played by a bot on a scratch save.
    StoryShow {
        seed: u64,
    },
    Calibrate,
    /// The song list, on this song.
    Choose(Arc<Song>),
    Play(Request),
    Watch(Arc<Replay>),
    Online(Arrival),
}

/// A game that is ready to start.
pub struct Prepared {
    pub(crate) launch: Launch,
    /// The music of a `Launch::Play`.
    pub(crate) stems: Stems,
    pub(crate) folders: Folders,
    pub(crate) settings: Settings,
    /// What was passed over in the settings file.
    pub(crate) mistakes: Vec<String>,
    pub(crate) record: Option<Output>,
    pub(crate) draw_frames: Option<DrawFrames>,
    pub(crate) dice: fastrand::Rng,
}

impl Prepared {
    pub fn new(launch: Launch, folders: Folders) -> Result<Self> {
        let (settings, mistakes) = Settings::load(&folders.settings());
        let stems = match &launch {
            Launch::Play(request) => request.prepare(&settings.keys)?,
            _ => Stems::default(),
        };
        let (record, draw_frames, dice) = (None, None, fastrand::Rng::new());
        Ok(Self { launch, stems, folders, settings, mistakes, record, draw_frames, dice })
    }

    /// With a way to draw them, the results offer to save a video.
    pub fn drawing_videos_with(self, draw_frames: Option<DrawFrames>) -> Self {
        Self { draw_frames, ..self }
    }

    /// Also writes each play's replay to `path`.
    pub fn recording_to(self, path: Option<&Path>) -> Result<Self> {
        let record =
            path.map(|path| replays::output(path, &self.folders, Vec::new())).transpose()?;
        Ok(Self { record, ..self })
    }
}
