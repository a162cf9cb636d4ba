//! A score's charts: its onsets go to the generator, but for the sections charted by hand.

mod onsets;

use downbeat_charts::generate::{
    LANES, Onset, PlacedKind, PlacedNote, SectionTiming, from_section,
};
use downbeat_sim::Chart;

use crate::score::{
    BEAT, OnLine, Parsed, ParsedScore, Passage, ScoreError, Symbol, WantedChart, WrittenNote,
};

const KEYS: &str = "dfjk";

pub(crate) fn charts(song: &ParsedScore) -> Result<Vec<(String, Chart)>, ScoreError> {
    let heard: Vec<_> = song.passages.iter().map(|p| onsets::heard(p, &song.tracks)).collect();
    let chart = |(index, wanted): (usize, &WantedChart)| {
        let placed = song.passages.iter().zip(&heard).map(|(passage, heard)| {
            let mut by_hand = passage.lanes.iter().filter(|(chart, _)| *chart == index).peekable();
            if by_hand.peek().is_none() {
                return Ok(from_section(heard, &timing(passage), &wanted.limits));
            }
            let written = by_hand.flat_map(|(_, written)| written);
            written.map(|note| copy(note, heard).on_line(note.line)).collect()
        });
        let placed = placed.collect::<Result<Vec<_>, _>>()?;
        Ok((wanted.name.clone(), assemble(song, &placed).on_line(song.order_line)?))
    };
    song.wanted_charts.iter().enumerate().map(chart).collect()
}

fn timing(passage: &Passage) -> SectionTiming {
    SectionTiming {
        bars: passage.bars,
        bar_length: passage.bar_length(),
        bpm_max: passage.feel.tempo.0.max(passage.feel.tempo.1),
        swings_eighths: passage.feel.swing.moves(BEAT / 2),
    }
}

fn assemble(song: &ParsedScore, placed: &[Vec<PlacedNote>]) -> Parsed<Chart> {
    let mut notes = Vec::new();
    for entry in &song.order {
        let time = |at| song.tempo.time_at(entry.start + at);
        notes.extend(placed[entry.passage].iter().map(|note| note.timed(time)));
    }
    if notes.is_empty() {
        return Err("a chart has no notes: give the track that it follows `part=lead`".into());
    }
    Chart::new(LANES, notes, song.tempo.clone()).map_err(|error| error.to_string())
}

/// A note that the composer put in a lane.
fn copy(note: &WrittenNote, heard: &[Onset]) -> Parsed<PlacedNote> {
    let lane = match note.sign.symbol {
        Symbol::Letter(letter) => KEYS.find(letter.to_ascii_lowercase()),
        Symbol::Pitch(_) => None,
    };
    let lane = lane.ok_or("a chart is written with the keys d, f, j and k")? as u8;
    let kind = match note.sign.marks {
        marks if marks.accent => PlacedKind::Obstacle,
        marks if marks.soft => PlacedKind::Collectible,
        _ if heard.binary_search_by_key(&note.at, |onset| onset.at).is_err() => {
            return Err(format!(
                "no lead track plays a note on the section's beat {}",
                note.at as f64 / BEAT as f64 + 1.0
            ));
        }
        marks if marks.roll => PlacedKind::Roll,
        _ if note.length > BEAT => PlacedKind::Hold,
        _ => PlacedKind::Tap,
    };
    Ok(PlacedNote {
        at: note.at,
        end: note.at + (note.length - BEAT / 2).max(note.length / 2),
        lane,
        kind,
    })
}
