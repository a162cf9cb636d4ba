//! Reading a sample between its frames, with a Lanczos kernel. It has no state and no delay, so a
//! sample can start on any frame at any sample rate.

use std::array;
use std::f32::consts::PI;
use std::sync::LazyLock;

use super::{FULL_SCALE, Sample};
use crate::source::Frame;

/// A place in a sample is a count of frames with this many bits of fraction.
pub(super) const FRACTION_BITS: u32 = 32;
const TAPS: usize = 8;
const PHASE_BITS: u32 = 10;
/// The frames before a place's own that have a say in it.
const BEFORE: i64 = TAPS as i64 / 2 - 1;

pub(super) struct Kernel([[f32; TAPS]; 1 << PHASE_BITS]);

static KERNEL: LazyLock<Kernel> = LazyLock::new(|| Kernel(array::from_fn(weights)));

fn weights(phase: usize) -> [f32; TAPS] {
    let sinc = |x: f32| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    let weights: [f32; TAPS] = array::from_fn(|tap| {
        let away = tap as f32 - BEFORE as f32 - phase as f32 / (1 << PHASE_BITS) as f32;
        sinc(away) * sinc(away / (TAPS / 2) as f32)
    });
    let sum: f32 = weights.iter().sum();
    weights.map(|weight| weight / sum / FULL_SCALE)
}

impl Kernel {
    /// The first call works it out, so that must not be the audio callback's.
    pub fn shared() -> &'static Self {
        &KERNEL
    }

    /// Silence lies on both sides of the sample.
    pub fn read(&self, sample: &Sample, place: i64) -> Frame {
        match sample.is_stereo {
            true => self.read_frames(sample.values.as_chunks().0, place),
            false => [self.read_frames::<1>(sample.values.as_chunks().0, place)[0]; 2],
        }
    }

    fn read_frames<const EARS: usize>(&self, frames: &[[i16; EARS]], place: i64) -> [f32; EARS] {
        let frame_at = |index: i64| frames.get(index as usize).copied().unwrap_or([0; EARS]);
        let (whole, phase) = (place >> FRACTION_BITS, place as u32 >> (FRACTION_BITS - PHASE_BITS));
        if phase == 0 {
            return frame_at(whole).map(|value| f32::from(value) / FULL_SCALE);
        }
        let first = whole - BEFORE;
        let inside = frames.get(first as usize..).and_then(|rest| rest.first_chunk::<TAPS>());
        let near =
            inside.copied().unwrap_or_else(|| array::from_fn(|tap| frame_at(first + tap as i64)));
        let mut sum = [0.0; EARS];
        for (frame, weight) in near.iter().zip(&self.0[phase as usize]) {
            for ear in 0..EARS {
                sum[ear] += f32::from(frame[ear]) * weight;
            }
        }
        sum
    }
}
