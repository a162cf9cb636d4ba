//! An .sm has no warps. It skips ahead by running the clock backwards, with a negative tempo or
//! stop, or by holding it still with an enormous tempo.

use std::ops::Range;

use super::timing::{BPM_MAX, List};
use super::{ROWS_PER_BEAT, RowNumber, snap};

/// Less than this is the rounding of floats, and no time to be made up or to stop for.
const NEGLIGIBLE_SECONDS: f64 = 1e-9;

/// Leaves only forward tempos and stops in the lists, and returns the warps that stand for the
/// rest, in order. Each lasts until the clock regains its earlier value. `bpms` starts at row zero.
pub(super) fn restate_as_warps(bpms: &mut List, stops: &mut List) -> Vec<Range<RowNumber>> {
    let mut clock = RewindClock { row: 0, bpm: bpms[0].1, behind: 0.0, warps: Vec::new() };
    let mut changes = bpms.iter().copied().peekable();
    for (row, seconds) in stops.iter_mut() {
        while let Some((row, bpm)) = changes.next_if(|change| change.0 <= *row) {
            clock.change_tempo(row, bpm);
        }
        clock.run_to(*row);
        *seconds = clock.stop(*seconds);
    }
    changes.for_each(|(row, bpm)| clock.change_tempo(row, bpm));
    clock.run_to(snap(f64::INFINITY));
    bpms.retain(|&(_, bpm)| runs_forward(bpm));
    clock.warps
}

fn runs_forward(bpm: f64) -> bool {
    (0.0..=BPM_MAX).contains(&bpm)
}

struct RewindClock {
    row: RowNumber,
    bpm: f64,
    /// Seconds short of the latest time that it has shown.
    behind: f64,
    warps: Vec<Range<RowNumber>>,
}

impl RewindClock {
    fn change_tempo(&mut self, row: RowNumber, bpm: f64) {
        self.run_to(row);
        self.bpm = bpm;
    }

    fn run_to(&mut self, row: RowNumber) {
        if row == self.row {
            return;
        }
        let per_row = if self.bpm > BPM_MAX { 0.0 } else { 60.0 / self.bpm / ROWS_PER_BEAT as f64 };
        let end = match runs_forward(self.bpm) {
            true => row.min(self.row + snap(self.behind / per_row)),
            false => row,
        };
        if end > self.row {
            self.warps.push(self.row..end);
        }
        self.behind = (self.behind - (row - self.row) as f64 * per_row).max(0.0);
        self.row = row;
    }

    /// What is left of a stop once the clock has caught up.
    fn stop(&mut self, seconds: f64) -> f64 {
        let left = seconds - self.behind;
        self.behind = (-left).max(0.0);
        if left > NEGLIGIBLE_SECONDS { left } else { 0.0 }
    }
}
