//! From timing lists to a tempo map. Notes take their times from the map, so the two always agree.

use downbeat_sim::{BeatNanos, Position, Tempo, TempoMap, Time};

use super::timing::SimfileTiming;
use super::{ROWS_PER_BEAT, RowNumber, position, snap};
use crate::Flaw;
use crate::formats::time_from_seconds;

/// A beat's length is rounded to a nanosecond, which over this long adds up to a microsecond. So
/// the map is pinned to the exact time again this often.
const PIN_ROWS: RowNumber = 2_048 * ROWS_PER_BEAT;
/// Notes past 24 hours of 3,000 beats a minute go without pins, so that their number is bounded.
const PINS_MAX: usize = 2_048;

enum Change {
    Bpm(f64),
    Stop(f64),
    Delay(f64),
    BeatsPerBar(u8),
    Warping(bool),
    Pin,
}

/// The map is exact up to `last`. Charts often end on an endless stop or a crawl, so past that row
/// the map just ends where it cannot follow.
pub(super) fn tempo_map(timing: &SimfileTiming, last: RowNumber) -> Result<TempoMap, Flaw> {
    let (seconds, bpm) = (timing.start, timing.bpms[0].1);
    let mut walk = Walk { row: 0, seconds, bpm, beats_per_bar: 4, warping: false, tempos: vec![] };
    for changes in changes(timing, last).chunk_by(|a, b| a.0 == b.0) {
        let row = changes[0].0;
        match walk.crawl_to(row, last).and_then(|()| walk.take(row, changes, row >= last)) {
            Ok(()) => {}
            Err(_) if row > last => break,
            Err(flaw) => return Err(flaw),
        }
    }
    Ok(TempoMap::new(walk.tempos)?)
}

/// The last row that a play can reach, which is negative if there is none.
pub(super) fn reach(timing: &SimfileTiming) -> RowNumber {
    let (mut row, mut bpm, mut warping) = (0, timing.bpms[0].1, false);
    let mut left = downbeat_text::seconds(Time::LIMIT) - timing.start;
    if time_from_seconds(timing.start).is_none() {
        return -1;
    }
    let end = (snap(f64::INFINITY), Change::Pin);
    for (next, change) in changes(timing, 0).into_iter().chain([end]) {
        let row_seconds = if warping { 0.0 } else { 60.0 / bpm / ROWS_PER_BEAT as f64 };
        if left < 0.0 {
            return row;
        } else if (next - row) as f64 * row_seconds > left {
            return row + (left / row_seconds) as RowNumber;
        }
        (left, row) = (left - (next - row) as f64 * row_seconds, next);
        match change {
            Change::Bpm(new) => bpm = new,
            Change::Delay(seconds) if seconds > left => return row - 1,
            Change::Stop(seconds) | Change::Delay(seconds) => left -= seconds,
            Change::Warping(now) => warping = now,
            Change::BeatsPerBar(_) | Change::Pin => {}
        }
    }
    row
}

/// Whether a beat is longer than any that a tempo map holds.
fn is_crawl(bpm: f64) -> bool {
    (60e9 / bpm).round() as i64 > *BeatNanos::RANGE.end()
}

fn changes(timing: &SimfileTiming, last: RowNumber) -> Vec<(RowNumber, Change)> {
    let mut changes = Vec::with_capacity(timing.len());
    changes.extend(timing.bpms.iter().map(|&(row, bpm)| (row, Change::Bpm(bpm))));
    changes.extend(timing.stops.iter().map(|&(row, seconds)| (row, Change::Stop(seconds))));
    changes.extend(timing.delays.iter().map(|&(row, seconds)| (row, Change::Delay(seconds))));
    changes.extend(timing.beats_per_bar.iter().map(|&(row, n)| (row, Change::BeatsPerBar(n))));
    for warp in &timing.warps {
        changes.extend([(warp.start, Change::Warping(true)), (warp.end, Change::Warping(false))]);
    }
    let pins = (1..=last / PIN_ROWS).take(PINS_MAX);
    changes.extend(pins.map(|pin| (pin * PIN_ROWS, Change::Pin)));
    // The map knows a warp by where it ends, so one that may run off the map has to end here too.
    // So has a crawl.
    let crawls = timing.bpms.iter().rfind(|&&(row, _)| row < last).is_some_and(|it| is_crawl(it.1));
    if crawls || timing.warps.iter().any(|warp| warp.contains(&last)) {
        changes.push((last, Change::Pin));
    }
    changes.sort_by_key(|&(row, _)| row);
    changes
}

/// The clock as it leaves `row`, and the map up to there.
struct Walk {
    row: RowNumber,
    seconds: f64,
    bpm: f64,
    beats_per_bar: u8,
    warping: bool,
    tempos: Vec<Tempo>,
}

impl Walk {
    /// Pins each row of a crawl before `row`, as far as the notes go. A day holds few of them.
    fn crawl_to(&mut self, row: RowNumber, last: RowNumber) -> Result<(), Flaw> {
        while is_crawl(self.bpm) && !self.warping && self.row + 1 < row.min(last) {
            self.take(self.row + 1, &[], false)?;
        }
        Ok(())
    }

    /// Moves on to `row`, where `changes` happen. With `is_over`, no note comes after it.
    fn take(
        &mut self,
        row: RowNumber,
        changes: &[(RowNumber, Change)],
        is_over: bool,
    ) -> Result<(), Flaw> {
        let was_warping = self.warping;
        if !was_warping {
            self.seconds += (row - self.row) as f64 / ROWS_PER_BEAT as f64 * 60.0 / self.bpm;
        }
        self.row = row;
        let (mut stop, mut delay) = (0.0, 0.0);
        for (_, change) in changes {
            match *change {
                Change::Bpm(bpm) => self.bpm = bpm,
                Change::Stop(seconds) => stop = seconds,
                Change::Delay(seconds) => delay = seconds,
                Change::BeatsPerBar(beats) => self.beats_per_bar = beats,
                Change::Warping(warping) => self.warping = warping,
                Change::Pin => {}
            }
        }
        let (fastest, slowest) = BeatNanos::RANGE.into_inner();
        let nanos = (60e9 / self.bpm).round() as i64;
        let at = |seconds| time_from_seconds(seconds).ok_or(Flaw::TooLong);
        let time = at(self.seconds + delay)?;
        self.seconds += delay + stop;
        let stop = match at(self.seconds) {
            Err(_) if is_over => Time::ZERO,
            resumed => resumed? - time,
        };
        if let Some(&before) = self.tempos.last().filter(|_| was_warping && delay > 0.0) {
            // The warp is over before the delay starts. Otherwise its rows would run on into it.
            let (position, time) = (position(row) - Position(1), before.time + before.stop);
            self.tempos.push(Tempo { position, time, stop: Time::ZERO, ..before });
        }
        let (beat, beats_per_bar) = (BeatNanos(nanos.clamp(fastest, slowest)), self.beats_per_bar);
        self.tempos.push(Tempo { position: position(row), time, stop, beat, beats_per_bar });
        Ok(())
    }
}
