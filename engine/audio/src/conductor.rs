//! The game's one handle on sound and time.

mod piece;
mod sounds;
mod transport;

use std::time::{Duration, Instant};

use downbeat_sim::{Count, Rate, TempoMap, Time};

use crate::clock::{Clock, Handover, Offsets};
use crate::device::{BufferSizes, DeviceChange, DeviceManager, Platform, SoundOutput};
use crate::device::{System, device_names};
use crate::mixer::{MixerCommand, TakeId, Volumes};
use crate::sample::SampleCue;
use crate::source::{AudioError, Frame, Source};
use piece::Piece;
pub use sounds::SoundId;
use sounds::{Playable, Sounds, When};
use transport::TransportState;

/// Stems that play together. If the map has a repeated part, that is looped without a gap.
///
/// Before zero, past the end of the stems or with none, it is silence and the clock still runs.
pub struct Music {
    pub stems: Vec<Box<dyn Source>>,
    pub tempo: TempoMap,
}

/// How to start a piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// Negative for a lead-in.
    pub from: Time,
    pub rate: Rate,
    pub fade_in: Duration,
}

impl Default for Cue {
    fn default() -> Self {
        Self { from: Time::ZERO, rate: Rate::NORMAL, fade_in: Duration::ZERO }
    }
}

/// Plays music and sounds, and knows what the player is hearing.
///
/// It must be polled: every few milliseconds in play, and about every 50 ms otherwise. Only
/// [`open`](Self::open) and [`devices`](Self::devices) wait for anything.
pub struct Conductor {
    manager: DeviceManager,
    piece: Option<Piece>,
    next: Option<(Piece, Handover)>,
    motion: TransportState,
    /// The time at which the clock waits, or from which it has been running.
    from: Time,
    rate: Rate,
    fade_in: Duration,
    offsets: Offsets,
    volumes: Volumes,
    sounds: Sounds,
    /// The place on the line from which waits count. It lasts until the next poll, so that a
    /// count-in's clicks and its music agree to the sample.
    wait_base: Option<f64>,
    last_take: TakeId,
    /// Whether the game was last told that there is sound.
    has_sound: bool,
}

impl Conductor {
    /// Opens the device of this name, or else the default one. With no device at all it is
    /// silent and runs on the system clock. This takes about 0.1 s, and at most 3 s.
    ///
    /// `known` is what [`buffer_sizes`](Self::buffer_sizes) gave at the end of the last run.
    pub fn open(device: Option<&str>, known: BufferSizes) -> Self {
        Self::on(Box::new(System::default()), device, known)
    }

    pub(crate) fn on(
        platform: Box<dyn Platform>,
        device: Option<&str>,
        known: BufferSizes,
    ) -> Self {
        let manager = DeviceManager::open(platform, device, known);
        Self {
            has_sound: manager.link().is_some(),
            manager,
            piece: None,
            next: None,
            motion: TransportState::Paused,
            from: Time::ZERO,
            rate: Rate::NORMAL,
            fade_in: Duration::ZERO,
            offsets: Offsets::default(),
            volumes: Volumes::default(),
            sounds: Sounds::default(),
            wait_base: None,
            last_take: TakeId::default(),
        }
    }

    pub fn output(&self) -> &SoundOutput {
        &self.manager.output
    }

    /// What has been learnt of the buffer that each device holds.
    pub fn buffer_sizes(&self) -> &BufferSizes {
        self.manager.buffer_sizes()
    }

    /// The names that [`open`](Self::open) takes. This waits for the system, for at most 0.5 s.
    pub fn devices() -> Vec<String> {
        device_names()
    }

    /// The clock runs on, and the music crosses over to the new device a moment later.
    /// [`output`](Self::output) changes then.
    pub fn switch_device(&mut self, device: Option<&str>) {
        self.manager.switch(device);
    }

    /// Turned off, as in a menu, the buffer is about 43 ms and the device costs a fraction of the
    /// processor time. The music and the clock cross over without a break. It is on at first.
    pub fn set_low_latency(&mut self, is_low: bool) {
        self.manager.set_low_latency(is_low);
    }

    /// Refits the clock, starts music that has become ready and looks after the device.
    pub fn poll(&mut self, now: Instant) -> Option<DeviceChange> {
        self.wait_base = None;
        self.catch_up(now);
        self.start_if_ready();
        self.send_bookings();
        let has_sound = matches!(self.manager.output, SoundOutput::Device { .. });
        let change = if has_sound { DeviceChange::Back } else { DeviceChange::Lost };
        (std::mem::replace(&mut self.has_sound, has_sound) != has_sound).then_some(change)
    }

    /// Whether music is still waiting for its bar, as of the latest poll.
    pub fn is_waiting_for_bar(&self) -> bool {
        self.next.is_some()
    }

    /// The clocks as of the latest poll or change.
    pub fn clock(&self) -> Clock {
        Clock {
            line: self.manager.line,
            start: if let TransportState::Running { start } = self.motion {
                Some(start)
            } else {
                None
            },
            from: self.from,
            rate: self.rate,
            offsets: self.offsets,
            handover: self.next.as_ref().map(|(_, handover)| *handover),
        }
    }

    /// The bar, beat and spot at the display time of `at`. All zero with no music.
    pub fn count(&self, at: Instant) -> Count {
        let clock = self.clock();
        let time = clock.time_on_line(clock.line.at(at));
        let entered = self.next.as_ref().filter(|(_, handover)| time >= handover.bar);
        let piece = entered.map(|(next, _)| next).or(self.piece.as_ref());
        piece.map_or_else(Count::default, |Piece { tempo, .. }| {
            tempo.count_at(tempo.position_at(clock.display_time(at)))
        })
    }

    /// Why a stem has fallen silent part of the way through, once. The clock runs on regardless.
    pub fn take_error(&mut self) -> Option<AudioError> {
        self.piece.as_ref()?.feed.take_error()
    }

    pub fn set_offsets(&mut self, offsets: Offsets) {
        self.offsets = offsets;
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        self.manager.send(MixerCommand::Volumes(volumes));
    }

    /// Keeps a sound effect for the life of the Conductor, through any change of device.
    pub fn add_sound(&mut self, frames: &[Frame], sample_rate: u32) -> SoundId {
        self.sounds.add(frames, sample_rate, &self.manager)
    }

    /// Plays in the very next callback.
    pub fn sound(&mut self, id: SoundId, gain: f32) {
        self.sounds.play(&Playable::Effect(id, gain), 0, &mut self.manager);
    }

    /// Plays on the sample of `audio_time`, or at once if that has been mixed already.
    /// Pausing, seeking, playing and stopping all drop it.
    pub fn sound_at(&mut self, id: SoundId, gain: f32, audio_time: Time) {
        self.sounds.book(Playable::Effect(id, gain), When::Song(audio_time));
        self.send_bookings();
    }

    /// Plays `wait` from now, counted from the same sample as every other wait since the last
    /// poll, [`resume`](Self::resume)'s included. It is dropped like [`sound_at`](Self::sound_at).
    pub fn sound_after(&mut self, id: SoundId, gain: f32, wait: Duration) {
        let at = self.after(wait);
        self.sounds.book(Playable::Effect(id, gain), When::Timeline(at));
        self.send_bookings();
    }

    /// Plays a keysound, at the music's volume: in the very next callback, or like
    /// [`sound_at`](Self::sound_at). Whatever stops the music stops it too.
    pub fn sample(&mut self, cue: SampleCue, audio_time: Option<Time>) {
        let Some(time) = audio_time else {
            return self.sounds.play(&Playable::Sample(cue), 0, &mut self.manager);
        };
        self.sounds.book(Playable::Sample(cue), When::Song(time));
        self.send_bookings();
    }

    /// How long until a wait of no length is over: what the device holds must be heard first.
    pub fn lead(&mut self) -> Duration {
        let heard = self.manager.line.at(self.manager.now());
        Duration::from_secs_f64((self.after(Duration::ZERO) - heard).max(0.0))
    }

    fn after(&mut self, wait: Duration) -> f64 {
        *self.wait_base.get_or_insert_with(|| self.manager.horizon()) + wait.as_secs_f64()
    }

    fn send_bookings(&mut self) {
        let (clock, piece) = (self.clock(), self.piece.as_ref());
        self.sounds.send_due(&mut self.manager, &clock, |time| piece?.stream_frame(time));
    }

    fn catch_up(&mut self, now: Instant) {
        // A keysound would be cut short, and two stretchers would not agree in phase.
        self.manager.can_cross_over =
            self.rate == Rate::NORMAL && self.next.is_none() && !self.sounds.has_samples();
        let has_joined = self.manager.update(now);
        self.hand_over_if_due(now);
        if has_joined {
            self.manager.send(MixerCommand::Volumes(self.volumes));
            self.sounds.prepare(&self.manager);
            self.rejoin();
        }
    }
}
