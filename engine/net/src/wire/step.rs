//! What a player does in a match. Each seat's steps are numbered, and are only ever added to.

use downbeat_sim::{Move, Time};
use serde::{Deserialize, Serialize};

pub type Seal = [u8; 32];
pub type Salt = [u8; 16];

/// Times are the song's, in microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// In a race.
    Lane {
        micros: i64,
        lane: u8,
        down: bool,
    },
    /// A duel's move. Like `Solo`, it confirms its own tick.
    Sealed {
        micros: i64,
        seal: Seal,
    },
    Solo {
        micros: i64,
    },
    /// Opens the oldest move that is still sealed. `played` counts in `Move::ALL`.
    Reveal {
        played: u8,
        salt: Salt,
    },
    /// No more inputs come up to the end of this tick.
    Confirm {
        tick: i64,
    },
    /// The player's music is stopped here, ready for the next `Go`.
    Wait {
        micros: i64,
    },
    /// The simulation's hash after so many events.
    Check {
        events: u32,
        hash: u64,
    },
    /// The player has seen the match end.
    End,
    /// The player gives the match up, or has gone.
    Quit,
}

/// It names the seat and the time, so that no seal can be passed off as another press's.
pub fn seal(seat: usize, time: Time, played: Move, salt: &Salt) -> Seal {
    let mut hasher = blake3::Hasher::new();
    hasher.update(b"downbeat move").update(&[seat as u8, played as u8]);
    hasher.update(&time.micros().to_le_bytes()).update(salt).finalize().into()
}
