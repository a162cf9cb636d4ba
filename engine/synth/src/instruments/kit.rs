//! How each drum is made: layers of swept tones, ringing modes and filtered noise.

use std::f32::consts::TAU;

use super::{Articulation, Instrument, Stroke};
use crate::dsp::FilterShape::{BandPass, HighPass, LowPass, Peak};
use crate::dsp::{self, BLOCK, Filter, FilterShape, Modes, Noise, RATE, Resonance};

/// The layers that make one sound.
pub type Recipe = fn(&mut SoundBuilder) -> &mut SoundBuilder;

/// One channel of a short sound that is being built.
pub struct SoundBuilder {
    pub samples: Vec<f32>,
    pub noise: Noise,
}

impl SoundBuilder {
    pub fn new(seconds: f32, seed: u32) -> Self {
        let frames = dsp::frames(seconds) / BLOCK * BLOCK;
        Self { samples: vec![0.0; frames], noise: Noise::new(seed) }
    }

    /// A skin: a sine that falls from `hertz.0` to `hertz.1` in about `drop` seconds.
    pub fn tone(&mut self, hertz: (f32, f32), drop: f32, gain: f32, life: f32) -> &mut Self {
        let (mut phase, mut above, mut level) = (0.0_f32, hertz.0 - hertz.1, gain);
        let (dropping, dying) = (dsp::fall(1.0 / RATE, drop), dsp::fall(1.0 / RATE, life));
        for sample in self.samples.iter_mut().take(dsp::frames(life * 12.0)) {
            phase = (phase + (hertz.1 + above) / RATE).fract();
            *sample += level * (TAU * phase).sin();
            (above, level) = (above * dropping + 1e-18, level * dying);
        }
        self
    }

    /// Filtered noise that starts `delay` seconds in.
    pub fn hiss_at(
        &mut self,
        delay: f32,
        bands: &[FilterShape],
        gain: f32,
        life: f32,
    ) -> &mut Self {
        let start = dsp::frames(delay).min(self.samples.len());
        let frames = dsp::frames(life * 12.0).min(self.samples.len() - start);
        let (mut level, dying) = (gain, dsp::fall(1.0 / RATE, life));
        let sample = |_| {
            level *= dying;
            level * self.noise.sample()
        };
        let mut burst: Vec<_> = (0..frames).map(sample).collect();
        Filter::chain(bands, &mut burst);
        dsp::add(&mut self.samples[start..], &burst, 1.0);
        self
    }

    pub fn hiss(&mut self, bands: &[FilterShape], gain: f32, life: f32) -> &mut Self {
        self.hiss_at(0.0, bands, gain, life)
    }

    /// Modes as frequency, gain and seconds of life.
    pub fn ring(&mut self, modes: &[(f32, f32, f32)]) -> &mut Self {
        let mode =
            |&(hertz, gain, life): &_| Resonance { hertz, gain, life, ..Resonance::default() };
        Modes::new(modes.iter().map(mode)).add_to(&mut self.samples);
        self
    }

    /// A plate of bronze: many unrelated modes, the same ones at each stroke in a new blend.
    pub fn metal(&mut self, hertz: (f32, f32), count: usize, gain: f32, life: f32) -> &mut Self {
        let mut plate = Noise::new(hertz.0 as u32);
        let mode = |index: usize| {
            let place = (index as f32 + plate.between(0.0, 1.0)) / count as f32;
            let gain = gain * (0.35 + place).min(1.0) * self.noise.sample() / (count as f32).sqrt();
            let life = life * plate.between(0.6, 1.2) * (1.0 - 0.55 * place);
            let hertz = hertz.0 + (hertz.1 - hertz.0) * place.powf(1.4);
            Resonance { hertz, gain, life, prompt: 0.4, ..Resonance::default() }
        };
        Modes::new((0..count).map(mode)).add_to(&mut self.samples);
        self
    }

    /// Rounds off the peak, as tape does, which makes a hit fuller at the same height.
    pub fn squash(&mut self, drive: f32) -> &mut Self {
        self.samples.iter_mut().for_each(|x| *x = dsp::saturate(*x * drive) / dsp::saturate(drive));
        self
    }

    /// Puts off what has been made so far.
    pub fn delay(&mut self, seconds: f32) -> &mut Self {
        let delay = dsp::frames(seconds);
        self.samples.rotate_right(delay);
        self.samples[..delay].fill(0.0);
        self
    }

    pub fn shape(&mut self, bands: &[FilterShape]) -> &mut Self {
        Filter::chain(bands, &mut self.samples);
        self
    }

    pub fn kick(&mut self) -> &mut Self {
        self.tone((165.0, 54.0), 0.017, 1.0, 0.075).tone((260.0, 118.0), 0.01, 0.3, 0.025);
        self.squash(1.5).hiss(&[BandPass(3_200.0, 0.6)], 1.3, 0.009)
    }

    pub fn machine_kick(&mut self) -> &mut Self {
        self.tone((230.0, 50.0), 0.022, 1.0, 0.1).tone((1_800.0, 200.0), 0.002, 0.3, 0.005);
        self.squash(1.8).hiss(&[HighPass(3_000.0, 0.7)], 0.25, 0.003)
    }

    pub fn snare(&mut self) -> &mut Self {
        self.tone((250.0, 186.0), 0.01, 0.95, 0.055);
        self.ring(&[
            (292.0, 0.25, 0.05),
            (338.0, 0.25, 0.04),
            (471.0, 0.14, 0.06),
            (623.0, 0.1, 0.05),
        ]);
        self.hiss(
            &[HighPass(1_100.0, 0.6), Peak(4_000.0, 0.7, 4.0), LowPass(9_500.0, 0.6)],
            0.85,
            0.075,
        );
        self.hiss(&[BandPass(1_100.0, 0.6)], 1.2, 0.014).hiss(&[BandPass(900.0, 0.5)], 0.4, 0.12);
        self.squash(1.4)
    }

    pub fn machine_snare(&mut self) -> &mut Self {
        self.tone((330.0, 190.0), 0.012, 0.75, 0.04);
        self.hiss(&[HighPass(700.0, 0.6), LowPass(10_000.0, 0.6)], 0.75, 0.085).squash(1.6)
    }

    pub fn brush_tap(&mut self) -> &mut Self {
        let wires = [BandPass(3_800.0, 0.5)];
        self.tone((230.0, 188.0), 0.01, 0.22, 0.035).hiss(&[BandPass(900.0, 0.7)], 0.5, 0.02);
        self.hiss(&wires, 0.7, 0.012).hiss_at(0.006, &wires, 0.55, 0.06)
    }

    /// A brush drawn round the snare's head, which swells and fades.
    pub fn brush_stir(&mut self) -> &mut Self {
        self.hiss(&[BandPass(3_000.0, 0.5), LowPass(9_000.0, 0.6)], 1.3, 0.2);
        dsp::ramp(&mut self.samples[..dsp::frames(0.12)], 0.1, 1.0);
        self
    }

    /// A pitched instrument's note that falls all the while, so that it is in no key.
    pub fn fall_off(&mut self, instrument: &Instrument, key: i32, gain: f32) -> &mut Self {
        let marks = Articulation { accent: true, ..Articulation::default() };
        let stroke = Stroke { key, from: key + 5, velocity: 0.95, seconds: 0.14, marks, seed: 1 };
        let (mut voice, mut note) = ((instrument.voice)(&stroke), Vec::new());
        for at in (0..self.samples.len()).step_by(BLOCK) {
            let mut block = [[0.0; BLOCK]; 2];
            voice.render(at as f32 / RATE, &mut block);
            note.extend(block[0]);
        }
        Filter::chain(instrument.tone, &mut note);
        dsp::fade_out(&mut note, 0.7);
        dsp::add(&mut self.samples, &note, gain);
        self
    }

    pub fn tom(&mut self, hertz: f32) -> &mut Self {
        let life = 0.13 * (130.0 / hertz).sqrt();
        self.tone((hertz * 1.45, hertz), 0.035, 0.9, life);
        self.tone((hertz * 2.2, hertz * 1.62), 0.03, 0.35, life * 0.45);
        self.tone((hertz * 2.9, hertz * 2.2), 0.03, 0.2, life * 0.3);
        self.squash(1.2).hiss(&[BandPass(2_400.0, 0.5)], 1.0, 0.014)
    }

    pub fn hat(&mut self, life: f32) -> &mut Self {
        self.metal((2_900.0, 15_000.0), 70, 1.0, life * 1.5);
        self.hiss(&[HighPass(6_000.0, 0.7), LowPass(14_000.0, 0.6)], 0.6, life);
        self.hiss(&[BandPass(1_800.0, 0.8)], 0.35, 0.006)
    }

    pub fn ride(&mut self) -> &mut Self {
        self.metal((2_400.0, 13_000.0), 90, 0.9, 0.6).metal((420.0, 2_400.0), 24, 0.16, 0.8);
        self.hiss(&[HighPass(5_000.0, 0.7)], 0.6, 0.012).hiss(&[BandPass(7_500.0, 0.7)], 0.13, 0.45)
    }

    pub fn crash(&mut self) -> &mut Self {
        self.metal((520.0, 12_000.0), 160, 0.9, 0.9);
        self.hiss(&[HighPass(3_000.0, 0.6), LowPass(11_000.0, 0.6)], 0.6, 0.5);
        self.hiss(&[BandPass(1_500.0, 0.5)], 0.6, 0.1).squash(1.2)
    }

    /// A crash played backwards, which draws breath before a new section.
    pub fn swell(&mut self) -> &mut Self {
        self.crash().samples.reverse();
        self
    }

    pub fn clap(&mut self) -> &mut Self {
        let hands = [BandPass(1_300.0, 1.0), Peak(2_600.0, 1.0, 6.0)];
        for delay in [0.0, 0.009, 0.019] {
            self.hiss_at(delay, &hands, 2.0, 0.004);
        }
        self.hiss_at(0.027, &hands, 1.7, 0.045).squash(1.3)
    }

    pub fn rim(&mut self) -> &mut Self {
        self.ring(&[(440.0, 0.45, 0.014), (1_130.0, 0.5, 0.012), (1_790.0, 0.35, 0.009)]);
        self.hiss(&[BandPass(3_200.0, 0.7)], 0.8, 0.004)
    }

    pub fn shaker(&mut self) -> &mut Self {
        let beads = [BandPass(7_000.0, 1.2)];
        self.hiss(&beads, 0.6, 0.012).hiss_at(0.011, &beads, 1.0, 0.022)
    }

    pub fn tambourine(&mut self) -> &mut Self {
        self.metal((5_200.0, 13_000.0), 30, 1.2, 0.11).hiss(&[HighPass(6_500.0, 0.7)], 0.4, 0.04)
    }

    pub fn woodblock(&mut self) -> &mut Self {
        self.ring(&[(940.0, 0.8, 0.018), (1_570.0, 0.3, 0.01), (2_630.0, 0.25, 0.006)]);
        self.hiss(&[BandPass(3_500.0, 0.7)], 0.5, 0.002)
    }

    pub fn conga(&mut self, hertz: f32) -> &mut Self {
        self.tone((hertz * 1.15, hertz), 0.012, 0.85, 0.07);
        self.ring(&[(hertz * 1.52, 0.3, 0.03), (hertz * 2.31, 0.2, 0.02)]);
        self.hiss(&[BandPass(2_000.0, 0.7)], 0.7, 0.005)
    }
}
