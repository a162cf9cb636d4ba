//! Etterna's Wife3 curve, which gives a press points by its error and not by its judgement.

use super::Accuracy;
use super::fixed::{ONE, erf, ratio, sqrt, times};
use crate::{Time, WifeLevel};

/// Points are counted in `POINT`s.
pub const POINT: i64 = ONE;
pub const BEST: i64 = 2 * POINT;
pub const MISS: i64 = -11 * POINT / 2;
pub const LOST_HOLD: i64 = -9 * POINT / 2;

/// Its corners, in nanoseconds of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WifeCurve {
    flat_to: i64,
    zero_at: i64,
    deviation: i64,
    lowest_at: i64,
}

impl WifeCurve {
    pub const fn at(level: WifeLevel) -> Self {
        let percent = level.scale_percent();
        let root = sqrt(ratio(percent, 100));
        let three_quarters_power = times(root, sqrt(root));
        Self {
            flat_to: 50_000 * percent,
            zero_at: times(65_000_000, three_quarters_power),
            deviation: times(22_700_000, three_quarters_power),
            lowest_at: 1_800_000 * percent,
        }
    }

    /// Of one note alone. With no `error` it was missed.
    pub fn accuracy(&self, error: Option<Time>, is_lost_hold: bool) -> Accuracy {
        let head = error.map_or(MISS, |error| self.points(error));
        Accuracy::of(head + if is_lost_hold { LOST_HOLD } else { 0 }, BEST)
    }

    pub fn points(&self, error: Time) -> i64 {
        match error.abs().micros() * 1_000 {
            off if off <= self.flat_to => BEST,
            off if off <= self.zero_at => 2 * erf((self.zero_at - off) * ONE / self.deviation),
            off if off <= self.lowest_at => {
                MISS * (off - self.zero_at) / (self.lowest_at - self.zero_at)
            }
            _ => MISS,
        }
    }
}
