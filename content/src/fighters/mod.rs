//! The fighters as data: a folder each, as `docs/contributing/adding-a-fighter.md` explains.

mod clips;
mod manifest;
mod model;
mod roster;

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

pub use crate::staging::{Costume, Stage};
pub use clips::{ClipKey, ClipValue, Clips, Dial, Ease, PoseSettings};
use downbeat_sim::{FighterSpec, MoveString};
pub use manifest::Badge;
pub use manifest::{DuelPart, Emblem, FighterManifest, FighterSound, Flourish, MoveEffect};
pub use manifest::{SoloInstrument, TerminalEffects, WindowEffects};
pub use model::{Form, Joint, Model, ModelPart, ModelTrail, PartGroup, Repeat};
pub use model::{Paint, Repaint, Surface};

use crate::art::{self, Puppet};

/// The name of a fighter's folder, and the text of the files in it.
#[derive(Clone, Copy)]
pub struct FighterFiles {
    pub id: &'static str,
    pub manifest: &'static str,
    pub puppet: &'static str,
    pub model: &'static str,
    pub clips: &'static str,
}

/// A handle to all that there is of one fighter.
#[derive(Clone, Copy)]
pub struct Fighter(&'static LoadedFighter);

struct LoadedFighter {
    files: FighterFiles,
    manifest: FighterManifest,
    spec: Arc<FighterSpec>,
    puppet: OnceLock<Puppet>,
}

impl Fighter {
    /// Reads the manifest, which is then kept for good. The art is parsed when it is first drawn.
    pub fn load(files: FighterFiles) -> Result<Self, String> {
        let located = |error: &dyn fmt::Display| format!("{}/fighter.toml: {error}", files.id);
        let manifest: FighterManifest =
            toml::from_str(files.manifest).map_err(|it| located(&it))?;
        let spec = manifest.spec(files.id).map_err(|it| located(&it))?.into();
        let loaded = LoadedFighter { files, manifest, spec, puppet: OnceLock::new() };
        Ok(Self(Box::leak(Box::new(loaded))))
    }

    pub fn files(self) -> FighterFiles {
        self.0.files
    }

    /// What the rules need.
    pub fn spec(self) -> Arc<FighterSpec> {
        self.0.spec.clone()
    }

    pub fn id(self) -> &'static str {
        self.0.spec.id()
    }

    pub fn name(self) -> &'static str {
        self.0.spec.name()
    }

    pub fn strings(self) -> &'static [MoveString; 3] {
        self.0.spec.strings()
    }

    /// For the terminal.
    pub fn puppet(self) -> &'static Puppet {
        let parse = || self.parsed("puppet", art::fighter_puppet(self.0.files.puppet));
        self.0.puppet.get_or_init(parse)
    }

    /// For the window.
    pub fn model(self) -> (Model, Clips) {
        let FighterFiles { model, clips, .. } = self.0.files;
        (self.parsed("model", toml::from_str(model)), self.parsed("clips", toml::from_str(clips)))
    }

    fn parsed<T>(self, file: &str, result: Result<T, toml::de::Error>) -> T {
        result.unwrap_or_else(|error| panic!("{}/{file}.toml: {error}", self.id()))
    }
}

impl Deref for Fighter {
    type Target = FighterManifest;

    fn deref(&self) -> &FighterManifest {
        &self.0.manifest
    }
}

impl PartialEq for Fighter {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Fighter {}

impl fmt::Debug for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
