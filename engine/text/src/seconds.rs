//! Times as floats, which the simulation has none of.

use downbeat_sim::Time;

pub fn seconds(time: Time) -> f64 {
    time.micros() as f64 / 1e6
}

pub fn millis(time: Time) -> f64 {
    time.micros() as f64 / 1e3
}

/// To the nearest microsecond. It may lie beyond [`Time::LIMIT`], and NaN gives zero.
pub fn time_of_seconds(seconds: f64) -> Time {
    Time::from_micros((seconds * 1e6).round() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_comes_back_from_seconds_to_the_microsecond() {
        let time = Time::from_micros(-1_001_000);
        assert_eq!((seconds(time), millis(time)), (-1.001, -1_001.0));
        assert_eq!(time_of_seconds(-1.001), time);
    }
}
