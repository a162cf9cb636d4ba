//! From notes to mastered stems.

mod channel;
mod desk;
mod limiter;
mod room;
mod schedule;
mod stem;
#[cfg(test)]
mod tests;

pub use stem::Stem;

use downbeat_sim::Time;

use crate::SAMPLE_RATE;
use crate::dsp::CHUNK;

/// A chunk of the left and of the right.
type Stereo = [Vec<f32>; 2];

fn silence() -> Stereo {
    [vec![0.0; CHUNK], vec![0.0; CHUNK]]
}

/// The nearest frame.
fn frame_at(time: Time) -> i64 {
    (time.micros() * i64::from(SAMPLE_RATE) + 500_000).div_euclid(1_000_000)
}
