//! Why an .osr file cannot be imported.

use super::OSR_BYTES_MAX;

/// Each is one line, safe to print, to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OsrError {
    #[error("the file is empty")]
    Empty,
    #[error("this is not an osu! replay; choose an .osr file")]
    NotAReplay,
    #[error("the file is too large: the limit for an osu! replay is {} MiB", OSR_BYTES_MAX >> 20)]
    TooLarge,
    #[error("the replay is too large: it unpacks to more than {} MiB", .0 >> 20)]
    Swells(usize),
    #[error("the replay is too large: it has more than {0} presses")]
    TooManyPresses(usize),
    #[error("the replay is cut short; export or download it again")]
    CutShort,
    #[error("the replay is damaged: {0}; export or download it again")]
    Damaged(&'static str),
    #[error("the replay is of the wrong mode, {0}; only osu!mania plays can be imported")]
    OtherMode(&'static str),
    #[error("the file holds a score but no presses; download its replay in osu!")]
    NoFrames,
    #[error("it was played with the mod {0}, which Downbeat cannot reproduce")]
    Mod(String),
}

impl OsrError {
    /// Until a map's hash has been read, what is not as expected is some other kind of file.
    pub(super) fn at_the_start(self) -> Self {
        if self == Self::CutShort { self } else { Self::NotAReplay }
    }
}
