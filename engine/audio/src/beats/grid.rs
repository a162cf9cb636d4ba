//! The beats that were found, and the player's corrections to them.

use downbeat_sim::{BeatNanos, Position, Tempo, TempoError, TempoMap, Time};
use serde::{Deserialize, Serialize};

const BEAT: i64 = Position::PULSES_PER_BEAT;

/// A song's beats and bars, as stretches of steady tempo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The tempo is steady from each to the next. The first and last enclose the music.
    pins: Vec<Pin>,
    beats_per_bar: u8,
    length_micros: i64,
}

/// A place in the music, counted from a bar line, and when it sounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Pin {
    pulses: i32,
    micros: i64,
}

/// What the player has said about a grid that felt wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    /// How often the tempo is doubled, or halved if negative. Beyond -2 to 2 counts as the nearer.
    pub doublings: i8,
    /// Whether the beats come half of a corrected beat later.
    pub half_beat: bool,
}

impl Grid {
    /// `beats` are numbered from a bar line, and the tempo is steady between them.
    pub(super) fn new(
        beats: impl Iterator<Item = (i32, Time)>,
        beats_per_bar: u8,
        length: Time,
    ) -> Self {
        let pin =
            |(beat, time): (i32, Time)| Pin { pulses: beat * BEAT as i32, micros: time.micros() };
        Self { pins: beats.map(pin).collect(), beats_per_bar, length_micros: length.micros() }
    }

    /// The whole beats of [`Self::tempo`], from the first sound to the last.
    pub fn beats(&self) -> impl Iterator<Item = Time> + use<> {
        let beat = |pin: Option<&Pin>, up| {
            pin.map_or(0, |pin| Position(i64::from(pin.pulses) + up).beat())
        };
        let numbers = beat(self.pins.first(), BEAT - 1)..=beat(self.pins.last(), 0);
        let tempo = self.tempo().ok();
        numbers.map_while(move |beat| Some(tempo.as_ref()?.time_at(Position::from_beats(beat))))
    }

    /// Beat zero starts the first whole bar, so a pick-up has negative numbers. Only a grid that
    /// was damaged in storage gives an error.
    pub fn tempo(&self) -> Result<TempoMap, TempoError> {
        let stretch = |pins: &[Pin]| {
            let pulses = i128::from(pins[1].pulses) - i128::from(pins[0].pulses);
            let nanos = (i128::from(pins[1].micros) - i128::from(pins[0].micros)) * 1_000;
            let beat = (nanos * i128::from(BEAT)).checked_div(pulses).ok_or(TempoError::Order)?;
            Ok(Tempo {
                position: Position(pins[0].pulses.into()),
                time: Time::from_micros(pins[0].micros),
                stop: Time::ZERO,
                beat: BeatNanos(beat.try_into().map_err(|_| TempoError::Speed)?),
                beats_per_bar: self.beats_per_bar,
            })
        };
        TempoMap::new(self.pins.windows(2).map(stretch).collect::<Result<_, _>>()?)
    }

    /// How long the audio lasts.
    pub fn length(&self) -> Time {
        Time::from_micros(self.length_micros)
    }

    /// The first bar line stays where it is, or moves by the half beat.
    pub fn corrected(&self, by: Correction) -> Grid {
        let quarters = 1 << (by.doublings.clamp(-2, 2) + 2);
        let shift = if by.half_beat { BEAT as i32 / 2 } else { 0 };
        let moved = |pin: &Pin| Pin {
            pulses: (pin.pulses / 4).saturating_mul(quarters).saturating_sub(shift),
            ..*pin
        };
        Self { pins: self.pins.iter().map(moved).collect(), ..*self }
    }
}
