//! A two-stage valve amplifier.

use crate::dsp::{BLOCK, Filter, FilterShape, saturate};

/// Tilts each stage, which adds the even harmonics.
const BIAS: f32 = 0.18;

#[derive(Clone, Copy, Debug)]
pub struct Amp {
    /// Bass under this frequency is cut first, so that low chords stay clear.
    pub tighten: f32,
    pub gains: [f32; 2],
}

/// One channel of an amp.
pub struct ValveAmp {
    gains: [f32; 2],
    /// The pickup's resonance, and the bass cut.
    input: [Filter; 2],
    /// The last three inputs.
    past: [f32; 3],
    /// The last oversampled input of each stage.
    last: [f32; 2],
}

impl Amp {
    pub fn valves(self) -> ValveAmp {
        let input = [FilterShape::LowPass(4_200.0, 1.4), FilterShape::HighPass(self.tighten, 0.5)]
            .map(Filter::new);
        ValveAmp { gains: self.gains, input, past: [0.0; 3], last: [BIAS, -BIAS] }
    }
}

impl ValveAmp {
    /// Works at twice the rate, on a whole number of blocks.
    pub fn run(&mut self, samples: &mut [f32]) {
        let [mut pickup, mut cut] = self.input;
        samples.iter_mut().for_each(|sample| *sample = cut.step(pickup.step(*sample)));
        self.input = [pickup, cut];
        for block in samples.as_chunks_mut::<BLOCK>().0 {
            let mut padded = [0.0; BLOCK + 3];
            padded[..3].copy_from_slice(&self.past);
            padded[3..].copy_from_slice(block);
            self.past.copy_from_slice(&padded[BLOCK..]);
            let mut doubled = [0.0; 2 * BLOCK];
            for (pair, near) in doubled.as_chunks_mut().0.iter_mut().zip(padded.windows(4)) {
                *pair = [(9.0 * (near[1] + near[2]) - near[0] - near[3]) / 16.0, near[2]];
            }
            stage(&mut doubled, self.gains[0], BIAS, &mut self.last[0]);
            stage(&mut doubled, self.gains[1], -BIAS, &mut self.last[1]);
            for (sample, [a, b]) in block.iter_mut().zip(doubled.as_chunks().0) {
                *sample = (a + b) / 2.0;
            }
        }
    }
}

/// Each output is the mean of `saturate` between two inputs, which all but removes aliasing.
fn stage(samples: &mut [f32; 2 * BLOCK], gain: f32, bias: f32, last: &mut f32) {
    let mut driven = [*last; 2 * BLOCK + 1];
    for (driven, sample) in driven[1..].iter_mut().zip(&*samples) {
        *driven = sample * gain + bias;
    }
    *last = driven[2 * BLOCK];
    let mut areas = driven;
    areas.iter_mut().for_each(|x| *x = (1.0 + *x * *x).sqrt());
    let rest = saturate(bias);
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample = (driven[index] + driven[index + 1]) / (areas[index] + areas[index + 1]) - rest;
    }
}
