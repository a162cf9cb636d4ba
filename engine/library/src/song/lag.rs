//! How much later than its notes a song's sound comes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use downbeat_sim::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lag {
    /// The notes were made from the sound, or the sound from the notes.
    InStep,
    Measured(Time),
    /// The evidence was weak, so the format's usual figure stands in.
    Usual(Time),
}

impl Lag {
    pub fn time(self) -> Time {
        match self {
            Self::InStep => Time::ZERO,
            Self::Measured(time) | Self::Usual(time) => time,
        }
    }
}

/// What a loaded song has been found to have, by the first chart of each piece of audio.
#[derive(Default)]
pub(crate) struct KnownLags(Mutex<BTreeMap<Option<usize>, Arc<OnceLock<Lag>>>>);

impl KnownLags {
    /// Whoever finds it being filled waits, and does not measure again.
    pub fn slot(&self, audio: Option<usize>) -> Arc<OnceLock<Lag>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(audio).or_default().clone()
    }
}
