//! The samples that are sounding. Nothing here allocates after `new`, so the callback can use it.

use std::sync::Arc;

use downbeat_sim::{Rate, Time};

use super::SampleCue;
use super::interpolate::{FRACTION_BITS, Kernel};
use crate::source::{Frame, add_scaled, frame_at};

/// One more takes the place of the one that would end first.
pub const SAMPLE_VOICES_MAX: usize = 256;
/// A sample that is stopped fades over this many frames before its end, and a slice that starts in
/// the middle of one over as many before its start. So slices that meet add up to the whole.
const FADE_FRAMES: i64 = 48;

/// Places are frames of the output.
struct Voice {
    cue: Arc<SampleCue>,
    /// Where the start of its slice is heard.
    at: i64,
    /// Where the sample runs out, and where it is stopped, which may be never.
    end: i64,
    stop: i64,
    /// In the sample, with a fraction: the start of the slice, and how far each frame moves on.
    from: i64,
    step: i64,
}

impl Voice {
    fn mix(&self, out: &mut [Frame], first: i64, kernel: &Kernel) {
        let begin = if self.from > 0 { self.at - FADE_FRAMES } else { self.at };
        let places = begin.max(first)..self.end.min(self.stop).min(first + out.len() as i64);
        for place in places {
            let rising = if place < self.at { place - begin } else { FADE_FRAMES };
            let share = rising.min(self.stop.saturating_sub(place)) as f32 / FADE_FRAMES as f32;
            let frame = kernel.read(&self.cue.sample, self.from + (place - self.at) * self.step);
            add_scaled(&mut out[(place - first) as usize], frame, self.cue.gain * share);
        }
    }
}

pub struct SampleVoices {
    voices: Vec<Voice>,
    kernel: &'static Kernel,
    sample_rate: u32,
    /// The first place that is not yet mixed.
    next: i64,
}

impl SampleVoices {
    /// A sample has to be started this many frames before its place, to be heard whole.
    pub const NOTICE_FRAMES: i64 = FADE_FRAMES;

    /// Mixing is to begin at the place `first`.
    pub fn new(sample_rate: u32, first: i64) -> Self {
        let voices = Vec::with_capacity(SAMPLE_VOICES_MAX);
        Self { voices, kernel: Kernel::shared(), sample_rate, next: first }
    }

    /// The place of `time`, counted from zero.
    pub fn place_of(&self, time: Time) -> i64 {
        frame_at(time, Rate::NORMAL, self.sample_rate)
    }

    /// If `at` has been mixed already, only the rest of the sample is heard.
    pub fn start(&mut self, cue: Arc<SampleCue>, at: i64) {
        let (own, rate) = (cue.sample.sample_rate, self.sample_rate);
        let frames = cue.sample.frames() as i64;
        let from = frame_at(cue.from, Rate::NORMAL, own).clamp(0, frames);
        let end = at + ((frames - from) as u64 * u64::from(rate)).div_ceil(own.into()) as i64;
        let stop = cue.length.map_or(i64::MAX, |length| {
            at + self.place_of(cue.from + length) - self.place_of(cue.from)
        });
        // What is being heard needs time to fade, unlike what a seek has passed over.
        let cut = if at < self.next { at } else { at.max(self.next + FADE_FRAMES) };
        let is_cut = |it: &&mut Voice| it.cue.channel.is_some() && it.cue.channel == cue.channel;
        for voice in self.voices.iter_mut().filter(is_cut).filter(|voice| voice.at <= at) {
            voice.stop = if voice.at == at { i64::MIN } else { voice.stop.min(cut) };
        }
        let step = (i64::from(own) << FRACTION_BITS) / i64::from(rate);
        self.forget_ended();
        if end.min(stop) > self.next {
            if self.voices.len() == SAMPLE_VOICES_MAX {
                self.make_room();
            }
            self.voices.push(Voice { cue, at, end, stop, from: from << FRACTION_BITS, step });
        }
    }

    /// By the voice with the least left to say, so that a backing track is the last to go.
    fn make_room(&mut self) {
        let ends = self.voices.iter().map(|voice| voice.end.min(voice.stop));
        if let Some((_, soonest)) = ends.zip(0..).min() {
            self.voices.remove(soonest);
        }
    }

    /// Adds the next frames to `out`.
    pub fn mix(&mut self, out: &mut [Frame]) {
        self.voices.iter().for_each(|voice| voice.mix(out, self.next, self.kernel));
        self.next += out.len() as i64;
        self.forget_ended();
    }

    fn forget_ended(&mut self) {
        self.voices.retain(|voice| voice.end.min(voice.stop) > self.next);
    }

    /// Until the last of them has ended.
    pub fn frames_left(&self) -> usize {
        self.voices.iter().map(|it| (it.end.min(it.stop) - self.next) as usize).max().unwrap_or(0)
    }

    /// Forgets those that are waiting for a later place.
    pub(crate) fn drop_waiting(&mut self) {
        self.voices.retain(|voice| voice.at <= self.next);
    }

    /// Fades out those that are sounding.
    pub(crate) fn stop_all(&mut self) {
        for voice in self.voices.iter_mut().filter(|voice| voice.at <= self.next) {
            voice.stop = voice.stop.min(self.next + FADE_FRAMES);
        }
    }
}
