//! A stand-in for the sound card, the feeder threads and the system clock, which tests step by hand.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crate::conductor::Conductor;
use crate::device::sizing::FRAMES_FIRST;
use crate::device::{
    BufferSizes, DeviceChange, DeviceRequest, Faults, NO_DEVICE, Platform, Stream,
};
use crate::feed::Feeder;
use crate::mixer::Mixer;
use crate::source::{Frame, SILENCE};

/// How often [`FakeDevice::run`] polls.
const POLL: Duration = Duration::from_millis(4);

/// What kind of sound card a [`FakeDevice`] has.
#[derive(Clone, Debug, PartialEq)]
pub struct FakeDeviceSpec {
    pub name: String,
    pub sample_rate: u32,
    /// Latency that the device reports, on top of one buffer.
    pub latency: Duration,
    /// Latency that it does not report, as with many Bluetooth speakers. Only calibration finds it.
    pub hidden_latency: Duration,
    /// How much faster than the system clock it plays, in parts per million.
    pub drift_ppm: f64,
    /// Its timestamps are off by up to this much either way.
    pub jitter: Duration,
    /// Whether it refuses a second stream, as a bare sound card does.
    pub is_exclusive: bool,
    /// The smallest buffer that it takes.
    pub frames_min: u32,
}

impl Default for FakeDeviceSpec {
    fn default() -> Self {
        Self {
            name: "Fake".into(),
            sample_rate: 48_000,
            latency: Duration::ZERO,
            hidden_latency: Duration::ZERO,
            drift_ppm: 0.0,
            jitter: Duration::ZERO,
            is_exclusive: false,
            frames_min: FRAMES_FIRST,
        }
    }
}

/// A frame, and when it truly reached the ear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    pub at: Instant,
    pub frame: Frame,
}

/// A machine whose time moves only when told to. Clones are handles on the same one.
#[derive(Clone)]
pub struct FakeDevice(Rc<RefCell<FakeState>>);

struct FakeState {
    now: Instant,
    device: Option<FakeDeviceSpec>,
    streams: Vec<FakeStream>,
    answer: Option<Result<Stream, String>>,
    feeders: Vec<Feeder>,
    feeders_wake: Instant,
    heard: Option<Vec<Heard>>,
}

/// A stream that is open on a device.
struct FakeStream {
    device: FakeDeviceSpec,
    mixer: Mixer,
    faults: Arc<Faults>,
    buffer: Vec<Frame>,
    /// Callbacks come evenly from here.
    start: Instant,
    calls: u64,
    noise: u64,
    /// Of the next callback.
    lateness: Duration,
}

impl FakeStream {
    fn is_open(&self) -> bool {
        Arc::strong_count(&self.faults) > 1
    }

    fn span(&self, frames: u64) -> Duration {
        let speed = f64::from(self.device.sample_rate) * (1.0 + self.device.drift_ppm / 1e6);
        Duration::from_secs_f64(frames as f64 / speed)
    }

    fn next_call(&self) -> Instant {
        self.start + self.span(self.calls * self.buffer.len() as u64)
    }

    fn call(&mut self, heard: Option<&mut Vec<Heard>>) {
        let called = self.next_call();
        let latency = self.span(self.buffer.len() as u64) + self.device.latency;
        self.calls += 1;
        self.noise = self.noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let jitter = self.device.jitter.mul_f64((self.noise >> 32) as f64 / f64::from(1u32 << 31));
        let lateness = std::mem::take(&mut self.lateness);
        let stated = (latency + jitter).saturating_sub(self.device.jitter + lateness);
        {
            #[cfg(test)]
            let _watch = crate::tests::NoAllocation::begin();
            let mut filled = 0;
            self.mixer.call(self.buffer.len(), called + lateness, Some(stated), |frames| {
                self.buffer[filled..][..frames.len()].copy_from_slice(frames);
                filled += frames.len();
            });
        }
        if let Some(heard) = heard {
            let first = called + latency + self.device.hidden_latency;
            let sounding = self.buffer.iter().zip(0..).filter(|(frame, _)| **frame != SILENCE);
            heard.extend(
                sounding.map(|(&frame, index)| Heard { at: first + self.span(index), frame }),
            );
        }
    }
}

impl FakeDevice {
    pub fn new(device: FakeDeviceSpec) -> Self {
        let fake = Self::without_device();
        fake.plug_in(device);
        fake
    }

    pub fn without_device() -> Self {
        let now = Instant::now();
        Self(Rc::new(RefCell::new(FakeState {
            now,
            device: None,
            streams: Vec::new(),
            answer: None,
            feeders: Vec::new(),
            feeders_wake: now,
            heard: None,
        })))
    }

    pub fn now(&self) -> Instant {
        self.0.borrow().now
    }

    /// Lets `span` go by, with the device and the feeders at work and nobody polling.
    pub fn advance(&self, span: Duration) {
        let world = &mut *self.0.borrow_mut();
        let end = world.now + span;
        world.streams.retain(FakeStream::is_open);
        while let Some(stream) = world.streams.iter_mut().min_by_key(|stream| stream.next_call())
            && stream.next_call() <= end
        {
            if stream.next_call() >= world.feeders_wake {
                world.feeders.retain_mut(|feeder| feeder.top_up(Duration::ZERO));
            }
            stream.call(world.heard.as_mut());
        }
        world.now = end;
    }

    /// Lets `span` go by while polling every 4 ms, and returns what the polls reported.
    pub fn run(&self, conductor: &mut Conductor, span: Duration) -> Vec<DeviceChange> {
        let end = self.now() + span;
        let mut changes = Vec::new();
        while self.now() < end {
            self.advance(POLL.min(end - self.now()));
            changes.extend(conductor.poll(self.now()));
        }
        changes
    }

    /// Starts to keep what is played.
    pub fn listen(&self) {
        self.0.borrow_mut().heard.get_or_insert_default();
    }

    /// Every frame but silent ones that was mixed since the last call. The latest are still on
    /// their way to the ear.
    pub fn take_heard(&self) -> Vec<Heard> {
        self.0.borrow_mut().heard.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// A dropout: the device asks for nothing for `span`, then goes on where it left off.
    pub fn stall(&self, span: Duration) {
        for stream in &mut self.0.borrow_mut().streams {
            stream.start += span;
        }
    }

    /// A close call: the next callback comes `span` late, and its sound is still heard on time.
    pub fn call_late(&self, span: Duration) {
        self.0.borrow_mut().streams.iter_mut().for_each(|stream| stream.lateness = span);
    }

    /// The sources deliver nothing for the next `span`.
    pub fn stall_sources(&self, span: Duration) {
        let world = &mut *self.0.borrow_mut();
        world.feeders_wake = world.now + span;
    }

    pub fn unplug(&self) {
        let world = &mut *self.0.borrow_mut();
        world.device = None;
        for stream in world.streams.drain(..) {
            stream.faults.is_gone.store(true, Ordering::Relaxed);
        }
    }

    /// Makes `device` the one that is opened from now on.
    pub fn plug_in(&self, device: FakeDeviceSpec) {
        self.0.borrow_mut().device = Some(device);
    }
}

impl Conductor {
    /// Plays through `fake`, on its own time.
    pub fn with_fake(fake: &FakeDevice) -> Self {
        Self::on(Box::new(fake.clone()), None, BufferSizes::new())
    }
}

impl Platform for FakeDevice {
    fn now(&self) -> Instant {
        Self::now(self)
    }

    fn sleep(&mut self, span: Duration) {
        self.advance(span);
    }

    fn open(&mut self, request: DeviceRequest) {
        let world = &mut *self.0.borrow_mut();
        let is_free = |device: &FakeDeviceSpec| {
            !(device.is_exclusive && world.streams.iter().any(FakeStream::is_open))
        };
        let Some(device) = world.device.clone().filter(is_free) else {
            world.answer = Some(Err(NO_DEVICE.into()));
            return;
        };
        let buffer_frames = request.frames_for(&device.name);
        let (mixer, mixer_handle) = Mixer::new(device.sample_rate);
        let faults = Arc::new(Faults::default());
        world.answer = Some(Ok(Stream {
            name: device.name.clone(),
            host: "Fake".into(),
            sample_rate: device.sample_rate,
            buffer_frames,
            asked_frames: buffer_frames,
            frames_min: device.frames_min,
            mixer_handle,
            faults: faults.clone(),
            _keeper: Box::new(()),
        }));
        let buffer = vec![SILENCE; buffer_frames as usize];
        world.streams.push(FakeStream {
            device,
            mixer,
            faults,
            buffer,
            start: world.now,
            calls: 0,
            noise: 1,
            lateness: Duration::ZERO,
        });
    }

    fn opened(&mut self) -> Option<Result<Stream, String>> {
        self.0.borrow_mut().answer.take()
    }

    fn start_feeder(&mut self, feeder: Feeder) {
        self.0.borrow_mut().feeders.push(feeder);
    }
}
