//! Charts, drawn from the notes that are heard. A section gets the same chart each time it plays.

mod fingering;
mod level;
mod onsets;
mod props;

use std::cmp::Reverse;

use downbeat_sim::{Chart, Note, NoteKind, Position};

pub use level::Level;

use crate::score::{BEAT, OnLine, Passage, Reading, ScoreError, Song, Symbol, Written};
use onsets::Onset;

const LANES: u8 = 4;
const KEYS: &str = "dfjk";
/// Older terminals take quicker presses of one key for auto-repeat.
const LANE_REST_MILLIS: i64 = 101;
const HOLD_MILLIS_MIN: i64 = 380;
/// A chord needs this much room on each side.
const CHORD_ROOM_MILLIS: i64 = 135;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Tap,
    Hold,
    Roll,
    Obstacle,
    Collectible,
}

/// A note of a chart, in pulses from the start of its section.
#[derive(Clone, Copy, Debug)]
struct Mark {
    at: i64,
    end: i64,
    lane: u8,
    kind: Kind,
}

/// What is pressed at one moment.
#[derive(Clone, Copy, Debug)]
struct Row {
    at: i64,
    end: i64,
    lane: u8,
    /// A second key, which is only tapped.
    partner: Option<u8>,
    kind: Kind,
}

pub(crate) fn charts(
    song: &Song,
    levels: &[Level],
    line: usize,
) -> Result<Vec<(String, Chart)>, ScoreError> {
    let heard: Vec<_> = song.passages.iter().map(|p| onsets::heard(p, &song.tracks)).collect();
    let chart = |(index, level): (usize, &Level)| {
        let marks = song.passages.iter().zip(&heard).map(|(passage, heard)| {
            let mut by_hand = passage.lanes.iter().filter(|(chart, _)| *chart == index).peekable();
            if by_hand.peek().is_none() {
                return Ok(draw(heard, passage, level));
            }
            let written = by_hand.flat_map(|(_, written)| written);
            written.map(|note| copy(note, heard).on_line(note.line)).collect()
        });
        let marks = marks.collect::<Result<Vec<_>, _>>()?;
        Ok((level.name.clone(), assemble(song, &marks).on_line(line)?))
    };
    levels.iter().enumerate().map(chart).collect()
}

fn assemble(song: &Song, marks: &[Vec<Mark>]) -> Reading<Chart> {
    let mut notes = Vec::new();
    for entry in &song.order {
        let time = |at| song.tempo.time_at(entry.start + Position(at));
        notes.extend(marks[entry.passage].iter().map(|mark| {
            let kind = match mark.kind {
                Kind::Tap => NoteKind::Tap,
                Kind::Hold => NoteKind::Hold { end: time(mark.end) },
                Kind::Roll => NoteKind::Roll { end: time(mark.end) },
                Kind::Obstacle => NoteKind::Obstacle,
                Kind::Collectible => NoteKind::Collectible,
            };
            Note { time: time(mark.at), lane: mark.lane, kind }
        }));
    }
    if notes.is_empty() {
        return Err("a chart has no notes: give the track that it follows `part=lead`".into());
    }
    Chart::new(LANES, notes, song.tempo.clone()).map_err(|error| error.to_string())
}

/// A note that the composer put in a lane.
fn copy(note: &Written, heard: &[Onset]) -> Reading<Mark> {
    let lane = match note.sign.symbol {
        Symbol::Letter(letter) => KEYS.find(letter.to_ascii_lowercase()),
        Symbol::Pitch(_) => None,
    };
    let lane = lane.ok_or("a chart is written with the keys d, f, j and k")? as u8;
    let kind = match note.sign.marks {
        marks if marks.accent => Kind::Obstacle,
        marks if marks.soft => Kind::Collectible,
        _ if heard.binary_search_by_key(&note.at, |onset| onset.at).is_err() => {
            return Err(format!(
                "no lead track plays a note on the section's beat {}",
                note.at as f64 / BEAT as f64 + 1.0
            ));
        }
        marks if marks.roll => Kind::Roll,
        _ if note.length > BEAT => Kind::Hold,
        _ => Kind::Tap,
    };
    Ok(Mark {
        at: note.at,
        end: note.at + (note.length - BEAT / 2).max(note.length / 2),
        lane,
        kind,
    })
}

fn draw(heard: &[Onset], passage: &Passage, level: &Level) -> Vec<Mark> {
    let onsets = onsets::choose(heard, passage, level);
    let lanes = fingering::lanes(&onsets, passage);
    let free = passage.pulses(level.gap_millis.clamp(LANE_REST_MILLIS, 350)).max(BEAT / 2);
    let shortest = passage.pulses(HOLD_MILLIS_MIN).max(BEAT * 3 / 4);
    let row = |(index, (onset, lane)): (usize, (&Onset, u8))| {
        let next = onsets.get(index + 1).map_or(passage.length(), |next| next.at);
        let end = (onset.at + onset.length).min(next - free) / (BEAT / 4) * (BEAT / 4);
        let (kind, end) = match end - onset.at >= shortest {
            true if onset.roll => (Kind::Roll, end),
            true if onset.length > BEAT => (Kind::Hold, end),
            _ => (Kind::Tap, onset.at),
        };
        Row { at: onset.at, end, lane, partner: None, kind }
    };
    let mut rows: Vec<_> = onsets.iter().zip(lanes).enumerate().map(row).collect();
    add_chords(&mut rows, &onsets, passage, level);
    let mut marks = props::place(&rows, passage, level);
    for Row { at, end, lane, partner, kind } in rows {
        marks.push(Mark { at, end, lane, kind });
        marks.extend(partner.map(|lane| Mark { at, end: at, lane, kind: Kind::Tap }));
    }
    marks
}

/// Gives the heaviest rows a second key, on the other hand where it can be.
fn add_chords(rows: &mut [Row], onsets: &[Onset], passage: &Passage, level: &Level) {
    let room = passage.pulses(CHORD_ROOM_MILLIS);
    let mut heavy: Vec<_> = (0..rows.len()).filter(|&index| onsets[index].heavy).collect();
    heavy.sort_by_key(|&index| Reverse(onsets[index].weight));
    // Two bars at a time, so that a phrase and its answer get theirs in the same places.
    let mut counts = vec![0; passage.bars.div_ceil(2)];
    for index in heavy {
        let row = rows[index];
        let count = &mut counts[(row.at / passage.bar_length() / 2) as usize];
        let neighbours = [index.checked_sub(1), Some(index + 1)].map(|i| rows.get(i?).copied());
        let is_busy = |lane: u8| {
            let uses = |other: &Row| other.lane == lane || other.partner == Some(lane);
            neighbours
                .iter()
                .flatten()
                .any(|other| uses(other) && (other.at - row.at).abs() < 2 * room)
        };
        let crowded = neighbours.iter().flatten().filter(|other| (other.at - row.at).abs() < room);
        if *count * 2 >= level.chords
            || row.kind == Kind::Roll
            || crowded.count() > 1
            || passage.length() - row.at < room
        {
            continue;
        }
        let choices = match onsets[index].second_lane {
            Some(lane) => [lane; 3],
            None => [row.lane ^ 2, row.lane ^ 3, row.lane ^ 1],
        };
        rows[index].partner = choices.into_iter().find(|&lane| lane != row.lane && !is_busy(lane));
        *count += usize::from(rows[index].partner.is_some());
    }
}
