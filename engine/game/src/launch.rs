//! Getting a game ready. All that can be refused is refused here, before any screen is touched.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use downbeat_sim::Replay;

use crate::request::Request;
use crate::settings::Settings;
use crate::songs::Stems;
use crate::storage::Folders;
use crate::view::Look;

pub enum Launch {
    Title,
    Story,
    Calibrate,
    Play(Request),
    Watch(Arc<Replay>),
}

/// A game that is ready to `start`.
pub struct Game {
    pub(crate) launch: Launch,
    /// The music of a `Launch::Play`.
    pub(crate) stems: Stems,
    pub(crate) folders: Folders,
    pub(crate) settings: Settings,
    pub(crate) record: Option<PathBuf>,
}

impl Game {
    pub fn new(launch: Launch, folders: Folders) -> Result<Self> {
        let settings = Settings::load(&folders.settings())?;
        let stems = match &launch {
            Launch::Play(request) => request.prepare(&settings.keys)?,
            _ => Stems::default(),
        };
        Ok(Self { launch, stems, folders, settings, record: None })
    }

    /// The settings for the picture, which a frontend may need before it starts the game.
    pub fn look(&self) -> Look {
        self.settings.look()
    }

    /// Also writes each play's replay to `path`.
    pub fn recording_to(self, path: Option<&Path>) -> Result<Self> {
        path.map(crate::storage::check_destination).transpose()?;
        Ok(Self { record: path.map(Into::into), ..self })
    }
}
