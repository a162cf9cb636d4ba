//! Writing four-lane charts as an .sm file.

use std::collections::BTreeMap;

use downbeat_sim::{Chart, NoteKind, Position, TempoMap, Time};
use downbeat_text::seconds;

use super::rows::ROWS_PER_MEASURE;
use super::timing::BPM_MAX;
use super::{ROWS_PER_BEAT, RowNumber, position};
use crate::{difficulty, plain_text};

const LANES: usize = 4;
const DIFFICULTIES: [&str; 6] = ["Beginner", "Easy", "Medium", "Hard", "Challenge", "Edit"];
/// A chart that In the Groove rates 10 has a little over three stars.
const METER_PER_STAR: f32 = 3.0;
/// The numbers of lines in a measure that editors know.
const LINE_COUNTS: [RowNumber; 10] = [4, 8, 12, 16, 24, 32, 48, 64, 96, 192];
/// A round tempo is written if it keeps time this well, and stays until it is twice as far out.
const SLACK_SECONDS: f64 = 0.000_1;

/// The letters of the rows that are not empty.
type RowLetters = BTreeMap<RowNumber, [u8; LANES]>;

/// The text of an .sm file. Notes go to the nearest 1/48 beat of `tempo`, and those beyond the
/// fourth lane are left out. A chart whose name is none of StepMania's difficulties is an edit.
pub fn write_sm(
    title: &str,
    artist: &str,
    music: &str,
    tempo: &TempoMap,
    charts: &[(String, Chart)],
) -> String {
    let grids: Vec<_> = charts.iter().map(|(_, chart)| grid(chart, tempo)).collect();
    let rows = || grids.iter().flat_map(RowLetters::keys).copied().chain([0]);
    // The file cannot have notes before its beat zero, so that moves back by whole measures.
    let first = rows().min().unwrap_or(0).div_euclid(ROWS_PER_MEASURE) * ROWS_PER_MEASURE;
    let last = rows().max().unwrap_or(0) + ROWS_PER_MEASURE;
    let offset = seconds(-tempo.time_at(position(first)));
    let [title, artist] = [title, artist].map(|text| escaped(&plain_text(text)));
    let (music, bpms) = (escaped(music), bpms(tempo, first, last).join(",\n"));
    let mut text = format!(
        "#TITLE:{title};\n#ARTIST:{artist};\n#MUSIC:{music};\n#OFFSET:{offset:.6};\n\
         #BPMS:{bpms};\n#STOPS:;\n"
    );
    for ((name, chart), grid) in charts.iter().zip(&grids) {
        let (name, meter) = (escaped(name), (difficulty(chart) * METER_PER_STAR).round().max(1.0));
        let is_known = DIFFICULTIES.iter().any(|known| known.eq_ignore_ascii_case(&name));
        let (description, name) = if is_known { ("", &*name) } else { (&*name, "Edit") };
        let last = grid.keys().next_back().map_or(first, |&row| row);
        let starts = (first..=last).step_by(ROWS_PER_MEASURE as usize);
        let measures = starts.map(|start| measure(grid, start)).collect::<Vec<_>>().join(",\n");
        text += &format!(
            "\n#NOTES:\n     dance-single:\n     {description}:\n     {name}:\n     {meter}:\n     \
             0,0,0,0,0:\n{measures};\n"
        );
    }
    text
}

fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, "").replace('\\', r"\\");
    text.replace(':', r"\:").replace(';', r"\;").replace("//", r"\/\/")
}

/// The last row at or before `place`.
fn row_before(place: Position) -> RowNumber {
    place.0.div_euclid(position(1).0)
}

fn nearest_row(tempo: &TempoMap, time: Time) -> RowNumber {
    let row = row_before(tempo.position_at(time));
    let distance = |row| (tempo.time_at(position(row)) - time).abs();
    row + RowNumber::from(distance(row + 1) < distance(row))
}

fn grid(chart: &Chart, tempo: &TempoMap) -> RowLetters {
    let mut grid = RowLetters::new();
    let mut next_heads = [RowNumber::MAX; LANES];
    for note in chart.notes().iter().rev().filter(|note| usize::from(note.lane) < LANES) {
        let (lane, row) = (usize::from(note.lane), nearest_row(tempo, note.time));
        // A row has one letter to a lane, so a tail has to come before the next head.
        let end = nearest_row(tempo, note.end()).min(next_heads[lane] - 1);
        let head = match note.kind {
            _ if end < row => continue,
            NoteKind::Hold { .. } if end > row => b'2',
            NoteKind::Roll { .. } if end > row => b'4',
            NoteKind::Tap | NoteKind::Hold { .. } | NoteKind::Roll { .. } => b'1',
            NoteKind::Lift => b'L',
            NoteKind::Mine => b'M',
            NoteKind::Obstacle | NoteKind::Collectible | NoteKind::Switch(_) | NoteKind::Cue(_) => {
                continue;
            }
        };
        for (row, letter) in [(end, b'3'), (row, head)] {
            grid.entry(row).or_insert([b'0'; LANES])[lane] = letter;
        }
        next_heads[lane] = row;
    }
    grid
}

fn measure(grid: &RowLetters, start: RowNumber) -> String {
    let rows = start..start + ROWS_PER_MEASURE;
    let fits = |step: &RowNumber| grid.range(rows.clone()).all(|(row, _)| row % step == 0);
    let step = LINE_COUNTS.map(|count| ROWS_PER_MEASURE / count).into_iter().find(fits);
    let line = |row| grid.get(&row).copied().unwrap_or([b'0'; LANES]).into_iter().chain([b'\n']);
    rows.clone().step_by(step.unwrap_or(1) as usize).flat_map(line).map(char::from).collect()
}

/// The `beat=bpm` entries that keep every row from `first` to `last` in time. A pause or a jump in
/// the map becomes a row at a tempo of its own, which every editor can read.
fn bpms(tempo: &TempoMap, first: RowNumber, last: RowNumber) -> Vec<String> {
    let mut corners = vec![first, last];
    for change in tempo.tempos() {
        let row = row_before(change.position);
        // Where the tempo before runs out, which for a jump is sooner than `row`.
        let reached = row_before(tempo.position_at(change.time - Time::INSTANT));
        let is_plain = position(row) == change.position && change.stop == Time::ZERO;
        corners.extend([reached, reached + 1, row, row + RowNumber::from(!is_plain)]);
    }
    corners.retain(|row| (first..=last).contains(row));
    corners.sort_unstable();
    corners.dedup();
    let (mut entries, mut bpm) = (Vec::new(), None);
    let mut clock = seconds(tempo.time_at(position(first)));
    for pair in corners.windows(2) {
        let beats = (pair[1] - pair[0]) as f64 / ROWS_PER_BEAT as f64;
        let span = seconds(tempo.time_at(position(pair[1]))) - clock;
        let error = |bpm: f64| (beats * 60.0 / bpm - span).abs();
        let kept = bpm.filter(|&bpm| error(bpm) <= 2.0 * SLACK_SECONDS).unwrap_or_else(|| {
            let stated = 60e9 / tempo.tempo_at(tempo.time_at(position(pair[0]))).beat.0 as f64;
            let exact = (beats * 60.0 / span.max(0.0)).min(BPM_MAX);
            let round = |bpm: f64, scale: f64| (bpm * scale).round() / scale;
            let tidy = [round(stated, 1e3), round(stated, 1e6), round(exact, 1e6)];
            let new = tidy.into_iter().find(|&bpm| error(bpm) <= SLACK_SECONDS).unwrap_or(exact);
            let beat = (pair[0] - first) as f64 / ROWS_PER_BEAT as f64;
            entries.push(format!("{beat:.3}={new}"));
            new
        });
        clock += beats * 60.0 / kept;
        bpm = Some(kept);
    }
    entries
}
