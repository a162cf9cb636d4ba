//! Subtractive voices: a few sawtooths through a swept filter.

use super::{Body, Instrument, Stroke, Vibrato, Voice};
use crate::dsp::FilterShape::{HighPass, Peak};
use crate::dsp::{self, BLOCK_SECONDS, Block, Noise, Saw, Sweep};

/// One oscillator: its channel, pitch in semitones, gain, and pulse width or 0 for a sawtooth.
type Oscillator = (usize, f32, f32, f32);

struct Patch {
    oscillators: &'static [Oscillator],
    vibrato: Vibrato,
    /// Seconds to rise.
    attack: f32,
    /// Seconds to settle, and the level settled on.
    decay: (f32, f32),
    /// The filter's corner for middle C when settled, and how far above that it opens, in hertz.
    corner: (f32, f32),
    resonance: f32,
}

pub const SYNTH_BASS: Instrument = Instrument {
    name: "synth-bass",
    voice: |stroke| {
        const PATCH: Patch = Patch {
            oscillators: &[(0, 0.0, 0.7, 0.0), (0, 0.0, 0.5, 0.5), (0, 12.06, 0.25, 0.0)],
            vibrato: Vibrato::NONE,
            attack: 0.001,
            decay: (0.09, 0.7),
            corner: (750.0, 4_500.0),
            resonance: 1.3,
        };
        PATCH.voice(stroke)
    },
    release: 0.03,
    trim_db: -14.0,
    low: 28,
    reverb: 0.0,
    tone: &[HighPass(34.0, 0.7), Peak(280.0, 1.0, -2.0)],
    ..Instrument::PLAIN
};

pub const PAD: Instrument = Instrument {
    name: "pad",
    voice: |stroke| {
        const PATCH: Patch = Patch {
            oscillators: &[
                (0, -0.09, 1.0, 0.0),
                (0, 0.05, 0.8, 0.0),
                (1, 0.09, 1.0, 0.0),
                (1, -0.04, 0.8, 0.0),
            ],
            vibrato: Vibrato::NONE,
            attack: 0.14,
            decay: (1.2, 0.85),
            corner: (1_900.0, 2_200.0),
            resonance: 0.7,
        };
        PATCH.voice(stroke)
    },
    release: 0.55,
    trim_db: -21.0,
    reverb: 0.5,
    stereo: true,
    tone: &[HighPass(150.0, 0.7), Peak(400.0, 0.8, -2.0)],
    ..Instrument::PLAIN
};

pub const SYNTH_LEAD: Instrument = Instrument {
    name: "synth-lead",
    voice: |stroke| {
        const PATCH: Patch = Patch {
            oscillators: &[(0, 0.0, 0.7, 0.42), (0, 0.06, 0.3, 0.0), (0, -0.06, 0.3, 0.0)],
            vibrato: Vibrato { semitones: 0.2, hertz: 5.7, wait: 0.22 },
            attack: 0.002,
            decay: (0.16, 0.75),
            corner: (2_600.0, 4_500.0),
            resonance: 0.95,
        };
        PATCH.voice(stroke)
    },
    release: 0.07,
    trim_db: -14.0,
    low: 67,
    reverb: 0.25,
    body: Body { life: 0.012, depth: 0.35, width: 1.0 },
    tone: &[HighPass(160.0, 0.7)],
    ..Instrument::PLAIN
};

pub const SYNTH_PLUCK: Instrument = Instrument {
    name: "synth-pluck",
    voice: |stroke| {
        const PATCH: Patch = Patch {
            oscillators: &[(0, -0.04, 0.8, 0.3), (1, 0.04, 0.8, 0.3)],
            vibrato: Vibrato::NONE,
            attack: 0.001,
            decay: (0.085, 0.12),
            corner: (700.0, 7_000.0),
            resonance: 1.4,
        };
        PATCH.voice(stroke)
    },
    release: 0.12,
    trim_db: -12.0,
    low: 60,
    reverb: 0.3,
    stereo: true,
    tone: &[HighPass(150.0, 0.7)],
    ..Instrument::PLAIN
};

pub const BRASS: Instrument = Instrument {
    name: "brass",
    voice: |stroke| {
        const PATCH: Patch = Patch {
            oscillators: &[
                (0, -0.05, 1.0, 0.0),
                (0, 0.04, 0.5, 0.0),
                (1, 0.05, 1.0, 0.0),
                (1, -0.03, 0.5, 0.0),
            ],
            vibrato: Vibrato { semitones: 0.08, hertz: 5.0, wait: 0.25 },
            attack: 0.016,
            decay: (0.2, 0.7),
            corner: (2_000.0, 4_200.0),
            resonance: 0.8,
        };
        PATCH.voice(stroke)
    },
    release: 0.09,
    trim_db: -19.0,
    low: 58,
    reverb: 0.3,
    stereo: true,
    body: Body { life: 0.003, depth: 0.4, width: 0.6 },
    tone: &[HighPass(200.0, 0.6), Peak(1_250.0, 1.0, 5.0)],
    ..Instrument::PLAIN
};

pub const ACCORDION: Instrument = Instrument {
    name: "accordion",
    voice: |stroke| {
        const PATCH: Patch = Patch {
            oscillators: &[(0, 0.0, 0.8, 0.22), (0, 0.11, 0.4, 0.27), (0, -0.11, 0.4, 0.18)],
            vibrato: Vibrato::NONE,
            attack: 0.014,
            decay: (0.3, 0.95),
            corner: (4_200.0, 500.0),
            resonance: 0.6,
        };
        PATCH.voice(stroke)
    },
    release: 0.06,
    trim_db: -18.0,
    body: Body { life: 0.003, depth: 0.7, width: 0.6 },
    tone: &[HighPass(170.0, 0.7), Peak(1_500.0, 1.0, 2.0)],
    ..Instrument::PLAIN
};

struct Subtractive {
    patch: &'static Patch,
    stroke: Stroke,
    /// Each with its channel, its ratio to the note's pitch and its gain.
    saws: Vec<(Saw, usize, f32, f32)>,
    filter: Sweep,
    level: f32,
}

impl Patch {
    fn voice(&'static self, stroke: &Stroke) -> Box<dyn Voice> {
        let mut noise = Noise::new(stroke.seed);
        let mut saws = Vec::new();
        for &(channel, semitones, gain, width) in self.oscillators {
            let ratio = (semitones / 12.0).exp2();
            // Oscillators in unison start together, or the note's weight would be left to chance.
            let phase = if semitones == 0.0 { 0 } else { noise.bits() };
            let saw = |phase| Saw::new(stroke.hertz() * ratio, phase);
            saws.push((saw(phase), channel, ratio, gain));
            if width > 0.0 {
                let later = phase.wrapping_add((width * u32::MAX as f32) as u32);
                saws.push((saw(later), channel, ratio, -gain));
            }
        }

        Box::new(Subtractive {
            patch: self,
            stroke: *stroke,
            saws,
            filter: Sweep::default(),
            level: 0.0,
        })
    }
}

impl Voice for Subtractive {
    fn render(&mut self, time: f32, out: &mut [Block; 2]) {
        let Patch { vibrato, attack, decay: (decay, sustain), corner, resonance, .. } = *self.patch;
        let hertz = self.stroke.hertz_at(time, vibrato);
        for (saw, channel, ratio, gain) in &mut self.saws {
            saw.add_to(&mut out[*channel], hertz * *ratio, *gain);
        }
        let risen = 1.0 - dsp::fall(time + BLOCK_SECONDS, attack);
        let unsettled = dsp::fall(time, decay);
        let level = risen * (sustain + (1.0 - sustain) * unsettled) * self.stroke.loudness();
        let force = (self.stroke.velocity / 0.8).powf(1.5) * (0.3 + 0.7 * risen);
        let corner = (corner.0 + corner.1 * unsettled) * force * (hertz / 262.0).sqrt();
        self.filter.run(corner.max(hertz), resonance, out);
        out.iter_mut().for_each(|out| dsp::ramp(out, self.level, level));
        self.level = level;
    }
}
