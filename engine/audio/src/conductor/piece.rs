//! One piece of music, and the take of it that the mixer holds.

use std::time::Duration;

use downbeat_sim::{Rate, TempoMap, Time};

use super::Music;
use crate::device::DeviceManager;
use crate::feed::Feed;
use crate::mixer::{MixerCommand, Take, TakeId};
use crate::source::frame_at;

#[derive(Clone, Copy)]
struct Loaded {
    id: TakeId,
    from: Time,
    rate: Rate,
    sample_rate: u32,
    /// The place in the stream of the take's first frame.
    start: Option<i64>,
}

impl Loaded {
    /// Both ends are rounded as the feeder rounds them, so that this is the very sample.
    fn frame_of(&self, time: Time) -> i64 {
        frame_at(time, self.rate, self.sample_rate)
            - frame_at(self.from, self.rate, self.sample_rate)
    }
}

pub(super) struct Piece {
    pub tempo: TempoMap,
    pub feed: Feed,
    gains: Vec<f32>,
    /// For each stem, a gain that waits for a bar.
    changes: Vec<Option<(Time, f32)>>,
    take: Option<Loaded>,
}

impl Piece {
    pub fn new(Music { stems, tempo }: Music, manager: &mut DeviceManager) -> Self {
        let count = stems.len();
        let lap =
            tempo.repeated_part().map(|part| tempo.time_at(part.start)..tempo.time_at(part.end));
        let (feed, feeder) = Feed::new(stems, lap);
        if count > 0 {
            manager.platform.start_feeder(feeder);
        }
        Self { tempo, feed, gains: vec![1.0; count], changes: vec![None; count], take: None }
    }

    /// Hands the mixer, if there is one, a new take that begins at `from`.
    pub fn load(&mut self, from: Time, rate: Rate, last: &mut TakeId, manager: &mut DeviceManager) {
        self.take = None;
        self.settle_gains(Some(from));
        let Some(sample_rate) = manager.link().map(|link| link.stream.sample_rate) else { return };
        last.0 += 1;
        let rings = self.feed.cue(from, rate, sample_rate);
        manager.send(MixerCommand::Load(Box::new(Take::new(
            *last,
            rings,
            &self.gains,
            sample_rate,
        ))));
        self.take = Some(Loaded { id: *last, from, rate, sample_rate, start: None });
        for (stem, change) in self.changes.clone().into_iter().enumerate() {
            if let Some((at, gain)) = change {
                self.set_gain_at(stem, gain, at, manager);
            }
        }
    }

    /// Does nothing without a `frame`, as when paused or when there is no device.
    pub fn start(&mut self, frame: Option<i64>, fade: Duration, manager: &mut DeviceManager) {
        if let (Some(take), Some(at)) = (&mut self.take, frame) {
            take.start = frame;
            manager.send(MixerCommand::Start { take: take.id, at, fade });
        }
    }

    /// Fades out from `frame`, or else now.
    pub fn end(&mut self, frame: Option<i64>, fade: Duration, manager: &mut DeviceManager) {
        if let Some(take) = self.take {
            manager.send(MixerCommand::End { take: take.id, at: frame.unwrap_or(0), fade });
        }
    }

    /// The place in the stream of `time`, once the take has been started.
    pub fn stream_frame(&self, time: Time) -> Option<i64> {
        let take = self.take?;
        Some(take.start? + take.frame_of(time))
    }

    pub fn set_gain(&mut self, stem: usize, gain: f32, manager: &mut DeviceManager) {
        if stem >= self.gains.len() {
            return;
        }
        let mixed = manager.link().map(|link| link.stream.mixer_handle.written());
        let change = self.changes[stem].and_then(|(at, _)| self.stream_frame(at));
        if change.zip(mixed).is_some_and(|(change, mixed)| change < mixed) {
            self.changes[stem] = None;
        }
        self.gains[stem] = gain;
        if let Some(take) = self.take {
            manager.send(MixerCommand::StemGain { take: take.id, stem, gain, at: None });
        }
    }

    pub fn set_gain_at(&mut self, stem: usize, gain: f32, time: Time, manager: &mut DeviceManager) {
        let Some(change) = self.changes.get_mut(stem) else { return };
        *change = Some((time, gain));
        if let Some(take) = self.take {
            let at = Some(take.frame_of(time));
            manager.send(MixerCommand::StemGain { take: take.id, stem, gain, at });
        }
    }

    /// Makes standing gains of the changes that are due by `time`, or else of them all.
    pub fn settle_gains(&mut self, time: Option<Time>) {
        for (gain, change) in self.gains.iter_mut().zip(&mut self.changes) {
            if let Some((_, new)) = change.take_if(|(at, _)| time.is_none_or(|time| *at <= time)) {
                *gain = new;
            }
        }
    }
}
