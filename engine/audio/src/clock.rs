//! From an `Instant` to the time in the song.

mod fit;
mod timeline;

use std::time::Instant;

use downbeat_sim::{Rate, Time};

pub(crate) use fit::Fit;
pub(crate) use timeline::{Timeline, seconds_between};

/// Corrections between what the device reports and what the player hears and sees.
///
/// `judging = audio - player - song`, and `display = judging + visual`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offsets {
    /// How late the player presses, in real time at any rate.
    pub player: Time,
    /// How far the song's audio lags its chart, in the song's own time.
    pub song: Time,
    /// How late the picture arrives, in real time at any rate.
    pub visual: Time,
}

/// A reading of the Conductor's clocks, which any thread can evaluate at any instant.
///
/// Times are the song's own, so at twice the rate they rise twice as fast. A later reading never
/// gives an earlier time, unless the music, its place, its rate or the offsets were changed, or
/// the older reading was used over 0.1 s after its poll and the device stalled meanwhile.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub(crate) line: Timeline,
    /// Where on the line the song leaves `from`. Until that is known, it waits there.
    pub(crate) start: Option<f64>,
    pub(crate) from: Time,
    pub(crate) rate: Rate,
    pub(crate) offsets: Offsets,
    pub(crate) handover: Option<Handover>,
}

/// Where one piece of music gives way to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handover {
    pub bar: Time,
    /// The same moment in the next piece's time.
    pub entry: Time,
}

impl Clock {
    /// The part of the song that leaves the device at `at`. It is negative during a lead-in.
    pub fn audio_time(&self, at: Instant) -> Time {
        let time = self.time_on_line(self.line.at(at));
        match self.handover {
            Some(Handover { bar, entry }) if time >= bar => time - bar + entry,
            _ => time,
        }
    }

    /// The time in the chart against which a press at `at` is judged.
    pub fn judging_time(&self, at: Instant) -> Time {
        self.audio_time(at) - self.judging_lag()
    }

    /// The time in the chart that a picture drawn at `at` should show.
    pub fn display_time(&self, at: Instant) -> Time {
        self.judging_time(at) + self.rate.song_time(self.offsets.visual)
    }

    /// When the judging time is `judging`. `None` while paused or waiting for the music, and for
    /// times before the place that the music last started from.
    pub fn instant_of(&self, judging: Time) -> Option<Instant> {
        let audio = judging + self.judging_lag();
        self.line.instant_of(self.line_at(audio).filter(|_| audio >= self.from)?)
    }

    /// False while paused, stopped, counting in or waiting for the music to be heard.
    pub fn is_running(&self, at: Instant) -> bool {
        self.start.is_some_and(|start| self.line.at(at) >= start)
    }

    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// The current piece's time at `seconds` on the line.
    pub(crate) fn time_on_line(&self, seconds: f64) -> Time {
        let played = self.start.map_or(0.0, |start| (seconds - start).max(0.0));
        self.from + Time::from_micros((played * self.micros_per_second()).round() as i64)
    }

    /// Where on the line the current piece reaches `time`.
    pub(crate) fn line_at(&self, time: Time) -> Option<f64> {
        Some(self.start? + (time - self.from).micros() as f64 / self.micros_per_second())
    }

    fn micros_per_second(&self) -> f64 {
        f64::from(self.rate.percent()) * 10_000.0
    }

    fn judging_lag(&self) -> Time {
        self.rate.song_time(self.offsets.player) + self.offsets.song
    }
}
