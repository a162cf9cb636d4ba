//! The output device: opening it, following its clock, losing it and getting it back.

mod link;
mod system;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use crate::clock::Line;
use crate::feed::Feeder;
use crate::mixer::{Command, Desk};
use link::Health;
pub(crate) use link::Link;
pub(crate) use system::{System, device_names};

/// About 5 ms. It doubles, up to the maximum, on a machine that cannot keep up.
const BUFFER_FRAMES_FIRST: u32 = 256;
const BUFFER_FRAMES_MAX: u32 = 2_048;
/// The wait between tries for a device doubles from the first of these to the second.
const RETRY_FIRST: Duration = Duration::from_millis(250);
const RETRY_MAX: Duration = Duration::from_secs(2);
/// How long opening may take before the game goes on in silence.
const OPEN_PATIENCE: Duration = Duration::from_secs(3);
const NO_ANSWER: &str = "the audio device does not answer";

/// Where the sound goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Device {
        name: String,
        /// The system's audio interface, such as PulseAudio or WASAPI.
        host: String,
        sample_rate: u32,
        buffer_frames: u32,
        /// From mixing a frame to hearing it, as far as the device reports.
        latency: Duration,
        /// How often the sound has broken up since this device was chosen.
        dropouts: u32,
    },
    /// The clocks run on the system clock, and the device is tried again every few seconds.
    Silent { why: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceChange {
    Lost,
    /// There is sound again, in sync. It may come from another device.
    Back,
}

/// What the Conductor needs of the machine. The bench stands in for it in tests.
pub(crate) trait Machine {
    fn now(&self) -> Instant;
    fn sleep(&mut self, span: Duration);
    /// Starts to open a device, or the default one if `name` is not there. It does not wait.
    fn open(&mut self, name: Option<&str>, buffer_frames: u32);
    /// The answer to the latest `open`, once.
    fn opened(&mut self) -> Option<Result<Stream, String>>;
    fn start_feeder(&mut self, feeder: Feeder);
}

/// An open device whose callback runs a mixer.
pub(crate) struct Stream {
    pub name: String,
    pub host: String,
    pub sample_rate: u32,
    pub buffer_frames: u32,
    pub desk: Desk,
    pub faults: Arc<Faults>,
    /// Dropping this closes the device.
    pub _keeper: Box<dyn Send>,
}

/// What the device's error callback has reported.
#[derive(Default)]
pub(crate) struct Faults {
    pub is_gone: AtomicBool,
    /// Errors of no known meaning, since the Conductor last saw a callback.
    pub others: AtomicU32,
}

enum State {
    Resting {
        until: Instant,
    },
    Opening {
        since: Instant,
    },
    /// Open, and silent until its clock is known.
    Joining(Link),
    Playing(Link),
}

/// Keeps one device playing for as long as there is one, and the line running regardless.
pub(crate) struct Speaker {
    pub machine: Box<dyn Machine>,
    pub line: Line,
    pub output: Output,
    wanted: Option<String>,
    buffer_frames: u32,
    retry: Duration,
    state: State,
    /// The latest instant that the line was brought up to.
    updated: Instant,
}

impl Speaker {
    /// Waits until the device plays or has failed.
    pub fn open(machine: Box<dyn Machine>, name: Option<&str>) -> Self {
        let start = machine.now();
        let mut speaker = Self {
            machine,
            line: Line::new(start),
            output: Output::Silent { why: NO_ANSWER.into() },
            wanted: None,
            buffer_frames: BUFFER_FRAMES_FIRST,
            retry: RETRY_FIRST,
            state: State::Resting { until: start },
            updated: start,
        };
        speaker.switch(name);
        while speaker.is_between_devices() && speaker.updated - start < OPEN_PATIENCE {
            speaker.machine.sleep(Duration::from_millis(2));
            speaker.update(speaker.machine.now());
        }
        speaker
    }

    pub fn switch(&mut self, name: Option<&str>) {
        self.wanted = name.map(str::to_owned);
        self.buffer_frames = BUFFER_FRAMES_FIRST;
        if let Output::Device { dropouts, .. } = &mut self.output {
            *dropouts = 0;
        }
        self.reopen(self.now());
    }

    pub fn now(&self) -> Instant {
        self.machine.now().max(self.updated)
    }

    pub fn link(&self) -> Option<&Link> {
        if let State::Playing(link) = &self.state { Some(link) } else { None }
    }

    /// With no device, nothing hears it.
    pub fn send(&mut self, command: Command) {
        if let State::Playing(link) = &mut self.state {
            link.stream.desk.send(command);
        }
    }

    /// The earliest place on the line at which something sent now is sure to be on time.
    pub fn horizon(&self) -> f64 {
        self.link().map_or_else(|| self.line.at(self.now()), Link::horizon)
    }

    /// Brings the line up to `now`. Returns true if a new mixer has just joined, and needs
    /// telling what to play.
    pub fn update(&mut self, now: Instant) -> bool {
        let now = now.max(self.updated);
        self.updated = now;
        match &mut self.state {
            State::Resting { until } if now >= *until => self.reopen(now),
            State::Resting { .. } => {}
            State::Opening { since } => match self.machine.opened() {
                Some(Ok(stream)) => self.state = State::Joining(Link::new(stream, now)),
                Some(Err(why)) => self.give_up(now, why),
                None if now - *since > OPEN_PATIENCE => self.give_up(now, NO_ANSWER.into()),
                None => {}
            },
            State::Joining(link) => match link.listen(now) {
                Health::Lost(why) => self.give_up(now, why.into()),
                _ if link.join(now, &self.line) => self.start_playing(now),
                _ => {}
            },
            State::Playing(link) => {
                let health = link.listen(now);
                link.steer(now, &mut self.line);
                link.report(&mut self.output);
                match health {
                    Health::Lost(why) => self.give_up(now, why.into()),
                    Health::Struggling if self.buffer_frames < BUFFER_FRAMES_MAX => {
                        self.buffer_frames *= 2;
                        tracing::info!("the sound keeps breaking up: trying a larger buffer");
                        self.reopen(now);
                    }
                    Health::Struggling | Health::Well => {}
                }
                return false;
            }
        }
        self.link().is_some()
    }

    fn is_between_devices(&self) -> bool {
        matches!(self.state, State::Opening { .. } | State::Joining(_))
    }

    fn start_playing(&mut self, now: Instant) {
        let state = std::mem::replace(&mut self.state, State::Resting { until: now });
        let State::Joining(mut link) = state else { return };
        let Stream { name, host, sample_rate, buffer_frames, .. } = &link.stream;
        let dropouts = if let Output::Device { dropouts, .. } = self.output { dropouts } else { 0 };
        self.output = Output::Device {
            name: name.clone(),
            host: host.clone(),
            sample_rate: *sample_rate,
            buffer_frames: *buffer_frames,
            latency: Duration::ZERO,
            dropouts,
        };
        link.report(&mut self.output);
        link.steer(now, &mut self.line);
        tracing::info!("playing through {:?}", self.output);
        self.retry = RETRY_FIRST;
        self.state = State::Playing(link);
    }

    fn reopen(&mut self, now: Instant) {
        self.leave(now, State::Opening { since: now });
        self.machine.open(self.wanted.as_deref(), self.buffer_frames);
    }

    fn give_up(&mut self, now: Instant, why: String) {
        self.leave(now, State::Resting { until: now + self.retry });
        self.retry = (self.retry * 2).min(RETRY_MAX);
        // The first reason is the one that the player needs, not why each later try failed.
        if !matches!(&self.output, Output::Silent { why } if why != NO_ANSWER) {
            tracing::warn!("no sound: {why}");
            self.output = Output::Silent { why };
        }
    }

    fn leave(&mut self, now: Instant, next: State) {
        if let State::Playing(_) = std::mem::replace(&mut self.state, next) {
            self.line.coast(now);
        }
    }
}
