//! One open stream: its clock, its health, and where its frames lie on the line.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::sizing::{DROPOUT_LENGTH, Strain};
use super::{SoundOutput, Stream};
use crate::clock::{Fit, Timeline, seconds_between};
use crate::mixer::Stamp;

/// A device that asks for nothing for this long is lost. A shorter stall only holds the clock.
const STALL_MAX: Duration = Duration::from_millis(1_500);
/// A sleeping Bluetooth speaker takes longer than that to ask for its first frames.
const WAKE_MAX: Duration = Duration::from_secs(5);
/// ALSA reports a dead sound server only by a flood of errors, and some at start mean nothing.
const ERRORS_MAX: u32 = 20_000;
/// A jump in the device's clock of this many seconds is a gap that can be heard.
const DROPOUT_MIN: f64 = 0.001;
/// No buffer would have bridged a longer one, as when the game was suspended.
const DROPOUT_CURABLE: f64 = 0.1;
/// How far the clock may run past the last frame written, for devices that understate latency.
const OVERRUN_MAX: f64 = 0.005;

pub(super) enum Health {
    Well,
    /// It has stopped asking for sound.
    Stalled,
    /// The system says that it will never play again.
    Broken,
}

pub(crate) struct DeviceLink {
    pub stream: Stream,
    fit: Fit,
    /// The fit's moments count from here.
    epoch: Instant,
    /// Where on the line the stream's first frame lies.
    origin: Option<f64>,
    written: i64,
    listened: Instant,
    stalled: Duration,
    latency: f64,
    /// The seconds of sound that are usually still unheard at a callback.
    in_hand: Option<f64>,
    /// The longest of the latest callbacks. A device may take more than it was asked to.
    call_frames: u32,
    /// The device is still finding its feet until then.
    unsteady_until: Instant,
    strain: Strain,
    unreported_dropouts: u32,
}

impl DeviceLink {
    pub(super) fn new(stream: Stream, now: Instant) -> Self {
        Self {
            call_frames: stream.buffer_frames,
            stream,
            fit: Fit::new(),
            epoch: now,
            origin: None,
            written: 0,
            listened: now,
            stalled: Duration::ZERO,
            latency: 0.0,
            in_hand: None,
            unsteady_until: now,
            strain: Strain::default(),
            unreported_dropouts: 0,
        }
    }

    /// The frame of the stream that lies nearest to `seconds` on the line.
    pub fn frame_at(&self, seconds: f64) -> i64 {
        ((seconds - self.origin.unwrap_or(0.0)) * f64::from(self.stream.sample_rate)).round() as i64
    }

    pub(super) fn age(&self) -> Duration {
        self.listened - self.epoch
    }

    /// Leaves room for a callback that comes while a command is on its way.
    pub(super) fn horizon(&self) -> f64 {
        self.line_at(self.stream.mixer_handle.written() + 2 * i64::from(self.buffer_frames()))
    }

    /// Takes in the stamps that have come since the last call, if they are to be trusted.
    pub(super) fn listen(&mut self, now: Instant, trusts_stamps: bool) -> Health {
        self.stream.mixer_handle.sweep();
        let written = self.stream.mixer_handle.written();
        while let Ok(stamp) = self.stream.mixer_handle.stamps.pop() {
            if trusts_stamps {
                self.take_in(stamp);
            }
        }
        if self.stream.faults.ran_dry.swap(false, Ordering::Relaxed) {
            self.count_dropout(now, (now - self.listened).as_secs_f64());
        }
        if written == self.written {
            // After the whole process was suspended, the callback needs a moment to wake too.
            self.stalled += (now - self.listened).min(STALL_MAX / 10);
        } else {
            self.stalled = Duration::ZERO;
            self.stream.faults.others.store(0, Ordering::Relaxed);
        }
        (self.written, self.listened) = (written, now);
        self.health()
    }

    fn take_in(&mut self, stamp: Stamp) {
        let (place, called) =
            (self.seconds_of(stamp.frame), seconds_between(self.epoch, stamp.called));
        self.call_frames = stamp.frames.max(self.call_frames - self.call_frames.div_ceil(4));
        if let Some(latency) = stamp.latency.map(|latency| latency.as_secs_f64()) {
            self.latency +=
                (latency - self.latency) / if self.origin.is_some() { 64.0 } else { 2.0 };
            if let Some(jump) = self.fit.add(place, called + latency) {
                self.in_hand = None;
                if jump >= DROPOUT_MIN {
                    self.count_dropout(stamp.called, jump);
                }
            }
        }
        if self.is_steady(stamp.called) {
            let in_hand = place - self.fit.place_at(called);
            let usual = self.in_hand.get_or_insert(in_hand);
            let lateness = *usual - in_hand;
            *usual -= lateness / 64.0;
            if lateness < DROPOUT_CURABLE {
                self.strain.lateness = self.strain.lateness.max(lateness);
            }
            self.strain.played += Duration::from_secs_f64(self.seconds_of(stamp.frames.into()));
        }
    }

    pub(super) fn take_strain(&mut self) -> Strain {
        std::mem::take(&mut self.strain)
    }

    /// Once the stream's clock is known, lays its frames on the line so that the line runs on
    /// unbroken, and returns true.
    pub(super) fn join(&mut self, now: Instant, line: &Timeline) -> bool {
        let heard = self.fit.place_at(seconds_between(self.epoch, now));
        if self.fit.is_settled() && heard <= self.seconds_of(self.written) + self.overrun() {
            self.origin = Some(line.at(now) - heard);
            self.unsteady_until = now + DROPOUT_LENGTH;
        }
        self.origin.is_some()
    }

    pub(super) fn steer(&self, now: Instant, line: &mut Timeline) {
        let heard =
            self.origin.unwrap_or(0.0) + self.fit.place_at(seconds_between(self.epoch, now));
        let dry = self.line_at(self.written) + self.overrun();
        if heard > dry {
            line.hold(now, dry.min(line.at(now)));
        } else {
            line.follow(now, heard, self.fit.speed());
        }
    }

    /// `dropouts` is the count so far, from this stream and from those before it.
    pub(super) fn describe(&self, dropouts: u32) -> SoundOutput {
        let Stream { name, host, sample_rate, .. } = &self.stream;
        SoundOutput::Device {
            name: name.clone(),
            host: host.clone(),
            sample_rate: *sample_rate,
            buffer_frames: self.buffer_frames(),
            latency: Duration::from_secs_f64(self.latency),
            dropouts,
        }
    }

    pub(super) fn report(&mut self, output: &mut SoundOutput) {
        if let SoundOutput::Device { latency, dropouts, .. } = output {
            *latency = Duration::from_secs_f64(self.latency);
            *dropouts += std::mem::take(&mut self.unreported_dropouts);
        }
    }

    fn health(&self) -> Health {
        let faults = &self.stream.faults;
        if faults.is_gone.load(Ordering::Relaxed)
            || faults.others.load(Ordering::Relaxed) > ERRORS_MAX
        {
            Health::Broken
        } else if self.stalled > if self.origin.is_some() { STALL_MAX } else { WAKE_MAX } {
            Health::Stalled
        } else {
            Health::Well
        }
    }

    fn is_steady(&self, at: Instant) -> bool {
        self.origin.is_some() && at >= self.unsteady_until
    }

    /// It lasted no longer than `seconds`.
    fn count_dropout(&mut self, at: Instant, seconds: f64) {
        if self.is_steady(at) {
            self.unsteady_until = at + DROPOUT_LENGTH;
            self.strain.has_dropped_out |= seconds < DROPOUT_CURABLE;
            self.unreported_dropouts += 1;
        }
    }

    fn buffer_frames(&self) -> u32 {
        self.stream.buffer_frames.max(self.call_frames)
    }

    fn overrun(&self) -> f64 {
        OVERRUN_MAX + 4.0 * self.fit.jitter()
    }

    fn seconds_of(&self, frame: i64) -> f64 {
        frame as f64 / f64::from(self.stream.sample_rate)
    }

    fn line_at(&self, frame: i64) -> f64 {
        self.origin.unwrap_or(0.0) + self.seconds_of(frame)
    }
}
