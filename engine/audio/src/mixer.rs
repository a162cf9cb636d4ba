//! The audio callback. Nothing here allocates, frees, locks or prints.
//!
//! Places are frames since the stream opened. Everything is addressed by place, so a command or
//! a stem that comes late loses its start and is still in sync.

mod handle;
mod limiter;
mod ramp;
mod take;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use rtrb::{Consumer, Producer, RingBuffer};

use crate::sample::{SampleCue, SampleVoices};
use crate::source::{Frame, SILENCE, add_scaled};
pub(crate) use handle::MixerHandle;
pub(crate) use limiter::OutputLimiter;
use ramp::Ramp;
pub(crate) use take::{Take, TakeId};

const TAKES_MAX: usize = 16;
const VOICES_MAX: usize = 256;
const QUEUE_LENGTH: usize = 1_024;
/// Quick enough to duck a missed note, and slow enough not to click.
const GAIN_RAMP: Duration = Duration::from_millis(8);

/// Linear gains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}

pub(crate) enum MixerCommand {
    /// The take stays silent until it is started.
    Load(Box<Take>),
    Start {
        take: TakeId,
        at: i64,
        fade: Duration,
    },
    End {
        take: TakeId,
        at: i64,
        fade: Duration,
    },
    /// Ends every take, for a mixer that another is taking over from.
    EndAll {
        at: i64,
        fade: Duration,
    },
    /// `at` counts from the take's own first frame. Without it, the gain changes now.
    StemGain {
        take: TakeId,
        stem: usize,
        gain: f32,
        at: Option<i64>,
    },
    Sound(PlayingSound),
    /// Part of the music. The Conductor keeps the cue alive, so dropping this frees nothing.
    Sample {
        cue: Arc<SampleCue>,
        at: i64,
    },
    /// Fades out the samples that are sounding.
    StopSamples,
    /// Forgets the sounds that are waiting for a later place.
    DropBookings,
    Volumes(Volumes),
}

/// One sound effect. The Conductor keeps its frames alive, so dropping this frees nothing.
pub(crate) struct PlayingSound {
    pub frames: Arc<[Frame]>,
    pub gain: f32,
    pub at: i64,
}

/// What the device said of one callback.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    /// The callback's first frame.
    pub frame: i64,
    pub called: Instant,
    pub frames: u32,
    /// How long after the call the first is heard, if there is fresh word of that.
    pub latency: Option<Duration>,
}

pub(crate) struct Mixer {
    commands: Consumer<MixerCommand>,
    stamps: Producer<Stamp>,
    spent: Producer<Box<Take>>,
    written: Arc<AtomicI64>,
    sample_rate: u32,
    next: i64,
    #[expect(clippy::vec_box, reason = "leaving the box would free it in the callback")]
    takes: Vec<Box<Take>>,
    voices: Vec<PlayingSound>,
    samples: SampleVoices,
    music: Ramp,
    effects: f32,
    limiter: OutputLimiter,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, MixerHandle) {
        let (commands, inbox) = RingBuffer::new(QUEUE_LENGTH);
        let (stamper, stamps) = RingBuffer::new(QUEUE_LENGTH);
        let (bin, spent) = RingBuffer::new(QUEUE_LENGTH);
        let written = Arc::new(AtomicI64::new(0));
        let mixer = Self {
            commands: inbox,
            stamps: stamper,
            spent: bin,
            written: written.clone(),
            sample_rate,
            next: 0,
            takes: Vec::with_capacity(TAKES_MAX),
            voices: Vec::with_capacity(VOICES_MAX),
            samples: SampleVoices::new(sample_rate, 0),
            music: Ramp::new(1.0),
            effects: 1.0,
            limiter: OutputLimiter::new(sample_rate),
        };
        (mixer, MixerHandle { commands, stamps, spent, written })
    }

    /// Answers one callback for `frames` frames, handing them to `deliver` a piece at a time.
    pub fn call(
        &mut self,
        frames: usize,
        called: Instant,
        latency: Option<Duration>,
        mut deliver: impl FnMut(&[Frame]),
    ) {
        let end = self.next + frames as i64;
        // If the Conductor has not polled for seconds, the fit does without these.
        let _ =
            self.stamps.push(Stamp { frame: self.next, called, frames: frames as u32, latency });
        self.written.store(end, Ordering::Release);
        let is_wanted = !self.commands.is_abandoned();
        while is_wanted && self.takes.len() < TAKES_MAX {
            let Ok(command) = self.commands.pop() else { break };
            self.obey(command);
        }
        while self.next < end {
            let mut block = [SILENCE; 256];
            let count = block.len().min((end - self.next) as usize);
            if is_wanted {
                self.mix(&mut block[..count]);
            }
            deliver(&block[..count]);
            self.next += count as i64;
        }
    }

    fn obey(&mut self, command: MixerCommand) {
        let (now, sample_rate) = (self.next, self.sample_rate);
        let frames = |span: Duration| (span.as_secs_f32() * sample_rate as f32) as u32;
        let mut with = |id, change: &dyn Fn(&mut Take)| {
            self.takes.iter_mut().filter(|take| take.id == id).for_each(|take| change(take));
        };
        match command {
            MixerCommand::Load(take) => self.takes.push(take),
            MixerCommand::Start { take, at, fade } => {
                with(take, &|take| take.start(at, frames(fade)))
            }
            MixerCommand::End { take, at, fade } => {
                with(take, &|take| take.end(at.max(now), frames(fade)))
            }
            MixerCommand::EndAll { at, fade } => {
                self.takes.iter_mut().for_each(|take| take.end(at.max(now), frames(fade)));
            }
            MixerCommand::StemGain { take, stem, gain, at } => {
                with(take, &|take| take.set_gain(stem, gain, at));
            }
            MixerCommand::Sound(voice) if self.voices.len() < VOICES_MAX => {
                self.voices.push(PlayingSound { at: voice.at.max(now), ..voice });
            }
            MixerCommand::Sound(_) => {}
            MixerCommand::Sample { cue, at } => self.samples.start(cue, at.max(now)),
            MixerCommand::StopSamples => self.samples.stop_all(),
            MixerCommand::DropBookings => {
                self.voices.retain(|voice| voice.at <= now);
                self.samples.drop_waiting();
            }
            MixerCommand::Volumes(volumes) => {
                self.music.head_for(volumes.master * volumes.music, frames(GAIN_RAMP));
                self.effects = ramp::usable(volumes.master * volumes.effects);
            }
        }
    }

    fn mix(&mut self, out: &mut [Frame]) {
        let (start, end) = (self.next, self.next + out.len() as i64);
        for take in &mut self.takes {
            take.mix(out, start);
        }
        while !self.spent.is_full()
            && let Some(index) = self.takes.iter().position(|take| take.is_over(end))
        {
            let _ = self.spent.push(self.takes.swap_remove(index));
        }
        self.samples.mix(out);
        self.music.scale(out);
        for voice in self.voices.iter().filter(|voice| voice.at < end) {
            let frames = &voice.frames[(start - voice.at).max(0) as usize..];
            for (sum, frame) in out[(voice.at - start).max(0) as usize..].iter_mut().zip(frames) {
                add_scaled(sum, *frame, ramp::usable(voice.gain) * self.effects);
            }
        }
        self.voices.retain(|voice| voice.at + voice.frames.len() as i64 > end);
        self.limiter.apply(out);
    }
}
