//! Dynamic resolution scaling: trading the stage's sharpness for frames, on a machine too slow for
//! its automatic preset.

use std::time::Duration;

const SCALES: [f32; 3] = [1.0, 0.85, 0.7];
const SLOW: Duration = Duration::from_millis(32);
/// Fast enough that the next scale up will not be slow.
const FAST: Duration = Duration::from_millis(20);
/// A step down comes soon and a step up late, so that the picture does not waver.
const SLOW_FRAMES: i32 = 8;
const FAST_FRAMES: i32 = 150;

#[derive(Default)]
pub struct DynamicResolution {
    step: usize,
    /// Slow frames push this up and fast ones down, and the rest wear it away.
    strain: i32,
}

impl DynamicResolution {
    /// Multiplies the render scale.
    pub fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    pub fn frame_took(&mut self, time: Duration) {
        self.strain += match time {
            _ if time > SLOW => 1,
            _ if time < FAST => -1,
            _ => -self.strain.signum(),
        };
        if self.strain >= SLOW_FRAMES {
            *self = Self { step: (self.step + 1).min(SCALES.len() - 1), strain: 0 };
        } else if self.strain <= -FAST_FRAMES {
            *self = Self { step: self.step.saturating_sub(1), strain: 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scale after ten seconds on a machine whose frames take this long at full scale.
    fn settle(resolution: &mut DynamicResolution, full_ms: f32) -> f32 {
        for _ in 0..400 {
            resolution
                .frame_took(Duration::from_secs_f32(full_ms / 1000.0 * resolution.scale().powi(2)));
        }
        resolution.scale()
    }

    #[test]
    fn the_scale_falls_only_as_far_as_it_must_and_comes_back() {
        let mut resolution = DynamicResolution::default();
        let scales = [30.0, 36.0, 36.0, 200.0, 12.0].map(|ms| settle(&mut resolution, ms));
        assert_eq!(scales, [1.0, 0.85, 0.85, 0.7, 1.0]);
    }
}
