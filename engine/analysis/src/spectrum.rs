//! The frequencies in a short run of samples.

use std::f32::consts::PI;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

/// How a run of spectra divides time and frequency. The first is centred on time zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpectraShape {
    pub hop_seconds: f64,
    pub bin_hertz: f32,
    pub bins: usize,
}

/// A Fourier transform under a Hann window, in which a full-scale sine reads 1.
pub(crate) struct Spectrum {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    input: Vec<f32>,
    bins: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Spectrum {
    pub fn new(size: usize) -> Self {
        let fft = RealFftPlanner::new().plan_fft_forward(size);
        let hann = |index| (PI * index as f32 / size as f32).sin().powi(2) * 4.0 / size as f32;
        Self {
            window: (0..size).map(hann).collect(),
            input: fft.make_input_vec(),
            bins: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    pub fn of(&mut self, samples: &[f32]) -> &[Complex32] {
        for ((input, weight), sample) in self.input.iter_mut().zip(&self.window).zip(samples) {
            *input = weight * sample;
        }
        self.fft
            .process_with_scratch(&mut self.input, &mut self.bins, &mut self.scratch)
            .expect("the buffers were sized by the transform");
        &self.bins
    }
}
