//! A play with its music running: keeps the simulation, the sound and the picture in step.

use std::sync::Arc;
use std::time::{Duration, Instant};

use downbeat_audio::{Clock, Cue, Music};
use downbeat_sim::{
    Action, DuelPhase, Event, EventKind, Play, Rate, ReplayInfo, Setup, Side, Sim, SimState, Time,
};
use downbeat_synth::{Part, Sound};

use crate::context::Context;
use crate::present::{
    Comparison, FrameTimes, MovingScreen, Presenter, recent, taught, window_style,
};
use crate::request::run_up;
use crate::settings::HitSounds;
use crate::sound::cues::SoundCues;
use crate::sound::{GameAudio, PlaySamples, Tune};
use downbeat_library::{Lag, Song, Stems};
use downbeat_view::LaneStyle;

/// How far the committed state runs behind the clock, to leave room for stamps on their way.
const COMMIT_LAG: Time = Time::from_millis(50);
/// How often to wake when nothing is due.
const IDLE_WAKE: Duration = Duration::from_millis(20);
/// Sounds that are known beforehand are sent this much sooner than the device needs them.
const SOUND_LEAD: Duration = Duration::from_millis(60);
const EXCHANGE_CLICK_GAIN: f32 = 0.6;
const LEAD_IN_MIN: Time = Time::from_millis(700);
const FIRST_NOTE_MIN: Time = Time::from_millis(2_200);

pub(crate) struct PlaySession {
    pub play: Play,
    pub presenter: Arc<Presenter>,
    /// In real time, like every time here.
    pub start: Time,
    pub lag: Lag,
    /// How far the music is behind the chart, in the song's own time.
    song_offset: Time,
    cues: SoundCues,
    parts: Vec<Part>,
    pub samples: PlaySamples,
    /// With no key to wait for, every sound can be put on its exact sample.
    foreseeable: bool,
    /// The uncommitted events that have been sounded.
    sounded: Vec<Event>,
    /// With hit sounds on the note: the sound, and how far they have been sent.
    note_sounds: Option<(Sound, Time)>,
    /// The latest exchange of a duel whose click has been sent.
    clicked: Time,
    next_activity: Option<Time>,
}

/// What a play is, beyond its simulation.
pub(crate) struct SessionOptions<'a> {
    pub about: ReplayInfo,
    pub song: Option<&'a Song>,
    /// The index of the chart, which may have audio of its own.
    pub chart: Option<usize>,
    pub style: Option<LaneStyle>,
    /// Nobody is pressing keys.
    pub foreseeable: bool,
    pub comparison: Comparison,
}

impl PlaySession {
    /// Its music has still to be started.
    pub fn new(context: &Context, play: Play, options: SessionOptions) -> Self {
        let SessionOptions { about, song, chart, style, foreseeable, comparison } = options;
        let lag = song.map_or(Lag::InStep, |song| song.lag(chart, &context.folders));
        let start = match play.setup() {
            Setup::Lanes(setup) if about.mods.practice => run_up(&setup.chart),
            Setup::Lanes(setup) => {
                let first = setup.chart.notes().first();
                first.map_or(Time::ZERO, |note| note.time - FIRST_NOTE_MIN).min(-LEAD_IN_MIN)
            }
            Setup::Duel(_) => -LEAD_IN_MIN,
        };
        let sound = song.map_or(Sound::HitClick, Song::hit_sound);
        let (on_press, on_note) = match context.settings.sound.hit_sounds {
            HitSounds::Off => (None, None),
            HitSounds::Note if !foreseeable => (None, Some((sound, start))),
            _ => (Some(sound), None),
        };
        let song_offset = context.settings.song_offset(&about.song, lag).time();
        let style =
            style.or(window_style(song, &context.settings).filter(|_| context.has_window()));
        let presenter =
            Presenter::new(about, play.setup(), song, style, &context.settings, context.on_pad)
                .in_story(context.campaign.as_ref().map(|campaign| &campaign.save));
        Self {
            cues: SoundCues::new(play.setup().clone(), on_press),
            presenter: Arc::new(presenter.with(comparison)),
            play,
            start,
            lag,
            song_offset,
            parts: Vec::new(),
            samples: PlaySamples::default(),
            foreseeable,
            sounded: Vec::new(),
            note_sounds: on_note,
            clicked: start,
            next_activity: None,
        }
    }

    /// Whether starting again would come sooner to the first note than playing on from `time`.
    pub fn is_in_intro(&self, time: Time) -> bool {
        matches!(self.play.setup(), Setup::Lanes(setup) if time + FIRST_NOTE_MIN < run_up(&setup.chart))
    }

    /// Call before the music starts.
    pub fn skip_intro(&mut self) {
        let Setup::Lanes(setup) = self.play.setup() else { return };
        self.start = Some(run_up(&setup.chart)).filter(|at| *at > Time::ZERO).unwrap_or(self.start);
    }

    /// With no `stems` the play is silent.
    pub fn start_music(&mut self, context: &mut Context, song: Option<&Song>, mut stems: Stems) {
        let on_press = self.foreseeable || context.settings.sound.hit_sounds == HitSounds::Press;
        self.samples = PlaySamples::take(&mut stems, self.play.setup(), on_press);
        self.dress(context, song);
        let tempo = match (self.play.setup(), song) {
            (Setup::Lanes(_), Some(song)) => song.tempo(),
            (setup, _) => setup.tempo(),
        };
        let (music, rate) = (Music { stems: stems.sources, tempo: tempo.clone() }, self.rate());
        let cue = Cue { from: rate.song_time(self.start), rate, fade_in: Duration::ZERO };
        context.audio.play(self.tune(), music, cue, &context.settings);
        self.parts = stems.parts;
    }

    pub fn start_music_on_next_bar(&mut self, context: &mut Context, stems: Stems) {
        self.dress(context, None);
        let music = Music { stems: stems.sources, tempo: self.play.setup().tempo().clone() };
        context.audio.play_on_next_bar(self.tune(), music, context.now, &context.settings);
        self.parts = stems.parts;
    }

    fn dress(&self, context: &mut Context, song: Option<&Song>) {
        if let Setup::Lanes(setup) = self.play.setup() {
            let pictures = song.and_then(|song| song.pictures_of(&self.presenter.about.chart));
            context.dress(pictures, setup.chart.lanes());
        }
    }

    /// Becomes `next`, a play of the same song, with the music paused at its start.
    pub fn give_way_to(&mut self, audio: &mut GameAudio, next: Self) {
        let Self { parts, samples, .. } = std::mem::replace(self, next);
        (self.parts, self.samples) = (parts, samples);
        audio.conductor.rewind(self.rate().song_time(self.start), self.rate());
        self.set_music_gain(audio, 1.0);
    }

    fn tune(&self) -> Tune {
        Tune::Song(self.presenter.about.song.clone(), self.lag)
    }

    pub fn rate(&self) -> Rate {
        self.presenter.about.rate
    }

    /// The simulation's time at `at`.
    pub fn time(&self, context: &Context, at: Instant) -> Time {
        self.time_by(&context.audio.conductor.clock(), at)
    }

    fn time_by(&self, clock: &Clock, at: Instant) -> Time {
        self.rate().real_time(clock.judging_time(at))
    }

    /// Call when the player has changed it, so that booked sounds stay on their notes.
    pub fn follow_song_offset(&mut self, context: &Context) {
        self.song_offset =
            context.settings.song_offset(&self.presenter.about.song, self.lag).time();
    }

    pub fn input(&mut self, time: Time, (side, action): (Side, Action), down: bool) {
        self.play.input(time, side, action, down);
    }

    /// Sounds whatever is new, and commits whatever no stamp can still change, up to `end`.
    pub fn update(&mut self, audio: &mut GameAudio, now: Instant, end: Time) {
        let clock = audio.conductor.clock();
        let time = self.time_by(&clock, now);
        let soon = self.soon(audio, now);
        let running = clock.is_running(now);
        let horizon = if self.foreseeable && running { soon.max(time) } else { time };
        let mut events = Vec::new();
        let ahead = self.play.prediction().at(horizon.min(end).tick(), &mut events);
        self.next_activity = ahead.next_activity().filter(|_| !self.foreseeable);
        for event in events {
            if !self.sounded.contains(&event) {
                self.sound(audio, &event);
                self.sounded.push(event);
            }
        }
        if running {
            self.sound_notes(audio, soon);
            self.click_exchange(audio, ahead.sim().state(), soon);
        }
        self.play.commit((time - COMMIT_LAG).min(end).tick());
        let committed = self.play.sim().tick();
        self.sounded.retain(|event| event.time.tick() > committed);
    }

    /// Up to when sounds have to be sent. That goes by audio time, which is ahead of judging time on a
    /// slow device.
    fn soon(&self, audio: &GameAudio, now: Instant) -> Time {
        let soon = audio.conductor.clock().audio_time(now + audio.latency() + SOUND_LEAD);
        self.rate().real_time(soon - self.song_offset)
    }

    /// In place of `update`, for a duel that is simulated elsewhere.
    pub fn click_ahead(&mut self, audio: &mut GameAudio, state: &SimState, now: Instant) {
        if audio.conductor.clock().is_running(now) {
            self.click_exchange(audio, state, self.soon(audio, now));
        }
    }

    pub fn sound(&mut self, audio: &mut GameAudio, event: &Event) {
        // Nobody cheers each time that a loop comes round.
        if event.what == EventKind::Cleared && self.presenter.is_practice() {
            return;
        }
        let when = self.foreseeable.then(|| self.rate().song_time(event.time) + self.song_offset);
        let samples = self.samples.cues(&self.presenter.about, self.play.setup(), event);
        let is_sampled = !samples.is_empty() || self.samples.is_whole_song();
        samples.into_iter().for_each(|cue| audio.conductor.sample(cue, when));
        for (sound, gain) in self.cues.sounds(event, is_sampled) {
            audio.sound_at(sound, gain, when);
        }
        for (stem, part) in self.parts.iter().enumerate() {
            if let Some(gain) = self.cues.gain(*part, event) {
                audio.conductor.set_stem_gain(stem, gain);
            }
        }
    }

    /// Goes on from `time` of a fresh `play`, without sounding what came before.
    pub fn jump(&mut self, audio: &mut GameAudio, mut play: Play, time: Time) {
        play.commit(time.tick());
        self.cues.catch_up(play.events());
        for (stem, part) in self.parts.iter().enumerate() {
            let gain = play.events().iter().rev().find_map(|event| self.cues.gain(*part, event));
            audio.conductor.set_stem_gain(stem, gain.unwrap_or(1.0));
        }
        self.play = play;
        self.sounded.clear();
    }

    fn sound_notes(&mut self, audio: &mut GameAudio, until: Time) {
        let rate = self.rate();
        let note_sounds = self.note_sounds.as_mut().filter(|_| !self.samples.is_whole_song());
        let (Some((sound, sent)), Setup::Lanes(setup)) = (note_sounds, self.play.setup()) else {
            return;
        };
        let notes = setup.chart.notes();
        let due = notes[notes.partition_point(|note| note.time <= *sent)..].iter();
        for note in due.take_while(|note| note.time <= until).filter(|n| n.kind.is_graded()) {
            // One sound serves a chord.
            if std::mem::replace(sent, note.time) < note.time {
                audio.sound_at(*sound, 1.0, Some(rate.song_time(note.time) + self.song_offset));
            }
        }
    }

    /// Where some beats have no exchange, the music alone does not tell a person when to press.
    fn click_exchange(&mut self, audio: &mut GameAudio, state: &SimState, until: Time) {
        let SimState::Duel(duel) = state else { return };
        let (&DuelPhase::Break { beat } | &DuelPhase::Fight { beat }) = duel.stage() else {
            return;
        };
        let skips_beats = duel.setup().rules.stride(&duel.setup().tempo, beat) > 1;
        if skips_beats && !self.foreseeable && self.clicked < beat && beat <= until {
            self.clicked = beat;
            let when = self.rate().song_time(beat) + self.song_offset;
            audio.sound_at(Sound::CountIn, EXCHANGE_CLICK_GAIN, Some(when));
        }
    }

    /// Call when the Conductor has dropped its scheduled sounds: at a pause.
    pub fn forget_sounds_after(&mut self, time: Time) {
        self.clicked = self.clicked.min(time);
        if let Some((_, sent)) = &mut self.note_sounds {
            *sent = time;
        }
        if self.foreseeable {
            self.sounded.retain(|event| event.time <= time);
        }
    }

    /// Of every stem.
    pub fn set_music_gain(&self, audio: &mut GameAudio, gain: f32) {
        (0..self.parts.len()).for_each(|stem| audio.conductor.set_stem_gain(stem, gain));
    }

    /// How long the ending is left on screen.
    pub fn linger(&self) -> Time {
        Time::from_millis(if matches!(self.play.setup(), Setup::Duel(_)) { 3_500 } else { 1_800 })
    }

    pub fn next_wake(&self, clock: &Clock, now: Instant) -> Instant {
        let due = self.next_activity.map(|time| self.rate().song_time(time.tick().start()));
        let due = due.and_then(|time| clock.instant_of(time));
        let soonest = now + Duration::from_micros(200);
        due.map_or(now + IDLE_WAKE, |due| due.clamp(soonest, now + IDLE_WAKE))
    }

    /// Draws from a copy of the state, so that drawing never waits for the game thread.
    pub fn painter(&self, context: &Context, end: Time) -> MovingScreen {
        let scroll_percent = context.settings.picture.scroll_speed.get();
        let (prediction, presenter) = (self.play.prediction().clone(), self.presenter.clone());
        let committed = recent(self.play.events()).to_vec();
        Box::new(move |clock, at| {
            let times = frame_times(&presenter, clock, at);
            let mut events = committed.clone();
            let now = prediction.at(times.simulated.min(end).tick(), &mut events);
            taught(presenter.screen(now.sim(), &events, times, scroll_percent), now.tutor())
        })
    }

    /// Draws a state that stays as it is until the next update, at each frame's own time.
    pub fn painter_of(&self, context: &Context, sim: Sim, events: Vec<Event>) -> MovingScreen {
        let scroll_percent = context.settings.picture.scroll_speed.get();
        let presenter = self.presenter.clone();
        Box::new(move |clock, at| {
            presenter.screen(&sim, &events, frame_times(&presenter, clock, at), scroll_percent)
        })
    }
}

fn frame_times(presenter: &Presenter, clock: &Clock, at: Instant) -> FrameTimes {
    let real = |time| presenter.about.rate.real_time(time);
    FrameTimes { simulated: real(clock.judging_time(at)), shown: real(clock.display_time(at)) }
}
