//! Dynamic resolution scaling: trading the stage's sharpness for frames, on a machine too slow for
//! its automatic preset. Pixels are the lesser part of a preset's cost, so the last resort is the low one.

use std::time::Duration;

use downbeat_view::{Look, Quality};

const SCALES: [f32; 3] = [1.0, 0.85, 0.7];
const SLOW: Duration = Duration::from_millis(32);
/// Fast enough that the next scale up will not be slow.
const FAST: Duration = Duration::from_millis(20);
/// A step down comes soon and a step up late, so that the picture does not waver.
const SLOW_FRAMES: i32 = 8;
const FAST_FRAMES: i32 = 150;
/// A change of preset builds pipelines, so it is made once, and on more evidence.
const HOPELESS_FRAMES: i32 = 60;

#[derive(Default)]
pub struct DynamicResolution {
    step: usize,
    /// Slow frames push this up and fast ones down, and the rest wear it away.
    strain: i32,
    is_low: bool,
}

impl DynamicResolution {
    /// Multiplies the render scale.
    pub fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    /// A preset that was chosen by name is left as it is, and its frames say nothing of another's.
    pub fn ease(&mut self, look: &mut Look) {
        if look.quality == Quality::Auto {
            look.render_scale *= self.scale();
            look.quality = if self.is_low { Quality::Low } else { Quality::Auto };
        } else {
            *self = Self::default();
        }
    }

    pub fn frame_took(&mut self, time: Duration) {
        self.strain += match time {
            _ if time > SLOW => 1,
            _ if time < FAST => -1,
            _ => -self.strain.signum(),
        };
        if self.strain >= SLOW_FRAMES && self.step + 1 < SCALES.len() {
            (self.step, self.strain) = (self.step + 1, 0);
        } else if self.strain >= HOPELESS_FRAMES {
            (self.is_low, self.strain) = (true, 0);
        } else if self.strain <= -FAST_FRAMES {
            (self.step, self.strain) = (self.step.saturating_sub(1), 0);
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

    #[test]
    fn only_an_automatic_preset_that_is_slow_at_the_least_scale_falls_to_low_and_it_stays() {
        let mut resolution = DynamicResolution::default();
        let mut eased = |(quality, ms)| {
            settle(&mut resolution, ms);
            let mut look = Look { quality, ..Look::default() };
            resolution.ease(&mut look);
            (look.quality, look.render_scale)
        };
        let automatic = [60.0, 90.0, 5.0].map(|ms| eased((Quality::Auto, ms)));
        assert_eq!(automatic, [(Quality::Auto, 0.7), (Quality::Low, 0.7), (Quality::Low, 1.0)]);
        assert_eq!(eased((Quality::High, 90.0)), (Quality::High, 1.0));
        assert_eq!(eased((Quality::Auto, 5.0)), (Quality::Auto, 1.0), "it starts afresh");
    }
}
