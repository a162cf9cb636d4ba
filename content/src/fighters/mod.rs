//! The 3D fighters as data: a model and its clips for each. `docs/fighters.md` explains the files.

mod clips;
mod model;

pub use clips::{Clips, Dial, Ease, Key, Setting, Settings};
pub use model::{Form, Group, Joint, Model, Paint, Part, Repeat, Surface, Trail};

/// The text of a fighter's two files.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub model: &'a str,
    pub clips: &'a str,
}

pub const MAESTRA: Source = Source {
    model: include_str!("../../fighters/maestra.model.toml"),
    clips: include_str!("../../fighters/maestra.clips.toml"),
};

pub const RIFF: Source = Source {
    model: include_str!("../../fighters/riff.model.toml"),
    clips: include_str!("../../fighters/riff.clips.toml"),
};

impl Source<'_> {
    /// # Errors
    /// If either file is not TOML of the right shape.
    pub fn parse(self) -> Result<(Model, Clips), toml::de::Error> {
        Ok((toml::from_str(self.model)?, toml::from_str(self.clips)?))
    }
}
