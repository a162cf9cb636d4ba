//! Seeded, synthetic music at 120 beats a minute.

use std::f64::consts::TAU;

use downbeat_audio::{SoundClip, Source};
use downbeat_sim::Chart;

use super::{make_charts, tempo};

const BEAT_SECONDS: f64 = 0.5;

pub struct TestSong {
    pub samples: Vec<f32>,
    rate: f64,
    seed: u64,
}

impl TestSong {
    pub fn of_bars(bars: usize) -> Self {
        Self::at_rate(22_050, bars)
    }

    pub fn at_rate(rate: u32, bars: usize) -> Self {
        let rate = f64::from(rate);
        Self {
            samples: vec![0.0; (bars as f64 * 4.0 * BEAT_SECONDS * rate) as usize],
            rate,
            seed: 7,
        }
    }

    /// From -1 to 1.
    pub fn random(&mut self) -> f64 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.seed >> 40) as f64 / f64::from(1 << 23) - 1.0
    }

    pub fn add(&mut self, beat: f64, beats: f64, mut sound: impl FnMut(&mut Self, f64) -> f64) {
        let (first, length) = ((beat * BEAT_SECONDS * self.rate) as usize, beats * BEAT_SECONDS);
        for at in first..(first + (length * self.rate) as usize).min(self.samples.len()) {
            let since = (at - first) as f64 / self.rate;
            let fade = (since / 0.002).min((length - since) / 0.03).min(1.0);
            self.samples[at] += (fade * sound(self, since)) as f32;
        }
    }

    pub fn tone(&mut self, beat: f64, beats: f64, key: i32, decay: f64) {
        let hertz = 440.0 * (f64::from(key - 69) / 12.0).exp2();
        self.add(beat, beats, |_, since| {
            let partial = |n: i32| (TAU * hertz * f64::from(n) * since).sin() / f64::from(n);
            0.2 * (-decay * since).exp() * (1..=4).map(partial).sum::<f64>()
        });
    }

    pub fn pluck(&mut self, beat: f64, key: i32) {
        self.tone(beat, 0.6, key, 14.0);
    }

    pub fn drum(&mut self, beat: f64, gain: f64) {
        self.add(beat, 0.3, |song, since| gain * (-35.0 * since).exp() * song.random());
    }

    /// Plucks random keys at `offsets` from each of `beats`, and returns where.
    pub fn improvise(&mut self, beats: std::ops::Range<i32>, offsets: &[f64]) -> Vec<f64> {
        let places = beats.flat_map(|beat| offsets.iter().map(move |it| f64::from(beat) + it));
        let places: Vec<_> = places.collect();
        let mut key = 0;
        for place in &places {
            key = (key + 10 + (8.0 * self.random()) as i32) % 20;
            self.pluck(*place, 60 + key);
        }
        places
    }

    pub fn stems(&self) -> Vec<Box<dyn Source>> {
        let frames: Vec<_> = self.samples.iter().map(|sample| [*sample; 2]).collect();
        vec![Box::new(SoundClip::new(frames, self.rate as u32))]
    }

    pub fn charts(&self) -> Vec<Chart> {
        make_charts(self.stems(), &tempo()).unwrap().into_iter().map(|(_, chart)| chart).collect()
    }
}
