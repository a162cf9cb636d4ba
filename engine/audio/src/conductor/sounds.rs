//! Sound effects, and the ones that are booked for later.

use std::sync::Arc;

use downbeat_sim::{Rate, Time};

use crate::clock::Clock;
use crate::device::Speaker;
use crate::feed::Stem;
use crate::mixer::{Command, Voice};
use crate::source::{Clip, Frame, SILENCE, Source};

/// A booking goes to the mixer this many seconds ahead, so a whole chart's worth can wait here.
const NOTICE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundId(usize);

struct Sound {
    original: Clip,
    /// At the device's sample rate.
    frames: Arc<[Frame]>,
    sample_rate: u32,
}

impl Sound {
    fn prepare(&mut self, speaker: &Speaker) {
        let wanted = speaker.link().map(|link| link.stream.sample_rate);
        let Some(sample_rate) = wanted.filter(|wanted| *wanted != self.sample_rate) else { return };
        let length = self.original.frames().unwrap_or(0) * u64::from(sample_rate);
        let length = length.div_ceil(self.original.sample_rate().max(1_000).into());
        let mut frames = vec![SILENCE; length as usize];
        let mut stem = Stem::new(Box::new(self.original.clone()), None);
        stem.cue(Time::ZERO, Rate::NORMAL, sample_rate);
        stem.fill(&mut frames);
        (self.frames, self.sample_rate) = (frames.into(), sample_rate);
    }
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Song(Time),
    /// A place on the output's line.
    Line(f64),
}

/// Kept until it has been mixed, since a new mixer or a new rate needs telling again.
struct Booking {
    id: SoundId,
    gain: f32,
    when: When,
    /// The place in the stream that the mixer was given.
    sent_for: Option<i64>,
}

#[derive(Default)]
pub(super) struct Sounds {
    sounds: Vec<Sound>,
    bookings: Vec<Booking>,
}

impl Sounds {
    pub fn add(&mut self, frames: &[Frame], sample_rate: u32, speaker: &Speaker) -> SoundId {
        let original = Clip::new(frames, sample_rate);
        let mut sound = Sound { original, frames: Arc::default(), sample_rate: 0 };
        sound.prepare(speaker);
        self.sounds.push(sound);
        SoundId(self.sounds.len() - 1)
    }

    /// Gets ready for a new mixer.
    pub fn prepare(&mut self, speaker: &Speaker) {
        self.sounds.iter_mut().for_each(|sound| sound.prepare(speaker));
        self.bookings.iter_mut().for_each(|booking| booking.sent_for = None);
    }

    pub fn play(&self, id: SoundId, gain: f32, at: i64, speaker: &mut Speaker) {
        if let Some(sound) = self.sounds.get(id.0) {
            speaker.send(Command::Sound(Voice { frames: sound.frames.clone(), gain, at }));
        }
    }

    pub fn book(&mut self, id: SoundId, gain: f32, when: When) {
        self.bookings.push(Booking { id, gain, when, sent_for: None });
    }

    pub fn drop_bookings(&mut self, speaker: &mut Speaker) {
        self.bookings.clear();
        speaker.send(Command::DropBookings);
    }

    /// Takes back from the mixer the bookings that it has not begun on, to be sent again.
    pub fn recall(&mut self, speaker: &mut Speaker) {
        let mixed = speaker.link().map_or(0, |link| link.stream.desk.written());
        self.bookings.retain_mut(|booking| booking.sent_for.take().is_none_or(|at| at > mixed));
        speaker.send(Command::DropBookings);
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
        speaker: &mut Speaker,
        clock: &Clock,
        song_frame: impl Fn(Time) -> Option<i64>,
    ) {
        let horizon = speaker.horizon();
        let mut bookings = std::mem::take(&mut self.bookings);
        bookings.retain_mut(|booking| {
            let place = match booking.when {
                When::Song(time) => clock.line_at(time),
                When::Line(place) => Some(place),
            };
            let Some(place) = place.filter(|place| *place < horizon + NOTICE) else { return true };
            let Some(link) = speaker.link() else { return place > horizon };
            let frame = match booking.when {
                When::Song(time) => song_frame(time),
                When::Line(_) => None,
            };
            let frame = frame.unwrap_or_else(|| link.frame_at(place));
            let is_to_come = frame >= link.stream.desk.written();
            if booking.sent_for.replace(frame).is_none() && place > horizon - NOTICE {
                self.play(booking.id, booking.gain, frame, speaker);
            }
            is_to_come
        });
        self.bookings = bookings;
    }
}
