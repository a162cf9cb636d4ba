//! Works out when each frame is heard, from timestamps that jitter, drift and now and then jump.
//!
//! A Kalman filter tracks the stream's lag (when a frame is heard, less its place in the stream)
//! and how fast that drifts. Stray stamps are clipped, or ignored if far out. When the latest
//! stamps have left the lag and agree on another, the device has dropped out or been rerouted,
//! and the fit moves there at once.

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
        let (cluster, width) = self.tightest_three();
        // Measured among the voters, so that a jump does not pass for jitter.
        let spread = width * 1.5;
        self.jitter += (spread.min(self.jitter * 8.0) - self.jitter) / 32.0;
        self.jitter = self.jitter.max(JITTER_MIN);
        let jump_min = JUMP_MIN.max(self.jitter * 4.0);
        let loyal = self.errors.iter().filter(|error| error.abs() <= jump_min).count();
        if self.stamps == VOTERS || (loyal <= 1 && cluster.abs() > jump_min) {
            self.lag += cluster;
            self.errors = self.errors.map(|error| error - cluster);
            (self.lag_variance, self.covariance) = (self.jitter * self.jitter * 4.0, 0.0);
            return Some(cluster);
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

    /// The middle and the width of the three voters that lie closest together. On a busy machine
    /// half the stamps come late, which would drag a median, but the true ones still agree.
    fn tightest_three(&self) -> (f64, f64) {
        let mut sorted = self.errors;
        sorted.sort_unstable_by(f64::total_cmp);
        let clusters = sorted.windows(3).map(|three| (three[1], three[2] - three[0]));
        clusters.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are more than three voters")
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

#[test]
fn stamps_that_are_late_half_the_time_do_not_drag_the_fit() {
    let mut fit = Fit::new();
    for stamp in 0..2_000_u32 {
        let noise = f64::from(stamp.wrapping_mul(2_654_435_761) >> 16) / 65_536.0;
        let place = f64::from(stamp) * 0.005;
        let late = (noise - 0.5).max(0.0) * 0.01;
        let jump = fit.add(place, place + 0.03 + late);
        if stamp > 200 {
            assert_eq!(jump, None);
            assert!((fit.place_at(place + 0.03) - place).abs() < 0.000_1);
        }
    }
}
