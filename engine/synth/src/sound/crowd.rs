//! A crowd: many throats through the same vowel, breath, and hands.

use crate::dsp::FilterShape::{BandPass, LowPass};
use crate::dsp::{self, BLOCK, BLOCK_SECONDS, Filter, Saw};
use crate::instruments::SoundBuilder;

pub struct CrowdVoice {
    pub seconds: f32,
    /// The lowest and highest voices, in hertz.
    voices: (f32, f32),
    /// Semitones that each voice has moved a quarter of the way through, and at the end.
    contour: (f32, f32),
    /// Frequency and gain.
    formants: [(f32, f32); 3],
    breath: f32,
    claps: usize,
}

pub const CHEER: CrowdVoice = CrowdVoice {
    seconds: 2.0,
    voices: (170.0, 520.0),
    contour: (4.0, 0.5),
    formants: [(760.0, 1.0), (1_450.0, 0.9), (2_800.0, 0.7)],
    breath: 3.2,
    claps: 70,
};

pub const GROAN: CrowdVoice = CrowdVoice {
    seconds: 1.3,
    voices: (120.0, 330.0),
    contour: (0.5, -6.0),
    formants: [(480.0, 1.0), (820.0, 0.7), (2_500.0, 0.1)],
    breath: 1.6,
    claps: 0,
};

impl CrowdVoice {
    pub fn fill<'a>(&self, take: &'a mut SoundBuilder) -> &'a mut SoundBuilder {
        let SoundBuilder { samples, noise } = take;
        let mut throats: Vec<_> = samples.iter().map(|_| noise.sample() * self.breath).collect();
        for _ in 0..18 {
            let pitch = noise.between(self.voices.0, self.voices.1);
            let (late, reach) = (noise.between(0.0, 0.2), noise.between(0.6, 1.4));
            let (mut saw, mut waver) = (Saw::new(self.voices.1 * 2.0, noise.bits()), 0.0);
            for (index, block) in throats.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let through = (index as f32 * BLOCK_SECONDS - late) / self.seconds;
                let (peak, end) = self.contour;
                let moved =
                    peak * dsp::ease(through * 4.0) + (end - peak) * dsp::ease(through * 1.3 - 0.3);
                waver += 0.05 * (noise.sample() * 4.0 - waver);
                let hertz = pitch * ((moved * reach + waver) / 12.0).exp2();
                saw.add_to(block, hertz, dsp::ease(through * 12.0));
            }
        }
        for (hertz, gain) in self.formants {
            let mut vowel = throats.clone();
            Filter::new(BandPass(hertz, 2.5)).run(&mut vowel);
            dsp::add(samples, &vowel, gain);
        }
        dsp::ramp(&mut samples[..dsp::frames(0.12)], 0.0, 1.0);
        for _ in 0..self.claps {
            let (delay, hertz) =
                (take.noise.between(0.2, self.seconds), take.noise.between(900.0, 2_600.0));
            take.hiss_at(delay, &[BandPass(hertz, 1.2)], 7.0, 0.006);
        }
        dsp::fade_out(&mut take.samples, 0.7);
        take.shape(&[LowPass(6_000.0, 0.6)])
    }
}
