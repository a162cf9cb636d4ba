//! Why someone is no longer in a room, in words for them and for those who stay.

use serde::{Deserialize, Serialize};

/// What our own game never does. The words follow "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Misconduct {
    #[error("sent a message that makes no sense")]
    Garbled,
    #[error("sent an oversized message")]
    Oversized,
    #[error("sent too much, too fast")]
    Flooded,
    #[error("sent control characters as text")]
    Unprintable,
    #[error("changed something that it had already confirmed")]
    RewroteThePast,
    #[error("revealed a move other than the one that it had sealed")]
    FalseReveal,
    #[error("kept a move hidden after the exchange")]
    WithheldReveal,
    #[error("held the match up for too long")]
    Stalled,
    #[error("made the match come out differently")]
    Diverged,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Parting {
    /// With the host's. It stays first, so that every version can read it.
    #[error("the host has another version of Downbeat, {0}; you both need the same")]
    Version(String),
    #[error("that invite is not for this room; ask the host for a new one")]
    WrongInvite,
    #[error("the room is full")]
    Full,
    #[error("the room is locked")]
    Locked,
    #[error("the host did not let you in")]
    Declined,
    #[error("the host removed you from the room")]
    Removed,
    #[error("the host left, so the room is closed")]
    HostLeft,
    #[error("you left the room")]
    Left,
    #[error("the connection to the host was lost, and did not come back in time")]
    Lost,
    #[error("the host dropped your game, because it {0}")]
    Dropped(Misconduct),
    #[error("you left the room, because the host's game {0}")]
    BadHost(Misconduct),
}

impl Parting {
    /// For those who stay.
    pub fn told_of(&self, name: &str) -> String {
        match self {
            Self::Removed => format!("{name} was removed"),
            Self::Lost => format!("{name} lost their connection"),
            Self::Dropped(misconduct) => format!("{name} was dropped: their game {misconduct}"),
            _ => format!("{name} left"),
        }
    }
}
