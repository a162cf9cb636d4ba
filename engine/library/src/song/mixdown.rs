//! Synthesized music for a menu. It is made once, soon after it starts, so that idling costs nothing.

use std::ops::Range;

use downbeat_audio::{AudioError, Frame, Source};
use downbeat_sim::Time;
use downbeat_synth::{SAMPLE_RATE, Score, Stem};

use downbeat_text::seconds;

/// Each frame that is read has this many made.
const HASTE: usize = 32;
const BLOCK_FRAMES: usize = 1_024;
/// An excerpt swells and dies away over this many frames, since its ends do not meet.
const FADES: [usize; 2] = [SAMPLE_RATE as usize / 100, SAMPLE_RATE as usize];

pub(crate) struct Mixdown {
    /// Dropped when all is made.
    stems: Vec<Stem>,
    span: Range<usize>,
    is_excerpt: bool,
    made: Vec<Frame>,
    next: usize,
}

impl Mixdown {
    /// Of the whole score, or of `excerpt` with silence around it.
    pub fn of(score: &Score, excerpt: Option<Range<Time>>) -> Box<dyn Source> {
        let frame = |time| (seconds(time) * f64::from(SAMPLE_RATE)).round() as usize;
        let Range { start, end } = excerpt.clone().unwrap_or(Time::ZERO..score.length());
        let span = frame(start)..frame(end);
        let made = Vec::with_capacity(span.len());
        Box::new(Self { stems: score.stems(), span, is_excerpt: excerpt.is_some(), made, next: 0 })
    }

    fn make(&mut self, until: usize) {
        let (length, mut block) = (self.span.len(), [[0.0; 2]; BLOCK_FRAMES]);
        if self.made.is_empty() && self.span.start > 0 {
            self.stems.iter_mut().for_each(|stem| stem.seek(self.span.start as u64));
        }
        while self.made.len() < until.min(length) {
            let start = self.made.len();
            self.made.resize((start + BLOCK_FRAMES).min(length), [0.0; 2]);
            for stem in &mut self.stems {
                let count = stem.read(&mut block);
                for ((place, sum), frame) in
                    (start..).zip(&mut self.made[start..]).zip(&block[..count])
                {
                    let edge = (place as f32 / FADES[0] as f32)
                        .min((length - place) as f32 / FADES[1] as f32);
                    let gain = if self.is_excerpt { edge.min(1.0) } else { 1.0 };
                    *sum = [sum[0] + frame[0] * gain, sum[1] + frame[1] * gain];
                }
            }
        }
        if self.made.len() == length {
            self.stems.clear();
        }
    }
}

impl Source for Mixdown {
    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn frames(&self) -> Option<u64> {
        Some(self.span.end as u64)
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.next = frame as usize;
        Ok(())
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        let count = out.len().min(self.span.end.saturating_sub(self.next));
        let needed = (self.next + count).saturating_sub(self.span.start);
        self.make(needed.max(self.made.len() + HASTE * count));
        for (frame, out) in (self.next..).zip(&mut out[..count]) {
            *out = frame.checked_sub(self.span.start).map_or([0.0; 2], |place| self.made[place]);
        }
        self.next += count;
        Ok(count)
    }
}

#[test]
fn an_excerpt_is_the_song_between_its_fades_on_every_lap() {
    let score = Score::parse(downbeat_content::songs::CALIBRATION.score).unwrap();
    let (whole, rate) = (score.render(), SAMPLE_RATE as usize);
    let mut excerpt = Mixdown::of(&score, Some(Time::from_seconds(1)..Time::from_seconds(4)));
    for _lap in 0..2 {
        let mut heard = vec![[0.0; 2]; rate];
        excerpt.seek(rate as u64 + 1_000).unwrap();
        assert_eq!(excerpt.read(&mut heard), Ok(rate));
        let errors = heard.iter().zip(&whole[rate + 1_000..]).map(|(a, b)| (a[0] - b[0]).abs());
        assert!(errors.fold(0.0, f32::max) < 1e-3 && heard.iter().any(|frame| frame[0] > 0.05));
    }
}
