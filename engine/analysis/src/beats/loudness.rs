//! How loud a recording is as it goes, in a form small enough to keep with its beats.

use std::ops::Range;

use downbeat_sim::Time;
use serde::{Deserialize, Serialize};

use super::envelopes::Envelopes;
use crate::curve::{STEPS_PER_SECOND, mean};

const STEPS_PER_LEVEL: usize = 10;
const LEVEL_MICROS: i64 = (1_000_000 * STEPS_PER_LEVEL / STEPS_PER_SECOND) as i64;

/// Ten levels a second, of which the loudest is 255. They are sums over semitone bands, so a full
/// arrangement counts for more than one loud bass note.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Loudness(Vec<u8>);

impl Loudness {
    pub fn of(heard: &Envelopes) -> Self {
        let whole = |step: usize| heard.level.iter().map(|register| register[step]).sum();
        let steps: Vec<f32> = (0..heard.steps()).map(whole).collect();
        let levels = || steps.chunks(STEPS_PER_LEVEL).map(|steps| mean(steps.iter().copied()));
        let loudest = levels().fold(f32::MIN_POSITIVE, f32::max);
        Self(levels().map(|level| (level / loudest * 255.0).round() as u8).collect())
    }

    pub fn during(&self, span: Range<Time>) -> f32 {
        let index = |time: Time| (time.micros() + LEVEL_MICROS / 2).max(0) / LEVEL_MICROS;
        let [from, to] = [span.start, span.end].map(|at| (index(at) as usize).min(self.0.len()));
        let levels = self.0.get(from..to).unwrap_or_default();
        levels.iter().map(|level| f32::from(*level)).sum::<f32>()
            / levels.len().max(1) as f32
            / 255.0
    }
}
