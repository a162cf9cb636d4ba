//! Modal synthesis, a sum of dying sines: anything that is struck or plucked and left to ring.

use std::f32::consts::TAU;

use realfft::num_complex::Complex32;

use super::{RATE, fall};

const STRIDE: usize = 32;
/// A mode this far under the loudest at the start can no longer be heard.
const FLOOR: f32 = 3e-4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Resonance {
    pub hertz: f32,
    pub gain: f32,
    /// In turns.
    pub phase: f32,
    /// Seconds to fall to 1/e.
    pub life: f32,
    /// A string rings in two planes. This share of it dies five times sooner than `life`.
    pub prompt: f32,
    /// How far apart the two are tuned, in hertz.
    pub beating: f32,
}

/// A stride of the wave is tabled once. Each stride is then that table turned by one phasor, which
/// has no chain from sample to sample and so runs several samples to an instruction.
struct Ringing {
    cosines: [f32; STRIDE],
    sines: [f32; STRIDE],
    phasors: [Complex32; 2],
    turns: [Complex32; 2],
}

pub struct Modes {
    ringing: Vec<Ringing>,
    floor: f32,
}

impl Modes {
    /// Modes that would fold back from above the audible range are left out.
    pub fn new(modes: impl Iterator<Item = Resonance>) -> Self {
        let mut loudest = 0.0_f32;
        let ring = |mode: Resonance| {
            loudest = loudest.max(mode.gain.abs());
            let turn = |hertz: f32, life: f32, frames: usize| {
                let seconds = frames as f32 / RATE;
                Complex32::from_polar(fall(seconds, life), TAU * hertz * seconds)
            };
            let (step, mut wave) = (turn(mode.hertz, mode.life, 1), Complex32::ONE);
            let (mut cosines, mut sines) = ([0.0; STRIDE], [0.0; STRIDE]);
            for (cosine, sine) in cosines.iter_mut().zip(&mut sines) {
                (*cosine, *sine) = (wave.re, wave.im);
                wave *= step;
            }
            let start = Complex32::from_polar(mode.gain, TAU * mode.phase);
            let prompt = turn(mode.hertz + mode.beating, mode.life / 5.0, STRIDE);
            Ringing {
                cosines,
                sines,
                phasors: [start * (1.0 - mode.prompt), start * mode.prompt],
                turns: [turn(mode.hertz, mode.life, STRIDE), prompt],
            }
        };
        let ringing = modes.filter(|mode| mode.hertz < 18_000.0).map(ring).collect();
        Self { ringing, floor: (loudest * FLOOR).max(1e-9) }
    }

    /// Adds to `out`, which is a whole number of blocks.
    pub fn add_to(&mut self, out: &mut [f32]) {
        for block in out.as_chunks_mut::<{ super::BLOCK }>().0 {
            for stride in block.as_chunks_mut::<STRIDE>().0 {
                let mut sum = *stride;
                for mode in &mut self.ringing {
                    let phasor = mode.phasors[0] + mode.phasors[1];
                    for ((sum, cosine), sine) in sum.iter_mut().zip(&mode.cosines).zip(&mode.sines)
                    {
                        *sum += phasor.im * cosine + phasor.re * sine;
                    }
                    mode.phasors[0] *= mode.turns[0];
                    mode.phasors[1] = mode.phasors[1] * mode.turns[1] + 1e-18;
                }
                *stride = sum;
            }
            // The highest die first, so only the last needs watching.
            let is_dead = |mode: &mut Ringing| mode.phasors[0].l1_norm() < self.floor;
            self.ringing.pop_if(is_dead);
        }
    }
}
