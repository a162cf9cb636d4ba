//! A song as written: reading its text, and what the game asks of it.

mod chord;
mod error;
mod notation;
mod passage;
mod section;
mod sheet;
mod track;
pub(crate) mod words;

use std::ops::Range;
use std::sync::Arc;

use downbeat_sim::{BeatNanos, Chart, Musician, Position, Tempo, TempoMap, Time};

pub use error::ScoreError;
pub(crate) use error::{OnLine, Reading, quote};
pub(crate) use notation::{BEAT, Marks, Symbol, Written};
pub(crate) use passage::{Passage, ROLL_MILLIS, Tone};
pub use track::Part;
pub(crate) use track::Track;

use crate::instruments::Family;
use crate::{Frame, Sound, Stem, charting, dsp};
use sheet::Sheet;

pub const SCORE_BYTES_MAX: usize = 256 * 1024;
/// A short loop is played many times over, so its notes are bounded by its length too.
const NOTES_PER_SECOND_MAX: f64 = 1_000.0;
const MINUTES_MAX: i64 = 20;
/// How long the last notes and the room ring on after the last bar.
const RING_OUT: Time = Time::from_millis(2_500);

#[derive(Clone, Debug)]
pub(crate) struct Header {
    title: String,
    artist: String,
    style: String,
    musician: Musician,
    scenery: &'static str,
    pub gain_db: f32,
    pub room_seconds: f32,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            title: "Untitled".into(),
            artist: String::new(),
            style: String::new(),
            musician: Musician::Guitarist,
            scenery: "rooftops",
            gain_db: 0.0,
            room_seconds: 1.5,
        }
    }
}

/// One playing of a passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub passage: usize,
    pub start: Position,
}

#[derive(Clone, Debug)]
pub(crate) struct Song {
    pub header: Header,
    pub tracks: Vec<Track>,
    pub passages: Vec<Passage>,
    pub order: Vec<Entry>,
    pub tempo: TempoMap,
    /// Whether the whole song is a loop, whose end rings on into its start.
    pub endless: bool,
    pub length: Time,
    loop_part: Range<Position>,
    preview: Time,
    charts: Vec<(String, Chart)>,
}

/// A song that has been read and checked. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Score(pub(crate) Arc<Song>);

impl Score {
    /// Reads a score of at most [`SCORE_BYTES_MAX`] bytes, 20 minutes and 100,000 notes.
    pub fn parse(text: &str) -> Result<Self, ScoreError> {
        if text.len() > SCORE_BYTES_MAX {
            return Err(format!("the score is larger than {SCORE_BYTES_MAX} bytes")).on_line(1);
        }
        let sheet = Sheet::read(text)?;
        let mut budget = passage::NOTES_MAX;
        let play = |section| Passage::play(section, &sheet.tracks, &mut budget);
        let passages = sheet.sections.iter().map(play).collect::<Result<Vec<_>, _>>()?;
        let (order, end) = line_up(&sheet.order, &passages).on_line(sheet.order_line)?;
        let tempo = tempo_map(&order, &passages).on_line(sheet.order_line)?;
        let start = |index: usize| order.get(index).map_or(end, |entry| entry.start);
        let repeat = sheet.repeat.clone().unwrap_or(0..order.len());
        let endless = sheet.repeat == Some(0..order.len());
        let preview = order.iter().find(|entry| Some(entry.passage) == sheet.preview);
        let mut song = Song {
            header: sheet.header,
            tracks: sheet.tracks,
            passages,
            endless,
            length: tempo.time_at(end) + if endless { Time::ZERO } else { RING_OUT },
            loop_part: start(repeat.start)..start(repeat.end),
            preview: preview.map_or(Time::ZERO, |entry| tempo.time_at(entry.start)),
            order,
            tempo,
            charts: Vec::new(),
        };
        song.charts = charting::charts(&song, &sheet.levels, sheet.order_line)?;
        Ok(Self(Arc::new(song)))
    }

    pub fn title(&self) -> &str {
        &self.0.header.title
    }

    pub fn artist(&self) -> &str {
        &self.0.header.artist
    }

    pub fn style(&self) -> &str {
        &self.0.header.style
    }

    /// The map does not repeat.
    pub fn tempo(&self) -> &TempoMap {
        &self.0.tempo
    }

    /// How long the audio lasts. A loop ends on its last bar line, and a song rings out.
    pub fn length(&self) -> Time {
        self.0.length
    }

    /// Where the song list starts to play.
    pub fn preview(&self) -> Time {
        self.0.preview
    }

    /// Whole bars. A player may jump from their end to their start.
    pub fn loop_part(&self) -> Range<Position> {
        self.0.loop_part.clone()
    }

    /// In the order written, with four lanes each.
    pub fn charts(&self) -> &[(String, Chart)] {
        &self.0.charts
    }

    /// Who stars in the scene view.
    pub fn musician(&self) -> Musician {
        self.0.header.musician
    }

    /// One of `rooftops`, `subway`, `harbour`, `market` and `stadium`.
    pub fn scenery(&self) -> &str {
        self.0.header.scenery
    }

    /// The sound that suits the first track outside the backing.
    pub fn hit_sound(&self) -> Sound {
        let star = self.0.tracks.iter().find(|track| track.part != Part::Backing);
        star.map_or(Sound::HitClick, |track| match track.instrument.family {
            Family::Drums => Sound::HitDrum,
            Family::Plucked => Sound::HitGuitar,
            Family::Keys => Sound::HitPiano,
            Family::Bowed => Sound::HitViolin,
            Family::Synth => Sound::HitClick,
        })
    }

    /// One stem for each part in use, the backing first. Their plain sum is the mastered mix.
    /// Nothing is rendered until a stem is read.
    pub fn stems(&self) -> Vec<Stem> {
        Stem::all_of(&self.0)
    }

    /// The whole mix at once, which takes 23 MB a minute.
    pub fn render(&self) -> Vec<Frame> {
        let mut stems = self.stems();
        let mut mix = vec![[0.0; 2]; stems[0].frames() as usize];
        let mut part = vec![[0.0; 2]; dsp::CHUNK];
        for span in mix.chunks_mut(dsp::CHUNK) {
            for stem in &mut stems {
                stem.read(&mut part);
                dsp::add(span.as_flattened_mut(), part.as_flattened(), 1.0);
            }
        }
        mix
    }

    pub fn track_names(&self) -> impl Iterator<Item = &str> {
        self.0.tracks.iter().map(|track| track.name.as_str())
    }

    /// The same song with only the named track sounding, for checking a mix.
    pub fn solo(&self, track: &str) -> Self {
        let mut song = Song::clone(&self.0);
        for passage in &mut song.passages {
            passage.lines.retain(|(index, _)| song.tracks[*index].name == track);
        }
        Self(Arc::new(song))
    }
}

/// Where each passage of the order starts, and where the last one ends.
fn line_up(order: &[usize], passages: &[Passage]) -> Reading<(Vec<Entry>, Position)> {
    let (mut entries, mut start, mut notes, mut minutes) = (Vec::new(), Position(0), 0, 0.0);
    for &index in order {
        let passage = &passages[index];
        entries.push(Entry { passage: index, start });
        start = start + Position(passage.length());
        notes += passage.notes();
        minutes +=
            (passage.length() / BEAT) as f64 / passage.feel.tempo.0.min(passage.feel.tempo.1);
    }
    if notes > passage::NOTES_MAX {
        return Err(passage::too_many_notes());
    } else if notes as f64 > minutes * 60.0 * NOTES_PER_SECOND_MAX {
        return Err(format!("the song averages more than {NOTES_PER_SECOND_MAX} notes a second"));
    } else if minutes > MINUTES_MAX as f64 {
        return Err(format!("the song lasts more than {MINUTES_MAX} minutes"));
    }
    Ok((entries, start))
}

/// A tempo that changes through a passage does so beat by beat.
fn tempo_map(order: &[Entry], passages: &[Passage]) -> Reading<TempoMap> {
    let mut tempos: Vec<Tempo> = Vec::new();
    let mut nanos = 0;
    for entry in order {
        let passage = &passages[entry.passage];
        let ((from, to), beats) = (passage.feel.tempo, passage.length() / BEAT);
        let beats_per_bar = passage.feel.beats as u8;
        for index in 0..beats {
            let bpm = from + (to - from) * index as f64 / beats as f64;
            let beat = BeatNanos((60e9 / bpm).round() as i64);
            if tempos
                .last()
                .is_none_or(|last| (last.beat, last.beats_per_bar) != (beat, beats_per_bar))
            {
                let position = entry.start + Position::from_beats(index);
                let time = Time::from_micros((nanos + 500) / 1_000);
                tempos.push(Tempo { position, time, stop: Time::ZERO, beat, beats_per_bar });
            }
            nanos += beat.0;
        }
    }
    TempoMap::new(tempos).map_err(|error| error.to_string())
}
