//! The drum kits. Each stroke is made once, in a few takes, and then played back.

use std::sync::OnceLock;

use super::kit::{Recipe, SoundBuilder};
use super::{Family, Instrument, Stroke, Voice};
use crate::dsp::FilterShape::{HighPass, Peak};
use crate::dsp::{self, BLOCK, Block};

const OPEN_HAT: char = 'o';
const SWELL: char = 'y';
const TAKES: usize = 3;
const DRUM_COUNT: usize = 19;

pub const DRUMS: Instrument = Instrument {
    name: "drums",
    family: Family::Drums,
    voice: |stroke| hit(stroke, false),
    release: 0.04,
    trim_db: -8.0,
    reverb: 0.13,
    stereo: true,
    tone: &[HighPass(32.0, 0.7), Peak(420.0, 1.0, -1.5)],
    ..Instrument::PLAIN
};

pub const DRUM_MACHINE: Instrument =
    Instrument { name: "drum-machine", voice: |stroke| hit(stroke, true), ..DRUMS };

pub struct Drum {
    letter: char,
    /// Lanes rise with pitch: the kick, the toms, the snare, the cymbals.
    pub lane: u8,
    /// How much a listener would miss it.
    pub weight: i64,
    seconds: f32,
    gain: f32,
    pan: f32,
    make: Recipe,
}

impl Drum {
    /// Each has its letter, lane, weight, seconds, gain, pan and recipe.
    pub const ALL: [Self; DRUM_COUNT] = [
        Self::new('k', 0, 22, 0.4, 0.8, 0.0, SoundBuilder::kick),
        Self::new('s', 2, 30, 0.5, 0.85, 0.0, SoundBuilder::snare),
        Self::new('h', 3, -25, 0.2, 0.42, 0.35, |take| take.hat(0.028)),
        Self::new(OPEN_HAT, 3, 2, 0.8, 0.28, 0.35, |take| take.hat(0.17)),
        Self::new('r', 3, -15, 1.6, 0.27, -0.4, SoundBuilder::ride),
        Self::new('x', 3, 34, 2.4, 0.38, -0.2, SoundBuilder::crash),
        Self::new(SWELL, 3, -40, 2.4, 0.3, 0.2, SoundBuilder::swell),
        Self::new('t', 2, 26, 0.6, 0.6, 0.45, |take| take.tom(165.0)),
        Self::new('m', 1, 26, 0.7, 0.62, -0.05, |take| take.tom(123.0)),
        Self::new('l', 0, 26, 0.8, 0.66, -0.45, |take| take.tom(87.0)),
        Self::new('p', 1, 32, 0.35, 0.55, 0.0, SoundBuilder::clap),
        Self::new('i', 2, 20, 0.12, 0.5, 0.1, SoundBuilder::rim),
        Self::new('z', 3, -30, 0.16, 0.42, -0.5, SoundBuilder::shaker),
        Self::new('n', 3, -10, 0.4, 0.3, -0.5, SoundBuilder::tambourine),
        Self::new('w', 3, 16, 0.14, 0.5, 0.0, SoundBuilder::woodblock),
        Self::new('u', 1, 18, 0.35, 0.42, 0.55, |take| take.conga(294.0)),
        Self::new('v', 1, 18, 0.35, 0.45, 0.3, |take| take.conga(220.0)),
        Self::new('b', 2, 18, 0.3, 0.6, 0.1, SoundBuilder::brush_tap),
        Self::new('c', 3, -35, 0.55, 0.3, -0.15, SoundBuilder::brush_stir),
    ];

    const fn new(
        letter: char,
        lane: u8,
        weight: i64,
        seconds: f32,
        gain: f32,
        pan: f32,
        make: Recipe,
    ) -> Self {
        Self { letter, lane, weight, seconds, gain, pan, make }
    }

    pub fn index_of(letter: char) -> Option<usize> {
        Self::ALL.iter().position(|drum| drum.letter == letter)
    }

    /// A drum rings out, but the open hi-hat and the swell end with their notes.
    pub(super) fn rings(&self, written: f32) -> f32 {
        match self.letter {
            OPEN_HAT => written.min(self.seconds),
            SWELL => written,
            _ => self.seconds,
        }
    }

    fn record(&self, is_machine: bool, take: usize) -> [Vec<f32>; 2] {
        let make = match (self.letter, is_machine) {
            ('k', true) => SoundBuilder::machine_kick,
            ('s', true) => SoundBuilder::machine_snare,
            _ => self.make,
        };
        // The noise differs between the microphones, which spreads it.
        let [mut left, mut right] = [0, 1].map(|side| {
            let mut take = SoundBuilder::new(
                self.seconds,
                (take * 2 + side) as u32 * 128 + self.letter as u32,
            );
            make(&mut take);
            dsp::fade_out(&mut take.samples, if self.letter == SWELL { 0.01 } else { 0.4 });
            take.samples
        });
        let [to_left, to_right] = dsp::pan(self.pan).map(|gain| gain * self.gain);
        for (left, right) in left.iter_mut().zip(&mut right) {
            let (middle, side) = ((*left + *right) * 0.55, (*left - *right) * 0.35);
            (*left, *right) = ((middle + side) * to_left, (middle - side) * to_right);
        }
        [left, right]
    }
}

struct Hit {
    recording: &'static [Vec<f32>; 2],
    /// Negative while a long swell waits to start.
    played: isize,
    gain: f32,
}

fn hit(stroke: &Stroke, is_machine: bool) -> Box<dyn Voice> {
    type Takes = [OnceLock<[Vec<f32>; 2]>; TAKES + 1];
    static RECORDINGS: [Takes; DRUM_COUNT] =
        [const { [const { OnceLock::new() }; TAKES + 1] }; DRUM_COUNT];
    // A machine plays the same take every time.
    let take = if is_machine { TAKES } else { stroke.seed as usize % TAKES };
    let drum = stroke.key as usize;
    let recording = RECORDINGS[drum][take].get_or_init(|| Drum::ALL[drum].record(is_machine, take));
    let is_swell = Drum::ALL[drum].letter == SWELL;
    let played = if is_swell {
        recording[0].len() as isize - dsp::frames(stroke.seconds) as isize
    } else {
        0
    };
    Box::new(Hit { recording, played, gain: stroke.loudness() })
}

impl Voice for Hit {
    fn render(&mut self, _time: f32, out: &mut [Block; 2]) {
        for (out, channel) in out.iter_mut().zip(self.recording) {
            dsp::add(
                out,
                channel.get(self.played.cast_unsigned()..).unwrap_or_default(),
                self.gain,
            );
        }
        self.played += BLOCK as isize;
    }
}
