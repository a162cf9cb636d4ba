//! A source laid out along the song's endless timeline.

use std::ops::Range;

use downbeat_sim::{Rate, Time};

use crate::source::{AudioError, Frame, SAMPLE_RATES, SILENCE, Source, frame_at};

/// Silent before zero and after the source's end, and going round the loop if there is one.
pub(super) struct LoopedSource {
    source: Box<dyn Source>,
    lap: Option<Range<Time>>,
    pub sample_rate: u32,
    /// The next frame of the timeline, which keeps rising through the laps.
    pub next: i64,
    /// The frame that the source would read next, if that is known.
    head: Option<i64>,
    /// Where the source ran out or failed.
    pub end: Option<i64>,
    pub error: Option<AudioError>,
}

impl LoopedSource {
    pub fn new(source: Box<dyn Source>, lap: Option<Range<Time>>) -> Self {
        let sample_rate = source.sample_rate().clamp(*SAMPLE_RATES.start(), *SAMPLE_RATES.end());
        Self { source, lap, sample_rate, next: 0, head: None, end: None, error: None }
    }

    pub fn frame_at(&self, time: Time) -> i64 {
        frame_at(time, Rate::NORMAL, self.sample_rate)
    }

    pub fn fill(&mut self, mut out: &mut [Frame]) {
        while !out.is_empty() {
            let (frame, run) = self.place();
            let wanted = run.min(out.len() as i64) as usize;
            let mut count = self.read(frame, &mut out[..wanted]);
            if count == 0 {
                out[..wanted].fill(SILENCE);
                count = wanted;
            }
            self.next += count as i64;
            out = &mut out[count..];
        }
    }

    /// The source's frame for `next`, and how many follow it before zero or the next seam.
    fn place(&self) -> (i64, i64) {
        let (frame, run) = self.lap.as_ref().map_or((self.next, i64::MAX), |lap| {
            // Each seam is rounded from its own exact time, so a lap need not be whole frames.
            let length = lap.end - lap.start;
            let seam = |laps: i64| self.frame_at(lap.start + length * laps);
            let lap_frames = length.micros() as f64 * f64::from(self.sample_rate) / 1e6;
            let mut laps = (((self.next - seam(0)) as f64 / lap_frames) as i64 - 1).max(0);
            while seam(laps + 1) <= self.next {
                laps += 1;
            }
            (self.next - seam(laps) + seam(0), seam(laps + 1) - self.next)
        });
        (frame, if frame < 0 { run.min(-frame) } else { run })
    }

    fn read(&mut self, frame: i64, out: &mut [Frame]) -> usize {
        if frame < 0 || self.end.is_some_and(|end| frame >= end) {
            return 0;
        }
        let sought = if self.head == Some(frame) { Ok(()) } else { self.source.seek(frame as u64) };
        let count = sought.and_then(|()| self.source.read(out)).unwrap_or_else(|error| {
            self.error = Some(error);
            0
        });
        self.head = (count > 0).then_some(frame + count as i64);
        if count == 0 {
            self.end = Some(frame);
        }
        // A file of floats can hold anything, and one NaN would poison every filter after this.
        for sample in out[..count].as_flattened_mut() {
            *sample = if sample.is_nan() { 0.0 } else { sample.clamp(-16.0, 16.0) };
        }
        count
    }
}
