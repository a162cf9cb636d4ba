//! One pass of short-time Fourier transforms, which keeps what was heard and none of the samples.

use downbeat_audio::Source;

use super::attacks::{Attack, AttackFinder, with_entries};
use super::tones::Tones;
use super::{ChartingError, HOURS_MAX};
use crate::mono::Mono;
use crate::spectrum::{SpectraShape, Spectrum};

/// Nothing that matters to a chart lies above half of this.
const SAMPLE_RATE_MIN: u32 = 22_050;
const BLOCK: usize = 16_384;

pub fn listen(stems: Vec<Box<dyn Source>>) -> Result<(Vec<Attack>, Tones), ChartingError> {
    let seconds_max = u64::from(HOURS_MAX) * 3_600;
    let is_long = |stem: &dyn Source| {
        stem.frames().is_some_and(|frames| frames > seconds_max * u64::from(stem.sample_rate()))
    };
    if stems.iter().any(|stem| is_long(stem.as_ref())) {
        return Err(ChartingError::TooLong);
    }
    let mut mono = Mono::new(stems);
    let factor = (mono.sample_rate() / SAMPLE_RATE_MIN).max(1) as usize;
    let sample_rate = f64::from(mono.sample_rate()) / factor as f64;
    // A short window tells when a sound starts, and a long one what pitch it has.
    let mut short = Spectra::new(sample_rate, 0.023, 0.0058);
    let mut long = Spectra::new(sample_rate, 0.093, 0.023);
    let mut attacks = AttackFinder::new(short.shape);
    let mut tones = Tones::new(long.shape);
    let (mut block, mut samples) = (vec![0.0; BLOCK * factor], Vec::new());
    let mut left = seconds_max * u64::from(mono.sample_rate());
    while let count @ 1.. = mono.read(&mut block)? {
        left = left.checked_sub(count as u64).ok_or(ChartingError::TooLong)?;
        let mean = |run: &[f32]| run.iter().sum::<f32>() / factor as f32;
        // A WAV file of floats can hold anything.
        let sane = |sample: f32| if sample.abs() < 1e6 { sample } else { 0.0 };
        samples.clear();
        samples.extend(block[..count].chunks(factor).map(mean).map(sane));
        short.push(&samples, |spectrum| attacks.push(spectrum));
        long.push(&samples, |spectrum| tones.push(spectrum));
    }
    Ok((with_entries(attacks.finish(), tones.entries()), tones))
}

/// Turns a stream of samples into a stream of power spectra, in which a full sine has power 1.
struct Spectra {
    shape: SpectraShape,
    size: usize,
    hop: usize,
    spectrum: Spectrum,
    pending: Vec<f32>,
    powers: Vec<f32>,
}

impl Spectra {
    fn new(sample_rate: f64, window_seconds: f64, hop_seconds: f64) -> Self {
        let size = 1 << (sample_rate * window_seconds).log2().round() as u32;
        let hop = (sample_rate * hop_seconds).round() as usize;
        let shape = SpectraShape {
            hop_seconds: hop as f64 / sample_rate,
            bin_hertz: sample_rate as f32 / size as f32,
            bins: size / 2 + 1,
        };
        let pending = vec![0.0; size / 2];
        Self { shape, size, hop, spectrum: Spectrum::new(size), pending, powers: Vec::new() }
    }

    fn push(&mut self, samples: &[f32], mut take: impl FnMut(&[f32])) {
        self.pending.extend_from_slice(samples);
        let mut used = 0;
        for frame in self.pending.windows(self.size).step_by(self.hop) {
            self.powers.clear();
            self.powers.extend(self.spectrum.of(frame).iter().map(|bin| bin.norm_sqr()));
            take(&self.powers);
            used += self.hop;
        }
        self.pending.drain(..used);
    }
}
