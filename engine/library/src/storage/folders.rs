//! Where the game's files live.

use std::path::{Path, PathBuf};

use anyhow::Context;
use directories::{ProjectDirs, UserDirs};

#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
    cache: PathBuf,
    videos: PathBuf,
}

impl Folders {
    /// The system's usual places, or `DOWNBEAT_HOME` if that is set. Nothing is created yet.
    pub fn find() -> anyhow::Result<Self> {
        if let Some(home) = std::env::var_os("DOWNBEAT_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::under(Path::new(&home)));
        }
        let usual = ProjectDirs::from("", "", "downbeat")
            .context("there is no home folder to keep settings in; set DOWNBEAT_HOME")?;
        let videos = UserDirs::new().and_then(|own| Some(own.video_dir()?.join("Downbeat")));
        Ok(Self {
            config: usual.config_dir().into(),
            data: usual.data_dir().into(),
            cache: usual.cache_dir().into(),
            videos: videos.unwrap_or_else(|| usual.data_dir().join("videos")),
        })
    }

    pub fn under(home: &Path) -> Self {
        let (cache, videos) = (home.join("cache"), home.join("videos"));
        Self { config: home.into(), data: home.into(), cache, videos }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn database(&self) -> PathBuf {
        self.data.join("downbeat.sqlite")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Among the player's other videos, where the system has a place for those.
    pub fn videos(&self) -> PathBuf {
        self.videos.clone()
    }

    /// Scores and song folders put here appear in the song list.
    pub fn songs(&self) -> PathBuf {
        self.data.join("songs")
    }

    /// Models put here replace the built-in fighters.
    pub fn fighters(&self) -> PathBuf {
        self.data.join("fighters")
    }

    /// osu!mania skins put here can be chosen for the window.
    pub fn skins(&self) -> PathBuf {
        self.data.join("skins")
    }

    pub fn index(&self) -> PathBuf {
        self.cache.join("songs.sqlite")
    }

    /// By which osu! replays find their maps.
    pub fn map_hashes(&self) -> PathBuf {
        self.cache.join("map-hashes.sqlite")
    }

    /// Where the beat was found in each piece of audio.
    pub fn beats(&self) -> PathBuf {
        self.cache.join("beats")
    }

    /// How late each imported song's sound was found to be.
    pub fn lags(&self) -> PathBuf {
        self.cache.join("sync")
    }

    /// What has been learnt of the sound devices and the keyboard.
    pub fn hardware(&self) -> PathBuf {
        self.cache.join("hardware.json")
    }

    pub fn log(&self) -> PathBuf {
        self.cache.join("downbeat.log")
    }
}
