//! Horns. A reed or a pair of lips shuts for a moment in each period, and the bore does the rest.

use std::f32::consts::TAU;

use super::{Body, Family, Instrument, Stroke, Vibrato, Voice};
use crate::dsp::FilterShape::{BandPass, HighPass, LowPass, Peak};
use crate::dsp::{self, BLOCK, BLOCK_SECONDS, Block, Filter, Noise, Saw, Sweep};

/// Above this velocity the player starts to hum into the horn.
const GROWL_FROM: f32 = 0.86;
/// A shorter note is hit in the middle, and a longer one is lipped up to.
const SCOOPED_SECONDS: f32 = 0.3;

pub const TENOR_SAX: Instrument = Instrument {
    name: "tenor-sax",
    family: Family::Wind,
    voice: |stroke| {
        Horn {
            shut: 0.000_85,
            corner: 6_500.0,
            speak: 0.011,
            breath: 0.5,
            scoop: 0.9,
            vibrato: 0.26,
            growl: 0.6,
        }
        .voice(stroke)
    },
    release: 0.07,
    staccato: 0.55,
    trim_db: -17.5,
    low: 50,
    reverb: 0.25,
    body: Body { life: 0.004, depth: 0.5, width: 0.35 },
    // The chest of the bore, the honk where the open holes stop reflecting, and the reed's edge.
    tone: &[
        HighPass(105.0, 0.8),
        Peak(560.0, 1.1, 2.5),
        Peak(1_550.0, 2.0, 4.0),
        Peak(2_900.0, 1.6, 4.0),
        LowPass(7_500.0, 0.6),
    ],
    ..Instrument::PLAIN
};

pub const MUTED_TRUMPET: Instrument = Instrument {
    name: "muted-trumpet",
    voice: |stroke| {
        Horn {
            shut: 0.000_3,
            corner: 7_500.0,
            speak: 0.002_5,
            breath: 0.2,
            scoop: 0.4,
            vibrato: 0.12,
            growl: 0.3,
        }
        .voice(stroke)
    },
    trim_db: -15.0,
    low: 60,
    reverb: 0.35,
    body: Body { life: 0.003, depth: 0.6, width: 0.35 },
    // The mute keeps the fundamental in, and rings itself.
    tone: &[
        HighPass(620.0, 0.7),
        Peak(1_750.0, 2.2, 8.0),
        Peak(3_700.0, 2.5, 4.0),
        LowPass(7_000.0, 0.6),
    ],
    ..TENOR_SAX
};

#[derive(Clone, Copy)]
struct Horn {
    /// Seconds for which the reed is shut. It is the same at any pitch, so it makes formants.
    shut: f32,
    /// How far the tone opens at full force, in hertz.
    corner: f32,
    /// Seconds for a note to speak.
    speak: f32,
    breath: f32,
    /// In semitones.
    scoop: f32,
    vibrato: f32,
    /// The depth of the hum's beating at full force.
    growl: f32,
}

struct Blown {
    horn: Horn,
    stroke: Stroke,
    /// The reed's shutting and its opening.
    edges: [Saw; 2],
    vibrato: Vibrato,
    /// In semitones: where the note starts from, and the slow, random part of its pitch.
    scoop: f32,
    drift: f32,
    /// In turns.
    hum: f32,
    level: f32,
    corner: Sweep,
    air: Filter,
    noise: Noise,
}

impl Horn {
    fn voice(self, stroke: &Stroke) -> Box<dyn Voice> {
        let mut noise = Noise::new(stroke.seed);
        let shut = (self.shut * stroke.hertz()).min(0.4) * u32::MAX as f32;
        let is_scooped = stroke.seconds > SCOOPED_SECONDS && !stroke.marks.slide;
        let scoop = self.scoop * if is_scooped { noise.between(0.6, 1.0) } else { 0.2 };
        let (hertz, wait) = (noise.between(4.8, 5.4), (stroke.seconds * 0.4).clamp(0.24, 0.7));
        Box::new(Blown {
            horn: self,
            stroke: *stroke,
            edges: [0, shut as u32].map(|phase| Saw::new(stroke.hertz(), phase)),
            vibrato: Vibrato { semitones: self.vibrato, hertz, wait },
            scoop,
            drift: 0.0,
            hum: 0.0,
            level: 0.0,
            corner: Sweep::default(),
            air: Filter::new(BandPass(2_600.0, 0.6)),
            noise,
        })
    }
}

impl Blown {
    /// How hard the player blows: the tongue lets go, the note leans in, and the air runs out.
    fn pressure(&self, time: f32) -> f32 {
        let Stroke { marks, seconds, .. } = self.stroke;
        let tongue = if marks.accent || marks.short { 0.4 } else { 0.12 };
        let through = (time / seconds).min(1.0);
        let swell = seconds.min(1.0) * through * (1.0 - through * 1.25);
        (1.0 - dsp::fall(time, self.horn.speak)) * (0.85 + swell + tongue * dsp::fall(time, 0.06))
    }

    /// The gain that the hum beats with. A voice is unsteady, which makes it rough and not a tone.
    fn growl(&mut self, time: f32) -> f32 {
        let push = dsp::ease((self.stroke.velocity - GROWL_FROM) / (1.0 - GROWL_FROM));
        self.hum = (self.hum + self.noise.between(35.0, 95.0) * BLOCK_SECONDS).fract();
        1.0 + self.horn.growl * push * dsp::ease(time / 0.08) * (TAU * self.hum).sin()
    }
}

impl Voice for Blown {
    fn render(&mut self, time: f32, out: &mut [Block; 2]) {
        let Stroke { velocity, seconds, marks, .. } = self.stroke;
        self.drift += 0.03 * (self.noise.sample() * 0.35 - self.drift);
        let droop = dsp::ease((time - seconds) / 0.07) * 0.5;
        let lip = self.drift - self.scoop * dsp::fall(time, 0.04) - droop;
        let aimed = self.stroke.hertz_at(time, self.vibrato);
        let hertz = aimed * (lip / 12.0).exp2();
        self.edges[0].add_to(&mut out[0], hertz, 1.0);
        self.edges[1].add_to(&mut out[0], hertz, -0.7);

        // The jaw makes the vibrato, so a flat note is a darker and softer one too.
        let jaw = 1.0 + (9.0 * (aimed / self.stroke.hertz() - 1.0)).clamp(-0.25, 0.15);
        let pressure = self.pressure(time + BLOCK_SECONDS) * jaw;
        let corner = 450.0 + hertz + self.horn.corner * (pressure * velocity).powi(3).min(1.2);
        // Air gets past the reed only while it is open. Soft notes are the breathiest.
        let chiff = if marks.slide { 0.0 } else { 1.6 * dsp::fall(time, 0.025) };
        let breath = self.horn.breath * (0.55 - 0.35 * velocity + 0.4 * chiff);
        let mut air = [0.0; BLOCK];
        for ((air, wave), noise) in air.iter_mut().zip(out[0]).zip(self.noise.block()) {
            *air = self.air.step(noise * (0.6 + wave));
        }
        self.corner.run(corner, 0.6, out);
        dsp::add(&mut out[0], &air, breath);

        // Blowing harder makes a horn brighter more than it makes it louder.
        let level = pressure * velocity.powf(1.15) * self.growl(time);
        dsp::ramp(&mut out[0], self.level, level);
        self.level = level;
    }
}
