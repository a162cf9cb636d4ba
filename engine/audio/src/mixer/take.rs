//! One unbroken run of a piece of music. A pause, a seek or a new device starts another.

use rtrb::Consumer;

use super::GAIN_RAMP;
use super::ramp::Ramp;
use crate::source::{Frame, SILENCE, add_scaled};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TakeId(pub u64);

struct StemChannel {
    ring: Consumer<Frame>,
    /// How many frames have left the ring.
    taken: i64,
    gain: Ramp,
    /// A gain, and the frame of the take at which it applies.
    change: Option<(i64, f32)>,
    /// Eases the stem back in after its feeder fell behind.
    presence: Ramp,
}

impl StemChannel {
    /// Adds the take's frames from `first` on, throwing away any that came too late.
    fn mix(&mut self, out: &mut [Frame], first: i64, ramp_frames: u32) {
        let late = (first - self.taken) as usize;
        let count = self.ring.slots().min(late + out.len());
        let Ok(chunk) = self.ring.read_chunk(count) else { return };
        if late > 0 {
            self.presence = Ramp::new(0.0);
            self.presence.head_for(1.0, ramp_frames / 4);
        }
        let (front, back) = chunk.as_slices();
        let frames = front.iter().chain(back).skip(late);
        for ((sum, frame), place) in out.iter_mut().zip(frames).zip(first..) {
            if let Some((_, gain)) = self.change.take_if(|(at, _)| *at <= place) {
                // An entry must not blunt its first note, and an exit must not click.
                self.gain.head_for(gain, if gain > self.gain.gain() { 0 } else { ramp_frames });
            }
            add_scaled(sum, *frame, self.gain.advance() * self.presence.advance());
        }
        chunk.commit_all();
        self.taken += count as i64;
    }
}

pub(crate) struct Take {
    pub(super) id: TakeId,
    channels: Vec<StemChannel>,
    ramp_frames: u32,
    start: Option<i64>,
    fade_in: Ramp,
    /// Where the fade out begins, and its length.
    end: Option<(i64, u32)>,
}

impl Take {
    pub fn new(id: TakeId, rings: Vec<Consumer<Frame>>, gains: &[f32], sample_rate: u32) -> Self {
        let channel = |(ring, gain): (_, &f32)| StemChannel {
            ring,
            taken: 0,
            gain: Ramp::new(*gain),
            change: None,
            presence: Ramp::new(1.0),
        };
        let channels = rings.into_iter().zip(gains).map(channel).collect();
        let ramp_frames = (GAIN_RAMP.as_secs_f32() * sample_rate as f32) as u32;
        Self { id, channels, ramp_frames, start: None, fade_in: Ramp::new(0.0), end: None }
    }

    pub(super) fn start(&mut self, at: i64, fade_frames: u32) {
        self.start = Some(at);
        self.fade_in.head_for(1.0, fade_frames);
    }

    /// Of several ends, the earliest holds.
    pub(super) fn end(&mut self, at: i64, fade_frames: u32) {
        self.start = self.start.filter(|start| *start < at);
        if self.end.is_none_or(|(end, _)| at < end) {
            self.end = Some((at, fade_frames));
        }
    }

    pub(super) fn set_gain(&mut self, stem: usize, gain: f32, at: Option<i64>) {
        let Some(channel) = self.channels.get_mut(stem) else { return };
        match at {
            Some(at) => channel.change = Some((at, gain)),
            None if channel.taken == 0 => channel.gain = Ramp::new(gain),
            None => channel.gain.head_for(gain, self.ramp_frames),
        }
    }

    pub(super) fn is_over(&self, now: i64) -> bool {
        self.end.is_some_and(|(end, fade)| self.start.is_none() || now >= end + i64::from(fade))
    }

    /// Adds to `out`, which holds at most 256 frames and begins at the place `now`.
    pub(super) fn mix(&mut self, out: &mut [Frame], now: i64) {
        let Some(start) = self.start.filter(|start| *start < now + out.len() as i64) else {
            return;
        };
        let first = now.max(start);
        let out = &mut out[(first - now) as usize..];
        let mut stems = [SILENCE; 256];
        let stems = &mut stems[..out.len()];
        for channel in &mut self.channels {
            channel.mix(stems, first - start, self.ramp_frames);
        }
        self.fade_in.scale(stems);
        for ((sum, frame), place) in out.iter_mut().zip(stems).zip(first..) {
            let faded = |(end, fade): (i64, u32)| (place + 1 - end) as f32 / fade.max(1) as f32;
            add_scaled(sum, *frame, 1.0 - self.end.map_or(0.0, faded).clamp(0.0, 1.0));
        }
    }
}
