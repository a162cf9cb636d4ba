//! Keeps the sum under full scale, without delaying it.

use crate::source::Frame;

/// -1 dBFS. Sound that stays under this passes bit for bit.
const KNEE: f32 = 0.891_25;
/// How long the gain would take to come back from nothing.
const RELEASE_SECONDS: f32 = 0.3;

pub(crate) struct OutputLimiter {
    gain: f32,
    release: f32,
}

impl OutputLimiter {
    pub fn new(sample_rate: u32) -> Self {
        Self { gain: 1.0, release: 1.0 / (RELEASE_SECONDS * sample_rate as f32) }
    }

    /// A peak is bent toward full scale at once. The gain then comes back slowly, so that the
    /// peaks after it are turned down rather than distorted.
    pub fn apply(&mut self, frames: &mut [Frame]) {
        for frame in frames {
            let peak = frame[0].abs().max(frame[1].abs());
            if peak <= KNEE && self.gain == 1.0 {
                continue;
            }
            self.gain = (self.gain + self.release).min(1.0);
            if peak > KNEE {
                let (over, room) = (peak - KNEE, 1.0 - KNEE);
                self.gain = self.gain.min((KNEE + room * over / (over + room)) / peak);
            }
            *frame = [frame[0] * self.gain, frame[1] * self.gain];
        }
    }
}
