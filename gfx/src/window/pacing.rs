//! Frame pacing: when to draw the next frame, and when it will be seen.

use std::time::{Duration, Instant};

use downbeat_view::View;

use super::cadence::Cadence;

/// A menu moves at the full rate for this many seconds as it slides in.
const ENTRANCE: f32 = 0.8;
/// One stalled frame must not throw the next ones far ahead.
const LATENCY_MAX: Duration = Duration::from_millis(60);

pub struct FramePacer {
    cadence: Cadence,
    /// With vsync, the latest refresh, as far as the starts of frames show it.
    refreshed: Instant,
    idle_period: Duration,
    latency: Duration,
    due: Instant,
    /// How many frames of play there have been, and over how long.
    played: (u32, Duration),
}

#[derive(Debug, PartialEq)]
pub struct Rest {
    /// What the cadence asks for.
    pub capped: Duration,
    /// A further wait, which a key cuts short.
    pub idle: Duration,
}

impl FramePacer {
    pub fn new(is_software: bool, cadence: Cadence) -> Self {
        tracing::info!("{cadence}");
        let idle_period = Duration::from_secs(1) / if is_software { 12 } else { 30 };
        Self {
            cadence,
            refreshed: Instant::now(),
            idle_period,
            latency: Duration::ZERO,
            due: Instant::now(),
            played: Default::default(),
        }
    }

    pub fn cadence(&self) -> Cadence {
        self.cadence
    }

    pub fn keep_to(&mut self, cadence: Cadence) {
        if std::mem::replace(&mut self.cadence, cadence) != cadence {
            tracing::info!("{cadence}");
        }
    }

    /// When a frame that starts at `began` will be seen. With vsync, frames are shown evenly though
    /// they start unevenly, so this is a phase-locked loop on their starts.
    pub fn seen_at(&mut self, began: Instant) -> Instant {
        let Some(beat) = self.cadence.beat else { return began + self.latency };
        let beats = (began - self.refreshed).div_duration_f64(beat).round();
        let expected = self.refreshed + beat.mul_f64(beats);
        let (late, early) = (began - expected, expected - began);
        let is_on_beat = beats >= 1.0 && late.max(early) < beat / 4;
        self.refreshed = if is_on_beat { expected + late / 16 - early / 16 } else { began };
        self.refreshed + self.latency.max(beat)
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
        let previous = self.due;
        self.due = (previous + self.cadence.period).max(now);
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
    use downbeat_view::{FramePacing, Look};
    use wgpu::PresentMode;

    use super::*;

    /// How many frames of a title screen of this age fit in ten seconds.
    fn frames(age: f32, frame_cap: u32, frame: Duration) -> u32 {
        let look = Look { frame_cap, frame_pacing: FramePacing::Capped, ..Look::default() };
        let view = View { age, ..View::splash(look) };
        let mut pacer = FramePacer::new(false, Cadence::of(&look, 60_000, &[PresentMode::Fifo]));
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
    fn with_vsync_notes_move_evenly_though_frames_start_unevenly() {
        // The monitor says 60, and is 59.94. Each frame starts up to 2 ms after its refresh.
        let (look, refresh) = (Look::default(), Duration::from_secs(1_000) / 59_940);
        let mut pacer = FramePacer::new(false, Cadence::of(&look, 60_000, &[PresentMode::Fifo]));
        let (start, view, mut lags) = (pacer.due, View::splash(look), Vec::new());
        for frame in (1..2_000).filter(|frame| frame % 97 != 0) {
            let began =
                start + refresh * frame + Duration::from_micros((frame * 7_919 % 2_000).into());
            lags.push(pacer.seen_at(began) - (start + refresh * frame));
            let done = began + Duration::from_millis(3);
            assert!(done + pacer.rest(began, done, &view).capped < began + refresh * 5 / 4);
        }
        let (least, most) =
            (*lags[100..].iter().min().unwrap(), *lags[100..].iter().max().unwrap());
        assert!(most - least < Duration::from_micros(500), "{least:?} to {most:?}");
        assert!(least.abs_diff(refresh) < Duration::from_millis(1), "{least:?}");
    }

    #[test]
    fn an_idle_menu_is_drawn_slowly() {
        assert!((295..=300).contains(&frames(5.0, 144, Duration::from_millis(2))));
    }
}
