//! What the frame pacing setting comes to on one monitor and driver.

use std::time::Duration;

use downbeat_view::{FramePacing, Look};
use wgpu::PresentMode::{self, Fifo, Immediate, Mailbox};

/// With low latency, the frame that the monitor takes is no older than one of these.
const LOW_LATENCY_HERTZ_MIN: u32 = 140;
/// For a monitor that does not say.
const UNKNOWN_HERTZ: u32 = 144;
/// Drivers report rates outside these when they do not know.
const MILLIHERTZ: std::ops::RangeInclusive<u32> = 20_000..=1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cadence {
    pub present_mode: PresentMode,
    /// The least time from one frame to the next.
    pub period: Duration,
    /// The monitor's own period, where each frame waits for it.
    pub beat: Option<Duration>,
}

impl Cadence {
    /// Every driver offers `Fifo`, which is vsync.
    pub fn of(look: &Look, refresh_millihertz: u32, offered: &[PresentMode]) -> Self {
        let millihertz = Some(refresh_millihertz).filter(|rate| MILLIHERTZ.contains(rate));
        let refresh = millihertz.map(|rate| Duration::from_secs(1_000) / rate);
        let unsynced = |modes: &[PresentMode], period| {
            let present_mode = *modes.iter().find(|mode| offered.contains(mode))?;
            Some(Self { present_mode, period, beat: None })
        };
        // A whole number of frames to each refresh, so that the one shown is always as old.
        let multiple = millihertz.map(|rate| (LOW_LATENCY_HERTZ_MIN * 1_000).div_ceil(rate));
        let quick = refresh.zip(multiple).map(|(refresh, multiple)| refresh / multiple);
        let quick = quick.unwrap_or(Duration::from_secs(1) / UNKNOWN_HERTZ);
        let capped = Duration::from_secs(1) / look.frame_cap.max(1);
        let wanted = match look.frame_pacing {
            FramePacing::Vsync => None,
            // `Immediate` tears, so it has to be asked for.
            FramePacing::Auto => unsynced(&[Mailbox], quick),
            FramePacing::LowLatency => unsynced(&[Mailbox, Immediate], quick),
            FramePacing::Uncapped => unsynced(&[Immediate, Mailbox], Duration::ZERO),
            FramePacing::Capped => unsynced(&[Mailbox, Immediate, Fifo], capped),
        };
        // Not every driver does wait. The timer is a little quick, so that one that does is in charge.
        let period = refresh.map_or(Duration::from_millis(2), |refresh| refresh * 199 / 200);
        wanted.unwrap_or(Self { present_mode: Fifo, period, beat: refresh })
    }
}

/// For the log.
impl std::fmt::Display for Cadence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rate = 1.0 / self.beat.unwrap_or(self.period).as_secs_f64();
        write!(f, "presenting by {:?}, up to {rate:.2} frames a second", self.present_mode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: &[PresentMode] = &[Fifo, Immediate, Mailbox];
    const MAC: &[PresentMode] = &[Fifo, Immediate];

    /// The mode, and the most frames a second in hundredths.
    fn cadence(
        frame_pacing: FramePacing,
        millihertz: u32,
        offered: &[PresentMode],
    ) -> (PresentMode, u32) {
        let look = Look { frame_pacing, frame_cap: 75, ..Look::default() };
        let cadence = Cadence::of(&look, millihertz, offered);
        assert!(cadence.beat.is_none() || cadence.present_mode == Fifo);
        (cadence.present_mode, (100.0 / cadence.period.as_secs_f64()).round() as u32)
    }

    #[test]
    fn low_latency_draws_a_whole_number_of_frames_to_each_refresh() {
        let monitors = [0, 59_940, 75_000, 120_000, 143_980, 165_000, 240_000];
        let rates = monitors.map(|millihertz| cadence(FramePacing::LowLatency, millihertz, ALL).1);
        assert_eq!(rates, [14_400, 17_982, 15_000, 24_000, 14_398, 16_500, 24_000]);
    }

    #[test]
    fn each_choice_takes_the_best_mode_on_offer_and_automatic_never_tears() {
        use FramePacing::{Auto, Capped, LowLatency, Uncapped, Vsync};
        let vsync = (Fifo, 6_030);
        for (pacing, with_all, on_mac, with_fifo) in [
            (Auto, (Mailbox, 18_000), vsync, vsync),
            (Vsync, vsync, vsync, vsync),
            (LowLatency, (Mailbox, 18_000), (Immediate, 18_000), vsync),
            (Uncapped, (Immediate, u32::MAX), (Immediate, u32::MAX), vsync),
            (Capped, (Mailbox, 7_500), (Immediate, 7_500), (Fifo, 7_500)),
        ] {
            let found = [ALL, MAC, &[Fifo]].map(|offered| cadence(pacing, 60_000, offered));
            assert_eq!(found, [with_all, on_mac, with_fifo], "{pacing:?}");
        }
    }
}
