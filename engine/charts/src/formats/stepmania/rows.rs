//! The notes of a chart: players split by `&`, measures by `,`, and a row to a line.

use downbeat_sim::{ChartError, LANES_MAX, NOTES_MAX};

use super::{ROWS_PER_BEAT, RowNumber, cells, snap};

pub(super) const ROWS_PER_MEASURE: RowNumber = 4 * ROWS_PER_BEAT;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StepKind {
    Tap,
    Hold,
    Roll,
    Lift,
    Mine,
}

/// A note that has a row and as yet no time.
#[derive(Clone, Copy)]
pub(super) struct RowNote {
    pub row: RowNumber,
    /// Later than `row` for holds and rolls, and otherwise the same.
    pub end: RowNumber,
    pub lane: u8,
    pub kind: StepKind,
}

/// The steps in order of row, with those of all players merged.
pub(super) fn parse(text: &str, lanes: u8, is_pump: bool) -> Result<Vec<RowNote>, ChartError> {
    let mut steps = Vec::new();
    for player in text.split('&') {
        read_player(player, lanes, is_pump, &mut steps)?;
    }
    // A head that found no end is no note.
    steps.retain(|step| step.end > step.row || !step.is_head());
    steps.sort_by_key(|step| step.row);
    // One key plays a lane. Steps collide where players share it, or rows are finer than the grid.
    let mut busy_until = [-1; LANES_MAX as usize];
    steps.retain(|step| {
        let busy_until = &mut busy_until[usize::from(step.lane)];
        let is_free = step.row > *busy_until;
        if is_free {
            *busy_until = step.end;
        }
        is_free
    });
    Ok(steps)
}

/// The number of columns in the first row.
pub(super) fn width(text: &str) -> usize {
    text.split([',', '&']).flat_map(lines).next().map_or(0, |line| cells::letters(line).count())
}

impl RowNote {
    fn is_head(&self) -> bool {
        matches!(self.kind, StepKind::Hold | StepKind::Roll)
    }
}

fn read_player(
    text: &str,
    lanes: u8,
    is_pump: bool,
    steps: &mut Vec<RowNote>,
) -> Result<(), ChartError> {
    // For each lane, the head that a `3` would end. Any other note in between leaves it endless.
    let mut heads = [None::<usize>; LANES_MAX as usize];
    // StepMania counts a blank measure, but reads two commas that touch as one.
    for (measure, text) in (0..).zip(text.split(',').filter(|text| !text.is_empty())) {
        let count = lines(text).count() as f64;
        for (index, line) in (0..).zip(lines(text)) {
            if line.iter().all(|&letter| letter == b'0') {
                continue;
            }
            let row = measure * ROWS_PER_MEASURE + snap((index * ROWS_PER_MEASURE) as f64 / count);
            for (lane, letter) in (0..lanes).zip(cells::letters(line)) {
                let head = &mut heads[usize::from(lane)];
                let kind = match if is_pump { cells::from_pump(letter) } else { letter } {
                    b'1' => StepKind::Tap,
                    b'2' => StepKind::Hold,
                    b'4' => StepKind::Roll,
                    b'L' => StepKind::Lift,
                    b'M' => StepKind::Mine,
                    b'3' | b'F' => {
                        if let (Some(head), b'3') = (head.take(), letter) {
                            steps[head].end = row;
                        }
                        continue;
                    }
                    _ => continue,
                };
                let step = RowNote { row, end: row, lane, kind };
                *head = step.is_head().then_some(steps.len());
                steps.push(step);
            }
            if steps.len() > NOTES_MAX {
                return Err(ChartError::TooManyNotes);
            }
        }
    }
    Ok(())
}

fn lines(measure: &str) -> impl Iterator<Item = &[u8]> {
    let lines = measure.as_bytes().split(|&byte| byte == b'\n' || byte == b'\r');
    lines.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}
