//! Which pitches sound at each moment, with the noise of drums left out.

use std::array::from_fn;
use std::ops::Range;

use super::summit;
use crate::spectrum::SpectraShape;

/// Semitones from `KEY_LOW`, a guitar's lowest string in MIDI's numbers, up to 5 kHz.
pub const KEYS: usize = 72;
const KEY_LOW: f32 = 40.0;
/// Where a note's first partials lie above it, and how much each tells of it.
const PARTIALS: [(usize, f32); 5] = [(0, 1.0), (12, 0.6), (19, 0.45), (24, 0.3), (28, 0.2)];
/// The keys on which a tune is looked for.
const TUNE_KEYS: usize = 56;
/// A peak counts by as much as it stands above the bins this far from it.
const SKIRT: usize = 3;
/// An entry is at least this strong beside the strongest pitch that sounds.
const ENTRY_SHARE: f32 = 0.18;
/// Strengths are kept in a byte, as a fourth root of amplitude.
const BYTE_SCALE: f32 = 220.0;

/// How strongly each key sounds, as the square root of amplitude, which is close to loudness.
pub type Keys = [f32; KEYS];

/// The keys just after an onset.
pub struct StruckKeys {
    pub sounding: Keys,
    /// What was not there just before.
    pub new: Keys,
    /// What is new and stays for a tenth of a second, unlike a drum or the swing of a vibrato.
    pub held: Keys,
}

pub struct Tones {
    shape: SpectraShape,
    frames: Vec<[u8; KEYS]>,
    powers: Vec<f32>,
}

impl Tones {
    pub fn new(shape: SpectraShape) -> Self {
        Self { shape, frames: Vec::new(), powers: Vec::new() }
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
        self.frames.push(from_fn(byte));
        self.powers.push(spectrum[2..].iter().sum());
    }

    fn frame(&self, seconds: f64) -> &[u8; KEYS] {
        let index = (seconds / self.shape.hop_seconds).round();
        self.frames.get(index as usize).filter(|_| index >= 0.0).unwrap_or(&[0; KEYS])
    }

    /// The loudness of everything, drums included, just after `seconds`.
    pub fn decibels(&self, seconds: f64) -> f32 {
        let after = self.powers.iter().skip((seconds / self.shape.hop_seconds) as usize + 1);
        10.0 * after.take(5).sum::<f32>().max(1e-12).log10()
    }

    /// How strongly each key, and the whole sound, are heard over a span of seconds.
    pub fn mean(&self, seconds: Range<f64>) -> (Keys, f32) {
        let frame = |seconds: f64| (seconds / self.shape.hop_seconds).round() as usize + 1;
        let count = frame(seconds.end).saturating_sub(frame(seconds.start)).max(1);
        let (mut keys, mut whole) = ([0.0; KEYS], 0.0);
        for (bytes, power) in
            self.frames.iter().zip(&self.powers).skip(frame(seconds.start)).take(count)
        {
            keys = from_fn(|key| keys[key] + strength(bytes[key]) / count as f32);
            whole += power.sqrt().sqrt() / count as f32;
        }
        (keys, whole)
    }

    /// When a new pitch comes in clearly, as a bowed or sung note does with no attack.
    pub fn entries(&self) -> Vec<f64> {
        let seconds = |frame: usize| frame as f64 * self.shape.hop_seconds;
        let novelty = |frame| pitch(&self.struck(seconds(frame)).new).1;
        let novelties: Vec<_> = (0..self.frames.len()).map(novelty).collect();
        let entry = |(first, near): (usize, &[f32])| {
            let [_, _, before, peak, after, _, _] = *near else { return None };
            if peak <= before || near.iter().any(|other| *other > peak) {
                return None;
            }
            let at = seconds(first + 3) + f64::from(summit(before, peak, after)) * seconds(1);
            let StruckKeys { sounding, held, .. } = self.struck(at);
            (pitch(&held).1 > ENTRY_SHARE * pitch(&sounding).1).then_some(at)
        };
        novelties.windows(7).enumerate().filter_map(entry).collect()
    }

    /// The strength of the pitch that comes in at `seconds`, beside that of the whole sound.
    pub fn purity(&self, seconds: f64) -> f32 {
        pitch(&self.struck(seconds).held).1 / self.mean(seconds..seconds + 0.1).1.max(1e-6)
    }

    pub fn struck(&self, seconds: f64) -> StruckKeys {
        let [b4, b3, b2, b1, a1, a2, a3, a4] =
            [-0.115, -0.09, -0.065, -0.04, 0.04, 0.065, 0.09, 0.115]
                .map(|it| self.frame(seconds + it));
        let sounding: Keys = from_fn(|key| 0.5 * (strength(a1[key]) + strength(a2[key])));
        let new = from_fn(|key| (sounding[key] - strength(b1[key].max(b2[key]))).max(0.0));
        let held = from_fn(|key| {
            let before = b1[key].max(b2[key]).max(b3[key]).max(b4[key]);
            (strength(a2[key].min(a3[key]).min(a4[key])) - strength(before)).max(0.0)
        });
        StruckKeys { sounding, new, held }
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
        let (before, full) = (strength_after(-SETTLED), strength_after(SETTLED));
        // A key that was sounding already goes on after this note has ended.
        let least = (0.7 * full).max(0.5 * (before + full));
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

/// Ears follow the upper voices, so the bass counts for less.
pub fn prominence(key: usize) -> f32 {
    (0.35 + key as f32 / 42.0).min(1.0)
}

/// The key whose partials best explain `keys`, and their strength.
pub fn pitch(keys: &Keys) -> (usize, f32) {
    let mut sums = [0.0; TUNE_KEYS];
    for (up, share) in PARTIALS {
        sums.iter_mut().zip(&keys[up..]).for_each(|(sum, partial)| *sum += share * partial);
    }
    let saliences = sums.iter().enumerate().map(|(key, sum)| (key, sum * prominence(key)));
    saliences.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
}
