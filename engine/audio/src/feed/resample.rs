//! Changes the sample rate, by FFT resampling, without moving anything in time.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler as _, WindowFunction};

use super::Upstream;
use crate::source::{Frame, SILENCE};

pub(super) struct Resampler {
    filter: Fft<f32>,
    input: Vec<Frame>,
    output: Vec<Frame>,
    /// The next frame of `output`. At first it lies past the end by the filter's delay.
    next: usize,
}

impl Resampler {
    pub fn new(from: u32, to: u32) -> Self {
        let (from, to) = (from as usize, to as usize);
        let build = |chunk| {
            let window = WindowFunction::BlackmanHarris2;
            Fft::new_custom(from, to, chunk, 1, 2, window, FixedSync::Both)
                .expect("sample rates are above zero")
        };
        // The delay is half a chunk, so twice a valid chunk makes it a whole number of frames.
        let filter = build(2 * build(256).input_frames_next());
        let input = vec![SILENCE; filter.input_frames_next()];
        let output = vec![SILENCE; filter.output_frames_next()];
        Self { next: output.len() + filter.output_delay(), filter, input, output }
    }

    pub fn fill(&mut self, out: &mut [Frame], input: Upstream) {
        for frame in out {
            if self.next >= self.output.len() {
                self.next -= self.output.len();
                input(&mut self.input);
                self.convert();
            }
            *frame = self.output[self.next];
            self.next += 1;
        }
    }

    fn convert(&mut self) {
        const SIZED: &str = "the buffers were sized by the filter";
        let frames = self.output.len();
        let from = InterleavedSlice::new(self.input.as_flattened(), 2, self.input.len());
        let to = InterleavedSlice::new_mut(self.output.as_flattened_mut(), 2, frames);
        let (from, mut to) = (from.expect(SIZED), to.expect(SIZED));
        self.filter.process_into_buffer(&from, &mut to, None).expect(SIZED);
    }
}
