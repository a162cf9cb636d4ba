//! Which fighters the game has.

use std::sync::LazyLock;

use downbeat_sim::{FighterSpec, Side};

use super::{Fighter, FighterFiles};

macro_rules! folders {
    ($($id:literal),*) => {
        &[$(FighterFiles {
            id: $id,
            manifest: include_str!(concat!("../../fighters/", $id, "/fighter.toml")),
            puppet: include_str!(concat!("../../fighters/", $id, "/puppet.toml")),
            model: include_str!(concat!("../../fighters/", $id, "/model.toml")),
            clips: include_str!(concat!("../../fighters/", $id, "/clips.toml")),
        }),*]
    };
}

/// Folders of `content/fighters`, in the order of the menu.
const ROSTER: &[FighterFiles] = folders!["maestra", "riff", "vamp", "patch"];
/// Who meet unless others are chosen, and who stand on the title screen.
const DEFAULT_PAIR: [&str; 2] = ["maestra", "riff"];

impl Fighter {
    pub fn roster() -> &'static [Self] {
        static LOADED: LazyLock<Vec<Fighter>> = LazyLock::new(|| {
            let load = |files| Fighter::load(files).unwrap_or_else(|error| panic!("{error}"));
            ROSTER.iter().copied().map(load).collect()
        });
        &LOADED
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::roster().iter().copied().find(|fighter| fighter.id() == id)
    }

    pub fn default_pair() -> [Self; 2] {
        DEFAULT_PAIR.map(|id| Self::with_id(id).expect("it is in the roster"))
    }

    /// Whose art and sound a duellist has. For one that this game lacks, as a replay's may be, the
    /// default fighter of that side stands in.
    pub fn playing(spec: &FighterSpec, side: Side) -> Self {
        Self::with_id(spec.id()).unwrap_or_else(|| Self::default_pair()[side])
    }
}
