//! Works out when each frame is heard, from timestamps that jitter, drift and now and then jump.
//!
//! A Kalman filter tracks the stream's lag (when a frame is heard, less its place in the stream)
//! and how fast that drifts. Stray stamps are clipped, or ignored if far out. When most of the latest stamps agree on
//! another lag, the device has dropped out or been rerouted, and the fit moves there at once.

/// How many stamps vote on a jump.
const VOTERS: usize = 7;
/// A smaller jump is left to the filter, and so is one within the device's usual jitter.
const JUMP_MIN: f64 = 0.000_2;
const JITTER_MIN: f64 = 0.000_01;
/// No sound card is further off the system clock than this.
const DRIFT_MAX: f64 = 0.005;
/// How much the lag and the drift wander by themselves, as variance in a second.
const LAG_WANDER: f64 = 1e-10;
const DRIFT_WANDER: f64 = 1e-10;

/// Places and moments are both seconds: of sound, and on the system clock.
pub(crate) struct Fit {
    place: f64,
    lag: f64,
    drift: f64,
    lag_variance: f64,
    covariance: f64,
    drift_variance: f64,
    /// The usual size of a stamp's error.
    jitter: f64,
    errors: [f64; VOTERS],
    stamps: usize,
}

impl Fit {
    pub fn new() -> Self {
        Self {
            place: 0.0,
            lag: 0.0,
            drift: 0.0,
            lag_variance: 1e-8,
            covariance: 0.0,
            drift_variance: 1e-7,
            jitter: 0.000_1,
            errors: [0.0; VOTERS],
            stamps: 0,
        }
    }

    /// Takes in that `place` is heard at `moment`. If that completes a jump, returns how much
    /// later the sound has become.
    pub fn add(&mut self, place: f64, moment: f64) -> Option<f64> {
        self.advance_to(place);
        let error = moment - place - self.lag;
        self.errors[self.stamps % VOTERS] = error;
        self.stamps += 1;
        if self.stamps < VOTERS {
            return None;
        }
        let mut sorted = self.errors;
        sorted.sort_by(f64::total_cmp);
        let median = sorted[VOTERS / 2];
        // Measured among the voters, so that a jump does not pass for jitter.
        let spread = (sorted[VOTERS / 2 + 1] - median).min(median - sorted[VOTERS / 2 - 1]) * 3.0;
        self.jitter += (spread.min(self.jitter * 8.0) - self.jitter) / 32.0;
        self.jitter = self.jitter.max(JITTER_MIN);
        let jump_min = JUMP_MIN.max(self.jitter * 4.0);
        if self.stamps == VOTERS || median.abs() > jump_min {
            self.lag += median;
            self.errors = self.errors.map(|error| error - median);
            (self.lag_variance, self.covariance) = (self.jitter * self.jitter * 4.0, 0.0);
            return Some(median);
        }
        if error.abs() <= jump_min {
            self.correct(error.clamp(-2.0 * self.jitter, 2.0 * self.jitter));
        }
        None
    }

    /// Whether enough stamps have come, and the first ones, from before the device ran, are gone.
    pub fn is_settled(&self) -> bool {
        self.stamps >= 2 * VOTERS
    }

    /// The place that is heard at `moment`.
    pub fn place_at(&self, moment: f64) -> f64 {
        self.place + (moment - self.place - self.lag) * self.speed()
    }

    /// Seconds of sound in a second.
    pub fn speed(&self) -> f64 {
        1.0 / (1.0 + self.drift)
    }

    pub fn jitter(&self) -> f64 {
        self.jitter
    }

    fn advance_to(&mut self, place: f64) {
        let span = place - self.place;
        self.place = place;
        self.lag += self.drift * span;
        self.lag_variance +=
            span * (2.0 * self.covariance + span * self.drift_variance + LAG_WANDER);
        self.covariance += span * self.drift_variance;
        self.drift_variance += span * DRIFT_WANDER;
    }

    fn correct(&mut self, error: f64) {
        let total = self.lag_variance + 4.0 * self.jitter * self.jitter;
        let (lag_gain, drift_gain) = (self.lag_variance / total, self.covariance / total);
        self.lag += lag_gain * error;
        self.drift = (self.drift + drift_gain * error).clamp(-DRIFT_MAX, DRIFT_MAX);
        self.drift_variance -= drift_gain * self.covariance;
        self.covariance *= 1.0 - lag_gain;
        self.lag_variance *= 1.0 - lag_gain;
    }
}
