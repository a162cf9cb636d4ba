//! The output device: opening it, following its clock, losing it and getting it back.

mod link;
mod manager;
mod portable;
#[cfg(target_os = "linux")]
mod pulse;
pub(crate) mod sizing;
mod system;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use crate::feed::Feeder;
use crate::mixer::MixerHandle;
pub(crate) use manager::DeviceManager;
pub use sizing::{BufferSize, BufferSizes};
pub(crate) use system::{System, device_names};

pub(crate) const NO_DEVICE: &str = "no audio device was found";

/// Where the sound goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SoundOutput {
    Device {
        name: String,
        /// The system's audio interface, such as PulseAudio or WASAPI.
        host: String,
        sample_rate: u32,
        buffer_frames: u32,
        /// From mixing a frame to hearing it, as far as the device reports.
        latency: Duration,
        /// How often the sound has broken up since this device was chosen.
        dropouts: u32,
    },
    /// The clocks run on the system clock, and the device is tried again every few seconds.
    Silent { why: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceChange {
    Lost,
    /// There is sound again, in sync. It may come from another device.
    Back,
}

/// What the Conductor needs of the machine. The fake device stands in for it in tests.
pub(crate) trait Platform {
    fn now(&self) -> Instant;
    fn sleep(&mut self, span: Duration);
    /// Starts to open a device. It does not wait.
    fn open(&mut self, request: DeviceRequest);
    /// The answer to the latest `open`, once.
    fn opened(&mut self) -> Option<Result<Stream, String>>;
    fn start_feeder(&mut self, feeder: Feeder);
}

pub(crate) struct DeviceRequest {
    /// The default device is opened if there is none of this name.
    pub name: Option<String>,
    /// `None` for a menu, which has the largest buffer on any device.
    pub sizes: Option<BufferSizes>,
    /// Whether the last stream is still playing, and may be holding the device.
    pub is_second: bool,
}

impl DeviceRequest {
    /// At 48 kHz.
    pub fn frames_for(&self, device: &str) -> u32 {
        self.sizes.as_ref().map_or(sizing::FRAMES_MAX, |sizes| sizing::frames_for(sizes, device))
    }
}

/// An open device whose callback runs a mixer.
pub(crate) struct Stream {
    pub name: String,
    pub host: String,
    pub sample_rate: u32,
    pub buffer_frames: u32,
    /// What `DeviceRequest::frames_for` gave, and the least that it is any use to ask for.
    pub asked_frames: u32,
    pub frames_min: u32,
    pub mixer_handle: MixerHandle,
    pub faults: Arc<Faults>,
    /// Dropping this closes the device.
    pub _keeper: Box<dyn Send>,
}

/// What the device's error callback has reported.
#[derive(Default)]
pub(crate) struct Faults {
    /// Or the sound has been sent to another device.
    pub is_gone: AtomicBool,
    pub ran_dry: AtomicBool,
    /// Errors of no known meaning, since the Conductor last saw a callback.
    pub others: AtomicU32,
}
