//! The output's own timeline: seconds of sound that have been heard.
//!
//! It never goes back, and it runs on unbroken through pauses, songs and changes of device.

use std::time::{Duration, Instant};

/// An error up to this is worked off smoothly. A larger one is a jump forward or a wait.
const SMOOTH_MAX: f64 = 0.000_5;
const SMOOTH_SECONDS: f64 = 0.05;
/// How long after its poll a reading may be in use. Beyond this the whole process was probably
/// frozen, and the device with it, so what the old reading would have said binds nobody.
const READING_LIFE: Duration = Duration::from_millis(100);

pub(crate) fn seconds_between(from: Instant, to: Instant) -> f64 {
    match to.checked_duration_since(from) {
        Some(span) => span.as_secs_f64(),
        None => -(from - to).as_secs_f64(),
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline {
    anchor: Instant,
    seconds: f64,
    speed: f64,
    /// Added bit by bit over `SMOOTH_SECONDS` from the anchor.
    correction: f64,
    /// The line waits here until the sound catches up.
    floor: f64,
}

impl Timeline {
    pub fn new(now: Instant) -> Self {
        Self { anchor: now, seconds: 0.0, speed: 1.0, correction: 0.0, floor: f64::MIN }
    }

    pub fn at(&self, at: Instant) -> f64 {
        self.unfloored(at).max(self.floor)
    }

    pub fn instant_of(&self, seconds: f64) -> Option<Instant> {
        let span = (seconds - self.seconds) / self.speed;
        let span = span - self.correction * (span / SMOOTH_SECONDS).clamp(0.0, 1.0);
        let size = Duration::try_from_secs_f64(span.abs()).ok()?;
        if span < 0.0 { self.anchor.checked_sub(size) } else { self.anchor.checked_add(size) }
    }

    /// Steers toward a device that is at `seconds` now and moves at `speed`.
    pub fn follow(&mut self, now: Instant, seconds: f64, speed: f64) {
        let own = self.unfloored(now);
        *self = if (seconds - own).abs() <= SMOOTH_MAX && self.speed > 0.0 {
            Self { anchor: now, seconds: own, speed, correction: seconds - own, ..*self }
        } else {
            let seen = self.seen(now);
            let floor = if seconds < seen { seen } else { self.floor };
            Self { anchor: now, seconds, speed, correction: 0.0, floor }
        };
    }

    /// Stands still for a device that has played everything up to `seconds` and asks for no more.
    pub fn hold(&mut self, now: Instant, seconds: f64) {
        let seconds = seconds.max(self.seen(now));
        *self = Self { anchor: now, seconds, speed: 0.0, correction: 0.0, floor: seconds };
    }

    /// Goes on from here by the system clock.
    pub fn coast(&mut self, now: Instant) {
        *self = Self { seconds: self.at(now), floor: self.floor, ..Self::new(now) };
    }

    /// The most that a reader may have been told.
    fn seen(&self, now: Instant) -> f64 {
        self.at(now.min(self.anchor + READING_LIFE))
    }

    fn unfloored(&self, at: Instant) -> f64 {
        let span = seconds_between(self.anchor, at);
        self.seconds + span * self.speed + self.correction * (span / SMOOTH_SECONDS).clamp(0.0, 1.0)
    }
}
