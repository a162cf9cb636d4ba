//! What a lane level remembers of how the player has been pressing.

use crate::{Grade, LaneRules, Time};

/// The errors of the latest hits: whether the player runs early or late.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Lean {
    errors: [Time; Self::HITS],
    hits: u32,
}

impl Lean {
    const HITS: usize = 16;

    pub fn add(&mut self, error: Time) {
        self.errors[self.hits as usize % Self::HITS] = error;
        self.hits += 1;
    }

    /// The mean error, held within half of `spot`.
    pub fn within(&self, spot: Time) -> Time {
        let sum = self.errors.iter().fold(Time::ZERO, |sum, error| sum + *error);
        let mean = sum / i64::from(self.hits).clamp(1, Self::HITS as i64);
        mean.clamp(-spot / 2, spot / 2)
    }
}

/// The count of stray presses, kept as the moment when it will have faded to zero, so that idle
/// time needs no work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Strays {
    gone_at: Time,
}

impl Strays {
    pub const NONE: Self = Self { gone_at: Time::from_micros(i64::MIN / 2) };

    /// Counts a stray, and says whether it is a stumble.
    pub fn add(&mut self, now: Time, lanes: u8, rules: &LaneRules) -> bool {
        let wrong_keys = (i64::from(lanes) - 1).max(1);
        let weight = rules.stray_fade * wrong_keys.max(rules.stray_lanes - 1) / wrong_keys;
        self.gone_at = self.gone_at.max(now) + weight;
        if rules.strays_max > 0 {
            self.gone_at = self.gone_at.min(now + rules.stray_fade * rules.strays_max);
        }
        self.gone_at - now >= rules.stray_fade * rules.strays_to_stumble
    }

    pub fn relieve(&mut self, grade: Grade, rules: &LaneRules) {
        self.gone_at -= rules.stray_relief;
        if grade == Grade::Perfect {
            self.gone_at -= rules.perfect_relief_more;
        }
    }
}
