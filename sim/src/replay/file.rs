//! The envelope of a replay file: magic, version, body, checksum.

use alloc::string::String;
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use super::stored::{StoredV1, StoredV2, whole};
use crate::{ChartError, FighterError, Replay, RuleError, TempoError};

const MAGIC: &[u8; 8] = b"DOWNBEAT";
const VERSION: u16 = 2;
/// A play of the largest chart comes to about 20 MB.
pub const REPLAY_BYTES_MAX: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a Downbeat replay")]
    NotAReplay,
    #[error("the file is over {} MiB, which no replay is", REPLAY_BYTES_MAX >> 20)]
    TooLarge,
    #[error("the replay is damaged or cut short: its checksum does not match")]
    Damaged,
    #[error("the replay is in format {0}, which needs a newer Downbeat")]
    Newer(u16),
    #[error("the replay cannot be played: {0}")]
    Invalid(&'static str),
    #[error("the replay cannot be played: {0}")]
    Rule(RuleError),
    #[error("the replay cannot be played: {0}")]
    Chart(ChartError),
    #[error("the replay cannot be played: {0}")]
    Tempo(TempoError),
    #[error("the replay cannot be played: {0}")]
    Fighter(FighterError),
    #[error("the replay has the {what} {name:?}, which needs a newer Downbeat")]
    Unknown { what: &'static str, name: String },
}

impl ReplayError {
    pub(super) fn unknown(what: &'static str, name: &str) -> Self {
        Self::Unknown { what, name: name.chars().take(40).collect() }
    }
}

/// The cause is in the message. `#[from]` would make it the source too, and so print it twice.
macro_rules! caused_by {
    ($($variant:ident($cause:ty)),*) => {$(
        impl From<$cause> for ReplayError {
            fn from(cause: $cause) -> Self {
                Self::$variant(cause)
            }
        }
    )*};
}

caused_by!(Rule(RuleError), Chart(ChartError), Tempo(TempoError), Fighter(FighterError));

impl Replay {
    /// Whether a file whose first ten bytes are these is a replay, and not text about Downbeat.
    pub fn starts_file(start: &[u8; 10]) -> bool {
        start.starts_with(MAGIC) && start[9] == 0
    }

    pub fn encode(&self) -> Vec<u8> {
        let header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let mut bytes = StoredV2::from(self).write(header);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Whatever this accepts can be simulated without a panic.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.is_empty() {
            return Err(ReplayError::Empty);
        } else if !bytes.starts_with(&MAGIC[..MAGIC.len().min(bytes.len())]) {
            return Err(ReplayError::NotAReplay);
        } else if bytes.len() > REPLAY_BYTES_MAX {
            return Err(ReplayError::TooLarge);
        }
        let (summed, checksum) = bytes.split_last_chunk().ok_or(ReplayError::Damaged)?;
        let versioned = summed.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (version, body) = versioned
            .filter(|_| xxh3_64(summed) == u64::from_le_bytes(*checksum))
            .ok_or(ReplayError::Damaged)?;
        match u16::from_le_bytes(*version) {
            1 => whole::<StoredV1>(body)?.upgraded()?.try_into(),
            VERSION => StoredV2::read(body)?.try_into(),
            version => Err(ReplayError::Newer(version)),
        }
    }
}
