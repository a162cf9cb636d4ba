//! A track: one instrument and its place in the mix.

use super::error::{Parsed, quote};
use super::words::{self, number, one_of};
use crate::instruments::{INSTRUMENTS, Instrument};

/// Which stem a track is heard in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Backing,
    /// What the charts follow. It is ducked on a miss.
    Lead,
    /// Maestra's voice in a duel song.
    Violin,
    /// Riff's voice in a duel song.
    Guitar,
    /// Vamp's voice in a duel song.
    Sax,
    /// Patch's voice in a duel song.
    Synth,
    /// The second voice of a duel song, which belongs to no fighter.
    Rival,
}

const PARTS: &[(&str, Part)] = &[
    ("backing", Part::Backing),
    ("lead", Part::Lead),
    ("violin", Part::Violin),
    ("guitar", Part::Guitar),
    ("sax", Part::Sax),
    ("synth", Part::Synth),
    ("rival", Part::Rival),
];

impl Part {
    /// By its name in a score.
    pub fn named(name: &str) -> Result<Self, String> {
        one_of("part", name, PARTS)
    }
}

#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub instrument: &'static Instrument,
    pub part: Part,
    pub level_db: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub reverb: f32,
    pub echo: f32,
    /// How far the track dips on each beat.
    pub pump: f32,
    pub treble_db: f32,
    /// Whether notes ring on until the chord changes.
    pub pedal: bool,
    /// The lowest key that chord tones are given.
    pub low: i32,
}

impl Track {
    pub fn read(text: &str) -> Parsed<Self> {
        let (name, rest) = words::first_word(text);
        let (instrument, rest) = words::first_word(rest);
        let choices: Vec<_> = INSTRUMENTS.iter().map(|&choice| (choice.name, choice)).collect();
        let instrument = one_of("the instrument", instrument, &choices)?;
        let mut track = Self {
            name: words::label("a track's name", &name.to_lowercase())?,
            instrument,
            part: Part::Backing,
            level_db: 0.0,
            pan: 0.0,
            reverb: instrument.reverb,
            echo: 0.0,
            pump: 0.0,
            treble_db: 0.0,
            pedal: false,
            low: instrument.low,
        };
        for option in words::options(rest) {
            let (name, value) = option?;
            let percent = |least: f32| number(&name, value, least..=100.0).map(|n| n / 100.0);
            match name.as_str() {
                "part" => track.part = Part::named(value)?,
                "level" => track.level_db = number("level", value, -40.0..=20.0)?,
                "pan" => track.pan = percent(-100.0)?,
                "reverb" => track.reverb = percent(0.0)?,
                "echo" => track.echo = percent(0.0)?,
                "pump" => track.pump = percent(0.0)?,
                "treble" => track.treble_db = number("treble", value, -18.0..=12.0)?,
                "pedal" => track.pedal = words::switch("pedal", value)?,
                "low" => match words::pitch(value) {
                    Some((key, "")) => track.low = key,
                    _ => return Err(format!("low must be a note, not {}", quote(value))),
                },
                _ => return Err(format!("a track has no option {}", quote(&name))),
            }
        }
        Ok(track)
    }
}
