//! The Conductor's end of a mixer.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use rtrb::{Consumer, Producer};

use super::{MixerCommand, QUEUE_LENGTH, Stamp, Take, VOICES_MAX};

pub(crate) struct MixerHandle {
    pub(super) commands: Producer<MixerCommand>,
    pub stamps: Consumer<Stamp>,
    pub(super) spent: Consumer<Box<Take>>,
    pub(super) written: Arc<AtomicI64>,
}

impl MixerHandle {
    pub fn send(&mut self, command: MixerCommand) {
        // A stalled device must not collect hit sounds, nor let them crowd out the music.
        let is_sound = matches!(command, MixerCommand::Sound(_) | MixerCommand::Sample { .. });
        let reserve = if is_sound { QUEUE_LENGTH - VOICES_MAX } else { 0 };
        if self.commands.slots() <= reserve || self.commands.push(command).is_err() {
            tracing::debug!("the mixer is not taking commands");
        }
    }

    /// The first frame that the mixer has not yet begun on.
    pub fn written(&self) -> i64 {
        self.written.load(Ordering::Acquire)
    }

    /// Frees what the mixer has finished with.
    pub fn sweep(&mut self) {
        while self.spent.pop().is_ok() {}
    }
}
