//! What is in the player's folders and not in the song list, and why.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use downbeat_text::shown;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeftOut {
    /// Or a folder.
    #[serde(with = "crate::storage::any_path")]
    pub file: PathBuf,
    pub omission: Omission,
    /// It names the file.
    pub reason: String,
}

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Omission {
    Unplayable,
    /// The rest of the song is listed.
    Part,
    Copy,
    NotASong,
}

impl Omission {
    pub fn words(self) -> &'static str {
        match self {
            Self::Unplayable => "Cannot be played",
            Self::Part => "Plays in part",
            Self::Copy => "A copy",
            Self::NotASong => "Passed over",
        }
    }
}

impl LeftOut {
    /// `why` follows the file's name.
    pub(crate) fn new(file: &Path, omission: Omission, why: &str) -> Self {
        Self { file: file.into(), omission, reason: format!("{} {why}", shown(file)) }
    }

    /// For a screen, where a whole path would leave no room for the reason.
    pub fn brief_reason(&self) -> String {
        self.reason.replacen(&shown(&self.file), &self.name(), 1)
    }

    /// Its folder's name and its own.
    pub fn name(&self) -> String {
        let parts = self.file.iter().count();
        shown(&self.file.iter().skip(parts.saturating_sub(2)).collect::<PathBuf>())
    }
}
