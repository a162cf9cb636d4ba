//! A two-pole state-variable filter, which stays smooth while it is swept.

use std::f32::consts::PI;

use super::{Block, RATE, from_db};

/// Frequencies are in hertz, and gains in decibels.
#[derive(Clone, Copy, Debug)]
pub enum FilterShape {
    /// Frequency and Q.
    LowPass(f32, f32),
    HighPass(f32, f32),
    BandPass(f32, f32),
    /// Frequency, Q and gain.
    Peak(f32, f32, f32),
    /// Frequency, and the gain above it.
    Shelf(f32, f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    feedback: [f32; 3],
    /// How much of the input, the band and the lows make the output.
    mix: [f32; 3],
    state: [f32; 2],
}

impl Filter {
    pub fn new(band: FilterShape) -> Self {
        let mut filter = Self::default();
        filter.tune(band);
        filter
    }

    pub fn tune(&mut self, band: FilterShape) {
        let (hertz, damping, mix) = match band {
            FilterShape::LowPass(hertz, q) => (hertz, 1.0 / q, [0.0, 0.0, 1.0]),
            FilterShape::HighPass(hertz, q) => (hertz, 1.0 / q, [1.0, -1.0 / q, -1.0]),
            FilterShape::BandPass(hertz, q) => (hertz, 1.0 / q, [0.0, 1.0 / q, 0.0]),
            FilterShape::Peak(hertz, q, db) => {
                let damping = 1.0 / (q * from_db(db / 2.0));
                (hertz, damping, [1.0, damping * (from_db(db) - 1.0), 0.0])
            }
            FilterShape::Shelf(hertz, db) => {
                let (a, damping) = (from_db(db / 2.0), 1.5);
                (hertz * a.sqrt(), damping, [a * a, damping * (1.0 - a) * a, 1.0 - a * a])
            }
        };
        (self.feedback, self.mix) = (feedback(hertz, damping), mix);
    }

    #[inline]
    pub fn step(&mut self, input: f32) -> f32 {
        let ([a1, a2, a3], [s1, s2]) = (self.feedback, self.state);
        // The offset keeps a dying state out of the slow numbers next to zero.
        let drive = (input + 1e-18) - s2;
        let (band, low) = (a1 * s1 + a2 * drive, (s2 + a2 * s1) + a3 * drive);
        self.state = [2.0 * band - s1, 2.0 * low - s2];
        self.mix[0] * input + self.mix[1] * band + self.mix[2] * low
    }

    pub fn run(&mut self, samples: &mut [f32]) {
        let mut filter = *self;
        samples.iter_mut().for_each(|sample| *sample = filter.step(*sample));
        *self = filter;
    }

    pub fn chain(bands: &[FilterShape], samples: &mut [f32]) {
        bands.iter().for_each(|&band| Self::new(band).run(samples));
    }
}

/// The swept low-pass of a voice. It does both channels in the time of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    band: [f32; 2],
    low: [f32; 2],
}

impl Sweep {
    pub fn run(&mut self, hertz: f32, q: f32, [left, right]: &mut [Block; 2]) {
        let [a1, a2, a3] = feedback(hertz, 1.0 / q);
        // The filter's equations, multiplied out so that few steps wait on each other.
        let (keep_band, keep_low) = (2.0 * a1 - 1.0, 1.0 - 2.0 * a3);
        let Self { mut band, mut low } = *self;
        for (left, right) in left.iter_mut().zip(right) {
            let (input, before) = ([*left, *right], low);
            low = [0, 1].map(|i| (2.0 * a3 * input[i] + 2.0 * a2 * band[i]) + keep_low * low[i]);
            band =
                [0, 1].map(|i| (2.0 * a2 * input[i] + keep_band * band[i]) - 2.0 * a2 * before[i]);
            [*left, *right] = [0, 1].map(|i| (low[i] + before[i]) / 2.0);
        }
        *self = Self { band, low };
    }
}

fn feedback(hertz: f32, damping: f32) -> [f32; 3] {
    let g = (PI * hertz.clamp(5.0, 0.45 * RATE) / RATE).tan();
    let first = 1.0 / (1.0 + g * (g + damping));
    [first, g * first, g * g * first]
}
