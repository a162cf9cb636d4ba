//! A small seeded band that plays along to any beats.

use std::f32::consts::TAU;

use downbeat_audio::{SoundClip, Source};

pub const RATE: u32 = 11_025;

#[derive(Clone, Copy)]
pub enum Style {
    /// Bass drum on one and three, snare on two and four, and hats in eighths.
    Rock,
    /// A walking bass, and a ride cymbal two thirds through two and four.
    Swing,
    /// Soft beats, each pushed by a louder chord two thirds through the one before.
    Shuffle,
    /// A soft bass drum on each beat, and loud hats only between them.
    Dance,
    /// No drums: a bass note, then two chords.
    Waltz,
    /// A legato tune over held chords, with vibrato and no attacks.
    Strings,
    Metronome,
}

pub struct TestRecording {
    pub samples: Vec<f32>,
    seed: u32,
}

impl TestRecording {
    pub fn new(seconds: f64) -> Self {
        Self { samples: vec![0.0; (seconds * f64::from(RATE)) as usize], seed: 0x2545_f491 }
    }

    /// From -1 to 1.
    pub fn random(&mut self) -> f32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.seed as i32 as f32 / i32::MAX as f32
    }

    /// `sound` takes the seconds since `start` and a random number.
    pub fn add(&mut self, start: f64, seconds: f32, mut sound: impl FnMut(f32, f32) -> f32) {
        let first = (start * f64::from(RATE)).round() as usize;
        let end = (first + (seconds * RATE as f32) as usize).min(self.samples.len());
        for index in first..end {
            self.samples[index] += sound((index - first) as f32 / RATE as f32, self.random());
        }
    }

    pub fn hiss(&mut self, start: f64, gain: f32, decay: f32) {
        let mut last = 0.0;
        self.add(start, 6.0 * decay, |time, noise| {
            gain * (noise - std::mem::replace(&mut last, noise)) * (-time / decay).exp()
        });
    }

    fn note(&mut self, start: f64, hertz: f32, gain: f32, decay: f32) {
        self.add(start, 5.0 * decay, |time, _| {
            let turn = TAU * hertz * time;
            gain * (turn.sin() + 0.5 * (2.0 * turn).sin()) * (-time / decay).exp()
        });
    }

    fn chord(&mut self, start: f64, root: f32, decay: f32) {
        for ratio in [4.0, 5.04, 6.0] {
            self.note(start, root * ratio, 0.04, decay);
        }
    }

    /// Swells for 80 ms, and fades as the next note swells.
    fn bow(&mut self, start: f64, end: f64, hertz: f32) {
        let length = (end - start) as f32 + 0.08;
        self.add(start, length, |time, _| {
            let turn = hertz * (TAU * time + 0.02 / 5.5 * (TAU * 5.5 * time).sin());
            let tone: f32 = (1..7u8).map(f32::from).map(|k| (k * turn).sin() / k).sum();
            0.1 * tone * (time.min(length - time) / 0.08).min(1.0)
        });
    }

    /// The first of `beats` starts a bar.
    pub fn play(&mut self, style: Style, beats: &[f64]) {
        let bar = if matches!(style, Style::Waltz) { 3 } else { 4 };
        for (number, &beat) in beats.iter().enumerate() {
            let pair = &beats[number.min(beats.len() - 2)..];
            let after = |fraction: f64| beat + fraction * (pair[1] - pair[0]);
            let (count, root) = (number % bar, [65.4, 87.3, 73.4, 98.0][number / bar % 4]);
            match style {
                Style::Rock => {
                    if count % 2 == 0 {
                        self.note(beat, 55.0, 0.4, 0.04);
                    } else {
                        self.add(beat, 0.25, |time, noise| 0.3 * noise * (-time / 0.04).exp());
                    }
                    self.note(beat, root, 0.1, 0.15);
                    self.hiss(beat, 0.05, 0.01);
                    self.hiss(after(0.5), 0.04, 0.01);
                }
                Style::Swing => {
                    self.note(beat, root * [1.0, 1.26, 1.5, 1.68][count], 0.2, 0.15);
                    self.hiss(beat, 0.05, 0.04);
                    if count % 2 == 1 {
                        self.hiss(after(2.0 / 3.0), 0.08, 0.04);
                    }
                }
                Style::Shuffle => {
                    self.note(beat, root, 0.06, 0.05);
                    self.hiss(beat, 0.04, 0.02);
                    if number + 1 < beats.len() {
                        self.note(after(2.0 / 3.0), root, 0.16, 0.05);
                        self.chord(after(2.0 / 3.0), root, 0.05);
                        self.hiss(after(2.0 / 3.0), 0.07, 0.02);
                    }
                }
                Style::Dance => {
                    self.note(beat, 55.0, 0.2, 0.05);
                    self.hiss(after(0.5), 0.25, 0.03);
                }
                Style::Waltz if count == 0 => self.note(beat, root, 0.25, 0.25),
                Style::Waltz => self.chord(beat, root, 0.08),
                Style::Strings => {
                    self.bow(beat, after(1.0), root * [4.0, 5.04, 6.0, 5.04][count]);
                    if count == 0 {
                        self.bow(beat, after(4.0), 2.0 * root);
                        self.bow(beat, after(4.0), 3.0 * root);
                    }
                }
                Style::Metronome => self.note(beat, 1_000.0, 0.5, 0.005),
            }
            if count == 0 && matches!(style, Style::Rock | Style::Swing | Style::Dance) {
                self.chord(beat, root, 0.4);
            }
        }
    }

    pub fn source(&self) -> Box<dyn Source> {
        let frames: Vec<_> = self.samples.iter().map(|&sample| [sample; 2]).collect();
        Box::new(SoundClip::new(frames, RATE))
    }
}
