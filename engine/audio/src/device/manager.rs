//! Keeps one device playing for as long as there is one, and the line running regardless.

use std::time::{Duration, Instant};

use super::link::{DeviceLink, Health};
use super::sizing::{BufferSizes, Sizing};
use super::{DeviceRequest, Platform, SoundOutput};
use crate::clock::Timeline;
use crate::mixer::MixerCommand;

/// The wait between tries for a device doubles from the first of these to the second.
const RETRY_FIRST: Duration = Duration::from_millis(250);
const RETRY_MAX: Duration = Duration::from_secs(2);
/// How long opening may take before the game goes on in silence.
const OPEN_PATIENCE: Duration = Duration::from_secs(3);
/// How long a stream that has been replaced stays open, to finish its music and its sounds.
const FAREWELL: Duration = Duration::from_secs(1);
/// A stream that has played for this long is given a second chance when it breaks.
const PROVEN: Duration = Duration::from_millis(500);
const DISCONNECTED: &str = "the audio device was disconnected";
const STOPPED: &str = "the audio device stopped playing";
const NO_ANSWER: &str = "the audio device does not answer";

/// The way to the next stream.
enum Reopening {
    Over,
    Resting {
        until: Instant,
    },
    Opening {
        since: Instant,
    },
    /// Open, and silent until its clock is known.
    Joining(Box<DeviceLink>),
}

pub(crate) struct DeviceManager {
    pub platform: Box<dyn Platform>,
    pub line: Timeline,
    pub output: SoundOutput,
    playing: Option<DeviceLink>,
    /// The stream that `playing` replaced, and when to close it.
    former: Option<(DeviceLink, Instant)>,
    search: Reopening,
    /// Whether the search is for the same device again, and the game has not been told.
    is_mending: bool,
    /// Whether the search may fail at no cost.
    is_optional: bool,
    wanted: Option<String>,
    sizing: Sizing,
    /// Whether a new stream could take over now without that being heard.
    pub can_cross_over: bool,
    /// Whether a smaller buffer has been asked for since the playing stream joined. It is not worth a
    /// gap, so a device that refuses has it from the next song on.
    has_tried_smaller: bool,
    is_low_latency: bool,
    retry: Duration,
    /// The latest instant that the line was brought up to.
    updated: Instant,
}

impl DeviceManager {
    /// Waits until the device plays or has failed.
    pub fn open(platform: Box<dyn Platform>, name: Option<&str>, known: BufferSizes) -> Self {
        let start = platform.now();
        let mut manager = Self {
            platform,
            line: Timeline::new(start),
            output: SoundOutput::Silent { why: NO_ANSWER.into() },
            playing: None,
            former: None,
            search: Reopening::Over,
            is_mending: false,
            wanted: None,
            is_optional: false,
            sizing: Sizing::knowing(known),
            can_cross_over: true,
            has_tried_smaller: false,
            is_low_latency: true,
            retry: RETRY_FIRST,
            updated: start,
        };
        manager.switch(name);
        while matches!(manager.search, Reopening::Opening { .. } | Reopening::Joining(_))
            && manager.updated - start < OPEN_PATIENCE
        {
            manager.platform.sleep(Duration::from_millis(2));
            manager.update(manager.platform.now());
        }
        manager
    }

    pub fn switch(&mut self, name: Option<&str>) {
        (self.wanted, self.is_mending) = (name.map(str::to_owned), false);
        if let SoundOutput::Device { dropouts, .. } = &mut self.output {
            *dropouts = 0;
        }
        self.reopen();
    }

    pub fn set_low_latency(&mut self, is_low: bool) {
        let has_changed = std::mem::replace(&mut self.is_low_latency, is_low) != is_low;
        if has_changed && !matches!(self.search, Reopening::Resting { .. }) {
            self.reopen();
        }
    }

    pub fn buffer_sizes(&self) -> &BufferSizes {
        &self.sizing.known
    }

    pub fn now(&self) -> Instant {
        self.platform.now().max(self.updated)
    }

    pub fn link(&self) -> Option<&DeviceLink> {
        self.playing.as_ref()
    }

    /// Whether the sound is only interrupted, and so worth waiting for.
    pub fn is_between_streams(&self) -> bool {
        self.playing.is_none() && matches!(self.output, SoundOutput::Device { .. })
    }

    pub fn former(&self) -> Option<&DeviceLink> {
        self.former.as_ref().map(|(link, _)| link)
    }

    /// With no device, nothing hears it.
    pub fn send(&mut self, command: MixerCommand) {
        if let Some(link) = &mut self.playing {
            link.stream.mixer_handle.send(command);
        }
    }

    /// Ends the music of the stream that was replaced, at `place` on the line or else now.
    pub fn fade_out_former(&mut self, place: Option<f64>, fade: Duration) {
        if let Some((link, _)) = &mut self.former {
            let at = place.map_or(0, |place| link.frame_at(place));
            link.stream.mixer_handle.send(MixerCommand::DropBookings);
            link.stream.mixer_handle.send(MixerCommand::EndAll { at, fade });
        }
    }

    /// The earliest place on the line at which something sent now is sure to be on time.
    pub fn horizon(&self) -> f64 {
        self.link().map_or_else(|| self.line.at(self.now()), DeviceLink::horizon)
    }

    /// Brings the line up to `now`. Returns true if a new mixer has just joined, and needs
    /// telling what to play.
    pub fn update(&mut self, now: Instant) -> bool {
        self.updated = now.max(self.updated);
        self.former.take_if(|(_, until)| now >= *until);
        self.follow_device();
        self.go_on_searching()
    }

    fn follow_device(&mut self) {
        let Some(link) = &mut self.playing else { return };
        // On a Mac and on PipeWire, a new stream changes the buffer under the old, whose stamps are
        // then wrong though its sound is unbroken.
        let is_settled = matches!(self.search, Reopening::Over);
        let health = link.listen(self.updated, is_settled);
        link.steer(self.updated, &mut self.line);
        link.report(&mut self.output);
        let strain = link.take_strain();
        match health {
            // A stream can break under a device that is still there, and that is no loss.
            Health::Broken if is_settled && link.age() >= PROVEN => {
                self.close();
                self.reopen();
                self.is_mending = true;
            }
            Health::Broken => self.give_up(DISCONNECTED.into()),
            Health::Stalled => self.give_up(STOPPED.into()),
            Health::Well if is_settled && self.is_low_latency => {
                let frames = self.sizing.judge(&link.stream, strain, self.updated);
                let before = link.stream.asked_frames;
                if frames > before {
                    tracing::info!("the sound is at risk of breaking up: trying a larger buffer");
                    self.reopen();
                } else if frames < before && self.can_cross_over && !self.has_tried_smaller {
                    self.reopen();
                    (self.is_optional, self.has_tried_smaller) = (true, true);
                }
            }
            Health::Well => {}
        }
    }

    fn go_on_searching(&mut self) -> bool {
        let now = self.updated;
        self.search = match std::mem::replace(&mut self.search, Reopening::Over) {
            Reopening::Resting { until } if now >= until => {
                self.reopen();
                return false;
            }
            Reopening::Opening { since } => match self.platform.opened() {
                Some(Ok(stream)) if self.is_mending && !self.is_output(&stream.name) => {
                    return self.fail(DISCONNECTED.into());
                }
                Some(Ok(stream)) => Reopening::Joining(Box::new(DeviceLink::new(stream, now))),
                Some(Err(why)) => return self.fail(why),
                None if now - since > OPEN_PATIENCE => return self.fail(NO_ANSWER.into()),
                None => Reopening::Opening { since },
            },
            Reopening::Joining(mut link) => match link.listen(now, true) {
                Health::Broken => return self.fail(DISCONNECTED.into()),
                Health::Stalled => return self.fail(NO_ANSWER.into()),
                _ if link.join(now, &self.line) => {
                    self.start_playing(*link);
                    return true;
                }
                _ => Reopening::Joining(link),
            },
            waiting => waiting,
        };
        false
    }

    fn start_playing(&mut self, link: DeviceLink) {
        let dropouts =
            if let SoundOutput::Device { dropouts, .. } = self.output { dropouts } else { 0 };
        self.output = link.describe(dropouts);
        tracing::info!("playing through {:?}", self.output);
        link.steer(self.updated, &mut self.line);
        (self.retry, self.is_mending, self.has_tried_smaller) = (RETRY_FIRST, false, false);
        self.former = self.playing.replace(link).map(|former| (former, self.updated + FAREWELL));
    }

    fn is_output(&self, device: &str) -> bool {
        matches!(&self.output, SoundOutput::Device { name, .. } if name == device)
    }

    /// What is playing goes on until the new stream can take over.
    fn reopen(&mut self) {
        (self.search, self.is_optional) = (Reopening::Opening { since: self.now() }, false);
        self.platform.open(DeviceRequest {
            name: self.wanted.clone(),
            sizes: self.is_low_latency.then(|| self.sizing.known.clone()),
            is_second: self.playing.is_some(),
        });
    }

    /// A stream did not open. Returns false, as none has joined.
    fn fail(&mut self, why: String) -> bool {
        if self.is_optional && self.playing.is_some() {
            tracing::info!("keeping the larger buffer for now: {why}");
        } else if self.playing.is_some() {
            // The device may only take one stream at a time.
            self.close();
            self.reopen();
        } else {
            self.give_up(why);
        }
        false
    }

    fn give_up(&mut self, why: String) {
        let why = if std::mem::take(&mut self.is_mending) { DISCONNECTED.into() } else { why };
        self.close();
        self.search = Reopening::Resting { until: self.updated + self.retry };
        self.retry = (self.retry * 2).min(RETRY_MAX);
        // The first reason is the one that the player needs, not why each later try failed.
        if !matches!(&self.output, SoundOutput::Silent { why } if why != NO_ANSWER) {
            tracing::warn!("no sound: {why}");
            self.output = SoundOutput::Silent { why };
        }
    }

    fn close(&mut self) {
        self.former = None;
        if self.playing.take().is_some() {
            self.line.coast(self.updated);
        }
    }
}
