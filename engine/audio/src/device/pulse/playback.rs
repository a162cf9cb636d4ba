//! One stream: answering the server's requests from the mixer, and finding when they are heard.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant, SystemTime};

use pulseaudio::protocol::stream::{BufferAttr, CorkStreamParams, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, Command, CreatePlaybackStreamReply, Descriptor};
use pulseaudio::protocol::{LatencyParams, PlaybackLatency, PlaybackStreamParams, Prop, Props};
use pulseaudio::protocol::{SampleFormat, SampleSpec};

use super::connection::{Connection, Outcome};
use super::{name_of, priority};
use crate::device::sizing::{self, FRAMES_MAX, FRAMES_MIN};
use crate::device::{DeviceRequest, Faults, Stream};
use crate::mixer::Mixer;
use crate::source::SAMPLE_RATES;

/// Two channels of `f32`.
const FRAME_BYTES: u32 = 8;
/// More than this is written in pieces, so that nothing is allocated.
const WRITE_FRAMES_MAX: u32 = 8_192;
/// Each answer about the latency wakes this thread and the server's, so once the clock is known
/// they are asked for no more often than this.
const QUERY_GAP: Duration = Duration::from_millis(25);
/// So many are asked for without a gap, at the start and after a dropout.
const HURRIED_QUERIES: u32 = 32;
/// PipeWire's figure wraps round when it is negative.
const LATENCY_MAX: Duration = Duration::from_secs(10);

pub(in crate::device) struct Playback {
    server: Connection,
    channel: u32,
    sample_rate: u32,
    is_quick: bool,
    mixer: Mixer,
    faults: Arc<Faults>,
    outgoing: Vec<u8>,
    written: i64,
    /// When the latest request came, and for how many frames.
    request: (Instant, u32),
    queried: Instant,
    is_awaiting_answer: bool,
    hurried_queries: u32,
    /// A frame and when it is heard, which the mixer has not yet been told.
    heard: Option<(i64, Instant)>,
}

impl Playback {
    pub fn start(mut server: Connection, request: &DeviceRequest) -> Outcome<(Self, Stream)> {
        let named = match &request.name {
            Some(name) => server.sinks()?.into_iter().find(|sink| name_of(sink) == *name),
            None => None,
        };
        // With none named, the server moves the stream when the player chooses another default.
        let sink_name = named.map(|sink| sink.name);
        let sink = server.sink(sink_name.clone())?;
        let asked_frames = request.frames_for(&name_of(&sink));
        let sample_rate =
            sink.sample_spec.sample_rate.clamp(*SAMPLE_RATES.start(), *SAMPLE_RATES.end());
        let buffer_frames = sizing::at_rate(asked_frames, sample_rate);
        let mut props = Props::new();
        props.set(Prop::MediaName, c"Downbeat");
        let created: CreatePlaybackStreamReply =
            server.ask(&Command::CreatePlaybackStream(PlaybackStreamParams {
                sample_spec: SampleSpec {
                    format: SampleFormat::Float32Le,
                    channels: 2,
                    sample_rate,
                },
                channel_map: ChannelMap::stereo(),
                sink_name,
                buffer_attr: buffer_of(
                    buffer_frames,
                    server.is_pipewire,
                    asked_frames == FRAMES_MAX,
                ),
                props,
                // Corked, it asks for nothing while the next question is answered.
                flags: StreamFlags { start_corked: true, ..StreamFlags::default() },
                ..PlaybackStreamParams::default()
            }))?;
        // The server may remember that the player once moved the game elsewhere.
        let sink =
            if created.sink_index == sink.index { sink } else { server.sink(created.sink_name)? };

        let (mixer, mixer_handle) = Mixer::new(sample_rate);
        let stream = Stream {
            name: name_of(&sink),
            host: if server.is_pipewire { "PipeWire" } else { "PulseAudio" }.into(),
            sample_rate,
            buffer_frames,
            asked_frames,
            frames_min: FRAMES_MIN,
            mixer_handle,
            faults: Arc::default(),
            _keeper: Box::new(server.hold()?),
        };
        let playback = Self {
            server,
            channel: created.channel,
            sample_rate,
            is_quick: asked_frames < FRAMES_MAX,
            mixer,
            faults: stream.faults.clone(),
            outgoing: Vec::with_capacity((WRITE_FRAMES_MAX * FRAME_BYTES) as usize + 256),
            written: 0,
            request: (Instant::now(), created.requested_bytes / FRAME_BYTES),
            queried: Instant::now(),
            is_awaiting_answer: false,
            hurried_queries: HURRIED_QUERIES,
            heard: None,
        };
        Ok((playback, stream))
    }

    /// Plays until the `Stream` is dropped or the server has gone.
    pub fn run(mut self) {
        if self.is_quick {
            priority::raise();
        }
        let ending = self.play();
        self.faults.is_gone.store(true, Ordering::Relaxed);
        tracing::debug!("the stream has ended: {ending:?}");
    }

    fn play(&mut self) -> Outcome<()> {
        let uncork = CorkStreamParams { channel: self.channel, cork: false };
        self.server.append(&Command::CorkPlaybackStream(uncork), &mut self.outgoing)?;
        self.is_awaiting_answer = true;
        self.write()?;
        loop {
            match self.server.next()? {
                Some(Command::Request(request)) => {
                    self.request = (Instant::now(), request.length / FRAME_BYTES);
                    self.write()?;
                }
                Some(Command::Reply) => {
                    self.is_awaiting_answer = false;
                    // The first reply, to uncorking, is empty.
                    self.heard = self.server.reply().ok().and_then(|it| self.when_heard(&it));
                }
                Some(Command::Error(_)) => self.is_awaiting_answer = false,
                Some(Command::Underflow(_)) => {
                    self.faults.ran_dry.store(true, Ordering::Relaxed);
                    (self.heard, self.hurried_queries) = (None, HURRIED_QUERIES);
                }
                // It plays on until the Conductor has another, which says what the device now is.
                Some(Command::PlaybackStreamMoved(_)) => {
                    self.faults.is_gone.store(true, Ordering::Relaxed);
                }
                Some(Command::PlaybackStreamKilled(_)) => return Ok(()),
                _ => {}
            }
        }
    }

    /// Answers the latest request. The sound and any query go in one write.
    fn write(&mut self) -> Outcome<()> {
        let (called, mut left) = self.request;
        while left > 0 {
            let frames = left.min(WRITE_FRAMES_MAX);
            let (length, channel, flags) = (frames * FRAME_BYTES, self.channel, <_>::default());
            let head = Descriptor { length, channel, offset: 0, flags };
            protocol::write_descriptor(&mut self.outgoing, &head)?;
            let heard = self.heard.take().map(|(frame, at)| at + self.span(self.written - frame));
            let latency = heard.and_then(|heard| heard.checked_duration_since(called));
            self.mixer.call(frames as usize, called, latency, |frames| {
                self.outgoing.extend(frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
            });
            (self.written, left) = (self.written + i64::from(frames), left - frames);
            let is_due = self.hurried_queries > 0 || called - self.queried >= QUERY_GAP;
            if is_due && !std::mem::replace(&mut self.is_awaiting_answer, true) {
                let query = LatencyParams { channel, now: SystemTime::now() };
                self.server.append(&Command::GetPlaybackLatency(query), &mut self.outgoing)?;
                self.queried = Instant::now();
            }
            self.server.write(&self.outgoing)?;
            self.outgoing.clear();
        }
        Ok(())
    }

    fn when_heard(&mut self, answer: &PlaybackLatency) -> Option<(i64, Instant)> {
        let delay = Duration::from_micros(answer.sink_usec);
        if !answer.playing || delay > LATENCY_MAX {
            return None;
        }
        self.hurried_queries = self.hurried_queries.saturating_sub(1);
        let next = answer.read_offset / i64::from(FRAME_BYTES);
        if self.server.is_pipewire {
            // Its figures are of the cycle that made the latest request, and the delay is that of
            // the frames which the cycle took, not of the next to be taken.
            let (cycle, taken) = self.request;
            return Some((next - i64::from(taken), cycle + delay));
        }
        let (now, age) = (Instant::now(), answer.remote_time.elapsed().unwrap_or_default());
        Some((next, now - age.min(now - self.queried) + delay))
    }

    fn span(&self, frames: i64) -> Duration {
        Duration::from_secs_f64(frames.max(0) as f64 / f64::from(self.sample_rate))
    }
}

/// Either server has the device take the target less two least requests at a time, and raises the
/// target for one that must take more, as a Bluetooth speaker does. These sizes bring a request once
/// in each buffer's time, and leave as long again to answer it.
fn buffer_of(frames: u32, is_pipewire: bool, is_relaxed: bool) -> BufferAttr {
    let (taken, least) = match (is_pipewire, is_relaxed) {
        // PulseAudio asks after every fourth helping.
        (false, _) => (frames / 4, frames * 25 / 32),
        // PipeWire's whole graph runs at this pace, and each cycle must make a request.
        (true, false) => (frames, frames / 16),
        // A menu can afford another buffer in hand.
        (true, true) => (frames, frames / 2),
    };
    BufferAttr {
        target_length: (taken + 2 * least) * FRAME_BYTES,
        minimum_request_length: least * FRAME_BYTES,
        ..BufferAttr::default()
    }
}
