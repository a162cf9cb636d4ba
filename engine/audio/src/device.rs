//! The output device: opening it, following its clock, losing it and getting it back.

mod link;
mod manager;
mod system;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use crate::feed::Feeder;
use crate::mixer::MixerHandle;
pub(crate) use manager::DeviceManager;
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
    /// At 48 kHz.
    pub buffer_frames: u32,
    /// Whether the last stream is still playing, and may be holding the device.
    pub is_second: bool,
}

/// An open device whose callback runs a mixer.
pub(crate) struct Stream {
    pub name: String,
    pub host: String,
    pub sample_rate: u32,
    pub buffer_frames: u32,
    pub mixer_handle: MixerHandle,
    pub faults: Arc<Faults>,
    /// Dropping this closes the device.
    pub _keeper: Box<dyn Send>,
}

/// What the device's error callback has reported.
#[derive(Default)]
pub(crate) struct Faults {
    pub is_gone: AtomicBool,
    /// Errors of no known meaning, since the Conductor last saw a callback.
    pub others: AtomicU32,
}
