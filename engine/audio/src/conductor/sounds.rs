//! Sound effects and samples, and the ones that are booked for later.

use std::sync::Arc;

use downbeat_sim::{Rate, Time};

use crate::clock::Clock;
use crate::device::DeviceManager;
use crate::feed::SourceReader;
use crate::mixer::{MixerCommand, PlayingSound};
use crate::sample::SampleCue;
use crate::source::{Frame, SAMPLE_RATES, SILENCE, SoundClip, Source};

/// A booking goes to the mixer this many seconds ahead, so a whole chart's worth can wait here.
const NOTICE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundId(usize);

struct LoadedSound {
    original: SoundClip,
    /// One for each sample rate that a device has had. None is ever dropped, since a mixer may
    /// be playing it.
    versions: Vec<(u32, Arc<[Frame]>)>,
}

impl LoadedSound {
    /// The frames for the device, if there is one.
    fn prepare(&mut self, manager: &DeviceManager) -> Option<Arc<[Frame]>> {
        let sample_rate = manager.link()?.stream.sample_rate;
        if let Some((_, frames)) = self.versions.iter().find(|(rate, _)| *rate == sample_rate) {
            return Some(frames.clone());
        }
        let length = self.original.frames()? * u64::from(sample_rate);
        let length = length.div_ceil(self.original.sample_rate().max(*SAMPLE_RATES.start()).into());
        let mut frames = vec![SILENCE; length as usize];
        let mut stem = SourceReader::new(Box::new(self.original.clone()), None);
        stem.cue(Time::ZERO, Rate::NORMAL, sample_rate);
        stem.fill(&mut frames);
        self.versions.push((sample_rate, frames.into()));
        self.prepare(manager)
    }
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Song(Time),
    /// A place on the output's line.
    Timeline(f64),
}

pub(super) enum Playable {
    /// With its gain.
    Effect(SoundId, f32),
    Sample(SampleCue),
}

/// Kept until it has been mixed, since a new mixer or a new rate needs telling again.
struct Booking {
    what: Playable,
    when: When,
    /// The place in the stream that the mixer was given.
    sent_for: Option<i64>,
}

#[derive(Default)]
pub(super) struct Sounds {
    sounds: Vec<LoadedSound>,
    bookings: Vec<Booking>,
    /// Those that a mixer may hold, so that it is never the last to let go of one.
    lent: Vec<Arc<SampleCue>>,
}

impl Sounds {
    pub fn add(&mut self, frames: &[Frame], sample_rate: u32, manager: &DeviceManager) -> SoundId {
        let original = SoundClip::new(frames, sample_rate);
        let mut sound = LoadedSound { original, versions: Vec::new() };
        sound.prepare(manager);
        self.sounds.push(sound);
        SoundId(self.sounds.len() - 1)
    }

    /// Gets ready for a new mixer, which is to play the bookings that the last had not begun.
    pub fn prepare(&mut self, manager: &DeviceManager) {
        for sound in &mut self.sounds {
            sound.prepare(manager);
        }
        self.unsend(manager.former().map_or(0, |link| link.stream.mixer_handle.written()));
    }

    pub fn play(&mut self, what: &Playable, at: i64, manager: &mut DeviceManager) {
        match *what {
            Playable::Effect(id, gain) => {
                if let Some(frames) = self.sounds.get_mut(id.0).and_then(|it| it.prepare(manager)) {
                    manager.send(MixerCommand::Sound(PlayingSound { frames, gain, at }));
                }
            }
            Playable::Sample(ref cue) => {
                let cue = Arc::new(cue.clone());
                self.lent.push(cue.clone());
                manager.send(MixerCommand::Sample { cue, at });
            }
        }
    }

    pub fn has_samples(&self) -> bool {
        self.lent.iter().any(|cue| Arc::strong_count(cue) > 1)
    }

    pub fn book(&mut self, what: Playable, when: When) {
        self.bookings.push(Booking { what, when, sent_for: None });
    }

    pub fn drop_bookings(&mut self, manager: &mut DeviceManager) {
        self.bookings.clear();
        manager.send(MixerCommand::DropBookings);
    }

    /// Takes back from the mixer the bookings that it has not begun on, to be sent again.
    pub fn recall(&mut self, manager: &mut DeviceManager) {
        self.unsend(manager.link().map_or(0, |link| link.stream.mixer_handle.written()));
        manager.send(MixerCommand::DropBookings);
    }

    fn unsend(&mut self, mixed: i64) {
        self.bookings.retain_mut(|booking| booking.sent_for.take().is_none_or(|at| at > mixed));
    }

    /// Keeps the bookings where they are when the clock changes to another piece's time.
    pub fn shift(&mut self, by: Time) {
        for booking in &mut self.bookings {
            if let When::Song(time) = &mut booking.when {
                *time += by;
            }
        }
    }

    /// `song_frame` gives the place in the stream of a time in the song, if that is known.
    pub fn send_due(
        &mut self,
        manager: &mut DeviceManager,
        clock: &Clock,
        song_frame: impl Fn(Time) -> Option<i64>,
    ) {
        self.lent.retain(|cue| Arc::strong_count(cue) > 1);
        let horizon = manager.horizon();
        let mut bookings = std::mem::take(&mut self.bookings);
        bookings.retain_mut(|booking| {
            let place = match booking.when {
                When::Song(time) => clock.line_at(time),
                When::Timeline(place) => Some(place),
            };
            let Some(place) = place.filter(|place| *place < horizon + NOTICE) else { return true };
            let Some(link) = manager.link() else { return place > horizon };
            let frame = match booking.when {
                When::Song(time) => song_frame(time),
                When::Timeline(_) => None,
            };
            let frame = frame.unwrap_or_else(|| link.frame_at(place));
            let is_to_come = frame >= link.stream.mixer_handle.written();
            if booking.sent_for.replace(frame).is_none() && place > horizon - NOTICE {
                self.play(&booking.what, frame, manager);
            }
            is_to_come
        });
        self.bookings = bookings;
    }
}
