//! Electric guitars: strings, an amp and a speaker cabinet.

use super::waveguide::Waveguide;
use super::{Amp, Body, Family, Instrument, Stroke, Vibrato, Voice};
use crate::dsp::FilterShape::{HighPass, LowPass, Peak};
use crate::dsp::{self, Block, Noise};

const GUITAR: Instrument = Instrument {
    family: Family::Plucked,
    release: 0.035,
    // A short note is muted with the palm instead.
    staccato: 0.85,
    body: Body { life: 0.002, depth: 0.45, width: 0.3 },
    ..Instrument::PLAIN
};

pub const CLEAN_GUITAR: Instrument = Instrument {
    name: "clean-guitar",
    voice: |stroke| guitar(stroke, 1, 2.0, Vibrato { semitones: 0.1, hertz: 5.2, wait: 0.3 }),
    release: 0.09,
    strum: 0.004,
    trim_db: -7.0,
    amp: Some(Amp { tighten: 90.0, gains: [1.4, 0.9] }),
    body: Body { life: 0.006, depth: 0.45, width: 0.9 },
    tone: &[
        HighPass(110.0, 0.7),
        Peak(500.0, 0.7, -2.5),
        Peak(2_800.0, 1.0, 2.0),
        LowPass(7_000.0, 0.7),
    ],
    ..GUITAR
};

/// Two takes, one through an amp on each side.
pub const RHYTHM_GUITAR: Instrument = Instrument {
    name: "rhythm-guitar",
    voice: |stroke| guitar(stroke, 2, 2.5, Vibrato::NONE),
    strum: 0.002,
    trim_db: -22.0,
    low: 40,
    reverb: 0.07,
    stereo: true,
    amp: Some(Amp { tighten: 220.0, gains: [15.0, 3.2] }),
    tone: &[
        HighPass(95.0, 1.1),
        Peak(270.0, 1.0, 4.0),
        Peak(750.0, 0.8, -4.0),
        Peak(2_400.0, 1.0, 1.5),
        LowPass(5_200.0, 1.0),
        LowPass(7_000.0, 0.6),
    ],
    ..GUITAR
};

pub const LEAD_GUITAR: Instrument = Instrument {
    name: "lead-guitar",
    voice: |stroke| guitar(stroke, 1, 4.0, Vibrato { semitones: 0.33, hertz: 5.6, wait: 0.22 }),
    release: 0.025,
    trim_db: -19.0,
    reverb: 0.25,
    amp: Some(Amp { tighten: 320.0, gains: [18.0, 2.6] }),
    body: Body { life: 0.003, depth: 0.3, width: 0.6 },
    tone: &[
        HighPass(140.0, 0.7),
        Peak(380.0, 0.8, 2.5),
        LowPass(5_000.0, 0.9),
        LowPass(7_500.0, 0.6),
    ],
    ..GUITAR
};

struct Guitar {
    stroke: Stroke,
    vibrato: Vibrato,
    takes: Vec<Waveguide>,
}

fn guitar(stroke: &Stroke, takes: usize, life: f32, vibrato: Vibrato) -> Box<dyn Voice> {
    let mut noise = Noise::new(stroke.seed);
    let detunes: &[f32] = if takes == 1 { &[1.0] } else { &[0.9984, 1.0016] };
    let takes = detunes.iter().map(|&detune| Waveguide::plucked(stroke, life, detune, &mut noise));
    Box::new(Guitar { stroke: *stroke, vibrato, takes: takes.collect() })
}

impl Voice for Guitar {
    fn render(&mut self, time: f32, out: &mut [Block; 2]) {
        let hertz = self.stroke.hertz_at(time, self.vibrato);
        for (wire, out) in self.takes.iter_mut().zip(out) {
            wire.render(hertz, out);
            if time == 0.0 {
                dsp::ramp(out, 0.0, 1.0);
            }
        }
    }
}
