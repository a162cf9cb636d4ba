//! The lines of `[TimingPoints]`: `time,beatLength,meter,sampleSet,sampleIndex,volume,uninherited`.

use downbeat_sim::{BeatNanos, ScrollChange, Time};
use downbeat_text::time_of_seconds;

use super::objects::{fields, number};
use crate::formats::scroll::{change, commonest_beat};

/// What osu! takes for a map without a tempo.
const BEAT_MILLIS_DEFAULT: f64 = 1_000.0;

/// A red line in the editor. Times and lengths are in milliseconds, as written.
#[derive(Clone, Copy)]
pub(crate) struct TempoPoint {
    pub time: f64,
    pub beat: f64,
    pub beats_per_bar: u8,
}

/// Every line sets the speed of sliders and of scrolling.
struct SpeedPoint {
    time: f64,
    is_inherited: bool,
    /// How many times as long things take. Sliders heed it only up to ten.
    stretch: f64,
}

#[derive(Default)]
pub(super) struct TimingPoints {
    pub tempos: Vec<TempoPoint>,
    speeds: Vec<SpeedPoint>,
}

impl TimingPoints {
    pub fn read(&mut self, line: &str) -> Option<()> {
        let mut fields = fields(line);
        let time = number(fields.next()?)?;
        let beat: f64 = fields.next()?.trim().parse().ok()?;
        let meter = fields.next().and_then(number).filter(|meter| (1.0..=32.0).contains(meter));
        let is_inherited =
            beat < 0.0 || fields.nth(3).is_some_and(|flag| !flag.trim().starts_with('1'));
        if beat.abs() > f64::from(i32::MAX) || beat.is_nan() && !is_inherited {
            return None;
        } else if !is_inherited {
            self.tempos.push(TempoPoint { time, beat, beats_per_bar: meter.unwrap_or(4.0) as u8 });
        }
        let stretch = if beat < 0.0 { (-beat / 100.0).clamp(0.1, 100.0) } else { 1.0 };
        self.speeds.push(SpeedPoint { time, is_inherited, stretch });
        Some(())
    }

    pub fn len(&self) -> usize {
        self.speeds.len()
    }

    /// At one time, the first tempo stands, and the last inherited speed.
    pub fn sort(&mut self) {
        self.tempos.sort_by(|a, b| a.time.total_cmp(&b.time));
        self.tempos.dedup_by_key(|point| point.time);
        self.speeds
            .sort_by(|a, b| a.time.total_cmp(&b.time).then(a.is_inherited.cmp(&b.is_inherited)));
    }

    /// The first also covers all before it.
    fn tempo_at(&self, time: f64) -> Option<&TempoPoint> {
        self.tempos.get(self.tempos.partition_point(|p| p.time <= time).max(1) - 1)
    }

    /// The length of a beat for a slider that starts at `time`.
    pub fn slider_beat_at(&self, time: f64) -> f64 {
        let tempo = self.tempo_at(time);
        let speed = self.speeds[..self.speeds.partition_point(|p| p.time <= time)].last();
        let beat = tempo.map_or(BEAT_MILLIS_DEFAULT, |tempo| tempo.beat.clamp(6.0, 60_000.0));
        beat * speed.map_or(1.0, |speed| speed.stretch.min(10.0))
    }

    /// Each velocity, times its tempo over the commonest before `end`. Gimmicks make stops and leaps
    /// of tempos that are no music, so none is held in range. `shift` is added to every time.
    pub fn scroll_changes(&self, shift: f64, end: Time) -> Vec<ScrollChange> {
        let time =
            |millis| time_of_seconds((millis + shift) / 1e3).clamp(-Time::LIMIT, Time::LIMIT);
        // Tempos that agree to a microsecond are one.
        let nanos = |millis: f64| BeatNanos(((millis * 1e3).round() as i64).max(1) * 1_000);
        let mut beats: Vec<_> =
            self.tempos.iter().map(|it| (time(it.time), nanos(it.beat))).collect();
        if let Some((start, _)) = beats.first_mut() {
            *start = Time::ZERO.min(*start);
        }
        let usual = commonest_beat(&beats, end);
        let changes = self.speeds.iter().filter(|speed| time(speed.time) <= end).map(|speed| {
            let tempo = self.tempo_at(speed.time).map(|tempo| nanos(tempo.beat));
            let pace = usual.zip(tempo).map_or(1.0, |(usual, own)| usual.0 as f64 / own.0 as f64);
            change(time(speed.time), pace / speed.stretch)
        });
        changes.collect()
    }
}
