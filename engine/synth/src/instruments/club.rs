//! Dance synths. Velocity turns the filter's knob more than the volume's, so a crescendo is a sweep.

use std::f32::consts::TAU;

use super::{Instrument, Stroke, Vibrato, Voice};
use crate::dsp::FilterShape::{HighPass, LowPass, Peak};
use crate::dsp::{self, BLOCK_SECONDS, Block, Noise, Saw, Sweep};

pub const SUPERSAW: Instrument = Instrument {
    name: "supersaw",
    voice: |stroke| {
        const CIRCUIT: Circuit = Circuit {
            saws: &[
                (0, 0.0, 0.8),
                (0, -0.19, 0.55),
                (0, 0.12, 0.55),
                (0, 12.08, 0.3),
                (1, 0.0, 0.8),
                (1, 0.19, 0.55),
                (1, -0.12, 0.55),
                (1, 11.92, 0.3),
            ],
            corner: 1_900.0,
            snap: (1.7, 0.11),
            wobble: 0.9,
            resonance: 2.2,
            drive: 0.5,
        };
        CIRCUIT.voice(stroke)
    },
    release: 0.08,
    trim_db: -13.0,
    low: 60,
    reverb: 0.28,
    stereo: true,
    tone: &[HighPass(170.0, 0.7), Peak(3_400.0, 1.0, -2.0), LowPass(11_000.0, 0.6)],
    ..Instrument::PLAIN
};

pub const ACID: Instrument = Instrument {
    name: "acid",
    voice: |stroke| {
        const CIRCUIT: Circuit = Circuit {
            saws: &[(0, 0.0, 1.0)],
            corner: 950.0,
            snap: (2.0, 0.085),
            wobble: 0.7,
            resonance: 6.5,
            drive: 1.3,
        };
        CIRCUIT.voice(stroke)
    },
    release: 0.025,
    trim_db: -11.0,
    low: 43,
    reverb: 0.1,
    tone: &[HighPass(90.0, 0.7), LowPass(7_000.0, 0.6)],
    ..Instrument::PLAIN
};

struct Circuit {
    /// Each one's channel, pitch in semitones and gain.
    saws: &'static [(usize, f32, f32)],
    /// Where the filter settles for middle C played `f`, in hertz.
    corner: f32,
    /// The octaves by which it opens as a note starts, and the seconds that it takes to close.
    snap: (f32, f32),
    /// The octaves by which it swings in a held note.
    wobble: f32,
    resonance: f32,
    drive: f32,
}

struct Swept {
    circuit: &'static Circuit,
    stroke: Stroke,
    saws: Vec<Saw>,
    filter: Sweep,
    level: f32,
}

impl Circuit {
    fn voice(&'static self, stroke: &Stroke) -> Box<dyn Voice> {
        let mut noise = Noise::new(stroke.seed);
        let saw = |&(_, semitones, _): &(usize, f32, f32)| {
            let phase = if semitones == 0.0 { 0 } else { noise.bits() };
            Saw::new(stroke.hertz() * (semitones / 12.0).exp2(), phase)
        };
        let saws = self.saws.iter().map(saw).collect();
        let filter = Sweep::default();
        Box::new(Swept { circuit: self, stroke: *stroke, saws, filter, level: 0.0 })
    }
}

impl Voice for Swept {
    fn render(&mut self, time: f32, out: &mut [Block; 2]) {
        let Circuit { saws, corner, snap: (snap, closing), wobble, resonance, drive } =
            *self.circuit;
        let Stroke { velocity, marks, .. } = self.stroke;
        let hertz = self.stroke.hertz_at(time, Vibrato::NONE);
        for (saw, &(channel, semitones, gain)) in self.saws.iter_mut().zip(saws) {
            saw.add_to(&mut out[channel], hertz * (semitones / 12.0).exp2(), gain);
        }
        // A slide does not strike the envelope again.
        let snap = snap * if marks.slide { 0.4 } else { 1.0 } * dsp::fall(time, closing);
        let wobble = wobble * dsp::ease((time - 0.15) / 0.3) * (TAU * 1.9 * time).sin();
        let octaves = 4.5 * (velocity - 0.8) + snap + wobble;
        let corner = corner * octaves.exp2() * (hertz / 262.0).sqrt();
        self.filter.run(corner.clamp(hertz * 1.5, 14_000.0), resonance, out);

        let risen = 1.0 - dsp::fall(time + BLOCK_SECONDS, 0.001);
        let level = risen * (0.8 + 0.2 * dsp::fall(time, 0.12)) * velocity.powf(0.7);
        for side in out {
            side.iter_mut().for_each(|sample| *sample = dsp::saturate(*sample * drive) / drive);
            dsp::ramp(side, self.level, level);
        }
        self.level = level;
    }
}
