//! How much a peer may send: a bucket that fills at a steady rate.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// How long one unit takes to come back.
    unit: Duration,
    burst: u32,
    /// When the bucket will be full again.
    full_at: Duration,
}

impl Allowance {
    pub fn new(per_second: u32, burst: u32) -> Self {
        Self { unit: Duration::from_secs(1) / per_second, burst, full_at: Duration::ZERO }
    }

    /// Returns whether there was so much left.
    pub fn spend(&mut self, now: Duration, units: u32) -> bool {
        let full_at = self.full_at.max(now) + self.unit * units;
        let is_allowed = full_at <= now + self.unit * self.burst;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }
}
