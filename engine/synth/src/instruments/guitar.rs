//! Electric guitars: a wave that travels round a string, read by a pickup.

use super::{Amp, Body, Family, Instrument, Stroke, Vibrato, Voice};
use crate::dsp::Shape::{HighPass, LowPass, Peak};
use crate::dsp::{self, BLOCK, Block, Filter, Noise, RATE};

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
        Peak(2_800.0, 1.0, 4.0),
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
        Peak(650.0, 0.7, -5.0),
        Peak(2_600.0, 1.0, 4.0),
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
        Peak(2_600.0, 0.8, 2.0),
        LowPass(5_000.0, 0.9),
        LowPass(7_500.0, 0.6),
    ],
    ..GUITAR
};

struct Wire {
    wave: Vec<f32>,
    head: usize,
    /// Samples for one trip along the string and back.
    period: f32,
    detune: f32,
    /// The last two samples to reach the bridge.
    bridge: [f32; 2],
    /// The share of each neighbour that the bridge blurs into a sample.
    blur: f32,
    kept: f32,
    pickup: Filter,
}

impl Wire {
    fn plucked(stroke: &Stroke, life: f32, detune: f32, noise: &mut Noise) -> Self {
        let period = RATE / (stroke.hertz_at(0.0, Vibrato::NONE) * detune);
        let muted = stroke.marks.short;
        let size = ((RATE / stroke.hertz() * 2.4) as usize + 8).next_power_of_two();
        // A fret shortens the string, and leaves the pick and the pickup nearer to its middle.
        let fretted = (stroke.hertz() / 260.0).clamp(1.0, 2.6);
        let (pick, pickup) = (noise.between(0.11, 0.16) * fretted, 0.1 * fretted);
        // The slope of a plucked string is two flat stretches. A pickup hears it twice, out of step.
        let slope = |x: f32| if x.rem_euclid(1.0) < pick { 1.0 - pick } else { -pick };
        let scrape: Vec<_> = (0..period as usize + 1).map(|_| 0.16 * noise.sample()).collect();
        let mean = scrape.iter().sum::<f32>() / scrape.len() as f32;
        let shape = |index: usize| {
            let x = (index as f32 - size as f32) / period - 0.02;
            let grain = scrape[(x.rem_euclid(1.0) * period) as usize] - mean;
            (slope(x) - 0.55 * slope(x - pickup) + grain) * stroke.loudness()
        };
        let mut wave: Vec<_> = (0..size).map(shape).collect();
        let edge = if muted { 1_100.0 } else { 1_500.0 + 4_500.0 * stroke.velocity };
        Filter::new(LowPass(edge.max(stroke.hertz() * 2.0), 0.55)).run(&mut wave);
        let life = if muted { 0.075 } else { life };
        Self {
            bridge: [0, 1].map(|back| wave[size - period as usize - back]),
            wave,
            head: 0,
            period,
            detune,
            blur: if muted { 0.25 } else { (period / 2_600.0).min(0.25) },
            kept: dsp::fall(period / RATE, life),
            pickup: Filter::new(LowPass(4_200.0, 1.4)),
        }
    }

    fn render(&mut self, hertz: f32, out: &mut Block) {
        let glide = (RATE / (hertz * self.detune) - self.period) / BLOCK as f32;
        let mask = self.wave.len() - 1;
        for sample in out {
            self.period += glide;
            // The bridge's blur is a sample late, which is part of the trip.
            let delay = self.period - 1.0;
            let whole = delay as i32;
            let index = self.head.wrapping_sub(whole as usize);
            let near = [1, 0, -1, -2].map(|by| self.wave[index.wrapping_add_signed(by) & mask]);
            let arriving = interpolate(near, delay - whole as f32);
            let [before, earlier] = self.bridge;
            let leaving = (before + self.blur * (arriving + earlier - 2.0 * before)) * self.kept;
            self.bridge = [arriving, before];
            self.wave[self.head & mask] = leaving + 1e-18;
            self.head += 1;
            *sample = self.pickup.step(leaving);
        }
    }
}

/// The cubic through four samples, at `x` of the way from the second to the third.
fn interpolate([a, b, c, d]: [f32; 4], x: f32) -> f32 {
    let cubic = (d - a) * (1.0 / 6.0) + (b - c) * 0.5;
    let square = (a + c) * 0.5 - b;
    b + x * (c - b - square - cubic + x * (square + x * cubic))
}

struct Guitar {
    stroke: Stroke,
    vibrato: Vibrato,
    takes: Vec<Wire>,
}

fn guitar(stroke: &Stroke, takes: usize, life: f32, vibrato: Vibrato) -> Box<dyn Voice> {
    let mut noise = Noise::new(stroke.seed);
    let detunes: &[f32] = if takes == 1 { &[1.0] } else { &[0.9984, 1.0016] };
    let takes = detunes.iter().map(|&detune| Wire::plucked(stroke, life, detune, &mut noise));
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
