//! A score as the game sees it: facts, charts and sound.

use std::ops::Range;
use std::sync::Arc;

use downbeat_sim::{Chart, Musician, Position, SongShape, TempoMap, Time};

use crate::instruments::Family;
use crate::mix::{self, Stem};
use crate::score::{ParsedScore, Part, ScoreError};
use crate::sound::Sound;
use crate::{Frame, charting};

/// A song that has been read and checked. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Score {
    pub(crate) song: Arc<ParsedScore>,
    charts: Arc<[(String, Chart)]>,
}

impl Score {
    /// Reads a score of at most [`crate::SCORE_BYTES_MAX`] bytes, 20 minutes and 100,000 notes.
    pub fn parse(text: &str) -> Result<Self, ScoreError> {
        let song = ParsedScore::parse(text)?;
        Ok(Self { charts: charting::charts(&song)?.into(), song: Arc::new(song) })
    }

    pub fn title(&self) -> &str {
        &self.song.header.title
    }

    pub fn artist(&self) -> &str {
        &self.song.header.artist
    }

    pub fn style(&self) -> &str {
        &self.song.header.style
    }

    /// The map does not repeat.
    pub fn tempo(&self) -> &TempoMap {
        &self.song.tempo
    }

    /// How long the audio lasts. A loop ends on its last bar line, and a song rings out.
    pub fn length(&self) -> Time {
        self.song.length
    }

    /// Where the song list starts to play.
    pub fn preview(&self) -> Time {
        self.song.preview
    }

    /// Whole bars. A player may jump from their end to their start.
    pub fn loop_part(&self) -> Range<Position> {
        self.song.loop_part.clone()
    }

    /// Where its `shape` lines put a duel's rests, fills and choruses.
    pub fn shape(&self) -> SongShape {
        self.song.shape()
    }

    /// The same song, with its two solo parts played by the fighters whose own parts are `players`.
    /// A song that was written for that pair, or that has no solo parts, is unchanged.
    pub fn duet(&self, players: [Part; 2]) -> Self {
        Self { song: Arc::new(self.song.duet(players)), charts: self.charts.clone() }
    }

    /// In the order written, with four lanes each.
    pub fn charts(&self) -> &[(String, Chart)] {
        &self.charts
    }

    /// Who stars in the scene view.
    pub fn musician(&self) -> Musician {
        self.song.header.musician
    }

    /// One of `rooftops`, `subway`, `harbour`, `market` and `stadium`.
    pub fn scenery(&self) -> &str {
        self.song.header.scenery
    }

    /// The sound that suits the first track outside the backing.
    pub fn hit_sound(&self) -> Sound {
        let star = self.song.tracks.iter().find(|track| track.part != Part::Backing);
        star.map_or(Sound::HitClick, |track| match track.instrument.family {
            Family::Drums => Sound::HitDrum,
            Family::Plucked => Sound::HitGuitar,
            Family::Keys => Sound::HitPiano,
            Family::Bowed => Sound::HitViolin,
            Family::Wind => Sound::HitSax,
            Family::Synth if track.part == Part::Synth => Sound::HitSynth,
            Family::Synth => Sound::HitClick,
        })
    }

    /// One stem for each part in use, the backing first. Their plain sum is the mastered mix.
    /// Nothing is rendered until a stem is read.
    pub fn stems(&self) -> Vec<Stem> {
        Stem::all_of(&self.song)
    }

    /// The whole mix at once, which takes 23 MB a minute.
    pub fn render(&self) -> Vec<Frame> {
        mix::render(&self.song)
    }

    pub fn track_names(&self) -> impl Iterator<Item = &str> {
        self.song.tracks.iter().map(|track| track.name.as_str())
    }

    /// The same song with only the named track sounding, for checking a mix.
    pub fn solo(&self, track: &str) -> Self {
        let mut song = ParsedScore::clone(&self.song);
        for passage in &mut song.passages {
            passage.lines.retain(|(index, _)| song.tracks[*index].name == track);
        }
        Self { song: Arc::new(song), charts: self.charts.clone() }
    }
}
