//! A gain that moves in a straight line.

use crate::source::Frame;

/// Keeps a gain from a settings file from silencing or deafening.
pub(super) fn usable(gain: f32) -> f32 {
    if gain > 0.0 { gain.min(16.0) } else { 0.0 }
}

pub(super) struct Ramp {
    target: f32,
    step: f32,
    frames_left: u32,
}

impl Ramp {
    pub fn new(gain: f32) -> Self {
        Self { target: usable(gain), step: 0.0, frames_left: 0 }
    }

    pub fn gain(&self) -> f32 {
        self.target - self.step * self.frames_left as f32
    }

    pub fn head_for(&mut self, gain: f32, frames: u32) {
        let target = usable(gain);
        *self = Self {
            target,
            step: (target - self.gain()) / frames.max(1) as f32,
            frames_left: frames,
        };
    }

    /// The gain for the next frame.
    pub fn advance(&mut self) -> f32 {
        self.frames_left = self.frames_left.saturating_sub(1);
        self.gain()
    }

    pub fn scale(&mut self, frames: &mut [Frame]) {
        if self.frames_left == 0 && self.target == 1.0 {
            return;
        }
        for frame in frames {
            let gain = self.advance();
            *frame = [frame[0] * gain, frame[1] * gain];
        }
    }
}
