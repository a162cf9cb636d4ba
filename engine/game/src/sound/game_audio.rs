//! The Conductor, with the game's sounds loaded and the player's settings applied.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use downbeat_audio::{Conductor, Cue, Music, SoundId, SoundOutput};
use downbeat_library::Lag;
use downbeat_sim::{Rate, TempoMap, Time};
use downbeat_synth::{SAMPLE_RATE, Sound};

use crate::settings::Settings;

pub(crate) struct GameAudio {
    pub conductor: Conductor,
    sounds: HashMap<Sound, SoundId>,
    /// What is playing, so that a page can leave it alone if it is already right.
    playing: Option<Tune>,
    /// In the song's own time.
    pub tempo: Option<Arc<TempoMap>>,
    /// The device whose offsets apply. A lost one's stay, so that the clock does not jump.
    device: String,
    /// The tempo of music that enters on the next bar.
    entering: Option<Arc<TempoMap>>,
    /// How many the latest music has.
    stems: usize,
    is_hushed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tune {
    Title,
    /// By song id, with the chart if that has audio of its own.
    Preview(String, Option<usize>),
    /// By song id, with its lag.
    Song(String, Lag),
    Calibration,
    /// A song whose tempo is being tapped.
    Tapping,
    /// Under the story's dialogue and map, by id.
    Backing(&'static str),
}

impl Tune {
    /// A menu can afford a longer buffer, which wakes the machine less often. The story keeps to one
    /// stream, so that its sections enter on the exact sample.
    fn needs_low_latency(&self) -> bool {
        !matches!(self, Self::Title | Self::Preview(..))
    }
}

impl GameAudio {
    pub fn new(mut conductor: Conductor, settings: &Settings) -> Self {
        let load = |sound: &Sound| (*sound, conductor.add_sound(&sound.render(), SAMPLE_RATE));
        let sounds = Sound::ALL.iter().map(load).collect();
        let device = "No device".into();
        let mut audio = Self {
            conductor,
            sounds,
            playing: None,
            tempo: None,
            device,
            entering: None,
            stems: 0,
            is_hushed: false,
        };
        audio.apply(settings);
        audio
    }

    pub fn device(&self) -> &str {
        &self.device
    }

    pub fn has_changed_device(&self) -> bool {
        matches!(self.conductor.output(), SoundOutput::Device { name, .. } if *name != self.device)
    }

    pub fn why_silent(&self) -> Option<&str> {
        if let SoundOutput::Silent { why } = self.conductor.output() { Some(why) } else { None }
    }

    pub fn latency(&self) -> Duration {
        match self.conductor.output() {
            SoundOutput::Device { latency, .. } => *latency,
            SoundOutput::Silent { .. } => Duration::ZERO,
        }
    }

    pub fn apply(&mut self, settings: &Settings) {
        if let SoundOutput::Device { name, .. } = self.conductor.output() {
            self.device.clone_from(name);
        }
        let song = match &self.playing {
            Some(Tune::Song(id, lag)) => settings.song_offset(id, *lag).time(),
            _ => Time::ZERO,
        };
        self.conductor.set_offsets(settings.offsets(&self.device, song));
        self.conductor.set_volumes(settings.volumes());
    }

    pub fn is_playing(&self, tune: &Tune) -> bool {
        self.playing.as_ref() == Some(tune)
    }

    pub fn play(&mut self, tune: Tune, music: Music, cue: Cue, settings: &Settings) {
        (self.tempo, self.stems) = (Some(Arc::new(music.tempo.clone())), music.stems.len());
        self.conductor.set_low_latency(tune.needs_low_latency());
        (self.playing, self.entering) = (Some(tune), None);
        self.apply(settings);
        self.conductor.play(music, cue);
    }

    /// Brings `music` in on the next bar of what is playing, with no gap.
    pub fn play_on_next_bar(
        &mut self,
        tune: Tune,
        music: Music,
        now: Instant,
        settings: &Settings,
    ) {
        let clock = self.conductor.clock();
        // Only music that is running at its own speed has a bar to wait for.
        if self.playing.is_none() || !clock.is_running(now) || clock.rate() != Rate::NORMAL {
            self.play(tune, music, Cue::default(), settings);
        } else {
            self.conductor.set_low_latency(tune.needs_low_latency());
            self.entering = Some(Arc::new(music.tempo.clone()));
            (self.playing, self.stems) = (Some(tune), music.stems.len());
            self.apply(settings);
            self.conductor.play_on_next_bar(music);
        }
    }

    /// Call after each poll.
    pub fn follow_entry(&mut self) {
        if !self.conductor.is_waiting_for_bar() {
            self.tempo = self.entering.take().or(self.tempo.take());
        }
    }

    pub fn is_waiting_for_bar(&self) -> bool {
        self.entering.is_some()
    }

    /// Silences the story's backing loop, which goes on keeping time, or brings it back.
    pub fn hush(&mut self, is_hushed: bool) {
        let is_backing =
            matches!(self.playing, Some(Tune::Backing(_))) && !self.is_waiting_for_bar();
        if is_backing && std::mem::replace(&mut self.is_hushed, is_hushed) != is_hushed {
            let gain = if is_hushed { 0.0 } else { 1.0 };
            (0..self.stems).for_each(|stem| self.conductor.set_stem_gain(stem, gain));
        }
    }

    pub fn stop(&mut self) {
        (self.playing, self.entering) = (None, None);
        self.conductor.stop();
    }

    pub fn sound(&mut self, sound: Sound) {
        self.sound_at(sound, 1.0, None);
    }

    /// At once, or on the sample of `song_time`.
    pub fn sound_at(&mut self, sound: Sound, gain: f32, song_time: Option<Time>) {
        match song_time {
            Some(time) => self.conductor.sound_at(self.sounds[&sound], gain, time),
            None => self.conductor.sound(self.sounds[&sound], gain),
        }
    }

    pub fn sound_after(&mut self, sound: Sound, wait: Duration) {
        self.conductor.sound_after(self.sounds[&sound], 1.0, wait);
    }
}
