//! StepMania's .sm and .ssc files.
//!
//! `tags` splits the text and `simfile` gathers it by song and chart. `timing` reads the timing
//! lists, `rewind` restates an .sm's backward clock as warps, and `timeline` makes a tempo map of
//! them, on which the notes from `rows` are placed. `write` goes the other way.

mod rewind;
mod rows;
mod simfile;
mod styles;
mod tags;
mod timeline;
mod timing;
mod write;

use std::path::Path;

use downbeat_sim::{Chart, Note, NoteKind, Position};

use self::rows::{Step, StepKind};
use self::simfile::{Dialect, Simfile, Steps};
use self::timing::Timing;
pub use self::write::write_sm;
use crate::audio::{Music, Search};
use crate::{Flaw, Format, ImportError, Imported, NamedChart, plain_text};

/// A place on the grid to which StepMania snaps everything, counted from beat zero.
type Row = i64;
const ROWS_PER_BEAT: Row = 48;

fn position(row: Row) -> Position {
    Position(row * (Position::PULSES_PER_BEAT / ROWS_PER_BEAT))
}

/// The nearest row. The bound is past any note in a file, and twice it still fits a tempo map.
fn snap(rows: f64) -> Row {
    const FAR: f64 = (1u64 << 34) as f64;
    rows.clamp(-FAR, FAR).round_ties_even() as Row
}

pub(crate) fn import_sm(path: &Path, text: &str) -> Result<Imported, ImportError> {
    import(path, Simfile::parse(path, text, Dialect::Sm)?)
}

pub(crate) fn import_ssc(path: &Path, text: &str) -> Result<Imported, ImportError> {
    import(path, Simfile::parse(path, text, Dialect::Ssc)?)
}

fn import(path: &Path, file: Simfile) -> Result<Imported, ImportError> {
    let song_timing = Timing::parse(&file, &file.timing);
    let (mut charts, mut skipped, mut first_flaw) = (Vec::new(), Vec::new(), None);
    let (mut chart_music, mut events, mut song_last) = (Vec::new(), 0, 0);
    for (index, steps) in file.charts.iter().enumerate() {
        let own_timing = file.has_own_timing(steps).then(|| Timing::parse(&file, &steps.timing));
        let timing = own_timing.as_ref().unwrap_or(&song_timing);
        events += timing.as_ref().map_or(0, Timing::len);
        let (name, style) = (steps.name(), plain_text(&steps.style).to_lowercase());
        match build_chart(steps, &style, timing) {
            Ok((chart, last)) => {
                if own_timing.is_none() {
                    song_last = song_last.max(last);
                }
                let music = if steps.music.is_empty() { &file.music } else { &steps.music };
                chart_music.push(Music::new(path, music, Search::Likeliest));
                events += chart.notes().len();
                charts.push(NamedChart { name, style, meter: steps.meter, chart });
            }
            Err(flaw) => {
                let label = format!("{style} {name}");
                skipped.push(format!("chart {} ({}): {flaw}", index + 1, label.trim()));
                first_flaw.get_or_insert(flaw);
            }
        }
        crate::check_events(path, events)?;
    }
    let Some(first) = charts.first() else {
        return Err(match first_flaw {
            Some(flaw) => ImportError::Unplayable { path: path.into(), flaw },
            None => ImportError::NoCharts(path.into()),
        });
    };
    // Where every chart has its own timing, the song's may be left blank.
    let song_tempo = song_timing.and_then(|timing| timeline::tempo_map(&timing, song_last));
    let tempo = song_tempo.unwrap_or_else(|_| first.chart.tempo().clone());
    let title = match plain_text(&file.title) {
        title if title.is_empty() => {
            plain_text(&path.file_stem().unwrap_or_default().to_string_lossy())
        }
        title => title,
    };
    Ok(Imported {
        format: Format::StepMania,
        title,
        artist: plain_text(&file.artist),
        charter: plain_text(&file.credit),
        keywords: plain_text(&file.keywords),
        tempo,
        length: crate::length(&charts),
        preview: file.preview,
        charts,
        skipped,
        music: Music::new(path, &file.music, Search::Likeliest),
        chart_music,
    })
}

/// The chart, and the row on which it ends.
fn build_chart(
    steps: &Steps,
    style: &str,
    timing: &Result<Timing, Flaw>,
) -> Result<(Chart, Row), Flaw> {
    if steps.lacks_fields {
        return Err(Flaw::MissingFields);
    }
    let lanes = styles::lanes(style, &steps.rows)?;
    let timing = timing.as_ref().map_err(Flaw::clone)?;
    let mut steps = rows::parse(&steps.rows, lanes)?;
    steps.retain(|step| timing.can_hit(step.row));
    let last = steps.iter().map(|step| step.end).max().ok_or(Flaw::NoNotes)?;
    let tempo = timeline::tempo_map(timing, last)?;
    let place = |step: &Step| {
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
    Ok((Chart::new(lanes, notes, tempo)?, last))
}
