//! From notes to mastered stems.

mod channel;
mod limiter;
mod renderer;
mod room;
mod schedule;
mod stem;
#[cfg(test)]
mod tests;

pub use stem::Stem;

use std::sync::Arc;

use downbeat_sim::Time;

use crate::dsp::{self, CHUNK};
use crate::score::ParsedScore;
use crate::{Frame, SAMPLE_RATE};

/// A chunk of the left and of the right.
type Stereo = [Vec<f32>; 2];

fn silence() -> Stereo {
    [vec![0.0; CHUNK], vec![0.0; CHUNK]]
}

/// The nearest frame.
fn frame_at(time: Time) -> i64 {
    (time.micros() * i64::from(SAMPLE_RATE) + 500_000).div_euclid(1_000_000)
}

/// The sum of a song's stems.
pub(crate) fn render(song: &Arc<ParsedScore>) -> Vec<Frame> {
    let mut stems = Stem::all_of(song);
    let mut mix = vec![[0.0; 2]; stems[0].frames() as usize];
    let mut part = vec![[0.0; 2]; CHUNK];
    for span in mix.chunks_mut(CHUNK) {
        for stem in &mut stems {
            stem.read(&mut part);
            dsp::add(span.as_flattened_mut(), part.as_flattened(), 1.0);
        }
    }
    mix
}
