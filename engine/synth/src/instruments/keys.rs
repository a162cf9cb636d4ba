//! Keyboards and tuned percussion.

use std::f32::consts::PI;

use super::struck::{self, Knock, softened};
use super::{Body, Family, Instrument, Stroke, Voice};
use crate::dsp::FilterShape::{BandPass, HighPass, LowPass, Peak};
use crate::dsp::Resonance;

const KEYS: Instrument = Instrument { family: Family::Keys, stereo: true, ..Instrument::PLAIN };

pub const PIANO: Instrument = Instrument {
    name: "piano",
    voice: piano,
    release: 0.22,
    trim_db: -17.0,
    reverb: 0.25,
    body: Body { life: 0.014, depth: 0.5, width: 0.7 },
    tone: &[HighPass(45.0, 0.7), Peak(330.0, 0.8, -2.0), Peak(3_000.0, 0.7, 2.5)],
    ..KEYS
};

/// Stiff strings, so each partial is sharper than the last; a felt hammer an eighth of the way
/// along, which hardens with force; and unisons that beat and trade a quick decay for a long one.
fn piano(stroke: &Stroke) -> Box<dyn Voice> {
    let (pitch, key) = (stroke.hertz(), stroke.key as f32);
    let stiffness = 3.2e-4 * ((key - 60.0).max(-18.0) / 8.5).exp2();
    let felt = (500.0 + 3_000.0 * stroke.velocity.powi(2)) * (pitch / 262.0).powf(0.35);
    let life = 4.2 * (pitch / 131.0).powf(-0.62);
    // In the treble the hammer stays on the string for most of a period, and damps the overtones.
    let slope = 1.15 + 0.55 * (pitch / 262.0).log2().max(0.0);
    let count = ((10_000.0 / pitch) as usize).clamp(3, 48);
    let knock = Knock { band: LowPass(700.0 + pitch * 0.5, 0.9), gain: 0.9, life: 0.014 };
    let level = (pitch / 262.0).powf(0.12) / softened(pitch, felt).sqrt();
    struck::voice(stroke, count, knock, |n, noise| {
        let hertz = pitch * n * ((1.0 + stiffness * n * n) / (1.0 + stiffness)).sqrt();
        let hammer = (0.12 + (PI * n * 0.122).sin().abs()) * 2.0 / n.powf(slope);
        // The soundboard is too small to radiate the lowest fundamentals.
        let radiated = 1.0 - softened(hertz, 75.0);
        Resonance {
            hertz,
            gain: level * hammer * softened(hertz, felt) * radiated * noise.between(0.8, 1.1),
            phase: noise.sample(),
            life: 1.0 / (1.0 / life + (hertz / 2_600.0).powi(2) * 0.9 + n * 0.012),
            prompt: noise.between(0.55, 0.72),
            beating: hertz.min(1_500.0) * noise.between(0.0002, 0.0009),
        }
    })
}

pub const ELECTRIC_PIANO: Instrument = Instrument {
    name: "electric-piano",
    voice: electric_piano,
    release: 0.12,
    trim_db: -16.0,
    body: Body { life: 0.008, depth: 0.4, width: 1.0 },
    tone: &[HighPass(90.0, 0.7), Peak(300.0, 0.8, -3.0)],
    ..KEYS
};

/// A tine swings past a pickup, which barks when it swings wide, and pings as it is struck.
fn electric_piano(stroke: &Stroke) -> Box<dyn Voice> {
    let pitch = stroke.hertz();
    let bark = (0.2 + 0.45 * stroke.velocity) * (pitch / 262.0).powf(-0.2);
    let life = 1.9 * (pitch / 262.0).powf(-0.5);
    let knock = Knock { band: BandPass(1_200.0, 0.7), gain: 0.3, life: 0.005 };
    struck::voice(stroke, 9, knock, |n, noise| {
        let (ratio, gain, life) = match n as u8 {
            8 => (7.1, 0.16 * stroke.velocity, 0.12),
            9 => (18.6, 0.07 * stroke.velocity, 0.035),
            _ => (n, bark.powf(n - 1.0), life / n.powf(0.8)),
        };
        Resonance {
            hertz: pitch * ratio,
            gain,
            phase: noise.sample(),
            life,
            prompt: 0.35,
            beating: 0.0,
        }
    })
}

pub const ORGAN: Instrument = Instrument {
    name: "organ",
    voice: organ,
    release: 0.04,
    trim_db: -27.0,
    body: Body { life: 0.006, depth: 0.6, width: 1.0 },
    tone: &[HighPass(110.0, 0.7), LowPass(7_000.0, 0.7)],
    ..KEYS
};

/// Drawbars, each with the sidebands of a turning speaker.
fn organ(stroke: &Stroke) -> Box<dyn Voice> {
    const DRAWBARS: [(f32, f32); 6] =
        [(1.0, 0.8), (2.0, 0.65), (3.0, 0.55), (4.0, 0.3), (6.0, 0.18), (8.0, 0.14)];
    let knock = Knock { band: BandPass(2_400.0, 0.6), gain: 0.5, life: 0.004 };
    struck::voice(stroke, 3 * DRAWBARS.len(), knock, |n, noise| {
        let (ratio, level) = DRAWBARS[(n as usize - 1) / 3];
        let side = (n - 1.0) % 3.0 - 1.0;
        let gain = if side == 0.0 { level } else { level * (0.07 * ratio).min(0.4) };
        let hertz = stroke.hertz() * ratio + 6.3 * side;
        Resonance { hertz, gain, phase: noise.sample(), life: 100.0, ..Resonance::default() }
    })
}

/// A bar or skin whose modes are a list of ratio, gain and seconds of life.
fn mallet(
    stroke: &Stroke,
    knock: Knock,
    stretch: f32,
    modes: &[(f32, f32, f32)],
) -> Box<dyn Voice> {
    struck::voice(stroke, modes.len(), knock, |n, _| {
        let (ratio, gain, life) = modes[n as usize - 1];
        let gain = if ratio > 1.0 { gain * (0.4 + 0.75 * stroke.velocity) } else { gain };
        let (hertz, life) = (stroke.hertz() * ratio, life * stretch);
        Resonance { hertz, gain, phase: 0.0, life, prompt: 0.3, beating: 0.0 }
    })
}

pub const BELLS: Instrument = Instrument {
    name: "bells",
    voice: |stroke| {
        let knock = Knock { band: HighPass(5_000.0, 0.7), gain: 0.3, life: 0.002 };
        let modes = [(1.0, 1.0, 0.9), (2.76, 0.22, 0.25), (5.4, 0.14, 0.09), (8.93, 0.08, 0.04)];
        mallet(stroke, knock, 1.0, &modes)
    },
    release: 1.2,
    trim_db: -16.0,
    low: 76,
    reverb: 0.4,
    ..KEYS
};

pub const MARIMBA: Instrument = Instrument {
    name: "marimba",
    voice: |stroke| {
        let knock = Knock { band: BandPass(1_400.0, 0.8), gain: 0.7, life: 0.004 };
        let modes = [(1.0, 1.0, 0.3), (3.99, 0.45, 0.08), (9.9, 0.2, 0.025)];
        mallet(stroke, knock, (stroke.hertz() / 262.0).powf(-0.6), &modes)
    },
    release: 0.45,
    trim_db: -10.0,
    low: 60,
    ..KEYS
};

pub const TIMPANI: Instrument = Instrument {
    name: "timpani",
    voice: |stroke| {
        let knock = Knock { band: LowPass(900.0, 0.7), gain: 2.5, life: 0.02 };
        let modes = [
            (0.82, 0.5, 0.07),
            (1.0, 1.0, 0.7),
            (1.5, 0.6, 0.55),
            (1.99, 0.4, 0.45),
            (2.46, 0.22, 0.3),
            (2.92, 0.14, 0.2),
            (3.4, 0.1, 0.12),
        ];
        mallet(stroke, knock, 1.0, &modes)
    },
    release: 1.2,
    damped: 0.4,
    trim_db: -17.0,
    low: 40,
    reverb: 0.4,
    stereo: false,
    ..KEYS
};
