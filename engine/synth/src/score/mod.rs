//! Reads the text of a score into a song: its tracks, its notes and its tempo.

mod chart;
mod chord;
mod duet;
mod error;
mod notation;
mod passage;
mod section;
mod shape;
mod statements;
mod track;
mod words;

use std::ops::Range;

use downbeat_sim::{BeatNanos, Musician, Position, Tempo, TempoMap, Time};

pub(crate) use chart::WantedChart;
pub use error::ScoreError;
pub(crate) use error::{OnLine, Parsed};
pub(crate) use notation::{BEAT, Symbol, WrittenNote};
pub(crate) use passage::{Passage, ROLL_MILLIS, Tone};
pub use shape::shape_of_bars;
pub use track::Part;
pub(crate) use track::Track;

use statements::Statements;

pub const SCORE_BYTES_MAX: usize = 256 * 1024;
/// A short loop is played many times over, so its notes are bounded by its length too.
const NOTES_PER_SECOND_MAX: f64 = 1_000.0;
const MINUTES_MAX: i64 = 20;
/// How long the last notes and the room ring on after the last bar.
const RING_OUT: Time = Time::from_millis(2_500);

#[derive(Clone, Debug)]
pub(crate) struct SongHeader {
    pub title: String,
    pub artist: String,
    pub style: String,
    pub musician: Musician,
    pub scenery: &'static str,
    pub gain_db: f32,
    pub room_seconds: f32,
}

impl Default for SongHeader {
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
pub(crate) struct OrderEntry {
    pub passage: usize,
    pub start: Position,
}

#[derive(Clone, Debug)]
pub(crate) struct ParsedScore {
    pub header: SongHeader,
    pub tracks: Vec<Track>,
    pub passages: Vec<Passage>,
    pub order: Vec<OrderEntry>,
    pub tempo: TempoMap,
    /// Whether the whole song is a loop, whose end rings on into its start.
    pub endless: bool,
    pub length: Time,
    pub loop_part: Range<Position>,
    pub preview: Time,
    pub wanted_charts: Vec<WantedChart>,
    /// The line that is blamed for a chart with no notes.
    pub order_line: usize,
}

impl ParsedScore {
    pub fn parse(text: &str) -> Result<Self, ScoreError> {
        if text.len() > SCORE_BYTES_MAX {
            return Err(format!("the score is larger than {SCORE_BYTES_MAX} bytes")).on_line(1);
        }
        let statements = Statements::read(text)?;
        let mut budget = passage::NOTES_MAX;
        let play = |section| Passage::play(section, &statements.tracks, &mut budget);
        let passages = statements.sections.iter().map(play).collect::<Result<Vec<_>, _>>()?;
        let (order, end) = line_up(&statements.order, &passages).on_line(statements.order_line)?;
        let tempo = tempo_map(&order, &passages).on_line(statements.order_line)?;
        let start = |index: usize| order.get(index).map_or(end, |entry| entry.start);
        let repeat = statements.repeat.clone().unwrap_or(0..order.len());
        let endless = statements.repeat == Some(0..order.len());
        let preview = order.iter().find(|entry| Some(entry.passage) == statements.preview);
        Ok(Self {
            header: statements.header,
            tracks: statements.tracks,
            passages,
            endless,
            length: tempo.time_at(end) + if endless { Time::ZERO } else { RING_OUT },
            loop_part: start(repeat.start)..start(repeat.end),
            preview: preview.map_or(Time::ZERO, |entry| tempo.time_at(entry.start)),
            order,
            tempo,
            wanted_charts: statements.charts,
            order_line: statements.order_line,
        })
    }
}

/// Where each passage of the order starts, and where the last one ends.
fn line_up(order: &[usize], passages: &[Passage]) -> Parsed<(Vec<OrderEntry>, Position)> {
    let (mut entries, mut start, mut notes, mut minutes) = (Vec::new(), Position(0), 0, 0.0);
    for &index in order {
        let passage = &passages[index];
        entries.push(OrderEntry { passage: index, start });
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
fn tempo_map(order: &[OrderEntry], passages: &[Passage]) -> Parsed<TempoMap> {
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
