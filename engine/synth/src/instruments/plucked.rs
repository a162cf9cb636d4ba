//! Strings that are plucked and never bent.

use std::f32::consts::PI;

use super::struck::{self, Knock, softened};
use super::{Amp, Body, Family, Instrument, Stroke, Voice};
use crate::dsp::FilterShape::{BandPass, HighPass, LowPass, Peak};
use crate::dsp::Resonance;

const PLUCKED: Instrument = Instrument { family: Family::Plucked, ..Instrument::PLAIN };

struct Pluck {
    /// How far along the string.
    place: f32,
    /// Where the finger or pick stops exciting partials, in hertz at full force.
    corner: f32,
    /// How steeply the partials fall away: 1 as a pickup hears them, 2 as the string moves.
    slope: f32,
    /// Seconds that the fundamental of A2 lasts.
    life: f32,
    /// A partial at this frequency dies ten times a second faster.
    loss: f32,
    knock: f32,
}

impl Pluck {
    fn voice(&self, stroke: &Stroke) -> Box<dyn Voice> {
        let pitch = stroke.hertz();
        let corner = (self.corner * (0.3 + 0.7 * stroke.velocity)).max(pitch * 1.2);
        let life =
            self.life * (pitch / 110.0).powf(-0.45) * if stroke.marks.short { 0.3 } else { 1.0 };
        let count = ((corner * 3.5 / pitch) as usize).clamp(4, 44);
        let knock = Knock { band: BandPass(corner, 0.6), gain: self.knock, life: 0.006 };
        let place = self.place * (0.94 + (stroke.seed % 13) as f32 * 0.01);
        struck::voice(stroke, count, knock, |n, noise| {
            let hertz = pitch * n * (1.0 + 2e-5 * (n * n - 1.0));
            let shape = (PI * n * place).sin() / (PI * place).sin() / n.powf(self.slope);
            Resonance {
                hertz,
                gain: shape * softened(hertz, corner),
                phase: 0.04 * n * noise.sample(),
                life: 1.0 / (1.0 / life + 10.0 * (hertz / self.loss).powf(1.5)),
                prompt: 0.4,
                beating: hertz.min(1_000.0) * 0.0004,
            }
        })
    }
}

pub const BASS: Instrument = Instrument {
    name: "bass",
    voice: |s| {
        Pluck { place: 0.17, corner: 2_600.0, slope: 1.35, life: 2.6, loss: 2_600.0, knock: 0.25 }
            .voice(s)
    },
    release: 0.04,
    trim_db: -7.0,
    low: 28,
    reverb: 0.0,
    amp: Some(Amp { tighten: 20.0, gains: [0.8, 0.8] }),
    tone: &[HighPass(36.0, 0.7), Peak(900.0, 0.9, 4.0), LowPass(4_000.0, 0.7)],
    ..PLUCKED
};

pub const UPRIGHT_BASS: Instrument = Instrument {
    name: "upright-bass",
    voice: |s| {
        Pluck { place: 0.21, corner: 1_300.0, slope: 1.5, life: 0.9, loss: 900.0, knock: 0.6 }
            .voice(s)
    },
    release: 0.07,
    trim_db: -11.0,
    low: 28,
    reverb: 0.06,
    body: Body { life: 0.012, depth: 0.7, width: 0.3 },
    tone: &[HighPass(42.0, 0.7), Peak(105.0, 1.5, 3.0), Peak(750.0, 1.0, 4.0)],
    ..PLUCKED
};

pub const ACOUSTIC_GUITAR: Instrument = Instrument {
    name: "acoustic-guitar",
    voice: |s| {
        Pluck { place: 0.11, corner: 6_500.0, slope: 1.45, life: 1.8, loss: 6_500.0, knock: 0.35 }
            .voice(s)
    },
    release: 0.12,
    strum: 0.006,
    trim_db: -22.0,
    low: 52,
    body: Body { life: 0.012, depth: 0.7, width: 0.6 },
    tone: &[
        HighPass(85.0, 0.7),
        Peak(200.0, 3.0, 3.0),
        Peak(600.0, 0.8, -3.0),
        Peak(4_000.0, 0.5, 5.0),
    ],
    ..PLUCKED
};

pub const HARP: Instrument = Instrument {
    name: "harp",
    voice: |s| {
        Pluck { place: 0.3, corner: 3_200.0, slope: 1.55, life: 2.0, loss: 3_200.0, knock: 0.12 }
            .voice(s)
    },
    release: 0.9,
    strum: 0.018,
    trim_db: -14.0,
    reverb: 0.4,
    stereo: true,
    body: Body { life: 0.012, depth: 0.5, width: 0.8 },
    tone: &[HighPass(70.0, 0.7), Peak(2_500.0, 0.5, 4.0)],
    ..PLUCKED
};

pub const PIZZICATO: Instrument = Instrument {
    name: "pizzicato",
    voice: |s| {
        Pluck { place: 0.23, corner: 2_200.0, slope: 1.55, life: 0.33, loss: 1_300.0, knock: 0.3 }
            .voice(s)
    },
    release: 0.3,
    strum: 0.004,
    trim_db: -12.0,
    reverb: 0.4,
    stereo: true,
    body: Body { life: 0.014, depth: 0.9, width: 0.8 },
    tone: &[HighPass(60.0, 0.7), Peak(470.0, 2.0, 3.0), Peak(2_400.0, 1.0, 5.0)],
    ..PLUCKED
};
