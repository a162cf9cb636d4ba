//! Frame pacing: when to draw the next frame, and when it will be seen.

use std::time::{Duration, Instant};

use downbeat_view::View;

/// A menu moves at the full rate for this many seconds as it slides in.
const ENTRANCE: f32 = 0.8;
/// One stalled frame must not throw the next ones far ahead.
const LATENCY_MAX: Duration = Duration::from_millis(60);

pub struct FramePacer {
    idle_period: Duration,
    latency: Duration,
    due: Instant,
    /// How many frames of play there have been, and over how long.
    played: (u32, Duration),
}

#[derive(Debug, PartialEq)]
pub struct Rest {
    /// What the frame cap asks for.
    pub capped: Duration,
    /// A further wait, which a key cuts short.
    pub idle: Duration,
}

impl FramePacer {
    pub fn new(is_software: bool) -> Self {
        let idle_period = Duration::from_secs(1) / if is_software { 12 } else { 30 };
        Self {
            idle_period,
            latency: Duration::ZERO,
            due: Instant::now(),
            played: Default::default(),
        }
    }

    /// How long frames have lately taken to draw.
    pub fn latency(&self) -> Duration {
        self.latency
    }

    pub fn log(&self, scale: f32) {
        if let (frames @ 1.., span) = self.played {
            let rate = f64::from(frames) / span.as_secs_f64();
            tracing::info!(
                "drew {frames} frames of play at {rate:.1} a second, ending at scale {scale}"
            );
        }
    }

    /// After a frame of `view` that took from `began` until `now`.
    pub fn rest(&mut self, began: Instant, now: Instant, view: &View) -> Rest {
        let took = now - began;
        self.latency = (self.latency * 7 + took.min(LATENCY_MAX)) / 8;
        // Counting from the last deadline keeps the rate exact, although every sleep runs over.
        let period = Duration::from_secs(1) / view.look.frame_cap.max(1);
        let previous = self.due;
        self.due = (previous + period).max(now);
        let capped = self.due - now;
        if view.needs_every_frame() {
            self.played = (self.played.0 + 1, self.played.1 + (self.due - previous));
        }
        let is_idle = !view.needs_every_frame() && view.age > ENTRANCE;
        let idle = self.idle_period.saturating_sub(took + capped);
        Rest { capped, idle: if is_idle { idle } else { Duration::ZERO } }
    }
}

#[cfg(test)]
mod tests {
    use downbeat_view::Look;

    use super::*;

    /// How many frames of a title screen of this age fit in ten seconds.
    fn frames(age: f32, frame_cap: u32, frame: Duration) -> u32 {
        let view = View { age, ..View::splash(Look { frame_cap, ..Look::default() }) };
        let mut pacer = FramePacer::new(false);
        let (start, mut now, mut count) = (pacer.due, pacer.due, 0);
        while now - start < Duration::from_secs(10) {
            let rest = pacer.rest(now, now + frame, &view);
            let oversleep = Duration::from_micros(200);
            now += frame + rest.capped + rest.idle + oversleep;
            count += 1;
        }
        count
    }

    #[test]
    fn the_cap_holds_exactly_although_sleeps_run_over() {
        assert_eq!(frames(0.0, 144, Duration::from_millis(2)), 1440);
    }

    #[test]
    fn slow_frames_follow_each_other_with_no_rest() {
        assert_eq!(frames(0.0, 144, Duration::from_micros(19_800)), 500);
    }

    #[test]
    fn an_idle_menu_is_drawn_slowly() {
        assert!((295..=300).contains(&frames(5.0, 144, Duration::from_millis(2))));
    }
}
