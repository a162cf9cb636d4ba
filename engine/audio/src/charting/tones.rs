//! Which pitches sound at each moment, with the noise of drums left out.

use std::ops::Range;

use super::listen::Shape;

/// Semitones from `KEY_LOW`, a guitar's lowest string in MIDI's numbers, up to 5 kHz.
pub const KEYS: usize = 72;
const KEY_LOW: f32 = 40.0;
/// Where a note's first partials lie above it, and how much each tells of it.
const PARTIALS: [(usize, f32); 5] = [(0, 1.0), (12, 0.6), (19, 0.45), (24, 0.3), (28, 0.2)];
/// The keys on which a tune is looked for.
const TUNE: Range<usize> = 0..56;
/// A peak counts by as much as it stands above the bins this far from it.
const SKIRT: usize = 3;
/// Strengths are kept in a byte, as a fourth root of amplitude.
const BYTE_SCALE: f32 = 220.0;

/// How strongly each key sounds, as the square root of amplitude, which is close to loudness.
pub type Keys = [f32; KEYS];

pub struct Tones {
    shape: Shape,
    frames: Vec<[u8; KEYS]>,
}

impl Tones {
    pub fn new(shape: Shape) -> Self {
        Self { shape, frames: Vec::new() }
    }

    pub fn push(&mut self, spectrum: &[f32]) {
        let mut amplitudes = [0.0; KEYS + 1];
        let top = ((5_200.0 / self.shape.bin_hertz) as usize).min(spectrum.len());
        for (first, bins) in spectrum[..top].windows(2 * SKIRT + 1).enumerate() {
            let [below, peak, above] = [bins[SKIRT - 1], bins[SKIRT], bins[SKIRT + 1]];
            let skirt = bins[0] + bins[2 * SKIRT];
            if peak <= below || peak < above || peak <= skirt {
                continue;
            }
            let [below, peak, above] = [below, peak, above].map(f32::sqrt);
            // Exact for a steady sine under a Hann window.
            let bin = (first + SKIRT) as f32 + 2.0 * (above - below) / (below + 2.0 * peak + above);
            let key = 69.0 - KEY_LOW + 12.0 * (bin * self.shape.bin_hertz / 440.0).log2();
            if (0.0..KEYS as f32).contains(&key) {
                let amplitude = peak - skirt.sqrt();
                amplitudes[key as usize] += amplitude * (1.0 - key.fract());
                amplitudes[key as usize + 1] += amplitude * key.fract();
            }
        }
        let byte = |key: usize| (amplitudes[key].sqrt().sqrt() * BYTE_SCALE).round() as u8;
        self.frames.push(std::array::from_fn(byte));
    }

    fn frame(&self, seconds: f64) -> &[u8; KEYS] {
        let index = (seconds / self.shape.hop_seconds).round();
        self.frames.get(index as usize).filter(|_| index >= 0.0).unwrap_or(&[0; KEYS])
    }

    fn at(&self, seconds: f64) -> Keys {
        self.frame(seconds).map(strength)
    }

    /// What sounds just after `seconds`, and how much of that is new.
    pub fn struck(&self, seconds: f64) -> (Keys, Keys) {
        let [long_before, before, after, long_after] =
            [-0.065, -0.04, 0.04, 0.065].map(|offset| self.at(seconds + offset));
        let sounding: Keys = std::array::from_fn(|key| 0.5 * (after[key] + long_after[key]));
        let new = |key: usize| (sounding[key] - before[key].max(long_before[key])).max(0.0);
        (sounding, std::array::from_fn(new))
    }

    /// For how many seconds the note on `key` that starts at `seconds` keeps its strength.
    pub fn sustain(&self, key: usize, seconds: f64) -> f64 {
        const SETTLED: f64 = 0.08;
        const LONGEST: f64 = 6.0;
        let strength_after = |span: f64| {
            let frame = self.frame(seconds + span);
            // Vibrato reaches the neighbouring keys.
            let around = |key: usize| frame.iter().take(key + 2).skip(key.max(1) - 1).max();
            let partial = |&(up, share): &(usize, f32)| {
                share * around(key + up).copied().map_or(0.0, strength)
            };
            PARTIALS[..3].iter().map(partial).sum::<f32>()
        };
        let hop = self.shape.hop_seconds;
        let least = 0.7 * strength_after(SETTLED);
        let mut span = SETTLED;
        while span < LONGEST && strength_after(span).max(strength_after(span + hop)) > least {
            span += hop;
        }
        span
    }
}

fn strength(byte: u8) -> f32 {
    (f32::from(byte) * (1.0 / BYTE_SCALE)).powi(2)
}

/// The key whose partials best explain `keys`, and their strength. Ears follow the upper voice,
/// so the bass counts for less.
pub fn pitch(keys: &Keys) -> (usize, f32) {
    let salience = |key: usize| {
        let partial = |&(up, share): &(usize, f32)| Some(share * keys.get(key + up)?);
        let sum: f32 = PARTIALS.iter().filter_map(partial).sum();
        (key, sum * (0.4 + 0.6 * key as f32 / 26.0).min(1.0))
    };
    TUNE.map(salience).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}
