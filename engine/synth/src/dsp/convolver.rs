//! Convolution by partitioned FFT: instrument bodies, speaker cabinets and the room.
//!
//! A response has an end, so what was played long enough ago has no effect on what is heard. That
//! is what lets a seek sound the same as playing through.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

use super::CHUNK;

type Plans = (Arc<dyn RealToComplex<f32>>, Arc<dyn ComplexToReal<f32>>);

static PLANS: LazyLock<Plans> = LazyLock::new(|| {
    let mut planner = RealFftPlanner::new();
    (planner.plan_fft_forward(2 * CHUNK), planner.plan_fft_inverse(2 * CHUNK))
});

/// Real and imaginary parts are kept apart, as that multiplies faster.
#[derive(Default)]
struct SplitSpectrum {
    re: Vec<f32>,
    im: Vec<f32>,
}

struct Workspace {
    samples: Vec<f32>,
    bins: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Workspace {
    fn new() -> Self {
        let (forward, inverse) = &*PLANS;
        let scratch = forward.get_scratch_len().max(inverse.get_scratch_len());
        let scratch = vec![Complex32::ZERO; scratch];
        Self { samples: forward.make_input_vec(), bins: forward.make_output_vec(), scratch }
    }

    fn analyse(&mut self, chunk: &[f32], spectrum: &mut SplitSpectrum) {
        self.samples[..chunk.len()].copy_from_slice(chunk);
        self.samples[chunk.len()..].fill(0.0);
        let done =
            PLANS.0.process_with_scratch(&mut self.samples, &mut self.bins, &mut self.scratch);
        done.expect("the buffers were made by the plan");
        spectrum.re.clear();
        spectrum.im.clear();
        spectrum.re.extend(self.bins.iter().map(|bin| bin.re));
        spectrum.im.extend(self.bins.iter().map(|bin| bin.im));
    }

    fn synthesise(&mut self, spectrum: &SplitSpectrum) -> &[f32] {
        for ((bin, re), im) in self.bins.iter_mut().zip(&spectrum.re).zip(&spectrum.im) {
            *bin = Complex32::new(*re, *im);
        }
        (self.bins[0].im, self.bins[CHUNK].im) = (0.0, 0.0);
        let done =
            PLANS.1.process_with_scratch(&mut self.bins, &mut self.samples, &mut self.scratch);
        done.expect("the buffers were made by the plan");
        &self.samples
    }
}

/// What one impulse becomes in one channel.
pub struct Response(Vec<SplitSpectrum>);

impl Response {
    pub fn new(samples: &[f32]) -> Self {
        let mut workspace = Workspace::new();
        let energy = |re: &f32, im: &f32| re * re + im * im;
        let mut loudest = 0.0_f32;
        let partition = |(index, chunk): (usize, &[f32])| {
            let scaled: Vec<_> = chunk.iter().map(|sample| sample / (2 * CHUNK) as f32).collect();
            let mut spectrum = SplitSpectrum::default();
            workspace.analyse(&scaled, &mut spectrum);
            let bins = || spectrum.re.iter().zip(&spectrum.im).map(|(re, im)| energy(re, im));
            loudest = bins().fold(loudest, f32::max);
            // A room's tail has lost its treble, and those bins need no work.
            let audible = bins().rposition(|bin| index == 0 || bin > loudest * 8e-6);
            spectrum.re.truncate(audible.map_or(0, |last| last + 1));
            spectrum
        };
        Self(samples.chunks(CHUNK).enumerate().map(partition).collect())
    }
}

/// Passes one channel through each of `N` responses.
pub struct Convolver<const N: usize> {
    responses: Arc<[Response; N]>,
    /// The newest first. A silent chunk has an empty spectrum.
    history: VecDeque<SplitSpectrum>,
    sum: SplitSpectrum,
    overlaps: [Vec<f32>; N],
    workspace: Workspace,
}

impl<const N: usize> Convolver<N> {
    pub fn new(responses: Arc<[Response; N]>) -> Self {
        Self {
            history: responses[0].0.iter().map(|_| SplitSpectrum::default()).collect(),
            responses,
            sum: SplitSpectrum { re: vec![0.0; CHUNK + 1], im: vec![0.0; CHUNK + 1] },
            overlaps: std::array::from_fn(|_| vec![0.0; CHUNK]),
            workspace: Workspace::new(),
        }
    }

    /// Takes a chunk, and adds a chunk to each of `outs`.
    pub fn add_to(&mut self, input: &[f32], outs: [&mut [f32]; N]) {
        self.history.rotate_right(1);
        if input.iter().any(|sample| sample.abs() > 1e-9) {
            self.workspace.analyse(input, &mut self.history[0]);
        } else {
            self.history[0].re.clear();
        }
        let is_silent = self.history.iter().all(|past| past.re.is_empty());
        for ((response, overlap), out) in self.responses.iter().zip(&mut self.overlaps).zip(outs) {
            super::add(out, overlap, 1.0);
            if is_silent {
                overlap.fill(0.0);
                continue;
            }
            self.sum.re.fill(0.0);
            self.sum.im.fill(0.0);
            for (past, partition) in self.history.iter().zip(&response.0) {
                multiply_add(&mut self.sum.re, &mut self.sum.im, past, partition);
            }
            let (now, later) = self.workspace.synthesise(&self.sum).split_at(CHUNK);
            super::add(out, now, 1.0);
            overlap.copy_from_slice(later);
        }
    }
}

fn multiply_add(re: &mut [f32], im: &mut [f32], a: &SplitSpectrum, b: &SplitSpectrum) {
    let bins = a.re.iter().zip(&a.im).zip(b.re.iter().zip(&b.im));
    for ((re, im), ((a_re, a_im), (b_re, b_im))) in re.iter_mut().zip(im).zip(bins) {
        *re += a_re * b_re - a_im * b_im;
        *im += a_re * b_im + a_im * b_re;
    }
}
