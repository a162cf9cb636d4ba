//! A replay played on a stand-in sound card, by the same code that plays it to a person.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use downbeat_audio::{Conductor, FakeDevice, FakeDeviceSpec, Frame, SILENCE};
use downbeat_handles::Frontend;
use downbeat_library::{Folders, Progress, Song};
use downbeat_sim::{Replay, Time};
use downbeat_text::{seconds, time_of_seconds};
use downbeat_view::{Screen, View};

use crate::context::Context;
use crate::job::LOOK_IN;
use crate::play::Playback;
use crate::present::Comparison;
use crate::present::bare_view;
use crate::settings::Settings;

pub(super) const SAMPLE_RATE: u32 = 48_000;
/// The game thread wakes no less often.
const STEP: Duration = Duration::from_millis(20);
/// A clip's music starts this much before it, so that what was struck just before still rings.
const RUN_IN: Time = Time::from_seconds(2);

pub(super) struct Screening {
    device: FakeDevice,
    context: Context,
    playback: Playback,
    fps: u32,
    frames: u64,
    /// When the video's first moment is heard.
    start: Instant,
    /// How many frames of sound have been written.
    written: u64,
    /// A frame that was heard, and its place in the video. Counting from it rounds only once.
    anchor: Option<(Instant, i64)>,
    warnings: Vec<String>,
}

impl Screening {
    pub fn new(
        folders: &Folders,
        replay: Arc<Replay>,
        song: Option<Arc<Song>>,
        [from, to]: [Option<f64>; 2],
        fps: u32,
        progress: &Progress,
    ) -> Result<Self> {
        let device = FakeDevice::new(FakeDeviceSpec { sample_rate: SAMPLE_RATE, ..<_>::default() });
        let settings = Settings::load(&folders.settings()).0.without_device();
        let conductor = Conductor::with_fake(&device);
        let mut context =
            Context::new(folders.clone(), settings, Frontend::Window, conductor, device.now());
        let mut playback = Playback::start(&mut context, replay, song, None, Comparison::None);
        let (first, last) = (playback.session.start, playback.last());
        let from = from.map_or(first, time_of_seconds).max(first);
        let to = to.map_or(last, time_of_seconds).min(last);
        let [first_seconds, last_seconds] = [first, last].map(seconds);
        ensure!(
            from < to,
            "the play runs only from {first_seconds:.1} to {last_seconds:.1} seconds"
        );
        let mut warnings = Vec::new();
        if let Some(samples) = &playback.session.samples.bank {
            samples.load(&progress.aside())?;
            warnings.extend(samples.problem());
        }
        while context.dressing.is_busy() && !progress.is_stopped() {
            std::thread::sleep(LOOK_IN);
            warnings.extend(context.dressing.look_in());
        }
        if from - RUN_IN > first {
            playback.seek(&mut context, from - RUN_IN);
        }
        device.listen();
        let start = device.now();
        let frames = ((seconds(to - from) * f64::from(fps)).round() as u64).max(1);
        let mut screening = Self {
            device,
            context,
            playback,
            fps,
            frames,
            start,
            written: 0,
            anchor: None,
            warnings,
        };
        screening.start = screening.wait_for(from);
        Ok(screening)
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// All that a person watching would have been told.
    pub fn warnings(self) -> Vec<String> {
        self.warnings
    }

    /// Gives each view to `show` for as long as that takes them, and writes the sound as 16-bit stereo.
    pub fn run(&mut self, sound: &mut impl Write, show: impl Fn(View) -> bool) -> io::Result<()> {
        let (start, fps) = (self.start, f64::from(self.fps));
        let after = |frames: f64| start + Duration::from_secs_f64(frames / fps);
        let length = self.frames * u64::from(SAMPLE_RATE) / u64::from(self.fps);
        for frame in 0..self.frames {
            // A frame shows the middle of its time on screen, so it is never half a frame out.
            self.run_until(after(frame as f64 + 0.5));
            self.write_heard(sound, length)?;
            if !show(self.view()) {
                return Ok(());
            }
        }
        self.run_until(after(self.frames as f64));
        self.write_heard(sound, length)?;
        (self.written..length).try_for_each(|_| write_frame(sound, SILENCE))
    }

    /// When the play reaches `time`, which is known once its music has started.
    fn wait_for(&mut self, time: Time) -> Instant {
        while !self.context.audio.conductor.clock().is_running(self.context.now) {
            self.run_until(self.context.now + Duration::from_millis(1));
        }
        let wait = seconds(time - self.playback.time(&self.context));
        let span = Duration::from_secs_f64(wait.abs());
        if wait < 0.0 { self.context.now - span } else { self.context.now + span }
    }

    fn run_until(&mut self, end: Instant) {
        let Self { device, context, playback, warnings, .. } = self;
        while device.now() < end {
            device.advance(STEP.min(end - device.now()));
            context.now = device.now();
            context.audio.conductor.poll(context.now);
            playback.update(context);
            let error = context.audio.conductor.take_error().map(|error| error.to_string());
            warnings.extend(context.notice.take().map(|(line, _)| line).into_iter().chain(error));
        }
    }

    fn view(&self) -> View {
        let (context, session) = (&self.context, &self.playback.session);
        let clock = context.audio.conductor.clock();
        let mut screen = session.painter(context, self.playback.end())(&clock, context.now);
        if let Screen::Lanes(scene) = &mut screen {
            scene.art = context.dressing.art();
        }
        let time = self.playback.time(context);
        bare_view(screen, session.play.setup().tempo(), time, context.settings.look())
    }

    /// The device leaves out silence, which is put back here.
    fn write_heard(&mut self, sound: &mut impl Write, length: u64) -> io::Result<()> {
        for heard in self.device.take_heard().into_iter().filter(|heard| heard.at >= self.start) {
            let since = |then| heard.at.duration_since(then).as_secs_f64() * f64::from(SAMPLE_RATE);
            let (then, place) =
                *self.anchor.get_or_insert((heard.at, since(self.start).round() as i64));
            let place = (place + since(then).round() as i64) as u64;
            if (self.written..length).contains(&place) {
                (self.written..place).try_for_each(|_| write_frame(sound, SILENCE))?;
                write_frame(sound, heard.frame)?;
                self.written = place + 1;
            }
        }
        Ok(())
    }
}

fn write_frame(sound: &mut impl Write, frame: Frame) -> io::Result<()> {
    let bytes = |sample: f32| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes();
    sound.write_all(frame.map(bytes).as_flattened())
}
