//! How small a buffer each device holds.
//!
//! A smaller buffer is never just tried. It is earned, by a long run of callbacks that would all have
//! been in good time for it.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::Stream;

/// Sizes are frames at 48 kHz, and go by doubling. This one is 2.7 ms.
pub(crate) const FRAMES_MIN: u32 = 128;
/// For a device that is not known.
pub(crate) const FRAMES_FIRST: u32 = 256;
/// Menus use this, since waking for the device is most of what they cost.
pub(crate) const FRAMES_MAX: u32 = 2_048;
/// The buffer is too small after this many strikes in this long. A close call is one, and a dropout
/// two. The smallest buffer is a luxury, and is given up at the first.
const STRIKES_MAX: usize = 4;
const STRIKE_WINDOW: Duration = Duration::from_secs(30);
/// Trouble closer together than this is one dropout.
pub(super) const DROPOUT_LENGTH: Duration = Duration::from_millis(250);
/// How much calm earns a smaller buffer, by how often the device's has had to grow.
const CALM_SECONDS: [u64; 4] = [10, 30, 180, 1_200];
/// A machine that stalls has calm spells too. So each stall that the smaller buffer would not have
/// bridged adds this much, up to this many times.
const STALL_SECONDS: u64 = 20;
const STALLS_MAX: u64 = 9;

/// What has been learnt of one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferSize {
    pub frames: u32,
    /// How often it has had to grow.
    pub setbacks: u32,
}

/// By the device's name.
pub type BufferSizes = BTreeMap<String, BufferSize>;

/// How a stream has fared since it was last asked.
#[derive(Clone, Copy, Default)]
pub(super) struct Strain {
    pub played: Duration,
    /// The most seconds by which a callback came later than they usually do.
    pub lateness: f64,
    /// Of a kind that a larger buffer could cure.
    pub has_dropped_out: bool,
}

#[derive(Default)]
pub(super) struct Sizing {
    pub known: BufferSizes,
    /// It adds up from one song to the next, for one device and size.
    calm: Duration,
    calm_of: (String, u32),
    stalls: u64,
    strikes: VecDeque<Instant>,
}

/// Whatever was stored, it is a size that could have been chosen.
pub(super) fn frames_for(known: &BufferSizes, device: &str) -> u32 {
    let frames = known.get(device).map_or(FRAMES_FIRST, |size| size.frames);
    frames.clamp(FRAMES_MIN, FRAMES_MAX).next_power_of_two()
}

/// About as long at another sample rate.
pub(super) fn at_rate(frames: u32, sample_rate: u32) -> u32 {
    frames * (sample_rate / 44_100).max(1)
}

impl Sizing {
    pub fn knowing(known: BufferSizes) -> Self {
        Self { known, ..Self::default() }
    }

    /// Takes in how `stream` has fared, and returns the size that its device should have.
    pub fn judge(&mut self, stream: &Stream, strain: Strain, now: Instant) -> u32 {
        let (name, frames) = (&stream.name, stream.asked_frames);
        if (&self.calm_of.0, self.calm_of.1) != (name, frames) {
            (self.calm, self.calm_of) = (Duration::ZERO, (name.clone(), frames));
            self.stalls = 0;
            self.strikes.clear();
        }
        // A callback that is late by a whole buffer is a dropout.
        let buffer = f64::from(at_rate(frames, stream.sample_rate)) / f64::from(stream.sample_rate);
        let lateness = if strain.has_dropped_out { 1.0 } else { strain.lateness / buffer };
        self.stalls += u64::from(lateness > 0.5 && self.calm > DROPOUT_LENGTH);
        // Half of the smaller buffer must be to spare.
        self.calm = if lateness < 0.25 { self.calm + strain.played } else { Duration::ZERO };

        // The callbacks that catch up after a stall are late too, and it is still one stall.
        let is_new = self.strikes.back().is_none_or(|at| now - *at > DROPOUT_LENGTH);
        let count = usize::from(lateness > 0.75 && is_new) + usize::from(strain.has_dropped_out);
        self.strikes.extend(std::iter::repeat_n(now, count));
        self.strikes.retain(|at| now - *at < STRIKE_WINDOW);
        let is_too_small =
            self.strikes.len() >= if frames < FRAMES_FIRST { 1 } else { STRIKES_MAX };
        let setbacks = self.known.get(name).map_or(0, |size| size.setbacks);
        let wanted = CALM_SECONDS[(setbacks as usize).min(CALM_SECONDS.len() - 1)];
        let wanted = wanted + STALL_SECONDS * self.stalls.min(STALLS_MAX);
        let size = if is_too_small && frames < FRAMES_MAX {
            self.strikes.clear();
            BufferSize { frames: frames * 2, setbacks: setbacks.saturating_add(1) }
        } else if self.calm.as_secs() >= wanted && frames > stream.frames_min {
            BufferSize { frames: frames / 2, setbacks }
        } else {
            return frames_for(&self.known, name);
        };
        self.calm = Duration::ZERO;
        self.known.insert(name.clone(), size);
        size.frames
    }
}
