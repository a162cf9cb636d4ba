//! Keeps the sum of the parts under the ceiling, by turning them all down together.

use super::Stereo;
use crate::dsp::{self, CHUNK, RATE};

/// How far the limiter looks ahead, and so how late its output is.
pub const LOOKAHEAD: usize = 128;
/// -1.7 dB, which leaves room for what a four-point guess misses of the peaks between samples.
const CEILING: f32 = 0.82;
const RELEASE_SECONDS: f32 = 0.06;

pub struct MasterLimiter {
    /// The last frames of each part, which have been measured but not yet let through.
    waiting: Vec<[[f32; LOOKAHEAD]; 2]>,
    /// The last three frames of the sum.
    past: [[f32; 3]; 2],
    gain: f32,
    /// The most gain that the waiting frames can take.
    allowed: f32,
    master: f32,
}

impl MasterLimiter {
    pub fn new(parts: usize, master: f32) -> Self {
        let waiting = vec![[[0.0; LOOKAHEAD]; 2]; parts];
        Self { waiting, past: [[0.0; 3]; 2], gain: master, allowed: master, master }
    }

    pub fn run(&mut self, parts: &mut [Stereo]) {
        let recovery = 1.0 - dsp::fall(LOOKAHEAD as f32 / RATE, RELEASE_SECONDS);
        for at in (0..CHUNK).step_by(LOOKAHEAD) {
            let peak = self.peak(parts, at, 0).max(self.peak(parts, at, 1));
            let allowed = (CEILING / peak).min(self.master);
            let recovered = self.gain + (self.master - self.gain) * recovery;
            let gain = recovered.min(self.allowed).min(allowed);
            for (side, waiting) in parts.iter_mut().flatten().zip(self.waiting.as_flattened_mut()) {
                let span = &mut side[at..at + LOOKAHEAD];
                span.swap_with_slice(waiting);
                dsp::ramp(span, self.gain, gain);
            }
            (self.gain, self.allowed) = (gain, allowed);
        }
    }

    fn peak(&mut self, parts: &[Stereo], at: usize, side: usize) -> f32 {
        let mut sum = [0.0; LOOKAHEAD + 3];
        sum[..3].copy_from_slice(&self.past[side]);
        parts.iter().for_each(|part| dsp::add(&mut sum[3..], &part[side][at..], 1.0));
        self.past[side].copy_from_slice(&sum[LOOKAHEAD..]);
        // The bits of positive floats sort as the floats do, and their maximum vectorises.
        let height = |index: usize| {
            let between =
                0.6 * (sum[index + 1] + sum[index + 2]) - 0.1 * (sum[index] + sum[index + 3]);
            between.abs().to_bits().max(sum[index + 3].abs().to_bits())
        };
        f32::from_bits((0..LOOKAHEAD).map(height).fold(0, u32::max))
    }
}
