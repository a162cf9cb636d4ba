//! Any system's own audio interface, through cpal.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, HostId, SampleFormat, SizedSample, StreamConfig};
use downbeat_text::printable;

use super::sizing::{self, FRAMES_FIRST, FRAMES_MIN};
use super::{DeviceRequest, Faults, NO_DEVICE, Stream};
use crate::mixer::Mixer;
use crate::source::SAMPLE_RATES;

/// Keeps a device open.
pub(super) struct Playback {
    _playing: cpal::Stream,
    released: Receiver<()>,
}

impl Playback {
    pub fn start(request: &DeviceRequest) -> Result<(Self, Stream), String> {
        hush_alsa();
        let (host, name) = (cpal::default_host(), request.name.as_deref());
        let (keeper, released) = mpsc::channel();
        let is_wanted = |device: &cpal::Device| name_of(device).as_deref() == name;
        let named = name.and_then(|_| host.output_devices().ok()?.find(is_wanted));
        // A device that refuses a second stream has not failed, so do not pass it over.
        let default =
            host.default_output_device().filter(|_| named.is_none() || !request.is_second);
        let mut outcome = Err(ErrorKind::DeviceNotAvailable.into());
        for device in named.into_iter().chain(default) {
            outcome = outcome.or_else(|_| start(&device, host.id(), request, &keeper));
        }
        let (_playing, stream) = outcome.map_err(|error| explain(&error))?;
        Ok((Self { _playing, released }, stream))
    }

    /// Plays until the `Stream` is dropped.
    pub fn run(self) {
        let _ = self.released.recv();
    }
}

pub(super) fn device_names() -> Vec<String> {
    hush_alsa();
    let mut names = Vec::new();
    for device in cpal::default_host().output_devices().into_iter().flatten().filter(is_speaker) {
        names.extend(name_of(&device).filter(|name| !names.contains(name)));
    }
    names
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

fn explain(error: &cpal::Error) -> String {
    tracing::debug!("cannot open an audio device: {error}");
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
    request: &DeviceRequest,
    keeper: &Sender<()>,
) -> Result<(cpal::Stream, Stream), cpal::Error> {
    let default = device.default_output_config()?;
    let sample_rate = default.sample_rate();
    if !SAMPLE_RATES.contains(&sample_rate) || default.channels() == 0 {
        return Err(ErrorKind::UnsupportedConfig.into());
    }
    let name = name_of(device).unwrap_or_else(|| "Default".into());
    let (asked_frames, is_wasapi) = (request.frames_for(&name), cfg!(windows));
    let buffer_frames =
        size_to_ask(sizing::at_rate(asked_frames, sample_rate), *default.buffer_size(), is_wasapi);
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
            name: name.clone(),
            host: host.name().into(),
            sample_rate,
            buffer_frames: playing.buffer_size().unwrap_or(buffer_frames),
            asked_frames,
            // Windows calls at its own pace, about every 10 ms.
            frames_min: if is_wasapi { FRAMES_FIRST } else { FRAMES_MIN },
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

/// Elsewhere the size is one callback's, and the device holds two. WASAPI reports its period as the
/// only size, yet takes any, as the length of the whole ring.
fn size_to_ask(frames: u32, supported: cpal::SupportedBufferSize, is_wasapi: bool) -> u32 {
    match supported {
        cpal::SupportedBufferSize::Range { min, .. } if is_wasapi => min + 2 * frames,
        cpal::SupportedBufferSize::Range { min, max } => frames.min(max).max(min),
        cpal::SupportedBufferSize::Unknown => frames,
    }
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
        mixer.call(slots.len(), called, Some(latency), |frames| {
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
        note(error.kind(), &faults);
    };
    device.build_output_stream(config, on_data, on_error, None)
}

fn note(error: ErrorKind, faults: &Faults) {
    match error {
        ErrorKind::DeviceNotAvailable
        | ErrorKind::DeviceChanged
        | ErrorKind::HostUnavailable
        | ErrorKind::StreamInvalidated => faults.is_gone.store(true, Ordering::Relaxed),
        _ => {
            faults.ran_dry.fetch_or(error == ErrorKind::Xrun, Ordering::Relaxed);
            faults.others.fetch_add(1, Ordering::Relaxed);
        }
    }
}

#[test]
fn each_larger_buffer_gives_windows_more_in_hand_though_it_reports_one_size() {
    let period = cpal::SupportedBufferSize::Range { min: 480, max: 480 };
    let sizes = |is_wasapi| [256, 512, 1_024, 2_048].map(|it| size_to_ask(it, period, is_wasapi));
    assert_eq!(sizes(true), [992, 1_504, 2_528, 4_576]);
    assert_eq!(sizes(false), [480; 4]);
}

#[test]
fn a_change_of_the_default_output_ends_the_stream_and_an_underrun_does_not() {
    let after = |kind| {
        let faults = Faults::default();
        note(kind, &faults);
        (faults.is_gone.into_inner(), faults.ran_dry.into_inner())
    };
    assert_eq!(after(ErrorKind::DeviceChanged), (true, false));
    assert_eq!(after(ErrorKind::Xrun), (false, true));
    assert_eq!(after(ErrorKind::RealtimeDenied), (false, false));
}
