//! Changes the speed.

use downbeat_sim::Rate;

use super::Input;
use super::resample::Resampler;
use crate::source::Frame;

pub(super) struct Stretcher(Resampler);

impl Stretcher {
    pub fn new(rate: Rate, _sample_rate: u32) -> Self {
        Self(Resampler::new(rate.percent().into(), 100))
    }

    pub fn fill(&mut self, out: &mut [Frame], input: Input) {
        self.0.fill(out, input);
    }
}
