//! A replay that is being played back with its music, to a person or into a video.

use std::sync::Arc;

use downbeat_library::{Need, Song};
use downbeat_sim::{Replay, Time};
use downbeat_view::LaneStyle;

use super::session::{PlaySession, SessionOptions};
use crate::context::Context;
use crate::present::Comparison;
use crate::sound::cues::fighters_of;
use crate::story::built_in_or_section;

/// How long a play that was left unfinished stays on screen.
const LINGER_UNFINISHED: Time = Time::from_millis(300);

pub(crate) struct Playback {
    pub replay: Arc<Replay>,
    pub session: PlaySession,
    /// Whether the play reached its ending.
    is_finished: bool,
}

impl Playback {
    /// With no `song`, it is looked up.
    pub fn start(
        context: &mut Context,
        replay: Arc<Replay>,
        song: Option<Arc<Song>>,
        style: Option<LaneStyle>,
        comparison: Comparison,
    ) -> Self {
        let id = &replay.about.song;
        let find = || {
            built_in_or_section(id).or_else(|| context.library.song_with_id(id, Need::Beat).ok())
        };
        let song = song.or_else(|| find().map(Arc::new));
        let song = song.as_deref();
        let chart = song.and_then(|song| song.chart_named(Some(&replay.about.chart)).ok());
        let stems = song.and_then(|song| match fighters_of(&replay.setup) {
            Some(fighters) => song.duel_stems(fighters).ok(),
            None => song.stems_for(chart).ok(),
        });
        if stems.is_none() {
            context.tell("This song's music is not in your library, so the replay has none.");
        }
        let about = replay.about.clone();
        let options = SessionOptions { about, song, chart, style, foreseeable: true, comparison };
        let mut session = PlaySession::new(context, replay.play(), options);
        session.start_music(context, song, stems.unwrap_or_default());
        Self { is_finished: replay.simulate().0.is_over(), replay, session }
    }

    pub fn end(&self) -> Time {
        self.replay.end.start()
    }

    /// When there is no more to see.
    pub fn last(&self) -> Time {
        self.end() + if self.is_finished { self.session.linger() } else { LINGER_UNFINISHED }
    }

    pub fn time(&self, context: &Context) -> Time {
        self.session.time(context, context.now)
    }

    pub fn seek(&mut self, context: &mut Context, to: Time) {
        let to = to.min(self.end()).max(self.session.start);
        context.audio.conductor.seek(self.session.rate().song_time(to));
        let time = self.time(context);
        self.session.jump(&mut context.audio, self.replay.play(), time.min(self.end()));
    }

    pub fn update(&mut self, context: &mut Context) {
        let end = self.end();
        self.session.update(&mut context.audio, context.now, end);
    }
}
