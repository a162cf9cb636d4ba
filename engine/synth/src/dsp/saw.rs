//! A sawtooth with no harmonics above the audible range, from band-limited wavetables.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use super::{Block, RATE};

const BITS: u32 = 11;
const SIZE: usize = 1 << BITS;
/// Steps of the phase from one entry to the next.
const BETWEEN: u32 = 1 << (32 - BITS);
const TABLES: usize = 18;

/// Each entry is a value and its slope.
type Table = [[f32; 2]; SIZE];

/// Table `index` serves half an octave, and has the harmonics that fit under 20 kHz there.
fn table(hertz: f32) -> &'static Table {
    static CACHE: [OnceLock<Box<Table>>; TABLES] = [const { OnceLock::new() }; TABLES];
    let index = ((2.0 * (20_000.0 / hertz).log2()) as usize).min(TABLES - 1);
    CACHE[index].get_or_init(|| {
        let harmonics = (index as f32 / 2.0).exp2() as usize;
        let sine: Vec<_> = (0..SIZE).map(|i| (TAU * i as f32 / SIZE as f32).sin()).collect();
        let at = |i: usize| (1..=harmonics).map(|n| sine[i * n % SIZE] * 0.55 / n as f32).sum();
        let wave: Vec<f32> = (0..SIZE).map(at).collect();
        Box::new(std::array::from_fn(|i| {
            [wave[i], (wave[(i + 1) % SIZE] - wave[i]) / BETWEEN as f32]
        }))
    })
}

#[derive(Clone, Copy)]
pub struct Saw {
    table: &'static Table,
    phase: u32,
}

impl Saw {
    /// `hertz` picks the harmonics. The pitch may then rise by a third without any folding back.
    pub fn new(hertz: f32, phase: u32) -> Self {
        Self { table: table(hertz), phase }
    }

    pub fn add_to(&mut self, out: &mut Block, hertz: f32, gain: f32) {
        let step = (hertz / RATE * u32::MAX as f32) as u32;
        let mut phase = self.phase;
        for sample in out {
            let [value, slope] = self.table[(phase / BETWEEN) as usize];
            *sample += (value + slope * (phase & (BETWEEN - 1)) as f32) * gain;
            phase = phase.wrapping_add(step);
        }
        self.phase = phase;
    }
}
