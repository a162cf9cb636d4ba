//! The beats that were found, and the player's corrections to them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use downbeat_sim::{BeatNanos, Position, Tempo, TempoError, TempoMap, Time};
use downbeat_text::time_of_seconds;
use serde::{Deserialize, Serialize};

use super::loudness::Loudness;
use super::tapped::TappedTempo;

const BEAT: i64 = Position::PULSES_PER_BEAT;

/// A song's beats and bars, as stretches of steady tempo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeatGrid {
    /// The tempo is steady from each to the next. The first and last enclose the music.
    pins: Vec<Pin>,
    /// Where each run of equal bars starts, in pulses, and how many beats they have.
    bars: Vec<(i32, u8)>,
    length_micros: i64,
    loudness: Loudness,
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
    /// 1 puts three beats in the time of two, and -1 two in the time of three.
    #[serde(default)]
    pub threes: i8,
    /// Whether the beats come half of a corrected beat later.
    pub half_beat: bool,
    /// What [`find_beats`](super::find_beats) is to go by. The rest then applies to its grid.
    #[serde(default)]
    pub tapped: Option<TappedTempo>,
}

impl BeatGrid {
    /// `beats` are in seconds, and `bars` says which of them start a run of bars of what length.
    pub(super) fn new(beats: &[f64], bars: &[(usize, u8)], length: Time) -> Self {
        let zero = bars.first().map_or(0, |(beat, _)| *beat);
        let pulses = |beat: usize| (beat as i32 - zero as i32) * BEAT as i32;
        let is_steady = |beat: usize| {
            let near = beats.get(beat.max(1) - 1..beat + 2).filter(|near| near.len() == 3);
            near.is_some_and(|near| (near[0] - 2.0 * near[1] + near[2]).abs() < 1e-7)
        };
        let pin =
            |beat| Pin { pulses: pulses(beat), micros: time_of_seconds(beats[beat]).micros() };
        Self {
            pins: (0..beats.len()).filter(|&beat| !is_steady(beat)).map(pin).collect(),
            bars: bars.iter().map(|&(beat, beats)| (pulses(beat), beats)).collect(),
            length_micros: length.micros(),
            loudness: Loudness::default(),
        }
    }

    pub(super) fn with_loudness(self, loudness: Loudness) -> Self {
        Self { loudness, ..self }
    }

    /// The mean amplitude during `span`, where the song's loudest moment is 1.
    pub fn loudness(&self, span: Range<Time>) -> f32 {
        self.loudness.during(span)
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
                beats_per_bar: 4,
            })
        };
        let plain = TempoMap::new(self.pins.windows(2).map(stretch).collect::<Result<_, _>>()?)?;
        let metres = self.metres();
        let changes = plain.tempos().iter().map(|tempo| tempo.position);
        let changes: BTreeSet<_> = changes.chain(metres.keys().copied()).collect();
        let barred = |position| {
            let time = plain.time_at(position);
            let metre = metres.range(..=position).next_back().or(metres.first_key_value());
            let beats_per_bar = metre.map_or(4, |(_, beats)| *beats);
            Tempo { position, time, beats_per_bar, ..*plain.tempo_at(time) }
        };
        TempoMap::new(changes.into_iter().map(barred).collect())
    }

    /// Where the number of beats in a bar changes, with a short bar before a run that comes early.
    fn metres(&self) -> BTreeMap<Position, u8> {
        let mut metres = BTreeMap::<Position, u8>::new();
        for &(pulses, beats) in &self.bars {
            // A correction can leave a bar line between two beats.
            let start = Position::from_beats(Position(i64::from(pulses) + BEAT / 2).beat());
            if let Some((&earlier, &length)) = metres.last_key_value()
                && let Some(odd @ 1..) = (start - earlier).beat().checked_rem(length.into())
            {
                metres.insert(start - Position::from_beats(odd), odd as u8);
            }
            metres.insert(start, beats);
        }
        metres
    }

    /// How long the audio lasts.
    pub fn length(&self) -> Time {
        Time::from_micros(self.length_micros)
    }

    /// The first bar line stays where it is, or moves by the half beat.
    pub fn corrected(&self, by: Correction) -> BeatGrid {
        let quarters = 1 << (by.doublings.clamp(-2, 2) + 2);
        let sixths = [4, 6, 9][(by.threes.clamp(-1, 1) + 1) as usize];
        let shift = if by.half_beat { BEAT as i32 / 2 } else { 0 };
        let moved =
            |pulses: i32| (pulses / 24).saturating_mul(quarters * sixths).saturating_sub(shift);
        Self {
            pins: self.pins.iter().map(|pin| Pin { pulses: moved(pin.pulses), ..*pin }).collect(),
            bars: self.bars.iter().map(|&(pulses, beats)| (moved(pulses), beats)).collect(),
            length_micros: self.length_micros,
            loudness: self.loudness.clone(),
        }
    }
}
