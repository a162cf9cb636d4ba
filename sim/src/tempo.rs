//! Musical time: where the spots, beats and bars of a song fall.

use alloc::vec::Vec;
use core::ops::{Add, Range, Sub};

use crate::{Rate, Time};

/// A place in the music, in pulses from beat zero. Earlier places are negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub i64);

impl Position {
    /// Divides evenly into triplets, quintuplets and StepMania's 48ths.
    pub const PULSES_PER_BEAT: i64 = 960;
    pub const SPOTS_PER_BEAT: i64 = 4;
    const LIMIT: i64 = 1 << 40;

    pub const fn from_beats(beats: i64) -> Self {
        Self(beats * Self::PULSES_PER_BEAT)
    }

    /// The beat in which this place falls.
    pub const fn beat(self) -> i64 {
        self.0.div_euclid(Self::PULSES_PER_BEAT)
    }

    /// Pulses since the start of the beat.
    pub const fn pulse(self) -> i64 {
        self.0.rem_euclid(Self::PULSES_PER_BEAT)
    }
}

impl Add for Position {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Position {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// The length of one beat in nanoseconds: microseconds would drift by 10 ms in two hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BeatNanos(pub i64);

impl BeatNanos {
    /// From ten million beats a minute down to one beat an hour.
    pub const RANGE: core::ops::RangeInclusive<i64> = 6_000..=3_600_000_000_000;

    pub const fn from_bpm(bpm: i64) -> Self {
        Self(60_000_000_000 / bpm)
    }

    pub const fn time(self) -> Time {
        Time::from_micros((self.0 + 500) / 1_000)
    }

    fn span(self, pulses: Position) -> Time {
        let unit = i128::from(Position::PULSES_PER_BEAT * 1_000);
        let micros = (i128::from(pulses.0) * i128::from(self.0) + unit / 2).div_euclid(unit);
        // Far beyond any play, yet small enough to add to.
        Time::from_micros(micros.clamp(-(1 << 56), 1 << 56) as i64)
    }

    /// The most pulses whose `span` is at most `time`.
    fn pulses(self, time: Time) -> Position {
        let unit = i128::from(Position::PULSES_PER_BEAT * 1_000);
        let reach = i128::from(time.micros()) * unit + unit / 2 - 1;
        Position(reach.div_euclid(i128::from(self.0)) as i64)
    }
}

/// A stretch of steady tempo, which lasts until the next one starts.
///
/// Each is pinned to its own `time`, so rounding never builds up. A stretch that starts later than
/// the one before would reach it is a delay; one that starts sooner is a warp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo {
    pub position: Position,
    /// When a note at `position` sounds.
    pub time: Time,
    /// How long the music then waits at `position`.
    pub stop: Time,
    pub beat: BeatNanos,
    /// A change of this number starts a new bar.
    pub beats_per_bar: u8,
}

/// A place in the music as a musician counts it, from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub bar: i64,
    pub beat: u8,
    pub spot: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TempoError {
    #[error("the song has no tempo")]
    Empty,
    #[error("a tempo is outside one beat an hour to ten million a minute")]
    Speed,
    #[error("a bar must have 1 to 32 beats")]
    Meter,
    #[error("a tempo change lies more than 24 hours from the start")]
    TooFar,
    #[error("the tempo changes are out of order")]
    Order,
    #[error("the song's loop must last from half a second to 24 hours")]
    Loop,
}

/// Where a run of equal bars starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Meter {
    position: Position,
    bar: i64,
    beats: u8,
}

impl Meter {
    fn bar_pulses(self) -> i64 {
        Position::from_beats(self.beats.into()).0
    }
}

/// The part of a song that repeats for ever once it is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RepeatedPart {
    positions: Range<Position>,
    times: Range<Time>,
}

/// Converts between time and musical position. The first tempo also covers everything before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TempoMap {
    tempos: Vec<Tempo>,
    meters: Vec<Meter>,
    repeat: Option<RepeatedPart>,
}

impl TempoMap {
    /// `tempos` rise strictly in position, and none starts before the previous one's stop ends.
    pub fn new(tempos: Vec<Tempo>) -> Result<Self, TempoError> {
        let first = tempos.first().ok_or(TempoError::Empty)?;
        for tempo in &tempos {
            let near = tempo.position.0.unsigned_abs() < Position::LIMIT as u64;
            if !BeatNanos::RANGE.contains(&tempo.beat.0) {
                return Err(TempoError::Speed);
            } else if !(1..=32).contains(&tempo.beats_per_bar) {
                return Err(TempoError::Meter);
            } else if !(near && tempo.time.is_within_limit() && tempo.stop.is_within_limit()) {
                return Err(TempoError::TooFar);
            } else if tempo.stop < Time::ZERO {
                return Err(TempoError::Order);
            }
        }
        if !tempos.is_sorted_by(|a, b| a.position < b.position && a.time + a.stop <= b.time) {
            return Err(TempoError::Order);
        }
        let mut meter = Meter { position: Position(0), bar: 0, beats: first.beats_per_bar };
        let mut meters = Vec::from([meter]);
        for tempo in &tempos {
            if tempo.beats_per_bar != meter.beats && tempo.position >= meter.position {
                let pulses = (tempo.position - meter.position).0;
                let bar = meter.bar + (pulses + meter.bar_pulses() - 1) / meter.bar_pulses();
                meter = Meter { position: tempo.position, bar, beats: tempo.beats_per_bar };
                meters.push(meter);
            }
        }
        Ok(Self { tempos, meters, repeat: None })
    }

    /// One tempo in 4/4, with beat zero at `start`.
    pub fn steady(beat: BeatNanos, start: Time) -> Result<Self, TempoError> {
        let (position, stop) = (Position(0), Time::ZERO);
        Self::new(Vec::from([Tempo { position, time: start, stop, beat, beats_per_bar: 4 }]))
    }

    /// The same map for a song that goes back to `part.start` each time that it reaches
    /// `part.end`. Time and position both keep rising through the repeats.
    pub fn repeating(mut self, part: Range<Position>) -> Result<Self, TempoError> {
        let near = |position: Position| position.0.unsigned_abs() < Position::LIMIT as u64;
        if !near(part.start) || !near(part.end) {
            return Err(TempoError::Loop);
        }
        self.repeat = None;
        let times = self.time_at(part.start)..self.time_at(part.end);
        let in_reach = times.start.is_within_limit() && times.end.is_within_limit();
        if !in_reach || times.end - times.start < Time::from_millis(500) {
            return Err(TempoError::Loop);
        }
        self.repeat = Some(RepeatedPart { positions: part, times });
        Ok(self)
    }

    /// The map in real time when the song is played at `rate`.
    pub fn at_rate(&self, rate: Rate) -> Result<Self, TempoError> {
        let scale = |tempo: &Tempo| {
            let time = rate.real_time(tempo.time);
            let nanos = tempo.beat.0 * 100 / i64::from(rate.percent());
            let beat = BeatNanos(nanos.clamp(*BeatNanos::RANGE.start(), *BeatNanos::RANGE.end()));
            Tempo { time, stop: rate.real_time(tempo.time + tempo.stop) - time, beat, ..*tempo }
        };
        let scaled = Self::new(self.tempos.iter().map(scale).collect())?;
        match self.repeated_part() {
            Some(part) => scaled.repeating(part),
            None => Ok(scaled),
        }
    }

    pub fn tempos(&self) -> &[Tempo] {
        &self.tempos
    }

    pub fn repeated_part(&self) -> Option<Range<Position>> {
        self.repeat.as_ref().map(|repeat| repeat.positions.clone())
    }

    /// When a note at `position` sounds.
    pub fn time_at(&self, position: Position) -> Time {
        let (position, laps) = self.first_lap(position);
        let index = self.tempos.partition_point(|tempo| tempo.position <= position).max(1) - 1;
        let tempo = &self.tempos[index];
        let stop = if position > tempo.position { tempo.stop } else { Time::ZERO };
        let time = tempo.time + stop + tempo.beat.span(position - tempo.position);
        let time = self.tempos.get(index + 1).map_or(time, |next| time.min(next.time));
        self.repeat.as_ref().map_or(time, |r| time + (r.times.end - r.times.start) * laps)
    }

    /// The latest place that the music has reached at `time`.
    pub fn position_at(&self, time: Time) -> Position {
        let (time, laps) = self.first_lap_time(time);
        let index = self.index_at(time);
        let tempo = &self.tempos[index];
        let since = time - tempo.time;
        let moving = if since < Time::ZERO { since } else { (since - tempo.stop).max(Time::ZERO) };
        let mut position = tempo.position + tempo.beat.pulses(moving);
        if let Some(next) = self.tempos.get(index + 1) {
            position = position.min(next.position - Position(1));
        }
        let lap = self.repeat.as_ref().map_or(0, |r| (r.positions.end - r.positions.start).0);
        Position(position.0.saturating_add(lap.saturating_mul(laps)))
    }

    /// The tempo in force at `time`.
    pub fn tempo_at(&self, time: Time) -> &Tempo {
        &self.tempos[self.index_at(self.first_lap_time(time).0)]
    }

    /// The length of a sixteenth at `time`.
    pub fn spot_at(&self, time: Time) -> Time {
        self.tempo_at(time).beat.time() / Position::SPOTS_PER_BEAT
    }

    pub fn count_at(&self, position: Position) -> Count {
        let (position, laps) = self.first_lap(position);
        let (bar, start) = self.bar_in_first_lap(position);
        let bars_per_lap = self.repeat.as_ref().map_or(0, |repeat| {
            let last = self.bar_in_first_lap(repeat.positions.end - Position(1)).0;
            last + 1 - self.bar_in_first_lap(repeat.positions.start).0
        });
        let into_bar = position - start;
        Count {
            bar: bar + laps * bars_per_lap,
            beat: into_bar.beat() as u8,
            spot: (into_bar.pulse() * Position::SPOTS_PER_BEAT / Position::PULSES_PER_BEAT) as u8,
        }
    }

    /// The bar in which `position` falls.
    pub fn bar_around(&self, position: Position) -> Range<Position> {
        let (early, _) = self.first_lap(position);
        let index = self.meter_index(early);
        let start = self.bar_in_first_lap(early).1;
        let cuts = [
            self.meters.get(index + 1).map(|next| next.position),
            self.repeat.as_ref().map(|repeat| repeat.positions.end),
        ];
        let full = start + Position(self.meters[index].bar_pulses());
        let end = cuts.into_iter().flatten().fold(full, Position::min);
        start + (position - early)..end + (position - early)
    }

    /// The first bar line after `time`.
    pub fn next_bar(&self, time: Time) -> Time {
        self.time_at(self.bar_around(self.position_at(time)).end)
    }

    fn index_at(&self, time: Time) -> usize {
        self.tempos.partition_point(|tempo| tempo.time <= time).max(1) - 1
    }

    fn meter_index(&self, position: Position) -> usize {
        self.meters.partition_point(|meter| meter.position <= position).max(1) - 1
    }

    fn bar_in_first_lap(&self, position: Position) -> (i64, Position) {
        let meter = self.meters[self.meter_index(position)];
        let bars = (position - meter.position).0.div_euclid(meter.bar_pulses());
        (meter.bar + bars, meter.position + Position(bars * meter.bar_pulses()))
    }

    /// The same place before any repeat, and how many repeats later `position` is.
    pub(crate) fn first_lap(&self, position: Position) -> (Position, i64) {
        let Some(RepeatedPart { positions, .. }) = &self.repeat else { return (position, 0) };
        let lap = (positions.end - positions.start).0;
        let laps = ((position - positions.start).0 / lap).max(0);
        (position - Position(lap * laps), laps)
    }

    fn first_lap_time(&self, time: Time) -> (Time, i64) {
        let Some(RepeatedPart { times, .. }) = &self.repeat else { return (time, 0) };
        let lap = times.end - times.start;
        let laps = ((time - times.start).micros() / lap.micros()).max(0);
        (time - lap * laps, laps)
    }
}
