//! The real machine, through cpal.
//!
//! Opening and closing a device can block for seconds, so each stream has a keeper thread that
//! does both, and that nobody waits for.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, HostId, SampleFormat, SizedSample, StreamConfig};
use downbeat_text::printable;

use super::{DeviceRequest, Faults, NO_DEVICE, Platform, Stream};
use crate::feed::Feeder;
use crate::mixer::Mixer;
use crate::source::SAMPLE_RATES;

/// How long a new keeper waits for an earlier one to let go of a device that cannot be shared.
const HANDOVER_MAX: Duration = Duration::from_millis(500);

type Answer = Result<(HostId, Stream), String>;

#[derive(Default)]
pub(crate) struct System {
    /// Once a sound server has worked, wait for it to return: going round it to the hardware
    /// would take the card from under it.
    host: Option<HostId>,
    answer: Option<Receiver<Answer>>,
    /// Each disconnects when its keeper has closed its device.
    closed: Vec<Receiver<()>>,
}

impl Platform for System {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep(&mut self, span: Duration) {
        thread::sleep(span);
    }

    fn open(&mut self, request: DeviceRequest) {
        let (reply, answer) = mpsc::channel();
        let (open, closed) = mpsc::channel();
        self.answer = Some(answer);
        let earlier = if request.is_second { Vec::new() } else { std::mem::take(&mut self.closed) };
        self.closed.retain(|closed| closed.try_recv() == Err(TryRecvError::Empty));
        self.closed.push(closed);
        let host = self.host;
        spawn("audio device", move || {
            let _open: Sender<()> = open;
            for closed in earlier {
                let _ = closed.recv_timeout(HANDOVER_MAX);
            }
            keep(host, &request, reply);
        });
    }

    fn opened(&mut self) -> Option<Result<Stream, String>> {
        match self.answer.as_ref()?.try_recv() {
            Ok(answer) => Some(answer.map(|(host, stream)| {
                self.host = Some(host);
                stream
            })),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("the audio system failed".into())),
        }
    }

    fn start_feeder(&mut self, feeder: Feeder) {
        spawn("audio feeder", move || feeder.run());
    }
}

/// The names of the output devices, or none if the system takes over half a second to say.
pub(crate) fn device_names() -> Vec<String> {
    let (reply, answer) = mpsc::channel();
    spawn("audio devices", move || {
        hush_alsa();
        let mut names = Vec::new();
        for device in cpal::default_host().output_devices().into_iter().flatten().filter(is_speaker)
        {
            names.extend(name_of(&device).filter(|name| !names.contains(name)));
        }
        let _ = reply.send(names);
    });
    answer.recv_timeout(Duration::from_millis(500)).unwrap_or_default()
}

/// Work that cannot start drops its channels, which is how its owner finds out.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().name(name.into()).spawn(work) {
        tracing::error!("cannot start the {name} thread: {error}");
    }
}

/// ALSA prints to stderr, over the game, unless the calling thread has a handler.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// ALSA lists its filters among its devices.
fn is_speaker(device: &cpal::Device) -> bool {
    const FILTERS: [&str; 8] =
        ["null", "lavrate", "samplerate", "speexrate", "speex", "upmix", "vdownmix", "a52"];
    device.id().is_ok_and(|id| !FILTERS.contains(&id.id()))
}

fn name_of(device: &cpal::Device) -> Option<String> {
    device.description().ok().map(|description| printable(description.name()))
}

/// Opens a device, and holds it open until the `Stream` in the reply is dropped.
fn keep(host: Option<HostId>, request: &DeviceRequest, reply: Sender<Answer>) {
    let (name, buffer_frames) = (request.name.as_deref(), request.buffer_frames);
    hush_alsa();
    let (keeper, released) = mpsc::channel::<()>();
    let opened = (|| {
        let host = host.map_or_else(|| Ok(cpal::default_host()), cpal::host_from_id)?;
        let is_wanted = |device: &cpal::Device| name_of(device).as_deref() == name;
        let named = name.and_then(|_| host.output_devices().ok()?.find(is_wanted));
        // A device that refuses a second stream has not failed, so do not pass it over.
        let default =
            host.default_output_device().filter(|_| named.is_none() || !request.is_second);
        let mut outcome = Err(ErrorKind::DeviceNotAvailable.into());
        for device in named.into_iter().chain(default) {
            outcome = outcome.or_else(|_| start(&device, host.id(), buffer_frames, &keeper));
        }
        outcome.map(|started| (host.id(), started))
    })();
    drop(keeper);
    match opened {
        Ok((host, (_playing, stream))) => {
            let _ = reply.send(Ok((host, stream)));
            drop(reply);
            let _ = released.recv();
        }
        Err(error) => {
            tracing::debug!("cannot open an audio device: {error}");
            let _ = reply.send(Err(explain(&error)));
        }
    }
}

fn explain(error: &cpal::Error) -> String {
    match error.kind() {
        ErrorKind::DeviceBusy => "another program is using the audio device".into(),
        ErrorKind::PermissionDenied => "the audio device may not be used".into(),
        ErrorKind::UnsupportedConfig => {
            format!("cannot use the audio device: {}", printable(error))
        }
        _ => NO_DEVICE.into(),
    }
}

fn start(
    device: &cpal::Device,
    host: HostId,
    buffer_frames: u32,
    keeper: &Sender<()>,
) -> Result<(cpal::Stream, Stream), cpal::Error> {
    let default = device.default_output_config()?;
    let sample_rate = default.sample_rate();
    if !SAMPLE_RATES.contains(&sample_rate) || default.channels() == 0 {
        return Err(ErrorKind::UnsupportedConfig.into());
    }
    let buffer_frames = buffer_frames * (sample_rate / 44_100).max(1);
    let buffer_frames = match *default.buffer_size() {
        cpal::SupportedBufferSize::Range { min, max } => buffer_frames.min(max).max(min),
        cpal::SupportedBufferSize::Unknown => buffer_frames,
    };
    let attempt = |buffer_size| {
        let config = StreamConfig { buffer_size, ..default.config() };
        let (mixer, mixer_handle) = Mixer::new(sample_rate);
        let faults = Arc::new(Faults::default());
        let build = match default.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U16 => build::<u16>,
            _ => build::<f32>,
        };
        let playing = build(device, config, mixer, faults.clone())?;
        playing.play()?;
        let stream = Stream {
            name: name_of(device).unwrap_or_else(|| "Default".into()),
            host: host.name().into(),
            sample_rate,
            buffer_frames: playing.buffer_size().unwrap_or(buffer_frames),
            mixer_handle,
            faults,
            _keeper: Box::new(keeper.clone()),
        };
        Ok((playing, stream))
    };
    attempt(BufferSize::Fixed(buffer_frames)).or_else(|error: cpal::Error| match error.kind() {
        ErrorKind::UnsupportedConfig => attempt(BufferSize::Default),
        _ => Err(error),
    })
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut mixer: Mixer,
    faults: Arc<Faults>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let on_data = move |data: &mut [T], info: &cpal::OutputCallbackInfo| {
        let called = Instant::now();
        let stamp = info.timestamp();
        let latency = stamp.playback.saturating_duration_since(stamp.callback);
        let mut slots = data.chunks_exact_mut(channels);
        mixer.call(slots.len(), called, latency, |frames| {
            for (&[left, right], slot) in frames.iter().zip(&mut slots) {
                if let [first, second, rest @ ..] = slot {
                    (*first, *second) = (T::from_sample(left), T::from_sample(right));
                    rest.fill(T::EQUILIBRIUM);
                } else {
                    slot.fill(T::from_sample((left + right) / 2.0));
                }
            }
        });
    };
    let mut is_hushed = false;
    let on_error = move |error: cpal::Error| {
        // cpal's own thread calls into ALSA to recover from what it reports here.
        if !std::mem::replace(&mut is_hushed, true) {
            hush_alsa();
        }
        match error.kind() {
            ErrorKind::DeviceNotAvailable
            | ErrorKind::HostUnavailable
            | ErrorKind::StreamInvalidated => {
                faults.is_gone.store(true, Ordering::Relaxed);
            }
            _ => drop(faults.others.fetch_add(1, Ordering::Relaxed)),
        }
    };
    device.build_output_stream(config, on_data, on_error, None)
}
