//! The selected song: loading it, previewing it, and listening to it if it has no chart.

use std::sync::Arc;
use std::time::{Duration, Instant};

use downbeat_sim::{Position, Time};
use downbeat_synth::Sound;

use crate::context::Context;
use crate::pages::job::Job;
use downbeat_library::{ListedSong, Need, Song, found_no_beat};
use downbeat_view::Status;

/// Scrolling past a song does not start its music.
const PREVIEW_WAIT: Duration = Duration::from_millis(180);
/// A click is scheduled this long before its beat.
const CLICK_AHEAD: Time = Time::from_millis(250);

const NO_BEAT: &str =
    "No steady beat was found. Tap along to the song, and it will be charted at your tempo.";

#[derive(Default)]
pub(super) struct Chosen {
    pub place: Option<ListedSong>,
    pub song: Option<Arc<Song>>,
    /// Why it cannot be played.
    problem: Option<String>,
    /// Whether that is only that its beat could not be found.
    pub needs_tapping: bool,
    preview_at: Option<Instant>,
    listening: Option<Job<Song>>,
    /// Measures the song's lag, so that it is known before it is needed.
    syncing: Option<Job<()>>,
    clicked: Option<Time>,
}

impl Chosen {
    pub fn new(context: &Context, place: Option<ListedSong>) -> Self {
        let loaded = place.as_ref().map(ListedSong::load);
        Self {
            problem: loaded.as_ref().and_then(|it| Some(format!("{:#}", it.as_ref().err()?))),
            song: loaded.and_then(Result::ok).map(Arc::new),
            place,
            preview_at: Some(context.now + PREVIEW_WAIT),
            ..Self::default()
        }
    }

    /// Whether it can be played now. `None` while that is not yet known.
    pub fn is_ready(&self, need: Need) -> Option<bool> {
        match &self.song {
            _ if self.listening.is_some() => None,
            Some(song) if !song.lacks(need) => Some(true),
            _ => self.problem.as_ref().map(|_| false).or(self.song.is_none().then_some(false)),
        }
    }

    pub fn is_listening(&self) -> bool {
        self.listening.is_some() || self.syncing.is_some()
    }

    /// Starts the preview again, as after a play or for another chart.
    pub fn preview_soon(&mut self, context: &Context) {
        self.preview_at = Some(context.now + PREVIEW_WAIT);
    }

    pub fn listen(&mut self, context: &Context, need: Need) {
        let (Some(place), Some(song)) = (self.place.clone(), &self.song) else { return };
        let listener = context.library.listener(song);
        self.listening =
            Some(Job::start(move |progress| listener.listen(place.load()?, need, progress)));
    }

    fn sync(&mut self, context: &Context, chart: Option<usize>) {
        let Some(song) = self.song.clone().filter(|song| song.known_lag(chart).is_none()) else {
            return;
        };
        let folders = context.folders.clone();
        self.syncing = Some(Job::start(move |_| {
            song.lag(chart, &folders);
            Ok(())
        }));
    }

    /// Returns whether the song has been replaced by what was heard in it.
    pub fn update(&mut self, context: &mut Context, need: Need, chart: Option<usize>) -> bool {
        if self.preview_at.take_if(|at| *at <= context.now).is_some() {
            self.problem = self.problem.take().filter(|_| self.song.is_none());
            let song = self.song.as_deref();
            let other = song.zip(chart).and_then(|(song, chart)| song.other_audio(chart));
            let has_others =
                |song: &Song| (0..song.charts.len()).any(|it| song.other_audio(it).is_some());
            match song.map(|song| context.play_preview(song, other)) {
                Some(Ok(())) if self.is_ready(need).is_none() => self.listen(context, need),
                Some(Ok(())) => {}
                // Its other charts must stay within reach.
                Some(Err(error)) if song.is_some_and(has_others) => {
                    context.tell(format!("{error:#}"));
                    context.audio.stop();
                }
                Some(Err(error)) => {
                    self.problem = Some(format!("{error:#}"));
                    context.audio.stop();
                }
                None => context.play_title_loop(),
            }
            self.sync(context, chart);
        }
        Job::finished(&mut self.syncing);
        match Job::finished(&mut self.listening) {
            Some(Ok(song)) => {
                context.library.update_listing(&song);
                context.audio.tempo = Some(song.endless_tempo().into());
                (self.song, self.problem) = (Some(song.into()), None);
                self.sync(context, chart);
                return true;
            }
            Some(Err(error)) if found_no_beat(&error) => {
                (self.problem, self.needs_tapping) = (Some(NO_BEAT.into()), true)
            }
            Some(Err(error)) => self.problem = Some(format!("{error:#}")),
            None => {}
        }
        false
    }

    /// Clicks along with the preview, so that a wrong beat can be heard. Call several times a beat.
    pub fn click(&mut self, context: &mut Context) {
        let Some(song) = self.song.as_ref().filter(|song| !song.lacks(Need::Beat)) else { return };
        let (tempo, clock) = (song.tempo(), context.audio.conductor.clock());
        let now = clock.audio_time(context.now);
        let beat = tempo.time_at(Position::from_beats(tempo.position_at(now + CLICK_AHEAD).beat()));
        if beat > now && self.clicked.replace(beat) != Some(beat) {
            context.audio.sound_at(Sound::CountIn, 1.0, Some(beat));
        }
    }

    pub fn next_wake(&self, context: &Context) -> Option<Instant> {
        let job = Job::next_wake(&self.listening, context);
        self.preview_at.or(job).or(Job::next_wake(&self.syncing, context))
    }

    /// What there is to say in place of the charts.
    pub fn status(&self, need: Need) -> Option<Status> {
        let progress = self.listening.as_ref().map_or(0.0, |job| job.progress.share());
        let song = self.song.as_deref();
        match (&self.problem, self.is_ready(need)) {
            (Some(problem), _) => Some(Status { text: problem.clone(), progress: None }),
            (None, None) => {
                let why = song.and_then(|song| song.skipped.first()).map(|why| format!("{why}. "));
                let text = format!("{}Listening to the music…", why.unwrap_or_default());
                Some(Status { text, progress: Some(progress) })
            }
            _ => {
                let only_duels = |song: &&Song| song.charts.is_empty() || need == Need::Beat;
                song.filter(only_duels)
                    .map(|_| Status { text: "Ready for a duel.".into(), progress: None })
            }
        }
    }
}
