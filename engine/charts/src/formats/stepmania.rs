//! StepMania's .sm and .ssc files.
//!
//! `tags` splits the text and `simfile` gathers it by song and chart. `timing` reads the timing
//! lists, `rewind` restates an .sm's backward clock as warps, and `timeline` makes a tempo map of
//! them, on which the notes from `rows` and their `cells` are placed. `scrolling` says how
//! they travel. `write` goes the other way.

mod cells;
mod naming;
mod rewind;
mod rows;
mod scrolling;
mod simfile;
mod styles;
mod tags;
mod timeline;
mod timing;
mod write;

use std::path::Path;

use downbeat_sim::{Chart, Note, NoteKind, Position};

use self::rows::{RowNote, StepKind};
use self::simfile::{Dialect, Simfile, Steps};
use self::timing::SimfileTiming;
pub use self::write::write_sm;
use super::PictureNames;
use super::audio::{AudioReference, AudioSearch};
use crate::folder::shown_stem;
use crate::{Flaw, Format, ImportError, Imported, Judging, NamedChart, plain_text};

/// A place on the grid to which StepMania snaps everything, counted from beat zero.
type RowNumber = i64;
const ROWS_PER_BEAT: RowNumber = 48;

fn position(row: RowNumber) -> Position {
    Position(row * (Position::PULSES_PER_BEAT / ROWS_PER_BEAT))
}

/// The nearest row. The bound is past any note in a file, and twice it still fits a tempo map.
fn snap(rows: f64) -> RowNumber {
    const FAR: f64 = (1u64 << 34) as f64;
    rows.clamp(-FAR, FAR).round_ties_even() as RowNumber
}

fn row_at(beat: f64) -> RowNumber {
    snap(beat * ROWS_PER_BEAT as f64)
}

pub(crate) fn import_sm(path: &Path, text: &str) -> Result<Imported, ImportError> {
    import(path, Simfile::parse(path, text, Dialect::Sm)?)
}

pub(crate) fn import_ssc(path: &Path, text: &str) -> Result<Imported, ImportError> {
    import(path, Simfile::parse(path, text, Dialect::Ssc)?)
}

fn import(path: &Path, file: Simfile) -> Result<Imported, ImportError> {
    let song_timing = SimfileTiming::parse(&file, &file.timing);
    let (mut charts, mut skipped, mut first_flaw) = (Vec::new(), Vec::new(), None);
    let (mut chart_music, mut events, mut song_last) = (Vec::new(), 0, None);
    let mut descriptions = Vec::new();
    for (index, steps) in file.charts.iter().enumerate() {
        let own_timing =
            file.has_own_timing(steps).then(|| SimfileTiming::parse(&file, &steps.timing));
        let timing = own_timing.as_ref().unwrap_or(&song_timing);
        events += timing.as_ref().map_or(0, SimfileTiming::len);
        let (name, style) = (steps.name(), plain_text(&steps.style).to_lowercase());
        let label = format!("chart {} ({})", index + 1, format!("{style} {name}").trim());
        match build_chart(steps, &style, timing) {
            Ok(Built { chart, last, is_cut }) => {
                match &own_timing {
                    None => song_last = song_last.max(Some(last)),
                    Some(own) => {
                        let mistakes = own.iter().flat_map(|timing| &timing.mistakes);
                        skipped.extend(mistakes.map(|mistake| format!("{label}: {mistake}")));
                    }
                }
                skipped
                    .extend(is_cut.then(|| format!("{label}: notes past 24 hours are left out")));
                descriptions.push(steps.description.as_str());
                let music = if steps.music.is_empty() { &file.music } else { &steps.music };
                chart_music.push(AudioReference::new(path, music, AudioSearch::Likeliest));
                events += chart.notes().len();
                let judging = Judging::StepMania;
                charts.push(NamedChart { name, style, meter: steps.meter, judging, chart });
            }
            Err(flaw) => {
                skipped.push(format!("{label}: {flaw}"));
                first_flaw.get_or_insert(flaw);
            }
        }
        super::check_events(path, events)?;
    }
    naming::tell_apart(&mut charts, &descriptions);
    let Some(first) = charts.first() else {
        return Err(match first_flaw {
            Some(flaw) => ImportError::Unplayable { path: path.into(), flaw },
            None => ImportError::NoCharts(path.into()),
        });
    };
    // Where every chart has its own timing, the song's may be left blank.
    let song_timing = song_timing.ok().filter(|it| song_last.is_some() || it.mistakes.is_empty());
    skipped.extend(song_timing.iter().flat_map(|timing| timing.mistakes.clone()));
    let tempo = song_timing.and_then(|it| timeline::tempo_map(&it, song_last.unwrap_or(0)).ok());
    let tempo = tempo.unwrap_or_else(|| first.chart.tempo().clone());
    Ok(Imported {
        format: Format::StepMania,
        pictures: PictureNames { song: file.pictures.clone(), backgrounds: Vec::new() },
        packed_as: None,
        title: title(path, &file),
        artist: plain_text(&file.artist),
        charter: plain_text(&file.credit),
        keywords: plain_text(&file.keywords),
        tempo,
        length: super::length(&charts),
        preview: file.preview,
        charts,
        skipped,
        music: AudioReference::new(path, &file.music, AudioSearch::Likeliest),
        chart_music,
    })
}

fn title(path: &Path, file: &Simfile) -> String {
    let stem = || shown_stem(path);
    Some(plain_text(&file.title)).filter(|title| !title.is_empty()).unwrap_or_else(stem)
}

struct Built {
    chart: Chart,
    /// The row on which it ends.
    last: RowNumber,
    /// Whether it had notes that no play can reach.
    is_cut: bool,
}

fn build_chart(
    steps: &Steps,
    style: &str,
    timing: &Result<SimfileTiming, Flaw>,
) -> Result<Built, Flaw> {
    if steps.lacks_fields {
        return Err(Flaw::MissingFields);
    }
    let lanes = styles::lanes(style, &steps.rows)?;
    let timing = timing.as_ref().map_err(Flaw::clone)?;
    let mut steps = rows::parse(&steps.rows, lanes, style.starts_with("pump"))?;
    steps.retain(|step| timing.can_hit(step.row));
    let (reach, count) = (timeline::reach(timing), steps.len());
    steps.retain(|step| step.end <= reach);
    let is_cut = steps.len() < count;
    let last = steps.iter().map(|step| step.end).max();
    let last = last.ok_or(if is_cut { Flaw::TooLong } else { Flaw::NoNotes })?;
    let tempo = timeline::tempo_map(timing, last)?;
    let place = |step: &RowNote| {
        let at = |row| tempo.time_at(position(row));
        let kind = match step.kind {
            StepKind::Tap => NoteKind::Tap,
            StepKind::Hold => NoteKind::Hold { end: at(step.end) },
            StepKind::Roll => NoteKind::Roll { end: at(step.end) },
            StepKind::Lift => NoteKind::Lift,
            StepKind::Mine => NoteKind::Mine,
        };
        Note { time: at(step.row), lane: step.lane, kind }
    };
    let notes = steps.iter().map(place).collect();
    let chart = Chart::new(lanes, notes, tempo)?;
    let scroll = timing.scrolling.map(chart.tempo(), &timing.delays, chart.end())?;
    Ok(Built { chart: chart.with_scroll(scroll), last, is_cut })
}
