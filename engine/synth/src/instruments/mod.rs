//! The instruments. Each makes a voice for a note, and colours the sum of its voices.

mod amp;
mod bowed;
mod club;
mod drums;
mod guitar;
mod keys;
mod kit;
mod plucked;
mod struck;
mod synth;
mod waveguide;
mod wind;

use std::f32::consts::TAU;

pub use amp::{Amp, ValveAmp};
pub use bowed::VIOLIN;
pub use club::{ACID, SUPERSAW};
pub use drums::Drum;
pub use guitar::LEAD_GUITAR;
pub use kit::{Recipe, SoundBuilder};
pub use wind::TENOR_SAX;

use crate::dsp::{self, Block, CHUNK, Filter, FilterShape, Noise, RATE};

/// The lift that mastering gives to the top of every track.
const AIR: FilterShape = FilterShape::Shelf(4_500.0, 4.0);

pub const INSTRUMENTS: &[&Instrument] = &[
    &keys::PIANO,
    &keys::ELECTRIC_PIANO,
    &keys::ORGAN,
    &keys::BELLS,
    &keys::MARIMBA,
    &keys::TIMPANI,
    &bowed::VIOLIN,
    &bowed::STRINGS,
    &plucked::PIZZICATO,
    &plucked::HARP,
    &plucked::ACOUSTIC_GUITAR,
    &guitar::CLEAN_GUITAR,
    &guitar::RHYTHM_GUITAR,
    &guitar::LEAD_GUITAR,
    &plucked::BASS,
    &plucked::UPRIGHT_BASS,
    &synth::SYNTH_BASS,
    &synth::PAD,
    &synth::SYNTH_LEAD,
    &synth::SYNTH_PLUCK,
    &club::SUPERSAW,
    &club::ACID,
    &wind::TENOR_SAX,
    &wind::MUTED_TRUMPET,
    &synth::BRASS,
    &synth::ACCORDION,
    &drums::DRUMS,
    &drums::DRUM_MACHINE,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Drums,
    Plucked,
    Keys,
    Bowed,
    Wind,
    Synth,
}

/// The wood or cabinet that a voice sounds through: a thicket of resonances, which a vibrato
/// moves each harmonic across at its own rate.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Seconds for the resonances to fall to 1/e.
    life: f32,
    /// Their level against the direct sound.
    depth: f32,
    /// How far they differ between the ears, from 0 to 1.
    width: f32,
}

#[derive(Debug)]
pub struct Instrument {
    pub name: &'static str,
    pub family: Family,
    pub voice: fn(&Stroke) -> Box<dyn Voice>,
    /// Seconds from the end of a note to silence.
    pub release: f32,
    /// The most that `release` is for a note that the player stops.
    pub damped: f32,
    /// The share of its length for which a short note is held.
    pub staccato: f32,
    /// Seconds between the strings of a chord.
    pub strum: f32,
    /// Brings a typical part to about -20 LUFS.
    pub trim_db: f32,
    /// The defaults of a track's `low` and `reverb`.
    pub low: i32,
    pub reverb: f32,
    /// Whether the voices differ between left and right.
    pub stereo: bool,
    pub amp: Option<Amp>,
    body: Body,
    tone: &'static [FilterShape],
}

impl Instrument {
    /// What the instruments differ from.
    const PLAIN: Self = Self {
        name: "",
        family: Family::Synth,
        voice: |stroke| (synth::PAD.voice)(stroke),
        release: 0.08,
        damped: 0.1,
        staccato: 0.5,
        strum: 0.0,
        trim_db: 0.0,
        low: 55,
        reverb: 0.2,
        stereo: false,
        amp: None,
        body: Body { life: 0.01, depth: 0.0, width: 0.0 },
        tone: &[],
    };

    /// The impulse response of the body and tone controls, for the left and the right.
    pub fn response(&self, treble_db: f32) -> [Vec<f32>; 2] {
        let Body { life, depth, width } = self.body;
        let resonances = |seed: u32| {
            let mut noise = Noise::new(seed + self.name.len() as u32 * 3);
            let gain = depth * (6.0 / (life * RATE)).sqrt();
            let sample = |index| noise.sample() * gain * dsp::fall(index as f32 / RATE, life);
            let mut samples: Vec<_> = (0..CHUNK).map(sample).collect();
            // Fundamentals are spared, so that no note of a tune falls into a hole.
            Filter::new(FilterShape::HighPass(900.0, 0.6)).run(&mut samples);
            samples
        };
        let (middle, side) = (resonances(0), resonances(1));
        [width, -width].map(|lean| {
            let mut samples = vec![0.0; CHUNK];
            samples[0] = 1.0;
            dsp::add(&mut samples, &middle, (1.0 - width * width).sqrt());
            dsp::add(&mut samples, &side, lean);
            Filter::chain(self.tone, &mut samples);
            Filter::chain(
                &[FilterShape::Shelf(2_500.0, treble_db), AIR, FilterShape::HighPass(26.0, 0.7)],
                &mut samples,
            );
            dsp::fade_out(&mut samples, 0.3);
            samples
        })
    }

    /// Seconds from the start of `stroke` to the start of its release.
    pub fn held(&self, stroke: &Stroke) -> f32 {
        match self.family {
            Family::Drums => Drum::ALL[stroke.key as usize].rings(stroke.seconds),
            _ => stroke.seconds,
        }
    }
}

/// One note, as an instrument is asked to play it.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub key: i32,
    /// The key that a slide starts from.
    pub from: i32,
    /// From 0 to 1.
    pub velocity: f32,
    pub seconds: f32,
    pub marks: Articulation,
    pub seed: u32,
}

impl Stroke {
    fn hertz(&self) -> f32 {
        dsp::hertz(self.key as f32)
    }

    fn loudness(&self) -> f32 {
        self.velocity.powf(1.6)
    }

    /// The pitch at `time`, with any slide or bend, and a vibrato that blooms as the note is held.
    fn hertz_at(&self, time: f32, vibrato: Vibrato) -> f32 {
        let travel = |seconds: f32| 1.0 - dsp::ease(time / seconds.min(self.seconds * 0.5));
        let slide = (self.from - self.key).clamp(-12, 5) as f32 * travel(0.07);
        let bend = if self.marks.bend { -2.0 * travel(0.15) } else { 0.0 };
        if time <= vibrato.wait || vibrato.semitones == 0.0 {
            return dsp::hertz(self.key as f32 + slide + bend);
        }
        let bloom = dsp::ease((time - vibrato.wait) / 0.25);
        // A hand is not a metronome: its rate wanders.
        let turns = vibrato.hertz * time + 0.12 * (time * 4.0 + (self.seed % 7) as f32).sin();
        let wobble = vibrato.semitones * bloom * (TAU * turns).sin();
        dsp::hertz(self.key as f32 + slide + bend + wobble)
    }
}

#[derive(Clone, Copy, Debug)]
struct Vibrato {
    semitones: f32,
    hertz: f32,
    /// Seconds before it starts.
    wait: f32,
}

impl Vibrato {
    const NONE: Self = Self { semitones: 0.0, hertz: 0.0, wait: 0.0 };
}

/// How a note is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Articulation {
    pub accent: bool,
    pub soft: bool,
    pub short: bool,
    pub roll: bool,
    pub slide: bool,
    pub bend: bool,
}

/// A note that is sounding. The mix fades it out, so it need not end by itself.
pub trait Voice: Send {
    /// Fills `out`, which starts silent, with the block that starts `time` seconds into the note.
    /// An instrument that is not stereo fills only the left.
    fn render(&mut self, time: f32, out: &mut [Block; 2]);
}
