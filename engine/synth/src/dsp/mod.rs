//! The parts that instruments and the mix are built from.

mod convolver;
mod filter;
mod modes;
mod noise;
mod saw;

pub use convolver::{Convolver, Response};
pub use filter::{Filter, FilterShape, Sweep};
pub use modes::{Modes, Resonance};
pub use noise::Noise;
pub use saw::Saw;

pub const RATE: f32 = crate::SAMPLE_RATE as f32;
/// Voices are rendered, and their controls move, this many frames at a time.
pub const BLOCK: usize = 64;
pub const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE;
/// The mix is rendered this many frames at a time.
pub const CHUNK: usize = 4096;

pub type Block = [f32; BLOCK];

pub fn from_db(db: f32) -> f32 {
    10_f32.powf(db / 20.0)
}

pub fn hertz(key: f32) -> f32 {
    440.0 * ((key - 69.0) / 12.0).exp2()
}

pub fn frames(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

/// What is left after `seconds` of something that falls to 1/e in `life`. It ends at zero, as
/// numbers next to zero are slow to work with.
pub fn fall(seconds: f32, life: f32) -> f32 {
    if seconds > 20.0 * life { 0.0 } else { (-seconds / life).exp() }
}

/// Rises smoothly from 0 to 1 as `x` does.
pub fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// The gains of the left and right for a place from -1 to 1. The centre is 1 and 1.
pub fn pan(place: f32) -> [f32; 2] {
    [(1.0 - place).sqrt(), (1.0 + place).sqrt()]
}

/// Multiplies by a gain that moves in a line from `from` to `to`.
#[inline]
pub fn ramp(samples: &mut [f32], from: f32, to: f32) {
    let step = (to - from) / samples.len() as f32;
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= from + step * (index as i32 + 1) as f32;
    }
}

#[inline]
pub fn add(sum: &mut [f32], samples: &[f32], gain: f32) {
    for (sum, sample) in sum.iter_mut().zip(samples) {
        *sum += sample * gain;
    }
}

/// Linear for small `x`, and never beyond 1.
pub fn saturate(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}

/// Fades the last part of `samples` to nothing.
pub fn fade_out(samples: &mut [f32], share: f32) {
    let start = (samples.len() as f32 * (1.0 - share)) as usize;
    ramp(&mut samples[start..], 1.0, 0.0);
}
