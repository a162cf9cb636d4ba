//! One string of an electric guitar: a wave that travels to the bridge and back, as a digital
//! waveguide (extended Karplus-Strong).

use super::{Stroke, Vibrato};
use crate::dsp::FilterShape::LowPass;
use crate::dsp::{self, BLOCK, Block, Filter, Noise, RATE};

/// Samples that are worked out together. Even the highest note takes longer to come round.
const STRIDE: usize = 8;
const TAPS: usize = 6;

pub struct Waveguide {
    /// What has left the bridge, the newest last.
    wave: Vec<f32>,
    /// How much of `wave` the lowest bend can still reach.
    reach: usize,
    /// Samples for one trip along the string and back.
    period: f32,
    detune: f32,
    /// The share of each neighbour that the bridge blurs into a sample.
    blur: f32,
    /// The share of the wave that survives a trip.
    kept: f32,
}

impl Waveguide {
    pub fn plucked(stroke: &Stroke, life: f32, detune: f32, noise: &mut Noise) -> Self {
        let period = RATE / (stroke.hertz_at(0.0, Vibrato::NONE) * detune);
        let reach = (period.max(RATE / stroke.hertz()) * 1.2) as usize + 32;
        let muted = stroke.marks.short;
        // A fret shortens the string, and leaves the pick and the pickup nearer to its middle.
        let fretted = (stroke.hertz() / 260.0).clamp(1.0, 2.6);
        let (pick, pickup) = (noise.between(0.11, 0.16) * fretted, 0.1 * fretted);
        // The slope of a plucked string is two flat stretches. A pickup hears it twice, out of step.
        let slope = |x: f32| if x.fract() < pick { 1.0 - pick } else { -pick };
        let scrape: Vec<_> = (0..=period as usize).map(|_| 0.16 * noise.sample()).collect();
        let mean = scrape.iter().sum::<f32>() / scrape.len() as f32;
        let loudness = stroke.loudness();
        let shape = |index: usize| {
            let x = (index as f32 - reach as f32) / period + 63.98;
            let grain = scrape[(x.fract() * period) as usize] - mean;
            (slope(x) - 0.55 * slope(x - pickup) + grain) * loudness
        };
        let mut wave: Vec<_> = (0..reach).map(shape).collect();
        let edge = if muted { 1_100.0 } else { 1_500.0 + 4_500.0 * stroke.velocity };
        Filter::new(LowPass(edge.max(stroke.hertz() * 2.0), 0.55)).run(&mut wave);
        let blur = if muted { 0.25 } else { (period / 2_600.0).min(0.25) };
        let kept = dsp::fall(period / RATE, if muted { 0.075 } else { life });
        Self { wave, reach, period, detune, blur, kept }
    }

    /// Stretches the string to `hertz` over the block.
    pub fn render(&mut self, hertz: f32, out: &mut Block) {
        if self.wave.len() > self.reach + 16 * BLOCK {
            self.wave.drain(..self.wave.len() - self.reach);
        }
        let glide = (RATE / (hertz * self.detune) - self.period) * STRIDE as f32 / BLOCK as f32;
        let mut taps = self.taps();
        for stride in out.as_chunks_mut::<STRIDE>().0 {
            if glide != 0.0 {
                self.period += glide;
                taps = self.taps();
            }
            let (delay, weights) = taps;
            let returning = &self.wave[self.wave.len() - delay..][..STRIDE + TAPS - 1];
            let mut leaving = [1e-18; STRIDE];
            for (tap, weight) in weights.into_iter().enumerate() {
                dsp::add(&mut leaving, &returning[tap..tap + STRIDE], weight);
            }
            self.wave.extend_from_slice(&leaving);
            *stride = leaving;
        }
    }

    /// How far back the oldest sample of a trip lies, and the weight of each from there: a cubic
    /// between samples, blurred and dimmed by the bridge.
    fn taps(&self) -> (usize, [f32; TAPS]) {
        let period = self.period.max((STRIDE + 2) as f32);
        let whole = period as i32;
        let x = 1.0 - (period - whole as f32);
        let [a, b, c, d] = [x + 1.0, x, x - 1.0, x - 2.0];
        let cubic = [-b * c * d / 6.0, a * c * d / 2.0, -a * b * d / 2.0, a * b * c / 6.0];
        let mut weights = [0.0; TAPS];
        for (tap, share) in [self.blur, 1.0 - 2.0 * self.blur, self.blur].into_iter().enumerate() {
            dsp::add(&mut weights[tap..], &cubic, share * self.kept);
        }
        (whole as usize + 3, weights)
    }
}
